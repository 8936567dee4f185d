"""Characters and monsters, each read and saved with what they carry."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.items import Item
from bot.store.draft import Draft
from bot.store.items import ItemRecord, Items
from bot.store.sql import Query
from bot.store.subjects import actor_subject, name_subject
from bot.text.names import fold

MAX_PACK = 500  # items, which are all read with their actor. A stack is one
BLOWS_AT_ONCE = 200
# An actor is read whole, so a crowd who all had their full share of blows, gear and notes would take too long.
CROWD, MOST_BLOWS_IN_A_CROWD, MOST_TEXT_IN_A_CROWD = 25, 5000, 3_000_000


class ActorRecord(Struct, frozen=True):
    key: str
    actor: Actor  # without its items

    @classmethod
    def of(cls, actor: Actor) -> Self:
        return cls(fold(actor.name), replace(actor, items=()))


class ActorRow(Struct, frozen=True):
    doc: ActorRecord
    items: list[ItemRecord]


class Listed(Struct, frozen=True):
    """An actor, as far as lookups and autocomplete need one."""

    id: int
    key: str
    name: str
    user: int | None
    monster: bool
    hidden: bool
    hp: int
    max_hp: int
    group: str | None


def _actors(where: str) -> Query[ActorRow]:
    return Query(ActorRow, f"SELECT doc, items FROM actors_with_items WHERE scope = :edition AND {where} ORDER BY +id")


def _ids(where: str) -> Query[int]:
    return Query(int, f"SELECT id FROM actors WHERE scope = :edition AND {where} ORDER BY +id", column="id")


_BY_ID = _actors("id IN (SELECT value FROM json_each(:ids))")
_YET_TO_ACT = _actors("id IN (SELECT value FROM json_each(:ids)) AND json_extract(doc, '$.actor.acted') IS NOT TRUE")
_BY_KEY = _actors("key = :key")
_OF_USER = _ids("user = :user")
_OF_SIDE = _ids("monster = :monster")
_WITH_BLOWS = _actors("""id IN (
    SELECT id FROM (
        SELECT id, sum(blows) OVER (ORDER BY id) - blows AS earlier_blows FROM actors WHERE scope = :edition AND blows
    ) WHERE earlier_blows < :most_blows)""")
_WITH_CONDITIONS = _ids("conditions")
_COUNT_BLOWS = Query(int, "SELECT ifnull(sum(blows), 0) AS total FROM actors WHERE scope = :edition", column="total")
_TEXT_LENGTH = Query(
    int,
    """SELECT (SELECT ifnull(sum(length(doc)), 0) FROM actors WHERE scope = :edition)
        + (SELECT ifnull(sum(length(doc)), 0) FROM items WHERE scope = :edition AND carrier > 0) AS total""",
    column="total",
)

_LISTED = """
    SELECT id, key, user, monster, hidden, hp, json_extract(doc, '$.actor.name') AS name,
        json_extract(doc, '$.actor.max_hp') AS max_hp, json_extract(doc, '$.actor.group') AS "group"
    FROM actors WHERE scope = :edition AND (:with_hidden OR NOT hidden) AND key GLOB :pattern"""
_WANTED = f"{_LISTED} AND (:user IS NULL OR user = :user) AND (:monster IS NULL OR monster = :monster)"
_ROSTER = Query(Listed, _LISTED)
_SUGGESTED = Query(
    Listed,
    f"""{_WANTED} AND monster = :monsters_first AND hp > 0
    UNION ALL {_WANTED} AND NOT (monster = :monsters_first AND hp > 0) LIMIT 25""",
)
_IDS_IN_ANY_EDITION = Query(
    int,
    """SELECT actors.id FROM editions JOIN actors ON scope = editions.id
    WHERE campaign = :campaign AND key = :key AND (:with_hidden OR NOT hidden)""",
    column="id",
)


class Actors:
    def __init__(self, draft: Draft, items: Items) -> None:
        self._draft = draft
        self._items = items
        self.loaded: dict[int, Actor] = {}  # as this action now has them
        self._deleted: set[int] = set()
        self._stood: set[int] = set()  # when the action began

    def __getitem__(self, actor_id: int) -> Actor:
        return self.loaded[actor_id]

    # Reading

    async def by_id(self, ids: Iterable[int]) -> list[Actor]:
        """In the order given, without those who are gone."""
        return await self._among(list(ids), _BY_ID)

    async def yet_to_act(self, ids: Iterable[int]) -> list[Actor]:
        """Those who have acted are not even read."""
        return [actor for actor in await self._among(list(ids), _YET_TO_ACT) if not actor.acted]

    async def _among(self, ids: list[int], query: Query[ActorRow]) -> list[Actor]:
        if missing := [actor_id for actor_id in ids if actor_id not in self.loaded]:
            if len(missing) > CROWD:
                await self._require_light_crowd()
            await self._find(query, ids=missing)
        return [self.loaded[actor_id] for actor_id in ids if actor_id in self.loaded]

    async def by_key(self, key: str) -> Actor | None:
        await self._find(_BY_KEY, key=key)
        return next((actor for actor in self.loaded.values() if fold(actor.name) == key), None)

    async def of_user(self, user: int) -> list[Actor]:
        return await self._find_by_ids(_OF_USER, user=user)

    async def characters(self) -> list[Actor]:
        return await self._find_by_ids(_OF_SIDE, monster=False)

    async def monsters(self) -> list[Actor]:
        """The hidden too."""
        return await self._find_by_ids(_OF_SIDE, monster=True)

    async def with_blows(self) -> list[Actor]:
        """The first of them, until they hold `BLOWS_AT_ONCE` between them."""
        return await self._find(_WITH_BLOWS, most_blows=BLOWS_AT_ONCE)

    async def with_conditions(self) -> list[Actor]:
        return await self._find_by_ids(_WITH_CONDITIONS)

    async def count_blows(self) -> int:
        """As it was when the action began."""
        return await self._draft.reader.one(_COUNT_BLOWS, edition=self._draft.edition)

    async def roster(self, *, with_hidden: bool, pattern: str = "*") -> list[Listed]:
        """Those whose key fits the GLOB pattern, as they were when the action began."""
        draft = self._draft
        return await draft.reader.all_together(_ROSTER, edition=draft.edition, with_hidden=with_hidden, pattern=pattern)

    async def suggested(
        self,
        *,
        with_hidden: bool,
        monsters_first: bool,
        pattern: str = "*",
        user: int | None = None,
        monster: bool | None = None,
    ) -> list[Listed]:
        """At most 25, starting with those of one side who stand. `user` and `monster` narrow them."""
        return await self._draft.reader.all(
            _SUGGESTED,
            edition=self._draft.edition,
            with_hidden=with_hidden,
            monsters_first=monsters_first,
            pattern=pattern,
            user=user,
            monster=monster,
        )

    async def ids_in_any_edition(self, key: str, *, with_hidden: bool) -> list[int]:
        """An import gives everyone a new id."""
        draft = self._draft
        return await draft.reader.all(_IDS_IN_ANY_EDITION, campaign=draft.campaign, key=key, with_hidden=with_hidden)

    def remember(self, row: ActorRow) -> None:
        stored = row.doc.actor
        if stored.id in self.loaded or stored.id in self._deleted:
            return
        self._draft.remember(self._draft.address("actors", stored.id), row.doc)
        records = map(self._items.remember, row.items)
        items = [record.item for record in records if record and record.holder == stored.id]
        items.sort(key=attrgetter("id"))
        self.loaded[stored.id] = replace(stored, items=tuple(items))
        if not stored.down:
            self._stood.add(stored.id)

    def felled(self) -> list[Actor]:
        """Those whom this action has brought down, by whatever means."""
        return [actor for actor in self.loaded.values() if actor.down and actor.id in self._stood]

    async def _require_light_crowd(self) -> None:
        if (waiting := await self.count_blows()) > MOST_BLOWS_IN_A_CROWD:
            raise Refusal(
                f"{waiting:,} blows are waiting, and that needs there to be at most {MOST_BLOWS_IN_A_CROWD:,}. "
                "Use /gm settle first."
            )
        text = await self._draft.reader.one(_TEXT_LENGTH, edition=self._draft.edition)
        if text > MOST_TEXT_IN_A_CROWD:
            raise Refusal(
                f"Everyone's attacks, gear and notes take {text:,} characters, and a command on a crowd can read "
                f"{MOST_TEXT_IN_A_CROWD:,}. Use /gm remove on some monsters first, one by one."
            )

    async def _find_by_ids(self, ids: Query[int], **parameters: object) -> list[Actor]:
        """For what may be a crowd: it is weighed first, and nobody is read twice."""
        return await self.by_id(await self._draft.reader.all_together(ids, edition=self._draft.edition, **parameters))

    async def _find(self, query: Query[ActorRow], **parameters: object) -> list[Actor]:
        rows = await self._draft.reader.all_together(query, edition=self._draft.edition, **parameters)
        for row in rows:
            self.remember(row)
        return [self.loaded[row.doc.actor.id] for row in rows if row.doc.actor.id in self.loaded]

    # Changing

    def depend_on(self, actor: Actor) -> Actor:
        """The action now concerns this actor: it shows in their log, and is private while they are hidden."""
        self._draft.subjects.read.add(actor_subject(actor.id))
        return actor

    def depends_on_hidden(self) -> bool:
        hidden = [actor_subject(actor.id) for actor in self.loaded.values() if actor.hidden]
        return not self._draft.subjects.read.isdisjoint(hidden)

    def put(self, actor: Actor) -> Actor:
        """Items that left the pack are deleted, unless they are put somewhere else."""
        old = self.loaded.get(actor.id)
        if actor is old:
            return actor
        if len(actor.items) > MAX_PACK and (old is None or len(actor.items) > len(old.items)):
            raise Refusal(f"A pack holds at most {MAX_PACK} items, and that would leave {actor.name} with more.")
        self.loaded[actor.id] = actor
        subjects = [actor_subject(actor.id)]
        if old is None:
            subjects.append(name_subject(actor.name))
        elif old.name != actor.name:
            subjects += [name_subject(old.name), name_subject(actor.name)]
        self._draft.put(self._draft.address("actors", actor.id), ActorRecord.of(actor), *subjects)
        if old is None or old.items is not actor.items:
            self._put_pack(actor.id, old=old.items if old else (), new=actor.items)
        return actor

    def delete(self, actor: Actor) -> None:
        old = self.loaded.pop(actor.id)
        self._deleted.add(actor.id)
        self._put_pack(actor.id, old=old.items, new=())
        self._draft.put(self._draft.address("actors", actor.id), None, actor_subject(actor.id), name_subject(old.name))

    def _put_pack(self, holder: int, *, old: tuple[Item, ...], new: tuple[Item, ...]) -> None:
        gone = {item.id: item for item in old}
        for item in new:
            if gone.pop(item.id, None) is not item:
                self._items.put(item, holder)
        for item in gone.values():
            self._draft.subjects.changed.add(actor_subject(holder))
            if self._items.holder_of(item) == holder:
                self._items.delete(item)
