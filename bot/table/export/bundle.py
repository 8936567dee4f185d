"""An import that has been read and checked, on its way from the worker into a new edition."""

from collections.abc import Iterator

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from bot.refusal import Refusal, about, within
from bot.rules.actors import Actor
from bot.rules.fight import Fight
from bot.rules.items import Item
from bot.store.actors import ActorRecord
from bot.store.editions import Record
from bot.store.items import ItemRecord
from bot.store.parts import PART_NAMES
from bot.store.servers import Member
from bot.table.export.documents import Document, from_document
from bot.text.names import fold


class Census(Struct, frozen=True):
    actors: int
    items: int
    breeds: int
    players: tuple[Member, ...]
    stashed: int = 0  # items that go to the armory, from packs that were over the limit

    @property
    def ids(self) -> int:
        """One for each actor and item, and one for the fight."""
        return self.actors + self.items + 1


class Bundle(Struct, frozen=True):
    """Ids run from 1. The bulk is JSON, so that the bot takes it apart only a step at a time."""

    census: Census
    actors: list[bytes]  # each an Actor, without its items
    items: list[bytes]  # each an ItemRecord
    deeds: list[tuple[int, bytes]]  # an item's id, and some lines of its history
    others: list[tuple[str, int | str, bytes]]  # the table, id and document of each record that holds no ids
    fight: Document | None

    @property
    def size(self) -> int:
        documents = [*self.actors, *self.items, *(lines for _, lines in self.deeds)]
        return sum(map(len, documents)) + sum(len(document) for _, _, document in self.others)


def records_of(bundle: Bundle, *, first_id: int) -> Iterator[Record]:
    shift = first_id - 1

    def moved(item: Item) -> Item:
        return replace(item, id=item.id + shift) if item.id else item

    actors = []
    for document in bundle.actors:
        actor = json.decode(document, type=Actor)
        blows = tuple(replace(blow, weapon=moved(blow.weapon)) for blow in actor.blows)
        actor = replace(actor, id=actor.id + shift, blows=blows)
        yield Record("actors", actor.id, ActorRecord.of(actor))
        actors.append(replace(actor, blows=(), routines=(), conditions=(), notes=""))  # only what a fight needs
    for document in bundle.items:
        record = json.decode(document, type=ItemRecord)
        holder = record.holder + shift if record.holder > 0 else record.holder
        yield Record("items", record.item.id + shift, ItemRecord.of(moved(record.item), holder))
    for deed_id, (item_id, lines) in enumerate(bundle.deeds, -len(bundle.deeds)):
        yield Record("deeds", deed_id, Raw(json.encode({"item": item_id + shift, "lines": Raw(lines)})))
    for table, record_id, document in bundle.others:
        yield Record(table, record_id, Raw(document))
    if bundle.fight is not None:
        fight = replace(read_fight(bundle.fight, actors), id=shift + bundle.census.ids)
        yield Record("parts", PART_NAMES[Fight], fight)


def read_fight(document: Document, actors: list[Actor]) -> Fight:
    with about("The fight"):
        fight = from_document(document, Fight, {fold(actor.name): actor.id for actor in actors if not actor.hidden})
        within("Its current turn", fight.current, 0, len(fight.turns) - 1)
        if len(set(fight.members)) < len(fight.members):
            raise Refusal("It names someone twice.")
    foes = {actor.id for actor in actors if actor.foe}
    return replace(fight, turns=tuple(replace(turn, monsters=turn.members[0] in foes) for turn in fight.turns))
