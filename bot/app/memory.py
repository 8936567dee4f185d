"""Gives freed memory back to the system."""

import asyncio
import ctypes
import gc
import platform

TRIM_SECONDS = 5


async def keep_trimming() -> None:
    """An idle Python collects no garbage, and glibc keeps what a large import has freed until it is told to let go."""
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    while True:
        await asyncio.sleep(TRIM_SECONDS)
        gc.collect(generation=1)
        if glibc:
            glibc.malloc_trim(0)
