-- A project's history, format 1. A file is named by the SHA-256 of its bytes, and is stored once.

CREATE TABLE blobs (
    digest TEXT PRIMARY KEY,
    content BLOB NOT NULL  -- compressed with zlib
);

-- What no version holds, but an open page may yet merge from. The oldest are cleared away.
CREATE TABLE loose (digest TEXT PRIMARY KEY);

CREATE TABLE versions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    cause TEXT NOT NULL,
    began REAL NOT NULL,  -- seconds since 1970
    saved REAL NOT NULL,
    sealed INTEGER NOT NULL,  -- if not, the next edit may take its place
    sheet TEXT NOT NULL,  -- the file that its cards come from
    files TEXT NOT NULL,  -- JSON: each path's digest
    restored INTEGER NOT NULL  -- the version that it brought back, or 0
);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL REFERENCES versions,
    made REAL NOT NULL,
    about TEXT NOT NULL,  -- JSON
    files TEXT NOT NULL  -- JSON: each name's digest
);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);  -- the values are JSON

-- So that a picture is read again only when it has changed.
CREATE TABLE seen (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL);

-- Each page's last save, in case the answer to it never arrived.
CREATE TABLE saves (
    writer TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    base TEXT NOT NULL,
    sent TEXT NOT NULL
);

PRAGMA user_version = 1;
