"""The files that the host has sent. The server only keeps them: a worker opens them."""

from __future__ import annotations

import asyncio
import re
import secrets
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from cardwright.web.refusal import NotSaved, Refusal

LARGEST = 200_000_000
KEPT = 12  # those used last

_AWKWARD = re.compile(r'[\x00-\x1f<>:"|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")
_LONGEST_NAME = 200  # bytes


class Uploads:
    """Each file is alone in a folder, which is all that its art can be read from."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, Path] = {}

    @property
    def ids(self) -> list[str]:
        return list(self._files)

    def use(self, id: str) -> Path:
        if id not in self._files:
            raise Refusal(410, "The server no longer has that file. Choose it again.")
        self._files[id] = self._files.pop(id)
        return self._files[id]

    async def add(self, name: str, chunks: AsyncIterator[bytes]) -> str:
        id = secrets.token_hex(12)
        path = self._folder / id / "sent" / safe_name(name)
        try:
            path.parent.mkdir(parents=True)
            with path.open("wb") as file:
                async for chunk in chunks:
                    await asyncio.to_thread(file.write, chunk)
            self._files[id] = path
        except OSError as error:
            raise NotSaved(f"The file could not be saved: {error.strerror}.") from None
        finally:
            if id not in self._files:
                await self._remove(id)
        for old in self.ids[:-KEPT]:
            await self._remove(old)
        return id

    async def _remove(self, id: str) -> None:
        self._files.pop(id, None)
        await asyncio.to_thread(shutil.rmtree, self._folder / id, ignore_errors=True)


def safe_name(given: str) -> str:
    """As like the given name as every system allows, since messages and the cards' backs show it."""
    name = _AWKWARD.sub("_", re.split(r"[/\\]", given)[-1])
    name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "cards"
    return f"_{name}" if _DEVICE.match(name) else name
