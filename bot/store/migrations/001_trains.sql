-- Ids of servers, channels, users, roles and messages are Discord's. Times are Unix seconds.

CREATE TABLE trains (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since old buttons carry it
    server INTEGER NOT NULL,
    home INTEGER NOT NULL,                 -- the channel where it started
    ended_at REAL,
    revision INTEGER NOT NULL,
    running BLOB NOT NULL,                 -- JSON: seats, clock and the open question
    scene BLOB NOT NULL                    -- a snapshot: one byte of version, then deflated JSON
);
CREATE INDEX trains_by_server ON trains (server, ended_at);
CREATE INDEX trains_by_home ON trains (home);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    gm_role INTEGER,
    shared_train INTEGER REFERENCES trains ON DELETE SET NULL
);

CREATE TABLE bindings (
    channel INTEGER PRIMARY KEY,
    train INTEGER NOT NULL REFERENCES trains ON DELETE CASCADE
);
CREATE INDEX bindings_by_train ON bindings (train);

-- Which trains hold a seat for a user, so that they can be forgotten.
CREATE TABLE riders (
    train INTEGER NOT NULL REFERENCES trains ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (train, user)
) WITHOUT ROWID;
CREATE INDEX riders_by_user ON riders (user);

CREATE TABLE journal (
    train INTEGER NOT NULL REFERENCES trains ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    undo_to INTEGER,                       -- the revision before the last whole action
    lines BLOB NOT NULL,
    scene BLOB NOT NULL,
    UNIQUE (train, revision)
);

CREATE TABLE timers (
    train INTEGER NOT NULL REFERENCES trains ON DELETE CASCADE,
    -- Checked, since the one clock reads these for every train.
    kind TEXT NOT NULL CHECK (kind IN ('question', 'round', 'reminder')),
    due REAL NOT NULL CHECK (typeof(due) = 'real'),
    PRIMARY KEY (train, kind)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (due);

-- The outbox. A row stays until it is delivered and can no longer change.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    train INTEGER NOT NULL REFERENCES trains ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    follows INTEGER NOT NULL,              -- the train's revision before the action that it tells of
    nonce TEXT NOT NULL,
    board INTEGER NOT NULL,                -- it carries the channel's live board
    question INTEGER,                      -- the open question whose buttons it carries
    held INTEGER NOT NULL,                 -- an interaction's reply is delivering it
    version INTEGER NOT NULL DEFAULT 1,
    delivered INTEGER NOT NULL DEFAULT 0,  -- the version that Discord has
    revised INTEGER NOT NULL DEFAULT 1,    -- the version that last changed its body
    doubted INTEGER NOT NULL DEFAULT 0,    -- a send may have landed without our knowing
    messages BLOB NOT NULL DEFAULT '[]',
    body BLOB NOT NULL
);
CREATE INDEX posts_by_channel ON posts (channel);
CREATE INDEX posts_by_train ON posts (train);

-- Invitations, requests for consent and import previews, each waiting for one tap.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    train INTEGER REFERENCES trains ON DELETE CASCADE,
    asker INTEGER NOT NULL,
    approver INTEGER NOT NULL,
    expires REAL NOT NULL,
    body BLOB NOT NULL
);

CREATE TABLE saved_characters (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    system TEXT NOT NULL,
    key TEXT NOT NULL,                     -- the name, case-folded
    name TEXT NOT NULL,
    sheet TEXT NOT NULL,
    PRIMARY KEY (user, server, system, key)
) WITHOUT ROWID;

CREATE TABLE interactions (id INTEGER PRIMARY KEY, at REAL NOT NULL);

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
