"""A project's versions, reports and settings, in one SQLite file inside its folder."""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cardwright.errors import InputError, too_new
from cardwright.support.files import NotWritten, whole, writing

HIDDEN = ".cardwright-project"
FORMAT = 1
SITTING_SECONDS = 300  # for which edits go into one version
MOST_LOOSE, MOST_WRITERS = 100, 10_000
_NEWEST = "SELECT * FROM versions ORDER BY number DESC LIMIT ?"

Cause = Literal["start", "edit", "outside", "restore", "set aside"]
Files = dict[str, str]  # digests, by path


class Version(NamedTuple):
    number: int
    name: str
    cause: Cause
    began: float
    saved: float
    sealed: bool
    sheet: str
    files: Files
    restored: int


class Save(NamedTuple):
    writer: str  # a page's name for itself
    number: int  # it counts its edits
    base: str
    sent: str


class History:
    """Each call is a transaction, and leaves nothing open: the folder may be moved at any time."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / HIDDEN / "history.sqlite"

    def blob(self, digest: str) -> bytes | None:
        found = self._select("SELECT content FROM blobs WHERE digest = ?", digest)
        return zlib.decompress(found[0][0]) if found else None

    def hold(self, *contents: bytes) -> None:
        """For a while, or for good if a version comes to have it."""
        with self._writing() as db:
            for content in contents:
                db.execute("INSERT OR REPLACE INTO loose VALUES (?)", [_store(db, content)])
            stale = db.execute("SELECT digest FROM loose ORDER BY rowid DESC LIMIT -1 OFFSET ?", [MOST_LOOSE])
            for (digest,) in stale.fetchall():
                db.execute("DELETE FROM loose WHERE digest = ?", [digest])
                _drop_if_unused(db, digest)

    def digests(self, files: Mapping[str, Path], doubted: set[str]) -> Files:
        """Stores what is new. One that is `doubted` is read even if its size and dates are the same."""
        seen = {path: (stamp, digest) for path, stamp, digest in self._select("SELECT * FROM seen")}
        found = {}
        with self._writing() as db:
            for path, file in files.items():
                try:
                    about = file.stat()
                    stamp = f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns}"
                    was, digest = seen.get(path, ("", ""))
                    found[path] = (
                        digest if was == stamp and path not in doubted else _store(db, file.read_bytes())
                    )
                except (FileNotFoundError, PermissionError):  # gone, or open in a program that locks it
                    continue
                if (stamp, found[path]) != (was, digest):
                    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", [path, stamp, found[path]])
        return found

    def versions(self, most: int = -1) -> list[Version]:
        """Newest first."""
        return [_version(row) for row in self._select(_NEWEST, most)]

    def version(self, number: int) -> Version:
        if not (
            0 < number < 2**63 and (rows := self._select("SELECT * FROM versions WHERE number = ?", number))
        ):
            raise InputError(f"There is no version {number}.")
        return _version(rows[0])

    def record(self, files: Files, sheet: str, cause: Cause, restored: int = 0) -> Version:
        """The newest version, which is a new one if these files differ. Edits in one sitting share one."""
        last, now = next(iter(self.versions(1)), None), time.time()
        if last and (last.files, last.sheet) == (files, sheet):
            return last
        with self._writing() as db:
            if last and cause == "edit" and not last.sealed and now < last.began + SITTING_SECONDS:
                change = "UPDATE versions SET saved = ?, sheet = ?, files = ? WHERE number = ?"
                db.execute(change, [now, sheet, json.dumps(files), last.number])
            else:
                cause = cause if last else "start"
                fields = [cause, now, now, cause != "edit", sheet, json.dumps(files), restored]
                db.execute("INSERT INTO versions VALUES (NULL, '', ?, ?, ?, ?, ?, ?, ?)", fields)
            return _version(db.execute(_NEWEST, [1]).fetchone())

    def seal(self, number: int, name: str | None = None) -> Version:
        self.version(number)
        with self._writing() as db:
            db.execute(
                "UPDATE versions SET sealed = 1, name = coalesce(?, name) WHERE number = ?", [name, number]
            )
        return self.version(number)

    def last_save(self, writer: str) -> Save | None:
        return next(
            (Save(*row) for row in self._select("SELECT * FROM saves WHERE writer = ?", writer)), None
        )

    def note_save(self, save: Save) -> None:
        with self._writing() as db:
            newest = db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?)", save).lastrowid
            db.execute("DELETE FROM saves WHERE rowid < ? - ?", [newest, MOST_WRITERS])

    def setting(self, name: str) -> Any:
        found = self._select("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(found[0][0]) if found else None

    def set_setting(self, name: str, value: Any) -> None:
        with self._writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def add_report(self, version: int, about: Mapping[str, Any], files: Mapping[str, bytes]) -> int:
        self.seal(version)
        with self._writing() as db:
            stored = {name: _store(db, content) for name, content in files.items()}
            fields = [version, time.time(), json.dumps(about), json.dumps(stored)]
            return db.execute("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?)", fields).lastrowid or 0

    def reports(self) -> list[dict[str, Any]]:
        """Newest first: what each is about, with its `id`, `version`, time `made` and names of `files`."""
        return [
            {
                **json.loads(about),
                "id": id,
                "version": version,
                "made": made,
                "files": list(json.loads(files)),
            }
            for id, version, made, about, files in self._select("SELECT * FROM reports ORDER BY id DESC")
        ]

    def report_file(self, id: int, name: str) -> bytes | None:
        found = self._select("SELECT files FROM reports WHERE id = ?", id) if 0 < id < 2**63 else []
        return self.blob(json.loads(found[0][0]).get(name, "")) if found else None

    def _select(self, query: str, *values: object) -> list[Any]:
        if not self.file.exists():
            return []
        with self._opened() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if not self.file.exists():
            self._create()
        with self._opened() as db, db:
            yield db

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.file, timeout=60, isolation_level="IMMEDIATE")) as db:
                if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                    raise InputError(too_new("This project's history", str(found), FORMAT))
                yield db
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
                sqlite3.SQLITE_ERROR,
            ):
                raise InputError(
                    f"{self.file} is damaged ({error}). The game's own files are not. "
                    "Move it out of the way to start a new history."
                ) from None
            cause = "the disk is full" if error.sqlite_errorcode == sqlite3.SQLITE_FULL else error
            raise NotWritten(f"Cannot write the project's history: {cause}.") from None

    def _create(self) -> None:
        if not self.file.parents[1].is_dir():
            raise InputError("That project has been moved or deleted.")
        with writing(self.file), closing(sqlite3.connect(":memory:")) as empty:
            empty.executescript(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
            self.file.parent.mkdir(exist_ok=True)
            self.file.with_name(".gitignore").write_text("*\n", encoding="utf-8")
            with whole(self.file) as draft:
                draft.write_bytes(empty.serialize())


def _store(db: sqlite3.Connection, content: bytes) -> str:
    digest = sha256(content).hexdigest()
    if not db.execute("SELECT 1 FROM blobs WHERE digest = ?", [digest]).fetchone():
        db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", [digest, zlib.compress(content, 1)])
    return digest


def _drop_if_unused(db: sqlite3.Connection, digest: str) -> None:
    db.execute(
        """DELETE FROM blobs WHERE digest = :digest
        AND NOT EXISTS (SELECT 1 FROM seen WHERE digest = :digest)
        AND NOT EXISTS (SELECT 1 FROM versions WHERE instr(files, :digest))
        AND NOT EXISTS (SELECT 1 FROM reports WHERE instr(files, :digest))""",
        {"digest": digest},
    )


def _version(row: Any) -> Version:
    number, name, cause, began, saved, sealed, sheet, files, restored = row
    return Version(number, name, cause, began, saved, bool(sealed), sheet, json.loads(files), restored)
