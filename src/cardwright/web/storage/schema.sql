-- Version 1. Every store begins as this, and upgrade-N.sql carries it to each later version N.

-- Card lists as JSON, each stored once however many tables use it.
CREATE TABLE decks (
    digest TEXT PRIMARY KEY,
    cards TEXT NOT NULL
);

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    plan TEXT NOT NULL,
    made REAL NOT NULL
);

-- The digests of the keys that hold a seat at a table, or host it.
CREATE TABLE members (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

CREATE INDEX members_by_key ON members (key);

-- The deal, then each move with the chance that followed it. Rows are only ever added.
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    place INTEGER NOT NULL,  -- how many steps came before these
    steps TEXT NOT NULL,     -- a JSON list
    turn INTEGER NOT NULL,
    waiting TEXT NOT NULL,   -- a JSON list of the seats to move next; empty once the game is over
    made REAL NOT NULL,
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
