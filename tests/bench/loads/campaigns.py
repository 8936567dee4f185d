"""Large campaigns and large databases, grown from ones that the bot itself wrote."""

import gzip
import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tests.bench.loads.rig import refused
from tests.loopback.message import Message
from tests.loopback.payloads import Json, Server
from tests.loopback.person import Person
from tests.loopback.table import export_of

MOST_ACTORS, MOST_ITEMS, MOST_BREEDS, MOST_DEPARTED = 500, 5000, 2000, 5000
BESTIARY = ("beasts.csv", b"name,hd,ac,damage\nBeast,2,7,1d6\n")
HISTORY_LINE = [1_800_000_000, "Splintered on the shield of a hobgoblin, at the ford below the old mill, in the rain."]


async def grown_export(gm: Person, size: float = 1, history_bytes: int = 0) -> bytes:
    """The GM's seated campaign, filled to its limits. The players keep their own characters and packs."""
    actors, items, breeds = (round(most * size) for most in (MOST_ACTORS, MOST_ITEMS, MOST_BREEDS))
    await gm.slash("gm bestiary", file=BESTIARY)
    export = await export_of(gm)
    cast = export["characters"]
    monster = next(each for each in cast if "hd" in each)
    sword = next(each for each in cast if each["items"])["items"][0] | {"number": 0, "equipped": False}
    sword["history"] = [HISTORY_LINE] * (history_bytes // items // len(compact(HISTORY_LINE) + b","))
    spare = [sword | {"name": f"Blade {n}"} for n in range(items - sum(len(each["items"]) for each in cast))]
    for n in range(actors - len(cast)):
        cast.append(monster | {"name": f"Brute {n}", "group": "Brute", "items": [spare.pop() for _ in range(5)]})
    bestiary = [export["bestiary"][0] | {"name": f"Beast {n}"} for n in range(breeds)]
    return compact(export | {"armory": spare, "bestiary": bestiary})


def awkward_name(number: int) -> str:
    """As long as a name can be, in many words, and of letters that are slow to compare."""
    return f"{number} " + " ".join(chr(0xE0 + (number + place) % 20) for place in range(25)) + " \ufdfa\u200d"


def compact(value: Json | list) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


async def import_file(gm: Person, gzipped: bytes) -> Message:
    asked = await gm.slash("gm import", file=("campaign.json.gz", gzipped))
    return asked if refused(asked) else await gm.click(asked, "Confirm")


async def fill_campaign(gm: Person, size: float = 1) -> None:
    done = await import_file(gm, gzip.compress(await grown_export(gm, size)))
    assert not refused(done), done.text


def grow_database(path: Path, newcomers: Sequence[Server], entries_each: int) -> None:
    """Gives each newcomer a copy of one campaign, then lengthens every journal in turns, as years of play would."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        model, last_interaction = db.execute("SELECT campaign, max(interaction) FROM journal").fetchone()
        ids = [(server.id,) for server in newcomers]
        db.executemany("INSERT INTO servers (id, home, personal) VALUES (?1, ?1, 0)", ids)
        db.executemany(f"INSERT INTO campaigns SELECT ?1, ?1, next_id FROM campaigns WHERE id = {model}", ids)
        for table in ("parts", "actors", "items", "deeds"):
            rows = f"SELECT ?1, id, doc FROM {table} WHERE scope = {model}"
            db.executemany(f"INSERT INTO {table} (scope, id, doc) {rows}", ids)
        db.execute(f"CREATE TEMP TABLE entry AS SELECT * FROM journal WHERE interaction = {last_interaction}")
        db.execute("CREATE TEMP TABLE books AS SELECT id FROM campaigns")
        rest = ", ".join(name for _, name, *_ in db.execute("PRAGMA table_info(journal)").fetchall()[3:])
        for number in range(1, entries_each + 1):
            db.execute(
                f"""INSERT OR IGNORE INTO journal
                SELECT books.id, ?1, ?1 * 1000000 + books.rowid, {rest} FROM books, entry""",
                (number,),
            )
