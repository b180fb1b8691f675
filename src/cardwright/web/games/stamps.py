"""Telling whether a designer's files have changed, without reading what is large or running any of it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardwright.faces import art
from cardwright.faces.look import FONT_SUFFIXES
from cardwright.library.folders import BUILT_IN

CODE = (".py",)
LOOKS = (*art.SUFFIXES, *FONT_SUFFIXES, ".woff2", ".toml")
EVERYTHING = ("",)

_SMALL = 200_000  # bytes; a larger file goes by its size and date
_OURS = ("tables.sqlite", "server.lock", "server.txt", "host.key")  # the data folder may lie inside a game's


class Stamp(NamedTuple):
    """How a file, or the files in a folder that end in `suffixes`, once stood."""

    path: Path
    suffixes: tuple[str, ...]
    digest: str

    @classmethod
    def of(cls, path: Path, suffixes: tuple[str, ...] = EVERYTHING) -> "Stamp":
        return cls(path, suffixes, "" if path.is_relative_to(BUILT_IN) else _digest(path, suffixes))

    def holds(self) -> bool:
        return self == Stamp.of(self.path, self.suffixes)


def all_hold(stamps: list[Stamp]) -> bool:
    return all(stamp.holds() for stamp in stamps)


def _digest(path: Path, suffixes: tuple[str, ...]) -> str:
    whole, root = sha256(), str(path)
    files = islice(_files(root, art.MAX_DEPTH), art.MAX_ENTRIES) if os.path.isdir(root) else [root]  # noqa: PTH112
    for file in files:
        if file.lower().endswith(suffixes):
            with suppress(OSError):
                about = os.stat(file)  # noqa: PTH116 (a Path for each of 20,000 files is slow)
                content = _content(file, about.st_size, about.st_mtime_ns, about.st_ctime_ns)
                whole.update(os.fsencode(file[len(root) :]) + content)
    return whole.hexdigest()[:24]


def _files(folder: str, depth: int) -> Iterator[str]:
    with suppress(OSError):
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.startswith((".", "__pycache__", "~$", *_OURS)):
                continue
            if entry.is_file():
                yield entry.path
            elif depth and entry.is_dir() and not Path(entry.path, "pyvenv.cfg").exists():
                yield from _files(entry.path, depth - 1)


@lru_cache(maxsize=2 * art.MAX_ENTRIES)
def _content(file: str, size: int, modified: int, _changed: int) -> bytes:
    return sha256(Path(file).read_bytes() if size <= _SMALL else b"%d %d" % (size, modified)).digest()
