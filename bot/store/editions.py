"""Editions: whole states of a campaign, of which one is in play.

An import builds a new edition in short steps, beside the one in play. Confirming it, or a reset, changes only which
edition is current. So it is all or nothing, and its undo is a switch back.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from msgspec import Raw, Struct, json

from bot.store.database import Database
from bot.store.draft import EDITION_TABLES, EVERYTHING, TABLES, Address, Draft
from bot.store.schema import connect
from bot.store.sql import Query, Statement, Writes
from bot.store.steps import STEP_BYTES, STEP_ROWS, one_step

UNCONFIRMED_SECONDS = 24 * 3600


class CurrentEdition(Struct, frozen=True):
    """A campaign without one is in its first edition, which has the campaign's id."""

    edition: int


class Record(Struct, frozen=True):
    table: str
    id: int | str
    doc: Struct | Raw


class Unused(Struct, frozen=True):
    id: int
    server: int


_ADD = Statement(
    "INSERT INTO editions (id, campaign, staged_at) SELECT id, campaign, strftime('%s', 'now') FROM batch", stage=3
)
_MARK_READY = Statement("UPDATE editions SET ready = true WHERE id IN (SELECT id FROM batch)")
_MARK_ENTERED = Statement("UPDATE editions SET entry = batch.entry FROM batch WHERE editions.id = batch.id")
_WITHDRAW = Statement("UPDATE editions SET ready = false WHERE entry IS NULL AND id IN (SELECT id FROM batch)")
_DELETE = Statement("DELETE FROM editions WHERE id IN (SELECT id FROM batch)")

_IS_WAITING = Query(
    bool,
    """SELECT EXISTS (
        SELECT 1 FROM editions WHERE id = :id AND campaign = :campaign AND ready AND entry IS NULL
    ) AS waiting""",
    column="waiting",
)
_OF_CAMPAIGN = Query(int, "SELECT id FROM editions WHERE campaign = :campaign", column="id")
# Those that were undone, and uploads that nobody confirmed: for a day, or before the campaign's next upload.
_UNUSED = Query(
    Unused,
    f"""SELECT editions.id, server FROM editions JOIN campaigns ON campaigns.id = campaign
    WHERE staged_at IS NOT NULL AND (:campaign IS NULL OR campaign = :campaign) AND iif(
        entry IS NULL,
        :campaign IS NOT NULL OR staged_at < strftime('%s', 'now') - {UNCONFIRMED_SECONDS},
        (SELECT state FROM journal WHERE journal.campaign = editions.campaign AND number = entry) = 'undone'
    )""",
)
_SOME_IDS = {
    table: Query(
        Raw,
        one_step(f"SELECT json_quote(id) AS id, length(doc) AS size FROM {table} WHERE scope = :edition"),
        column="id",
    )
    for table in EDITION_TABLES
}


def add(draft: Draft, edition: int) -> None:
    draft.writes.add(_ADD, id=edition, campaign=draft.campaign)


async def is_waiting(draft: Draft, edition: int) -> bool:
    """Whether it is whole, and has never been in play."""
    return await draft.reader.one(_IS_WAITING, id=edition, campaign=draft.campaign)


def switch_to(draft: Draft, edition: int, *, entry: int) -> None:
    address = Address("current_editions", draft.campaign, 0)
    draft.remember(address, None if draft.edition == draft.campaign else CurrentEdition(draft.edition))
    draft.put(address, CurrentEdition(edition), EVERYTHING)
    draft.writes.add(_MARK_ENTERED, id=edition, entry=entry)


async def fill(database: Database, *, server: int, edition: int, records: Iterable[Record]) -> None:
    """Give actors before the items that they carry."""
    step, size, rows = Writes(), 0, 0
    for record in records:
        doc = json.encode(record.doc)
        step.add(TABLES[record.table].save, scope=edition, id=record.id, doc=Raw(doc))
        size += len(doc)
        rows += 1
        if size > STEP_BYTES or rows == STEP_ROWS:
            await database.apply_step(server, step)
            step, size, rows = Writes(), 0, 0
    await database.apply(server, step.add(_MARK_READY, id=edition))


async def of_campaign(database: Database, campaign: int) -> list[int]:
    return await database.slow_reader.all(_OF_CAMPAIGN, campaign=campaign)


async def delete_unused(database: Database, *, campaign: int | None = None) -> None:
    """Naming a campaign also withdraws the upload that waits there."""
    for unused in await database.slow_reader.all(_UNUSED, campaign=campaign):
        await database.apply(unused.server, Writes().add(_WITHDRAW, id=unused.id))
        # Asked again, since its GM may have confirmed it a moment ago.
        if unused in await database.slow_reader.all(_UNUSED, campaign=campaign):
            await delete(database, server=unused.server, edition=unused.id)


async def delete(database: Database, *, server: int, edition: int) -> None:
    for table in reversed(EDITION_TABLES):
        while ids := await database.slow_reader.all(_SOME_IDS[table], edition=edition):
            step = Writes()
            for record_id in ids:
                step.add(TABLES[table].delete, scope=edition, id=record_id)
            await database.apply_step(server, step)
    await database.apply(server, Writes().add(_DELETE, id=edition))


def read_whole(path: Path, edition: int) -> dict[str, dict[int | str, str]]:
    """Each table's documents by id, in order, as they stood at one moment. It blocks, so run it in a worker."""
    with closing(connect(path, "ro")) as connection:
        connection.execute("BEGIN")
        return {table: _documents(connection, table, edition) for table in EDITION_TABLES}


def _documents(connection: sqlite3.Connection, table: str, edition: int) -> dict[int | str, str]:
    return dict(connection.execute(f"SELECT id, doc FROM {table} WHERE scope = :id ORDER BY id", {"id": edition}))
