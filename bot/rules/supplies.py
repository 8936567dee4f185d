"""What gets used up: one of a stack, ammunition and lights."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.events import Changes, Event, LightOut, Spent, Who
from bot.rules.house import HouseRules
from bot.rules.items import Item
from bot.rules.pack import part_with
from bot.text.names import fold


def supply_named(actor: Actor, name: str) -> Item | None:
    key = fold(name)
    return next((item for item in actor.items if fold(item.name) == key), None)


def spend_one(actor: Actor, stack: Item, events: list[Event]) -> Actor:
    events.append(Spent(Who.of(actor), stack, stack.count - 1))
    return actor.with_item(replace(stack, count=stack.count - 1)) if stack.count > 1 else part_with(actor, stack)


def _counts_ammo(shooter: Actor, weapon: Item, rules: HouseRules) -> bool:
    return rules.ammo == "on" and weapon.ammo != "" and not shooter.monster


def lacks_ammo(shooter: Actor, weapon: Item, rules: HouseRules) -> bool:
    return _counts_ammo(shooter, weapon, rules) and supply_named(shooter, weapon.ammo) is None


def usable_weapons(owner: Actor, rules: HouseRules) -> list[Item]:
    """Those in the pack that can attack now, the best first."""
    whole = [item for item in owner.items if item.kind == "weapon" and not item.broken]
    usable = [weapon for weapon in whole if not lacks_ammo(owner, weapon, rules)]
    return sorted(usable, key=lambda weapon: weapon.guard, reverse=True)


def spend_ammo(shooter: Actor, weapon: Item, rules: HouseRules, events: list[Event]) -> Actor:
    if _counts_ammo(shooter, weapon, rules) and (stack := supply_named(shooter, weapon.ammo)):
        return spend_one(shooter, stack, events)
    return shooter


def _fuel_for(actor: Actor, light: Item) -> Item | None:
    """None as well for a light that needs none: one with uses, or one that is not a supply."""
    if light.fuel:
        return supply_named(actor, light.fuel)
    return light if light.kind == "supply" and light.uses is None else None


def can_light(actor: Actor, item: Item) -> bool:
    return item.light and item.usable and (not item.fuel or _fuel_for(actor, item) is not None)


def kindle(actor: Actor, light: Item) -> Item:
    """Nothing is spent until it burns out."""
    if light.lit:
        raise Refusal(f"{actor.name} already has {light.name} lit.")
    if not can_light(actor, light):
        raise Refusal(f"{light.name} burns {light.fuel}, and {actor.name} has none.")
    return replace(light, lit=True)


def burn_lights(actors: Iterable[Actor]) -> Changes:
    """Every lit light goes out, and what it burned is gone."""
    changes = Changes([], [])
    for actor in actors:
        lights = [item for item in actor.items if item.lit]
        for light in lights:
            if carried := actor.item(light.id):  # it may have been another light's fuel
                actor = actor.with_item(dark := replace(carried, lit=False))
                if fuel := _fuel_for(actor, dark):
                    actor = spend_one(actor, fuel, changes.events)
        if lights:
            changes.actors.append(actor)
            spares = [item for item in actor.items if can_light(actor, item)]
            for light in lights:
                same = [spare for spare in spares if spare.id == light.id]
                changes.events.append(LightOut(Who.of(actor), light, next(iter(same or spares), None)))
    return changes
