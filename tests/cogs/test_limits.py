"""The limits that keep one server from slowing, starving or swelling the bot for another."""

import gzip
import json
import sqlite3
import threading
from contextlib import closing

from bot.content.catalog import catalog
from bot.store import actors, allowance, draft
from bot.table.actions.journal import undo
from bot.table.lookup import item_names


async def test_a_server_at_its_daily_limit_can_still_look_undo_and_export(table, monkeypatch):
    export = await table.export()
    await table("ada: /hp amount:-1")
    monkeypatch.setattr(allowance, "DAILY_BYTES", 0)
    for line in ("ada: /attack target:Wretch", "ada: /roll dice:1d6"):
        await table.refused(line, "MB a day")
    before = table.rows()
    assert "MB a day" in await table.load(export)
    assert table.rows() == before
    await table("ada: /character sheet", "ada: /log", "ada: /undo")
    assert await table.export() == export


async def test_play_uses_the_allowance_up(table, monkeypatch):
    monkeypatch.setattr(allowance, "DAILY_BYTES", 15_000)
    answers = [await table.attempt("ada: /roll dice:100d1000") for _ in range(12)]
    assert not answers[0].refused and "MB a day" in answers[-1]


async def test_one_action_changes_only_so_much(table, monkeypatch):
    monkeypatch.setattr(draft, "MAX_RECORDS", 10)
    await table.refused("gm: /gm monster name:Goblin count:11", "at most 10 things")
    await table("gm: /gm monster name:Goblin count:2")
    monkeypatch.setattr(draft, "MAX_BYTES", 200)
    await table.refused("gm: /gm monster name:Goblin count:2", "Do it in parts")


async def test_a_chain_too_large_to_undo_at_once_can_be_undone_in_parts(table, monkeypatch):
    before = await table.export()
    await table("gm: /gm monster name:Goblin count:3")
    ((arrival,),) = table.sql("SELECT max(number) FROM journal")
    await table("gm: /gm remove who:Goblins")
    monkeypatch.setattr(undo, "MAX_RECORDS", 4)
    await table.refused(f"gm: /undo entry:{arrival}", f"Undo entry #{arrival + 1} first")
    await table(f"gm: /undo entry:{arrival + 1}", f"gm: /undo entry:{arrival}")
    assert await table.export() == before


async def test_an_undo_finds_dependents_of_dependents_and_no_others(table):
    await table("gm: /gm monster name:Orc")
    await table("gm: /hp by:Wretch amount:-1")
    ((first,),) = table.sql("SELECT max(number) FROM journal")
    await table(
        "ada: /hp amount:-1", "ada: /attack target:Wretch dice:9 1 4", "gm: /hp by:Orc amount:-1", "ada: /hp amount:-1"
    )
    await table.refused(f"gm: /undo entry:{first}", "Later play depends")
    await table("gm: click Undo all 3")
    assert table.sql("SELECT number FROM journal WHERE state = 'undone' ORDER BY 1") == [
        (first,),
        (first + 2,),
        (first + 4,),
    ]


async def test_many_waiting_blows_are_settled_in_parts_and_hold_up_crowds_until_then(table, monkeypatch):
    await table("ada: /attack target:Bram dice:4 5")
    export = await table.export()
    bram = next(each for each in export["characters"] if each["name"] == "Bram")
    bram |= {"hp": 500, "max_hp": 500, "blows": bram["blows"] * 3, "active": False}
    export["characters"] += [bram | {"name": name, "items": []} for name in ("Cob", "Dot")]
    await table.load(export)
    monkeypatch.setattr(actors, "BLOWS_AT_ONCE", 4)
    monkeypatch.setattr(actors, "CROWD", 1)
    monkeypatch.setattr(actors, "MOST_BLOWS_IN_A_CROWD", 5)
    await table.refused("gm: /fight start", "9 blows are waiting")
    await table("gm: /gm settle")
    assert [len(table.actor(name).get("blows", [])) for name in ("Bram", "Cob", "Dot")] == [0, 0, 3]
    await table("gm: /fight start")


async def test_a_second_file_is_refused_before_it_is_fetched(table, monkeypatch):
    bot, export = table.stage.bot, await table.export()
    ((server,),) = table.sql("SELECT id FROM servers")
    with monkeypatch.context() as patch:
        patch.setattr(bot.http, "get_from_cdn", None)
        async with bot.workers.turns.with_file(server):
            await table.refused("gm: /gm export", "already has an upload or an export")
            assert "already has an upload or an export" in await table.load(export)
    assert not (await table.load(export)).refused


async def test_forgetting_goes_in_steps_and_misses_nothing(table):
    """Each of these characters is a fiftieth of a step."""
    export = await table.export()
    ada = next(each for each in export["characters"] if each["name"] == "Ada")
    copy = ada | {"items": [], "active": False, "notes": "x" * 4000}
    export["characters"] += [copy | {"name": f"Squire {number}"} for number in range(120)]
    await table.load(export)
    await table("gm: /hp by:party amount:-1", "gm: /hp by:party amount:-1", "ada: /roll dice:1d6")
    assert ada["player"] in str(table.rows())
    await table("ada: /privacy forget", "ada: click Confirm")
    assert ada["player"] not in str(table.rows())
    assert len((await table.export())["characters"]) == len(export["characters"])


async def test_an_import_stashes_what_a_pack_cannot_hold_and_says_so_first(table):
    export = await table.export()
    ada = export["characters"][0]
    sword = next(item for item in ada["items"] if item["name"] == "Sword")
    spares = [sword | {"name": f"Spare {number}", "equipped": False, "number": number + 1} for number in range(503)]
    ada["items"] = [*spares, sword | {"number": 0}]
    asked = await table.slash("gm", "gm import", file=("old.json", json.dumps(export).encode()))
    assert "A pack holds at most 500 items, so the armory takes the other 4." in asked
    await table.click("gm", asked, "Confirm")
    imported = await table.export()
    assert [item["name"] for item in imported["armory"]] == [f"Spare {number}" for number in range(499, 503)]
    assert imported["characters"][0]["items"][-1]["equipped"]
    await table.refused("ada: /armory take item:Spare 500", "A pack holds at most 500 items")
    await table("ada: /armory stash item:Spare 7", "ada: /armory take item:Spare 500")


async def test_a_pack_from_before_the_limit_still_plays_and_only_cannot_grow(table, monkeypatch):
    await table("gm: /gm give to:Ada item:Dagger", "gm: /gm give to:Ada item:Mace")
    monkeypatch.setattr(actors, "MAX_PACK", 1)
    await table("ada: /attack target:Wretch dice:9 1 4", "ada: /gear drop item:Mace", "ada: /undo")
    await table.refused("gm: /gm give to:Ada item:Spear", "leave Ada with more")


async def test_a_crowd_too_heavy_to_read_is_refused_until_some_are_removed(table, monkeypatch):
    ((text,),) = table.sql("SELECT sum(length(doc)) + (SELECT sum(length(doc)) FROM items) FROM actors")
    monkeypatch.setattr(actors, "CROWD", 1)
    monkeypatch.setattr(actors, "MOST_TEXT_IN_A_CROWD", text)
    await table("gm: /gm monster name:Ogre")
    await table.refused("gm: /fight start", "Use /gm remove on some monsters first")
    await table("gm: /gm remove who:Ogre", "gm: /fight start")


async def test_a_beginning_of_too_many_names_asks_for_more_but_twins_do_not(table, monkeypatch):
    monkeypatch.setattr(item_names, "MOST_NAMES", 2)
    for item in ("Spear", "Sling", "Shield", "Dagger", "Dagger", "Dagger"):
        await table(f"gm: /gm give to:armory item:{item}")
    await table.refused("ada: /armory take item:s", "could be any of 3 items")
    await table.refused("ada: /armory take item:spaer", "Nearest: Spear")
    await table("ada: /armory take item:dag", "ada: /armory take item:sp")


async def test_a_large_catalog_is_built_off_the_event_loop_and_the_action_happens_once(table, monkeypatch):
    weapons = [{"name": f"Glaive {number}", "die": "d8", "price": 0} for number in range(400)]
    builders, build = [], catalog._catalog
    monkeypatch.setattr(catalog, "_catalog", lambda own: builders.append(threading.current_thread()) or build(own))
    await table.slash("gm", "gm content", file=("gear.json", json.dumps({"weapons": weapons}).encode()))
    for line in ("ada: /shop buy item:Glaive 399", "ada: /shop list"):
        catalog._built.clear()  # as after a restart
        await table(line)
    assert len(table.items("Glaive 399")) == 1
    assert len(builders) == 3 and threading.current_thread() not in builders


async def test_the_dead_whose_records_have_no_key_are_still_found(table):
    await table("ada: /character create name:Éowyn kit:none", "ada: /character retire name:Éowyn")
    with closing(sqlite3.connect(table.stage.bot.path)) as connection, connection:
        assert connection.execute("UPDATE departed SET doc = json_remove(doc, '$.key')").rowcount == 1
    await table.refused("bram: /attack target:eowyn", "Éowyn is retired")
    assert [choice["value"] for choice in await table.suggest("bram", "log", "who", "eow")] == ["Éowyn"]


async def test_an_export_with_two_million_lines_of_history_imports_whole(table):
    export = await table.export()
    export["characters"][0]["items"][0]["history"] = [[0, "a"]] * 2_000_000
    file = gzip.compress(json.dumps(export).encode())
    await table.click("gm", await table.slash("gm", "gm import", file=("old.json.gz", file)), "Confirm")
    assert table.sql("SELECT sum(size) FROM deeds WHERE scope < 0 GROUP BY item ORDER BY 1 DESC")[0] == (2_000_000,)
