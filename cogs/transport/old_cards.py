"""Cards that later play has outdated: they say so, and lose the buttons that can no longer work.

A pressed card is at hand. Others are found from memory, so after a restart only their buttons' refusals say so.
"""

import logging
from typing import Any

import discord
from cachetools import TTLCache
from lru import LRU
from msgspec import Struct, json

from bot.cards.card import Json
from bot.cards.controls import Press
from bot.cards.message import Message, undone_message
from bot.cards.spent import only_undo, without_mark, without_spent
from bot.rules.events import Answered, BlowWaits
from bot.table.actions.fights.muster import FightEnded
from bot.table.actions.journal.undo import Undid
from bot.table.core.entry import Entry
from bot.table.core.reading import MAX_QUOTED
from bot.table.core.report import Report
from bot.table.steps.blows import BlockOptions, blow_mark
from bot.table.steps.turns import TurnBegan
from cogs.transport.host import Host, Interaction
from cogs.transport.payloads import NO_PINGS, Rows, for_editing
from cogs.transport.reply import FAILURES, reason

log = logging.getLogger(__name__)
CARDS_REMEMBERED = 2000
BUTTONS_REMEMBERED = 500
TURN = "turn"
EntryKey = tuple[int, int]  # a campaign, and an entry's number


class _Posted(Struct, frozen=True):
    channel: int
    message: int
    private: bool

    @classmethod
    def of(cls, message: discord.Message) -> "_Posted":
        return cls(message.channel.id, message.id, message.flags.ephemeral)


class _Buttons(Struct, frozen=True):
    card: _Posted
    rows: bytes
    content: str | None = None  # the words above the card, if they matter


class OldCards:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._cards: LRU[EntryKey, _Posted] = LRU(CARDS_REMEMBERED)
        self._tokens: LRU[int, str] = LRU(CARDS_REMEMBERED)  # by the message that each can edit
        # The cards that a command can outdate, by campaign, and by TURN or a blow's mark.
        self._waiting: LRU[tuple[int, str], _Buttons] = LRU(BUTTONS_REMEMBERED)
        # What each entry took off other cards, to put back if it is undone.
        self._taken: LRU[EntryKey, list[_Buttons]] = LRU(BUTTONS_REMEMBERED)
        # Channels that answered 403 in the last minute. Discord counts each one against the bot.
        self._out_of_reach: TTLCache[int, bool] = TTLCache(BUTTONS_REMEMBERED, ttl=60)

    async def follow(
        self, interaction: Interaction, report: Report, *, press: Press | None, message: Message, sent: int | None
    ) -> None:
        """After an answer."""
        entry, campaign = report.entry, report.campaign
        if sent and message.rows:
            self._tokens[sent] = interaction.token
        if not (entry and entry.number and campaign and report.fresh):
            return
        key = campaign, entry.number
        card = _Posted(interaction.channel_id or 0, sent, report.private) if sent else None
        if card and entry.state == "done" and report.view is None:
            self._cards[key] = card
        if press and interaction.message:
            await self._spend(interaction.message, press, key)
        for event in entry.body.events:
            if isinstance(event, Undid):
                await self._show_undone(interaction, campaign, entry, event)
            elif isinstance(event, Answered):
                await self._outdate(blow_mark(event.defender.id, event.blow.id), key)
            elif isinstance(event, TurnBegan | FightEnded):
                await self._outdate(TURN, key)
            if card and isinstance(event, TurnBegan | BlockOptions):
                self._waiting[campaign, _awaited_by(event, entry)] = _Buttons(card, json.encode(message.rows))

    async def _spend(self, pressed: discord.Message, press: Press, key: EntryKey) -> None:
        rows: list[Json] = [dict(row.to_dict()) for row in pressed.components]
        left = without_spent(rows, press)
        if left is None:
            return
        card, campaign = _Posted.of(pressed), key[0]
        self._taken.setdefault(key, []).append(_Buttons(card, json.encode(rows), pressed.content))
        if (waiting := self._waiting.get((campaign, press.once or ""))) and waiting.card == card:
            del self._waiting[campaign, press.once or ""]
        await self._edit(card, view=Rows(left.rows), content=left.noted_under(pressed.content))

    async def _outdate(self, awaited: str, key: EntryKey) -> None:
        if waiting := self._waiting.pop((key[0], awaited), None):
            rows = json.decode(waiting.rows)
            self._taken.setdefault(key, []).append(waiting)
            await self._edit(
                waiting.card, view=Rows(only_undo(rows) if awaited == TURN else without_mark(rows, awaited))
            )

    async def _show_undone(self, interaction: Interaction, campaign: int, undo: Entry, undid: Undid) -> None:
        """Newest first, so that no buttons are put back on a card that has already been struck out."""
        for number in reversed(undid.entries[:MAX_QUOTED]):
            for before in reversed(self._taken.pop((campaign, number), [])):
                words = {} if before.content is None else {"content": before.content or None}
                await self._edit(before.card, view=Rows(json.decode(before.rows)), **words)
            card = self._cards.pop((campaign, number), None)
            if interaction.message and _is_card_of(interaction.message, number):
                card = _Posted.of(interaction.message)
            if card:
                entry = next((quoted for quoted in undo.quoted if quoted.number == number), None)
                await self._edit(card, **for_editing(undone_message(number, entry)))
                for awaited in [awaited for awaited, waiting in self._waiting.items() if waiting.card == card]:
                    del self._waiting[awaited]

    async def _edit(self, card: _Posted, **changes: Any) -> None:
        """Through the channel, or else through the interaction that posted it, which can for 15 minutes."""
        host, changes = self._host, changes | {"allowed_mentions": NO_PINGS}
        try:
            if not card.private and card.channel not in self._out_of_reach:
                try:
                    await host.get_partial_messageable(card.channel).get_partial_message(card.message).edit(**changes)
                    return
                except discord.Forbidden:
                    self._out_of_reach[card.channel] = True
            if token := self._tokens.get(card.message):
                webhook = discord.Webhook.partial(host.application_id or 0, token, client=host)
                await webhook.edit_message(card.message, **changes)
        except FAILURES as error:
            log.debug("Could not update an old card: %s", reason(error))


def _awaited_by(event: TurnBegan | BlockOptions, entry: Entry) -> str:
    if isinstance(event, TurnBegan):
        return TURN
    waits = entry.events_of(BlowWaits)[-1]
    return blow_mark(waits.defender.id, waits.blow.id)


def _is_card_of(message: discord.Message, number: int) -> bool:
    """The last card's footer starts with its entry's number."""
    footer = message.embeds[-1].footer.text if message.embeds else None
    return (footer or "").partition(" ")[0] == f"#{number}"
