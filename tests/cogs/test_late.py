"""Answers that run late are deferred on a guess, which must never decide who sees them."""

import asyncio

import pytest

from bot.table.core import runner
from cogs.transport import reply


@pytest.fixture
async def late(table, monkeypatch):
    run = runner.run_then

    async def slowly(*args):
        await asyncio.sleep(0.02)
        return await run(*args)

    monkeypatch.setattr(reply, "LATE_SECONDS", 0)
    monkeypatch.setattr(runner, "run_then", slowly)
    return table


async def test_a_late_answer_keeps_its_audience_and_its_ping(late):
    def seen_by_all():
        return [message.embeds[0].title for message in late.stage.channel.history(viewer=late.stage.member("cy"))]

    before = seen_by_all()
    said = await late("ada: /attack target:Wretch dice:20")
    callbacks = [request.json for request in late.stage.env.http_requests if request.path.endswith("/callback")]
    assert callbacks[-1]["type"] == 5 and not said.private
    assert (await late("ada: /roll dice:7d1 visibility:private")).private
    await late.refused("ada: /attack target:Nobody", "no character or monster")
    assert (await late("ada: /attack target:Bram dice:4 5")).message.content == late.stage.member("bram").mention
    assert (await late("ada: /character sheet")).private
    assert seen_by_all() == [*before, "Ada misses Wretch", "Ada hits Bram's armor for 4: block it?"]
