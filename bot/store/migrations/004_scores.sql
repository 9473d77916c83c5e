-- A server's best games of /play. Each player of a game has a row. They outlive its train.
CREATE TABLE scores (
    server INTEGER NOT NULL,
    system TEXT NOT NULL,
    preset TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    game INTEGER NOT NULL,                 -- the id that its train had
    at REAL NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    own_sheets INTEGER NOT NULL,           -- somebody played typed stats
    user INTEGER NOT NULL,
    PRIMARY KEY (server, system, preset, difficulty, game, at, user)
) WITHOUT ROWID;
