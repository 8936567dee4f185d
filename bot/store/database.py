"""The connections, and the one task through which everything is written."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.store.allowance import Allowance
from bot.store.connection import LOCK_WAIT_SECONDS, connect, error_code, trouble
from bot.store.reading_turns import ReadingTurns
from bot.store.sql import Reader, Writes
from bot.store.write_lock import WriteLock
from bot.store.write_queue import Job, Work, lot_size, take_lot

log = logging.getLogger(__name__)
T = TypeVar("T")
U = TypeVar("U")

MAX_COMMIT_SECONDS = 0.05  # after which it begins no new round
SLOW_ACTION_SECONDS = 0.01
STEPS_BETWEEN_CHECKPOINTS = 8
PASSES_TO_START_A_READ = 2  # of the event loop: one starts the jobs, and the next sends their shared query
_IN_A_WRITE = ContextVar("in_a_write", default=False)


def in_a_write() -> bool:
    return _IN_A_WRITE.get()


class Database:
    """Actions that are waiting together share one commit. Each is answered only once it is on disk."""

    def __init__(self, path: Path, writer: Reader, reader: Reader, slow_reader: Reader) -> None:
        self.path = path
        self.reader = reader
        self.slow_reader = slow_reader  # for searches, which must not hold up autocomplete
        self.reading_turns = ReadingTurns()
        self.allowance = Allowance()
        self._writer = writer
        self._lock = WriteLock(path)
        self._read_only = False
        self._steps = 0
        self._waiting: list[Job] = []
        self._task: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        path = Path.cwd() / path
        writer = Reader(await connect(path, writes=True))
        return cls(path, writer, reader=Reader(await connect(path)), slow_reader=Reader(await connect(path)))

    async def close(self) -> None:
        if self._task and not self._task.done():
            await asyncio.wait([self._task])
        for source in (self.reader, self.slow_reader, self._writer):
            await source.connection.close()
        self._lock.close()

    def write(self, server: int, work: Work[T]) -> asyncio.Future[T]:
        """Runs `work` alone among its server's, then saves what it returns. It may be run again after a rollback.

        The transaction belongs to the queue's task, so cancelling the caller cannot leave it half done.
        """
        return self._enqueue(server, work, then=None)

    def write_then(self, server: int, work: Work[T], then: Callable[[T], U]) -> asyncio.Future[U]:
        """As `write`. `then` turns the result into the answer while the commit, which may yet fail, is under way."""
        return self._enqueue(server, work, then=then)

    async def apply(self, server: int, writes: Writes) -> None:
        """Saves rows that are no part of any campaign's journal."""

        async def work(_: Reader) -> tuple[None, Writes]:
            return None, writes

        await self.write(server, work)

    async def apply_step(self, server: int, writes: Writes) -> None:
        """As `apply`, for long work. It changes new pages at each step, and a whole log of those is slow to copy."""
        await self.apply(server, writes)
        self._steps += 1
        if self._steps % STEPS_BETWEEN_CHECKPOINTS == 0:
            await self._checkpoint("PASSIVE")

    async def flush_log(self) -> None:
        """Empties the write-ahead log, where deleted rows linger, unless a long read is using it."""
        await self._checkpoint("TRUNCATE")

    async def _checkpoint(self, mode: str) -> None:
        with suppress(sqlite3.OperationalError):
            async with self._lock.held(wait_seconds=LOCK_WAIT_SECONDS):
                await self._writer.connection.executescript(
                    f"PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint({mode});"
                    f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}"
                )

    def _enqueue(self, server: int, work: Work[Any], *, then: Callable[[Any], Any] | None) -> asyncio.Future[Any]:
        if in_a_write():
            raise RuntimeError("A write cannot wait for another. Should this action's nature be 'view'?")
        job = Job(server, work, then, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return job.done

    async def _drain(self) -> None:
        _IN_A_WRITE.set(True)
        finished: list[Job] = []
        slow_servers: set[int] = set()
        while self._waiting:
            size = lot_size(waiting=len(self._waiting), just_saved=len(finished))
            rounds, self._waiting = take_lot(self._waiting, size, giving_way=slow_servers)
            start = time.perf_counter()
            finished = await self._commit(rounds)
            # Whoever waited for a slow action must not then share a commit with its server's next one.
            was_slow = time.perf_counter() - start > SLOW_ACTION_SECONDS * len(finished)
            slow_servers = {job.server for job in finished} if was_slow else set()
            # SQLite's thread can read for the next lot while this one's replies are being sent.
            _answer(finished, after_passes=PASSES_TO_START_A_READ if self._waiting else 0)

    async def _commit(self, rounds: list[list[Job]]) -> list[Job]:
        """Returns the jobs that have their answer. Those that it had no time for go back to the head of the queue."""
        jobs = [job for jobs in rounds for job in jobs]
        try:
            async with self._lock.held(wait_seconds=LOCK_WAIT_SECONDS):
                saved = await self._transact(rounds)
        except Exception as error:
            refusal = trouble(error)
            if refusal:
                log.error("Could not write to %s: %s", self.path, error)
                self._read_only |= error_code(error) == sqlite3.SQLITE_READONLY
            elif len(jobs) > 1:
                for job in jobs:  # one action's fault must not fail those that shared its commit
                    _answer(await self._commit([[job]]), after_passes=0)
                return []
            for job in jobs:
                job.error = refusal or error
            return jobs
        self._waiting[:0] = jobs[len(saved) :]
        return saved

    async def _transact(self, rounds: list[list[Job]]) -> list[Job]:
        if self._read_only and os.access(self.path, os.W_OK):
            await self._reopen()
        connection = self._writer.connection
        out_of_time = time.perf_counter() + MAX_COMMIT_SECONDS
        played: list[Job] = []
        # SQLite's thread works in order, so the first reads need not wait for this to return.
        beginning = asyncio.create_task(connection.begin())
        try:
            for jobs in rounds:
                try:
                    writes = await self._play_round(jobs)
                finally:
                    await beginning
                played += jobs
                if jobs is rounds[-1] or time.perf_counter() > out_of_time:
                    break
                await connection.run_script(writes.as_script())
            await asyncio.gather(connection.run_script(writes.as_script(), then_commit=True), _finish(played))
        except Exception:
            with suppress(sqlite3.Error, ValueError):
                await connection.rollback()
            raise
        return played

    async def _play_round(self, jobs: list[Job]) -> Writes:
        writes = Writes()
        outcomes = await asyncio.gather(*[job.work(self._writer) for job in jobs], return_exceptions=True)
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, sqlite3.Error):
                raise outcome  # SQLite may have ended the transaction
            if isinstance(outcome, BaseException):
                job.error = outcome
            else:
                job.error = None
                job.result, own_writes = outcome
                writes.extend(own_writes)
        return writes

    async def _reopen(self) -> None:
        """What opened read-only stays so, and that includes the log's index until its last connection has closed."""
        sources = self._writer, self.reader, self.slow_reader
        async with self.reader.lock, self.slow_reader.lock:
            for source in sources:
                await source.connection.close()
            for source in sources:
                source.connection = await connect(self.path, writes=source is self._writer)
        self._read_only = False


async def _finish(jobs: list[Job]) -> None:
    for job in jobs:
        job.finish()


def _answer(jobs: list[Job], *, after_passes: int) -> None:
    if after_passes:
        asyncio.get_running_loop().call_soon(lambda: _answer(jobs, after_passes=after_passes - 1))
        return
    for job in jobs:
        job.answer()
