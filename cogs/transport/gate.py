"""Turns away a second delivery of an interaction, and a user who floods."""

import time
from math import ceil

from lru import LRU

from bot.refusal import Refusal
from bot.table.core.caller import Caller

FLOOD_SECONDS = 10
REMEMBERED = 5000


class Gate:
    def __init__(self, flood: int) -> None:
        self._flood = flood
        self._seen: LRU[int, None] = LRU(REMEMBERED)
        self._busy_until: LRU[tuple[int, int], float] = LRU(REMEMBERED)

    def is_repeat(self, interaction: int) -> bool:
        """The journal catches those too old for this to remember."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        return False

    def admit(self, caller: Caller) -> None:
        """Each command books a share of the user's time; they may be booked up to FLOOD_SECONDS ahead."""
        key, now = (caller.server, caller.user), time.monotonic()
        until = max(now, self._busy_until.get(key, now)) + FLOOD_SECONDS / self._flood
        if (wait := until - now - FLOOD_SECONDS) > 1e-6:
            raise Refusal(f"That is more than {self._flood} commands in {FLOOD_SECONDS} seconds. Wait {ceil(wait)} s.")
        self._busy_until[key] = until
