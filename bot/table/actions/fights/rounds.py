"""Taking a turn: acting by button, saying Done, and nudging or acting for whoever is silent."""

import time

from msgspec.structs import replace

from bot.odds.tactics import choose_block
from bot.refusal import Refusal
from bot.rules.actors import Actor, names_of
from bot.rules.events import Event
from bot.rules.fight import Fight
from bot.rules.rounds import awaited, nudge
from bot.rules.supplies import usable_weapons
from bot.table.actions.fights.running import running_fight, running_turn
from bot.table.core.handlers import handles, perform
from bot.table.core.offers import button
from bot.table.core.refusals import Stuck
from bot.table.core.session import Session
from bot.table.lookup.actors import actor_with_id
from bot.table.offered.combat import Attack, Block, Ready
from bot.table.offered.fights import ActFor, NextTurn, Nudge, SayDone, TakeTurn
from bot.table.steps.turns import Fighters, call, fighters_of, moment_of, next_turn, offer_stand_ins, standing_foes
from bot.text.plurals import listed

MAX_FOLLOWERS = 3


class SaidDone(Event, frozen=True):
    names: tuple[str, ...]
    awaited: tuple[str, ...]  # those who are left


class Nudged(Event, frozen=True):
    to_act: tuple[str, ...]
    to_block: tuple[str, ...]


def _in_turn(fight: Fight, fighters: Fighters) -> list[Actor]:
    return [fighters[member] for member in fight.turns[fight.current].members]


def _not_your_turn(fight: Fight, fighters: Fighters, what: str) -> Refusal:
    return Refusal(f"It is {moment_of(fight, fighters)}. Only they or a GM can {what}.")


def _played_by_caller(session: Session, fight: Fight, fighters: Fighters) -> list[Actor]:
    """Of those whose turn it is, with the active character first. A GM plays those who have no player."""
    members = _in_turn(fight, fighters)
    own = [actor for actor in members if actor.user == session.user or (session.is_gm and not actor.user)]
    if not own and session.is_gm and len(members) == 1:
        own = members
    return sorted(own, key=lambda actor: actor.id != session.active)


@handles
async def take_turn(session: Session, action: TakeTurn) -> None:
    fight, fighters = await running_turn(session, action)
    own = _played_by_caller(session, fight, fighters)
    waiting = [actor for actor in own if actor.able and not actor.acted]
    if any(actor.acted for actor in own) and not waiting:
        acted = listed(names_of([actor for actor in own if actor.acted]))
        raise Refusal(f"That button is spent: {acted} already acted this turn. A second action takes a command.")
    if not own and any(actor.user == session.user for actor in fighters.values()):
        raise _not_your_turn(fight, fighters, "use that button")
    by = waiting[0].id if waiting else None
    await perform(session, Ready(by=by) if action.target is None else Attack(action.target, by=by))
    _offer_followers(session, waiting[1:], action, foes=standing_foes(await fighters_of(session, fight)))


def _offer_followers(session: Session, followers: list[Actor], action: TakeTurn, *, foes: list[Actor]) -> None:
    """Their hirelings and allies are next, so they need not scroll back to the tracker."""
    foe = next((foe for foe in foes if foe.id == action.target), foes[0] if foes else None)
    if foe is None:
        return
    for follower in followers[:MAX_FOLLOWERS]:
        attack = Attack(foe.id, by=follower.id)
        session.offer(
            f"{follower.name}: attack {foe.name}", attack, once=f"f{session.number}.{follower.id}", look="main"
        )


@handles
async def say_done(session: Session, action: SayDone) -> None:
    fight, fighters = await running_turn(session, action)
    own = _played_by_caller(session, fight, fighters)
    if not own and not session.is_gm:
        raise _not_your_turn(fight, fighters, "say Done")
    for actor in own:
        session.require_control(actor)
    waiting = awaited(fight, fighters)
    finishing = [actor for actor in waiting if actor in own]
    if waiting and not finishing:
        whom = listed(names_of(waiting))
        if not session.is_gm:
            raise Refusal(f"You are already done. The turn waits for {whom}.")
        offer_stand_ins(session, fight, waiting)
        skip = button("Next turn", NextTurn(fight=fight.id, step=fight.step), look="danger")
        raise Stuck(f"The turn waits for {whom}. Act for them, or end it without them.", *session.offers, skip)
    await _finish(session, fight, finishing)


async def _finish(session: Session, fight: Fight, finishing: list[Actor]) -> None:
    """Ticks them, and passes the turn if they were the last."""
    for actor in finishing:
        session.actors.put(replace(session.actors.depend_on(actor), acted=True))
    fighters = await fighters_of(session, fight)
    waiting = awaited(fight, fighters)
    if not waiting:
        await next_turn(session, fight)
    elif finishing:
        session.events.append(SaidDone(names_of(finishing), names_of(waiting)))
        session.offer("Nudge", Nudge(fight.id))
        offer_stand_ins(session, fight, waiting)


@handles
async def act_for(session: Session, action: ActFor) -> None:
    """Makes their best blocks and, if it is their turn, attacks the first foe who stands."""
    fight, fighters = await running_turn(session, action)
    actor = await actor_with_id(session, action.who)
    its_turn = actor in awaited(fight, fighters)
    if not its_turn and not actor.blows:
        raise Refusal(f"That button is spent: nobody is waiting for {actor.name}.")
    for blow in actor.blows:
        piece, blocks = choose_block(session.actors[actor.id], blow, session.rules)
        await perform(session, Block(piece.id if piece else "none", blocks or 1, by=actor.id, blow=blow.id))
    actor = session.actors[actor.id]
    foes = standing_foes(await fighters_of(session, fight))
    if its_turn and actor.able and foes:
        await perform(session, Attack(foes[0].id, weapon=_usable_weapon(session, actor), by=actor.id))
    # Of what those steps offered, only the GM's own next steps still apply.
    session.offers = [offer for offer in session.offers if offer.for_gm]
    if its_turn and standing_foes(await fighters_of(session, fight)):
        actor = session.actors[actor.id]
        await _finish(session, await session.parts.peek(Fight), [] if actor.acted or not actor.able else [actor])
    elif not session.events:
        await _finish(session, fight, [actor])


def _usable_weapon(session: Session, actor: Actor) -> int | None:
    """None for the usual one. If that cannot attack, the best spare, or 0 for bare hands."""
    usable = usable_weapons(actor, session.rules)
    if actor.usual_weapon.natural or actor.usual_weapon in usable:
        return None
    return usable[0].id if usable else 0


@handles
async def end_turn(session: Session, action: NextTurn) -> None:
    fight, fighters = await running_turn(session, action)
    if not any(actor.user == session.user for actor in _in_turn(fight, fighters)):
        if not session.is_gm:
            raise _not_your_turn(fight, fighters, "end it")
        session.require_gm("end another's turn")
    await next_turn(session, fight)


@handles
async def nudge_the_silent(session: Session, action: Nudge) -> None:
    fight, fighters = await running_fight(session, action.fight)
    to_act = awaited(fight, fighters)
    to_block = [actor for actor in await session.actors.with_blows() if not actor.hidden]
    if not to_act and not to_block:
        raise Stuck("Nobody is awaited.", button("Next turn", NextTurn(fight=fight.id, step=fight.step), look="good"))
    await session.parts.put(nudge(fight, int(time.time())))
    session.events.append(Nudged(names_of(to_act), names_of(to_block)))
    silent = list({actor.id: actor for actor in (*to_act, *to_block)}.values())
    call(session, silent, fight)
    offer_stand_ins(session, fight, silent)
