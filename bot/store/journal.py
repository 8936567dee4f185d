"""The journal: who did what, what came of it, and each record before and after."""

from typing import Literal

from msgspec import Raw, Struct

from bot.store.draft import EVERYTHING, Change, Draft
from bot.store.sql import Query, Statement
from bot.store.steps import one_step

Audience = Literal["all", "gm", "self"]
State = Literal["done", "undone", "final"]  # only "done" can be undone


class JournalRow(Struct, frozen=True):
    number: int
    user: int
    audience: Audience
    state: State
    body: Raw


class Footprint(Struct, frozen=True):
    changed: list[str]  # subjects
    size: int  # of the whole entry


ADD_ENTRY = Statement("""
    INSERT INTO journal
        (campaign, number, interaction, user, approver, audience, state, once, touched, changed, body, changes)
    SELECT campaign, number, interaction, user, approver, audience, state, once, touched, changed, body, changes
    FROM batch""")
NEXT_STEP = Query(
    int,
    one_step("""SELECT number AS id, length(body) + length(changes) AS size FROM journal
        WHERE campaign = :campaign AND number > :after ORDER BY number"""),
    column="id",
)
_MARK_UNDONE = Statement("""
    UPDATE journal SET state = 'undone', once = NULL
    WHERE (campaign, number) IN (SELECT campaign, number FROM batch)""")


def _entries(where: str) -> Query[JournalRow]:
    return Query(
        JournalRow,
        f"""SELECT number, user, audience, state, body FROM journal
        WHERE campaign = :campaign AND {where} ORDER BY number DESC LIMIT :limit""",
    )


# What a GM did in secret is for whoever is a GM now, so a former one loses sight of it.
_READABLE = "(audience = 'all' OR iif(audience = 'gm', :as_gm, user = :user))"
_NUMBERED = _entries("number IN (SELECT value FROM json_each(:numbers))")
_NEWEST = _entries(f"number < :before AND {_READABLE}")
_NEWEST_ABOUT = Query(
    int,
    f"""SELECT touches.number FROM touches JOIN journal USING (campaign, number)
    WHERE campaign = :campaign AND subject = :subject AND touches.number < :before AND {_READABLE}
    ORDER BY touches.number DESC LIMIT :limit""",
    column="number",
)
_LIVE = _entries(f"state = 'done' AND {_READABLE}")
_LIVE_BY_USER = _entries(f"state = 'done' AND user = :user AND {_READABLE}")
_LIVE_BY_APPROVER = _entries(f"state = 'done' AND approver = :user AND {_READABLE}")
_FOOTPRINT = Query(
    Footprint,
    """SELECT changed, length(body) + length(changes) AS size FROM journal
    WHERE campaign = :campaign AND number = :number""",
)
_CHANGES = Query(
    list[Change], "SELECT changes FROM journal WHERE campaign = :campaign AND number = :number", column="changes"
)
_LIVE_ABOUT = Query(
    int,
    """SELECT DISTINCT touches.number FROM touches CROSS JOIN journal USING (campaign, number)
    WHERE campaign = :campaign AND subject IN (SELECT value FROM json_each(:subjects))
        AND touches.number > :after AND state = 'done' LIMIT :limit""",
    column="number",
)
_LIVE_AFTER = Query(
    int,
    """SELECT number FROM journal WHERE campaign = :campaign AND number > :after AND state = 'done'
    ORDER BY number LIMIT :limit""",
    column="number",
)
_COUNT_BY_USER = Query(
    int, "SELECT count(*) AS total FROM journal WHERE campaign = :campaign AND user = :user", column="total"
)


class Journal:
    """Lists of entries come newest first. A live entry is one that can still be undone."""

    def __init__(self, draft: Draft, *, user: int, as_gm: bool) -> None:
        self._draft = draft
        self._reader = draft.reader
        self._viewer = {"campaign": draft.campaign, "user": user, "as_gm": as_gm}

    async def numbered(self, numbers: list[int]) -> list[JournalRow]:
        """Whoever may read them."""
        return await self._reader.all(_NUMBERED, campaign=self._draft.campaign, numbers=numbers, limit=len(numbers))

    async def newest(self, *, before: int, limit: int, about: list[str] | None = None) -> list[JournalRow]:
        if about is None:
            return await self._reader.all(_NEWEST, before=before, limit=limit, **self._viewer)
        numbers: set[int] = set()
        for subject in about:
            numbers.update(
                await self._reader.all(_NEWEST_ABOUT, before=before, limit=limit, subject=subject, **self._viewer)
            )
        return await self.numbered(sorted(numbers, reverse=True)[:limit])

    async def live(self, *, limit: int) -> list[JournalRow]:
        return await self._reader.all(_LIVE, limit=limit, **self._viewer)

    async def own_live(self, *, limit: int) -> list[JournalRow]:
        """What the user did, and what they allowed others to do."""
        rows = await self._reader.all(_LIVE_BY_USER, limit=limit, **self._viewer)
        if self._viewer["as_gm"]:
            rows += await self._reader.all(_LIVE_BY_APPROVER, limit=limit, **self._viewer)
        by_number = {row.number: row for row in rows}
        return [by_number[number] for number in sorted(by_number, reverse=True)[:limit]]

    async def footprint(self, number: int) -> Footprint:
        return await self._reader.one(_FOOTPRINT, campaign=self._draft.campaign, number=number)

    async def changes(self, number: int) -> list[Change]:
        return await self._reader.one(_CHANGES, campaign=self._draft.campaign, number=number)

    async def dependents(self, subjects: set[str], *, after: int, limit: int) -> list[int]:
        """Live entries after that one which read or changed any of the subjects, in no order."""
        campaign = self._draft.campaign
        if EVERYTHING in subjects:
            return await self._reader.all(_LIVE_AFTER, campaign=campaign, after=after, limit=limit)
        return await self._reader.all(
            _LIVE_ABOUT, campaign=campaign, subjects=[*subjects, EVERYTHING], after=after, limit=limit
        )

    async def has_live_about(self, subject: str) -> bool:
        campaign = self._draft.campaign
        return bool(await self._reader.all(_LIVE_ABOUT, campaign=campaign, subjects=[subject], after=0, limit=1))

    async def has_been_played(self, campaign: int) -> bool:
        return bool(await self._reader.all(_LIVE_AFTER, campaign=campaign, after=0, limit=1))

    async def count_own(self) -> int:
        return await self._reader.one(_COUNT_BY_USER, **self._viewer)

    def mark_undone(self, number: int) -> None:
        """This frees the button that it spent."""
        self._draft.writes.add(_MARK_UNDONE, campaign=self._draft.campaign, number=number)
