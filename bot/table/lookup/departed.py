"""Finding the dead and the retired."""

from bot.store.departed import DepartedName, Departures
from bot.table.core.session import Session
from bot.table.lookup.names import keys_of


async def departed_named(session: Session, typed: str) -> DepartedName | None:
    """By the whole name. Of namesakes, the one who left last."""
    return await Departures(session.draft).last_named(keys_of(typed))


def fate(*, dead: bool) -> str:
    return "dead" if dead else "retired"
