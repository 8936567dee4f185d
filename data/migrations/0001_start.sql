CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    home INTEGER NOT NULL,  -- the campaign of every channel that is not bound to another
    personal INTEGER NOT NULL CHECK (personal IN (0, 1)),  -- a user's own space, for macros saved in DMs
    left_at INTEGER  -- when the bot was removed, in Unix seconds
);

-- A campaign takes the id of the interaction that began it, so ids are never reused.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    next_id INTEGER NOT NULL CHECK (next_id > 0)
);
CREATE INDEX campaigns_by_server ON campaigns (server);

-- Record tables share one shape, (scope, id, doc), so that one mechanism saves and undoes them all.
-- Generated columns expose what is indexed or checked.
CREATE TABLE settings (
    scope INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id INTEGER NOT NULL CHECK (id = 0),
    doc TEXT NOT NULL CHECK (json_valid(doc)),
    PRIMARY KEY (scope, id)
) WITHOUT ROWID;

CREATE TABLE parts (
    scope INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    doc TEXT NOT NULL CHECK (json_extract(doc, '$.coins') >= 0),
    UNIQUE (scope, id)
);

CREATE TABLE actors (
    scope INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    key TEXT NOT NULL AS (json_extract(doc, '$.key')) STORED,
    user INTEGER AS (json_extract(doc, '$.actor.user')) STORED,
    hidden INTEGER AS (json_extract(doc, '$.actor.hidden') IS NOT NULL) STORED,
    monster INTEGER AS (json_extract(doc, '$.actor.hd') IS NOT NULL) STORED,
    hp INTEGER NOT NULL AS (json_extract(doc, '$.actor.hp')) STORED,
    doc TEXT NOT NULL,
    UNIQUE (scope, id),
    CHECK (hp BETWEEN 0 AND json_extract(doc, '$.actor.max_hp')),
    CHECK (json_extract(doc, '$.actor.coins') >= 0)
);
CREATE INDEX actors_by_key ON actors (scope, key);
CREATE INDEX actors_by_user ON actors (scope, user) WHERE user IS NOT NULL;

CREATE TABLE items (
    scope INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    key TEXT NOT NULL AS (json_extract(doc, '$.key')) STORED,
    -- An actor's id, 0 for the armory, or -1 for unclaimed loot.
    holder INTEGER NOT NULL AS (json_extract(doc, '$.holder')) STORED CHECK (holder >= -1),
    carrier INTEGER AS (CASE WHEN holder > 0 THEN holder END) STORED,
    kind TEXT NOT NULL AS (json_extract(doc, '$.item.kind')) STORED,
    -- The durability that it has lost.
    wear INTEGER AS (
        CASE kind WHEN 'weapon' THEN 2 WHEN 'armor' THEN 3 END
        + ifnull(json_extract(doc, '$.item.quality'), 0) - ifnull(json_extract(doc, '$.item.durability'), 0)
    ) STORED CHECK (wear >= 0),
    doc TEXT NOT NULL CHECK (json_extract(doc, '$.item.durability') >= 0),
    UNIQUE (scope, id),
    FOREIGN KEY (scope, carrier) REFERENCES actors (scope, id) DEFERRABLE INITIALLY DEFERRED,
    CHECK (json_extract(doc, '$.item.blocks') BETWEEN 0 AND json_extract(doc, '$.item.max_blocks'))
);
CREATE INDEX items_by_holder ON items (scope, holder, key, id);
CREATE INDEX items_by_carrier ON items (scope, carrier);

-- The lines of each item's history.
CREATE TABLE deeds (
    scope INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    item INTEGER NOT NULL AS (json_extract(doc, '$.item')) STORED,
    doc TEXT NOT NULL,
    UNIQUE (scope, id)
);
CREATE INDEX deeds_by_item ON deeds (scope, item, id);

CREATE TABLE breeds (
    scope INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    doc TEXT NOT NULL CHECK (json_valid(doc)),
    UNIQUE (scope, id)
);

-- A macro's scope is its user, whom it follows everywhere.
CREATE TABLE macros (
    scope INTEGER NOT NULL,
    id TEXT NOT NULL,
    doc TEXT NOT NULL CHECK (json_valid(doc)),
    UNIQUE (scope, id)
);

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL CHECK (number > 0),
    interaction INTEGER NOT NULL UNIQUE,
    user INTEGER NOT NULL,
    audience TEXT NOT NULL CHECK (audience IN ('all', 'gm', 'self')),
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'final')),  -- only 'done' can be undone
    once TEXT,  -- the single-use button that it spent
    touched TEXT NOT NULL,  -- keys of what it read or changed
    changed TEXT NOT NULL,
    body TEXT NOT NULL,  -- faces and events
    changes TEXT NOT NULL,  -- each record before and after
    UNIQUE (campaign, number)
);
CREATE UNIQUE INDEX journal_by_button ON journal (campaign, once) WHERE once IS NOT NULL;

-- Where each user's id may be stored, so that forgetting them need not search every server.
CREATE TABLE people (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    PRIMARY KEY (user, server)
) WITHOUT ROWID;
CREATE INDEX people_by_server ON people (server);

-- The message that shows a campaign's fight.
CREATE TABLE trackers (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
);

-- A campaign's latest import, checked and waiting for its confirmation.
CREATE TABLE uploads (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    doc TEXT NOT NULL
);
