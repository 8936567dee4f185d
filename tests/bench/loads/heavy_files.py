"""The heaviest uploads and exports, and work for the workers."""

import gzip
import itertools

from tests.bench.loads.bystander import MB
from tests.bench.loads.campaigns import awkward_name, compact, grown_export, import_file
from tests.bench.loads.rig import (
    game_master,
    outcome,
    refused,
)
from tests.bench.loads.trial import Trial
from tests.loopback.message import Message
from tests.loopback.person import Person
from tests.loopback.table import export_of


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


async def long_history(trial: Trial) -> None:
    lines = trial.run.scaled(4_000_000)
    export = await export_of(trial.gm)
    item = next(each for each in export["characters"] if each["items"])["items"][0]
    export["armory"] = [item | {"name": "Relic", "number": 0, "equipped": False, "history": [[0, "a"]] * lines}]
    upload = import_file(trial.gm, gzip.compress(compact(export)))
    if not refused(await trial.measure(f"Imports an item with {lines:,} lines of history", upload)):
        readings = (trial.gm.slash("gear history", item="Relic") for _ in range(4))
        await trial.measure("Reads that history 4 times at once", *readings)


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


async def largest_content(trial: Trial) -> None:
    entry = '[[weapons]]\nname = "{}"\naliases = ["{}"]\ndie = "d6"\nstyle = "blade"\nprice = 1\nslots = 1\nfind = 1\n'
    content = "".join(entry.format(awkward_name(number), awkward_name(-number - 1)) for number in range(1000))
    weights = "".join(f'"{awkward_name(number)} +{plus}" = 1\n' for number in range(1000) for plus in (1, 2))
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
