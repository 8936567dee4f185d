"""Every command, button, menu, form and autocomplete, as everyone who might try it."""

import json

import discord
import msgspec
import pytest

from bot.app.demo.stage import Stage
from bot.table.core import runner
from bot.table.core.action import ACTIONS, pack
from bot.table.core.approval import AskGm
from bot.table.core.caller import Caller
from cogs.transport.callers import services_of
from tests.harness import Said, Table
from tests.loopback import limits, openapi
from tests.loopback.discord_api import COMMANDS as SYNC
from tests.walk import COMMANDS, FILES, INNER, PRESSES, SETUP, arguments, commands_of


async def set_up(table, *lines):
    await table(*SETUP)
    said = None
    for line in lines:
        if line == "import":
            said = await table.slash("gm", "gm import", file=("e.json", json.dumps(await table.export()).encode()))
        else:
            said = await table.attempt(line)
    return said


async def outsider(table):
    """A GM of another server, where nothing has been played."""
    other = Table(Stage(table.stage.env, table.stage.bot, "Elsewhere"))
    await other("gm: /character create name:Zed kit:none")
    return other


def campaign_rows(table):
    server = table.stage.guild.id
    home = f"(SELECT editions.id FROM editions JOIN campaigns ON campaign = campaigns.id WHERE server = {server})"
    return [table.sql(f"SELECT * FROM {name} WHERE scope IN {home}") for name in ("actors", "items", "parts", "breeds")]


async def test_every_command_and_action_is_in_the_walk(table, monkeypatch):
    assert set(commands_of(table)) == set(COMMANDS)
    reached, run = set(), runner.run_then

    async def spy(services, caller, action, then):
        reached.add(action.__struct_config__.tag)
        return await run(services, caller, action, then)

    monkeypatch.setattr(runner, "run_then", spy)
    for name in COMMANDS:
        await table.slash("ada", name, **arguments(table, name))
    for name in FILES:
        await table.slash("gm", name, file=FILES[name](await table.export()))
    for line in ("/gm death who:Bram", "/gm rules", "/gm content", "/gm bestiary", "/table add name:Attic text:Bats"):
        await table(f"gm: {line}")
    assert set(ACTIONS) - reached == set(PRESSES) and reached >= INNER


@pytest.mark.parametrize("name", COMMANDS)
async def test_a_command_as_each_kind_of_user(table, name):
    who, _, *before = COMMANDS[name]
    await set_up(table, *before)
    other, given = await outsider(table), arguments(table, name, await table.export() if name in FILES else None)
    start = campaign_rows(table)
    strangers = {option: other.stage.member("bram") for option in ("player", "member") if option in given}
    said = await other.slash("gm", name, **given | strangers)
    assert campaign_rows(table) == start and "Heirloom" not in said.text.replace("“Heirloom”", "")
    for user in {"gm": ["ada", "bram"], "owner": ["bram"], "anyone": []}[who]:  # bram is a former GM
        rows_before = table.rows()
        said = await table.slash(user, name, **given)
        assert said.refused and ("Only a GM" in said or "not yours" in said or "Only they" in said), said
        assert table.rows() == rows_before
    said = await table.slash("gm" if who == "gm" else "ada", name, **given)
    assert not said.refused, said


@pytest.mark.parametrize("name", PRESSES)
async def test_a_button_or_menu_as_each_kind_of_user(table, name):
    who, lines = PRESSES[name]
    said = await set_up(table, *lines)
    custom_id, values = next(
        (custom_id, values) for custom_id, values in said.presses if table.action_of(custom_id, values)["do"] == name
    )
    await assert_only_for(table, custom_id, values, who, "cy" if name == "quick_character" else "ada")


async def assert_only_for(table, custom_id, values, who, player):
    async def press(at, user):
        return await at.press_id(user, custom_id, values)

    other = await outsider(table)
    before = table.rows()
    elsewhere = await press(other, "gm")
    assert "not on this server" in elsewhere or "has expired" in elsewhere  # a long action is stored for its server
    for user in {"gm": ["ada", "bram"], "owner": ["bram"], "anyone": []}[who]:
        said = await press(table, user)
        assert said.refused and any(why in said for why in ("Only a GM", "Only they or a GM", "not yours")), said
    assert table.rows() == before
    said = await press(table, "gm" if who == "gm" else player)
    assert not said.refused, said


async def test_a_button_for_any_gm_action_refuses_a_player(table):
    """Whatever card comes to carry one, and even through a request that a GM allows."""
    await table(*SETUP)
    services, bram = services_of(table.stage.bot), table.stage.member("bram").id
    for number, kind in enumerate((kind for kind in ACTIONS.values() if kind.gm_only), 1):
        action = kind(*[None for field in msgspec.structs.fields(kind) if field.required])
        caller = Caller(server=table.stage.guild.id, channel=1, user=bram, interaction=number)
        assert "Only a GM" in str((await runner.run(services, caller, action)).refusal)
    asking = AskGm(pack(ACTIONS["confirm_reset"]()), "town")
    assert "Only a GM" in str((await runner.run(services, caller, asking)).refusal)


async def test_a_form_checks_again_when_it_is_sent(table):
    await table("gm: /gm role member:bram")
    form = await table("bram: /gm statblock")
    await table("gm: /gm role member:bram remove:true")
    sent = await table.stage.member("bram").submit_modal(form.result, {"text": "Rat: AC 9, HD 1, bite 1d4"})
    assert "Only a GM" in Said(sent)
    await table.refused("bram: /gm statblock", "Only a GM")


async def test_the_menu_on_a_message_is_for_gms(table):
    (menu,) = table.stage.bot.tree.get_commands(type=discord.AppCommandType.message)
    await table.refused(f"bram: apps {menu.name} on Rat: AC 9, HD 1, bite 1d4", "Only a GM")
    assert "Rat" in await table(f"gm: apps {menu.name} on Rat: AC 9, HD 1, bite 1d4")


async def test_every_autocomplete_keeps_secrets_and_servers_apart(table):
    await table(*SETUP, "gm: /macro save name:trap dice:d6")
    await table.slash("gm", "gm bestiary", file=("m.csv", b"Name,AC,HD,Damage\nUnseen Thing,13,2,1d8\n"))
    other, seen = await outsider(table), {"ada": "", "bram": "", "gm": "", "other": ""}
    for name, command in commands_of(table).items():
        for option in (p.display_name for p in command.parameters if p.autocomplete):
            filled = {key: "Lurker" for key in ("by", "owner") if key != option and command.get_parameter(key)}
            for user, at in (("ada", table), ("bram", table), ("gm", table), ("other", other)):
                for given in [{}, filled] if filled else [{}]:
                    seen[user] += str(await at.suggest(user.replace("other", "gm"), name, option, **given))
    secrets = ("Lurker", "Fang of Night", "Unseen Thing", "trap")
    assert all(secret in seen["gm"] for secret in secrets) and "Heirloom" in seen["ada"]
    assert not [secret for secret in secrets for user in ("ada", "bram", "other") if secret in seen[user]]
    assert "Heirloom" not in seen["other"] and "Bram" not in seen["other"]


async def test_the_command_tree_is_within_discords_limits(empty):
    tree = empty.stage.bot.tree

    payloads = [command.to_dict(tree) for command in tree.get_commands()]
    assert not [*limits.of_commands(payloads), *openapi.request_problems("PUT", SYNC, payloads)]
    for command in commands_of(empty).values():
        # discord.py puts this mark for a description that is missing, or at the end of one that is too long.
        assert not any(part.description.endswith("…") for part in (command, *command.parameters)), command.name
    assert not any(payload["default_member_permissions"] for payload in payloads)
    everywhere = {payload["name"] for payload in payloads if 1 in payload["integration_types"]}
    assert everywhere == {"roll", "macro", "odds", "privacy", "help"}
    assert everywhere == {payload["name"] for payload in payloads if payload["contexts"] == [0, 1, 2]}
    assert empty.stage.bot.intents == discord.Intents(guilds=True)
