"""The main command, against the least that a discord.py bot can do."""

from tests.bench.loads.rig import Crowd, attack, heading, row, running, scaled, seat_all, take_turns
from tests.loopback.person import Person


async def ping(person: Person) -> None:
    await person.does("ping")


async def against_nothing(size: float) -> None:
    """/attack across 100 servers, against a do-nothing bot"""
    async with running() as bot, running(program=["tests.loopback.noop_bot"]) as floor:
        players = await seat_all(bot.discord, bot.discord.servers)
        idlers = [Person(floor.discord, player.server, player.name) for player in players]
        rivals = [(Crowd(bot, players), attack), (Crowd(floor, idlers), ping)]
        heading("Load", "Commands a second", "Share of the do-nothing rate", "Median", "p99", "CPU a command")
        for at_once, total in ((100, 15_000), (1, 3_000)):
            ours, theirs = await take_turns(rivals, scaled(total, size), at_once)
            for name, timing in (("/attack", ours), ("Do-nothing", theirs)):
                times = (f"{ms:.2f} ms" for ms in (timing.median_ms, timing.p99_ms, timing.cpu_ms))
                row(f"{name}, {at_once} at a time", f"{timing.rate:,.0f}", f"{timing.rate / theirs.rate:.0%}", *times)
