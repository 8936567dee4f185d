"""One action's working copy of a campaign: what it has read, and what it means to change."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct, json

from bot.refusal import Refusal
from bot.store.sql import Query, Reader, Statement, Writes

T = TypeVar("T")
NULL = Raw(b"null")
SHARED_TABLES = ("settings", "macros")  # other campaigns change these too, so one journal cannot vouch for them
# What one action may change, so that it cannot hold the writer for long.
MAX_RECORDS = 2500
MAX_BYTES = 3 << 20
EVERYTHING = "*"  # the subject of an import or a reset
_encode = json.Encoder().encode


class RecordTable:
    """Every kind of record is a JSON document in a table of (scope, id, doc), so one mechanism saves and undoes all."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.document = Query(Raw, f"SELECT doc FROM {name} WHERE scope = :scope AND id = :id", column="doc")
        self.count = Query(int, f"SELECT count(*) AS total FROM {name} WHERE scope = :scope", column="total")
        self.save = Statement(f"""
            INSERT INTO {name} (scope, id, doc) SELECT scope, id, doc FROM batch WHERE true
            ON CONFLICT (scope, id) DO UPDATE SET doc = excluded.doc""")
        self.delete = Statement(f"DELETE FROM {name} WHERE (scope, id) IN (SELECT scope, id FROM batch)")


# The scope of these is an edition of a campaign.
EDITION_TABLES = ("parts", "actors", "items", "deeds", "breeds", "random_tables", "departed")
TABLES = {name: RecordTable(name) for name in (*EDITION_TABLES, "current_editions", "settings", "macros")}


class Address(Struct, frozen=True, gc=False):
    table: str
    scope: int
    id: int | str


class Change(Struct, frozen=True, array_like=True):
    """One record before and after, as the journal keeps it. `null` is no record."""

    table: str
    scope: int
    id: int | str
    before: Raw
    after: Raw

    @property
    def address(self) -> Address:
        return Address(self.table, self.scope, self.id)


@dataclass(slots=True)
class Subjects:
    """What an action concerns, such as one actor or the purse. Undo uses them to find what depends on what."""

    read: set[str]
    changed: set[str]


class Draft:
    """Nothing is written until the action has finished, so a refusal at any point changes nothing."""

    def __init__(self, reader: Reader, *, campaign: int, edition: int, next_id: int) -> None:
        self.reader = reader
        self.campaign = campaign
        self.edition = edition
        self.next_id = next_id
        self.subjects = Subjects(read=set(), changed=set())
        self.writes = Writes()  # rows that are not records, and so are not undone
        self._stored: dict[Address, Any] = {}
        self._staged: dict[Address, Any] = {}
        self._reverted: dict[Address, Change] = {}

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def address(self, table: str, record_id: int | str) -> Address:
        return Address(table, self.edition, record_id)

    def has_read(self, address: Address) -> bool:
        return address in self._stored

    def remember(self, address: Address, stored: T) -> T:
        """Notes a record as the database has it, and gives it back as this action now has it."""
        current: T = self._staged.get(address, self._stored.setdefault(address, stored))
        return current

    def current(self, address: Address) -> Any:
        return self._staged.get(address, self._stored.get(address))

    def put(self, address: Address, record: Struct | None, *subjects: str) -> None:
        """Stages a record, or with None its deletion. One that was never remembered is new."""
        if record != self.current(address):
            self._staged[address] = record
            self.subjects.changed.update(subjects)
            if len(self._staged) > MAX_RECORDS:
                raise Refusal(f"One action can change at most {MAX_RECORDS:,} things. Do it in parts.")

    def revert(self, change: Change) -> None:
        """Stages the opposite of a journaled change. Give the changes newest first."""
        newest = self._reverted.get(change.address)
        now = newest.before if newest else change.after
        self._reverted[change.address] = Change(change.table, change.scope, change.id, before=now, after=change.before)

    def has_reverted(self, address: Address) -> bool:
        return address in self._reverted

    @property
    def is_undoing(self) -> bool:
        return bool(self._reverted)

    def changes(self) -> list[Change]:
        changes = [change for change in self._reverted.values() if change.before != change.after]
        size = 0
        for address, record in self._staged.items():
            stored = self._stored.get(address)
            if record != stored:
                before, after = Raw(_encode(stored)), _checked(record)
                changes.append(Change(address.table, address.scope, address.id, before, after))
                size += max(len(before), len(after))
                if size > MAX_BYTES:
                    raise Refusal(f"One action can change at most {MAX_BYTES >> 20} MB of records. Do it in parts.")
        return changes

    def write(self, changes: list[Change]) -> None:
        for change in changes:
            table = TABLES[change.table]
            if change.after == NULL:
                self.writes.add(table.delete, scope=change.scope, id=change.id)
            else:
                self.writes.add(table.save, scope=change.scope, id=change.id, doc=change.after)


def _checked(record: Struct | None) -> Raw:
    """A record outside its declared bounds could never be read again, so it is refused before it is saved."""
    document = _encode(record)
    try:
        json.decode(document, type=type(record))
    except msgspec.ValidationError as error:
        raise Refusal(f"That would take a figure past its limit: {error}.") from None
    return Raw(document)
