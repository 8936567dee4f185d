"""What one server's heaviest work costs the others."""

import asyncio
import gzip
import time
from collections.abc import Awaitable
from typing import TypeVar

from bot.table.export_reader import MAX_UNPACKED
from bot.table.limits import MAX_UPLOAD
from tests.bench.loads.campaigns import grown_export
from tests.bench.loads.rig import Act, Crowd, Timing, attack, game_master, heading, row, running, scaled, seat, seat_all
from tests.loopback.payloads import Message
from tests.loopback.person import Person

T = TypeVar("T")
DEADLINE_SECONDS = 3
RECORDS_BYTES = 2 << 20  # what a full campaign takes before its items' histories


async def attack_during(crowd: Crowd, work: Awaitable[T], timing: Timing, act: Act = attack) -> T:
    task = asyncio.ensure_future(work)
    while not task.done():
        await crowd.run(act, 10, timing=timing)
    return task.result()


async def import_and_export(size: float) -> None:
    """Other servers' /attack during the largest import and export"""
    async with running() as bot:
        busy, *others = bot.discord.servers
        crowd, gm = Crowd(bot, await seat_all(bot.discord, others)), game_master(bot.discord, busy)
        await seat(bot.discord, busy)
        plain, packed = [
            await grown_export(gm, max(size, 0.05), int((most - RECORDS_BYTES) * size))
            for most in (MAX_UPLOAD, MAX_UNPACKED)
        ]
        heading("Step", "It takes", "Others' median", "Worst answer", "Worst answer or defer, as a share of 3 s")

        async def step(label: str, work: Awaitable[Message], expected: str) -> Message:
            start, timing, waits = time.perf_counter(), Timing(), []

            async def watched_attack(player: Person) -> None:
                exchange = await player.send(player.command("attack", target="Ogre"))
                assert not (await exchange).private
                waits.append(exchange.acknowledged_after)

            answer = await attack_during(crowd, work, timing, watched_attack)
            assert expected in answer.text, answer.text
            took, worst = time.perf_counter() - start, max(timing.latencies)
            times = f"{took:.2f} s", f"{timing.median_ms:.2f} ms", f"{worst * 1000:,.0f} ms"
            row(label, *times, f"{max(waits) / DEADLINE_SECONDS:.0%}")
            return answer

        for name, whole, data in (("full.json", plain, plain), ("full.json.gz", packed, gzip.compress(packed))):
            what = f"{len(whole) / 2**20:.1f} MB{' (gzipped)' * name.endswith('.gz')}"
            asked = await step(f"Upload {what}", gm.slash("gm import", file=(name, data)), "Replace")
            await step("Confirm it", gm.click(asked, "Confirm"), "replaced")
            await step("Export it", gm.slash("gm export"), "Export of")
        await step("Undo the import", gm.slash("undo"), "replaced")
        print(f"\nThe bot is then {crowd.process.memory_info().rss >> 20} MB resident.")


async def playtest(size: float) -> None:
    """Other servers' /attack while a playtest runs"""
    async with running() as bot:
        busy, *others = bot.discord.servers
        crowd, gm = Crowd(bot, await seat_all(bot.discord, others)), game_master(bot.discord, busy)
        await seat(bot.discord, busy)

        async def one_playtest() -> None:
            options = {"rules": "splinter, classic, blaggards", "fights": max(100, scaled(20_000, size))}
            exchange = await gm.send(gm.command("playtest", side="party", against="6 goblins", **options))
            await exchange
            # Progress comes first; the result has a chart.
            async with asyncio.timeout(15):
                while not exchange.messages[-1].files:
                    await asyncio.sleep(0.02)

        usual, during = Timing(), Timing()
        await crowd.run(attack, scaled(300, size))
        for _ in range(3):
            await crowd.run(attack, scaled(1000, size), timing=usual)
            await attack_during(crowd, one_playtest(), during)
        heading("One at a time", "During a playtest", "Usually", "Ratio (lower is faster)")
        for name, ours, base in (("Median", during.median_ms, usual.median_ms), ("p99", during.p99_ms, usual.p99_ms)):
            row(name, f"{ours:.2f} ms", f"{base:.2f} ms", f"{ours / base:.2f}")
