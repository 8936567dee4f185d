"""Attacking, blocking, and what follows."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.table import blows, combat, finds, gear, repairs, suggest, upkeep
from cogs.host import Interaction
from cogs.options import AD, BONUS, BY, EDGE, EDGES, TARGET, WEAPON, Bonus, Defense, Edge, options
from cogs.play import play


class Combat(commands.Cog):
    @app_commands.command(description="Attack: roll to hit, deal damage and risk your weapon")
    @options(
        target=("Who is attacked. A GM may say party", suggest.actors("party")),
        weapon=WEAPON,
        by=("Who attacks. A GM may name anyone, or a group such as Goblins", suggest.actors(own=True, groups=True)),
        edge=EDGE,
        bonus=BONUS,
        ad=AD,
        dice="Faces from real dice, in order: d20, damage or wear die, splinter check",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        by: str | None = None,
        edge: Edge | None = None,
        bonus: Bonus = 0,
        ad: Defense | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, combat.attack, target, weapon, by, EDGES[edge], bonus, ad, dice)

    @app_commands.command(description="Deal damage and risk wear, with no roll to hit")
    @options(target=TARGET, weapon=WEAPON, by=BY, dice="Faces from real dice: damage or wear die, splinter check")
    async def damage(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        by: str | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, combat.damage, target, weapon, by, dice)

    @app_commands.command(description="Block the oldest blow that is waiting for you, or take it")
    @options(
        piece=(
            "The worn armor that blocks, or none to take the blow",
            suggest.carried(lambda item: item.kind == "armor" and item.equipped, ("none", "take the blow")),
        ),
        blocks="How many blocks to spend; 1 unless you say",
        by=BY,
        dice="The face of the stepped die, from real dice",
    )
    async def block(
        self,
        interaction: Interaction,
        piece: str,
        blocks: Range[int, 1, 100] = 1,
        by: str | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, blows.block, piece, blocks, by, dice)

    @app_commands.command(description="Ready a weapon in defense, adding its set damage to your AD")
    @options(
        weapon=(
            "The wielded weapon unless you say; none lowers it",
            suggest.carried(lambda item: item.kind == "weapon" and not item.broken, ("none", "lower it")),
        ),
        by=BY,
    )
    async def ready(self, interaction: Interaction, weapon: str | None = None, by: str | None = None) -> None:
        await play(interaction, gear.ready, weapon, by)

    @app_commands.command(description="Roll a find: a weapon, armor or treasure")
    @options(
        kind="What to find; a weapon unless you say",
        item=("Skip the table and find this", suggest.catalog("weapon", "armor", "treasure")),
        by=BY,
        dice="Faces from real dice: the find's die, then each reroll",
    )
    async def find(
        self,
        interaction: Interaction,
        kind: Literal["weapon", "armor", "treasure", "any"] = "weapon",
        item: str | None = None,
        by: str | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, finds.find, kind, item, by, dice)

    @app_commands.command(description="See the loot that nobody has claimed, and claim some")
    async def loot(self, interaction: Interaction) -> None:
        await play(interaction, finds.list_loot)

    @app_commands.command(description="Repair gear at the smith, or in the field")
    @options(
        item=("An item in the pack or the armory; all or armory gives a quote first", suggest.repairable),
        method="smith (the default) costs coins; field is a DEX check for 1 point",
        by=BY,
        dice="The face of a real d20, for a field repair",
    )
    async def repair(
        self,
        interaction: Interaction,
        item: str,
        method: Literal["smith", "field"] = "smith",
        by: str | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, repairs.repair, item, method, by, dice)

    @app_commands.command(description="Roll a d20 at or under a score")
    @options(
        score=("STR, DEX, CON, INT, WIS or CHA", suggest.words(*upkeep.SCORE_NAMES)),
        difficulty="The roll must also be above this; 0 unless you say",
        edge=EDGE,
        by=BY,
        dice="The face of a real d20, or two with an edge",
    )
    async def check(
        self,
        interaction: Interaction,
        score: str,
        difficulty: Range[int, 0, 30] = 0,
        edge: Edge | None = None,
        by: str | None = None,
        dice: str | None = None,
    ) -> None:
        await play(interaction, upkeep.check, score, difficulty, EDGES[edge], by, dice)

    @app_commands.command(description="Rest: refill hit points and blocks")
    @options(who=("Your active character unless you say. A GM may say party", suggest.actors("party", own=True)))
    async def rest(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, upkeep.rest, who)

    @app_commands.command(description="Change hit points: healing, traps and falls")
    @options(amount="Such as +3, -1d6 or =10. A bare number adds", by=BY)
    async def hp(self, interaction: Interaction, amount: str, by: str | None = None) -> None:
        await play(interaction, upkeep.hp, amount, by)
