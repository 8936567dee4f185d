import asyncio

import pytest

from bot.refusal import Refusal
from bot.store import allowance, reading_turns
from bot.store.allowance import DAILY_BYTES, Allowance
from bot.store.reading_turns import ReadingTurns


def test_each_server_has_its_own_allowance_and_a_new_one_each_day(monkeypatch):
    monkeypatch.setattr(allowance.time, "time", lambda: 86_399)
    counts = Allowance()
    counts.spend(1, DAILY_BYTES - 10)
    with pytest.raises(Refusal, match="100 MB a day"):
        counts.spend(1, 11)
    counts.spend(1, 10)
    counts.spend(2, DAILY_BYTES)
    monkeypatch.setattr(allowance.time, "time", lambda: 86_400)
    counts.spend(1, DAILY_BYTES)


async def test_a_burst_of_lookups_does_not_go_ahead_of_another_servers(monkeypatch):
    monkeypatch.setattr(reading_turns, "LONGEST_TURN_SECONDS", 60)
    turns, finished = ReadingTurns(), []

    async def look_up(server):
        async with turns.take(server):
            await asyncio.sleep(0)
            finished.append(server)

    await asyncio.gather(*(look_up(server) for server in [1] * 20 + [2]))
    assert finished == [1, 2] + [1] * 19


async def test_a_lookup_that_waits_for_something_else_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(reading_turns, "LONGEST_TURN_SECONDS", 0.01)
    turns, entered = ReadingTurns(), []
    async with asyncio.timeout(30), turns.take(1), turns.take(1):
        entered.append("both")
    async with asyncio.timeout(30), turns.take(1):
        entered.append("next")
    assert entered == ["both", "next"]


async def test_after_a_slow_lookup_its_server_rests_while_another_makes_many_passes(monkeypatch):
    monkeypatch.setattr(reading_turns, "SLOW_TURN_SECONDS", 0)
    monkeypatch.setattr(reading_turns, "REST_SECONDS", 0.2)
    turns, finished = ReadingTurns(), []

    async def look_up(server, passes):
        async with turns.take(server):
            for _ in range(passes):
                await asyncio.sleep(0)
            finished.append(server)

    await asyncio.gather(look_up(1, passes=1), look_up(1, passes=1), look_up(2, passes=20))
    assert finished == [1, 2, 1]
