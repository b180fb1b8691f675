"""The tables on disk. Changes made in one pass of the event loop share one commit."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from cardwright.errors import InputError, too_new
from cardwright.web.refusal import NotSaved, Refusal
from cardwright.web.storage.folder_lock import ANOTHER_FOLDER
from cardwright.web.storage.plan import Plan, Progress

SCHEMA = 2
VERSION = 3  # the same schema, where a deck may hold a rulebook. A store stays at 2 until one does.
FILE = "tables.sqlite"
_SETTINGS = (
    "auto_vacuum = FULL",  # so that the file shrinks as tables are deleted
    "journal_mode = WAL",
    "journal_size_limit = 5000000",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
)

Write: TypeAlias = tuple[str, tuple[object, ...]]

log = logging.getLogger(__name__)


class Summary(NamedTuple):
    id: str
    plan: Plan
    turn: int
    waiting: list[int]
    updated: float


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        try:
            self._db = _open(folder / FILE)
            self.tables: int = self._db.execute("SELECT count(*) FROM tables").fetchone()[0]
        except (sqlite3.Error, OSError) as error:
            # SQLite calls a full disk an I/O error when it is the log that cannot grow.
            no_room = getattr(error, "sqlite_errorcode", 0) & 0xFF in (
                sqlite3.SQLITE_FULL,
                sqlite3.SQLITE_IOERR,
            )
            raise InputError(
                f"Cannot open the saved tables in {folder / FILE}: {error}. ",
                "The file has been left as it is. ",
                "The disk may be full: make some room on it." if no_room else "Mend it, or move it away.",
                ANOTHER_FOLDER,
            ) from None

    def close(self) -> None:
        self._commit()
        self._db.close()

    async def save(self, writes: Sequence[Write]) -> None:
        """Returns once all of these are on disk. Raises NotSaved if none is."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._commit)
        done = loop.create_future()
        self._waiting.append((writes, done))
        await done

    def plan(self, table: str) -> Plan:
        with _reading():
            row = self._db.execute("SELECT plan FROM tables WHERE id = ?", (table,)).fetchone()
            if row is None:
                raise Refusal(404, "There is no such table here. It may have been deleted.")
            return Plan.model_validate_json(row[0])

    def has(self, table: str) -> bool:
        with _reading():
            return bool(self._db.execute("SELECT 1 FROM tables WHERE id = ?", (table,)).fetchone())

    def ending(self, table: str) -> str:
        with _reading():
            row = self._db.execute("SELECT ending FROM endings WHERE table_id = ?", (table,)).fetchone()
            return str(row[0]) if row else ""

    def has_deck(self, digest: str) -> bool:
        with _reading():
            return bool(self._db.execute("SELECT 1 FROM decks WHERE digest = ?", (digest,)).fetchone())

    def deck(self, digest: str) -> str:
        with _reading():
            [(cards,)] = self._db.execute("SELECT cards FROM decks WHERE digest = ?", (digest,))
            return str(cards)

    def steps(self, table: str) -> list[str]:
        steps: list[str] = []
        with _reading():
            query = "SELECT place, steps FROM moves WHERE table_id = ? ORDER BY place"
            for place, more in self._db.execute(query, (table,)).fetchall():
                if place != len(steps):
                    raise ValueError(f"step {len(steps) + 1} is missing")
                steps += map(str, json.loads(more))
        return steps

    def tables_of(self, key: str, most: int) -> Iterator[Summary]:
        """Newest first, less any too damaged to describe."""
        return self._summaries("id IN (SELECT table_id FROM members WHERE key = ?)", key, most)

    def others_tables(self, key: str, most: int) -> Iterator[Summary]:
        """Of the tables last made, those that this key has no part in."""
        latest = f"SELECT id FROM tables ORDER BY rowid DESC LIMIT {10 * most}"
        return self._summaries(
            f"id IN ({latest}) AND id NOT IN (SELECT table_id FROM members WHERE key = ?)", key, most
        )

    def _summaries(self, condition: str, key: str, most: int) -> Iterator[Summary]:
        query = f"""
            SELECT id, plan, turn, waiting, coalesce(moves.made, tables.made) AS updated
            FROM tables LEFT JOIN moves ON moves.table_id = id
                AND place = (SELECT max(place) FROM moves WHERE table_id = id)
            WHERE {condition} ORDER BY updated DESC LIMIT ?
        """
        with _reading():
            rows = self._db.execute(query, (key, most)).fetchall()
        for table, plan, turn, waiting, updated in rows:
            with suppress(ValueError, TypeError):
                seats = list(json.loads(waiting or "[]"))
                yield Summary(table, Plan.model_validate_json(plan), turn or 0, seats, updated)

    def _commit(self) -> None:
        # On the loop, not a thread: what arrives during one flush simply makes up the next batch.
        batch, self._waiting = self._waiting, []
        failure = ""
        try:
            with self._db:
                for writes, _ in batch:
                    for statement, values in writes:
                        self._db.execute(statement, values)
        except sqlite3.Error as error:
            log.error("Cannot save to %s: %s", self.folder / FILE, error)
            failure = _why_not_saved(error)
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(NotSaved(failure))
            else:
                done.set_result(None)


def deck_writes(digest: str, deck: str, with_rulebook: bool = False) -> list[Write]:
    # A stored copy that differs from its digest is damaged, and this mends it.
    statement = "INSERT INTO decks VALUES (?1, ?2) ON CONFLICT (digest) DO UPDATE SET cards = ?2"
    return [(statement, (digest, deck)), *[(f"PRAGMA user_version = {VERSION}", ())] * with_rulebook]


def plan_writes(table: str, plan: Plan) -> list[Write]:
    statement = (
        "INSERT INTO tables VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET plan = ?2, deck = ?4"
    )
    return [
        (statement, (table, plan.model_dump_json(), time.time(), plan.kit.deck)),
        ("DELETE FROM members WHERE table_id = ?", (table,)),
        *(("INSERT INTO members VALUES (?, ?)", (table, key)) for key in plan.members),
    ]


def move_writes(table: str, saved: int, steps: list[str], progress: Progress) -> list[Write]:
    """The steps that follow the first `saved`."""
    values = table, saved, json.dumps(steps), progress.turn, json.dumps(progress.waiting), time.time()
    # A game with no deal has an empty first row, which its first move takes the place of.
    return [("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)", values)]


def ending_writes(table: str, ending: str) -> list[Write]:
    """Nothing, if the game has not ended. An ending is never replaced."""
    return [("INSERT OR IGNORE INTO endings VALUES (?, ?)", (table, ending))] if ending else []


def removal_writes(table: str) -> list[Write]:
    return [("DELETE FROM tables WHERE id = ?", (table,))]


def damaged(why: object) -> Refusal:
    return Refusal(409, f"This table's saved game is damaged, so it cannot go on ({why}).")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise damaged(str(error).splitlines()[0]) from error


def _open(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # it will hold everyone's hands
    db = sqlite3.connect(path, timeout=1)
    version = _pragma(db, "user_version")
    if version > VERSION:
        db.close()
        raise InputError(too_new(str(path), version, VERSION), ANOTHER_FOLDER)
    for setting in _SETTINGS:
        _pragma(db, setting)
    if version < SCHEMA:
        names = ["schema.sql", *(f"upgrade-{each}.sql" for each in range(2, SCHEMA + 1))]
        scripts = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names[version:])
        db.executescript(f"BEGIN; {scripts} PRAGMA user_version = {SCHEMA}; COMMIT;")
    if not _pragma(db, "auto_vacuum"):
        with suppress(sqlite3.OperationalError):  # it takes room for a copy, and can wait until there is some
            db.execute("VACUUM")
    return db


def _pragma(db: sqlite3.Connection, pragma: str) -> Any:
    row = db.execute(f"PRAGMA {pragma}").fetchone()
    return row and row[0]


def _why_not_saved(error: sqlite3.Error) -> str:
    full = getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    cause = "The host's disk is full, or failing" if full else f"The host's saved tables are shut ({error})"
    return f"{cause}, so that could not be saved and nothing has changed. Try again once it is put right."
