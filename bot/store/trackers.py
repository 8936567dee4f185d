"""Where each campaign's tracker message is, as a channel and a message. It is not part of the journal."""

from bot.store import queries, statements
from bot.store.database import Database


async def find(database: Database, campaign: int) -> tuple[int, int] | None:
    return await database.reader.ask(queries.TRACKER, campaign)


async def replace(database: Database, server: int, campaign: int, place: tuple[int, int]) -> tuple[int, int] | None:
    """Gives back where it was."""
    old = await find(database, campaign)
    await database.apply(server, {statements.SAVE_TRACKER: [(campaign, *place)]})
    return old


async def drop(database: Database, server: int, campaign: int, message: int) -> None:
    await database.apply(server, {statements.DELETE_TRACKER: [(campaign, message)]})
