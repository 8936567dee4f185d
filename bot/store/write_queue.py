"""The writes that are waiting, and which of them go into the next commit."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.sql import Reader, Writes

T = TypeVar("T")
Work = Callable[[Reader], Awaitable[tuple[T, Writes]]]

MAX_ROUNDS = 16  # so that one busy server cannot hold back a commit that others share
SMALLEST_LOT, LARGEST_LOT = 16, 64


@dataclass(slots=True)
class Job:
    server: int
    work: Work[Any]
    then: Callable[[Any], Any] | None
    done: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None

    def finish(self) -> None:
        if self.then and not self.error:
            try:
                self.result = self.then(self.result)
            except Exception as error:
                self.error = error

    def answer(self) -> None:
        if self.done.cancelled():
            return
        if self.error:
            self.done.set_exception(self.error)
        else:
            self.done.set_result(self.result)


def lot_size(*, waiting: int, just_saved: int) -> int:
    """Half of all that is under way, so that one half is being answered while the other is being saved."""
    return min(max(SMALLEST_LOT, (waiting + just_saved + 1) // 2), LARGEST_LOT)


def take_lot(waiting: list[Job], size: int, *, giving_way: set[int]) -> tuple[list[list[Job]], list[Job]]:
    """The next commit's rounds, and the jobs that go on waiting.

    A round holds one job for each server, so its jobs cannot touch each other's rows. No server's second job goes
    before another's first. The servers that are `giving_way` sit this commit out, unless nobody else is waiting.
    """
    if giving_way and all(job.server in giving_way for job in waiting):
        giving_way = set()
    rounds: list[list[Job]] = []
    taken: Counter[int] = Counter()
    later = []
    for job in waiting:
        turn = taken[job.server]
        if turn == MAX_ROUNDS or job.server in giving_way:
            later.append(job)
            continue
        if turn == len(rounds):
            rounds.append([])
        rounds[turn].append(job)
        taken[job.server] += 1
    lot, left_out = [], []
    room = size
    for jobs in rounds:
        if room:
            lot.append(jobs[:room])
        left_out += jobs[room:]
        room = max(0, room - len(jobs))
    return lot, left_out + later
