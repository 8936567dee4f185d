"""The small things that many cards show."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import clip
from bot.rules.actors import SCORES, Actor
from bot.rules.events import Who
from bot.rules.items import Item
from bot.table.core.views import Paging
from bot.table.core.words import health, item_facts
from bot.table.core.words import signed as signed
from bot.table.steps.money import Amount
from bot.table.steps.packs import Burden
from bot.text.markdown import escape

ICONS = {"blade": "🗡️", "haft": "🪓", "blunt": "🔨", "bow": "🏹", "natural": "👊"}
KIND_ICONS = {"armor": "🛡️", "supply": "🎒", "treasure": "💎"}
NOTE_IN_A_LIST = 100  # characters of an item's note


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def bar(item: Item) -> str:
    return "▰" * item.durability + "▱" * (item.max_durability - item.durability)


def item_line(item: Item, note: str = "") -> str:
    """For a list. `note` is the list's own, such as a price."""
    written = f"*{escape(clip(item.note, NOTE_IN_A_LIST))}*" if item.note else ""
    return " · ".join(filter(None, [_summary(item, item_facts(item)), escape(note), written]))


def item_lines(item: Item, *, with_count: bool = False) -> list[str]:
    """For a card that is about one item, and has named it. There are none if there is nothing more to say."""
    facts = item_facts(item, with_count=with_count)
    return [_summary(item, facts) if facts else "", f"*{escape(item.note)}*" if item.note else ""]


def _summary(item: Item, facts: str) -> str:
    return " ".join(filter(None, [_icon(item), bold(item.label), bar(item), escape(facts)]))


def _icon(item: Item) -> str:
    if item.kind == "weapon":
        return ICONS[item.style]
    if item.kind != "armor" and (item.magic or item.effect or item.spell):
        return "✨"
    return KIND_ICONS[item.kind]


def health_of(who: Who, *, numbers: bool = False) -> str:
    return health(who.hp, who.max_hp, numbers=numbers or not who.monster)


def health_line(who: Who) -> str:
    return f"{'💀' if who.hp == 0 else '❤️'} {escape(who.name)}: {health_of(who)}"


def score_lines(actor: Actor) -> list[str]:
    scores = [f"{name.upper()} **{actor.score(name)}** ({signed(actor.modifier(name))})" for name in SCORES]
    return [" · ".join(scores[:3]), " · ".join(scores[3:])]


def twins_among(items: Sequence[Item]) -> set[int]:
    """The ids of those that share their name with another."""
    counts = Counter(item.label for item in items)
    return {item.id for item in items if item.id and counts[item.label] > 1}


def twin_note(item: Item, twins: set[int], note: str = "") -> str:
    """Adds the item's number to the note, if it needs one."""
    return ", ".join(filter(None, [f"#{item.id}" if item.id in twins else "", note]))


def burden_line(burden: Burden | None) -> str:
    if burden is None:
        return ""
    slots = f"{burden.quarters / 4:g}/{burden.slots} slots"
    return f"{escape(burden.name)}: AD {burden.ad} · {slots} · encumbrance {burden.encumbrance}"


def amount_line(amount: Amount | None) -> str:
    if amount is None:
        return ""
    if amount.working:
        return escape(amount.working)
    return escape(f"{amount.text} (typed)" if amount.rolled is None else f"{amount.text}, rolled {amount.rolled}")


def page_footer(paging: Paging) -> str:
    return f"Page {paging.page} of {paging.pages}" if paging.pages > 1 else ""
