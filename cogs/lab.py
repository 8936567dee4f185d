"""/odds and /playtest."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.table import lab, suggest
from cogs.host import Interaction
from cogs.options import AD, BONUS, BY, EDGE, EDGES, TARGET, WEAPON, Bonus, Defense, Edge, anywhere, options
from cogs.play import play


@anywhere
class Odds(commands.GroupCog, group_name="odds", group_description="Exact chances, before you roll"):
    @app_commands.command(description="The chances of an attack, its mean damage and its risk of wear")
    @options(target=TARGET, weapon=WEAPON, by=BY, edge=EDGE, bonus=BONUS, ad=AD)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        by: str | None = None,
        edge: Edge | None = None,
        bonus: Bonus = 0,
        ad: Defense | None = None,
    ) -> None:
        await play(interaction, lab.attack_odds, target, weapon, by, EDGES[edge], bonus, ad)

    @app_commands.command(description="How many hits until a weapon splinters, and until it is mangled")
    @options(weapon=WEAPON, by=BY)
    async def weapon(self, interaction: Interaction, weapon: str | None = None, by: str | None = None) -> None:
        await play(interaction, lab.weapon_odds, weapon, by)

    @app_commands.command(description="The distribution of any roll, as a chart")
    @options(dice="Any notation that /roll takes", at_least="Also give the chance of this total or more")
    async def roll(self, interaction: Interaction, dice: str, at_least: int | None = None) -> None:
        await play(interaction, lab.roll_odds, dice, at_least)


class Playtests(commands.Cog):
    @app_commands.command(description="Play thousands of fights on copies, to compare house rules")
    @options(
        side=("Characters, monsters or party, with commas", suggest.actors("party", groups=True)),
        against=("The same, or from the bestiary, such as 6 goblins", suggest.actors("monsters", groups=True)),
        rules="Up to four, with commas: splinter, classic, blocking=points crits=sunder",
        fights="How many under each set of rules; 2,000 unless you say",
    )
    async def playtest(
        self,
        interaction: Interaction,
        side: str,
        against: str,
        rules: str | None = None,
        fights: Range[int, 10, 100_000] = 2000,
    ) -> None:
        await play(interaction, lab.playtest, side, against, rules, fights)
