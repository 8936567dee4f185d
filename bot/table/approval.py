"""Actions that wait for a GM's click."""

import inspect
from typing import Any

from bot.refusal import Refusal
from bot.store import queries
from bot.table.actions import ACTIONS, action
from bot.table.events import Entry, Requested
from bot.table.lookup import shown
from bot.table.session import Session


def request(s: Session, name: str, args: tuple[Any, ...], reason: str) -> None:
    s.undoable = False
    options = list(inspect.signature(ACTIONS[name].run).parameters)[1:]
    given = [
        f"{option}: {shown(value) if isinstance(value, str) else value}"
        for option, value in zip(options, args, strict=False)
        if value
    ]
    asker = s.unit.actors[s.active].name if s.active else "A player"
    s.note("question", f"{asker} asks the GM: {name.replace('_', ' ')}", *given, f"This needs a GM's click: {reason}.")
    s.events.append(Requested(name, args, s.active, reason))
    s.offer("Allow", allow, s.number, once="a", look="good")
    s.offer("Refuse", refuse, s.number, once="a", look="danger")


@action("record")
async def ask_gm(s: Session, name: str, *args: Any) -> None:
    if name not in ACTIONS:
        raise Refusal("That button is from another version of Splinter. Use the command instead.")
    request(s, name, args, "the party is not in town")


@action(gm=True)
async def allow(s: Session, number: int) -> None:
    """Runs the request as the player who made it, with no more than their rights."""
    entry, asked = await _requested(s, number)
    if ACTIONS[asked.action].gm:
        raise Refusal("A player cannot ask for that.")
    s.user, s.gm, s.active, s.approved = entry.user, False, asked.active, True
    await ACTIONS[asked.action].run(s, *asked.args)


@action("record", gm=True)
async def refuse(s: Session, number: int) -> None:
    await _requested(s, number)
    s.note("question", f"The GM says no to request #{number}", "Nothing changed.")


async def _requested(s: Session, number: int) -> tuple[Entry, Requested]:
    for entry in map(Entry.read, await s.unit.ask(queries.ENTRY, number)):
        for event in entry.body.events:
            if isinstance(event, Requested):
                return entry, event
    raise Refusal("That request is no longer there.")
