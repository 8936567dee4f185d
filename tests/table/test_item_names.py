"""Reading only a shortlist of the armory must find what reading all of it would."""

import random

import pytest

from bot.rules.items import Item, with_magic
from bot.store.items import ItemName
from bot.table.lookup.item_names import items_named, shortlist
from bot.text.names import fold

NAMES = (
    "Sword",
    "Swordbreaker",
    "The Sword of Dusk",
    "Épée",
    "Knife",
    "Chain",
    "Blade 3",
    "Blade 31",
    "Long " * 11 + "sword",
)
TYPED = ("sw", "sword +1", "+1 sword", "sw +1", "swords", "knives", "epee", "chain mail", "b3", "sword of", "#4", "zz")


@pytest.mark.parametrize("seed", range(40))
def test_the_shortlist_holds_all_that_the_text_names(seed):
    chance = random.Random(seed)
    items = [
        with_magic(Item(chance.choice(NAMES), "weapon", id=number), chance.choice((0, 0, 1, -1)), chance.random() < 0.5)
        for number in range(1, 13)
    ]
    names = [ItemName(item.id, fold(item.name), item.magic) for item in items]
    for typed in (*TYPED, *(item.label for item in items), *(f"{item.label} #{item.id}" for item in items)):
        listed = shortlist(typed, names)
        assert items_named(typed, [item for item in items if item.id in listed]) == items_named(typed, items), typed
