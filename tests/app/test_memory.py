import asyncio
import platform

import psutil
import pytest

from bot.app import memory

MB = 1 << 20


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
async def test_freed_memory_goes_back_to_the_system(monkeypatch):
    monkeypatch.setattr(memory, "TRIM_SECONDS", 0)
    pieces = [b"x" * (50_000 + number) for number in range(1000)]
    pieces = pieces[::50]  # what stays keeps the heap from shrinking by itself
    before = psutil.Process().memory_info().rss
    trimming = asyncio.create_task(memory.keep_trimming())
    for _ in range(3):
        await asyncio.sleep(0)
    trimming.cancel()
    assert psutil.Process().memory_info().rss < before - 30 * MB
