"""Servers with no bot user, user installs, DMs, and channels that the bot cannot reach."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.retention import KEPT_SECONDS
from tests.loopback.payloads import Server
from tests.loopback.person import Person
from tests.loopback.place import Place
from tests.loopback.process import until
from tests.loopback.table import Table

NO_BOT_USER = Server(8, added="only the commands")
STRANGERS = Server(9, added="nothing")


async def test_a_role_makes_gms_on_a_server_with_no_bot_user(discord, bot):
    await bot.start()
    table = await Table(discord, NO_BOT_USER).seat()
    referee = Person(discord, NO_BOT_USER, "eve", roles=[NO_BOT_USER.role])
    assert "GM" in (await referee.slash("gm give", to="Ada", item="Dagger")).text
    await table.gm.does("gm role", role=NO_BOT_USER.role)
    await referee.does("gm give", to="Ada", item="Dagger")
    assert (await table.ada.slash("gm give", to="Ada", item="Dagger")).private
    assert [item["name"] for item in (await table.sheet("Ada"))["items"]] == ["Sword", "Dagger"]


async def test_a_campaign_in_play_with_no_bot_user_is_never_swept_away(discord, bot):
    await bot.start()
    table, abandoned = await asyncio.gather(
        *(Table(discord, each).seat() for each in (NO_BOT_USER, discord.servers[0]))
    )
    await discord.gateway.remove(abandoned.server)
    await until(lambda: bot.rows("SELECT id FROM servers WHERE left_at IS NOT NULL"))
    await table.ada.does("attack", target="Ogre", dice="9 5")
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE servers SET left_at = left_at - ?", (KEPT_SECONDS,))
    await bot.start()
    await until(lambda: not bot.rows("SELECT 1 FROM campaigns WHERE server = ?", abandoned.server.id))
    assert await table.wounds() == 4


async def test_a_user_install_pressed_by_someone_else(discord, bot, table):
    ada, bram = table.ada.at(STRANGERS), table.bram.at(STRANGERS)
    ada.installed = True
    await ada.slash("macro save", name="smite", dice="5d1")
    await table.bram.slash("macro save", name="smite", dice="7d1")
    before = bot.entries(), bot.rows("SELECT id FROM servers")
    rolled = await ada.does("roll", dice="smite")
    for presser in (ada, bram):
        again = await presser.click(rolled, "Roll again")
        assert "= 5" in again.text and not again.private
        assert f"<@{presser.id}>" in again.text and not again.pinged
    assert (bot.entries(), bot.rows("SELECT id FROM servers")) == before


async def test_dms(bot, table):
    table.ada.installed = True
    await table.ada.slash("macro save", name="smite", dice="5d1")
    before = bot.entries()
    for place in (Place.bot_dm(), Place.group_dm()):
        ada = table.ada.at(place)
        rolled = await ada.does("roll", dice="smite")
        assert "= 5" in rolled.text and "= 5" in (await ada.click(rolled, "Roll again")).text
        assert (await ada.slash("roll", dice="1d20", visibility="private")).private
        assert (await ada.slash("roll", dice="1d20", visibility="gm")).private
        assert "smite" in (await ada.suggestions("macro delete", "name"))[0]
        assert "/roll" in (await ada.slash("help")).text
    assert "= 3" in (await table.bram.at(Place.bot_dm()).does("roll", dice="3d1")).text  # with no install of his own
    assert bot.entries() == before
    assert "Traceback" not in bot.output


async def test_a_thread_plays_its_channels_campaign(table):
    await table.ada.at(Place(table.server.thread, table.server)).does("attack", target="Ogre", dice="9 5")
    assert await table.wounds() == 4


@pytest.mark.parametrize(("where", "cure"), [("a private thread", "View Channel"), ("no bot user", "invite link")])
async def test_a_tracker_that_the_bot_cannot_reach(discord, bot, where, cure):
    await bot.start()
    server = discord.servers[0] if where == "a private thread" else NO_BOT_USER
    place = Place(server.private_thread if where == "a private thread" else server.channel, server)
    table = await Table(discord, server).seat()
    gm, ada = table.gm.at(place), table.ada.at(place)
    started = await gm.send(gm.command("fight start"))
    tracker = await started.outcome()
    await ada.does("hp", amount="=777")
    await until(lambda: "777/" in tracker.text and any(cure in message.text for message in started.follow_ups))
    assert started.follow_ups[-1].private

    # A quarter of an hour later, only a new message can be kept up to date.
    started.token_expired = True
    hurt = await ada.send(ada.command("hp", amount="=555"))
    await until(lambda: hurt.follow_ups)
    (tracker,) = hurt.follow_ups
    assert "555" in tracker.text and not tracker.private
    await ada.does("hp", amount="=333")
    await until(lambda: "333" in tracker.text)
    assert discord.forbidden == 1  # Discord counts each against the bot
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("server", [Server(0), NO_BOT_USER], ids=["through the channel", "through its token"])
async def test_spent_and_undone_cards_lose_their_buttons(discord, bot, server):
    await bot.start()
    table = await Table(discord, server).seat()
    blow = await table.gm.does("attack", by="Ogre", target="Bram", dice="1")
    block = await table.bram.click(blow, "Plate")
    await until(lambda: not any("Plate" in button["label"] for button in blow.components))
    await table.bram.does("undo")
    await until(lambda: block.edits and not block.components)
    await until(lambda: any("Plate" in button["label"] for button in blow.components))
    assert discord.forbidden == (1 if server is NO_BOT_USER else 0)
    assert "Traceback" not in bot.output


async def test_a_tracker_that_would_look_the_same_is_not_edited(table):
    tracker = await table.gm.does("fight start")
    await table.ada.does("hp", amount="=777")
    await until(lambda: "777/" in tracker.text)
    edits = tracker.edits
    await table.gm.does("gm coins", who="Ada", amount="1")
    await asyncio.sleep(1.2)  # past the pause between edits
    assert tracker.edits == edits


async def test_a_tracker_shows_what_happened_while_it_was_on_its_way(bot, table):
    started = table.gm.command("fight start")
    started.faults = [429] * 3
    await table.gm.send(started)
    await until(lambda: started.callbacks)
    await table.ada.does("hp", amount="=777")
    tracker = await started.outcome()
    await until(lambda: "777/" in tracker.text)
