"""/help, read from the command tree itself."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cards.help import command_card, start_card
from bot.cards.message import Message
from bot.table.lookup import pick_name
from bot.table.session import Caller
from bot.table.suggest import MOST
from cogs.host import Interaction
from cogs.options import anywhere, options
from cogs.play import respond
from cogs.reply import Reply

Listed = app_commands.Command[Any, ..., Any] | app_commands.Group


def _commands(interaction: Interaction) -> dict[str, Listed]:
    return {command.qualified_name: command for command in interaction.client.tree.walk_commands()}


def _rows(command: Listed) -> list[tuple[str, str]]:
    if isinstance(command, app_commands.Group):
        return [(f"/{part.qualified_name}", part.description) for part in command.commands]
    return [(p.display_name + ("" if p.required else " (optional)"), p.description) for p in command.parameters]


class Help(commands.Cog):
    @app_commands.command(description="How to start, or what one command does")
    @anywhere
    @options(command="A command to explain")
    async def help(self, interaction: Interaction, command: str | None = None) -> None:
        async def produce(caller: Caller, reply: Reply) -> Message:
            if command is None:
                return Message.of(start_card())
            known = _commands(interaction)
            chosen = known[pick_name(command.strip().removeprefix("/"), known, "command")]
            return Message.of(command_card(chosen.qualified_name, chosen.description, _rows(chosen)))

        await respond(interaction, produce)

    @help.autocomplete("command")
    async def _complete(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        names = [name for name in _commands(interaction) if typed.strip().lower().removeprefix("/") in name]
        return [app_commands.Choice(name=f"/{name}", value=name) for name in names[:MOST]]
