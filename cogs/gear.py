"""/gear, /armory and /shop."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.table import armory, gear, history, shop, suggest
from cogs.host import Interaction
from cogs.options import BY, ITEM, options
from cogs.play import play

Count = Range[int, 1, 1000]


class Gear(commands.GroupCog, group_name="gear", group_description="What your character carries"):
    @app_commands.command(description="Add supplies to your pack, such as rope or torches")
    @options(
        name=("Any name, or one from the catalog", suggest.catalog("supply")),
        slots="Slots that each one fills, in quarters; 0.25 unless the catalog or you say",
        count="How many; 1 unless you say",
        by=BY,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        slots: Range[float, 0, 100] | None = None,
        count: Count = 1,
        by: str | None = None,
    ) -> None:
        await play(interaction, gear.add_supply, name, slots, count, by)

    @app_commands.command(description="Wield a weapon, or wear armor")
    @options(item=("What to wield or wear", suggest.carried(lambda i: i.durability > 0 and not i.equipped)), by=BY)
    async def equip(self, interaction: Interaction, item: str, by: str | None = None) -> None:
        await play(interaction, gear.equip, item, by)

    @app_commands.command(description="Put a weapon or armor back in your pack")
    @options(item=("What to put away", suggest.carried(lambda item: item.equipped)), by=BY)
    async def unequip(self, interaction: Interaction, item: str, by: str | None = None) -> None:
        await play(interaction, gear.unequip, item, by)

    @app_commands.command(description="Give an item to another character")
    @options(item=ITEM, to=("Who gets it", suggest.actors(monsters=False)), by=BY)
    async def give(self, interaction: Interaction, item: str, to: str, by: str | None = None) -> None:
        await play(interaction, gear.give, item, to, by)

    @app_commands.command(description="Give an item a name of its own")
    @options(item=ITEM, name="Its new name", by=BY)
    async def rename(self, interaction: Interaction, item: str, name: str, by: str | None = None) -> None:
        await play(interaction, gear.rename_item, item, name, by)

    @app_commands.command(description="Leave an item behind, or use up supplies")
    @options(item=ITEM, count="How many of a stack; all of it unless you say", by=BY)
    async def drop(
        self, interaction: Interaction, item: str, count: Count | None = None, by: str | None = None
    ) -> None:
        await play(interaction, gear.drop, item, by, count)

    @app_commands.command(description="Tell an item's story: its finder, kills, splinters, repairs and owners")
    @options(item=("Any item that the party has", suggest.any_items))
    async def history(self, interaction: Interaction, item: str) -> None:
        await play(interaction, history.item_history, item)


class Armory(commands.GroupCog, group_name="armory", group_description="The party's shared store and purse"):
    @app_commands.command(name="list", description="Show the armory, and what its repairs would cost")
    @options(kind="Show only this kind")
    async def list_all(
        self, interaction: Interaction, kind: Literal["weapon", "armor", "supply", "treasure", "damaged"] | None = None
    ) -> None:
        await play(interaction, armory.list_armory, kind)

    @app_commands.command(description="Put an item in the armory")
    @options(item=ITEM, by=BY)
    async def stash(self, interaction: Interaction, item: str, by: str | None = None) -> None:
        await play(interaction, armory.stash, item, by)

    @app_commands.command(description="Take an item from the armory")
    @options(item=("An item in the armory", suggest.stored), by=BY)
    async def take(self, interaction: Interaction, item: str, by: str | None = None) -> None:
        await play(interaction, armory.take, item, by)

    @app_commands.command(description="Put coins in the party's purse, or take some out")
    @options(amount="Coins to put in. A negative amount takes them out", by=BY)
    async def coins(self, interaction: Interaction, amount: str, by: str | None = None) -> None:
        await play(interaction, armory.pool_coins, amount, by)


class Shop(commands.GroupCog, group_name="shop", group_description="Buy and sell in town"):
    @app_commands.command(name="list", description="Show what is for sale")
    @options(kind="Show only this kind")
    async def list_all(
        self, interaction: Interaction, kind: Literal["weapon", "armor", "supply"] | None = None
    ) -> None:
        await play(interaction, shop.list_shop, kind)

    @app_commands.command(description="Buy an item")
    @options(item=("What to buy", suggest.catalog("weapon", "armor", "supply")), count="How many, for supplies", by=BY)
    async def buy(self, interaction: Interaction, item: str, count: Count = 1, by: str | None = None) -> None:
        await play(interaction, shop.buy, item, count, by)

    @app_commands.command(description="Sell gear for half its price less repairs, or treasure for its full worth")
    @options(item=ITEM, by=BY)
    async def sell(self, interaction: Interaction, item: str, by: str | None = None) -> None:
        await play(interaction, shop.sell, item, by)
