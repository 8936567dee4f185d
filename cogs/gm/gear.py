"""The GM's commands for gear, coins and the scene."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.items import QUALITIES, Place
from bot.table import gm, suggest
from cogs.host import Interaction
from cogs.options import Option, options
from cogs.play import play

SetDamage = Range[int, 1, 100_000]
QUALITY: Option = "From common to legendary; each step adds 1 durability", suggest.words(*QUALITIES)


class GearCommands(commands.Cog):
    @app_commands.command(description="Give any catalog item, or a new one from your figures")
    @options(
        to=("A character, a monster or armory", suggest.actors("armory")),
        item=("From the catalog, or a new name", suggest.catalog("weapon", "armor", "supply", "treasure")),
        die="A weapon's die, such as d8",
        damage="A weapon's set damage",
        quality=QUALITY,
        blocks="Armor's maximum blocks",
        slots="Slots that it fills, in quarters",
        style="What kind of weapon; a bow uses DEX",
        place="Where armor is worn",
        price="What it is worth in coins",
    )
    async def give(
        self,
        interaction: Interaction,
        to: str,
        item: str,
        die: str | None = None,
        damage: SetDamage | None = None,
        quality: str | None = None,
        blocks: Range[int, 1, 100] | None = None,
        slots: Range[float, 0, 100] | None = None,
        style: Literal["blade", "haft", "blunt", "bow"] | None = None,
        place: Place | None = None,
        price: Range[int, 0, 1_000_000] | None = None,
    ) -> None:
        await play(interaction, gm.gm_give, to, item, die, damage, quality, blocks, slots, style, place, price)

    @app_commands.command(description="Correct an item")
    @options(
        item=("Which item", suggest.any_items),
        owner=("Who has it, or armory", suggest.actors("armory")),
        durability="Durability left",
        damage="Set damage",
        quality=QUALITY,
        blocks="Blocks left",
    )
    async def item(
        self,
        interaction: Interaction,
        item: str,
        owner: str | None = None,
        durability: Range[int, 0, 100] | None = None,
        damage: SetDamage | None = None,
        quality: str | None = None,
        blocks: Range[int, 0, 100] | None = None,
    ) -> None:
        await play(interaction, gm.correct_item, item, owner, durability, damage, quality, blocks)

    @app_commands.command(description="Give or take coins")
    @options(
        who=("A character, or party for the shared purse", suggest.actors("party")), amount="Such as +30, -2d6 or =0"
    )
    async def coins(self, interaction: Interaction, who: str, amount: str) -> None:
        await play(interaction, gm.gm_coins, who, amount)

    @app_commands.command(description="Roll the alarm die for a dungeon hour, or change it")
    @options(action="roll (the default), raise it a step, or reset it to a d6", dice="The face of a real die")
    async def alarm(
        self, interaction: Interaction, action: Literal["roll", "raise", "reset"] = "roll", dice: str | None = None
    ) -> None:
        await play(interaction, gm.alarm, action, dice)

    @app_commands.command(description="Say where the party is")
    @options(place="In a dungeon, the armory, the shop, the smith and rests need a GM")
    async def scene(self, interaction: Interaction, place: Literal["town", "dungeon"]) -> None:
        await play(interaction, gm.set_scene, place)
