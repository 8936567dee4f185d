"""What a campaign can buy, find, start with and suffer from."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from threading import Lock
from typing import TypeVar

import msgspec
from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import replace

from bot.content.catalog.entries import (
    ArmorEntry,
    ConditionEntry,
    Content,
    GearEntry,
    KitEntry,
    SupplyEntry,
    WeaponEntry,
)
from bot.content.catalog.item_options import read_condition, with_options
from bot.content.files import bundled_file
from bot.dice import read_die
from bot.dice.die import Die
from bot.dice.faces import Faces
from bot.refusal import Refusal, about, within
from bot.rules.bounds import BEST_MAGIC, MAX_BONUS, WORST_MAGIC
from bot.rules.effects import Condition
from bot.rules.finds import draw
from bot.rules.house import HouseRules
from bot.rules.items import Item, bought_weapon, quarters_of, read_plus, with_durability, with_magic
from bot.rules.stacks import stacks
from bot.rules.upkeep import Rates
from bot.text.names import clean_name, fold, quoted
from bot.text.plurals import plural

__all__ = [
    "MAX_ENTRIES",
    "Catalog",
    "Content",
    "Kit",
    "bundled_content",
    "catalog_at_hand",
    "catalog_for",
    "check_size",
]

MAX_ENTRIES = 1000
MAX_TEXT = 1000  # characters in any one value, before it is cleaned
MAX_BYTES = 500_000
MAX_ALIASES = 1000  # among all the gear, and again among the conditions
MAX_PRICE = 1_000_000
MAX_BLOCKS = 100
MAX_WEIGHT = 10_000
MAX_KIT_ITEMS = 30
KIT_SHOTS = 20
QUICK_BYTES = 10_000  # of content, which then takes a few milliseconds to build
CACHED_NAMES = 30_000  # across the catalogs kept in memory
FOUND_KINDS = ("weapon", "armor", "treasure")
TABLES = (*FOUND_KINDS, "magic", "any")
Named = TypeVar("Named", bound=GearEntry | KitEntry | ConditionEntry)


class Kit(Struct, frozen=True):
    name: str
    items: tuple[Item, ...]  # the main weapon first
    coins: Die
    ammo: tuple[Item, ...] = ()

    def items_under(self, rules: HouseRules) -> tuple[Item, ...]:
        return self.items + self.ammo if rules.ammo == "on" else self.items


class Catalog(Struct, frozen=True):
    """Shared between callers: read it, never change it."""

    items: dict[str, Item]  # by folded name
    aliases: dict[str, str]  # each item's other names, folded, to its key in `items`
    conditions: dict[str, Condition]  # by every folded name
    tables: dict[str, dict[str, int]]  # item names to weights; for "any", kinds to weights
    kits: dict[str, Kit]  # by folded name
    rates: Rates

    def find(self, name: str) -> Item | None:
        """The item with that whole name, or any other of its names, singular or plural, with a plus such as `+1`."""
        if item := self._plain(name):
            return item
        plain_name, magic = read_plus(name)
        item = self._plain(plain_name)
        if item is None or magic is None or not item.equippable:
            return None
        return with_magic(item, magic, in_name=True)

    def _plain(self, name: str) -> Item | None:
        key = fold(name)
        return self.items.get(key) or self.items.get(self.aliases.get(_squeezed(key), ""))

    def named(self, name: str) -> Item:
        if item := self.find(name):
            return item
        raise Refusal(f"There is no item called {quoted(name)}.")

    def condition(self, name: str) -> Condition:
        return read_condition(name, self.conditions)

    def draw(self, kind: str, faces: Faces) -> Item:
        """From a find table, and not yet rolled as a find."""
        if kind == "any":
            kind = draw(self.tables["any"], faces)
        return self.named(draw(self.tables[kind], faces))

    def completed(self, item: Item) -> Item:
        """Gear that was made before its entry had a light or ammunition learns them by its name."""
        entry = self.items.get(fold(item.name))
        if entry is None or entry.kind != item.kind or item.light or item.ammo:
            return item
        return replace(item, light=entry.light, fuel=entry.fuel, ammo=entry.ammo)


@cache
def bundled_content() -> Content:
    parts = bundled_file("gear.toml") | bundled_file("treasure.toml") | bundled_file("kits.toml")
    return msgspec.convert(parts | bundled_file("conditions.toml"), Content)


def catalog_for(content: Content | None) -> Catalog:
    """The bundled catalog under a campaign's own content. Refuses content that is unsound in any way."""
    if content is None:
        return _bundled_catalog()
    # Content holds dicts and cannot be hashed, so its JSON is the key.
    encoded = msgspec.json.encode(content)
    if len(encoded) > MAX_BYTES:
        raise Refusal(f"Content can take at most {MAX_BYTES:,} bytes, and this takes {len(encoded):,}.")
    return _own_catalog(encoded)


def catalog_at_hand(content: Content | None) -> Catalog | None:
    """As `catalog_for`, unless that would take long."""
    if content is None:
        return _bundled_catalog()
    encoded = msgspec.json.encode(content)
    if len(encoded) <= QUICK_BYTES:
        return _own_catalog(encoded)
    with _BUILT_LOCK:
        return _built.get(encoded)


@cache
def _bundled_catalog() -> Catalog:
    return _catalog(Content())


def _names_in(catalog: Catalog) -> int:
    return len(catalog.items) + len(catalog.aliases) + len(catalog.conditions)


_built: LRUCache[bytes, Catalog] = LRUCache(CACHED_NAMES, getsizeof=_names_in)
_BUILT_LOCK = Lock()


@cached(_built, key=lambda encoded: encoded, lock=_BUILT_LOCK)
def _own_catalog(encoded: bytes) -> Catalog:
    try:
        own = msgspec.json.decode(encoded, type=Content)
    except msgspec.ValidationError as error:
        raise Refusal(f"That content cannot be used: {error}.") from None
    check_size(len(own.gear) + len(own.kits) + len(own.conditions))
    check_lengths(msgspec.json.decode(encoded))
    return _catalog(own)


def check_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"Content can have at most {MAX_ENTRIES:,} entries, and this has {entries:,}.")


def check_lengths(raw: object) -> None:
    """Comes before any cleaning or folding, whose cost grows with the text, unseen characters included."""
    if isinstance(raw, str) and len(raw) > MAX_TEXT:
        raise Refusal(f"{quoted(raw)} is too long: it has {len(raw):,} characters, counting any that do not show.")
    if isinstance(raw, dict):
        raw = [*raw, *raw.values()]
    if isinstance(raw, list):
        for value in raw:
            check_lengths(value)


def _catalog(own: Content) -> Catalog:
    bundled = bundled_content()
    rates = own.rates or bundled.rates
    assert rates is not None
    within("The repair rate", rates.repair, 0, 100)
    within("The sale rate", rates.sale, 0, 100)
    conditions = _conditions(_by_name(bundled.conditions), _by_name(own.conditions))
    bundled_gear, own_gear = _by_name(bundled.gear), _by_name(own.gear)
    gear = bundled_gear | own_gear
    items = {}
    for key, entry in gear.items():
        with about(quoted(entry.name)):
            items[key] = _item(entry, conditions)
    aliases = _inflections(gear) | _aliases(bundled_gear) | _aliases(own_gear)
    catalog = Catalog(items, aliases, conditions, {}, {}, rates)
    for key, item in items.items():
        with about(quoted(item.name)):
            items[key] = replace(item, ammo=_supply(item.ammo, catalog), fuel=_supply(item.fuel, catalog))
    named = cache(catalog.named)  # kits repeat the same few names
    kits = {key: _kit(entry, named) for key, entry in _by_name(own.kits or bundled.kits).items()}
    if "none" in kits:
        raise Refusal('A kit cannot be called "none": that name means no kit at all.')
    return replace(catalog, tables=_tables(bundled.tables | own.tables, gear, catalog), kits=kits)


def _by_name(entries: Iterable[Named]) -> dict[str, Named]:
    named: dict[str, Named] = {}
    for entry in entries:
        with about(quoted(entry.name)):
            key = fold(clean_name(entry.name))
            if key in named:
                raise Refusal("Two entries have this name.")
        named[key] = entry
    return named


def _other_names(entries: Mapping[str, GearEntry | ConditionEntry]) -> dict[str, str]:
    """Each folded alias, to the key of its entry."""
    within("The number of aliases", sum(len(entry.aliases) for entry in entries.values()), 0, MAX_ALIASES)
    keys: dict[str, str] = {}
    for key, entry in entries.items():
        with about(quoted(entry.name)):
            for alias in entry.aliases:
                if keys.setdefault(fold(clean_name(alias)), key) != key:
                    raise Refusal(f"Another entry is also called {quoted(alias)}.")
    return keys


def _squeezed(key: str) -> str:
    """Books cannot agree on `long sword`, `longsword` and `long-sword`."""
    return key.replace(" ", "").replace("-", "")


def _inflections(keys: Iterable[str]) -> dict[str, str]:
    return {_squeezed(plural(key)): key for key in keys} | {_squeezed(key): key for key in keys}


def _aliases(gear: Mapping[str, GearEntry]) -> dict[str, str]:
    others = _other_names(gear)
    return {form: others[alias] for form, alias in _inflections(others).items()}


def _conditions(bundled: dict[str, ConditionEntry], own: dict[str, ConditionEntry]) -> dict[str, Condition]:
    defined = {}
    for key, entry in (bundled | own).items():
        with about(quoted(entry.name)):
            within("bonus", entry.bonus, -MAX_BONUS, MAX_BONUS)
            within("ad", entry.ad, -MAX_BONUS, MAX_BONUS)
        defined[key] = Condition(clean_name(entry.name), out=entry.out, bonus=entry.bonus, ad=entry.ad, rest=entry.rest)
    others = _other_names(bundled) | _other_names(own)
    return {alias: defined[key] for alias, key in others.items()} | defined


def _item(entry: GearEntry, conditions: Mapping[str, Condition]) -> Item:
    name = clean_name(entry.name)
    if isinstance(entry, WeaponEntry):
        score = entry.score or ("dex" if entry.style == "bow" else "str")
        item = replace(bought_weapon(name, read_die(entry.die), entry.style), score=score, ammo=entry.ammo)
    elif isinstance(entry, ArmorEntry):
        within("blocks", entry.blocks, 1, MAX_BLOCKS)
        item = Item(name, "armor", place=entry.place, blocks=entry.blocks, max_blocks=entry.blocks)
    elif isinstance(entry, SupplyEntry):
        if entry.fuel and not entry.light:
            raise Refusal("fuel is what a light burns, so it needs light as well.")
        item = Item(name, "supply", light=entry.light, fuel=entry.fuel)
    else:
        item = Item(name, "treasure")
    within("price", entry.price, 0, MAX_PRICE)
    within("find", _weight(entry), 0, MAX_WEIGHT)
    quarters = quarters_of(item.max_blocks / 2 if entry.slots is None else entry.slots)
    item = with_durability(replace(item, price=entry.price, quarters=quarters), item.max_durability)
    item = replace(item, magic=within("magic", entry.magic, WORST_MAGIC, BEST_MAGIC))
    return with_options(item, entry, conditions)


def _weight(entry: GearEntry) -> int:
    return 0 if isinstance(entry, SupplyEntry) else entry.find


def _supply(name: str, catalog: Catalog) -> str:
    """The proper name of what a weapon shoots or a light burns."""
    return catalog.named(name).name if name else ""


def _kit(entry: KitEntry, named: Callable[[str], Item]) -> Kit:
    with about(f"Kit {quoted(entry.name)}"):
        within("The number of items", len(entry.items), 0, MAX_KIT_ITEMS)
        gear = sorted(map(named, entry.items), key=lambda item: item.kind != "weapon")
        shots = dict.fromkeys(named(item.ammo) for item in gear if item.ammo)
        ammo = tuple(replace(shot, count=KIT_SHOTS) for shot in shots if stacks(shot))
        return Kit(clean_name(entry.name), tuple(gear), read_die(entry.coins), ammo)


def _tables(
    given: dict[str, dict[str, int]], gear: dict[str, GearEntry], catalog: Catalog
) -> dict[str, dict[str, int]]:
    weighted = {
        kind: {item.name: _weight(gear[key]) for key, item in catalog.items.items() if item.kind == kind}
        for kind in FOUND_KINDS
    }
    tables = {}
    for kind, weights in (weighted | given).items():
        with about(f"Table {quoted(kind)}"):
            tables[kind] = _table(kind, weights, catalog)
    if "treasure" not in given:
        tables["treasure"] |= tables["magic"]
    return tables


def _table(kind: str, weights: dict[str, int], catalog: Catalog) -> dict[str, int]:
    if kind not in TABLES:
        raise Refusal("The tables are weapon, armor, treasure, magic and any.")
    table: dict[str, int] = {}
    for written, weight in weights.items():
        within(f"The weight of {quoted(written)}", weight, 0, MAX_WEIGHT)
        name = _outcome(kind, written, catalog)
        if name in table:
            raise Refusal(f"{name} is listed twice.")
        table[name] = weight
    if kind != "magic" and not any(table.values()):  # a campaign may do without magic
        raise Refusal("It needs at least one entry with a weight above 0.")
    return {name: weight for name, weight in table.items() if weight}


def _outcome(kind: str, name: str, catalog: Catalog) -> str:
    if kind == "any":
        if fold(name) not in FOUND_KINDS:
            raise Refusal(f"It weighs weapon, armor and treasure, not {quoted(name)}.")
        return fold(name)
    item = catalog.named(name)
    # Anything may lie in a hoard, but a found weapon or armor must be one.
    if kind not in (item.kind, "treasure", "magic"):
        raise Refusal(f"{item.name} is not {'a weapon' if kind == 'weapon' else kind}.")
    return item.name
