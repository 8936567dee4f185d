"""From an export's bytes to plain values. Histories can hold millions of lines, so they are read a piece at a time."""

import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator

from msgspec import DecodeError, Raw, json

from bot.content.files import read_json
from bot.refusal import Refusal
from bot.store.deeds import LINES_IN_A_RECORD
from bot.table.export.documents import Document
from bot.table.export.keys import MAX_UNPACKED

_LISTS_WITH_HISTORIES = ("characters", "items", "armory", "loot")
_TEXT = rb'"[^"\\]*(?:\\.[^"\\]*)*"'
_LINE = rb'\s*\[[^"\]]*' + _TEXT + rb"\s*\]\s*,"
_FULL_PIECE = re.compile(rb"(?:%b){%d}" % (_LINE, LINES_IN_A_RECORD))


def parse_export(data: bytes, filename: str) -> object:
    if filename.lower().endswith(".gz"):
        data = _unpacked(data)
    return _parsed(data, strictly=_with_histories_unread)


def pieces_of(history: object) -> Iterator[object]:
    """Each is a list of as many lines as one record holds."""
    if isinstance(history, Raw):
        for stretch in _stretches(bytes(history)):
            yield from pieces_of(_parsed(b"[%b]" % stretch, strictly=json.decode))
    elif isinstance(history, list):
        for start in range(0, len(history), LINES_IN_A_RECORD):
            yield history[start : start + LINES_IN_A_RECORD]
    elif history:
        raise Refusal("history must be a list.")


def _stretches(history: bytes) -> Iterator[bytes]:
    """All that is between its brackets, cut at commas between lines."""
    start = 1
    while found := _FULL_PIECE.match(history, start):
        yield history[start : found.end() - 1]
        start = found.end()
    yield history[start:-1]


def _unpacked(data: bytes) -> bytes:
    inflater = zlib.decompressobj(wbits=31)
    try:
        unpacked = inflater.decompress(data, MAX_UNPACKED + 1)
    except zlib.error:
        raise Refusal("That file is named .gz, but it is not a gzip file.") from None
    if len(unpacked) > MAX_UNPACKED:
        raise Refusal(f"An export can unpack to at most {MAX_UNPACKED >> 20} MB.")
    return unpacked


def _parsed(data: bytes, *, strictly: Callable[[bytes], object]) -> object:
    """Strict JSON takes far less memory to read, which the largest exports need. An edited one may be looser."""
    try:
        return strictly(data.removeprefix(BOM_UTF8))
    except (DecodeError, UnicodeError, RecursionError):
        return read_json(data)


def _with_histories_unread(data: bytes | Raw) -> Document:
    document: Document = {}
    for key, value in json.decode(data, type=dict[str, Raw]).items():
        is_list = memoryview(value)[0] == ord("[")
        if is_list and key == "history":
            document[key] = value
        elif is_list and key in _LISTS_WITH_HISTORIES:
            document[key] = [_with_histories_unread(each) for each in json.decode(value, type=list[Raw])]
        else:
            document[key] = json.decode(value)
    return document
