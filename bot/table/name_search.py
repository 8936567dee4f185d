"""Searches thousands of names at each keystroke without reading them again each time."""

from collections import OrderedDict

from bot.store.sql import Query
from bot.table.session import Session

REMEMBERED = 16
# Every change adds a journal entry, so a list is current for as long as the next entry's number stays the same.
_lists: OrderedDict[tuple[object, ...], str] = OrderedDict()


async def search(s: Session, names: Query[str], key: str, most: int) -> list[str]:
    """The ids of the first rows whose key contains `key`."""
    moment = (s.unit.reader, names, s.unit.campaign, s.number, s.gm)
    lines = _lists.get(moment)
    if lines is None:
        lines = _lists[moment] = await s.unit.ask(names, s.gm)
        if len(_lists) > REMEMBERED:
            _lists.popitem(last=False)
    found: list[str] = []
    start = 0
    while len(found) < most and 0 <= (place := lines.find(key, start)) < len(lines):
        tab, end = lines.find("\t", place), lines.index("\n", place)
        if 0 <= tab < end:
            found.append(lines[tab + 1 : end])
        start = end + 1
    return found
