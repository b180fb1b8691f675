"""A game's folder as a Python package."""

import sys
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from zlib import crc32

from cardwright.engine.box import Box


def package_of(box: Box) -> str:
    """The one that holds the game's modules. Beside a rulebook there may be bots and tests."""
    if box.rulebook:
        return as_package(box.folder) if box.folder else "cardwright_game"
    return box.rules.__module__.rpartition(".")[0]


def modules_in(folder: Path) -> list[Path]:
    return sorted(path for path in [*folder.glob("*.py"), *folder.glob("*/*.py")] if path.is_file())


def as_package(folder: Path) -> str:
    """A package, so that its modules can import each other. Once edited, it is imported afresh."""
    source = b"".join(path.read_bytes() for path in modules_in(folder))
    name = f"cardwright_game_{crc32(bytes(folder)):08x}{crc32(source):08x}"
    if name not in sys.modules:
        invalidate_caches()
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(folder)]
    return name
