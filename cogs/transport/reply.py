"""Getting a message to Discord, however late or unlucky."""

import asyncio
import logging
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.cards.message import Message, view_card
from bot.refusal import Refusal
from bot.table.core.views import View
from cogs.transport.host import Interaction
from cogs.transport.payloads import for_editing, for_sending, send_first_reply

log = logging.getLogger(__name__)
LATE_SECONDS = 1.8
ALREADY_ANSWERED = 40060
REJECTED = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Reply:
    """One interaction's answer.

    It defers only when running late or uploading a file, and always in private: anyone can read the options of the
    command above a public reply, and a deferral comes before it is known whether they are secret.
    """

    def __init__(self, interaction: Interaction, *, in_place: bool = False) -> None:
        self.interaction = interaction
        pressed = interaction.message
        # A private page must never replace a public message.
        self._in_place = in_place and pressed is not None and pressed.flags.ephemeral
        self._deferring: asyncio.Task[Any] | None = None
        self._answered = False  # whatever else is sent must be a follow-up
        self._timer = asyncio.get_running_loop().call_later(LATE_SECONDS, self.defer)

    def defer(self) -> asyncio.Task[Any]:
        self._timer.cancel()
        if self._deferring is None:
            deferral = self.interaction.response.defer(ephemeral=True, thinking=not self._in_place)
            self._deferring = asyncio.create_task(deferral)
        return self._deferring

    async def open_form(self, form: discord.ui.Modal) -> None:
        self._timer.cancel()
        if self._deferring:
            raise Refusal("Splinter was too slow to open the form. Try again.")
        await self.interaction.response.send_modal(form)

    async def show_early(self, view: View) -> None:
        try:
            await asyncio.shield(self.defer())
            await self.interaction.edit_original_response(**for_editing(Message.of(view_card(view))))
        except FAILURES as error:
            log.warning("Could not show progress: %s", reason(error))

    async def send(self, message: Message, *, must_arrive: bool = False) -> int | None:
        """Returns the message's id. It `must_arrive` when this very delivery of the interaction made its entry.

        It then goes to the channel if the interaction cannot be answered. And "already answered" can then only mean
        that our own first try got through, and that discord.py retried it.
        """
        self._timer.cancel()
        # The first reply is the one that shows a command's options.
        aside_first = self.interaction.type is discord.InteractionType.application_command
        if message.aside and aside_first:
            await self._deliver(message.aside, must_arrive=must_arrive)
            if not self._answered:
                self.defer()  # so that the public card is still not the first reply
        sent = await self._deliver(message, must_arrive=must_arrive)
        if message.aside and not aside_first:
            await self._deliver(message.aside, must_arrive=False)
        return sent

    async def _deliver(self, message: Message, *, must_arrive: bool) -> int | None:
        try:
            return await self._answer(message, must_arrive=must_arrive)
        except FAILURES as error:
            log.warning("Could not answer interaction %d: %s", self.interaction.id, reason(error))
            if getattr(error, "code", 0) == ALREADY_ANSWERED:
                self._answered = must_arrive
                return None
            if getattr(error, "status", 0) in REJECTED and message.embeds:
                return await self._deliver(message.plain(), must_arrive=must_arrive)
        return await self._post(message) if must_arrive and not message.private else None

    async def _answer(self, message: Message, *, must_arrive: bool) -> int | None:
        if self._answered:
            return await self._follow_up(message)
        if message.slow_to_send:
            self.defer()
        if self._deferring:
            await self._finish_deferring(must_arrive=must_arrive)
            sent: int | None = await self._replace_deferral(message)
        elif self._in_place and message.private:
            await self.interaction.response.edit_message(**for_editing(message))
            sent = None
        else:
            sent = await send_first_reply(self.interaction, message)
        self._answered = True
        return sent

    async def _finish_deferring(self, *, must_arrive: bool) -> None:
        try:
            await self.defer()
        except discord.HTTPException as error:
            if not (must_arrive and error.code == ALREADY_ANSWERED):
                raise

    async def _replace_deferral(self, message: Message) -> int:
        interaction = self.interaction
        if message.private:
            return (await interaction.edit_original_response(**for_editing(message))).id
        if self._in_place:
            return await self._follow_up(message)
        # An edit cannot change who sees a message. Left empty, the placeholder would take the follow-up.
        await interaction.edit_original_response(content="…")
        sent = await self._follow_up(message)
        try:
            await interaction.delete_original_response()
        except FAILURES as error:
            log.warning("Could not remove a placeholder: %s", reason(error))
        return sent

    async def _follow_up(self, message: Message) -> int:
        sent = await self.interaction.followup.send(ephemeral=message.private, wait=True, **for_sending(message))
        return int(sent.id)

    async def _post(self, message: Message) -> int | None:
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            return (await channel.send(**for_sending(message))).id
        except FAILURES as error:
            log.warning("Could not post to the channel either, so the result is only in /log: %s", reason(error))
            return None


def reason(error: Exception) -> str:
    # Other errors quote the address, which holds the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
