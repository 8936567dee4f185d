"""Plain SQL with named parameters and named results, run in as few trips to SQLite's thread as it can be.

Each await on aiosqlite is a thread hop, and each row that it steps through waits for the GIL. So a query
answers with one JSON array, and a statement takes all of its rows in one JSON array.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import inspect, json, structs

from bot.store.connection import Connection, Parameters, Script

T = TypeVar("T")

LARGE_ROW_BYTES = 30_000  # such a row is written alone, since a batch would copy all of it for each of its columns
_PARAMETER = re.compile(r"(?<![\w\"']):([a-z_]+)")
_SQL_TYPES = (inspect.IntType, inspect.StrType, inspect.BoolType, inspect.LiteralType, inspect.NoneType)
_encode = json.Encoder().encode


class Query(Generic[T]):
    """A SELECT whose columns are named as the fields of `row` are. With `column`, a row is that column alone.

    Numbers and text come from SQL's own values. Any other field comes from a column of JSON text.
    """

    def __init__(self, row: type[T], sql: str, *, column: str | None = None) -> None:
        self.sql = sql
        if column:
            row_json = _column_json(column, row)
        else:
            fields = structs.fields(row)  # type: ignore[arg-type]
            pairs = [f"""'"{field.name}":' || {_column_json(field.name, field.type)}""" for field in fields]
            row_json = "'{' || " + " || ',' || ".join(pairs) + " || '}'"
        self.as_json = f"SELECT '[' || ifnull(group_concat({row_json}), '') || ']' FROM ({sql})"
        self.decoder = json.Decoder(list[row], strict=False)  # type: ignore[valid-type]
        self.batch_decoder = json.Decoder(list[list[row]], strict=False)  # type: ignore[valid-type]


def _column_json(column: str, kind: Any) -> str:
    described = inspect.type_info(kind)
    choices = described.types if isinstance(described, inspect.UnionType) else (described,)
    if all(isinstance(choice, _SQL_TYPES) for choice in choices):
        return f'json_quote("{column}")'
    return f"""ifnull("{column}", 'null')"""


class Statement:
    """An INSERT, UPDATE or DELETE over `batch`, a table with a row for each `Writes.add` and a column for each name.

    Statements run in order of `stage`, so that a row is there before those that refer to it. One statement's rows
    come in any order.
    """

    def __init__(self, sql: str, *, stage: int = 9) -> None:
        self.sql = sql
        self.stage = stage


class Writes:
    """Rows that wait to be written."""

    def __init__(self) -> None:
        self._rows: defaultdict[Statement, list[Parameters]] = defaultdict(list)

    def add(self, statement: Statement, /, **row: Any) -> "Writes":
        """A struct or `msgspec.Raw` arrives in SQL as JSON text."""
        self._rows[statement].append(row)
        return self

    def extend(self, other: "Writes") -> None:
        for statement, rows in other._rows.items():
            self._rows[statement] += rows

    def as_script(self) -> Script:
        script: Script = []
        for statement in sorted(self._rows, key=lambda statement: statement.stage):
            rows = self._rows[statement]
            columns, batch = tuple(rows[0]), []
            for row in rows:
                if len(encoded := _encode(row)) > LARGE_ROW_BYTES:
                    script.append((_with_one_row(statement.sql, columns), _as_parameters(row)))
                else:
                    batch.append(encoded)
            if batch:
                script.append((_with_batch(statement.sql, columns), {"batch": f"[{b','.join(batch).decode()}]"}))
        return script


def _as_parameters(row: Parameters) -> Parameters:
    """The values that `json_extract` would give."""
    parameters = {}
    for column, value in row.items():
        encoded = _encode(value)
        parameters[column] = encoded.decode() if encoded.startswith((b"{", b"[")) else json.decode(encoded)
    return parameters


@cache
def _with_one_row(sql: str, columns: Iterable[str]) -> str:
    selected = ", ".join(f':{column} AS "{column}"' for column in columns)
    return f"WITH batch AS (SELECT {selected}) {sql}"


@cache
def _with_batch(sql: str, columns: Iterable[str]) -> str:
    selected = ", ".join(f"json_extract(value, '$.{column}') AS \"{column}\"" for column in columns)
    # MATERIALIZED, or SQLite would parse a row's JSON again at each use of a column.
    return f"""WITH given AS MATERIALIZED (SELECT value FROM json_each(:batch)),
        batch AS MATERIALIZED (SELECT {selected} FROM given) {sql}"""


@cache
def _for_each_of_batch(query: Query[Any]) -> str:
    parameters = tuple(dict.fromkeys(_PARAMETER.findall(query.sql)))
    answer = _PARAMETER.sub(r'batch."\1"', query.as_json)
    return _with_batch(f"SELECT '[' || group_concat(({answer})) || ']' FROM batch", parameters)


class Reader:
    """Answers queries on one connection."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.lock = asyncio.Lock()  # held to use the connection, or to replace it
        self._waiting: defaultdict[Query[Any], list[tuple[Parameters, asyncio.Future[Any]]]] = defaultdict(list)
        self._task: asyncio.Task[None] | None = None

    async def all(self, query: Query[T], /, **parameters: Any) -> list[T]:
        """A list arrives in SQL as JSON text, for `json_each`."""
        for name, value in parameters.items():
            if isinstance(value, list):
                parameters[name] = _encode(value).decode()
        return query.decoder.decode(await self._value(query.as_json, parameters))

    async def first(self, query: Query[T], /, **parameters: Any) -> T | None:
        rows = await self.all(query, **parameters)
        return rows[0] if rows else None

    async def one(self, query: Query[T], /, **parameters: Any) -> T:
        (row,) = await self.all(query, **parameters)
        return row

    def all_together(self, query: Query[T], /, **parameters: Any) -> asyncio.Future[list[T]]:
        """As `all`, but callers who wait at the same moment share one trip. A LIMIT cannot be a parameter here."""
        answer: asyncio.Future[list[T]] = asyncio.get_running_loop().create_future()
        self._waiting[query].append((parameters, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_waiting())
        return answer

    async def _answer_waiting(self) -> None:
        while self._waiting:
            query, callers = self._waiting.popitem()
            try:
                batch = _encode([parameters for parameters, _ in callers]).decode()
                results = query.batch_decoder.decode(await self._value(_for_each_of_batch(query), {"batch": batch}))
                for (_, answer), rows in zip(callers, results, strict=True):
                    if not answer.done():
                        answer.set_result(rows)
            except Exception as error:
                for _, answer in callers:
                    if not answer.done():
                        answer.set_exception(error)

    async def _value(self, sql: str, parameters: Parameters) -> str:
        async with self.lock:
            ((text,),) = await self.connection.execute_fetchall(sql, parameters)
        return str(text)
