"""Reading the journal."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.store import queries
from bot.store.unit import actor_key
from bot.table.actions import Choice, Offer, Ref, action
from bot.table.events import Entry
from bot.table.headline import headline
from bot.table.lookup import actor_named
from bot.table.session import Session
from bot.table.views import Log


def readable(s: Session, entry: Entry) -> bool:
    """What a GM did in secret is for whoever is a GM now, so a former one loses sight of it."""
    return entry.audience == "all" or (s.gm if entry.audience == "gm" else entry.user == s.user)


async def entry_numbered(s: Session, number: int) -> Entry:
    for entry in map(Entry.read, await s.unit.ask(queries.ENTRY, number)):
        if readable(s, entry):
            return entry
    raise Refusal(f"There is no entry #{number} that you can see. /log lists them.")


@action("slow view")
async def log(s: Session, who: Ref | None = None, before: int | None = None) -> None:
    actor = None if who is None else await actor_named(s, who)
    found = await s.unit.ask(queries.LOG, before or s.number, s.user, s.gm, actor and actor_key(actor.id))
    entries = [Entry.read(logged) for logged in found[: queries.LOG_PAGE]]
    s.view = Log(entries, actor.name if actor else "")
    if before:
        s.offers.append(Offer("◀ Newest", "log", (actor and actor.id,), in_place=True))
    if len(found) > len(entries):
        s.offers.append(Offer("Older ▶", "log", (actor and actor.id, entries[-1].number), in_place=True))
    if entries:
        choices = tuple(Choice(f"#{entry.number} {headline(entry.body.events)}", (entry.number,)) for entry in entries)
        s.offers.append(Offer("Show a card again…", "show_entry", choices=choices))


@action("view")
async def show_entry(s: Session, number: int) -> None:
    entry = await entry_numbered(s, number)
    s.view = entry if entry.state != "undone" else replace(entry, body=replace(entry.body, offers=[]))
