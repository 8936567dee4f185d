"""Finding one character or monster."""

from collections.abc import Mapping

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.store.departed import Departures
from bot.table.core.action import Refs
from bot.table.core.offers import button
from bot.table.core.refusals import Guess, Stuck, Unsure
from bot.table.core.session import Session
from bot.table.lookup.departed import departed_named, fate
from bot.table.lookup.names import (
    MAX_GUESSES,
    MAX_TYPED,
    glob,
    keys_of,
    matches,
    nearest,
    no_such,
    only_a_beginning,
    which_one,
    whole_matches,
)
from bot.table.offered.roster import QuickCharacter
from bot.text.names import fold


def can_see(session: Session, actor: Actor) -> bool:
    return session.is_gm or not actor.hidden


async def actor_with_id(session: Session, actor_id: int) -> Actor:
    if actor_id not in session.actors.loaded:
        await session.actors.by_id([actor_id])
    actor = session.actors.loaded.get(actor_id)
    if actor is None and (departed := await Departures(session.draft).by_id(actor_id)):
        raise Refusal(f"{departed.doc.name} is {fate(dead=departed.doc.dead)}, and no longer in this campaign.")
    if actor is None or not can_see(session, actor):
        raise Refusal("That character or monster is no longer in this campaign.")
    return session.actors.depend_on(actor)


async def actor_named(session: Session, ref: Refs, *, field: str, whole: bool = False) -> Actor:
    """Anyone that the caller may know of. With `whole`, the beginning of a name is only offered."""
    if isinstance(ref, tuple):
        raise Refusal("That takes one character or monster, not several.")
    actor_id = ref if isinstance(ref, int) else await _id_named(session, ref, field=field, whole=whole)
    actor = await actor_with_id(session, actor_id)
    session.pin(field, actor.id, actor.name)
    return actor


async def exactly_named(session: Session, typed: str) -> Actor | None:
    for key in keys_of(typed):
        actor = await session.actors.by_key(key)
        if actor and can_see(session, actor):
            return actor
    return None


async def _id_named(session: Session, typed: str, *, field: str, whole: bool) -> int:
    key = fold(typed[:MAX_TYPED])
    for actor in session.actors.loaded.values():
        if fold(actor.name) == key and can_see(session, actor):
            return actor.id
    same_initial = await session.actors.roster(with_hidden=session.is_gm, pattern=glob(key[:1]) + "*")
    found = matches(typed, same_initial, lambda row: row.key)
    if not found:
        # A name may start with a word that was not typed, as The Tanner does.
        everyone = await session.actors.roster(with_hidden=session.is_gm)
        found = matches(typed, everyone, lambda row: row.key)
    guesses = [Guess(row.name, row.id) for row in found]
    # The name of one who has left must not be taken for the start of somebody else's.
    if not whole_matches(typed, found, lambda row: row.key) and (departed := await departed_named(session, typed)):
        message = f"{departed.name} is {fate(dead=departed.dead)}. Their story is in /log."
        raise Unsure(message, field=field, guesses=guesses[:MAX_GUESSES])
    if len(found) > 1:
        raise which_one(typed, guesses, field=field)
    if not found:
        advice = ""
        if not any(row.monster for row in everyone):
            advice = " A GM adds monsters with /gm monster, or give /attack an ad."
        others = [Guess(row.name, row.id) for row in nearest(typed, everyone, lambda row: row.key)]
        raise no_such(typed, "character or monster", others, field=field, advice=advice)
    if whole and not whole_matches(typed, found, lambda row: row.key):
        raise only_a_beginning(typed, guesses[0], field=field)
    return found[0].id


async def no_character(session: Session, ways: Mapping[str, QuickCharacter] | None = None) -> Stuck:
    """`ways` are buttons, by label, to offer in place of the plain one."""
    hint = " As a GM, you can also act for anyone with the by option." if session.is_gm else ""
    if followers := await session.actors.of_user(session.user):
        hint += f" To play {followers[0].name}, use /character use."
    ways = ways or {"Roll a character": QuickCharacter()}
    return Stuck(
        f"You have no character in this campaign yet. Roll one now, or use /character create.{hint}",
        *(button(label, action, once="c", look="main") for label, action in ways.items()),
    )


async def acting(session: Session, by: Refs | None, *, field: str = "by", whole: bool = False) -> Actor:
    """The caller's active character, or one that they name and control."""
    if by is None and not session.active:
        raise await no_character(session)
    actor = await actor_named(session, session.active if by is None else by, field=field, whole=whole)
    session.require_control(actor)
    return actor
