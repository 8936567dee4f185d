"""Every command and autocomplete, slowest first."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tests.bench.loads.campaigns import BESTIARY
from tests.bench.loads.rig import heading, row, running, scaled
from tests.loopback.payloads import Json
from tests.loopback.process import until
from tests.loopback.table import Table

SUBCOMMAND, GROUP = 1, 2


def evening(table: Table, export: bytes) -> list[tuple[str, str, Json]]:
    """Who, what and with which options, in an order in which each succeeds."""
    return [
        ("ada", "attack", {"target": "Bram", "dice": "4 5"}),
        ("bram", "block", {"piece": "Plate", "dice": "2"}),
        ("ada", "attack", {"target": "Bram", "dice": "4 5"}),
        ("gm", "gm settle", {}),
        ("ada", "damage", {"target": "Ogre", "dice": "1 1"}),
        ("ada", "repair", {"item": "Sword"}),
        ("ada", "ready", {}),
        ("ada", "find", {"item": "Dagger"}),
        ("ada", "check", {"score": "STR"}),
        ("ada", "hp", {"amount": "-1d6"}),
        ("ada", "rest", {}),
        ("ada", "roll", {"dice": "4d6kh3"}),
        ("ada", "macro save", {"name": "smite", "dice": "2d8+3"}),
        ("ada", "macro list", {}),
        ("ada", "macro delete", {"name": "smite"}),
        ("bram", "character create", {"name": "Cob", "kit": "none"}),
        ("bram", "character edit", {"strength": 12}),
        ("bram", "character use", {"name": "Bram"}),
        ("gm", "character assign", {"name": "Cob", "player": table.ada}),
        ("ada", "character retire", {"name": "Cob"}),
        ("ada", "character sheet", {"name": "Ada"}),
        ("ada", "character list", {}),
        ("ada", "gear add", {"name": "Chalk"}),
        ("ada", "gear rename", {"item": "Dagger", "name": "Needle"}),
        ("ada", "gear unequip", {"item": "Sword"}),
        ("ada", "gear equip", {"item": "Sword"}),
        ("ada", "gear history", {"item": "Sword"}),
        ("ada", "gear drop", {"item": "Chalk"}),
        ("ada", "gear give", {"item": "Needle", "to": "Bram"}),
        ("bram", "armory stash", {"item": "Needle"}),
        ("bram", "armory list", {}),
        ("bram", "armory take", {"item": "Needle"}),
        ("ada", "armory coins", {"amount": "5"}),
        ("ada", "shop list", {}),
        ("ada", "shop buy", {"item": "Dagger"}),
        ("ada", "shop sell", {"item": "Dagger"}),
        ("ada", "undo", {}),
        ("gm", "fight start", {}),
        ("bram", "fight leave", {}),
        ("bram", "fight join", {}),
        ("gm", "fight next", {}),
        ("gm", "fight show", {}),
        ("gm", "fight end", {}),
        ("ada", "odds attack", {"target": "Bram"}),
        ("ada", "odds weapon", {}),
        ("ada", "odds roll", {"dice": "4d6kh3"}),
        ("gm", "playtest", {"side": "Ada", "against": "2 goblins", "fights": 200}),
        ("gm", "gm monster", {"name": "Wretch", "weapon": "Dagger", "hidden": True}),
        ("gm", "gm reveal", {"who": "Wretch"}),
        ("gm", "hp", {"amount": "=0", "by": "Wretch"}),
        ("gm", "gm loot", {}),
        ("ada", "loot", {}),
        ("gm", "gm remove", {"who": "Wretch"}),
        ("gm", "gm statblock", {"text": "Ghast: AC 4, HD 4, Att 2 x claw (1d4), 1 x bite (1d8)"}),
        ("gm", "gm bestiary", {"file": BESTIARY}),
        ("gm", "gm give", {"to": "Bram", "item": "Shield"}),
        ("gm", "gm item", {"item": "Shield", "durability": 1}),
        ("gm", "gm coins", {"who": "Bram", "amount": "3d6"}),
        ("gm", "gm alarm", {}),
        ("gm", "gm scene", {"place": "dungeon"}),
        ("gm", "gm rules", {"preset": "classic"}),
        ("gm", "gm content", {}),
        ("gm", "gm role", {"member": table.bram}),
        ("gm", "gm export", {}),
        ("gm", "gm import", {"file": ("campaign.json", export)}),
        ("gm", "gm reset", {}),
        ("gm", "campaign create", {"name": "Side quest"}),
        ("gm", "campaign use", {"name": "Side quest"}),
        ("gm", "campaign list", {}),
        *(("ada", command, {}) for command in ("log", "rules", "help", "privacy show", "privacy forget")),
    ]


def leaves(commands: Iterable[Json], prefix: str = "") -> Iterator[tuple[str, list[Json]]]:
    for command in commands:
        options = command.get("options", [])
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            yield from leaves(options, f"{prefix}{command['name']} ")
        else:
            yield prefix + command["name"], options


async def time_evening(table: Table, offered: dict[str, list[Json]], times: dict[str, list[float]]) -> None:
    await table.gm.does("character create", name="Guide", kit="none")
    for command, options in offered.items():
        for option in (option["name"] for option in options if option.get("autocomplete")):
            start = time.perf_counter()
            await (table.gm if command.startswith("gm ") else table.ada).suggestions(command, option)
            times[f"Autocomplete: /{command} `{option}`"].append(time.perf_counter() - start)
    (export,) = (await table.gm.slash("gm export")).files.values()
    for who, command, options in evening(table, export):
        person = getattr(table, who)
        exchange = await person.send(person.command(command, **options))
        answer = await exchange
        if command == "playtest":
            await until(lambda answer=answer: answer.files)  # the first answer is only its progress
        times[f"/{command}"].append(time.perf_counter() - exchange.sent_at)
        assert not answer.text.startswith("Nothing changed"), f"/{command}: {answer.text}"


async def every_command(size: float) -> None:
    """Every command and autocomplete, one at a time"""
    async with running(max(3, scaled(30, size))) as bot:
        offered, times = dict(leaves(bot.discord.commands.values())), defaultdict(list)
        for server in bot.discord.servers:
            await time_evening(await Table(bot.discord, server).seat(), offered, times)
        assert not (missed := [name for name in offered if f"/{name}" not in times]), f"Add to the evening: {missed}"
        medians = {name: statistics.median(taken) for name, taken in times.items()}
        heading("Command", "Median", "Worst, with any first-use loading", "Ratio to /attack")
        for name in sorted(medians, key=medians.__getitem__, reverse=True):
            figures = (f"{seconds * 1000:,.2f} ms" for seconds in (medians[name], max(times[name])))
            row(name, *figures, f"{medians[name] / medians['/attack']:.2f}")
