"""Opening a pack: a zip of a game's folder, with `pack.toml` at its top."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cardwright.errors import InputError
from cardwright.faces import art
from cardwright.faces.look import FONT_SUFFIXES
from cardwright.library.data_folder import data_folder
from cardwright.library.folders import SHEET_SUFFIXES
from cardwright.library.manifest import MANIFEST, Manifest
from cardwright.remedies import Remedy
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.files import scratch_in, whole
from cardwright.support.zips import MB, Limits, unpack

SUFFIX = ".cardwright"
LIMITS = Limits(files=2000, size=500 * MB, ratio=200, depth=8)
# Whatever is not known to be harmless counts as code.
DATA_SUFFIXES = (*SHEET_SUFFIXES, *art.SUFFIXES, *FONT_SUFFIXES, ".toml", ".md", ".txt")


class HoldsCode(InputError):
    """A pack has code in it, and nobody has agreed to run that."""


@dataclass(frozen=True)
class Pack:
    manifest: Manifest
    folder: Path  # where its files lie for now
    files: list[str]

    @property
    def code(self) -> list[str]:
        return list(filter(is_code, self.files))


def is_code(file: str) -> bool:
    return not file.lower().endswith(DATA_SUFFIXES)


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


@contextmanager
def look_inside(file: Path) -> Iterator[Pack]:
    """The pack's files, in a folder that lasts for this block. Nothing in them runs."""
    with scratch_in() as scratch:
        folder = scratch.resolve() / "pack"
        files = sorted(path.relative_to(folder).as_posix() for path in unpack(file, folder, LIMITS))
        try:
            manifest = Manifest.read(folder)
        except InputError as mistake:
            raise InputError(f"Cannot open {file.name}. {mistake}") from None
        if manifest is None:
            raise InputError(
                f"{file.name} is not a pack: it has no {MANIFEST}. Make one with `cardwright pack`."
            )
        if not (manifest.based_on or "rules.py" in files or RULEBOOK in files):
            raise InputError(
                f"{file.name} is incomplete: it has no {RULEBOOK} or rules.py, and is based on no other game."
            )
        yield Pack(manifest, folder, files)


@contextmanager
def opened(file: Path, trust: bool) -> Iterator[Pack]:
    """The one gate that every pack passes on its way to being used."""
    with look_inside(file) as pack:
        if pack.code and not trust:
            listed = ", ".join(pack.code[:5]) + (", ..." if len(pack.code) > 5 else "")
            raise HoldsCode(
                f"{file.name} holds code ({listed}), which could do anything on this computer. If you trust "
                "whoever made it, open it on the command line.",
                Remedy("To agree to run it", "trust"),
            )
        yield pack


def borrowed(file: Path, trust: bool, data: Path | None = None) -> Path:
    """A folder with the pack's files, for a command that is given the pack itself. It is not on the shelf."""
    with opened(file, trust) as pack, file.open("rb") as packed:
        digest = hashlib.file_digest(packed, "sha256").hexdigest()[:16]
        folder = data_folder(data) / "opened-packs" / digest / pack.manifest.name
        if not folder.is_dir():
            move_into_place(pack.folder, folder)
        return folder


def move_into_place(source: Path, folder: Path) -> None:
    with whole(folder) as draft:
        shutil.move(source, draft)
