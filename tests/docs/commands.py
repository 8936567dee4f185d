"""Writes docs/commands.md from the command tree: `python -m tests.docs.commands`."""

import asyncio
from pathlib import Path

from discord import app_commands

from bot.app.client import Splinter

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
INTRODUCTION = """# Commands

<!-- Made by `python -m tests.docs.commands`. -->

Options in brackets can be left out. `/gm` commands are for GMs. `/roll`, `/macro`, `/odds roll`, `/privacy` and `/help`
also work in DMs and as a user-installed app. The command line is in [hosting](hosting.md).
"""


def section(command):
    rows = []
    for option in command.parameters:
        choices = f" ({', '.join(f'`{choice.name}`' for choice in option.choices)})" if option.choices else ""
        name = option.display_name if option.required else f"[{option.display_name}]"
        rows.append(f"| `{name}` | {option.description}{choices} |\n")
    table = "\n| Option | Meaning |\n|---|---|\n" + "".join(rows) if rows else ""
    return f"\n## /{command.qualified_name}\n\n{command.description}.\n{table}"


async def page():
    bot = Splinter(Path("unused.db"))
    await bot.add_commands()
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return INTRODUCTION + "".join(map(section, sorted(commands, key=lambda command: command.qualified_name)))


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(page()), encoding="utf-8")
