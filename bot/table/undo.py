"""Undo, written once, on what the journal holds of each record before and after."""

from msgspec import json

from bot.refusal import Refusal
from bot.rules.events import Answered
from bot.store import queries, statements
from bot.store.records import Change, Settings
from bot.store.unit import EVERYTHING
from bot.table.actions import Offer, Stuck, action
from bot.table.events import Called, Entry
from bot.table.headline import headline
from bot.table.journal import entry_numbered, readable
from bot.table.session import Session

MAX_CHAIN = 100
SHARED_TABLES = ("settings", "macros")  # other campaigns change these too, so this journal cannot vouch for them


def _label(entry: Entry, *, secret: bool) -> str:
    return f"#{entry.number}: {'a private action' if secret else headline(entry.body.events)}"


@action("record")
async def undo(s: Session, entry: int | None = None, through: int | None = None) -> None:
    """`through` is the last of the dependent entries that a GM has agreed to undo as well."""
    target = await _target(s, entry)
    chain, changes = await _with_dependents(s, target, follow=s.gm)
    if len(chain) > 1 and (not s.gm or through != chain[-1].number):
        later = "; ".join(_label(other, secret=not readable(s, other)) for other in chain[1:6])
        more = f"; and {len(chain) - 6} more" if len(chain) > 6 else ""
        message = f"Cannot undo {_label(target, secret=False)}. Later play depends on it: {later}{more}."
        if not s.gm:
            raise Refusal(f"{message} That must be undone first, or a GM can undo both.")
        args = (target.number, chain[-1].number)
        raise Stuck(message, Offer(f"Undo all {len(chain)}", "undo", args, look="danger"))
    if target.body.faces:
        s.trust(f"undoing a roll, {_label(target, secret=False)}")
        s.approval_args = (target.number,)
    for change in reversed(changes):
        await _revert(s, change)
    for undone in chain:
        s.unit.write(statements.MARK_UNDONE, s.unit.campaign, undone.number)
    s.audience = "self" if all(undone.audience == "self" for undone in chain) else "all"
    labels = [_label(undone, secret=undone.audience != "all" and s.audience == "all") for undone in chain]
    lines = [f"Also undone: {label}" for label in labels[1:]]
    reopened = {e.defender.id: e.defender for e in target.body.events if isinstance(e, Answered)}
    for defender in list(reopened.values())[:10]:
        lines.append(f"The blow waits for {defender.name} again.")
        s.offer(f"{defender.name}: block", "show_blow", defender.id, look="good")
    s.note("undo", f"Undid {labels[0]}", *lines)
    s.events += [Called(defender.user) for defender in reopened.values() if defender.user not in (0, s.user)]


async def _target(s: Session, number: int | None) -> Entry:
    if number is None:
        for logged in await s.unit.ask(queries.LAST_UNDOABLE, s.user, s.gm):
            return Entry.read(logged)
        raise Refusal("You have nothing to undo in this campaign.")
    entry = await entry_numbered(s, number)
    if entry.user != s.user:
        s.require_gm("undo someone else's action")
    if entry.state == "undone":
        raise Refusal(f"That is spent: entry #{number} is already undone.")
    if entry.state == "final":
        raise Refusal(f"Entry #{number} cannot be undone: it is a plain roll, a request or an undo.")
    return entry


async def _with_dependents(s: Session, target: Entry, *, follow: bool) -> tuple[list[Entry], list[Change]]:
    """The entry, each later one that read or changed what one of them changed, and all their changes in order."""
    chain, changes, keys = [target], [], set[str]()
    while True:
        changed, made = await s.unit.ask(queries.CHANGES, chain[-1].number)
        keys.update(changed)
        changes += made
        if not keys:
            return chain, changes
        later = await s.unit.ask(queries.NEXT_DEPENDENT, chain[-1].number, list(keys), EVERYTHING in keys)
        if not later:
            return chain, changes
        if len(chain) == MAX_CHAIN:
            raise Refusal(
                f"More than {MAX_CHAIN} later actions depend on entry #{target.number}, too many to undo at once."
            )
        chain.append(Entry.read((await s.unit.ask(queries.ENTRY, later))[0]))
        if not follow:
            return chain, changes


async def _revert(s: Session, change: Change) -> None:
    key = (change.table, change.scope, change.id)
    if change.table in SHARED_TABLES:
        now = await s.unit.reader.ask(queries.DOCUMENT[change.table], change.scope, change.id)
        if not s.unit.is_restored(key) and json.decode(now) != json.decode(change.after):
            raise Refusal("That cannot be undone: it has since been changed from another campaign or server.")
    if change.table == "settings":
        before, after = (json.decode(doc, type=Settings | None) or Settings() for doc in (change.before, change.after))
        for campaign in after.campaigns.keys() - before.campaigns.keys():
            if await s.unit.reader.ask(queries.HAS_LIVE_ENTRIES, campaign):
                raise Refusal(f"That cannot be undone: {after.campaigns[campaign]} has been played since.")
    s.unit.restore(Change(*key, change.after, change.before))
