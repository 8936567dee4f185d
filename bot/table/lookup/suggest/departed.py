"""Suggestions that include the dead and the retired."""

from bot.store.departed import Departures
from bot.table.core.session import Session
from bot.table.lookup.departed import fate
from bot.table.lookup.names import bare
from bot.table.lookup.suggest.lists import MOST, Suggestion, Typing, suggestion
from bot.table.lookup.suggest.people import actors


async def anyone_ever(session: Session, typing: Typing) -> list[Suggestion]:
    """A name means its living holder, so one of the departed is suggested only while theirs is free."""
    living = await actors()(session, typing)
    taken = {str(each.value) for each in living}
    departed = await Departures(session.draft).like(bare(typing.text), limit=MOST)
    gone = {one.name: one for one in reversed(departed)}
    return living + [suggestion(name, fate(dead=one.dead)) for name, one in gone.items() if name not in taken]
