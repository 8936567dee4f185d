"""Every text option, given the worst that a user can type. simcord refuses a reply past Discord's sizes."""

import json
import re

import pytest
from discord import AppCommandOptionType as Kind

from bot.app.features import load_features
from tests.harness import units
from tests.walk import COMMANDS, SETUP, arguments, commands_of

MARKED = "**b** `c` ||s|| [l](https://e.gg) <@1> @everyone"
TEXTS = [
    MARKED,
    "\u202eevil\u200b\u2066 שלום",
    "\u200b",
    "9" * 30,
    "#" + "9" * 30,
    "_🎲" * 30,
    "*" * 6000,
    "' OR 1 --%[?",
]
LIVE = ["**b**", "`c`", "||s||", "[l](", "https://e.gg", "<@1>", "@everyone", "\u202e", "\u2066"]
WITH_TEXT_OR_NUMBERS = [
    command.qualified_name
    for cog in (cog() for cog in load_features())
    for command in (cog.app_command.commands if cog.app_command else cog.get_app_commands())
    if any(p.type in (Kind.string, Kind.integer, Kind.number) and not p.choices for p in command.parameters)
]


def assert_inert(said):
    for message in said.messages:
        assert re.fullmatch(r"(<@\d{19}> ?)*", message.content) and not message.mention_everyone
        total = 0
        for embed in message.embeds:
            parts = [embed.title, embed.description or "", *(text for f in embed.fields for text in (f.name, f.value))]
            total += sum(map(units, parts)) + units(embed.footer.text or "")
            assert units(embed.title) <= 256 and units(embed.description or "") <= 4096
            markdown = re.sub(r"```\n[^`]*\n```", "", "\n".join(parts))
            assert not [live for live in LIVE if live in re.sub(r"\\.", "�", markdown)], markdown
        assert total <= 6000


@pytest.mark.parametrize("name", WITH_TEXT_OR_NUMBERS)
async def test_every_option_of_a_command(table, name):
    await table(*SETUP, *COMMANDS[name][2:])
    user, good = "gm" if COMMANDS[name][0] == "gm" else "ada", arguments(table, name)
    for option in commands_of(table)[name].parameters:
        if option.type is Kind.string and not option.choices:
            values = TEXTS
        elif option.type in (Kind.integer, Kind.number):
            values = [option.min_value or 0, option.max_value or 2**53 - 1]
        else:
            continue
        for value in values:
            if name == "playtest" and value == option.max_value:
                continue  # it would fight for its whole ten seconds
            said = await table.slash(user, name, **good | {option.display_name: value})
            assert_inert(said)
            if not said.refused and any('"undo"' in c.custom_id for c in said.controls):
                assert_inert(await table.click(user, said, "Undo"))
        if option.autocomplete:
            for value in (TEXTS[0], TEXTS[4], TEXTS[6], TEXTS[7]):
                await table.suggest(user, name, option.display_name, value)


@pytest.mark.parametrize("name", [MARKED, "_🎲" * 30, "> # - 1. " + "\\" * 40], ids=["marked", "long", "leading"])
async def test_stored_names_stay_text_on_every_card(table, name):
    await table.slash("ada", "character edit", name=name, hp=500)
    await table.slash("ada", "gear rename", item="Sword", name=name)
    await table.slash("gm", "gm give", to=name, item=name[:-1], blocks=10)
    await table.slash("gm", "gm monster", name=name[1:], hd="1", ad=2, hp=4, count="20", weapon="Mace")
    await table.slash("gm", "campaign create", name=name)
    for line in (
        *(
            "gm: /fight start initiative:individual",
            "gm: /fight next",
            "gm: /attack by:monsters target:party dice:1 1 1",
        ),
        *("gm: /gm settle", "gm: /attack by:Wretch target:" + name + " dice:1", "ada: /rest", "ada: click Block"),
        *(
            "ada: click Take",
            "ada: /ready",
            "ada: /attack target:Wretch dice:9 1 1",
            "ada: /undo",
            "ada: /find item:Sword",
        ),
        *("ada: /character sheet", "ada: /character list", "ada: /log", "ada: /odds attack target:Wretch"),
        *("ada: /gear history item:" + name, "gm: /fight show", "gm: /fight end", "ada: /armory stash item:" + name),
        *(
            "ada: /armory list",
            "ada: /campaign list",
            "ada: /privacy show",
            "ada: /roll dice:d6 [" + name[:12] + "] # " + name,
        ),
    ):
        said = await table.attempt(line)
        assert_inert(said)
        assert not said.refused or line == "ada: /rest", said
    assert name in [character["name"] for character in (await table.export())["characters"]]


async def test_at_the_campaign_limits_everything_fits_and_more_is_refused(table):
    export = await table.export()
    ada, _, wretch = export["characters"]
    sword, stem = ada["items"][0] | {"equipped": False, "durability": 1, "number": 0}, "_🎲" * 27
    ada["items"] += [sword | {"name": f"{stem} {n}"} for n in range(498)]
    export["characters"] += [wretch | {"name": f"{stem} {n}", "group": stem} for n in range(497)]
    export["armory"] = [sword | {"name": f"{stem} {n}"} for n in range(4499)]
    await table.load(export)
    listed = [{"name": f"{stem} {n}", "ac": 12, "hd": 1, "damage": "1d6"} for n in range(2000)]
    assert "Added 2,000" in await table.slash("gm", "gm bestiary", file=("m.json", json.dumps(listed).encode()))
    await table.refused("cy: /character create name:Cy kit:none", "at most 500")
    await table.refused("ada: /find", "at most 5,000")
    assert "2,000" in await table.slash("gm", "gm bestiary", file=("m.csv", b"Name,AC,HD,Damage\nOne More,12,1,d6"))
    for line in (
        *("ada: /character list", "ada: click 10 ▶▶", "ada: /character sheet", "ada: click Next", "ada: /armory list"),
        *("ada: click Next", "ada: /repair item:all", "ada: /repair item:armory", "gm: /gm bestiary", "gm: click Next"),
        *("gm: /fight start initiative:individual", "gm: click GM: numbers", "gm: /fight next", "gm: /fight end"),
        *("gm: /fight start", "gm: /fight show", "gm: /gm remove who:monsters", "gm: /undo", "gm: /log"),
    ):
        assert_inert(await table(line))
    await table.refused("gm: /attack by:monsters target:party", "at most 100")
    for name, command in commands_of(table).items():
        for option in (p.display_name for p in command.parameters if p.autocomplete):
            await table.suggest("gm" if name.startswith("gm") else "ada", name, option, "_")
    assert len((await table.export())["armory"]) == 4499
