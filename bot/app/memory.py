"""Gives freed memory back to the system."""

import asyncio
import ctypes
import platform

TRIM_SECONDS = 5


async def keep_trimming() -> None:
    """glibc keeps what a large import has freed, tens of MB of it, until it is told to let go."""
    if platform.libc_ver()[0] != "glibc":
        return
    glibc = ctypes.CDLL(None)
    while True:
        await asyncio.sleep(TRIM_SECONDS)
        glibc.malloc_trim(0)
