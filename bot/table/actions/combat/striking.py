"""One blow, whether it comes alone or in a volley."""

from bot.odds.tactics import choose_block
from bot.refusal import Refusal
from bot.rules.actors import MAX_BLOWS, Actor
from bot.rules.attack import Outcome, attack, require_attack
from bot.rules.events import Event
from bot.rules.items import Item
from bot.store.parts import Policy
from bot.table.core.refusals import Stuck
from bot.table.core.session import Session
from bot.table.offered.combat import EDGES, Attack, Edge
from bot.table.steps.aftermath import aftermath
from bot.table.steps.blows import offer_blocks, offer_saves, require_free
from bot.table.steps.naming import unveil
from bot.table.steps.targets import next_target_offers, read_extra, require_taking_part


class Adjusted(Event, frozen=True):
    """What was typed to bend a roll, which its card must show."""

    edge: Edge | None = None
    bonus: int = 0
    ad: int | None = None


async def require_ready(session: Session, attacker: Actor, defender: Actor, weapon: Item) -> None:
    if attacker.id == defender.id:
        raise Refusal(f"{attacker.name} cannot attack {attacker.name}. For traps and falls, use /effect.")
    require_taking_part(session, attacker)
    require_attack(attacker, await with_ammo(session, weapon), session.rules)
    require_free(attacker)


async def require_present(session: Session, attacker: Actor, defender: Actor) -> None:
    """For a button, which may be from before they fled. A parting shot takes their name."""
    if defender.away:
        raise Stuck(f"That button is spent: {defender.name} is away.", *await next_target_offers(session, attacker))


async def with_ammo(session: Session, weapon: Item) -> Item:
    """A bow from before ammunition was counted learns from the catalog what it shoots."""
    if session.rules.ammo == "on" and weapon.ranged and not weapon.ammo:
        return (await session.catalog()).completed(weapon)
    return weapon


def note_adjustments(session: Session, action: Attack, defender: Actor) -> None:
    if action.extra is not None:
        session.trust("extra damage")
    if not (action.edge or action.bonus or action.ad is not None):
        return
    session.events.append(Adjusted(action.edge, action.bonus, action.ad))
    lowers_ad = action.ad is not None and action.ad < defender.defense(session.rules).ad
    if action.edge == "advantage" or action.bonus > 0 or lowers_ad:
        session.trust("advantage")


async def unveiled(session: Session, attacker: Actor, defender: Actor) -> tuple[Actor, Actor]:
    """A hidden monster appears when it attacks or is attacked."""
    if not (attacker.hidden or defender.hidden):
        return attacker, defender
    await unveil(session, [actor for actor in (attacker, defender) if actor.id])
    return session.actors[attacker.id], session.actors.loaded.get(defender.id, defender)


async def strike(session: Session, action: Attack, attacker: Actor, defender: Actor, weapon: Item) -> Actor:
    """Returns the defender as the blow leaves them."""
    if len(defender.blows) >= MAX_BLOWS:
        raise Refusal(f"{defender.name} already has {MAX_BLOWS} blows waiting. Use /block or /gm settle first.")
    outcome = attack(
        attacker,
        defender,
        await with_ammo(session, weapon),
        session.rules,
        session.faces,
        edge=EDGES[action.edge],
        bonus=action.bonus,
        blow_id=session.number * 1000 + len(defender.blows),
        ad=action.ad,
        extra=read_extra(action.extra),
        best_block=choose_block,
    )
    keep(session, outcome)
    return outcome.defender


def keep(session: Session, outcome: Outcome) -> None:
    session.parts.depend_on(Policy)
    for actor in (outcome.attacker, outcome.defender):
        if actor.id:
            session.actors.put(session.actors.depend_on(actor))
    session.events += outcome.events


async def conclude(session: Session, attackers: list[Actor], defenders: list[Actor]) -> None:
    offer_blocks(session)
    offer_saves(session)
    await aftermath(session, acted=attackers, involved=attackers + defenders)
