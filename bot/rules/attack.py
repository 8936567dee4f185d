"""One attack, from the d20 to the wear it leaves."""

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.faces import Faces
from bot.rules.actors import Actor, Blow
from bot.rules.aim import take_aim
from bot.rules.blocks import automatic_block, land, wear, wound
from bot.rules.damage import roll_damage
from bot.rules.events import Attacked, BlowWaits, Event, Verdict, Who
from bot.rules.house import HouseRules
from bot.rules.items import Item
from bot.rules.pack import lower

PLAIN_HIT = Verdict("hit")


class Outcome(Struct, frozen=True):
    attacker: Actor
    defender: Actor
    events: list[Event]


def attack(
    attacker: Actor,
    defender: Actor,
    weapon: Item,
    rules: HouseRules,
    faces: Faces,
    edge: int = 0,
    bonus: int = 0,
    blow_id: int = 0,
) -> Outcome:
    aim = take_aim(attacker, defender, weapon, rules, faces, edge, bonus)
    outcome = follow_through(attacker, defender, weapon, aim.verdict, rules, faces, blow_id)
    outcome.events.insert(0, Attacked(Who.of(attacker), Who.of(defender), weapon, aim))
    return outcome


def follow_through(
    attacker: Actor, defender: Actor, weapon: Item, verdict: Verdict, rules: HouseRules, faces: Faces, blow_id: int = 0
) -> Outcome:
    """Everything after the roll to hit."""
    events: list[Event] = []
    cause, parry = verdict.wear, 0
    if verdict.parried and (readied := defender.readied):
        parry = readied.guard
        events.append(worn := wear(readied, "parry"))
        defender = defender.with_item(worn.item)

    if verdict.result not in ("miss", "outclassed"):
        struck, failed_check = roll_damage(attacker, weapon, verdict.result == "critical", rules, faces)
        events.append(struck)
        if failed_check:
            cause = "check"
        if verdict.result == "armor":
            blow = Blow(blow_id, attacker.name, weapon, struck.damage, struck.modifier, parry, cause is not None)
            choice = (None, 0) if verdict.parried and blow.damage - parry <= 1 else automatic_block(defender)
            if choice is None:
                defender = replace(defender, blows=(*defender.blows, blow))
                events.append(BlowWaits(Who.of(defender), blow, tuple(defender.armor)))
            else:
                settled = land(defender, blow, *choice, rules, faces)
                defender = settled.defender
                events += settled.events
                if settled.wears_weapon:
                    cause = "block"
        else:
            defender = wound(defender, struck.damage, events)
            if verdict.result == "critical" and rules.crits == "sunder" and (armor := defender.armor):
                events.append(worn := wear(max(armor, key=lambda piece: piece.max_blocks), "sunder"))
                defender = defender.with_item(worn.item)

    if cause and not weapon.natural:
        events.append(worn := wear(weapon, cause))
        attacker = attacker.with_item(worn.item)
    return Outcome(lower(attacker), defender, events)
