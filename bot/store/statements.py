"""Every statement that writes."""

from bot.store.records import TABLES
from bot.store.sql import ASK

ADD_SERVER = f"INSERT INTO servers (id, home, personal) SELECT a, b, c FROM {ASK}"
SAVE_CAMPAIGN = f"""
    INSERT INTO campaigns SELECT a, b, c FROM {ASK} WHERE true
    ON CONFLICT (id) DO UPDATE SET next_id = excluded.next_id"""
ADD_PERSON = f"INSERT OR IGNORE INTO people SELECT a, b FROM {ASK}"
SAVE = {
    table: f"""
    INSERT INTO {table} (scope, id, doc) SELECT a, b, CAST(c AS TEXT) FROM {ASK} WHERE true
    ON CONFLICT (scope, id) DO UPDATE SET doc = excluded.doc"""
    for table in TABLES
}
DELETE = {table: f"DELETE FROM {table} WHERE (scope, id) IN (SELECT a, b FROM {ASK})" for table in TABLES}
ADD_ENTRY = f"""INSERT INTO journal
    SELECT a, b, c, d, e, f, g, CAST(h AS TEXT), CAST(i AS TEXT), CAST(j AS TEXT), CAST(k AS TEXT) FROM {ASK}"""
MARK_UNDONE = f"UPDATE journal SET state = 'undone', once = NULL WHERE (campaign, number) IN (SELECT a, b FROM {ASK})"
SAVE_UPLOAD = f"INSERT OR REPLACE INTO uploads SELECT a, b, CAST(c AS TEXT) FROM {ASK}"
DELETE_UPLOAD = f"DELETE FROM uploads WHERE campaign IN (SELECT a FROM {ASK})"
SAVE_TRACKER = f"INSERT OR REPLACE INTO trackers SELECT a, b, c FROM {ASK}"
DELETE_TRACKER = f"DELETE FROM trackers WHERE (campaign, message) IN (SELECT a, b FROM {ASK})"

MARK_LEFT = f"UPDATE servers SET left_at = ask.b FROM {ASK} WHERE servers.id = ask.a"
DELETE_ENTRIES = f"DELETE FROM journal WHERE rowid IN (SELECT a FROM {ASK})"
DELETE_SERVER = f"DELETE FROM servers WHERE id IN (SELECT a FROM {ASK})"


def _unlinked(column: str, user: str) -> str:
    """Every stored user id is the value of a key named `user`, which no user's own text can imitate."""
    for end in ",}":
        column = f"""replace({column}, '"user":' || {user} || '{end}', '"user":0{end}')"""
    return column


_IN_RANGE = "campaign = ask.a AND number BETWEEN ask.c AND ask.d"
BLANK_ENTRIES = f"""
    UPDATE journal SET audience = 'self', state = 'final', touched = '[]', changed = '[]', body = '{{}}', changes = '[]'
    FROM {ASK} WHERE {_IN_RANGE} AND user = ask.b AND (audience = 'self' OR changes = '[]' AND touched = '[]')"""
UNLINK_ENTRIES = f"""
    UPDATE journal SET user = iif(user = ask.b, 0, user),
        body = {_unlinked("body", "ask.b")}, changes = {_unlinked("changes", "ask.b")}
    FROM {ASK} WHERE {_IN_RANGE} AND (user = ask.b OR instr(body, ask.b) OR instr(changes, ask.b))"""
UNLINK_ACTORS = f"""
    UPDATE actors SET doc = json_remove(doc, '$.actor.user', '$.actor.portrait')
    FROM {ASK} WHERE scope = ask.a AND user = ask.b"""
UNLINK_SETTINGS = f"UPDATE settings SET doc = {_unlinked('doc', 'ask.b')} FROM {ASK} WHERE scope = ask.a"
UNLINK_FIGHT = f"UPDATE parts SET doc = {_unlinked('doc', 'ask.b')} FROM {ASK} WHERE scope = ask.a AND id = 'fight'"
DELETE_PERSON = f"DELETE FROM people WHERE (server, user) IN (SELECT a, b FROM {ASK})"
DELETE_MACROS = f"DELETE FROM macros WHERE scope IN (SELECT a FROM {ASK})"

# Parents come before the rows that refer to them.
_ORDERED = (
    *(ADD_SERVER, SAVE_CAMPAIGN, ADD_PERSON, *DELETE.values(), *SAVE.values(), MARK_UNDONE, ADD_ENTRY),
    *(SAVE_UPLOAD, DELETE_UPLOAD, SAVE_TRACKER, DELETE_TRACKER, MARK_LEFT, DELETE_ENTRIES, DELETE_SERVER),
    *(BLANK_ENTRIES, UNLINK_ENTRIES, UNLINK_ACTORS, UNLINK_SETTINGS, UNLINK_FIGHT, DELETE_PERSON, DELETE_MACROS),
)
WRITE_ORDER = {statement: place for place, statement in enumerate(_ORDERED)}
