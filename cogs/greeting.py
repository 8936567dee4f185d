"""Says how to start, once, on joining a server."""

import logging

import discord
from discord.ext import commands
from lru import LRU

from bot.cards.message import compose
from bot.table.actions.help.commands import HowToStart, first_steps, goals_menu
from bot.table.core.report import Report
from cogs.transport.payloads import for_sending
from cogs.transport.reply import FAILURES, reason

log = logging.getLogger(__name__)
REMEMBERED_SERVERS = 1000


class Greeting(commands.Cog):
    def __init__(self) -> None:
        self._greeted: LRU[int, bool] = LRU(REMEMBERED_SERVERS)  # Discord can deliver a join twice

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel = _first_open_channel(guild)
        if channel is None or guild.id in self._greeted:
            return
        self._greeted[guild.id] = True
        offers = [*first_steps(has_character=False), goals_menu()]
        report = Report(campaign=None, view=HowToStart(greeting=True), offers=offers, private=False)
        try:
            await channel.send(**for_sending(compose(report, interaction=guild.id)))
        except FAILURES as error:
            log.info("Could not greet server %d: %s", guild.id, reason(error))


def _first_open_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The one that Discord greets members in, or else the topmost, among those that everyone can read."""
    if guild.me is None:
        return None
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        allowed = channel.permissions_for(guild.me)
        if allowed.send_messages and allowed.embed_links and channel.permissions_for(guild.default_role).view_channel:
            return channel
    return None
