"""The journal, the rules, campaigns and privacy."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.table import house, journal, privacy, server, suggest, undo
from cogs.host import Interaction
from cogs.options import anywhere, options
from cogs.play import play


class Journal(commands.Cog):
    @app_commands.command(description="Take back your last action. A GM can take back any")
    @options(entry=("Its number, from the card or /log; your last unless you say", suggest.entries))
    async def undo(self, interaction: Interaction, entry: Range[int, 1, 10**12] | None = None) -> None:
        await play(interaction, undo.undo, entry)

    @app_commands.command(description="Read the journal, newest first")
    @options(who=("Only what concerns this character or monster", suggest.actors()))
    async def log(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, journal.log, who)

    @app_commands.command(description="The rules as this campaign plays them")
    @options(topic=("One part of the rules", suggest.topics))
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        await play(interaction, house.show_rules, topic)


class Campaigns(commands.GroupCog, group_name="campaign", group_description="Several games on one server"):
    @app_commands.command(description="GM: add a campaign, with its own characters, armory and rules")
    @options(name="Its name")
    async def create(self, interaction: Interaction, name: str) -> None:
        await play(interaction, server.create_campaign, name)

    @app_commands.command(description="GM: play a campaign in this channel and its threads")
    @options(name=("Which campaign", suggest.campaigns))
    async def use(self, interaction: Interaction, name: str) -> None:
        await play(interaction, server.use_campaign, name)

    @app_commands.command(name="list", description="List this server's campaigns")
    async def list_all(self, interaction: Interaction) -> None:
        await play(interaction, server.list_campaigns)


@anywhere
class Privacy(commands.GroupCog, group_name="privacy", group_description="What Splinter stores about you"):
    @app_commands.command(description="Show what is stored about you")
    async def show(self, interaction: Interaction) -> None:
        await play(interaction, privacy.show_privacy)

    @app_commands.command(description="Remove yourself from everything that is stored, on every server")
    async def forget(self, interaction: Interaction) -> None:
        await play(interaction, privacy.ask_forget)
