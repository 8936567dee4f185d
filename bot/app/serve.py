"""Running the real bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable

from bot.app.client import Splinter
from bot.app.failures import DISCORD_FAILURES, diagnose
from bot.app.installation import examine_application, invite_link
from bot.app.logins import Allowance, Logins
from bot.app.logs import start_logging
from bot.app.memory import keep_trimming
from bot.app.settings import Settings
from bot.refusal import Refusal
from bot.store.backups import keep_daily_backups
from bot.store.schema import prepare

log = logging.getLogger(__name__)


class PacedSplinter(Splinter):
    """The bot as it runs for real, where logins are rationed."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.database, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
        self._logins = Logins(settings.database)

    async def connect(self, *, reconnect: bool = True) -> None:
        # The long wait comes before any socket is open: discord.py gives up on one that is slow to log in.
        allowance = await Allowance.fetch(self)
        shard_count = self.shard_count or allowance.recommended_shards
        await self._logins.wait_to_start(allowance, self.shard_ids or range(shard_count), shard_count)
        await super().connect(reconnect=reconnect)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self._logins.take_turn(shard_id or 0, self.shard_count or 1)


def serve(settings: Settings, token: str) -> int:
    """Returns the exit code. A fault that the host can mend is raised as a refusal."""
    start_logging(settings.log_level, token)
    try:
        prepare(settings.database)
        print(f"Database: {settings.database}", flush=True)
        with asyncio.Runner(loop_factory=_fast_loop()) as runner:
            runner.run(_run_until_stopped(settings, token))
    except Refusal:
        raise
    except DISCORD_FAILURES as error:
        log.debug("Could not talk to Discord", exc_info=True)
        raise Refusal(diagnose(error).text) from None
    except Exception:
        log.critical("Stopped by an unexpected error", exc_info=True)  # through the formatter that hides the token
        return 1
    log.info("Stopped")
    return 0


def _fast_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:  # there is none for Windows
        return None
    return uvloop.new_event_loop


async def _run_until_stopped(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        async with PacedSplinter(settings) as bot:
            playing = asyncio.create_task(_play(bot, token, settings))
            playing.add_done_callback(lambda _: stop.set())
            await stop.wait()
            # The shards have tasks of their own, so closing can still finish what is in flight.
            # Cancel until it takes: on Python 3.11, a shard that connects at that very moment swallows it.
            while playing.cancel():
                await asyncio.wait([playing], timeout=1)
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # the loop is about to close
    if not playing.cancelled():
        playing.result()


async def _play(bot: Splinter, token: str, settings: Settings) -> None:
    await bot.login(token)
    assert bot.application is not None
    print(f"Invite link: {invite_link(bot.application.id)}", flush=True)
    for finding in examine_application(bot.application):
        if not finding.ok:
            log.warning("%s: %s", finding.subject, finding.text)
    # What is loaded by now lives for ever, and a burst of commands makes thousands of objects that free themselves.
    gc.freeze()
    gc.set_threshold(30_000)
    # SQLite's thread needs the GIL several times in each commit, and by default waits 5 ms for it each time.
    sys.setswitchinterval(0.00005)
    chores = asyncio.create_task(keep_daily_backups(settings.database)), asyncio.create_task(keep_trimming())
    try:
        await bot.connect()
    finally:
        for chore in chores:
            chore.cancel()
