"""Statements that serve many callers at once.

Each await on aiosqlite is a thread hop, and each row it steps through hands over the GIL. So a
statement here takes all its callers' arguments together, and a query answers with one JSON value.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, Generic, TypeVar

import aiosqlite
from msgspec import json

T = TypeVar("T")
ASK = "<ask>"  # in a statement that writes: its callers' rows, as a table `ask` with columns a, b, c...
ROWS_AT_ONCE = 128
_COLUMNS = "abcdefghijk"

# Statements over ASK, each with its rows of arguments.
Writes = dict[str, list[tuple[Any, ...]]]


class Query(Generic[T]):
    """An SQL expression over `ask.a`, `ask.b`... whose value is JSON text."""

    def __init__(self, answer: Any, expression: str) -> None:
        used = [f"json_extract(value, '$[{n}]') AS {c}" for n, c in enumerate(_COLUMNS) if f"ask.{c}" in expression]
        # The OFFSET stops SQLite from inlining the arguments, which would parse them again for every row it scans.
        ask = f"(SELECT {', '.join(used) or 1} FROM json_each(?) LIMIT -1 OFFSET 0) AS ask"
        self.sql = f"SELECT CAST('[' || group_concat(ifnull(({expression}), 'null')) || ']' AS BLOB) FROM {ask}"
        self.decoder: json.Decoder[list[T]] = json.Decoder(list[answer])


def bound(statement: str, rows: list[tuple[Any, ...]]) -> Iterator[tuple[str, list[Any]]]:
    """The statement and its parameters, in batches. Each is padded to a power of two, so that few are prepared."""
    width = len(rows[0])
    for start in range(0, len(rows), ROWS_AT_ONCE):
        batch = rows[start : start + ROWS_AT_ONCE]
        height = 1 << (len(batch) - 1).bit_length()
        yield _over_rows(statement, width, height), [*chain(*batch), *[""] * (width * (height - len(batch)))]


@cache
def _over_rows(statement: str, width: int, height: int) -> str:
    names = ", ".join(f"column{n} AS {name}" for n, name in enumerate(_COLUMNS[:width], 1))
    values = ", ".join([f"({', '.join('?' * width)})"] * height)
    return statement.replace(ASK, f"(SELECT {names} FROM (VALUES {values}) WHERE column1 != '') AS ask")


def array(value: str, source: str) -> str:
    """SQL for a JSON array of `value`, itself JSON text, over the rows of `source`."""
    return f"(SELECT '[' || ifnull(group_concat({value}), '') || ']' FROM {source})"


def row(*values: str) -> str:
    """SQL for a JSON array of values that are each JSON text, a number or NULL."""
    return "'[' || " + " || ',' || ".join(f"ifnull(({value}), 'null')" for value in values) + " || ']'"


class Reader:
    """Answers queries on one connection, gathering those that are waiting together."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.lock = asyncio.Lock()  # held to use the connection, or to replace it
        self._waiting: defaultdict[Query[Any], list[tuple[tuple[Any, ...], asyncio.Future[Any]]]] = defaultdict(list)
        self._task: asyncio.Task[None] | None = None

    def ask(self, query: Query[T], *arguments: Any) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[query].append((arguments, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        while self._waiting:
            query = next(iter(self._waiting))
            asked = self._waiting.pop(query)
            try:
                arguments = json.encode([arguments for arguments, _ in asked]).decode()
                async with self.lock:
                    ((text,),) = await self.connection.execute_fetchall(query.sql, (arguments,))
                for (_, answer), value in zip(asked, query.decoder.decode(text), strict=True):
                    if not answer.done():
                        answer.set_result(value)
            except Exception as error:
                for _, answer in asked:
                    if not answer.done():
                        answer.set_exception(error)
