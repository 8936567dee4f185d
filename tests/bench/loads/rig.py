"""What the load benchmarks share: running bots, seated players, and a stopwatch."""

import asyncio
import gc
import itertools
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.bench.loads.builds import THIS_BUILD, Build
from tests.loopback.discord_api import Discord
from tests.loopback.message import Message
from tests.loopback.payloads import Server
from tests.loopback.person import Person
from tests.loopback.process import BotProcess, until
from tests.loopback.table import TOUGH

SERVERS = 100
PLAYERS_EACH = 3
LINE_SECONDS = 300
# Well inside the flood limit, which allows a burst of 100 and then ten a second.
BURST, PER_SECOND = 80, 9
Act = Callable[[Person], Awaitable[object]]


@asynccontextmanager
async def running(
    servers: int = SERVERS, program: Sequence[str] = ("bot", "run"), build: Build = THIS_BUILD
) -> AsyncIterator[BotProcess]:
    """Each bot has a Discord to itself. TMPDIR decides which disk is measured."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(servers) as discord, BotProcess(discord, Path(folder), program) as bot:
            bot.environment["PYTHONPATH"] = str(build.root)
            bot.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed bot does not compile itself each time
            await bot.start()
            if program[0] == "bot":
                await until(lambda: backed_up(bot))  # so that it is not part of what is timed
            yield bot
            assert "Traceback" not in bot.output, bot.output


def backed_up(bot: BotProcess) -> bool:
    return any(bot.folder.glob("*/*.db"))


async def seat(discord: Discord, server: Server, players: int = PLAYERS_EACH) -> list[Person]:
    await game_master(discord, server).does("gm monster", name="Ogre", hd=4, ad=2, hp=TOUGH)
    return await seat_players(discord, server, [f"Hero {number}" for number in range(players)])


async def seat_players(discord: Discord, server: Server, names: Iterable[str]) -> list[Person]:
    """Under the default rules. A d100 bow all but never wears, so no attack is refused for a mangled weapon."""
    party = [Person(discord, server, name) for name in names]
    for player in party:
        gm = game_master(discord, server)  # one GM would be flooding
        await player.does("character create", name=player.name, dexterity=13, kit="none")
        await gm.does(
            "gm give", to=player.name, item="Heirloom", die="d100", damage=4, quality="legendary", style="bow"
        )
        await gm.does("gm give", to=player.name, item="Leather")
    return party


async def seat_all(discord: Discord, servers: Iterable[Server]) -> list[Person]:
    """Ordered so that neighbors are on different servers."""
    parties = await asyncio.gather(*(seat(discord, server) for server in servers))
    return [player for row in zip(*parties, strict=True) for player in row]


def game_master(discord: Discord, server: Server) -> Person:
    return Person(discord, server, "gm", manager=True)


async def attack(player: Person) -> None:
    await player.does("attack", target="Ogre")


def refused(answer: Message) -> bool:
    assert "Something went wrong" not in answer.text, answer.text
    return answer.text.startswith("Nothing changed")


async def outcome(person: Person, command: str, /, **options: object) -> Message:
    """As `slash`, but patient enough for a line of jobs. A playtest's first answer is only its progress."""
    exchange = await person.send(person.command(command, **options))
    await asyncio.wait_for(exchange.answer, LINE_SECONDS)
    if command == "playtest":
        await until(lambda: exchange.messages[-1].files or refused(exchange.messages[-1]), LINE_SECONDS)
    return exchange.messages[-1]


@dataclass
class Timing:
    """Adds up over rounds."""

    latencies: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def median_ms(self) -> float:
        return statistics.median(self.latencies) * 1000

    @property
    def p99_ms(self) -> float:
        return sorted(self.latencies)[len(self.latencies) * 99 // 100] * 1000

    @property
    def cpu_ms(self) -> float:
        return self.cpu_seconds / len(self.latencies) * 1000


class Crowd:
    """People who take turns at one bot, and rest off the clock when they would otherwise flood it."""

    def __init__(self, bot: BotProcess, people: Sequence[Person]) -> None:
        self.process = psutil.Process(bot.pid)
        self._people = itertools.cycle(people)
        self._most = BURST * len(people)
        self._rested_at: defaultdict[Person, float] = defaultdict(float)

    async def run(self, act: Act, total: int, at_once: int = 1, timing: Timing | None = None) -> Timing:
        timing = timing or Timing()
        for done in range(0, total, self._most):
            turns = await self._rested(min(self._most, total - done))
            cpu, start = self._cpu(), time.perf_counter()
            queue = iter(turns)
            await asyncio.gather(*(_take_turns(act, queue, timing) for _ in range(at_once)))
            timing.seconds += time.perf_counter() - start
            timing.cpu_seconds += self._cpu() - cpu
            for person in turns:
                self._rested_at[person] = max(self._rested_at[person], time.monotonic()) + 1 / PER_SECOND
        return timing

    async def _rested(self, count: int) -> list[Person]:
        turns = list(itertools.islice(self._people, count))
        each = -(-count * BURST // self._most)
        ready = max(self._rested_at[person] for person in turns) - (BURST - each) / PER_SECOND
        await asyncio.sleep(max(0, ready - time.monotonic()))
        return turns

    def _cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])


async def _take_turns(act: Act, people: Iterable[Person], timing: Timing) -> None:
    for person in people:
        sent = time.perf_counter()
        await act(person)
        timing.latencies.append(time.perf_counter() - sent)


async def take_turns(rivals: Sequence[tuple[Crowd, Act]], total: int, at_once: int = 1) -> list[Timing]:
    """Short alternating rounds, so that a busy spell on the machine slows every rival."""
    rounds, timings = 10, [Timing() for _ in rivals]
    for crowd, act in rivals:
        await crowd.run(act, max(at_once, total // 10), at_once)  # to warm up
    for _ in range(rounds):
        for (crowd, act), timing in zip(rivals, timings, strict=True):
            with without_collections():
                await crowd.run(act, max(at_once, total // rounds), at_once, timing)
    return timings


@contextmanager
def without_collections() -> Iterator[None]:
    """The stand-in's pauses to collect garbage would be timed as the bot's, and hold back the fastest rival most."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def heading(*columns: str) -> None:
    row(*columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
