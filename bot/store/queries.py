"""Every query. `ask.a` is the campaign unless the query says otherwise."""

from typing import Any, Literal

from msgspec import Raw, Struct

from bot.rules.monsters import Breed
from bot.store.records import PARTS, TABLES, ActorRecord, Change, Deed, ItemRecord, Macro, Policy, Settings
from bot.store.sql import Query, array, row

Audience = Literal["all", "gm", "self"]
State = Literal["done", "undone", "final"]
Loaded = tuple[ActorRecord, list[ItemRecord]]

_LOADED = row("actors.doc", array("items.doc", "items WHERE items.scope = actors.scope AND carrier = actors.id"))


def _actors(where: str) -> Query[list[Loaded]]:
    return Query(list[Loaded], array(_LOADED, f"actors WHERE scope = ask.a AND {where}"))


def _items(where: str) -> Query[list[ItemRecord]]:
    return Query(list[ItemRecord], array("doc", f"(SELECT doc FROM items WHERE scope = ask.a AND {where})"))


class Opening(Struct, array_like=True):
    """What nearly every action needs, in one read."""

    home: int
    settings: Settings | None
    campaign: int | None
    next_id: int | None
    last_entry: int | None
    policy: Policy | None
    fighting: int
    known: int  # whether `people` links this user to this server
    repeats: int | None  # the entry that this same interaction already made
    spent_by: int | None  # the entry that already used this button
    actors: list[Loaded]  # the user's active character, and those the action names


_ACTIVE = """SELECT id FROM actors AS own WHERE own.scope = campaigns.id AND own.user = ask.d
    AND json_extract(own.doc, '$.actor.chosen') ORDER BY json_extract(own.doc, '$.actor.chosen') DESC LIMIT 1"""
_OPENING = row(
    "home",
    "settings.doc",
    "campaigns.id",
    "next_id",
    "SELECT max(number) FROM journal WHERE campaign = campaigns.id",
    "SELECT doc FROM parts WHERE scope = campaigns.id AND id = 'policy'",
    "SELECT count(*) FROM parts WHERE scope = campaigns.id AND id = 'fight'",
    "SELECT count(*) FROM people WHERE user = ask.d AND server = ask.a",
    "SELECT number FROM journal WHERE interaction = ask.e",
    "SELECT number FROM journal WHERE campaign = campaigns.id AND once = ask.f",
    array(
        _LOADED,
        f"""actors WHERE scope = campaigns.id AND id IN (
            ({_ACTIVE}), (SELECT id FROM actors AS named WHERE named.scope = campaigns.id AND named.key = ask.h))""",
    ),
)
# Server, channel, its parent, user, interaction, button, the button's campaign, a name to load.
OPENING = Query[Opening | None](
    Opening | None,
    f"""SELECT {_OPENING} FROM servers
        LEFT JOIN settings ON settings.scope = servers.id
        LEFT JOIN campaigns ON campaigns.server = servers.id AND campaigns.id = coalesce(ask.g,
            json_extract(settings.doc, '$.channels."' || ask.b || '"'),
            json_extract(settings.doc, '$.channels."' || ask.c || '"'), home)
        WHERE servers.id = ask.a""",
)

ACTORS_BY_ID = _actors("id IN (SELECT value FROM json_each(ask.b))")
ACTOR_BY_KEY = _actors("key = ask.b")
ACTORS_OF_USER = _actors("user = ask.b")
ACTORS_BY_SIDE = _actors("monster = ask.b")
ACTORS_WITH_BLOWS = _actors("json_type(doc, '$.actor.blows') IS NOT NULL")
ALL_ACTORS = _actors("true")


class Listed(Struct, array_like=True):
    """An actor, as far as lookups and autocomplete need one."""

    id: int
    key: str
    name: str
    user: int | None
    monster: int
    hidden: int
    hp: int
    max_hp: int
    group: str | None


_LISTED = """json_array(id, key, json_extract(doc, '$.actor.name'), user, monster, hidden, hp,
    json_extract(doc, '$.actor.max_hp'), json_extract(doc, '$.actor.group'))"""
_SEEN = "actors WHERE scope = ask.a AND (ask.b OR NOT hidden)"
# Whether hidden monsters count, and a GLOB pattern for the key.
ROSTER = Query[list[Listed]](list[Listed], array(_LISTED, f"{_SEEN} AND key GLOB ask.c"))
_WANTED = f"{_SEEN} AND key GLOB ask.c AND (ask.d IS NULL OR user = ask.d) AND monster = ifnull(ask.e, monster)"
# As ROSTER; then the only player to list, the only side to list, and the side whose standing members come first.
SUGGESTED_ACTORS = Query[list[Listed]](
    list[Listed],
    array(
        "listed",
        f"""(SELECT {_LISTED} AS listed FROM {_WANTED} AND monster = ask.f AND hp > 0
            UNION ALL SELECT {_LISTED} FROM {_WANTED} AND NOT (monster = ask.f AND hp > 0) LIMIT 25)""",
    ),
)

ITEMS_BY_ID = _items("id IN (SELECT value FROM json_each(ask.b))")
ITEMS_HELD = _items("holder = ask.b ORDER BY key, id")
ITEMS_NAMED = _items("holder = ask.b AND key = ask.c ORDER BY id")
_FILTERED = "holder = 0 AND (ask.b IS NULL OR kind = ask.b OR ask.b = 'damaged' AND wear)"
# A kind or "damaged": how many such items the armory has; and the price, wear and number of those that need repair.
ARMORY_STATE = Query[tuple[int, list[tuple[int, int, int]]]](
    tuple[int, list[tuple[int, int, int]]],
    row(
        f"SELECT count(*) FROM items WHERE scope = ask.a AND {_FILTERED}",
        array(
            "json_array(price, wear, n)",
            """(SELECT ifnull(json_extract(doc, '$.item.price'), 0) AS price, wear, count(*) AS n FROM items
                WHERE scope = ask.a AND holder = 0 AND wear GROUP BY 1, 2)""",
        ),
    ),
)
# As ARMORY_STATE; then how many to skip and to give. LIMIT cannot see `ask`, so the rows are numbered.
ARMORY_PAGE = _items(
    f"""id IN (SELECT id FROM (
        SELECT id, row_number() OVER (ORDER BY key, id) AS place FROM items WHERE scope = ask.a AND {_FILTERED}
    ) WHERE place - ask.c BETWEEN 1 AND ask.d) ORDER BY key, id"""
)
ITEMS_DAMAGED = _items("holder = 0 AND wear ORDER BY key, id")
ITEMS_TRIED = _items("holder = 0 AND json_extract(doc, '$.item.tried')")
# Whether monsters' gear counts, a pattern for the key, and an id.
_OPEN = "holder NOT IN (SELECT id FROM actors WHERE actors.scope = ask.a AND monster AND NOT ask.b)"
ITEMS_ANYWHERE = _items(f"(id = ask.d OR key GLOB ask.c) AND {_OPEN}")
DEEDS = Query[list[Deed]](
    list[Deed], array("doc", "(SELECT doc FROM deeds WHERE scope = ask.a AND item = ask.b ORDER BY id)")
)
PART = {kind: Query[Any](kind | None, "SELECT doc FROM parts WHERE scope = ask.a AND id = ask.b") for kind in PARTS}
BREEDS = Query[list[Breed]](
    list[Breed], array("doc", "breeds WHERE scope = ask.a AND id IN (SELECT value FROM json_each(ask.b))")
)
BREED_NAMES = Query[list[tuple[str, str]]](
    list[tuple[str, str]],
    array(
        "json_array(id, json_extract(doc, '$.name'))",
        """(SELECT id, doc FROM breeds WHERE scope = ask.a AND id GLOB ask.b ORDER BY id)""",
    ),
)


def _names(key: str, source: str) -> Query[str]:
    """A line for each row: its key, a tab and its id."""
    line = f"{key} || char(9) || id || char(10)"
    return Query(str, f"SELECT json_quote(ifnull(group_concat({line}, ''), '')) FROM {source}")


ARMORY_NAMES = _names("key", "items WHERE scope = ask.a AND holder = 0")
DAMAGED_NAMES = _names("key", "items WHERE scope = ask.a AND holder = 0 AND wear")
OPEN_ITEM_NAMES = _names("key", f"items WHERE scope = ask.a AND {_OPEN}")
BREED_KEYS = _names("id", "breeds WHERE scope = ask.a")
MACROS = Query[list[Macro]](list[Macro], array("doc", "(SELECT doc FROM macros WHERE scope = ask.a ORDER BY id)"))
COUNT = {table: Query[int](int, f"SELECT count(*) FROM {table} WHERE scope = ask.a") for table in TABLES}
DOCUMENT = {table: Query[Raw](Raw, f"SELECT doc FROM {table} WHERE scope = ask.a AND id = ask.b") for table in TABLES}

CAMPAIGN_TABLES = ("parts", "actors", "items", "deeds", "breeds")
Rows = list[tuple[int | str, Raw]]
# One statement, so that it sees one moment.
EVERYTHING = Query[list[Rows]](
    list[Rows],
    row(*(array(row("json_quote(id)", "doc"), f"{table} WHERE scope = ask.a") for table in CAMPAIGN_TABLES)),
)
UPLOAD = Query[Raw](Raw, "SELECT doc FROM uploads WHERE campaign = ask.a AND number = ask.b")
TRACKER = Query[tuple[int, int] | None](
    tuple[int, int] | None, "SELECT json_array(channel, message) FROM trackers WHERE campaign = ask.a"
)


class Logged(Struct, array_like=True):
    number: int
    user: int
    audience: Audience
    state: State
    body: Raw


def _entries(where: str, limit: int) -> Query[list[Logged]]:
    fields = row("number", "user", "json_quote(audience)", "json_quote(state)", "body")
    newest = f"""(SELECT number, user, audience, state, body FROM journal
        WHERE campaign = ask.a AND {where} ORDER BY number DESC LIMIT {limit})"""
    return Query(list[Logged], array(fields, newest))


ENTRY = _entries("number = ask.b", 1)
LAST_UNDOABLE = _entries("user = ask.b AND state = 'done' AND (audience != 'gm' OR ask.c)", 1)
# Before which entry, the reader, whether they are a GM, and a key that it must have touched.
_READABLE = "number < ask.b AND (audience = 'all' OR iif(audience = 'gm', ask.d, user = ask.c))"
LOG_PAGE = 10
LOG = _entries(f"{_READABLE} AND (ask.e IS NULL OR instr(touched, json_quote(ask.e)))", LOG_PAGE + 1)
UNDOABLE = _entries(f"{_READABLE} AND state = 'done' AND (ask.d OR user = ask.c)", 25)
CHANGES = Query[tuple[list[str], list[Change]]](
    tuple[list[str], list[Change]],
    f"SELECT {row('changed', 'changes')} FROM journal WHERE campaign = ask.a AND number = ask.b",
)
# The first live entry after b that touched any of the keys c. "*" stands for everything.
NEXT_DEPENDENT = Query[int | None](
    int | None,
    """SELECT min(number) FROM journal WHERE campaign = ask.a AND number > ask.b AND state = 'done' AND EXISTS (
        SELECT 1 FROM json_each(touched) AS seen
        WHERE seen.value = '*' OR ask.d OR seen.value IN (SELECT value FROM json_each(ask.c)))""",
)
HAS_TOUCHED = Query[bool](
    bool,
    """SELECT iif(EXISTS (SELECT 1 FROM journal WHERE campaign = ask.a AND user = ask.b AND state = 'done'
        AND instr(touched, json_quote(ask.c))), 'true', 'false')""",
)
HAS_LIVE_ENTRIES = Query[int](int, "SELECT EXISTS (SELECT 1 FROM journal WHERE campaign = ask.a AND state = 'done')")

SERVERS = Query[list[tuple[int, int | None]]](
    list[tuple[int, int | None]], array("json_array(id, left_at)", "servers WHERE NOT personal")
)
OLD_ENTRIES = Query[list[int]](
    list[int],
    array(
        "picked",
        """(SELECT journal.rowid AS picked FROM campaigns JOIN journal ON campaign = campaigns.id
            WHERE server = ask.a LIMIT 1000)""",
    ),
)
# For a user: each server and campaign where their id may be.
TRACES = Query[list[tuple[int, int]]](
    list[tuple[int, int]],
    array("json_array(server, campaigns.id)", "people JOIN campaigns USING (server) WHERE user = ask.a"),
)
ENTRIES_BY_USER = Query[int](int, "SELECT count(*) FROM journal WHERE campaign = ask.a AND user = ask.b")
LAST_ENTRY = Query[int | None](int | None, "SELECT max(number) FROM journal WHERE campaign = ask.a")
