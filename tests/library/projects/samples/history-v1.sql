BEGIN TRANSACTION;
CREATE TABLE blobs (
    digest TEXT PRIMARY KEY,
    content BLOB NOT NULL  -- compressed with zlib
);
INSERT INTO "blobs" VALUES('fec02e7fdec99fc94261a70cdff0a33cba084fd4b6f25562e8be65c183f68259',X'7801F34BCC4DD571CE2FCD2BD10949AD28E1724A2CD131D271CBC94C2DE67206B20D75FC120B8AB95CF2D3758C755C32D38BB900A0270FA3');
INSERT INTO "blobs" VALUES('60e9fd128547a3e18015b29fd5de934dec182aa1a12ea3abbf2d628195b55a0b',X'7801F34BCC4DD571CE2FCD2BD10949AD28E1724A2CD131D271CBC94C2DE67206B20D75FC120B8AB90003AD0C6D');
INSERT INTO "blobs" VALUES('0da7a4fa671ddaedcbe3ef598f94b8d2dd4ef31cc2c52d528ded53ecd1f177b4',X'7801B329B00BCE2FCD4B01000C6602F4');
CREATE TABLE loose (digest TEXT PRIMARY KEY);
INSERT INTO "loose" VALUES('fec02e7fdec99fc94261a70cdff0a33cba084fd4b6f25562e8be65c183f68259');
INSERT INTO "loose" VALUES('60e9fd128547a3e18015b29fd5de934dec182aa1a12ea3abbf2d628195b55a0b');
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL REFERENCES versions,
    made REAL NOT NULL,
    about TEXT NOT NULL,  -- JSON
    files TEXT NOT NULL  -- JSON: each name's digest
);
INSERT INTO "reports" VALUES(1,2,1.79871510258365321162e+09,'{"kind": "playtest", "title": "Playtest", "summary": "Sound"}','{"report.html": "0da7a4fa671ddaedcbe3ef598f94b8d2dd4ef31cc2c52d528ded53ecd1f177b4"}');
CREATE TABLE saves (
    writer TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    base TEXT NOT NULL,
    sent TEXT NOT NULL
);
INSERT INTO "saves" VALUES('page',1,'fec02e7fdec99fc94261a70cdff0a33cba084fd4b6f25562e8be65c183f68259','60e9fd128547a3e18015b29fd5de934dec182aa1a12ea3abbf2d628195b55a0b');
CREATE TABLE seen (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL);
INSERT INTO "seen" VALUES('cards.csv','39 1798715102566712073 1798715102567388720','60e9fd128547a3e18015b29fd5de934dec182aa1a12ea3abbf2d628195b55a0b');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('print','{"size": "bridge"}');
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
INSERT INTO "versions" VALUES(1,'','start',1.7987151025526623726e+09,1.7987151025526623726e+09,1,'cards.csv','{"cards.csv": "fec02e7fdec99fc94261a70cdff0a33cba084fd4b6f25562e8be65c183f68259"}',0);
INSERT INTO "versions" VALUES(2,'Club night','edit',1.79871510257526588446e+09,1.79871510257526588446e+09,1,'cards.csv','{"cards.csv": "60e9fd128547a3e18015b29fd5de934dec182aa1a12ea3abbf2d628195b55a0b"}',0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('versions',2);
INSERT INTO "sqlite_sequence" VALUES('reports',1);
COMMIT;
PRAGMA user_version = 1;
