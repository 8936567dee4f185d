"""Where an export's keys differ from the records' own fields. Any other field is exported under its own name."""

from typing import Any

from msgspec import Struct

from bot.rules.actors import Actor, Blow
from bot.rules.fight import Fight, Turn
from bot.rules.house import HouseRules
from bot.rules.items import Item
from bot.rules.monsters import Breed
from bot.store.departed import Departed
from bot.store.named import BREEDS, RANDOM_TABLES, NamedKind
from bot.store.parts import Alarm, OwnContent, Policy, Purse, Scene
from bot.table.core.limits import MAX_UPLOAD

FORMAT = 1
MAX_UNPACKED = 4 * MAX_UPLOAD

# Each field of these parts is a key at the top of the file.
TOP_PARTS = (Policy, Purse, Scene, Alarm, OwnContent)
# Each of these keys holds a list of named records.
NAMED_LISTS: dict[str, NamedKind[Any]] = {"bestiary": BREEDS, "tables": RANDOM_TABLES}

RENAMED: dict[type[Struct], dict[str, str]] = {
    Actor: {"user": "player", "natural_ad": "ad", "routines": "attacks"},
    Alarm: {"sides": "alarm_die"},
    Breed: {"routines": "attacks"},
    Fight: {"user": "gm"},
    Item: {"id": "number", "tried": "field_repair_tried"},
    Purse: {"coins": "party_coins"},
    Scene: {"place": "scene"},
}
# Written even at their defaults, and required in an import. Any other field is left out at its default.
ALWAYS: dict[type[Struct], tuple[str, ...]] = {
    Actor: ("coins",),
    Alarm: ("sides",),
    Fight: ("order", "round", "current", "turns"),
    Item: ("quality", "durability", "price"),
    Policy: ("rules", "trust"),
    Purse: ("coins",),
    Scene: ("place",),
}
# Written even at their defaults.
STATED: dict[type[Struct], tuple[str, ...]] = {
    HouseRules: ("to_hit", "damage", "wear", "splinter_on", "blocking", "crits", "fumbles"),
}
# Ids that mean nothing in another campaign, and fields that the writer and the reader give another form.
SET_APART: dict[type[Struct], tuple[str, ...]] = {
    Actor: ("id", "items", "scores", "chosen"),
    Blow: ("id",),
    Departed: ("key",),
    Fight: ("id", "step"),
    Item: ("quarters",),
    Turn: ("monsters",),
}
