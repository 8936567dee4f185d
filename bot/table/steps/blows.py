"""Blows that wait to be blocked, and the buttons that answer them."""

from bot.odds.choices import BlockChoice, block_choices
from bot.rules.actors import Actor, Blow
from bot.rules.events import BlowWaits, Event, RiderLanded, Who
from bot.table.core.events import Called
from bot.table.core.offers import Offer, button
from bot.table.core.refusals import Stuck
from bot.table.core.session import Session
from bot.table.offered.combat import Block, Settle, ShowBlow
from bot.table.offered.effects import SaveAgainst

MAX_BUTTONS = 12
MAX_RIDERS = 3


class BlockOptions(Event, frozen=True):
    choices: tuple[BlockChoice, ...]


def require_free(actor: Actor) -> None:
    if actor.blows:
        blow = actor.blows[0]
        message = f"{actor.name} must first block or take {blow.attacker}'s blow for {blow.damage}."
        raise Stuck(message, button("Block or take it", ShowBlow(actor.id), look="main"))


def offer_blocks(session: Session) -> None:
    """Pings whoever was hit on armor. One blow gets its choices at once; several get a button for each defender."""
    waiting = [event for event in session.events if isinstance(event, BlowWaits)]
    if not waiting:
        return
    defenders = list({event.defender.id: event.defender for event in waiting}.values())
    session.events += [Called(who.user) for who in defenders if who.user]
    if len(waiting) == 1:
        _offer_choices(session, session.actors[defenders[0].id], waiting[0].blow)
    else:
        session.offers[:0] = map(block_button, defenders[:MAX_BUTTONS])
        session.offer("GM: land them all", Settle())
        session.offer("GM: block for them", Settle("best"))


def blow_mark(defender: int, blow: int) -> str:
    """All the buttons that answer one blow are spent together."""
    return f"b{defender}.{blow}"


def block_button(defender: Who) -> Offer:
    return button(f"{defender.name}: block", ShowBlow(defender.id), look="good")


def present_blow(session: Session, defender: Actor) -> None:
    """Shows their oldest waiting blow, with its choices."""
    blow = defender.blows[0]
    session.events.append(BlowWaits(Who.of(defender), blow, tuple(defender.armor)))
    _offer_choices(session, defender, blow)


def _offer_choices(session: Session, defender: Actor, blow: Blow) -> None:
    choices = block_choices(blow, tuple(defender.armor), session.rules)
    session.events.append(BlockOptions(tuple(choices)))
    mark = blow_mark(defender.id, blow.id)  # shared by every card that shows this blow
    offers = [
        button(
            _label(choice), Block(choice.piece.id, choice.blocks, by=defender.id, blow=blow.id), once=mark, look="good"
        )
        for choice in choices
    ]
    take = Block("none", by=defender.id, blow=blow.id)
    offers.append(button(f"Take the blow ({blow.past_defenses(blow.damage)})", take, once=mark, look="danger"))
    session.offers[:0] = offers


def _label(choice: BlockChoice) -> str:
    """`Plate ×1 (≈3, 17% wear)`."""
    figures = f"≈{round(choice.mean_damage, 1):g}" if choice.mean_damage > 1 else "1"
    if choice.wear == 1:
        figures += ", wears"
    elif choice.wear:
        figures += f", {min(99, max(1, round(100 * choice.wear)))}% wear"
    return f"{choice.piece.label[:30]} ×{choice.blocks} ({figures})"


def offer_saves(session: Session) -> None:
    """A button for each rider that landed, such as poison, on all whom it reached."""
    victims: dict[str, dict[int, None]] = {}
    for event in session.events:
        if isinstance(event, RiderLanded) and event.who.id and not (event.who.monster and event.who.hp == 0):
            victims.setdefault(event.rider, {})[event.who.id] = None
    for number, (rider, ids) in enumerate(list(victims.items())[:MAX_RIDERS]):
        session.offer(f"GM: save against {rider}", SaveAgainst(tuple(ids), rider), once=str(number))
