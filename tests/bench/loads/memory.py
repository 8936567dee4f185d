"""Whether the process stays the same size."""

import random

from tests.bench.loads.builds import Run
from tests.bench.loads.bystander import MB, resident_bytes
from tests.bench.loads.rig import Crowd, heading, row, running, seat_all
from tests.loopback.person import Person

STEPS = 10


async def play(player: Person) -> None:
    """Mostly attacks, with rolls that are all different in case anything caches them."""
    match random.randrange(10):
        case 0:
            await player.slash("character sheet")
        case 1:
            await player.slash("log")
        case 2:
            await player.suggestions("attack", "target")
        case 3 | 4:
            await player.does("roll", dice=f"4d6kh3+{random.randrange(100_000)}")
        case _:
            await player.slash("attack", target="Ogre")  # in so long a run, a bow can break


async def over_time(run: Run) -> None:
    """Resident memory over many commands"""
    each, columns = run.scaled(100_000 // STEPS), []
    for build in run.builds:
        async with running(build=build) as bot:
            crowd = Crowd(bot, await seat_all(bot.discord, bot.discord.servers))
            sizes = [resident_bytes(bot)]
            for _ in range(STEPS):
                await crowd.run(play, each, at_once=100)
                sizes.append(resident_bytes(bot))
            columns.append(sizes)
    heading("Commands", *(build.name for build in run.builds))
    for step in range(STEPS + 1):
        row(f"{step * each:,}", *(f"{sizes[step] / MB:.1f} MB" for sizes in columns))
