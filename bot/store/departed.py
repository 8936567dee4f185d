"""Characters who died or retired. Each is kept under the id that they had."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.bounds import Name, Small
from bot.store.draft import Draft
from bot.store.sql import Query
from bot.store.subjects import actor_subject
from bot.text.names import fold


class Departed(Struct, frozen=True, omit_defaults=True):
    name: Name
    dead: bool = False  # or else retired
    class_name: Annotated[str, Meta(max_length=60)] = ""
    level: Small = 1
    hireling: bool = False
    kills: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0
    felled_by: Annotated[str, Meta(max_length=200)] = ""
    key: str = ""  # the folded name, so that a search need not fold thousands. 2.0.0 wrote none

    def keyed(self) -> Self:
        return replace(self, key=fold(self.name))


class DepartedRow(Struct, frozen=True):
    id: int  # below 0 for one who came in an import
    doc: Departed


class DepartedName(Struct, frozen=True):
    id: int
    name: str
    dead: bool


def _names(where: str) -> Query[DepartedName]:
    return Query(
        DepartedName,
        f"""SELECT id, json_extract(doc, '$.name') AS name, json_type(doc, '$.dead') IS 'true' AS dead FROM departed
        WHERE {where} ORDER BY rowid DESC LIMIT :limit""",
    )


_KEY = "coalesce(json_extract(doc, '$.key'), fold(json_extract(doc, '$.name')))"
_NAMED = _names(f"scope = :edition AND {_KEY} IN (SELECT value FROM json_each(:keys))")
_LIKE = _names(f"scope = :edition AND instr({_KEY}, :part)")
_NAMED_IN_OTHER_EDITIONS = _names(
    f"scope IN (SELECT id FROM editions WHERE campaign = :campaign AND id != :edition) AND {_KEY} = :key"
)
_ONE = Query(DepartedRow, "SELECT id, doc FROM departed WHERE scope = :edition AND id = :id")
_PAGE = Query(
    DepartedRow, "SELECT id, doc FROM departed WHERE scope = :edition ORDER BY rowid DESC LIMIT :skip, :limit"
)
_COUNT = Query(int, "SELECT count(*) AS total FROM departed WHERE scope = :edition", column="total")


class Departures:
    """Lists start with whoever left last."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def add(self, actor_id: int, departed: Departed) -> None:
        self._draft.put(self._draft.address("departed", actor_id), departed.keyed(), actor_subject(actor_id))

    async def by_id(self, actor_id: int) -> DepartedRow | None:
        return await self._draft.reader.first(_ONE, edition=self._draft.edition, id=actor_id)

    async def last_named(self, keys: list[str]) -> DepartedName | None:
        return await self._draft.reader.first(_NAMED, edition=self._draft.edition, keys=keys, limit=1)

    async def like(self, part_of_key: str, *, limit: int) -> list[DepartedName]:
        return await self._draft.reader.all(_LIKE, edition=self._draft.edition, part=part_of_key, limit=limit)

    async def named_in_other_editions(self, key: str, *, limit: int) -> list[DepartedName]:
        draft = self._draft
        return await draft.reader.all(
            _NAMED_IN_OTHER_EDITIONS, campaign=draft.campaign, edition=draft.edition, key=key, limit=limit
        )

    async def count(self) -> int:
        return await self._draft.reader.one(_COUNT, edition=self._draft.edition)

    async def page(self, *, skip: int, limit: int) -> list[DepartedRow]:
        return await self._draft.reader.all(_PAGE, edition=self._draft.edition, skip=skip, limit=limit)
