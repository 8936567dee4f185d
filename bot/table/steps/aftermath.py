"""What follows from an action in a fight: ticks, newcomers, and the obvious next steps."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.actors import Actor, names_of
from bot.rules.events import Event
from bot.rules.fight import Fight, join
from bot.rules.morale import morale_due
from bot.table.core.session import Session
from bot.table.offered.fights import CheckMorale
from bot.table.offered.gear import Find, LootFallen
from bot.table.offered.roster import DeclareDead
from bot.table.steps.turns import offer_next_turn, offer_to_join, offer_what_is_next
from bot.text.plurals import plural

MAX_DEATH_BUTTONS = 4
MAX_JOIN_BUTTONS = 3
MAX_MORALE_BUTTONS = 3


class DrawnIn(Event, frozen=True):
    """Monsters joined the fight by attacking, or by being attacked."""

    names: tuple[str, ...]


class ActedAgain(Event, frozen=True):
    names: tuple[str, ...]


async def aftermath(session: Session, *, acted: Iterable[Actor] = (), involved: Iterable[Actor] = ()) -> None:
    """Call it last. `acted` spent their action, and `involved` attacked or were attacked."""
    if session.in_fight:
        await _draw_in(session, _as_they_are(session, involved))
        await _tick(session, _as_they_are(session, acted))
    fallen = [actor for actor in session.actors.felled() if not actor.hidden]
    if fallen:
        await _offer_morale(session, fallen)
        _offer_deaths(session, fallen)
    if session.in_fight:
        await _offer_in_fight(session, someone_fell=bool(fallen))
    elif any(actor.foe for actor in fallen):
        await _offer_spoils(session)


def _as_they_are(session: Session, actors: Iterable[Actor]) -> list[Actor]:
    """Without the untracked, and with nobody twice."""
    loaded = session.actors.loaded
    return [loaded[actor_id] for actor_id in dict.fromkeys(actor.id for actor in actors) if actor_id in loaded]


async def _draw_in(session: Session, involved: list[Actor]) -> None:
    fight = await session.parts.peek(Fight)
    members = set(fight.members)
    outsiders = [actor for actor in involved if not (actor.id in members or actor.hidden or actor.away or actor.down)]
    for character in [actor for actor in outsiders if not actor.monster][:MAX_JOIN_BUTTONS]:
        await offer_to_join(session, character)
    newcomers = [actor for actor in outsiders if actor.monster]
    if not newcomers:
        return
    for monster in newcomers:
        # Typed dice are for the blow, so they must not be taken for initiative.
        fight = join(fight, session.actors.put(replace(monster, acted=False)), session.services.faces)
    await session.parts.put(fight)
    session.events.append(DrawnIn(names_of(newcomers)))


async def _tick(session: Session, acted: list[Actor]) -> None:
    members = set((await session.parts.peek(Fight)).members)
    fighters = [session.actors[actor.id] for actor in acted if actor.id in members]
    if again := tuple(actor.name for actor in fighters if actor.acted):
        session.events.append(ActedAgain(again))
    for actor in fighters:
        if not actor.acted:
            session.actors.put(replace(actor, acted=True))


async def _offer_morale(session: Session, fallen: list[Actor]) -> None:
    felled = {actor.id for actor in fallen}
    kinds = dict.fromkeys(actor.group for actor in fallen if actor.foe and actor.group)
    if not kinds:
        return
    rows = await session.actors.roster(with_hidden=False)
    for kind in list(kinds)[:MAX_MORALE_BUTTONS]:
        group = [
            actor for actor in await session.actors.by_id(row.id for row in rows if row.group == kind) if actor.foe
        ]
        if morale_due(group, felled):
            shaken = tuple(actor.id for actor in group if not (actor.down or actor.away))
            label = "GM: morale" if len(kinds) == 1 else f"GM: morale ({plural(kind)})"
            session.offer(label, CheckMorale(shaken), once=f"m{session.number}.{shaken[0]}")


def _offer_deaths(session: Session, fallen: list[Actor]) -> None:
    for character in [actor for actor in fallen if not actor.monster][:MAX_DEATH_BUTTONS]:
        label = "GM: dead" if len(fallen) == 1 else f"GM: dead ({character.name})"
        session.offer(label, DeclareDead(character.id, if_down=True), look="danger")


async def _offer_in_fight(session: Session, *, someone_fell: bool) -> None:
    """Reads the whole fight only when it may be over, since this runs after every attack."""
    fight = await session.parts.peek(Fight)
    if not fight.id:
        return
    if someone_fell:
        await offer_what_is_next(session, fight)
        return
    if not any(actor.able for actor in await session.actors.yet_to_act(fight.turns[fight.current].members)):
        offer_next_turn(session, fight)


async def _offer_spoils(session: Session) -> None:
    """Outside a fight, once the last foe in sight is down."""
    foes = [
        monster for monster in await session.actors.monsters() if monster.foe and not (monster.hidden or monster.away)
    ]
    if not all(foe.down for foe in foes):
        return
    if any(foe.items or foe.coins for foe in foes):
        session.offer("GM: loot the fallen", LootFallen(), once="l", look="good")
    else:
        session.offer("Search for a find", Find(), once="l", look="good")
