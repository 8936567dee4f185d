"""A second server that keeps playing, and a gauge of memory, while the first does its worst."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import psutil

from tests.bench.loads.rig import Act, attack, seat, without_collections
from tests.loopback.person import Person
from tests.loopback.process import BotProcess

PLAYERS = 12  # enough that none of them floods
PAUSE_SECONDS = 0.01
MB = 1 << 20


@dataclass
class Watch:
    worst_wait: float = 0
    peak_bytes: int = 0
    failures: int = 0


def resident_bytes(bot: BotProcess) -> int:
    """The bot with its workers. Pages that they share are counted for each."""
    parent, total = psutil.Process(bot.pid), 0
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            if process is parent or process.cmdline() != parent.cmdline():  # a new fork still shares every page
                total += process.memory_info().rss
    return total


async def ordinary_play(player: Person) -> None:
    """Each of these goes through a different connection to the database."""
    match random.randrange(4):
        case 0:
            await player.suggestions("attack", "target")
        case 1:
            await player.slash("log")
        case _:
            await attack(player)


class Bystander:
    """Plays on the bot's last server."""

    def __init__(self, bot: BotProcess) -> None:
        self._bot = bot

    async def seat(self) -> None:
        self._players = itertools.cycle(await seat(self._bot.discord, self._bot.discord.servers[-1], PLAYERS))

    @asynccontextmanager
    async def watching(self, act: Act = ordinary_play) -> AsyncIterator[Watch]:
        watch, finished = Watch(), asyncio.Event()

        async def play() -> None:
            while not finished.is_set():
                sent = time.perf_counter()
                try:
                    await act(next(self._players))
                except (AssertionError, TimeoutError):
                    watch.failures += 1
                watch.worst_wait = max(watch.worst_wait, time.perf_counter() - sent)
                await asyncio.sleep(PAUSE_SECONDS)

        async def weigh() -> None:
            while not finished.is_set():
                watch.peak_bytes = max(watch.peak_bytes, resident_bytes(self._bot))
                await asyncio.sleep(2 * PAUSE_SECONDS)

        with without_collections():
            watchers = asyncio.gather(play(), weigh())
            try:
                yield watch
            finally:
                finished.set()
                await watchers
