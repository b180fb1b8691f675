"""Finding a card's picture. Only files inside the card list's own folder are ever opened."""

from __future__ import annotations

import os
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from cardwright.faces import embedded

if TYPE_CHECKING:
    from PIL import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".webp")
FORMATS = ("PNG", "JPEG", "WEBP")
MAX_MEGAPIXELS = 80
MAX_DEPTH, MAX_ENTRIES = 3, 20_000  # a list saved in a home folder must not set off a search of the disk

_WRAPPED = re.compile(r"""(?i)<img [^<>]*?src=["']([^"']+)["'][^<>]*>|!\[[^\]]*\]\((.+)\)|"(.+)"$""")
_ON_ANOTHER_COMPUTER = re.compile(r"[A-Za-z]:/|~/|/(Users|home|Volumes)/")


class UnusableArt(Exception):
    """Says what is wrong, in words that follow the file's name."""


class ArtFolder:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder.resolve() if folder else None
        self._cutouts: dict[str, bool] = {}
        self._workbooks: dict[Path, embedded.Workbook] = {}
        self._extracted: dict[str, str] = {}

    def find(self, cell: str) -> str:
        """The picture that a cell names, as a path from the folder, or "".

        A bare name will do, in any case and with no suffix, as long as it can mean only one file.
        For a picture inside a workbook the path is absolute, so `folder / path` is always the file.
        """
        typed = _named_in(cell.strip()).replace("\\", "/")
        if not typed or "://" in typed or typed.startswith("//"):
            return ""
        if exact := self._inside(typed):
            return exact
        if inner := embedded.NAME.fullmatch(typed):
            if typed not in self._extracted:
                self._extracted[typed] = self._from_workbook(*inner.groups())
            return self._extracted[typed]
        if typed in self._extracted.values():
            return typed
        if _ON_ANOTHER_COMPUTER.match(typed):
            typed = typed.rpartition("/")[2]
        tail = "/" + _folded(typed.removeprefix("./"))
        endings = (tail, *(tail + suffix for suffix in SUFFIXES))
        alike = [
            path for path in self._by_stem.get(_stem(typed), []) if _folded("/" + path).endswith(endings)
        ]
        return self._inside(alike[0]) if len(alike) == 1 else ""

    def is_cutout(self, path: str) -> bool:
        """Whether a picture is a shape on a clear ground, which is shown whole and never cropped."""
        if path and self.folder and path not in self._cutouts:
            self._cutouts[path] = path.lower().endswith(".svg") or _has_clear_corner(self.folder / path)
        return self._cutouts.get(path, False)

    def _from_workbook(self, name: str, checksum: str, suffix: str) -> str:
        if not (self.folder and (inside := self._inside(name, any_kind=True))):
            return ""
        path = self.folder / inside
        file = self._workbooks.setdefault(path, embedded.Workbook(path)).extracted(checksum, suffix)
        return file.as_posix() if file and file.suffix in SUFFIXES else ""

    def _inside(self, path: str, any_kind: bool = False) -> str:
        if self.folder is None:
            return ""
        try:
            real = (self.folder / path).resolve()
            found = (
                real.is_relative_to(self.folder)
                and (any_kind or real.suffix.lower() in SUFFIXES)
                and real.is_file()
            )
        except (OSError, ValueError, RuntimeError):
            return ""
        return real.relative_to(self.folder).as_posix() if found else ""

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        pictures: dict[str, list[str]] = {}
        entries = 0
        for root, folders, files in os.walk(self.folder) if self.folder else ():
            place = Path(root).relative_to(self.folder or "")
            folders[:] = [name for name in folders if name[0] != "." and len(place.parts) < MAX_DEPTH]
            for name in files:
                if name.lower().endswith(SUFFIXES):
                    pictures.setdefault(_stem(name), []).append((place / name).as_posix())
            entries += len(files) + len(folders)
            if entries > MAX_ENTRIES:
                break
        return pictures


@contextmanager
def open_picture(path: Path) -> Iterator[Image.Image]:
    """Opens a PNG, JPEG or WebP file, unless it would unpack to more than the limit."""
    from PIL import Image

    too_large = UnusableArt(f"is over the limit of {MAX_MEGAPIXELS} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            yield picture
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise UnusableArt("is damaged, or is not a PNG, JPEG, WebP or SVG picture") from None


def _named_in(cell: str) -> str:
    """The path in an <img>, in Markdown's ![](...), or in the quotation marks of "Copy as path"."""
    found = _WRAPPED.fullmatch(cell) if len(cell) < 1000 else None
    return found[found.lastindex or 0] if found else cell


def _has_clear_corner(path: Path) -> bool:
    try:
        with open_picture(path) as picture:
            return (
                picture.has_transparency_data
                and picture.crop((0, 0, 1, 1)).convert("RGBA").tobytes()[3] < 255
            )
    except UnusableArt:
        return False


def _stem(path: str) -> str:
    name = PurePosixPath(_folded(path))
    return name.stem if name.suffix in SUFFIXES else name.name


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
