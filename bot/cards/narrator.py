"""Picks the lines of narration."""

from functools import cache

from lru import LRU

from bot.content.narration import lines
from bot.dice.sources import RANDOM
from bot.text.markdown import escape

_next: "LRU[tuple[int | None, str, str | None], int]" = LRU(5000)


@cache
def _italic(event: str, style: str | None) -> list[str]:
    return [f"*{escape(line)}*" for line in lines(event, style)]


def narrate(campaign: int | None, event: str, style: str | None = None) -> str:
    """A campaign hears every line for an event before it hears one again."""
    choices, key = _italic(event, style), (campaign, event, style)
    place = _next.get(key) or RANDOM.roll(len(choices))
    _next[key] = place + 1
    return choices[place % len(choices)]
