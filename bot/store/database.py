"""The connections, and the one queue through which everything is written."""

import asyncio
import logging
import os
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.refusal import Refusal
from bot.store.sql import Reader, Writes, bound
from bot.store.statements import WRITE_ORDER

log = logging.getLogger(__name__)
T = TypeVar("T")
Work = Callable[[Reader], Awaitable[tuple[T, Writes]]]

LOCK_WAIT_SECONDS = 1.5  # leaves time to say so inside Discord's 3 s
MAX_ROUNDS = 16  # so that one busy server cannot hold back a commit that others share
TROUBLES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "could not be read or written (the disk may be full)",
    sqlite3.SQLITE_CANTOPEN: "could not be opened",
    sqlite3.SQLITE_CORRUPT: "is damaged",
}


def trouble(error: BaseException) -> Refusal | None:
    """What to tell a user when the fault is the file's and not their action's."""
    cause = TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if cause is None:
        return None
    return Refusal(f"The bot's database {cause}, so nothing changed. Try again soon, and tell the host if it lasts.")


@dataclass(slots=True)
class _Job:
    server: int
    work: Work[Any]
    done: asyncio.Future[Any]


async def _connect(path: Path) -> Reader:
    uri = f"{path.as_uri()}?mode=rw"
    connection = await aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
    try:
        await connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864"
        )
    except BaseException:
        await connection.close()
        raise
    return Reader(connection)


def _writable_again(path: Path) -> bool:
    """SQLite made its two side files read-only to match the database, and a host will not think to mend those."""
    if not os.access(path, os.W_OK):
        return False
    for suffix in ("-wal", "-shm"):
        with suppress(OSError):
            shutil.copymode(path, f"{path}{suffix}")
    return True


class Database:
    """Actions that are waiting together share one commit. Each is answered only once it is on disk."""

    def __init__(self, path: Path, writer: Reader, reader: Reader, slow_reader: Reader) -> None:
        self.path = path
        self.reader = reader
        self.slow_reader = slow_reader  # for exports and searches, which must not hold up autocomplete
        self._writer = writer
        self._read_only = False
        self._queue: list[_Job] = []
        self._task: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        path = Path.cwd() / path
        return cls(path, await _connect(path), await _connect(path), await _connect(path))

    async def close(self) -> None:
        if self._task and not self._task.done():
            await asyncio.wait([self._task])
        for source in (self.reader, self.slow_reader, self._writer):
            await source.connection.close()

    def write(self, server: int, work: Work[T]) -> asyncio.Future[T]:
        """Runs `work` alone among its server's, then saves what it returns. It may be run again after a rollback.

        The transaction belongs to the queue's task, so cancelling the caller cannot leave it half done.
        """
        job = _Job(server, work, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return job.done

    async def apply(self, server: int, writes: Writes) -> None:
        """Saves rows that are no part of any campaign's journal."""

        async def work(_: Reader) -> tuple[None, Writes]:
            return None, writes

        await self.write(server, work)

    async def flush_log(self) -> None:
        """Empties the write-ahead log, where deleted rows linger, if nobody is using it."""
        with suppress(sqlite3.OperationalError):
            async with self.slow_reader.lock:
                await self.slow_reader.connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _drain(self) -> None:
        while self._queue:
            await self._settle(self._take_rounds())

    def _take_rounds(self) -> list[list[_Job]]:
        """A round holds one job for each server, so its jobs cannot touch each other's rows."""
        rounds: list[list[_Job]] = []
        taken: dict[int, int] = {}
        waiting, self._queue = self._queue, []
        for job in waiting:
            turn = taken.get(job.server, 0)
            if turn == MAX_ROUNDS:
                self._queue.append(job)
                continue
            if turn == len(rounds):
                rounds.append([])
            rounds[turn].append(job)
            taken[job.server] = turn + 1
        return rounds

    async def _settle(self, rounds: list[list[_Job]]) -> None:
        jobs = [job for jobs in rounds for job in jobs]
        try:
            outcomes = await self._transact(rounds)
        except Exception as error:
            with suppress(sqlite3.Error, ValueError):
                await self._writer.connection.rollback()
            if refusal := trouble(error):
                log.error("Could not write to %s: %s", self.path, error)
                self._read_only |= getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_READONLY
            elif len(jobs) > 1:
                for job in jobs:  # one action's fault must not fail those that shared its commit
                    await self._settle([[job]])
                return
            outcomes = [refusal or error] * len(jobs)
        for job, outcome in zip(jobs, outcomes, strict=True):
            if job.done.cancelled():
                continue
            if isinstance(outcome, BaseException):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome[0])

    async def _reopen(self) -> None:
        """What opened read-only stays so, and that includes the log's index until its last connection has closed."""
        sources = self._writer, self.reader, self.slow_reader
        async with self.reader.lock, self.slow_reader.lock:
            for source in sources:
                await source.connection.close()
            for source in sources:
                source.connection = (await _connect(self.path)).connection
        self._read_only = False

    async def _transact(self, rounds: list[list[_Job]]) -> list[Any]:
        if self._read_only and _writable_again(self.path):
            await self._reopen()
        run = self._writer.connection.execute_fetchall
        outcomes: list[Any] = []
        await run("BEGIN IMMEDIATE")
        for jobs in rounds:
            writes: Writes = {}
            for outcome in await asyncio.gather(*[job.work(self._writer) for job in jobs], return_exceptions=True):
                outcomes.append(outcome)
                if isinstance(outcome, sqlite3.Error):
                    raise outcome  # SQLite may have ended the transaction
                if not isinstance(outcome, BaseException):
                    for statement, rows in outcome[1].items():
                        writes.setdefault(statement, []).extend(rows)
            for statement in sorted(writes, key=WRITE_ORDER.__getitem__):
                for sql, parameters in bound(statement, writes[statement]):
                    await run(sql, parameters)
        await run("COMMIT")
        return outcomes
