"""A connection to SQLite, and what to say when the file itself is at fault."""

import sqlite3
from pathlib import Path
from typing import Any

import aiosqlite

from bot.refusal import Refusal
from bot.text.names import fold

Parameters = dict[str, Any]
Script = list[tuple[str, Parameters]]

LOCK_WAIT_SECONDS = 1.5  # leaves time to say so inside Discord's 3 s
READER_CACHE_KB = 256  # each commit empties a reader's cache, so a large one would only take up memory
WRITER_CACHE_KB = 1024
# Play keeps changing the same pages, so four times SQLite's usual log leaves far fewer to copy into the database.
LOG_PAGES = 4000
TROUBLES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "could not be read or written (the disk may be full)",
    sqlite3.SQLITE_CANTOPEN: "could not be opened",
    sqlite3.SQLITE_CORRUPT: "is damaged",
}


class Connection(aiosqlite.Connection):
    """sqlite3's `executescript` and `commit` wait for the GIL once, where `execute` waits for it five times."""

    async def begin(self) -> None:
        await self.executescript("BEGIN IMMEDIATE")

    async def run_script(self, script: Script, *, then_commit: bool = False) -> None:
        """In one trip to SQLite's thread, stopping at the first statement that fails."""

        def run() -> None:
            for sql, parameters in script:
                self._conn.execute(sql, parameters)
            if then_commit:
                self._conn.commit()

        await self._execute(run)  # type: ignore[no-untyped-call]


async def connect(path: Path, *, writes: bool = False) -> Connection:
    def open_file() -> sqlite3.Connection:
        file = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
        file.create_function("fold", 1, fold, deterministic=True)
        return file

    connection = Connection(open_file, iter_chunk_size=64)
    await connection
    try:
        await connection.executescript(f"""
            PRAGMA synchronous = FULL;
            PRAGMA foreign_keys = ON;
            PRAGMA secure_delete = ON;
            PRAGMA temp_store = MEMORY;
            PRAGMA journal_size_limit = 67108864;
            PRAGMA wal_autocheckpoint = {LOG_PAGES};
            PRAGMA cache_size = -{WRITER_CACHE_KB if writes else READER_CACHE_KB}""")
    except BaseException:
        await connection.close()
        raise
    return connection


def error_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def trouble(error: BaseException) -> Refusal | None:
    """What to tell a user when the fault is the file's and not their action's."""
    cause = TROUBLES.get(error_code(error))
    if cause is None:
        return None
    return Refusal(f"The bot's database {cause}, so nothing changed. Try again soon, and tell the host if it lasts.")
