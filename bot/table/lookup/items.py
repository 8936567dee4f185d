"""Finding one item: in a pack, in the armory, in the catalog, or anywhere."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.items import BARE_HANDS, Item, Kind, read_plus, with_magic
from bot.store.items import ARMORY, PILE, ItemRecord
from bot.table.core.action import Ref
from bot.table.core.refusals import Guess
from bot.table.core.session import Session
from bot.table.lookup.item_names import Preference, is_whole_name, items_named, shortlist, split_tag
from bot.table.lookup.names import (
    MAX_GUESSES,
    bare,
    is_word,
    keys_of,
    matches,
    nearest,
    no_such,
    only_a_beginning,
    pick_from,
    which_one,
)
from bot.table.lookup.twins import Whereabouts, with_differences
from bot.text.names import fold

_STORES = {ARMORY: "in the armory", PILE: "in the loot"}


def tag(item: Item) -> str:
    """A name that means this one item, among any twins."""
    return f"{item.label} #{item.id}"


def _guesses(found: Sequence[Item], where: Whereabouts | None) -> list[Guess]:
    shown = found[:MAX_GUESSES]  # the rest are only counted
    guesses = [Guess(with_differences(tag(item), item, shown, where), item.id) for item in shown]
    guesses += [Guess(item.label, item.id) for item in found[MAX_GUESSES:]]
    return [guess if guess.ref else Guess(item.name, item.name) for guess, item in zip(guesses, found, strict=True)]


def pick_item(
    session: Session,
    ref: Ref,
    items: Sequence[Item],
    what: str,
    *,
    field: str = "item",
    prefer: Preference | None = None,
    any_twin: bool = True,
    whole: bool = False,
    where: Whereabouts | None = None,
) -> Item:
    """`prefer` settles twins when only one makes sense, as the damaged one does for a repair.

    With `any_twin`, any will do of twins that do not differ at all. With `whole`, a beginning is only offered.
    """
    if isinstance(ref, int):
        chosen = next((item for item in items if item.id == ref), None)
        if chosen is None:
            raise Refusal(f"That is no longer {'an' if what[0] in 'aeiou' else 'a'} {what}.")
    else:
        found = items_named(ref, items, prefer)
        if not found:
            names = dict.fromkeys(item.label for item in items)
            raise no_such(ref, what, [Guess(name, name) for name in names], field=field)
        if any_twin:
            found = _unlike(found)
        if len(found) > 1:
            raise which_one(ref, _guesses(found, where), field=field)
        chosen = found[0]
        if whole and not is_whole_name(ref, chosen):
            raise only_a_beginning(ref, Guess(chosen.label, chosen.id), field=field)
    if chosen.id:
        session.pin(field, chosen.id, chosen.label)
    return chosen


def _unlike(items: list[Item]) -> list[Item]:
    """The first of each set of twins that do not differ at all."""
    firsts: dict[Item, Item] = {}
    for item in items:
        firsts.setdefault(replace(item, id=0, fixed=False), item)
    return list(firsts.values())


def carried(session: Session, owner: Actor, ref: Ref, *, prefer: Preference | None = None, whole: bool = False) -> Item:
    return pick_item(session, ref, owner.items, f"item in {owner.name}'s pack", prefer=prefer, whole=whole)


def weapon_of(session: Session, actor: Actor, ref: Ref | None) -> Item:
    """Natural weapons have no id, so buttons carry 0 for bare hands and −1, −2... for a monster's own."""
    if ref is None:
        if actor.only_special:
            raise Refusal(f"{actor.name} has only special attacks. Settle them with /roll and /hp.")
        return actor.usual_weapon
    natural = [BARE_HANDS, *actor.natural_weapons]
    if isinstance(ref, int) and -len(natural) < ref <= 0:
        session.pin("weapon", ref, natural[-ref].name)
        return natural[-ref]
    weapons = [item for item in actor.items if item.kind == "weapon"]
    keys = {fold(item.name) for item in weapons}
    if is_word(ref, "none", "hands", "fists", "unarmed") and not is_word(ref, *keys):
        return BARE_HANDS
    for item in natural:
        if fold(item.name) not in keys:
            keys.add(fold(item.name))
            weapons.append(item)
    what = f"weapon of {actor.name}'s"
    return pick_item(session, ref, weapons, what, field="weapon", prefer=lambda item: item.equipped and not item.broken)


def weapon_ref(actor: Actor, weapon: Item) -> int:
    return weapon.id or -[BARE_HANDS, *actor.natural_weapons].index(weapon)


async def stored_items(session: Session, holder: int, ref: Ref) -> list[Item]:
    """The items of the armory or the loot pile that `ref` might mean, without reading them all if it can."""
    key, item_id = split_tag(ref)
    if item_id is None:
        # A plus may be part of the stored name, or not.
        records = await session.items.named(holder, {key, read_plus(key)[0]})
    else:
        records = await session.items.by_id([item_id])
    found = [record.item for record in records if record.holder == holder and key in ("", fold(record.item.label))]
    if found or isinstance(ref, int):
        return found
    return [record.item for record in await session.items.by_id(shortlist(ref, await session.items.held_names(holder)))]


async def item_anywhere(session: Session, ref: Ref) -> ItemRecord:
    """An item wherever it is kept. Players cannot look into monsters' packs."""
    key, item_id = split_tag(ref)
    found = await session.items.anywhere(keys=[key, read_plus(key)[0]], item_id=item_id, as_gm=session.is_gm)
    if isinstance(ref, str) and not any(fold(record.item.label) == key for record in found):
        found = await session.items.by_id(shortlist(ref, await session.items.names_in_sight(as_gm=session.is_gm)))
    holders = {record.item.id: record.holder for record in found}
    items = [record.item for record in found]
    candidates = items_named(ref, items) if isinstance(ref, str) else items

    def is_own(item: Item) -> bool:
        return not session.is_gm and session.active != 0 and holders[item.id] == session.active

    keepers = dict(_STORES)
    if len(candidates) > 1:
        first_few = [holders[item.id] for item in candidates[:MAX_GUESSES] if holders[item.id] not in _STORES]
        keepers |= {actor.id: f"{actor.name}'s" for actor in await session.actors.by_id(first_few)}
    chosen = pick_item(
        session, ref, items, "item", prefer=is_own, any_twin=False, where=lambda item: keepers.get(holders[item.id], "")
    )
    return next(record for record in found if record.item.id == chosen.id)


async def catalog_item(
    session: Session, typed: str, *kinds: Kind, what: str = "item in the catalog", field: str = "item"
) -> Item:
    """Of those kinds, or of any."""
    catalog = await session.catalog()
    found = await in_catalog(session, typed)
    if found and (not kinds or found.kind in kinds):
        return found
    items = {key: item for key, item in catalog.items.items() if not kinds or item.kind in kinds}
    name, magic = read_plus(bare(typed))
    if magic is None:
        return pick_from(typed, items, what, name_of=lambda item: item.name, field=field)
    if (plain := catalog.find(name)) and not plain.equippable:
        raise Refusal(f"A plus goes on a weapon, armor or a magic item such as a ring, and not on {plain.name}.")
    plussed = {key: with_magic(item, magic, in_name=True) for key, item in items.items() if item.equippable}
    fitting = [plussed[key] for key in matches(name, list(plussed), str)]
    if len(fitting) == 1:
        return fitting[0]
    offered = fitting or [plussed[key] for key in nearest(name, plussed, str)]
    guesses = [Guess(item.name, item.name) for item in offered]
    raise which_one(typed, guesses, field=field) if fitting else no_such(typed, what, guesses, field=field)


async def in_catalog(session: Session, typed: str) -> Item | None:
    """By any of its whole names, for options that also take a new one."""
    catalog = await session.catalog()
    return next(filter(None, map(catalog.find, keys_of(typed))), None)
