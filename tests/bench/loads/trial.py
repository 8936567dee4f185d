"""One server's heavy work, timed beside a bystander."""

import asyncio
import gzip
import time
from collections.abc import Awaitable

from bot.app.memory import TRIM_SECONDS
from tests.bench.loads.builds import Build, Run
from tests.bench.loads.bystander import MB, Bystander, ordinary_play, resident_bytes
from tests.bench.loads.campaigns import grown_export
from tests.bench.loads.rig import (
    Act,
    game_master,
    refused,
    row,
)
from tests.loopback.message import Message
from tests.loopback.person import Person
from tests.loopback.process import BotProcess

SETTLE_SECONDS = TRIM_SECONDS + 0.5
SERVERS = 12  # the first does the work, and the last stands by
HISTORY_BYTES = 14 * MB  # with the records of a full campaign, a little over 15 MB
COLUMNS = "One server", "Build", "It takes", "Another's worst wait", "Peak", "Afterwards", "Disk", "Refused"


class Trial:
    def __init__(self, bot: BotProcess, build: Build, run: Run) -> None:
        self.bot, self.run, self._build = bot, run, build
        self.server = bot.discord.servers[0]
        self.gm = self.another_gm()
        self.bystander = Bystander(bot)

    def another_gm(self) -> Person:
        return game_master(self.bot.discord, self.server)

    async def measure(self, label: str, *steps: Awaitable[Message], act: Act = ordinary_play) -> Message:
        """Runs the steps all at once, and returns the first one's answer."""
        disk = self._disk_bytes()
        async with self.bystander.watching(act) as watch:
            start = time.perf_counter()
            answers = await asyncio.gather(*steps)
            took = time.perf_counter() - start
            await asyncio.sleep(SETTLE_SECONDS)  # tidying up afterwards is part of the cost
        wait = f"{watch.worst_wait * 1000:,.0f} ms" + (f", {watch.failures} failed" if watch.failures else "")
        memory = f"{watch.peak_bytes // MB:,} MB", f"{resident_bytes(self.bot) // MB:,} MB"
        causes = [answer.text.splitlines()[-1] for answer in answers if refused(answer)]
        refusals = f"{len(causes)} of {len(answers)}: {causes[0][:70]}" if causes else ""
        growth = f"{(self._disk_bytes() - disk) / MB:+.0f} MB"
        row(label, self._build.name, f"{took:.2f} s", wait, *memory, growth, refusals)
        return answers[0]

    async def large_export(self) -> bytes:
        return gzip.compress(await grown_export(self.gm, history_bytes=self.run.scaled(HISTORY_BYTES)))

    def _disk_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.bot.folder.glob(f"{self.bot.database.name}*"))
