"""The one way from an interaction to its answer, for commands, buttons, menus and forms alike."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.cards.card import RED, Card
from bot.cards.controls import Press
from bot.cards.message import Message, compose
from bot.cards.refusals import refusal_card
from bot.refusal import Refusal
from bot.store.connection import trouble
from bot.table.core import runner
from bot.table.core.action import Action
from bot.table.core.caller import Caller
from bot.table.core.report import Report
from bot.table.core.views import Form
from cogs.transport.callers import caller_of, services_of
from cogs.transport.forms import modal_for
from cogs.transport.host import Host, Interaction
from cogs.transport.reply import Reply

log = logging.getLogger(__name__)
ActionSource = Callable[[Caller], Awaitable[Action]]  # for an action that must be looked up, or may be refused
BROKE = Card("Something went wrong", ["That is Splinter's fault, not yours. Check /log before trying again."], RED)


async def play(interaction: Interaction, action: Action | ActionSource, *, press: Press | None = None) -> None:
    host, task = interaction.client, asyncio.current_task()
    if host.gate.is_repeat(interaction.id) or task is None:
        return
    caller = caller_of(interaction)
    if press and not caller.personal:  # outside its servers the bot has no campaigns, only each user's own space
        caller.campaign, caller.once = press.campaign, press.once
    reply = Reply(interaction, in_place=bool(press and press.in_place))
    host.answering.add(task)
    try:
        await _answer(reply, caller, action, press)
    finally:
        host.answering.discard(task)


async def refuse(interaction: Interaction, refusal: Refusal) -> None:
    """For what never became an action."""
    await Reply(interaction).send(Message.of(refusal_card(refusal)))


async def _answer(reply: Reply, caller: Caller, action: Action | ActionSource, press: Press | None) -> None:
    interaction = reply.interaction
    host = interaction.client
    try:
        _admit(host, caller)
        if not isinstance(action, Action):
            action = await action(caller)
        report, message = await runner.run_then(services_of(host, reply), caller, action, partial(_draw, interaction))
        if isinstance(message, Form):
            await reply.open_form(await modal_for(host, caller, message, campaign=report.campaign))
            return
        await host.stored_actions.save(host.database, caller, message.stored_actions)
    except Exception as error:
        await reply.send(_failure(error, caller))
        return
    sent = await reply.send(message, must_arrive=report.fresh)
    await host.old_cards.follow(interaction, report, press=press, message=message, sent=sent)
    await host.live_messages.follow(interaction, caller, report, sent=sent)


def _admit(host: Host, caller: Caller) -> None:
    if host.stopping:
        raise Refusal("Splinter is restarting. Try again in a moment.")
    host.gate.admit(caller)


def _draw(interaction: Interaction, report: Report) -> tuple[Report, Message | Form]:
    if isinstance(report.view, Form):
        return report, report.view
    return report, compose(report, interaction=interaction.id, pressed=interaction.message is not None)


def _failure(error: Exception, caller: Caller) -> Message:
    if refusal := error if isinstance(error, Refusal) else trouble(error):
        return Message.of(refusal_card(refusal))
    log.error("Interaction %d failed", caller.interaction, exc_info=error)
    return Message.of(BROKE)
