"""The heaviest commands, on campaigns built to make them slow."""

import gzip
import json
import re

from tests.bench.loads.campaigns import (
    MOST_ACTORS,
    MOST_DEPARTED,
    awkward_name,
    compact,
    fill_campaign,
    grown_export,
    import_file,
)
from tests.bench.loads.rig import (
    Crowd,
    attack,
    outcome,
    refused,
    seat_players,
)
from tests.bench.loads.trial import Trial
from tests.loopback.message import Message
from tests.loopback.person import Person
from tests.loopback.table import export_of

LONG_NOTE = "A long note. " * 23


async def bursts(trial: Trial) -> None:
    await fill_campaign(trial.gm)
    lists = (outcome(trial.another_gm(), "character list") for _ in range(trial.run.scaled(200)))
    await trial.measure("Lists 500 characters, 200 times at once", *lists)
    rolls = (outcome(trial.another_gm(), "roll", dice="10000d1000000") for _ in range(trial.run.scaled(100)))
    await trial.measure("Rolls 10,000 dice, 100 times at once", *rolls)
    searches = (_suggest(trial.another_gm(), "gear history", item="blad 49") for _ in range(trial.run.scaled(100)))
    await trial.measure("Searches 5,000 items by autocomplete, 100 times at once", *searches)
    await trial.measure("Removes 500 monsters", trial.gm.slash("gm remove", who="Brutes"))


async def _suggest(person: Person, command: str, **options: str) -> Message:
    return await (await person.send(person.typing(command, "item", **options)))


async def typos(trial: Trial) -> None:
    export = json.loads(await grown_export(trial.gm))
    export["departed"] = [{} for _ in range(MOST_DEPARTED)]
    for brute in export["characters"]:
        if brute.get("group") == "Brute":
            export["armory"] += brute["items"]
            brute["items"] = []
    brutes = [each for each in export["characters"] if each.get("group") == "Brute"]
    for number, named in enumerate([*export["armory"], *export["bestiary"], *export["departed"], *brutes]):
        named["name"] = awkward_name(number)
    for item in export["armory"][::2]:
        item["magic"] = 1
    assert not refused(await import_file(trial.gm, gzip.compress(compact(export))))
    typo = "1" + "zzz " * 15
    for what, command, options in (
        ("5,000 items in the armory", "armory take", {"item": typo, "by": "Hero 0"}),
        ("5,000 items anywhere", "gm item", {"item": typo, "durability": 1}),
        ("500 monsters and 5,000 dead", "attack", {"target": typo, "by": "Hero 0"}),
        ("2,000 bestiary entries", "gm monster", {"name": typo}),
    ):
        mistakes = (outcome(trial.another_gm(), command, **options) for _ in range(20))
        await trial.measure(f"Mistypes a name among {what}, 20 times at once", *mistakes)


async def full_pack(trial: Trial) -> None:
    export = await export_of(trial.gm)
    hero = next(each for each in export["characters"] if each["name"] == "Hero 0")
    spare = hero["items"][0] | {"number": 0, "equipped": False, "history": [], "note": LONG_NOTE}
    hero["items"] += [spare | {"name": awkward_name(number), "magic": number % 2} for number in range(4900)]
    if refused(
        await trial.measure("Imports a pack of 4,900 items", import_file(trial.gm, gzip.compress(compact(export))))
    ):
        return
    for what, command, options in (
        ("Attacks with the 500 that stay in it", "attack", {"target": "Ogre", "by": "Hero 0"}),
        ("Mistypes a weapon in it", "attack", {"target": "Ogre", "by": "Hero 0", "weapon": "1" + "zzz " * 15}),
        ("Shows its sheet", "character sheet", {"name": "Hero 0"}),
    ):
        requests = (outcome(trial.another_gm(), command, **options) for _ in range(20))
        await trial.measure(f"{what}, 20 times at once", *requests)
    searches = (_suggest(trial.another_gm(), "gear drop", item="zzz", by="Hero 0") for _ in range(20))
    await trial.measure("Searches it by autocomplete, 20 times at once", *searches)


async def heavy_monsters(trial: Trial) -> None:
    row = f"Brute,2,7,{'2 claws (1d4) and ' * 9}1 bite (1d8),{'It lurks. ' * 390}"
    await trial.gm.slash("gm bestiary", file=("brutes.csv", f"name,hd,ac,attacks,description\n{row}".encode()))
    await trial.gm.does("gm monster", name="Brute")
    export = await export_of(trial.gm)
    brute = export["characters"].pop()
    strike = brute["attacks"][0][0]
    brute["attacks"] = [[strike | {"name": awkward_name(number)} for number in range(20)]] * 10
    room = MOST_ACTORS - len(export["characters"])
    export["characters"] += [brute | {"name": f"Brute {number}", "group": "Brute"} for number in range(room)]
    upload = import_file(trial.gm, gzip.compress(compact(export)))
    if refused(await trial.measure(f"Imports {room} monsters with 200 attacks each", upload)):
        return
    await trial.measure("Lists them", trial.gm.slash("character list"))
    await trial.measure("Mistypes one", trial.gm.slash("attack", target="Zzz", by="Hero 0"))
    await trial.measure("Starts a fight with them", trial.gm.slash("fight start"))


async def heavy_party(trial: Trial) -> None:
    """Just light enough to be read as a crowd."""
    export = await export_of(trial.gm)
    hero = next(each for each in export["characters"] if each["items"])
    pack = [item | {"number": 0, "history": [], "note": LONG_NOTE} for item in hero["items"]]
    pack += [pack[0] | {"equipped": False, "name": awkward_name(number)} for number in range(8)]
    copy = hero | {"items": pack, "active": False, "notes": "x" * 4000}
    export["characters"] += [copy | {"name": awkward_name(number)} for number in range(290)]
    assert not refused(await import_file(trial.gm, gzip.compress(compact(export))))
    start = trial.gm.slash("fight start", initiative="individual")
    await trial.measure("Starts a fight of 290 characters with full packs and notes", start)
    await trial.measure("Passes the turn 5 times at once", *(outcome(trial.gm, "fight next") for _ in range(5)))
    await trial.measure("Ends that fight", trial.gm.slash("fight end"))


async def bulk_gear(trial: Trial) -> None:
    await trial.gm.does("gm give", to="armory", item="Rope")
    export = await export_of(trial.gm)
    plain = {"number": 0, "equipped": False, "history": [], "note": LONG_NOTE}
    rope = export["armory"][0] | plain
    bow = next(each for each in export["characters"] if each["items"])["items"][0] | plain | {"durability": 1}
    export["armory"] = [(rope if number < 2600 else bow) | {"name": awkward_name(number)} for number in range(3750)]
    export["loot"] = [rope | {"name": awkward_name(-number)} for number in range(1, 1150)]
    assert not refused(await import_file(trial.gm, gzip.compress(compact(export | {"party_coins": 10**8}))))
    quote, loot = await trial.gm.slash("repair", item="armory"), await trial.gm.slash("loot")
    await trial.measure("Repairs 1,150 items", trial.gm.click(quote, "Pay"))
    await trial.measure("Stashes 1,150 items in an armory of 3,750", trial.gm.click(loot, "All to the armory"))
    await trial.measure("Undoes that", trial.gm.slash("undo"))


async def waiting_blows(trial: Trial) -> None:
    export = await export_of(trial.gm)
    hero = next(each for each in export["characters"] if "scores" in each)
    weapon = next(item for item in hero["items"] if item["kind"] == "weapon") | {"history": [], "number": 0}
    blows = [{"attacker": "Ogre", "weapon": weapon, "damage": 1}] * trial.run.scaled(100)
    armor = [item | {"history": [], "number": 0} for item in hero["items"] if item["kind"] == "armor"]
    target = hero | {"blows": blows, "items": armor, "hp": 1000, "max_hp": 1000, "active": False}
    export["characters"] = [target | {"name": f"Guard {number}"} for number in range(MOST_ACTORS)]
    label = f"{MOST_ACTORS} × {len(blows)} waiting blows"
    if not refused(await trial.measure(f"Imports {label}", import_file(trial.gm, gzip.compress(compact(export))))):
        await trial.measure("Lists the characters", trial.gm.slash("character list"))
        await trial.measure("Starts a fight", trial.gm.slash("fight start"))
        await trial.measure("Settles them", trial.gm.slash("gm settle"))
        await trial.measure("Reads the log of that", trial.gm.slash("log"))


async def deep_undo(trial: Trial) -> None:
    players = await seat_players(trial.bot.discord, trial.server, [f"Extra {number}" for number in range(130)])
    arrival = await trial.gm.does("gm monster", name="Goblin", count=100)
    entries = trial.run.scaled(10_000)
    await Crowd(trial.bot, players).run(attack, entries, at_once=50)
    await trial.gm.slash("hp", amount="-1", by="Goblin 1")
    number = re.findall(r"#(\d+)", arrival.text)[-1]
    await trial.measure(f"Undoes 100 goblins, {entries:,} entries later", trial.gm.slash("undo", entry=number))


async def forgetting(trial: Trial) -> None:
    (player,) = await seat_players(trial.bot.discord, trial.server, ["Target"])
    await trial.gm.does("character edit", by="Target", hp=100_000)
    await trial.gm.does("gm monster", name="Goblin", count=100)
    volleys = trial.run.scaled(200)
    for _ in range(volleys):
        gm = trial.another_gm()
        await gm.does("attack", target="Target", by="Goblins", weapon="Fists")
        await gm.slash("gm settle")
    asked = await player.slash("privacy forget")
    await trial.measure(f"Forgets a player who met {volleys} volleys of 100", player.click(asked, "Confirm"))
