"""Builds a large catalog away from the writer and the event loop, since the largest take about a second."""

import asyncio
from weakref import WeakValueDictionary

from bot.content.catalog.catalog import Catalog, catalog_at_hand, catalog_for
from bot.content.catalog.entries import Content
from bot.store.database import in_a_write

_one_at_a_time: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by server


class CatalogNeeded(Exception):
    """Leaves the writer. The runner then builds the catalog, and starts the action again."""

    def __init__(self, content: Content | None) -> None:
        self.content = content


async def catalog_of(content: Content | None, *, server: int) -> Catalog:
    if catalog := catalog_at_hand(content):
        return catalog
    if in_a_write():
        raise CatalogNeeded(content)
    async with _one_at_a_time.setdefault(server, asyncio.Lock()):
        return await asyncio.to_thread(catalog_for, content)
