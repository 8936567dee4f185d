"""Looking at one character or monster."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.effects import Condition
from bot.rules.events import Who
from bot.rules.house import HouseRules
from bot.rules.items import Item
from bot.table.core.action import Action, Ref
from bot.table.core.handlers import handles
from bot.table.core.offers import MAX_CHOICES, choice, menu
from bot.table.core.session import Session
from bot.table.core.views import PAGE_ROWS, Paging, View
from bot.table.lookup.actors import acting, actor_named
from bot.table.lookup.twins import menu_label
from bot.table.offered.combat import ShowBlow
from bot.table.offered.effects import Use
from bot.table.offered.gear import Repair

USE_BUTTONS = 5
NOTES_ON_SHEET = 700  # characters
NOTES_ON_PAGE = 1800  # so that they fit a card even if every one must be escaped


class ShowSheet(Action, frozen=True, tag="sheet"):
    nature = "view"
    name: Ref | None = None
    page: int = 1


class ShowNotes(Action, frozen=True, tag="notes"):
    nature = "view"
    who: int
    page: int = 1


class Sheet(View, frozen=True):
    actor: Actor  # with only as much of its notes as the reader is shown
    rules: HouseRules
    reader: int
    active: bool  # it is whom the reader plays
    items: list[Item]  # this page of them
    paging: Paging


class Glimpse(View, frozen=True):
    """A monster as a player sees it."""

    who: Who
    ad: int
    weapon: Item | None  # None when it has no ordinary attack
    ally: bool
    conditions: tuple[Condition, ...]


class Notes(View, frozen=True):
    name: str
    text: str  # this page of them
    paging: Paging


def _may_read_notes(session: Session, actor: Actor) -> bool:
    """A monster's text is the GM's, even when a player leads it."""
    return session.is_gm or (session.controls(actor) and not actor.monster)


@handles
async def show_sheet(session: Session, action: ShowSheet) -> None:
    actor = await (acting(session, None) if action.name is None else actor_named(session, action.name, field="name"))
    if actor.monster and not session.controls(actor):
        weapon = actor.usual_weapon if actor.routine else None
        session.show(Glimpse(Who.of(actor), actor.defense(session.rules).ad, weapon, actor.ally, actor.conditions))
        return
    notes = actor.notes if _may_read_notes(session, actor) else ""
    shown = replace(actor, notes=notes if len(notes) <= NOTES_ON_SHEET else notes[:NOTES_ON_SHEET] + "…")
    items = sorted(actor.items, key=lambda item: (not item.equipped, not item.max_durability, item.kind != "weapon"))
    paging = session.paginate(len(items), action.page, lambda page: ShowSheet(actor.id, page))
    session.show(Sheet(shown, session.rules, session.user, actor.id == session.active, paging.of(items), paging))
    if not session.controls(actor):
        return
    if actor.blows:
        session.offer("Block or take the blow", ShowBlow(actor.id), look="main")
    _offer_uses(session, actor)
    if any(item.damaged for item in items):
        session.offer("Repair all", Repair("all", by=actor.id))
    if shown.notes != notes:
        session.offer("Read all of the text" if actor.monster else "Read all of the notes", ShowNotes(actor.id))


def _offer_uses(session: Session, actor: Actor) -> None:
    usable = [item for item in actor.items if item.usable and not (actor.down or actor.out)]
    uses: dict[str, Use] = {}
    offered = usable[: USE_BUTTONS + MAX_CHOICES]
    for item in offered:
        uses.setdefault(menu_label(item, offered), Use(item.id, by=actor.id))  # twins that are alike share one
    labels = list(uses)
    for label in labels[:USE_BUTTONS]:
        session.offer(f"Use {label}", uses[label], look="good")
    session.offers.append(menu("Use another…", (choice(label, uses[label]) for label in labels[USE_BUTTONS:])))


@handles
async def show_notes(session: Session, action: ShowNotes) -> None:
    actor = await acting(session, action.who, field="who")
    if not _may_read_notes(session, actor):
        raise Refusal(f"Only a GM can read the text of {actor.name}.")
    pages = _pages(actor.notes)
    paging = session.paginate(len(pages) * PAGE_ROWS, action.page, lambda page: ShowNotes(actor.id, page))
    session.show(Notes(actor.name, pages[paging.page - 1], paging))


def _pages(text: str) -> list[str]:
    """Cut between words."""
    pages = []
    while len(text) > NOTES_ON_PAGE:
        end = text.rfind(" ", NOTES_ON_PAGE - 100, NOTES_ON_PAGE) + 1 or NOTES_ON_PAGE
        pages.append(text[:end])
        text = text[end:]
    return [*pages, text]
