"""Which items some typed text names."""

import re
from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct

from bot.content.catalog.catalog import catalog_for
from bot.refusal import Refusal
from bot.rules.items import Item, read_plus
from bot.store.items import ItemName
from bot.table.core.action import Ref
from bot.table.lookup.names import bare, keys_of, matches, nearest
from bot.text.names import MAX_NAME, fold, quoted
from bot.text.plurals import is_plural_of

MOST_NAMES = 100  # that one text may begin, before a list of them is no help
NEARLY_TOO_LONG = MAX_NAME - 10
_TAGGED = re.compile(r"(.*?) ?#(\d{1,15})")
Preference = Callable[[Item], bool]


class _Keyed(Struct, frozen=True):
    """An item's names, folded once."""

    place: int  # in the list that it came from
    id: int
    magic: int
    label: str
    plain: str  # without its plus

    @classmethod
    def of_item(cls, place: int, item: Item) -> Self:
        label = fold(item.label)
        return cls(place, item.id, item.magic, label, read_plus(label)[0] if item.magic else label)

    @classmethod
    def of_name(cls, place: int, name: ItemName) -> Self:
        if not name.magic:
            return cls(place, name.id, 0, name.key, name.key)
        plain, stated = read_plus(name.key)
        if stated == name.magic:
            return cls(place, name.id, name.magic, name.key, plain)
        return cls(place, name.id, name.magic, f"{name.key} {name.magic:+}", name.key)


def split_tag(ref: Ref) -> tuple[str, int | None]:
    """The key and the id that a reference gives."""
    if isinstance(ref, int):
        return "", ref
    tagged = _TAGGED.fullmatch(bare(ref))
    return (tagged[1], int(tagged[2])) if tagged else (bare(ref), None)


def items_named(typed: str, items: Sequence[Item], prefer: Preference | None = None) -> list[Item]:
    found = _named(typed, [_Keyed.of_item(place, item) for place, item in enumerate(items)])
    if prefer and len({one.plain for one in found}) == 1:
        found = [one for one in found if prefer(items[one.place])] or found
    return [items[one.place] for one in found]


def shortlist(typed: str, names: Sequence[ItemName]) -> list[int]:
    """The ids of the only items worth reading, of thousands: those that the text names, or else the nearest."""
    keyed = [_Keyed.of_name(place, name) for place, name in enumerate(names)]
    found = {*_named(typed, keyed), *_cut_short_to(typed, keyed)}
    if len({one.label for one in found}) > MOST_NAMES:
        raise Refusal(f"{quoted(typed)} could be any of {len(found):,} items. Type more of the name.")
    if found:
        return [one.id for one in found]
    by_label = {one.label: one for one in keyed}
    return [one.id for one in nearest(typed, by_label.values(), lambda one: one.label)]


def _cut_short_to(typed: str, keyed: list[_Keyed]) -> list[_Keyed]:
    """The longest names lose their end to make room for a plus, which a stored key does not show."""
    name, magic = read_plus(split_tag(typed)[0])
    if not magic or len(name) < NEARLY_TOO_LONG:
        return []
    return [one for one in keyed if one.magic == magic and one.plain.startswith(name)]


def is_whole_name(typed: str, item: Item) -> bool:
    """Dropping `Sword` once too often must not lose the Sword +1."""
    key, item_id = split_tag(typed)
    plus_left_out = item.magic and item.name == item.label and read_plus(key)[1] is None
    return item_id == item.id or (not plus_left_out and bool(_wholly_named(typed, [_Keyed.of_item(0, item)])))


def _named(typed: str, keyed: list[_Keyed]) -> list[_Keyed]:
    return _wholly_named(typed, keyed) or matches(typed, keyed, lambda one: one.label) or _loosely_named(typed, keyed)


def _wholly_named(typed: str, keyed: list[_Keyed]) -> list[_Keyed]:
    """`Sword` is a plain sword if there is one, and otherwise a Sword +1."""
    key, item_id = split_tag(typed)
    if found := [one for one in keyed if one.id == item_id and key in ("", one.label, one.plain)]:
        return found
    for key in keys_of(typed):
        if found := [one for one in keyed if one.label == key]:
            return found
    name, fitting = _with_that_plus(typed, keyed)
    alike = [one for one in fitting if one.plain[:1] == name[:1]]
    return [one for one in alike if one.plain == name] or [
        one for one in alike if is_plural_of(name, one.plain) or is_plural_of(one.plain, name)
    ]


def _loosely_named(typed: str, keyed: list[_Keyed]) -> list[_Keyed]:
    """`sw +1`, or another name that the bundled catalog knows, such as Chain Mail."""
    name, fitting = _with_that_plus(typed, keyed)
    if found := matches(name, fitting, lambda one: one.plain):
        return found
    known = catalog_for(None).find(name)
    return [one for one in fitting if one.plain == fold(known.name)] if known else []


def _with_that_plus(typed: str, keyed: list[_Keyed]) -> tuple[str, list[_Keyed]]:
    """The key of the text without its plus, and the items that have that magic. With no plus, all of them."""
    name, magic = read_plus(bare(typed))
    return name, [one for one in keyed if magic in (None, one.magic)]
