"""Runs an action: one transaction, one journal entry, one report."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.store import retention
from bot.store.sql import Reader, Writes
from bot.table.core import approval, catalogs, conclusion
from bot.table.core.action import Action, pack
from bot.table.core.caller import Caller, Services
from bot.table.core.handlers import perform
from bot.table.core.offers import Offer, button
from bot.table.core.refusals import NeedsGm, Stuck, Unsure
from bot.table.core.report import Report
from bot.table.core.session import Session

T = TypeVar("T")


async def run(services: Services, caller: Caller, action: Action) -> Report:
    return await run_then(services, caller, action, lambda report: report)


async def run_then(services: Services, caller: Caller, action: Action, then: Callable[[Report], T]) -> T:
    """`then` must only prepare the answer: it runs while the action is being saved, which may yet fail."""
    database = services.database
    if not _is_saved(caller, action):
        async with database.reading_turns.take(caller.server):
            return then(await _run_without_saving(services, caller, action))
    while True:
        try:
            return await database.write_then(caller.server, partial(_run_and_save, services, caller, action), then)
        except catalogs.CatalogNeeded as needed:
            building = catalogs.build(needed.content, server=caller.server)
        await building  # out here, so that a burst of commands does not each hold a copy of the content


async def _run_without_saving(services: Services, caller: Caller, action: Action) -> Report:
    database = services.database
    reader = database.slow_reader if action.nature == "search" else database.reader
    session = await _open(services, caller, action, reader)
    if _is_back(session):
        await database.apply(caller.server, retention.note_commands_only(Writes(), caller.server))
    try:
        return await perform(session, action) or await conclusion.without_saving(session)
    except Refusal as refusal:
        return _refused(session, action, refusal)


def _is_saved(caller: Caller, action: Action) -> bool:
    return action.nature in ("change", "record") and (action.saved_anywhere or not caller.personal)


async def _open(services: Services, caller: Caller, action: Action, reader: Reader) -> Session:
    # Most actions are about their `target` and their `by`, so reading those now saves two trips.
    target, by = getattr(action, "target", None), getattr(action, "by", None)
    return await Session.open(services, caller, reader, target=target, by=by)


def _is_back(session: Session) -> bool:
    """Whether a server that seemed to have removed the bot is using its commands."""
    return session.context is not None and session.context.left_at is not None


async def _run_and_save(services: Services, caller: Caller, action: Action, reader: Reader) -> tuple[Report, Writes]:
    session = await _open(services, caller, action, reader)
    context = session.context
    try:
        if context and context.repeats:
            report, writes = await conclusion.of_repeat(session, context.repeats), Writes()
        elif context and context.spent_by:
            raise Refusal(f"That button is spent: it was already used for entry #{context.spent_by}.")
        else:
            await perform(session, action)
            if reason := session.needs_approval:
                trial, session = session, session.afresh()
                approval.request(session, action, trial=trial, reason=reason)
            report, writes = await conclusion.with_saving(session)
    except Refusal as refusal:
        report, writes = _refused(session, action, refusal), Writes()
    if _is_back(session):
        retention.note_commands_only(writes, caller.server)
    return report, writes


def _refused(session: Session, action: Action, refusal: Refusal) -> Report:
    refusal.__traceback__ = None  # its frames hold all that the action read, in a cycle with the report
    campaign = session.draft.campaign if session.context else None
    return Report(campaign=campaign, refusal=refusal, offers=_ways_forward(session, action, refusal))


def _ways_forward(session: Session, action: Action, refusal: Refusal) -> Sequence[Offer]:
    if isinstance(refusal, Stuck):
        return refusal.offers
    if isinstance(refusal, NeedsGm):
        asking = approval.AskGm(pack(approval.pinned(action, session)), refusal.reason)
        return [button("Ask the GM", asking, once="g", look="main")]
    if isinstance(refusal, Unsure) and refusal.field in action.__struct_fields__:
        return [
            button(guess.label, replace(action, **{refusal.field: guess.ref}), once="g") for guess in refusal.guesses
        ]
    return ()
