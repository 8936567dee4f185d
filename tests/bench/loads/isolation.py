"""What the heaviest things that one server can do cost another. Each case has a new bot."""

import asyncio
import gzip
import itertools
import json
import re
import time
from collections.abc import Awaitable, Callable

from bot.app.memory import TRIM_SECONDS
from tests.bench.loads.builds import Build, Run
from tests.bench.loads.bystander import MB, Bystander, ordinary_play, resident_bytes
from tests.bench.loads.campaigns import MOST_ACTORS, MOST_DEPARTED, compact, fill_campaign, grown_export, import_file
from tests.bench.loads.rig import (
    Act,
    Crowd,
    attack,
    game_master,
    heading,
    outcome,
    refused,
    row,
    running,
    seat,
    seat_players,
)
from tests.loopback.message import Message
from tests.loopback.person import Person
from tests.loopback.process import BotProcess
from tests.loopback.table import export_of

SETTLE_SECONDS = TRIM_SECONDS + 0.5
SERVERS = 12  # the first does the work, and the last stands by
HISTORY_BYTES = 14 * MB  # with the records of a full campaign, a little over 15 MB
COLUMNS = "One server", "Build", "It takes", "Another's worst wait", "Peak", "Afterwards", "Disk", "Refused"


class Trial:
    def __init__(self, bot: BotProcess, build: Build, run: Run) -> None:
        self.bot, self.run, self._build = bot, run, build
        self.server = bot.discord.servers[0]
        self.gm = self.another_gm()
        self.bystander = Bystander(bot)

    def another_gm(self) -> Person:
        return game_master(self.bot.discord, self.server)

    async def measure(self, label: str, *steps: Awaitable[Message], act: Act = ordinary_play) -> Message:
        """Runs the steps all at once, and returns the first one's answer."""
        start, disk = time.perf_counter(), self._disk_bytes()
        async with self.bystander.watching(act) as watch:
            answers = await asyncio.gather(*steps)
            took = time.perf_counter() - start
            await asyncio.sleep(SETTLE_SECONDS)  # tidying up afterwards is part of the cost
        wait = f"{watch.worst_wait * 1000:,.0f} ms" + (f", {watch.failures} failed" if watch.failures else "")
        memory = f"{watch.peak_bytes // MB:,} MB", f"{resident_bytes(self.bot) // MB:,} MB"
        causes = [answer.text.splitlines()[-1] for answer in answers if refused(answer)]
        refusals = f"{len(causes)} of {len(answers)}: {causes[0][:70]}" if causes else ""
        growth = f"{(self._disk_bytes() - disk) / MB:+.0f} MB"
        row(label, self._build.name, f"{took:.2f} s", wait, *memory, growth, refusals)
        return answers[0]

    async def large_export(self) -> bytes:
        return gzip.compress(await grown_export(self.gm, history_bytes=self.run.scaled(HISTORY_BYTES)))

    def _disk_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.bot.folder.glob(f"{self.bot.database.name}*"))


Case = Callable[[Trial], Awaitable[None]]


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


async def transfer(trial: Trial) -> None:
    gm, export = trial.gm, await trial.large_export()
    asked = await trial.measure("Uploads a 15 MB campaign", gm.slash("gm import", file=("full.json.gz", export)))
    await trial.measure("Confirms that import", gm.click(asked, "Confirm"))
    await trial.measure("Exports it", gm.slash("gm export"))
    await trial.measure("Exports it 20 times at once", *(outcome(gm, "gm export") for _ in range(20)))
    await trial.measure("Undoes the import", gm.slash("undo"))


async def largest_transfer(trial: Trial) -> None:
    export = gzip.compress(await grown_export(trial.gm, history_bytes=trial.run.scaled(30 * MB)))
    if not refused(await trial.measure("Imports a 31 MB campaign", import_file(trial.gm, export))):
        await trial.measure("Exports that", trial.gm.slash("gm export"))


async def resets(trial: Trial) -> None:
    gm = trial.gm
    await import_file(gm, await trial.large_export())

    async def reset_and_undo() -> Message:
        for _ in range(5):
            answer = await gm.click(await gm.slash("gm reset"), "Confirm")
            if refused(answer) or refused(answer := await gm.slash("undo")):
                break
        return answer

    await trial.measure("Resets a 15 MB campaign and undoes that, 5 times", reset_and_undo())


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


async def long_history(trial: Trial) -> None:
    for lines in (4_000_000,):
        await _history_of(trial, trial.run.scaled(lines))


async def _history_of(trial: Trial, lines: int) -> None:
    export = await export_of(trial.gm)
    item = next(each for each in export["characters"] if each["items"])["items"][0]
    export["armory"] = [item | {"name": "Relic", "number": 0, "equipped": False, "history": [[0, "a"]] * lines}]
    upload = import_file(trial.gm, gzip.compress(compact(export)))
    if not refused(await trial.measure(f"Imports an item with {lines:,} lines of history", upload)):
        readings = (trial.gm.slash("gear history", item="Relic") for _ in range(4))
        await trial.measure("Reads that history 4 times at once", *readings)
        await trial.gm.slash("undo")


async def deep_key(trial: Trial) -> None:
    file = "gear.toml", b"a." * trial.run.scaled(12_000) + b"a = 1\n"
    await trial.measure("Uploads a TOML key 12,000 deep", trial.gm.slash("gm content", file=file))


async def padded_name(trial: Trial) -> None:
    export, content = await export_of(trial.gm), b'[[supplies]]\nname = "Padded"\nprice = 1\nslots = 1\n'
    await trial.gm.slash("gm content", file=("gear.toml", content))
    export["content"] = (await export_of(trial.gm))["content"]
    padded = "Pad" + "\N{ZERO WIDTH SPACE}" * trial.run.scaled(5_000_000) + "ded"
    upload = import_file(trial.gm, gzip.compress(compact(export).replace(b"Padded", padded.encode())))
    if not refused(await trial.measure("Imports a name padded with 15 MB of zero-width spaces", upload)):
        await trial.measure("Lists the shop 10 times at once", *(trial.gm.slash("shop list") for _ in range(10)))


async def odds(player: Person) -> None:
    answer = await player.slash("odds roll", dice="4d6kh3")
    assert "12.24" in answer.text


async def busy_workers(trial: Trial) -> None:
    options = {"side": "party", "against": "40 goblins", "rules": "splinter, classic", "fights": 100_000}
    playtests = (outcome(trial.another_gm(), "playtest", **options) for _ in range(3))
    await trial.measure("Runs 3 long playtests, while the other asks for odds", *playtests, act=odds)
    attacks = "2 claws (1d4) and 1 bite (1d8) or 1 tail (2d6); " * 4
    rows = "".join(f"Beast {number},2,7,{attacks}\n" for number in range(trial.run.scaled(2000)))
    file = "beasts.csv", f"name,hd,ac,attacks\n{rows}".encode()
    uploads = (outcome(trial.another_gm(), "gm bestiary", file=file) for _ in range(9))
    await trial.measure("Uploads 9 slow files, while the other asks for odds", *uploads, act=odds)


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


def _awkward_name(number: int) -> str:
    """As long as a name can be, in many words, and of letters that are slow to compare."""
    return f"{number} " + " ".join(chr(0xE0 + (number + place) % 20) for place in range(25)) + " \ufdfa\u200d"


async def typos(trial: Trial) -> None:
    export = json.loads(await grown_export(trial.gm))
    export["departed"] = [{} for _ in range(MOST_DEPARTED)]
    for brute in export["characters"]:
        if brute.get("group") == "Brute":
            export["armory"] += brute["items"]
            brute["items"] = []
    brutes = [each for each in export["characters"] if each.get("group") == "Brute"]
    for number, named in enumerate([*export["armory"], *export["bestiary"], *export["departed"], *brutes]):
        named["name"] = _awkward_name(number)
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
    spare = hero["items"][0] | {"number": 0, "equipped": False, "history": [], "note": "A long note. " * 23}
    hero["items"] += [spare | {"name": _awkward_name(number), "magic": number % 2} for number in range(4900)]
    if refused(
        await trial.measure("Imports a pack of 4,900 items", import_file(trial.gm, gzip.compress(compact(export))))
    ):
        return
    for what, command, options in (
        ("Attacks from that pack", "attack", {"target": "Ogre", "by": "Hero 0"}),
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
    brute["attacks"] = [[strike | {"name": _awkward_name(number)} for number in range(20)]] * 10
    room = MOST_ACTORS - len(export["characters"])
    export["characters"] += [brute | {"name": f"Brute {number}", "group": "Brute"} for number in range(room)]
    upload = import_file(trial.gm, gzip.compress(compact(export)))
    if refused(await trial.measure(f"Imports {room} monsters with 200 attacks each", upload)):
        return
    await trial.measure("Lists them", trial.gm.slash("character list"))
    await trial.measure("Mistypes one", trial.gm.slash("attack", target="Zzz", by="Hero 0"))
    await trial.measure("Wounds them all", trial.gm.slash("hp", amount="-1", by="Brutes"))
    await trial.measure("Starts a fight with them", trial.gm.slash("fight start"))
    await trial.measure("Passes the turn", trial.gm.slash("fight next"))


async def largest_content(trial: Trial) -> None:
    entry = '[[weapons]]\nname = "{}"\naliases = ["{}"]\ndie = "d6"\nstyle = "blade"\nprice = 1\nslots = 1\nfind = 1\n'
    content = "".join(entry.format(_awkward_name(number), _awkward_name(-number - 1)) for number in range(1000))
    weights = "".join(f'"{_awkward_name(number)} +{plus}" = 1\n' for number in range(1000) for plus in (1, 2))
    upload = trial.gm.slash("gm content", file=("gear.toml", f"{content}[tables.magic]\n{weights}".encode()))
    if not refused(await trial.measure("Uploads content of 1,000 weapons, and a table of 2,000", upload)):
        mistakes = (outcome(trial.another_gm(), "shop buy", item="zzz " * 15, by="Hero 0") for _ in range(20))
        await trial.measure("Mistypes one of them, 20 times at once", *mistakes)


async def large_bestiary(trial: Trial) -> None:
    for notes, size in (("", "short"), ("It lurks. " * 90, "long"), ("It lurks. " * 390, "very long")):
        rows = "".join(f"{size} beast {number},2,7,1d6,{notes}\n" for number in range(trial.run.scaled(2000)))
        file = "beasts.csv", f"name,hd,ac,damage,description\n{rows}".encode()
        if not refused(
            await trial.measure(f"Adds 2,000 {size} bestiary entries", trial.gm.slash("gm bestiary", file=file))
        ):
            await trial.measure("Undoes that", trial.gm.slash("undo"))


async def many_servers(trial: Trial) -> None:
    largest = gzip.compress(await grown_export(trial.gm, history_bytes=trial.run.scaled(30 * MB)))
    too_much = gzip.compress(b"[" + b"[]," * trial.run.scaled(10_000_000) + b"[]]")
    masters = [game_master(trial.bot.discord, server) for server in trial.bot.discord.servers[:-1]]
    files = zip(masters[3:], itertools.cycle([largest, too_much]))
    uploads = [outcome(gm, "gm import", file=("full.json.gz", file)) for gm, file in files]
    slow_odds = [
        outcome(gm, "odds roll", dice=dice) for gm in masters[:3] for dice in ("1d1000000+1d1000000", "200d1000kh100")
    ]
    await trial.measure("Not one but 11 servers, with the largest uploads and odds", *uploads, *slow_odds)


CASES: list[Case] = [
    bursts,
    typos,
    full_pack,
    heavy_monsters,
    largest_content,
    large_bestiary,
    deep_undo,
    forgetting,
    transfer,
    largest_transfer,
    resets,
    waiting_blows,
    long_history,
    deep_key,
    padded_name,
    busy_workers,
    many_servers,
]


async def _try(case: Case, run: Run) -> None:
    for build in run.builds:
        async with running(SERVERS, build=build) as bot:
            trial = Trial(bot, build, run)
            await seat(bot.discord, trial.server)
            await trial.bystander.seat()
            try:
                await case(trial)
            except TimeoutError:
                row(f"{case.__name__}: a step was never answered", build.name)


async def every_case(run: Run) -> None:
    """One server's heaviest work, beside another's ordinary play"""
    heading(*COLUMNS)
    for case in CASES:
        await _try(case, run)


def one_case(case: Case) -> Callable[[Run], Awaitable[None]]:
    async def section(run: Run) -> None:
        """One case of isolation"""
        heading(*COLUMNS)
        await _try(case, run)

    return section
