"""Uses the mypyc build of the engine, bots and games, if there is one made from exactly this source.

A build lives in a folder named after its source's fingerprint. After an edit the name no longer
matches, so Python quietly runs the edited source: a stale build can never hide a change.
"""

import os
import sys
from collections.abc import Sequence
from hashlib import blake2b
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parent
SUFFIX = EXTENSION_SUFFIXES[0]  # names the Python version and the platform

_PATTERNS = ["engine/**/*.py", "bots/**/*.py", "games/*/*.py", "rulebook/interpreter/*.py", "lab/walker.py"]
# These gain nothing, or need what compiled code lacks: annotations to read, or BaseException as a base.
_LEFT_ALONE = {"__init__.py", "record.py", "spec.py", "signals.py", "policy.py", "descent.py", "training.py"}


def sources(package: Path = PACKAGE) -> list[Path]:
    found = [path for pattern in _PATTERNS for path in package.glob(pattern)]
    return sorted(path for path in found if path.name not in _LEFT_ALONE)


def build_folder(package: Path = PACKAGE) -> Path:
    """Where the build of this source, for this Python, is or would be."""
    digest = blake2b(SUFFIX.encode(), digest_size=8)
    for path in sources(package):
        digest.update(path.relative_to(package).as_posix().encode() + b"\0" + path.read_bytes() + b"\0")
    return package / "_compiled" / digest.hexdigest()


class _Finder:
    def __init__(self, folder: Path) -> None:
        self._files = {path.name.removesuffix(SUFFIX): path for path in folder.iterdir()}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return spec_from_file_location(name, self._files[name]) if name in self._files else None


def wanted() -> bool:
    return os.environ.get("CARDWRIGHT_PURE", "0") in ("", "0")


def prefer() -> None:
    """Call before importing the engine."""
    if wanted() and (folder := build_folder()).is_dir():
        sys.meta_path.insert(0, _Finder(folder))


def in_use() -> bool:
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)
