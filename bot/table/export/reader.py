"""From an export file to checked records. It runs in a worker, and refuses what is wrong before anything is saved."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from bot.content.catalog.catalog import catalog_for
from bot.refusal import Refusal, about
from bot.rules.actors import SCORES, Actor
from bot.rules.bounds import Score
from bot.rules.items import Item
from bot.store.actors import MAX_PACK
from bot.store.departed import Departed
from bot.store.items import ARMORY, PILE, ItemRecord
from bot.store.parts import PART_NAMES, OwnContent
from bot.store.servers import Member
from bot.table.core.limits import require_room
from bot.table.export.bundle import Bundle, Census, read_fight
from bot.table.export.checks import checked_actor, checked_item
from bot.table.export.documents import Document, converted, from_document
from bot.table.export.keys import FORMAT, NAMED_LISTS, TOP_PARTS
from bot.table.export.parsing import parse_export, pieces_of
from bot.text.names import fold, quoted, visible

_Lines = list[tuple[Annotated[int, Meta(ge=0, le=2**36)], Annotated[str, Meta(max_length=300)]]]


class _Lists(Struct):
    characters: list[Document]
    armory: list[Document]
    loot: list[Document] = []
    fight: Document | None = None


def read_export(data: bytes, filename: str) -> Bundle:
    document = parse_export(data, filename)
    if not isinstance(document, dict) or "format" not in document:
        raise Refusal("That is not a Splinter export: it has no format number. Make one with /gm export.")
    if document["format"] not in (FORMAT, str(FORMAT)):
        raise Refusal(
            f"That export's format is not {FORMAT}. It may be from a newer Splinter: ask the host to upgrade."
        )
    with about("That export cannot be used"):
        return _Reader(document).bundle()


def _documents(document: Document, key: str) -> list[Document]:
    documents: list[Document] = converted(document.get(key) or [], list[Document], key=key)
    return documents


def _require_unique(names: Iterable[str], what: str) -> None:
    for key, count in Counter(map(fold, names)).items():
        if count > 1:
            raise Refusal(f"It has two {what} called {quoted(key)}.")


class _Reader:
    def __init__(self, export: Document) -> None:
        self._export = export
        self._lists: _Lists = converted(export, _Lists)
        self._items: list[ItemRecord] = []
        self._deeds: list[tuple[int, bytes]] = []
        self._weapon_ids: dict[int, int] = {}  # by number

    def bundle(self) -> Bundle:
        lists = self._lists
        require_room("actors", len(lists.characters))
        self._read_gear()
        stashed = self._stash_overflow()
        packs: dict[int, list[Item]] = {}
        for record in self._items:
            packs.setdefault(record.holder, []).append(record.item)
        actors = []
        for actor_id, character in enumerate(lists.characters, 1):
            with about(quoted(character.get("name"))):
                actors.append(self._actor(character, actor_id, packs.get(actor_id, [])))
        _require_unique((actor.name for actor in actors), "characters or monsters")
        users = {actor.user for actor in actors}
        if lists.fight is not None:
            users.add(read_fight(lists.fight, actors).user)
        others = [*self._parts(), *self._named_records(), *self._departed()]
        census = Census(
            actors=len(actors),
            items=len(self._items),
            breeds=len(_documents(self._export, "bestiary")),
            players=tuple(Member(user) for user in sorted(users) if user),
            stashed=stashed,
        )
        return Bundle(
            census,
            actors=[json.encode(replace(actor, items=())) for actor in actors],
            items=[json.encode(record) for record in self._items],
            deeds=self._deeds,
            others=others,
            fight=lists.fight,
        )

    def _read_gear(self) -> None:
        held = [(ARMORY, gear) for gear in self._lists.armory] + [(PILE, gear) for gear in self._lists.loot]
        for holder, character in enumerate(self._lists.characters, 1):
            held += [(holder, gear) for gear in converted(character.get("items"), list[Document], key="items")]
        require_room("items", len(held))
        read = []
        for holder, gear in held:
            with about(quoted(gear.get("name"))):
                read.append((self._item(gear, carried=holder > 0), holder, self._history(gear)))
        # Items keep their order. Those added by hand have no number, and come last.
        read.sort(key=lambda found: (not found[0].id, found[0].id))
        for item_id, (item, holder, history) in enumerate(read, len(self._lists.characters) + 1):
            if item.id and item.kind == "weapon":
                self._weapon_ids[item.id] = item_id
            self._items.append(ItemRecord.of(replace(item, id=item_id), holder))
            self._deeds += [(item_id, lines) for lines in history]

    def _stash_overflow(self) -> int:
        """Earlier releases had no limit on a pack. What is in use stays, and then the oldest. Returns how many go."""
        in_use = {record.item.id for record in self._items if record.item.equipped or record.item.readied}
        carried: Counter[int] = Counter()
        stashed = 0
        for place, record in sorted(enumerate(self._items), key=lambda pair: pair[1].item.id not in in_use):
            carried[record.holder] += 1
            if record.holder not in (ARMORY, PILE) and carried[record.holder] > MAX_PACK:
                self._items[place] = ItemRecord.of(checked_item(record.item, carried=False), ARMORY)
                stashed += 1
        return stashed

    @staticmethod
    def _item(gear: Document, *, carried: bool) -> Item:
        item = from_document(gear, Item, {})
        if item.natural:
            raise Refusal("Natural gear cannot be an item.")
        if item.kind == "weapon" and gear.get("die") is None:
            raise Refusal("A weapon needs a die.")
        if item.kind == "armor" and gear.get("blocks") is None:
            raise Refusal("Armor needs blocks.")
        if converted(gear.get("max_durability"), int, key="max_durability") != item.max_durability:
            raise Refusal(f"At that quality its max_durability must be {item.max_durability}.")
        return checked_item(item, carried=carried)

    @staticmethod
    def _history(gear: Document) -> list[bytes]:
        pieces = []
        for piece in pieces_of(gear.pop("history", None)):
            lines = converted(piece, _Lines, key="history")
            pieces.append(json.encode([(at, visible(text)) for at, text in lines]))
        return pieces

    def _actor(self, character: Document, actor_id: int, items: list[Item]) -> Actor:
        actor = from_document(character, Actor, {})
        scores = converted(character.get("scores") or {}, dict[str, Score], key="scores")
        if scores and not scores.keys() >= set(SCORES):
            raise Refusal(f"It needs scores for all of {', '.join(SCORES)}.")
        blows = []
        for blow_id, blow in enumerate(actor.blows, 1):
            weapon = replace(checked_item(blow.weapon, carried=True), id=self._weapon_ids.get(blow.weapon.id, 0))
            blows.append(replace(blow, id=blow_id, weapon=weapon, damage=max(1, blow.damage)))
        whole = replace(
            actor,
            id=actor_id,
            items=tuple(items),
            blows=tuple(blows),
            scores=tuple(scores[score] for score in SCORES) if scores else (),
            chosen=int(converted(character.get("active") or False, bool, key="active")),
        )
        return checked_actor(whole)

    def _parts(self) -> Iterable[tuple[str, int | str, bytes]]:
        for kind in TOP_PARTS:
            part: Any = from_document(self._export, kind, {})
            if isinstance(part, OwnContent):
                catalog_for(part.content)
            if part != kind():
                yield "parts", PART_NAMES[kind], json.encode(part)

    def _departed(self) -> Iterable[tuple[str, int | str, bytes]]:
        """Their ids are below 0, which puts them before any who leave later."""
        documents = _documents(self._export, "departed")
        require_room("departed", len(documents))
        for departed_id, document in enumerate(documents, -len(documents)):
            with about(quoted(document.get("name"))):
                yield "departed", departed_id, json.encode(from_document(document, Departed, {}).keyed())

    def _named_records(self) -> Iterable[tuple[str, int | str, bytes]]:
        for key, kind in NAMED_LISTS.items():
            documents = _documents(self._export, key)
            require_room(kind.table, len(documents))
            records = []
            for document in documents:
                with about(quoted(document.get("name"))):
                    records.append(from_document(document, kind.record, {}))
            _require_unique((record.name for record in records), f"entries in {key}")
            yield from ((kind.table, fold(record.name), json.encode(record)) for record in records)
