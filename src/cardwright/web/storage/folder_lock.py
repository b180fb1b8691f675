"""One server to a data folder."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from cardwright.errors import InputError
from cardwright.remedies import Remedy

ANOTHER_FOLDER = Remedy("To use another folder", "data")


class FolderLock:
    """An open SQLite transaction: a lock that every system has, and lets go of however the process ends."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / "server.txt"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = sqlite3.connect(folder / "server.lock", timeout=1)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise InputError(
                    f"Another Cardwright server{self._where()} is already using {folder}. "
                    "Play there, or stop it first.",
                    ANOTHER_FOLDER,
                ) from None
            raise InputError(f"Cannot keep tables in {folder}: {error}.", ANOTHER_FOLDER) from None

    def leave_address(self, url: str) -> None:
        """For the message that a second server gives."""
        with suppress(OSError):
            self._address.write_text(url, encoding="utf-8")

    def close(self) -> None:
        self._lock.close()

    def _where(self) -> str:
        try:
            return f", at {self._address.read_text(encoding='utf-8', errors='replace')},"
        except OSError:
            return ""
