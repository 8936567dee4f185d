"""Undo, written once, on what the journal holds of each record before and after."""

from msgspec import Raw, json

from bot.refusal import Refusal
from bot.rules.events import Answered, Who
from bot.store.draft import MAX_BYTES, MAX_RECORDS, NULL, SHARED_TABLES, TABLES, Change
from bot.store.servers import Settings
from bot.table.core.action import Action
from bot.table.core.entry import Entry
from bot.table.core.events import AboutEntries, Called
from bot.table.core.handlers import handles
from bot.table.core.offers import button
from bot.table.core.reading import can_read, entry_numbered
from bot.table.core.refusals import Stuck
from bot.table.core.session import Session
from bot.table.steps.blows import block_button
from bot.table.steps.playing import tell_who_is_played

MAX_CHAIN = 100
MAX_REOPENED = 10


class Undo(Action, frozen=True, tag="undo"):
    nature = "record"
    anywhere = True
    asked_as = "an undo"
    entry: int | None = None
    through: int | None = None  # the last of the dependent entries that a GM has agreed to undo as well


class Undid(AboutEntries, frozen=True):
    """The first of `entries` was asked for, and the rest depended on it."""

    reopened: tuple[Who, ...] = ()  # whose blows wait again


class DependedOn(Stuck):
    """Its card says what each entry was, where the reader may know."""

    def __init__(self, numbers: list[int], readable: list[Entry], *, as_gm: bool) -> None:
        offers = [button(f"Undo all {len(numbers)}", Undo(numbers[0], numbers[-1]), look="danger")] if as_gm else []
        super().__init__(f"Later play depends on entry #{numbers[0]}.", *offers)
        self.numbers = numbers
        self.readable = readable


@handles
async def undo(session: Session, action: Undo) -> None:
    target = await _target(session, action.entry)
    session.pin("entry", target.number)
    session.quoted = (target.number,)
    numbers = await _with_dependents(session, target.number)
    chain = [Entry.read(row) for row in reversed(await session.journal.numbered(numbers))]
    readable = [entry for entry in chain if can_read(session, entry)]
    if len(chain) > 1 and not session.is_gm:
        raise DependedOn(numbers, readable, as_gm=False)
    changes = await _changes_of(session, numbers)  # a GM is not offered what would be too much
    if len(chain) > 1 and action.through != numbers[-1]:
        raise DependedOn(numbers, readable, as_gm=True)
    await _require_rights(session, target)
    for change in reversed(changes):
        await _revert(session, change)
    for number in numbers:
        session.journal.mark_undone(number)
    if all(entry.audience == "self" for entry in chain):
        session.audience = "self"
    reopened = list({event.defender.id: event.defender for event in target.events_of(Answered)}.values())[:MAX_REOPENED]
    session.events.append(Undid(tuple(reopened), entries=tuple(numbers)))
    await tell_who_is_played(session, changes)
    session.offers += map(block_button, reopened)
    session.events += [Called(defender.user) for defender in reopened if defender.user not in (0, session.user)]


async def _target(session: Session, number: int | None) -> Entry:
    if number is None:
        for row in await session.journal.own_live(limit=1):
            return Entry.read(row)
        raise Refusal("You have nothing to undo in this campaign.")
    entry = await entry_numbered(session, number)
    if entry.user != session.user:
        session.require_gm("undo someone else's action")
    if entry.state == "undone":
        raise Refusal(f"That is spent: entry #{number} is already undone.")
    if entry.state == "final":
        raise Refusal(f"Entry #{number} cannot be undone: it is a plain roll, a request or an undo.")
    return entry


async def _require_rights(session: Session, entry: Entry) -> None:
    """Undoing something takes the right to do it, now."""
    if "gm" in entry.body.rights:
        session.require_gm(f"undo entry #{entry.number}, since it took a GM to do")
    if "town" in entry.body.rights and not entry.body.approved:
        await session.require_town("Undoing what was done in town")
    if entry.body.faces:
        session.trust("undoing a roll")


async def _with_dependents(session: Session, first: int) -> list[int]:
    """The entry, and each later one that read or changed what one of them changed, in order.

    A player cannot undo the later ones, so for a player it stops at the first.
    """
    footprint = await session.journal.footprint(first)
    numbers, size = [first], footprint.size
    searched: set[str] = set()
    waiting: set[int] = set()
    while True:
        if subjects := set(footprint.changed) - searched:
            searched |= subjects
            waiting.update(await session.journal.dependents(subjects, after=numbers[-1], limit=MAX_CHAIN))
        if not waiting:
            return numbers
        numbers.append(min(waiting))
        waiting.remove(numbers[-1])
        if not session.is_gm:
            return numbers
        if len(numbers) + len(waiting) > MAX_CHAIN:
            raise Refusal(f"More than {MAX_CHAIN} later actions depend on entry #{first}, too many to undo at once.")
        footprint = await session.journal.footprint(numbers[-1])
        size += footprint.size
        if size > MAX_BYTES:
            raise _too_much(numbers)


async def _changes_of(session: Session, numbers: list[int]) -> list[Change]:
    changes = [change for number in numbers for change in await session.journal.changes(number)]
    if len(numbers) > 1 and len(changes) > MAX_RECORDS:
        raise _too_much(numbers)
    return changes


def _too_much(numbers: list[int]) -> Refusal:
    first, last = numbers[0], numbers[-1]
    return Refusal(f"Too much has been built on entry #{first} to undo it all at once. Undo entry #{last} first.")


async def _revert(session: Session, change: Change) -> None:
    draft = session.draft
    if change.table in SHARED_TABLES and not draft.has_reverted(change.address):
        now = await draft.reader.first(TABLES[change.table].document, scope=change.scope, id=change.id)
        if json.decode(now or NULL) != json.decode(change.after):
            raise Refusal("That cannot be undone: it has since been changed from another campaign or server.")
    if change.table == "settings":
        before, after = _campaigns(change.before), _campaigns(change.after)
        for campaign in after.keys() - before.keys():
            if await session.journal.has_been_played(campaign):
                raise Refusal(f"That cannot be undone: {after[campaign]} has been played since.")
    draft.revert(change)


def _campaigns(settings: Raw) -> dict[int, str]:
    return (json.decode(settings, type=Settings | None) or Settings()).campaigns
