"""Discord sends a suggestion's label in place of its value if the user types on, so the two must do the same."""

import re

import pytest

from bot.app.features import load_features
from bot.cards import narrator
from tests.table.moves import TABLE, example
from tests.walk import COMMANDS, SETUP

MOST_TRIED = 12
# What makes labels differ from values: twins, stacks, groups, commas, brackets and long names.
CROWD = (
    "gm: /gm give to:Ada item:Sword",
    "gm: /gm give to:armory item:Helmet",
    "ada: /gear add name:Rope count:3",
    "gm: /gm monster name:Orc count:2",
    "gm: /gm monster name:Wolf, Dire hd:2 ad:1",
    f"gm: /gm give to:Ada item:Axe (old) {'🎲' * 45} die:d6",
    "ada: /macro save name:smite dice:2d8+@str # with feeling",
)
WITH_SUGGESTIONS = [
    command.qualified_name
    for cog in (cog() for cog in load_features())
    for command in (cog.app_command.commands if cog.app_command else cog.get_app_commands())
    if any(parameter.autocomplete for parameter in getattr(command, "parameters", ()))
]


def save_nothing(game, monkeypatch) -> None:
    """So that every trial starts from the same table."""
    database = game.bot.database

    async def write_then(server, work, then):
        result, _ = await work(database.reader)
        return then(result)

    monkeypatch.setattr(database, "write_then", write_then)


async def trial(game, who, command, options):
    game.begin_move(1)
    narrator._next.clear()
    outcome = await game.slash(who, command, options)
    if outcome.refused:
        return "refused"  # it can quote what was typed
    if command == "playtest":
        return outcome.message.embeds[0]["title"]  # its figures come from dice of its own
    return re.sub(r"<t:\d+", "<t:", outcome.text)


@pytest.mark.parametrize("command", WITH_SUGGESTIONS)
async def test_a_label_does_what_its_value_does(game, monkeypatch, command):
    allowed, _, *before = COMMANDS[command]
    await game.script(*TABLE, *SETUP)
    for line in (*before, *CROWD):
        await game.attempt(line)
    save_nothing(game, monkeypatch)
    tried = 0
    for who in ["gm"] if allowed == "gm" else ["ada", "gm"]:
        for option in (each.display_name for each in game.commands[command].parameters if each.autocomplete):
            filled = example(game, command)
            choices = await game.suggestions(who, command, option, filled)
            tried += len(choices)
            # Discord never sends a label for a number.
            differing = [each for each in choices if isinstance(each.value, str) and each.name != each.value]
            for choice in differing[:MOST_TRIED]:
                by_value = await trial(game, who, command, filled | {option: choice.value})
                assert await trial(game, who, command, filled | {option: choice.name}) == by_value
    assert tried, "Nothing was suggested"
