"""Forgetting a user, and deleting what the bot held for servers that removed it.

Both work in short transactions, so that a long journal never holds up play.
"""

from collections.abc import Callable

from bot.store import queries, statements
from bot.store.database import Database
from bot.store.sql import Writes

KEPT_SECONDS = 30 * 24 * 3600
ENTRIES_AT_ONCE = 1000


async def forget(database: Database, user: int) -> None:
    """Can be run again after an interruption: the links that it follows go last."""
    traces = await database.slow_reader.ask(queries.TRACES, user)
    for server, campaign in traces:
        links: Writes = {
            statements.UNLINK_ACTORS: [(campaign, user)],
            statements.DELETE_UPLOAD: [(campaign,)],
            statements.UNLINK_FIGHT: [(campaign, user)],
            statements.UNLINK_SETTINGS: [(server, user)],
        }
        await database.apply(server, links)
        first = 1
        # Asked each time, since others play on meanwhile, and their entries may name this user's characters.
        while first <= (await database.reader.ask(queries.LAST_ENTRY, campaign) or 0):
            span = [(campaign, user, first, first + ENTRIES_AT_ONCE - 1)]
            await database.apply(server, {statements.BLANK_ENTRIES: span, statements.UNLINK_ENTRIES: span})
            first += ENTRIES_AT_ONCE
    people = [(server, user) for server, _ in traces]
    own_space = [(user,)]
    await database.apply(
        user,
        {statements.DELETE_PERSON: people, statements.DELETE_MACROS: own_space, statements.DELETE_SERVER: own_space},
    )
    await database.flush_log()


async def mark_left(database: Database, server: int, when: int | None) -> None:
    await database.apply(server, {statements.MARK_LEFT: [(server, when)]})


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
                await database.apply(server, {statements.DELETE_ENTRIES: [(entry,) for entry in entries]})
            await database.apply(server, {statements.DELETE_SERVER: [(server,)]})
