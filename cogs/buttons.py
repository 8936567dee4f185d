"""Every button and menu."""

import re
from typing import Any, Self

import discord

from bot.cards.card import Card
from bot.cards.controls import PREFIX, read_press
from bot.cards.message import Message, refusal_card
from bot.refusal import Refusal
from bot.store import retention
from bot.table.session import Caller
from cogs.host import Interaction
from cogs.play import play_named, respond
from cogs.reply import Reply


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=re.compile(re.escape(PREFIX) + ".*", re.DOTALL)):
    """Keeps nothing in memory. Who may press it is for the action to decide, as it is for a command."""

    @classmethod
    async def from_custom_id(
        cls, _: discord.Interaction[Any], item: discord.ui.Item[Any], __: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        try:
            press = read_press(self.custom_id, data.get("values", ()), interaction.user.id)
        except Refusal as refusal:
            await Reply(interaction, likely_private=True).send(Message.of(refusal_card(refusal)))
            return
        # A few buttons need something that only Discord knows.
        if press.action == "forget":
            await respond(interaction, _forget)
        elif press.action == "quick_character":
            await play_named(interaction, press.action, (interaction.user.display_name, *press.args), press)
        elif press.action == "roll_shown":
            await play_named(interaction, "roll", (_rolled_text(interaction), *press.args), press)
        else:
            await play_named(interaction, press.action, press.args, press)


def _rolled_text(interaction: Interaction) -> str:
    """A roll too long for a button's id is read back from its card's footer."""
    embeds = interaction.message.embeds if interaction.message else []
    return (embeds[0].footer.text or "") if embeds else ""


async def _forget(caller: Caller, reply: Reply) -> Message:
    await retention.forget(reply.interaction.client.database, caller.user)
    return Message.of(Card("You are forgotten", ["The host's backups hold older copies until they are rotated out."]))
