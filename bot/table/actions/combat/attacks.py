"""Attacks, and damage with no roll to hit."""

from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.attack import PLAIN_HIT, OutOfAmmo, follow_through
from bot.rules.events import Attacked, Who
from bot.rules.items import Item
from bot.rules.supplies import lacks_ammo, usable_weapons
from bot.table.actions.combat.striking import (
    conclude,
    keep,
    note_adjustments,
    require_present,
    require_ready,
    strike,
    unveiled,
    with_ammo,
)
from bot.table.actions.combat.volleys import aims_at_several, volley
from bot.table.core.action import Action, Ref, Refs
from bot.table.core.handlers import handles
from bot.table.core.offers import Offer, button
from bot.table.core.refusals import Guess, Stuck, Unsure
from bot.table.core.session import Session
from bot.table.lookup.actors import acting, actor_named, no_character
from bot.table.lookup.groups import names_several, targets_named
from bot.table.lookup.items import weapon_of, weapon_ref
from bot.table.lookup.names import MAX_GUESSES, is_word
from bot.table.offered.combat import Attack
from bot.table.offered.gear import Equip, Repair
from bot.table.offered.roster import QuickCharacter
from bot.table.steps.targets import next_target_offers, target_of, untracked

BARE_HANDS_REF = 0
Retry = Callable[[int], Action]  # the same action again, with another weapon


class Damage(Action, frozen=True, tag="damage"):
    asked_as = "damage"
    target: Refs | None = None
    weapon: Ref | None = None
    by: Ref | None = None
    dice: str | None = None


@handles
async def attack(session: Session, action: Attack) -> None:
    session.take_dice(action.dice)
    if await _is_volley(session, action):
        await volley(session, action)
    elif session.active or action.by is not None:
        await _single_attack(session, action)
    else:
        await _offer_a_character(session, action)


async def _is_volley(session: Session, action: Attack) -> bool:
    """A player who names a group is asked which of them they mean."""
    if isinstance(action.by, tuple) or is_word(action.target, "party") or is_word(action.weapon, "all"):
        return True
    if not session.is_gm:
        return False
    return await names_several(session, action.by) or await aims_at_several(session, action)


async def _single_attack(session: Session, action: Attack) -> None:
    if is_word(action.target, "monsters"):
        await _ask_which_foe(session)
    defender = await target_of(session, action.target, ad=action.ad)
    attacker = await acting(session, action.by)
    weapon = weapon_of(session, attacker, action.weapon)
    again = replace(action, target=defender.id or defender.name, by=attacker.id, dice=None, extra=None)

    def with_another(other: int) -> Attack:
        return replace(again, weapon=other, extra=action.extra)

    try:
        await require_ready(session, attacker, defender, weapon)
    except OutOfAmmo as refusal:
        raise Stuck(str(refusal), *_other_weapons(session, attacker, with_another)) from None
    await _require_standing(session, attacker, defender, pressed=isinstance(action.target, int))
    _require_whole(session, attacker, weapon, with_another)
    attacker, defender = await unveiled(session, attacker, defender)
    note_adjustments(session, action, defender)
    defender = await strike(session, action, attacker, defender, weapon)

    attacker = session.actors[attacker.id]
    weapon = attacker.item(weapon.id) or weapon
    if defender.down:
        session.offers += await next_target_offers(session, attacker)
    elif not (weapon.broken or attacker.down):
        again = again if action.weapon is None else replace(again, weapon=weapon_ref(attacker, weapon))
        session.offer("Again", again, once="a", look="main")
    if weapon.broken and not attacker.monster:
        retry = None if defender.down or attacker.down else lambda other: replace(again, weapon=other)
        session.offers += _ways_on(session, attacker, weapon, retry)
    await conclude(session, [attacker], [defender])


@handles
async def damage(session: Session, action: Damage) -> None:
    """With several targets, each takes one hit."""
    session.take_dice(action.dice)
    attacker = await acting(session, action.by)
    defenders = await _damaged(session, action.target)
    weapon = weapon_of(session, attacker, action.weapon)
    for defender in defenders:
        await require_ready(session, attacker, defender, weapon)
        await _require_standing(session, attacker, defender, pressed=isinstance(action.target, int))
    again = Damage(
        tuple(defender.id for defender in defenders) if len(defenders) > 1 else defenders[0].id or None, by=attacker.id
    )
    _require_whole(session, attacker, weapon, lambda other: replace(again, weapon=other))
    for place, defender in enumerate(defenders):
        attacker = session.actors[attacker.id]
        weapon = await with_ammo(session, attacker.item(weapon.id) or weapon)
        if weapon.broken or lacks_ammo(attacker, weapon, session.rules):
            break
        attacker, defender = await unveiled(session, attacker, session.actors.loaded.get(defender.id, defender))
        outcome = follow_through(attacker, defender, weapon, PLAIN_HIT, session.rules, session.faces)
        session.events.append(Attacked(Who.of(attacker), Who.of(defender) if defender.id else None, weapon))
        keep(session, outcome)
        defenders[place] = outcome.defender
    if not any(defender.down or defender.hidden for defender in defenders):
        again = again if action.weapon is None else replace(again, weapon=weapon_ref(attacker, weapon))
        session.offer("Again", again, once="a", look="main")
    await conclude(session, [attacker], defenders)


async def _damaged(session: Session, target: Refs | None) -> list[Actor]:
    if not target:
        return [untracked("a foe", 0)]
    if not session.is_gm:
        return [await actor_named(session, target, field="target")]
    return await targets_named(session, target, field="target", with_fallen=False)


async def _ask_which_foe(session: Session) -> NoReturn:
    foes = await targets_named(session, "monsters", field="target", with_fallen=False)
    guesses = [Guess(foe.name, foe.id) for foe in foes[:MAX_GUESSES]]
    raise Unsure("An attack has one target. Which one?", field="target", guesses=guesses)


async def _offer_a_character(session: Session, action: Attack) -> NoReturn:
    """Someone with no character gets one button that rolls one and makes the attack."""
    foes: dict[str, Ref] = {}
    try:
        foe = await target_of(session, action.target, ad=action.ad)
        foes = {foe.name: foe.id or foe.name}
    except Unsure as unsure:
        foes = dict(unsure.guesses[:3])
    except Refusal:
        pass
    ways = {f"Roll a character and attack {name}": QuickCharacter(ref, action.ad) for name, ref in foes.items()}
    raise await no_character(session, ways)


async def _require_standing(session: Session, attacker: Actor, defender: Actor, *, pressed: bool) -> None:
    """A character who is down can still be struck, but only by name: a button may be from before they fell."""
    if defender.down and (defender.monster or pressed):
        raise Stuck(f"{defender.name} is already down.", *await next_target_offers(session, attacker))
    if pressed:
        await require_present(session, attacker, defender)


def _require_whole(session: Session, attacker: Actor, weapon: Item, retry: Retry) -> None:
    if weapon.broken:
        message = f"{attacker.name}'s {weapon.label} is mangled, and cannot attack until it is repaired."
        raise Stuck(message, *_ways_on(session, attacker, weapon, retry))


def _other_weapons(session: Session, owner: Actor, retry: Retry | None) -> list[Offer]:
    spares = usable_weapons(owner, session.rules)
    offers = []
    if retry:
        offers += [button(f"Attack with {spare.label}", retry(spare.id), once="a", look="main") for spare in spares[:2]]
        offers.append(button("Bare hands", retry(BARE_HANDS_REF), once="a", look="main"))
    if spares:
        offers.append(button(f"Wield {spares[0].label}", Equip(spares[0].id, by=owner.id), once="w"))
    return offers


def _ways_on(session: Session, owner: Actor, mangled: Item, retry: Retry | None) -> list[Offer]:
    offers = _other_weapons(session, owner, retry)
    if not mangled.tried:
        offers.append(button("Field repair", Repair(mangled.id, "field", by=owner.id), once="f"))
    offers.append(button("Smith repair", Repair(mangled.id, "smith", by=owner.id), once="s"))
    return offers
