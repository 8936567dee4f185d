"""Deleting what is no longer needed, in short transactions, so that a long journal never holds up play."""

from collections.abc import Callable

from bot.store import editions, journal, messages, servers
from bot.store.database import Database
from bot.store.sql import Statement, Writes

KEPT_SECONDS = 30 * 24 * 3600

_DELETE_ENTRIES = Statement("DELETE FROM journal WHERE (campaign, number) IN (SELECT campaign, number FROM batch)")


async def mark_joined(database: Database, server: int) -> None:
    await _set_presence(database, server, left_at=None)


async def mark_left(database: Database, server: int, when: int) -> None:
    await _set_presence(database, server, left_at=when)


def note_commands_only(writes: Writes, server: int) -> Writes:
    """The server uses the commands with no bot user. Discord never says when such a server removes them."""
    return writes.add(servers.SET_PRESENCE, id=server, left_at=None, commands_only=True)


async def _set_presence(database: Database, server: int, *, left_at: int | None) -> None:
    row = Writes().add(servers.SET_PRESENCE, id=server, left_at=left_at, commands_only=False)
    await database.apply(server, row)


async def sweep(database: Database, present: Callable[[int], bool], served: Callable[[int], bool], now: int) -> None:
    """`present` includes servers in an outage. Those that another process serves are left to it."""
    for server in await database.slow_reader.all(servers.PRESENCES):
        if not served(server.id):
            continue
        if present(server.id):
            if server.left_at is not None or server.commands_only:
                await mark_joined(database, server.id)
        elif server.left_at is not None:
            if now - server.left_at >= KEPT_SECONDS:
                await delete_server(database, server.id)
        elif not server.commands_only:
            await mark_left(database, server.id, now)
    await editions.delete_unused(database)
    await messages.delete_old_offers(database)


async def delete_server(database: Database, server: int) -> None:
    for campaign in await database.slow_reader.all(servers.CAMPAIGNS, server=server):
        while numbers := await database.slow_reader.all(journal.NEXT_STEP, campaign=campaign, after=0):
            step = Writes()
            for number in numbers:
                step.add(_DELETE_ENTRIES, campaign=campaign, number=number)
            await database.apply_step(server, step)
        for edition in await editions.of_campaign(database, campaign):
            await editions.delete(database, server=server, edition=edition)
    await messages.delete_servers_offers(database, server)
    await database.apply(server, Writes().add(servers.DELETE_SERVER, id=server))
