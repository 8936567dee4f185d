"""An export follows the records' declarations, so a new field cannot be left out of it."""

import json

import msgspec
import pytest
from msgspec import inspect

from bot.content.catalog.entries import Content
from bot.dice.die import Die
from bot.rules.actors import Actor
from bot.rules.fight import Fight
from bot.rules.items import Item
from bot.rules.monsters import Breed
from bot.store.departed import Departed
from bot.store.parts import PART_NAMES
from bot.table.export.documents import from_document, to_document
from bot.table.export.fields import held_by, without_none
from bot.table.export.keys import SET_APART, TOP_PARTS

# Fields that the writer and the reader carry in their own way, which test_transfer covers, or that are made anew.
CARRIED_APART = {
    "Actor": {"id", "items", "scores", "chosen"},
    "Blow": {"id"},
    "Departed": {"key"},
    "Fight": {"id", "step"},
    "Turn": {"monsters"},
}


def unusual(kind, default=None):
    """A value within the field's bounds that is not its default."""
    kind = without_none(kind)
    if held_by(kind) == "actor":
        return 7
    if isinstance(kind, inspect.Metadata):
        kind = kind.type
    match kind:
        case inspect.BoolType():
            return not default
        case inspect.IntType():
            return next(value for value in (kind.ge or 1, (kind.ge or 1) + 1) if value != default)
        case inspect.StrType():
            return "Odd"
        case inspect.LiteralType():
            return next(value for value in kind.values if value != default)
        case inspect.VarTupleType():
            return (unusual(kind.item_type),)
        case inspect.StructType() if kind.cls is Die:
            return Die(2, 4, 1)
        case inspect.StructType() if kind.cls is Content:
            return Content(tables={"any": {"weapon": 1}})
        case inspect.StructType():
            apart = CARRIED_APART.get(kind.cls.__name__, ())
            fields = {f.name: unusual(f.type, f.default) for f in kind.fields if f.name not in apart}
            return kind.cls(**{f.name: 0 for f in kind.fields if f.name in apart and f.required} | fields)
    raise AssertionError(f"no example of {kind}")


@pytest.mark.parametrize("record", [Item, Actor, Breed, Fight, Departed, *TOP_PARTS])
def test_a_round_trip_drops_no_field(record):
    full = unusual(inspect.type_info(record))
    written = json.loads(msgspec.json.encode(to_document(full, {7: "Odd"})))
    assert from_document(written, record, {"odd": 7}) == full


def test_every_part_is_exported_and_nothing_else_is_set_apart():
    assert set(PART_NAMES) == {Fight, *TOP_PARTS}
    apart = {record.__name__: set(fields) for record, fields in SET_APART.items()}
    assert apart == CARRIED_APART | {"Item": {"quarters"}}
