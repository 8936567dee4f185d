"""Running the real bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable

import aiohttp
import discord

from bot.app.client import Splinter
from bot.app.logs import start_logging
from bot.app.settings import WHERE_TO_GET_A_TOKEN, Settings
from bot.refusal import Refusal
from bot.store.backups import keep_daily_backups
from bot.store.schema import prepare

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
WRONG_TOKEN = f"Discord rejected the token. {WHERE_TO_GET_A_TOKEN}"
GATEWAY_REFUSALS = {
    4004: WRONG_TOKEN,
    4010: "Discord rejected these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord wants more shards for this many servers. Raise SHARD_COUNT, or leave it out.",
}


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
    except discord.LoginFailure:
        raise Refusal(WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise Refusal(GATEWAY_REFUSALS.get(error.code, f"Discord closed the connection ({error.code}).")) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError, discord.GatewayNotFound, discord.DiscordServerError):
        log.debug("Could not reach Discord", exc_info=True)
        raise Refusal("Could not reach Discord. Check the network and https://discordstatus.com, then retry.") from None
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
        async with Splinter(settings.database, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as bot:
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
    assert bot.application_id is not None
    invite = discord.utils.oauth_url(
        bot.application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )
    print(f"Invite link: {invite}", flush=True)
    # What is loaded by now lives for ever, and a burst of commands makes thousands of objects that free themselves.
    gc.freeze()
    gc.set_threshold(5000)
    backups = asyncio.create_task(keep_daily_backups(settings.database))
    try:
        await bot.connect()
    finally:
        backups.cancel()
