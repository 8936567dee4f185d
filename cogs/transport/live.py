"""Messages that the bot keeps up to date, such as a fight's tracker. A campaign has one of each kind."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from cachetools import TTLCache
from lru import LRU
from msgspec import Struct, json

from bot.cards.card import ORANGE, Card
from bot.cards.message import Message, compose
from bot.refusal import Refusal
from bot.store import messages
from bot.store.messages import Place
from bot.table.actions.fights.tracker import ShowFight
from bot.table.actions.gear.rack import ShowBoard
from bot.table.core import runner
from bot.table.core.action import Action
from bot.table.core.caller import Caller
from bot.table.core.report import Report
from cogs.transport.callers import services_of
from cogs.transport.host import Host, Interaction
from cogs.transport.payloads import for_editing, for_sending
from cogs.transport.reply import FAILURES, reason

log = logging.getLogger(__name__)
TOKEN_SECONDS = 14 * 60  # an interaction can edit its own messages for 15 minutes
REMEMBERED = 5000
EDITS_A_SECOND = 25  # for all of them together: half of what Discord allows a bot


class Kind(Struct, frozen=True):
    redraw: Action
    gone: str  # its title once `redraw` has nothing to show


KINDS = {
    "tracker": Kind(ShowFight(), gone="The fight is over"),
    "board": Kind(ShowBoard(), gone="The armory is closed"),
}


class Key(Struct, frozen=True):
    campaign: int
    kind: str


@dataclass(slots=True)
class _Cause:
    """An interaction that left a message out of date."""

    interaction: Interaction
    caller: Caller
    by_gm: bool


def _fingerprint(message: Message) -> int:
    return hash((json.encode([message.embeds, message.rows]), *(file.data for file in message.attachments)))


class LiveMessages:
    def __init__(self, host: Host, *, seconds_between_edits: float) -> None:
        self._host = host
        self._pause = seconds_between_edits
        self._next_turn = 0.0
        self._due: dict[Key, _Cause | None] = {}  # those being edited, and what calls for another edit
        self._last_cause: LRU[Key, int] = LRU(REMEMBERED)  # the id of that interaction
        self._showing: LRU[Key, int] = LRU(REMEMBERED)  # the fingerprint of the last edit
        self._edited_at: TTLCache[Key, float] = TTLCache(REMEMBERED, 60)
        self._posters: TTLCache[Key, tuple[discord.Webhook, bool]] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._out_of_reach: TTLCache[Key, bool] = TTLCache(REMEMBERED, 60)  # Discord counts each 403 against the bot
        self._gm_told: TTLCache[Key, bool] = TTLCache(REMEMBERED, 24 * 3600)

    async def follow(self, interaction: Interaction, caller: Caller, report: Report, *, sent: int | None) -> None:
        """After an answer: a newly posted one takes over from the old, and any that the action outdated is edited."""
        if report.campaign is None:
            return
        posted = report.view.live if report.view and sent and not report.private else ""
        if not (posted or report.stale):
            return
        cause = _Cause(interaction, caller, report.for_gm)
        # The action itself is safe by now, and the next one puts the message right.
        with suppress(Refusal, sqlite3.Error):
            if posted and sent:
                key = Key(report.campaign, posted)
                await self._take_over(key, cause, sent, retire_old=report.entry is None)
                if self._last_cause.get(key, 0) > interaction.id:  # someone acted while it was on its way
                    await self._refresh(key, cause)
            for kind in report.stale:
                if kind != posted and kind in KINDS:
                    await self._refresh(Key(report.campaign, kind), cause)

    async def _take_over(self, key: Key, cause: _Cause, message: int, *, retire_old: bool) -> None:
        database = self._host.database
        old = (await messages.places(database, key.campaign)).get(key.kind)
        place = Place(key.kind, cause.caller.channel, message)
        await messages.save_place(database, place, server=cause.caller.server, campaign=key.campaign)
        if old and old != place and retire_old:
            with suppress(*FAILURES):
                await self._edit(key, old, Message.of(Card(f"The {key.kind} has moved down the channel")))
        self._posters[key] = cause.interaction.followup, cause.by_gm
        self._out_of_reach.pop(key, None)
        self._showing.pop(key, None)

    async def _refresh(self, key: Key, cause: _Cause) -> None:
        """Changes that come during an edit, or soon after one, share the next."""
        already_editing = key in self._due
        self._due[key] = cause
        self._last_cause[key] = cause.interaction.id
        if already_editing:
            return
        try:
            while self._due[key]:
                await self._wait_for_turn(key)
                latest, self._due[key] = self._due[key] or cause, None
                await self._redraw(key, latest)
        finally:
            del self._due[key]

    async def _wait_for_turn(self, key: Key) -> None:
        """Discord limits the edits of each message, and the requests of the whole bot."""
        if key in self._edited_at:
            await asyncio.sleep(self._edited_at[key] + self._pause - time.monotonic())
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self._pause / EDITS_A_SECOND
        await asyncio.sleep(turn - now)

    async def _redraw(self, key: Key, cause: _Cause) -> None:
        host = self._host
        place = (await messages.places(host.database, key.campaign)).get(key.kind)
        if place is None:
            return
        self._edited_at[key] = time.monotonic()
        onlooker = replace(cause.caller, user=0, roles=(), manager=False, campaign=key.campaign, once=None)
        report = await runner.run(services_of(host), onlooker, KINDS[key.kind].redraw)
        if report.refusal:
            message = Message.of(Card(KINDS[key.kind].gone))
        else:
            message = compose(report, interaction=onlooker.interaction)
            await host.stored_actions.save(host.database, onlooker, message.stored_actions)
        fingerprint = _fingerprint(message)
        if self._showing.get(key) == fingerprint:
            return
        self._showing.pop(key, None)  # an edit that fails may still have been made
        try:
            if await self._edit(key, place, message):
                self._showing[key] = fingerprint
            elif not report.refusal:
                await self._post_again(key, place, message, cause)
            if key in self._out_of_reach:
                await self._tell_a_gm(key, cause)
        except discord.NotFound:
            await messages.delete_place(host.database, place, server=onlooker.server, campaign=key.campaign)
        except FAILURES as error:
            log.warning("Could not update a %s: %s", key.kind, reason(error))

    async def _edit(self, key: Key, place: Place, message: Message) -> bool:
        """Through the channel, or else through the interaction that posted it. False when neither can."""
        if key not in self._out_of_reach:
            channel = self._host.get_partial_messageable(place.channel)
            try:
                await channel.get_partial_message(place.message).edit(**for_editing(message))
                return True
            except discord.Forbidden:
                self._out_of_reach[key] = True
        if key not in self._posters:
            return False
        poster, _ = self._posters[key]
        try:
            await poster.edit_message(place.message, **for_editing(message))
        except discord.HTTPException:
            del self._posters[key]
            return False
        return True

    async def _post_again(self, key: Key, place: Place, message: Message, cause: _Cause) -> None:
        if cause.caller.channel == place.channel:
            sent = await cause.interaction.followup.send(wait=True, **for_sending(message))
            await self._take_over(key, cause, sent.id, retire_old=False)
            self._out_of_reach[key] = True

    async def _tell_a_gm(self, key: Key, cause: _Cause) -> None:
        poster, poster_is_gm = self._posters.get(key, (None, False))
        gm = cause.interaction.followup if cause.by_gm else poster if poster_is_gm else None
        if gm is None or key in self._gm_told:
            return
        self._gm_told[key] = True
        if cause.caller.commands_only:
            fix = "This server has Splinter's commands without its bot user. Add it with the host's invite link."
        else:
            fix = "Give Splinter the **View Channel** permission there. In a private thread, mention it to add it."
        lines = [fix, f"Until then, Splinter must post the {key.kind} afresh every quarter of an hour."]
        notice = Message.of(Card(f"Splinter cannot reach the {key.kind} in this channel", lines, ORANGE))
        await gm.send(ephemeral=True, **for_sending(notice))
