"""Builds a large catalog away from the writer and the event loop, since the largest take about a second."""

import asyncio
from collections.abc import Awaitable
from weakref import WeakValueDictionary

from bot.content.catalog.catalog import Catalog, catalog_at_hand, catalog_for
from bot.content.catalog.entries import Content
from bot.store.database import in_a_write

_under_way: WeakValueDictionary[int, asyncio.Task[Catalog]] = WeakValueDictionary()  # by server


class CatalogNeeded(Exception):
    """Leaves the writer. The runner then builds the catalog, and starts the action again."""

    def __init__(self, content: Content | None) -> None:
        self.content = content


async def catalog_of(content: Content | None, *, server: int) -> Catalog:
    while (catalog := catalog_at_hand(content)) is None:
        if in_a_write():
            raise CatalogNeeded(content)
        await build(content, server=server)
    return catalog


def build(content: Content | None, *, server: int) -> Awaitable[object]:
    """Starts on it, unless that server has one under way. Ask for the catalog again once this has finished."""
    task = _under_way.get(server)
    if task is None or task.done():
        task = _under_way[server] = asyncio.create_task(asyncio.to_thread(catalog_for, content))
    return asyncio.shield(task)
