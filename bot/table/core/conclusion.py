"""From a finished action to its journal entry and its report."""

import time
from collections import defaultdict

from msgspec import Raw, json

from bot.store import servers
from bot.store.draft import NULL, TABLES, Change
from bot.store.journal import ADD_ENTRY, State
from bot.store.sql import Writes
from bot.table.core.entry import Body, Entry
from bot.table.core.history import record_deeds
from bot.table.core.limits import LIMITS, require_room
from bot.table.core.reading import with_quoted
from bot.table.core.report import Report
from bot.table.core.session import Session

ENTRY_BYTES = 300  # about what an entry's other columns and its indexes take


async def without_saving(session: Session) -> Report:
    entry = await _entry(session, number=0) if session.events else None
    return _report(session, entry, campaign=session.draft.campaign if session.context else None)


async def with_saving(session: Session) -> tuple[Report, Writes]:
    """An action with no events has only shown something, such as a quote, and leaves no entry."""
    if not session.events:
        return await without_saving(session), Writes()
    draft, caller = session.draft, session.caller
    record_deeds(session)
    changes = draft.changes()
    if added := [change for change in changes if change.before == NULL]:
        await _check_limits(session, changes)
    _write_parents(session)
    draft.write(changes)
    entry = await _entry(session, number=session.number)
    # Nothing depends on what cannot be undone.
    changed = draft.subjects.changed if session.undoable else set()
    touched = draft.subjects.read | changed if session.undoable else set()
    body = json.encode(entry.body)
    journaled = json.encode(changes)
    # An undo saves no more than its entry did, and may be what a server at its limit needs most.
    if not draft.is_undoing:
        new_records = sum(len(change.after) for change in added)
        session.services.database.allowance.spend(caller.server, ENTRY_BYTES + len(body) + len(journaled) + new_records)
    draft.writes.add(
        ADD_ENTRY,
        campaign=draft.campaign,
        number=entry.number,
        interaction=caller.interaction,
        user=entry.user,
        approver=session.approver,
        audience=entry.audience,
        state=entry.state,
        once=caller.once,
        touched=touched,
        changed=changed,
        body=Raw(body),
        changes=Raw(journaled),
    )
    report = _report(session, entry, campaign=draft.campaign)
    report.stale = _stale_messages(session, changes)
    return report, draft.writes


async def of_repeat(session: Session, number: int) -> Report:
    """Discord delivered an interaction again, so it gets the answer that it had."""
    (row,) = await session.journal.numbered([number])
    entry = await with_quoted(session, Entry.read(row))
    private = entry.audience != "all"
    return Report(
        campaign=session.draft.campaign, entry=entry, offers=entry.body.offers, private=private, for_gm=session.is_gm
    )


async def _entry(session: Session, *, number: int) -> Entry:
    if session.audience == "all" and session.actors.depends_on_hidden():
        session.audience = "gm"
    body = Body(
        at=int(time.time()),
        events=session.events,
        offers=[] if session.view else session.offers,
        faces=session.faces.rolled,
        typed=session.faces.typed_used,
        left_over=session.faces.left_over,
        approved=session.approver is not None,
        rights=sorted(session.rights),
        by="GM" if session.is_gm else "",
    )
    if playing := session.actors.loaded.get(session.active):
        body.by = playing.name
    state: State = "done" if session.undoable and number else "final"
    return await with_quoted(session, Entry(number, session.user, session.audience, state, body))


def _report(session: Session, entry: Entry | None, *, campaign: int | None) -> Report:
    public = session.view_is_public if session.view else session.audience == "all"
    return Report(
        campaign=campaign,
        entry=entry,
        view=session.view,
        offers=session.offers,
        gm_offers=session.gm_offers,
        private=not public,
        for_gm=session.is_gm,
        secret_options=session.secret_options,
        fresh=entry is not None,
    )


def _write_parents(session: Session) -> None:
    draft, caller, context = session.draft, session.caller, session.context
    if context is None:
        draft.writes.add(
            servers.ADD_SERVER,
            id=caller.server,
            home=draft.campaign,
            personal=caller.personal,
            commands_only=caller.commands_only,
        )
        draft.writes.add(servers.ADD_CAMPAIGN, id=draft.campaign, server=caller.server)
    if context is None or draft.next_id != context.next_id:
        draft.writes.add(servers.SET_NEXT_ID, id=draft.campaign, next_id=draft.next_id)
    if context is None or not context.known:
        session.store_user(caller.user)


async def _check_limits(session: Session, changes: list[Change]) -> None:
    growth: defaultdict[tuple[str, int], int] = defaultdict(int)
    for change in changes:
        if change.table not in LIMITS:
            continue
        if change.before == NULL:
            growth[change.table, change.scope] += 1
        elif change.after == NULL:
            growth[change.table, change.scope] -= 1
    for (table, scope), more in growth.items():
        if more > 0:
            require_room(table, await session.draft.reader.one(TABLES[table].count, scope=scope) + more)


def _stale_messages(session: Session, changes: list[Change]) -> list[str]:
    changed = {change.id if change.table == "parts" else change.table for change in changes}
    stale = []
    if changed & {"fight", "current_editions"} or (session.in_fight and changed):
        stale.append("tracker")
    if changed & {"items", "purse", "current_editions"}:
        stale.append("board")
    return stale
