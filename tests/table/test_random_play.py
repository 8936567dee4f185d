"""Random commands and button presses against a real database, then undo until nothing is left."""

import itertools
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bot.app import client  # noqa: F401  (registers every action)
from bot.cards import narrator
from bot.cards.controls import read_press
from bot.cards.message import compose
from bot.dice import sources
from bot.refusal import Refusal
from bot.store import queries
from bot.store.database import Database
from bot.store.records import TABLES
from bot.store.schema import prepare
from bot.table import runner
from bot.table.events import Entry
from bot.table.export_reader import read_export
from bot.table.export_writer import write_export
from bot.table.house import VALUES
from bot.table.session import Caller
from bot.table.views import Job, Snapshot

SERVER, GM, PLAYERS = 1, 10, (11, 12)
NAMES = ("Ada", "Bram", "Cy", "Goblin 1", "g2", "Ogre", "Wretch")
ITEMS = ("Sword", "Dagger", "Plate", "Shield", "Short Sword", "Bow")


def commands(pick):
    who, other, item, rule = pick(NAMES), pick(NAMES), pick(ITEMS), pick(list(VALUES))
    by = pick([None, who])
    return [
        *[("attack", other, None, by, pick([0, 1]), 0, None, pick([None, "2 1 1", "9 1 1", "3"]))] * 8,
        *[("create_character", pick(NAMES[:3]), None, pick([None, 40]), None, pick([False, False, True]))] * 3,
        *[("add_monster", pick(["Goblin", "Ogre", "Wretch"]), pick([1, 2]), pick([False, False, True]))] * 2,
        *[("gm_give", pick([who, "armory"]), item), ("block", pick([item, "none"]), pick([1, 3]), by)] * 2,
        *[(name, item, by) for name in ("equip", "unequip", "drop", "stash", "take", "sell", "claim")],
        *[(name, by) for name in ("rest", "join_fight", "quit_fight", "sheet", "log")],
        *[(name, who) for name in ("retire_character", "use_character", "reveal", "remove")],
        *[
            (name,)
            for name in ("settle", "loot", "end_fight", "next_turn", "list_armory", "undo", "undo", "show_fight")
        ],
        ("attack", "party", "all", pick(["Goblins", "monsters"])),
        ("damage", other, None, by),
        ("ready", None, by),
        ("find", "any", None, by),
        ("repair", pick([item, "all", "armory"]), pick(["smith", "field"]), by),
        ("give", item, other, by),
        ("buy", item, 1, by),
        ("rename_item", item, pick(ITEMS), by),
        ("add_supply", "Rope", None, 2, by),
        ("hp", pick(["-1d8", "+5", "=0"]), by),
        ("pool_coins", pick(["3", "-2"]), by),
        ("gm_coins", pick([who, "party"]), "50"),
        ("correct_item", item, None, pick([0, 1])),
        ("edit_character", by, other, [None] * 6, None, None, pick(["one", "ask"])),
        ("assign_character", who, pick(PLAYERS)),
        ("start_fight", None, pick(["side", "individual"])),
        ("set_rules", None, rule, pick(VALUES[rule])),
        ("set_scene", pick(["town", "town", "dungeon"])),
        ("alarm", "raise"),
        ("name_gm", 77, None, pick([True, False])),
        ("save_macro", "stab", pick(["d4", "d6"])),
        ("undo", pick(range(1, 150))),
        pick([("confirm_reset",), ("import",), ("check", "str"), ("roll", "d20+@str")]),
    ]


class Game:
    def __init__(self, database):
        self.database, self.ids, self.buttons = database, itertools.count(1000), []

    async def run(self, user, name, *args, press=None):
        caller = Caller(SERVER, 2, user, next(self.ids), manager=user == GM)
        if press:
            caller.campaign, caller.once = press.campaign, press.once
        report = await runner.run(self.database, caller, name, args)
        if not isinstance(report.shown, Snapshot | Job):
            controls = [control for row in compose(report, caller.interaction).rows for control in row["components"]]
            for control in controls:
                self.buttons += [(control["custom_id"], [option["value"]]) for option in control.get("options", [])[:2]]
                self.buttons += [(control["custom_id"], [])] * ("options" not in control)
        return report.shown

    def sql(self, query):
        with closing(sqlite3.connect(self.database.path)) as connection:
            return connection.execute(query).fetchall()

    def state(self):
        return {table: sorted(self.sql(f"SELECT scope, id, doc FROM {table}"), key=str) for table in TABLES}

    async def export(self):
        return write_export((await self.run(GM, "export")).tables, 10**7)[1]

    async def reimport(self):
        before = await self.export()
        staged = await self.run(GM, "stage_import", *read_export(before, "export.json"))
        await self.run(GM, "confirm_import", staged.number)
        assert json.loads(await self.export()) == json.loads(before)

    def wealth(self):
        coins = (
            "SELECT total(json_extract(doc, '$.actor.coins')) + (SELECT total(json_extract(doc, '$.coins')) FROM parts)"
        )
        return self.sql(f"{coins} FROM actors"), self.sql("SELECT id FROM items ORDER BY id")


MOVES_ONLY = {"attack", "block", "equip", "stash", "take", "claim", "give", "pool_coins", "loot", "end_fight"}
MOVES_ONLY |= {"retire_character", "stash_loot", "rest", "settle"}


@pytest.mark.parametrize("seed", range(5))
async def test_undoing_everything_ends_where_it_began(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(sources._system, "_read", chance.randbytes)
    sources._system.discard_buffer()
    narrator._next.clear()  # it draws from the same dice
    prepare(tmp_path / "game.db")
    game = Game(await Database.open(tmp_path / "game.db"))
    try:
        await game.run(PLAYERS[0], "create_character", "Ada", None, 60)
        start, done = game.state(), Counter()
        await game.run(PLAYERS[1], "create_character", "Bram", None, 60)
        await game.run(GM, "gm_give", "Bram", "Shield")
        await game.run(GM, "add_monster", "Goblin", 2)
        for _ in range(400):
            user, press = chance.choice([GM, GM, *PLAYERS]), None
            name, *args = chance.choice(commands(chance.choice))
            if chance.random() < 0.3:
                press = read_press(*chance.choice(game.buttons[-25:]), user)
                name, args = press.action, ["Newcomer"] * (press.action == "quick_character") + list(press.args)
            if name == "import":
                await game.reimport()
                continue
            if name in ("undo", "allow") and 1 in args[:1]:
                continue  # the first entry is the start
            before, wealth = game.state(), game.wealth()
            shown = await game.run(user, name, *args, press=press)
            if not isinstance(shown, Entry):
                assert game.state() == before
            elif name == "undo" and not game.sql("SELECT 1 FROM journal WHERE number = 1 AND state = 'done'"):
                start = {table: [] for table in TABLES}
            elif name in MOVES_ONLY:
                assert game.wealth() == wealth
            done[name] += isinstance(shown, Entry)
            assert game.sql("SELECT key FROM actors GROUP BY key HAVING count(*) > 1") == []
        assert done["attack"] and len(+done) >= 15
        await game.reimport()
        for number, user in game.sql(
            "SELECT number, user FROM journal WHERE state = 'done' AND number > 1 ORDER BY 1 DESC"
        ):
            own = game.sql(f"SELECT 1 FROM journal WHERE number = {number} AND audience = 'self'")
            shown = await game.run(user if own else GM, "undo", number)
            assert not isinstance(shown, Refusal), shown
        assert game.state() == start
        assert await game.database.reader.ask(queries.COUNT["actors"], 1000) == len(start["actors"])
    finally:
        await game.database.close()
