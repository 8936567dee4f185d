"""Whether the process stays the same size."""

import random

from tests.bench.loads.rig import Crowd, heading, row, running, scaled, seat_all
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
            await player.does("attack", target="Ogre")


async def over_time(size: float) -> None:
    """Memory over many commands, before the first chart"""
    async with running() as bot:
        crowd = Crowd(bot, await seat_all(bot.discord, bot.discord.servers))
        each, sizes = scaled(100_000 // STEPS, size), [crowd.process.memory_info().rss]
        for _ in range(STEPS):
            await crowd.run(play, each, at_once=100)
            sizes.append(crowd.process.memory_info().rss)
        assert not crowd.process.children(), "A worker started, and its memory is not counted"
        heading("Commands", "Resident", "Ratio to halfway")
        for step, resident in enumerate(sizes):
            row(f"{step * each:,}", f"{resident / 2**20:.1f} MB", f"{resident / sizes[STEPS // 2]:.3f}")
