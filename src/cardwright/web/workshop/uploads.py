"""The files that the host has sent. The server only keeps them: a worker opens them."""

import asyncio
import secrets
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from cardwright.support.names import safe_name
from cardwright.web.refusal import NotSaved, Refusal

LARGEST = 200_000_000
KEPT = 12  # those used last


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
        path = self._folder / id / "sent" / safe_name(name, "cards")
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
