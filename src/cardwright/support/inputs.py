"""Which files this process has read.

Python reports every `open` to an audit hook, so no reader has to declare its files, nor can it forget to.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

Identity = tuple[int, int]  # the same for every spelling of a file's path, and for every link to it


class Inputs:
    def __init__(self) -> None:
        self._opened: set[str | bytes] = set()
        self._released: set[Identity | None] = set()
        self._watching = True

    def watch(self) -> None:
        """From now until the process ends."""
        sys.addaudithook(self._heard)

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        was, self._watching = self._watching, False
        try:
            yield
        finally:
            self._watching = was

    def release(self, file: Path) -> None:
        """This one was read in order to be written again."""
        self._released.add(_identity(file))

    def among(self, files: list[Path]) -> list[Path]:
        found = {file: identity for file in files if (identity := _identity(file))}
        read = set(map(_identity, self._paths())) - self._released if found else set()
        return [file for file, identity in found.items() if identity in read]

    def _paths(self) -> Iterator[str | bytes]:
        yield from self._opened.copy()
        for module in sys.modules.copy().values():  # whose source is not opened if its bytecode is cached
            if isinstance(source := getattr(module, "__dict__", {}).get("__file__"), str):
                yield source

    def _heard(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and self._watching:
            path, _, flags = details
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_CREAT):
                self._opened.add(os.fspath(path))


def _identity(path: str | bytes | Path) -> Identity | None:
    with suppress(OSError, ValueError):
        status = os.stat(path)  # noqa: PTH116 (it may be bytes)
        # Some network drives number no files.
        return status.st_dev, status.st_ino or hash(os.path.normcase(os.fsdecode(os.path.realpath(path))))
    return None
