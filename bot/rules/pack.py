"""Carrying, wielding, wearing and readying."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.items import Item


def rival_of(actor: Actor, item: Item) -> Item | None:
    """Whatever else is equipped where this item would go."""
    for other in actor.items:
        if other.equipped and other.id != item.id and (other.kind, other.place) == (item.kind, item.place):
            return other
    return None


def loose(item: Item) -> Item:
    return replace(item, equipped=False, readied=False)


def receive(actor: Actor, item: Item) -> Actor:
    """A usable weapon is wielded, and armor worn, if its place is free."""
    equipped = item.durability > 0 and rival_of(actor, item) is None
    return replace(actor, items=(*actor.items, replace(item, equipped=equipped, readied=False)))


def part_with(actor: Actor, item: Item) -> Actor:
    return replace(actor, items=tuple(other for other in actor.items if other.id != item.id))


def equip(actor: Actor, item: Item) -> Actor:
    if not item.max_durability:
        raise Refusal(f"{item.name} is neither a weapon nor armor.")
    if item.broken:
        raise Refusal(f"{item.name} is {item.condition}. Repair it first.")
    if rival := rival_of(actor, item):
        actor = actor.with_item(loose(rival))
    return actor.with_item(replace(item, equipped=True))


def lower(actor: Actor) -> Actor:
    readied = actor.readied
    return actor.with_item(replace(readied, readied=False)) if readied else actor


def ready(actor: Actor, weapon: Item) -> Actor:
    if weapon.natural or weapon.kind != "weapon":
        raise Refusal(f"{weapon.name} cannot be readied: it takes a real weapon to parry.")
    if weapon.broken:
        raise Refusal(f"{weapon.name} is mangled, and cannot be readied until it is repaired.")
    return lower(actor).with_item(replace(weapon, readied=True))
