"""Items, wherever they are kept. Those in a pack are usually read and saved with their actor."""

from typing import Self

from msgspec import Struct

from bot.rules.items import Item
from bot.store.draft import Draft
from bot.store.sql import Query
from bot.store.subjects import actor_subject, item_subject
from bot.text.names import fold

ARMORY, PILE = 0, -1  # holders that are not actors


class ItemRecord(Struct, frozen=True, omit_defaults=True):
    key: str
    holder: int
    item: Item
    damaged: bool = False  # repeated here so that SQL need not know the rules

    @classmethod
    def of(cls, item: Item, holder: int) -> Self:
        return cls(fold(item.name), holder, item, item.damaged)


class ItemName(Struct, frozen=True):
    id: int
    key: str
    magic: int


class Alike(Struct, frozen=True):
    """Damaged items that cost the same to repair."""

    example: Item
    count: int


def _items(where: str) -> Query[ItemRecord]:
    return Query(ItemRecord, f"SELECT doc FROM items WHERE scope = :edition AND {where}", column="doc")


_OF_KIND = "holder = :holder AND (:kind IS NULL OR kind = :kind OR :kind = 'damaged' AND damaged)"
_IN_SIGHT = "(:as_gm OR holder NOT IN (SELECT id FROM actors WHERE actors.scope = :edition AND monster))"

_BY_ID = _items("id IN (SELECT value FROM json_each(:ids)) ORDER BY id")
_NAMED = _items("holder = :holder AND key IN (SELECT value FROM json_each(:keys)) ORDER BY +id")
_HELD = _items(f"{_OF_KIND} ORDER BY key, id LIMIT :limit OFFSET :skip")
_TRIED = _items("holder = :holder AND json_extract(doc, '$.item.tried')")
_ANYWHERE = _items(f"(id = :id OR key IN (SELECT value FROM json_each(:keys))) AND {_IN_SIGHT}")
_COUNT = Query(int, f"SELECT count(*) AS total FROM items WHERE scope = :edition AND {_OF_KIND}", column="total")
_DAMAGE = Query(
    Alike,
    """SELECT json_extract(doc, '$.item') AS example, count(*) AS count FROM items
    WHERE scope = :edition AND holder = :holder AND damaged
    GROUP BY kind, json_extract(doc, '$.item.price', '$.item.quality', '$.item.durability')""",
)
_NAMES = "SELECT id, key, ifnull(json_extract(doc, '$.item.magic'), 0) AS magic FROM items WHERE scope = :edition"
_HELD_NAMES = Query(ItemName, f"{_NAMES} AND {_OF_KIND} ORDER BY key, id")
_NAMES_IN_SIGHT = Query(ItemName, f"{_NAMES} AND {_IN_SIGHT}")


class Items:
    """Where a method takes a `kind`, it is a kind of item, or "damaged"."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    async def by_id(self, ids: list[int]) -> list[ItemRecord]:
        return await self._find(_BY_ID, ids=ids)

    async def named(self, holder: int, keys: set[str]) -> list[ItemRecord]:
        return await self._find(_NAMED, holder=holder, keys=list(keys))

    async def held(self, holder: int, kind: str | None = None, *, skip: int = 0, limit: int = -1) -> list[Item]:
        """In order of name."""
        return [record.item for record in await self._find(_HELD, holder=holder, kind=kind, skip=skip, limit=limit)]

    async def tried(self, holder: int) -> list[Item]:
        """Those that have had their field repair."""
        return [record.item for record in await self._find(_TRIED, holder=holder)]

    async def anywhere(self, *, keys: list[str], item_id: int | None, as_gm: bool) -> list[ItemRecord]:
        """Those with that id, or one of those keys. Only a GM looks into monsters' packs."""
        return await self._find(_ANYWHERE, keys=keys, id=item_id, as_gm=as_gm)

    async def count(self, holder: int, kind: str | None = None) -> int:
        return await self._draft.reader.one(_COUNT, edition=self._draft.edition, holder=holder, kind=kind)

    async def damage_summary(self, holder: int) -> list[Alike]:
        return await self._draft.reader.all(_DAMAGE, edition=self._draft.edition, holder=holder)

    async def held_names(self, holder: int, kind: str | None = None) -> list[ItemName]:
        return await self._draft.reader.all(_HELD_NAMES, edition=self._draft.edition, holder=holder, kind=kind)

    async def names_in_sight(self, *, as_gm: bool) -> list[ItemName]:
        return await self._draft.reader.all(_NAMES_IN_SIGHT, edition=self._draft.edition, as_gm=as_gm)

    def remember(self, stored: ItemRecord) -> ItemRecord | None:
        """None if this action has deleted it."""
        return self._draft.remember(self._draft.address("items", stored.item.id), stored)

    def put(self, item: Item, holder: int) -> None:
        subjects = [item_subject(item.id)]
        if holder > 0:
            subjects.append(actor_subject(holder))
        self._draft.put(self._draft.address("items", item.id), ItemRecord.of(item, holder), *subjects)

    def delete(self, item: Item) -> None:
        self._draft.put(self._draft.address("items", item.id), None, item_subject(item.id))

    def holder_of(self, item: Item) -> int | None:
        """Of an item that this action has read."""
        record: ItemRecord | None = self._draft.current(self._draft.address("items", item.id))
        return record.holder if record else None

    async def _find(self, query: Query[ItemRecord], **parameters: object) -> list[ItemRecord]:
        stored = await self._draft.reader.all(query, edition=self._draft.edition, **parameters)
        return [record for record in map(self.remember, stored) if record]
