"""Getting a message to Discord, however late or unlucky."""

import asyncio
import io
import logging
from typing import Any

import aiohttp
import discord

from bot.cards.card import Json
from bot.cards.message import Message
from cogs.host import Interaction

log = logging.getLogger(__name__)
LATE_SECONDS = 1.8
ALREADY_ANSWERED = 40060
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
NO_PINGS = discord.AllowedMentions.none()


class _Embed(discord.Embed):
    """Cards arrive as finished JSON, so discord.py need not take them apart and rebuild them."""

    __slots__ = ("_json",)

    def __init__(self, json: Json) -> None:
        self._json = json

    def to_dict(self) -> Any:
        return self._json


class _Rows(discord.ui.View):
    """Likewise. It is finished from the start, so it is not kept in memory: `Control` answers its clicks."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def parts(message: Message, *, editing: bool = False) -> dict[str, Any]:
    """discord.py's keyword arguments for sending the message, or for editing another into it."""
    files = [discord.File(io.BytesIO(a.data), a.name, description=a.alt) for a in message.attachments]
    arguments: dict[str, Any] = {"embeds": [_Embed(embed) for embed in message.embeds], "allowed_mentions": NO_PINGS}
    if message.rows or editing:
        arguments["view"] = _Rows(message.rows)
    if editing:
        return arguments | {"attachments": files, "content": None}
    if files:
        arguments["files"] = files
    if message.by or message.pings:
        arguments["content"] = " ".join(f"<@{user}>" for user in (message.by, *message.pings) if user)
        users = [discord.Object(user) for user in message.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return arguments


class Reply:
    """One interaction's answer. It defers only when running late, since a defer fixes whether the answer is private."""

    def __init__(self, interaction: Interaction, *, likely_private: bool, in_place: bool = False) -> None:
        self.interaction = interaction
        self._private = likely_private
        self._in_place = in_place
        self._deferring: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(LATE_SECONDS, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        if self._deferring is None:
            deferral = self.interaction.response.defer(ephemeral=self._private, thinking=True)
            self._deferring = asyncio.create_task(deferral)

    def abandon(self) -> None:
        self._timer.cancel()

    async def show_progress(self, message: Message) -> None:
        self.defer()
        assert self._deferring is not None
        try:
            await asyncio.shield(self._deferring)
            await self.interaction.edit_original_response(**parts(message, editing=True))
        except FAILURES as error:
            log.warning("Could not show progress: %s", type(error).__name__)

    async def send(self, message: Message, *, must_arrive: bool = False) -> int | None:
        """The id of the message. One that `must_arrive` goes to the channel if the interaction cannot be answered."""
        self._timer.cancel()
        try:
            sent = await self._answer(message)
        except FAILURES as error:
            log.warning("Could not answer interaction %d: %s", self.interaction.id, _reason(error))
            if must_arrive and not message.private and getattr(error, "code", 0) != ALREADY_ANSWERED:
                return await self._post(message)
            return None
        if message.aside:
            try:
                await self.interaction.followup.send(ephemeral=True, **parts(message.aside))
            except FAILURES as error:
                log.warning("Could not send a GM's figures: %s", _reason(error))
        return sent

    async def _answer(self, message: Message) -> int | None:
        interaction = self.interaction
        if self._deferring is None:
            # A private page must never replace a public message.
            if self._in_place and interaction.message and interaction.message.flags.ephemeral:
                await interaction.response.edit_message(**parts(message, editing=True))
                return None
            return (await interaction.response.send_message(ephemeral=message.private, **parts(message))).message_id
        await self._deferring
        if message.private == self._private and not message.pings:
            return (await interaction.edit_original_response(**parts(message, editing=True))).id
        # An edit cannot change who sees a message, or ping. Left empty, the placeholder would take the reply.
        await interaction.edit_original_response(content="…")
        sent = await interaction.followup.send(ephemeral=message.private, wait=True, **parts(message))
        try:
            await interaction.delete_original_response()
        except FAILURES as error:
            log.warning("Could not remove a placeholder: %s", _reason(error))
        return sent.id

    async def _post(self, message: Message) -> int | None:
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            return (await channel.send(**parts(message))).id
        except FAILURES as error:
            log.warning("Could not post to the channel either, so the result is only in /log: %s", _reason(error))
            return None


def _reason(error: Exception) -> str:
    # Other errors quote the address, which holds the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
