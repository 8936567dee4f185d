"""Reading the journal."""

from typing import NamedTuple

from bot.store.departed import Departures
from bot.store.subjects import actor_subject
from bot.table.core.action import Action, Ref
from bot.table.core.entry import Entry
from bot.table.core.handlers import handles
from bot.table.core.offers import button
from bot.table.core.reading import entry_numbered, with_quoted
from bot.table.core.session import Session
from bot.table.core.views import Repeat, View
from bot.table.lookup.actors import actor_named, exactly_named
from bot.table.lookup.departed import departed_named
from bot.table.offered.journal import ShowLog
from bot.text.names import fold

PAGE_ENTRIES = 10
MAX_NAMESAKES = 100  # among the dead of earlier imports


class ShowEntry(Action, frozen=True, tag="show_entry"):
    nature = "view"
    entry: int


class Log(View, frozen=True):
    entries: list[Entry]
    about: str


class _Subject(NamedTuple):
    name: str
    ids: list[int]  # the present one first. An import gives everyone a new id


async def _subject(session: Session, who: Ref) -> _Subject:
    """Someone at the table, or one of the dead or retired."""
    name, own_id = await _name_and_id(session, who)
    namesakes = await session.actors.ids_in_any_edition(fold(name), with_hidden=session.is_gm)
    living_namesake = await session.actors.by_key(fold(name))
    earlier = [actor_id for actor_id in namesakes if not living_namesake or actor_id != living_namesake.id]
    if own_id < 0:  # they had already left when the campaign was imported
        departed = await Departures(session.draft).named_in_other_editions(fold(name), limit=MAX_NAMESAKES)
        earlier += [one.id for one in departed]
    return _Subject(name, [own_id, *earlier])


async def _name_and_id(session: Session, who: Ref) -> tuple[str, int]:
    if isinstance(who, int):
        if row := await Departures(session.draft).by_id(who):
            return row.doc.name, row.id
    elif not await exactly_named(session, who) and (departed := await departed_named(session, who)):
        return departed.name, departed.id
    actor = await actor_named(session, who, field="who")
    return actor.name, actor.id


@handles
async def show_log(session: Session, action: ShowLog) -> None:
    subject = None if action.who is None else await _subject(session, action.who)
    subjects = [actor_subject(actor_id) for actor_id in subject.ids] if subject else None
    rows = await session.journal.newest(before=action.before or session.number, limit=PAGE_ENTRIES + 1, about=subjects)
    entries = [await with_quoted(session, Entry.read(row)) for row in rows[:PAGE_ENTRIES]]
    session.show(Log(entries, about=subject.name if subject else ""))
    who = subject.ids[0] if subject else None
    if action.before:
        session.offers.append(button("◀ Newest", ShowLog(who), in_place=True))
    if len(rows) > len(entries):
        session.offers.append(button("Older ▶", ShowLog(who, before=entries[-1].number), in_place=True))


@handles
async def show_entry(session: Session, action: ShowEntry) -> None:
    """Only its owner or a GM can post a card again, so that nobody passes off another's roll as new."""
    entry = await with_quoted(session, await entry_numbered(session, action.entry))
    may_post = session.is_gm or entry.user == session.user
    session.show(Repeat(entry), public=may_post and entry.audience == "all")
    if entry.state != "undone":
        session.offers += entry.body.offers
