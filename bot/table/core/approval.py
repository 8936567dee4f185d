"""Actions that wait for a GM's click."""

from msgspec import Raw
from msgspec.structs import replace

from bot.refusal import Refusal
from bot.table.core.action import Action, pack, unpack
from bot.table.core.entry import Entry
from bot.table.core.events import Reason, Refused, Requested
from bot.table.core.handlers import handles, perform
from bot.table.core.session import Session


class AskGm(Action, frozen=True, tag="ask"):
    nature = "record"
    action: Raw
    reason: Reason


class Allow(Action, frozen=True, tag="allow"):
    gm_only = True
    request: int


class Refuse(Action, frozen=True, tag="refuse"):
    nature = "record"
    gm_only = True
    request: int


def pinned(action: Action, trial: Session) -> Action:
    """The action with each name replaced by the id that it meant in a trial run."""
    fields = action.__struct_fields__
    return replace(action, **{field: ref for field, ref in trial.pins.items() if field in fields})


def request(session: Session, action: Action, *, trial: Session, reason: Reason) -> None:
    """`trial` has run the action without saving it. What it rolled is thrown away."""
    asker = session.actors[session.active].name if session.active else "A player"
    packed = pack(pinned(action, trial))
    session.events.append(Requested(asker, packed, session.active, reason, trial.descriptions, entries=trial.quoted))
    session.offer("Allow", Allow(session.number), once="a", look="good")
    session.offer("Refuse", Refuse(session.number), once="a", look="danger")


@handles
async def ask_gm(session: Session, action: AskGm) -> None:
    wanted = unpack(action.action)
    trial = session.afresh()
    trial.approver = session.user
    await perform(trial, wanted)  # so that a GM is not asked for what could not be done anyway
    request(session, wanted, trial=trial, reason=action.reason)


@handles
async def allow(session: Session, action: Allow) -> None:
    """Runs the request as the player who made it, with no more than their rights. Its entry is that player's."""
    entry, asked = await _requested(session, action.request)
    session.approver = session.user
    session.user = entry.user
    session.is_gm = False
    session.active = asked.active
    session.rights.clear()
    await perform(session, unpack(asked.action))


@handles
async def refuse(session: Session, action: Refuse) -> None:
    await _requested(session, action.request)
    session.events.append(Refused(action.request))


async def _requested(session: Session, number: int) -> tuple[Entry, Requested]:
    for entry in map(Entry.read, await session.journal.numbered([number])):
        for asked in entry.events_of(Requested):
            return entry, asked
    raise Refusal("That request is no longer there.")
