import asyncio
import gc
import weakref

from bot.app import memory


class Knot:
    def __init__(self):
        self.itself = self


async def test_an_idle_bot_lets_go_of_garbage_that_refers_to_itself(monkeypatch):
    monkeypatch.setattr(memory, "TRIM_SECONDS", 0)
    gc.disable()
    trimming = asyncio.create_task(memory.keep_trimming())
    try:
        knot = weakref.ref(Knot())
        assert knot() is not None
        for _ in range(3):
            await asyncio.sleep(0)
        assert knot() is None and not trimming.done()
    finally:
        trimming.cancel()
        gc.enable()
