"""The files that the host has sent, kept from one run to the next. Only a worker opens them.

In the data folder, `uploads/ID/` holds the file alone in `sent/`, which is all that its art can be read from,
and `upload.json`, dated when the file was last used. That is written last, so it vouches for the rest.
"""

import asyncio
import json
import re
import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from cardwright.support.files import NotWritten, reason, write_whole
from cardwright.support.names import safe_name
from cardwright.web.refusal import NotSaved, Refusal

FOLDER, RECORD, FORMAT = "uploads", "upload.json", 1
LARGEST = 200_000_000
MOST_BYTES, MOST_FILES = 2_000_000_000, 1_000  # past either, those unused for longest go
_ID = re.compile(r"[0-9a-f]{24}")


class Uploads:
    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER
        self._files = dict(self._from_earlier_runs())  # the one used last comes last

    @property
    def ids(self) -> list[str]:
        return list(self._files)

    def use(self, id: str) -> Path:
        if id not in self._files or not self._files[id].is_file():
            raise Refusal(410, "The server no longer has that file. Choose it again.")
        self._files[id] = self._files.pop(id)
        with suppress(OSError):
            (self._folder / id / RECORD).touch()
        return self._files[id]

    async def add(self, name: str, chunks: AsyncIterator[bytes]) -> str:
        id = secrets.token_hex(12)
        path = self._folder / id / "sent" / safe_name(name, "cards")
        try:
            path.parent.mkdir(parents=True)
            with path.open("wb") as file:
                async for chunk in chunks:
                    await asyncio.to_thread(file.write, chunk)
            record = json.dumps({"format": FORMAT, "name": path.name})
            await asyncio.to_thread(write_whole, self._folder / id / RECORD, record)
            self._files[id] = path
        except OSError as error:
            raise NotSaved(f"The file could not be saved: {reason(error)}.") from None
        except NotWritten as error:
            raise NotSaved(f"The file could not be saved. {error}") from None
        finally:
            if id not in self._files:
                await self._remove(id)
        for old in await asyncio.to_thread(self._past_the_limits, self.ids):
            await self._remove(old)
        return id

    def _from_earlier_runs(self) -> list[tuple[str, Path]]:
        found = []
        for folder in self._folder.glob("*"):
            if not _ID.fullmatch(folder.name):
                continue
            if not (folder / RECORD).exists():  # it was still arriving when the server stopped
                shutil.rmtree(folder, ignore_errors=True)
            # A damaged record, or a later release's, is left as it is.
            with suppress(OSError, ValueError, KeyError, TypeError):
                record = json.loads((folder / RECORD).read_bytes())
                if record["format"] == FORMAT:
                    file = folder / "sent" / safe_name(str(record["name"]), "cards")
                    found.append(((folder / RECORD).stat().st_mtime_ns, folder.name, file))
        return [(id, file) for _, id, file in sorted(found)]

    def _past_the_limits(self, ids: list[str]) -> list[str]:
        total = 0
        for kept, id in enumerate(reversed(ids)):
            total += _size_of(self._folder / id)
            if kept and (total > MOST_BYTES or kept == MOST_FILES):
                return ids[:-kept]
        return []

    async def _remove(self, id: str) -> None:
        self._files.pop(id, None)
        await asyncio.to_thread(shutil.rmtree, self._folder / id, ignore_errors=True)


def _size_of(folder: Path) -> int:
    """A zip counts together with what was unpacked from it."""
    total = 0
    with suppress(OSError):  # a worker may be unpacking it now
        for file in folder.rglob("*"):
            total += file.stat().st_size if file.is_file() else 0
    return total
