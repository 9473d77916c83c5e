-- A server's own equipment profiles for one system, as a JSON list of typed entries.
CREATE TABLE profiles (
    server INTEGER NOT NULL,
    system TEXT NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (server, system)
);
