"""/gm. Discord cannot hide subcommands from players, so each action checks for a GM when it runs."""

from discord.ext import commands

from cogs.gm.campaign import CampaignCommands
from cogs.gm.gear import GearCommands
from cogs.gm.monsters import MonsterCommands


class Gm(
    CampaignCommands,
    GearCommands,
    MonsterCommands,
    commands.GroupCog,
    group_name="gm",
    group_description="Run the game",
):
    pass
