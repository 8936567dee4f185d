"""Keeps a fight's one tracker message up to date."""

import logging
from contextlib import suppress

import discord

from bot.cards.card import Card
from bot.cards.message import Message, compose
from bot.refusal import Refusal
from bot.store import trackers
from bot.table import fights, runner
from bot.table.events import Entry, Tracked
from bot.table.runner import Report
from bot.table.session import Caller
from cogs.host import Host
from cogs.reply import FAILURES, parts

log = logging.getLogger(__name__)


async def follow(host: Host, caller: Caller, report: Report, entry: Entry, sent: int | None) -> None:
    """After an answer: a newly posted tracker takes over from the old one; any other change edits it."""
    if report.campaign is None:
        return
    # The action itself is safe by now, and the next one puts the tracker right.
    with suppress(Refusal):
        if sent and not report.private and type(entry.body.events[-1]) is Tracked:
            old = await trackers.replace(host.database, caller.server, report.campaign, (caller.channel, sent))
            if old and old[1] != sent and not entry.number:
                await _edit(host, old, Message.of(Card("The tracker has moved down the channel")))
        elif report.fighting:
            await _refresh(host, caller, report.campaign)


async def _refresh(host: Host, caller: Caller, campaign: int) -> None:
    """Changes that come during an edit share the next one."""
    editing = campaign in host.stale_trackers
    host.stale_trackers[campaign] = True
    if editing:
        return
    try:
        while host.stale_trackers[campaign] and (place := await trackers.find(host.database, campaign)):
            host.stale_trackers[campaign] = False
            onlooker = Caller(caller.server, place[0], 0, caller.interaction, campaign=campaign)
            report = await runner.run(host.database, onlooker, fights.show_fight.__name__, ())
            over = isinstance(report.shown, Refusal)
            message = Message.of(Card("The fight is over")) if over else compose(report, caller.interaction)
            if not await _edit(host, place, message):
                await trackers.drop(host.database, caller.server, campaign, place[1])
    finally:
        del host.stale_trackers[campaign]


async def _edit(host: Host, place: tuple[int, int], message: Message) -> bool:
    """False when the message is gone, or out of the bot's reach."""
    try:
        await host.get_partial_messageable(place[0]).get_partial_message(place[1]).edit(**parts(message, editing=True))
    except (discord.NotFound, discord.Forbidden):
        return False
    except FAILURES as error:
        log.warning("Could not update a tracker: %s", type(error).__name__)
    return True
