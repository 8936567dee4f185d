"""Forgetting a user, and deleting what the bot held for servers that removed it.

Both work in short transactions, so that a long journal never holds up play.
"""

from collections.abc import Callable

from bot.store import queries, statements
from bot.store.database import Database
from bot.store.sql import Reader, Writes

KEPT_SECONDS = 30 * 24 * 3600
ENTRIES_AT_ONCE = 1000


async def apply(database: Database, server: int, writes: Writes) -> None:
    """Saves rows that are no part of any campaign's journal."""

    async def work(_: Reader) -> tuple[None, Writes]:
        return None, writes

    await database.write(server, work)


async def forget(database: Database, user: int) -> None:
    """Can be run again after an interruption: the links that it follows go last."""
    traces = await database.slow_reader.ask(queries.TRACES, user)
    for server, campaign, last in traces:
        links: Writes = {
            statements.UNLINK_ACTORS: [(campaign, user)],
            statements.DELETE_UPLOAD: [(campaign,)],
            statements.UNLINK_FIGHT: [(campaign, user)],
            statements.UNLINK_SETTINGS: [(server, user)],
        }
        await apply(database, server, links)
        first = 1
        while first <= (last or 0):
            span = [(campaign, user, first, first + ENTRIES_AT_ONCE - 1)]
            await apply(database, server, {statements.BLANK_ENTRIES: span, statements.UNLINK_ENTRIES: span})
            first += ENTRIES_AT_ONCE
            # Others play on meanwhile, and their entries may name this user's characters.
            last = await database.reader.ask(queries.LAST_ENTRY, campaign) if first > (last or 0) else last
    people = [(server, user) for server, _, _ in traces]
    own_space = [(user,)]
    await apply(
        database,
        user,
        {statements.DELETE_PERSON: people, statements.DELETE_MACROS: own_space, statements.DELETE_SERVER: own_space},
    )
    await database.flush_log()


async def mark_left(database: Database, server: int, when: int | None) -> None:
    await apply(database, server, {statements.MARK_LEFT: [(server, when)]})


async def sweep(database: Database, present: Callable[[int], bool], served: Callable[[int], bool], now: int) -> None:
    """`present` includes servers in an outage. Those that another process serves are left to it."""
    for server, left_at in await database.slow_reader.ask(queries.SERVERS):
        if not served(server):
            continue
        if present(server):
            if left_at is not None:
                await mark_left(database, server, None)
        elif left_at is None:
            await mark_left(database, server, now)
        elif now - left_at >= KEPT_SECONDS:
            while entries := await database.slow_reader.ask(queries.OLD_ENTRIES, server):
                await apply(database, server, {statements.DELETE_ENTRIES: [(entry,) for entry in entries]})
            await apply(database, server, {statements.DELETE_SERVER: [(server,)]})
