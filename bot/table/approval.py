"""Actions that wait for a GM's click."""

import inspect
from typing import Any

from bot.refusal import Refusal
from bot.rules.actors import SCORES
from bot.store import queries
from bot.table.actions import ACTIONS, UNKNOWN_BUTTON, action
from bot.table.events import Entry, Requested
from bot.table.lookup import public_name, shown
from bot.table.session import Session


async def _describe(s: Session, option: str, value: Any) -> str:
    """An option as the GM should read it. Buttons give ids where a command gives names."""
    if isinstance(value, list):
        return ", ".join(f"{name.upper()} {score}" for name, score in zip(SCORES, value, strict=True) if score)
    if isinstance(value, int) and option in ("target", "by", "item", "weapon", "piece"):
        names = [public_name(actor) for actor in await s.unit.actors_by_id([value])]
        names += [kept.item.name for kept in await s.unit.find_items(queries.ITEMS_BY_ID, [value])]
        return "".join(f"{option}: {name}" for name in names)
    return f"{option}: {shown(value) if isinstance(value, str) else value}"


async def request(s: Session, name: str, args: tuple[Any, ...], reason: str) -> None:
    s.undoable = False
    options = list(inspect.signature(ACTIONS[name].run).parameters)[1:]
    given = [await _describe(s, option, value) for option, value in zip(options, args, strict=False) if value]
    asker = s.unit.actors[s.active].name if s.active else "A player"
    s.note("question", f"{asker} asks the GM: {name.replace('_', ' ')}", *given, f"This needs a GM's click: {reason}.")
    s.events.append(Requested(name, args, s.active, reason))
    s.offer("Allow", allow, s.number, once="a", look="good")
    s.offer("Refuse", refuse, s.number, once="a", look="danger")


@action("record")
async def ask_gm(s: Session, name: str, *args: Any) -> None:
    if name not in ACTIONS:
        raise Refusal(UNKNOWN_BUTTON)
    await request(s, name, args, "the party is not in town")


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
