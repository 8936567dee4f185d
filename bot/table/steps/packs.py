"""Moving items into and out of packs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import pack
from bot.rules.actors import Actor
from bot.rules.events import Event
from bot.rules.items import Item
from bot.rules.stacks import merge, split, stacks
from bot.rules.supplies import can_light
from bot.table.core.action import Ref
from bot.table.core.session import Session
from bot.table.lookup.actors import acting
from bot.table.offered.effects import Use
from bot.table.offered.gear import Equip
from bot.table.steps.blows import require_free
from bot.text.names import fold

MAX_SINGLES = 100  # made at once, of what does not stack
MAX_STACKS_TRIED = 20  # of one name, so that thousands of unlike namesakes cannot hold the writer up
Handling = Literal["equipped", "unequipped", "packed", "dropped", "stashed", "taken", "claimed", "granted"]


class Burden(Struct, frozen=True):
    """What a character's pack means for them."""

    name: str
    ad: int
    quarters: int
    slots: int
    encumbrance: int


class GearHandled(Event, frozen=True):
    how: Handling
    owner: str
    item: Item
    burden: Burden | None  # afterwards. A monster has none
    put_away: Item | None = None  # to make room for what was equipped
    left: int = 0  # of its stack, where it came from
    total: int = 0  # in its stack, where it went


def burden_of(session: Session, actor: Actor) -> Burden | None:
    if actor.monster:
        return None
    load = actor.load(session.rules)
    return Burden(actor.name, actor.defense(session.rules).ad, load.quarters, actor.score("str"), load.encumbrance)


def tell_handled(
    session: Session,
    how: Handling,
    actor: Actor,
    item: Item,
    *,
    put_away: Item | None = None,
    left: int = 0,
    total: int = 0,
) -> None:
    session.events.append(GearHandled(how, actor.name, item, burden_of(session, actor), put_away, left, total))


async def handling(session: Session, by: Ref | None) -> Actor:
    """The acting character, if they are free to change gear."""
    actor = await acting(session, by)
    require_free(actor)
    return actor


def new_items(session: Session, model: Item, count: int) -> list[Item]:
    """One stack, or that many single items."""
    if stacks(model):
        return [replace(model, id=session.draft.new_id(), count=count)]
    if count > MAX_SINGLES:
        raise Refusal(f"{model.label} does not stack, so at most {MAX_SINGLES} can be added at once, not {count:,}.")
    return [replace(model, id=session.draft.new_id()) for _ in range(count)]


def hand_to(session: Session, actor: Actor, item: Item, *, deed: str = "") -> tuple[Actor, Item]:
    """Puts an item in a pack. Gives back both as they now are: the item may have joined a stack."""
    actor, held = pack.stow(actor, item)
    if held.id != item.id:
        session.items.delete(item)
    if deed:
        session.deeds.add(held, deed)
    return session.actors.put(actor), held


async def hand_new(session: Session, actor: Actor, model: Item, count: int, *, deed: str = "") -> tuple[Actor, Item]:
    """Like `hand_to`, for items that did not exist. Of several single items, it gives back the first."""
    if model.light:
        # Torches from an older catalog would not stack with the new ones.
        actor = replace(actor, items=tuple(map((await session.catalog()).completed, actor.items)))
    handed = []
    for item in new_items(session, model, count):
        actor, held = hand_to(session, actor, item, deed=deed)
        handed.append(held)
    return actor, handed[0]


def split_off(session: Session, stack: Item, count: int | None) -> tuple[Item, Item | None]:
    """The part that is taken, and what is left. Neither is saved."""
    if count is None or count == stack.count:
        return stack, None
    if stack.count == 1 and not stacks(stack):
        raise Refusal(f"{stack.label} does not stack, so it goes one at a time. Leave count out.")
    return split(stack, count, session.draft.new_id())


def take_from(session: Session, actor: Actor, stack: Item, count: int | None = None) -> tuple[Actor, Item]:
    """Takes that many out of a pack, or all. They are gone unless they are then put somewhere."""
    taken, left = split_off(session, stack, count)
    return session.actors.put(actor.with_item(left) if left else pack.part_with(actor, stack)), taken


def take_from_store(session: Session, holder: int, stack: Item, count: int | None = None) -> Item:
    taken, left = split_off(session, stack, count)
    if left:
        session.items.put(left, holder)
    else:
        session.items.delete(stack)
    return taken


async def put_in_store(
    session: Session, items: Sequence[Item], holder: int, *, deed: str | Callable[[Item], str]
) -> list[Item]:
    """Into the armory or the loot pile, without any spells. Gives back each item or stack as it now lies there."""
    arriving = [replace(pack.loose(item), lit=False) for item in items if not item.spell]
    namesakes = await _stacks_by_key(session, holder, {fold(item.name) for item in arriving if stacks(item)})
    stored: dict[int, Item] = {}
    for item in arriving:
        alike = namesakes[fold(item.name)]
        stack = merge(_newest(alike), item) or item
        if stack.id != item.id:
            session.items.delete(item)
        session.items.put(stack, holder)
        session.deeds.add(stack, deed if isinstance(deed, str) else deed(item))
        stored[stack.id] = alike[stack.id] = stack
    return list(stored.values())


async def _stacks_by_key(session: Session, holder: int, keys: set[str]) -> dict[str, dict[int, Item]]:
    by_key: dict[str, dict[int, Item]] = defaultdict(dict)
    for record in await session.items.named(holder, keys):
        if stacks(record.item):
            by_key[record.key][record.item.id] = record.item
    return by_key


def _newest(namesakes: dict[int, Item]) -> Iterable[Item]:
    return islice(reversed(namesakes.values()), MAX_STACKS_TRIED)


def offer_equip(session: Session, actor: Actor, item: Item, *, once: str = "e") -> None:
    if item.equippable and not item.broken and not item.equipped:
        session.offer("Wield" if item.kind == "weapon" else "Wear", Equip(item.id, by=actor.id), once=once, look="main")


def offer_use(session: Session, actor: Actor, item: Item, *, once: str = "u") -> None:
    if can_light(actor, item) if item.light else item.usable:
        session.offer("Use", Use(item.id, by=actor.id), once=once)


def offer_next(session: Session, actor: Actor, item: Item) -> None:
    """What someone would do with a thing that they have just got."""
    offer_equip(session, actor, item)
    offer_use(session, actor, item)
