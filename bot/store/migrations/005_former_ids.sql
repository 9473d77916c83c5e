-- Merging databases gives some rows new ids. Buttons in Discord still carry the old ones.
CREATE TABLE former_ids (
    server INTEGER NOT NULL,
    kind TEXT NOT NULL,                    -- the table: trains or requests
    old INTEGER NOT NULL,
    new INTEGER NOT NULL,
    PRIMARY KEY (server, kind, old, new)
) WITHOUT ROWID;
