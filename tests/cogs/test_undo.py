async def test_undo_restores_both_sides_in_public_and_then_goes_further_back(table):
    start = await table.export()
    await table("ada: /attack target:Wretch dice:9 1 4")
    middle = await table.export()
    await table("ada: /attack target:Wretch dice:9 1 4", "ada: /roll dice:d6")
    said = await table("ada: /undo")
    assert not said.private and "Ada hits Wretch for 3" in said and await table.export() == middle
    await table("ada: /undo")
    assert await table.export() == start


async def test_undoing_a_block_reopens_the_blow(table):
    attack = await table("ada: /attack target:Bram dice:4 5")
    waiting = await table.export()
    block = await table.click("bram", attack, "Plate ×3")
    assert "waits for Bram again" in await table.click("bram", block, "Undo")
    assert await table.export() == waiting
    assert "already undone" in await table.click("bram", block, "Undo")
    assert not (await table.click("bram", attack, "Take the blow")).refused


async def test_later_play_stops_an_undo_and_a_gm_can_undo_it_too(table):
    start = await table.export()
    await table("ada: /armory stash item:Sword", "bram: /armory take item:Sword", "bram: /shop sell item:Sword")
    await table("gm: /gm alarm action:raise")
    said = await table.refused("ada: /undo", "Bram takes Sword from the armory")
    assert not said.message.components
    await table.refused("ada: /undo entry:11", "Only a GM")
    await table.refused("gm: /undo entry:9", "Bram sells Sword")
    await table("gm: click Undo all 3")
    assert await table.export() == start | {"alarm_die": 8}


async def test_an_offer_to_undo_several_is_void_once_more_depends_on_them(table):
    await table("ada: /attack target:Wretch dice:9 5", "bram: /attack target:Wretch dice:20")
    offer = await table.refused("gm: /undo entry:9", "Bram misses Wretch")
    await table("gm: /hp amount:-1 by:Wretch")
    assert (await table.click("gm", offer, "Undo all")).refused


async def test_undo_cannot_make_twins_of_a_name_or_drop_a_played_campaign(table):
    await table("ada: /character edit name:Ida", "cy: /character create name:Ada")
    await table.refused("ada: /undo", "Ada joins the party")
    await table("gm: /campaign create name:Two")
    await table.stage.go_to("two")
    await table("gm: /campaign use name:Two", "gm: /gm alarm action:raise")
    await table.stage.go_to("table")
    await table("gm: /undo")
    await table.refused("gm: /undo", "has been played since")


async def test_reset_asks_first_and_can_be_undone(table):
    start = await table.export()
    question = await table("gm: /gm reset")
    assert await table.export() == start
    await table.click("gm", question, "Confirm")
    assert (await table.export())["characters"] == []
    assert "spent" in await table.click("gm", question, "Confirm")
    await table("cy: /character create name:Cy")
    await table.refused("gm: /undo", "Cy joins")
    await table("gm: click Undo all")
    assert await table.export() == start


async def test_the_log_has_pages_a_filter_and_shows_a_card_again(table):
    first = await table("ada: /attack target:Wretch dice:9 1 4")
    await table("ada: /roll dice:1d6 secret visibility:private", *["bram: /hp amount:-1"] * 10)
    assert "Ada hits" not in await table("bram: /log")
    older = await table("bram: click Older")
    assert "Ada hits Wretch" in older and "#10" not in older
    assert (await table("bram: pick #9 ")).title == first.title
    assert "Bram" not in await table("bram: /log who:Ada")
    assert table.actor("Wretch")["hp"] == 14


async def test_undo_cannot_put_someone_who_is_gone_back_into_a_fight(table):
    await table("gm: /fight start", "ada: /fight leave", "gm: /gm remove who:Ada")
    await table.refused("ada: /undo", "Ada is removed")
    await table("gm: /fight end", "bram: /character retire name:Bram")
    await table.refused("gm: /undo", "Bram retires")
