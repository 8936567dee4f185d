"""Lets each server read one thing at a time, so that a burst of its lookups cannot crowd out another server's."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

# A lookup that takes longer is waiting for something else, such as a worker, and the next one need not wait with it.
LONGEST_TURN_SECONDS = 0.25
# Another server's command needs several passes of the event loop, and must not meet a slow lookup in each of them.
SLOW_TURN_SECONDS = 0.02  # of work by the event loop
REST_SECONDS = 0.02


class ReadingTurns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, server: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(server, asyncio.Lock())
        await lock.acquire()
        loop, start, ended = asyncio.get_running_loop(), time.thread_time(), False

        def end() -> None:
            nonlocal ended
            if not ended:
                ended = True
                lock.release()

        timer = loop.call_later(LONGEST_TURN_SECONDS, end)
        try:
            yield
        finally:
            timer.cancel()
            if time.thread_time() - start > SLOW_TURN_SECONDS:
                loop.call_later(REST_SECONDS, end)
            else:
                end()
