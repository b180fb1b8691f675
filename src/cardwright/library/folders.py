"""A game's folder: what is in it, and importing its rules."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module, invalidate_caches
from inspect import signature
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TypeVar
from zlib import crc32

from cardwright.engine.box import Box
from cardwright.engine.game import Game
from cardwright.engine.options import Option
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.errors import InputError
from cardwright.library import faults
from cardwright.library.manifest import Manifest
from cardwright.support.blame import OwnCode

BUILT_IN = Path(__file__).parents[1] / "games"
ENTRY_POINTS = "cardwright.games"
SHEET_SUFFIXES = (".csv", ".xlsx", ".ods", ".xls", ".tsv")

_KINDS: dict[type, str] = {str: "text in quotes", int: "a whole number", list: "a list"}
_SETTINGS: dict[str, type] = {
    **dict.fromkeys(["title", "summary", "who_starts"], str),
    **dict.fromkeys(["version", "min_players", "max_players", "usual_players", "max_turns"], int),
    "options": list,
}
_METHODS = {
    **{name: ["self"] for name in ("setup", "result", "warnings", "story")},
    **{name: ["self", "seat"] for name in ("turn", "standing", "epilogue")},
    "__init__": ["self", "table"],
}

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class ShelvedGame:
    """A game that can be opened. An edition is one with cards of its own and the rules of its `base`."""

    name: str
    folder: Path  # of the rules
    rules: type[Game]
    home: Path  # of its own files: the same folder, unless it is an edition
    title: str
    base: ShelvedGame | None = None
    manifest: Manifest = field(default_factory=Manifest, compare=False)

    @property
    def usual_house_rules(self) -> str:
        return self.manifest.house_rules

    @property
    def rules_name(self) -> str:
        """The name that its boxes, records and saved house rules go by."""
        return self.base.rules_name if self.base else self.name

    def sheet(self) -> Path:
        if found := sheet_in(self.home, "cards"):
            return found
        if self.base:
            return self.base.sheet()
        names = ", ".join(f"cards{suffix}" for suffix in SHEET_SUFFIXES)
        raise InputError(f"{self.home} has no card list. Add one of: {names}.")


def sheet_in(folder: Path, stem: str) -> Path | None:
    """The sheet of this name. Of several, the last saved: editing cards.csv in Excel may leave cards.xlsx."""
    return max(sheets_in(folder, stem), key=lambda path: int(path.stat().st_mtime), default=None)


def sheets_in(folder: Path, stem: str) -> list[Path]:
    return [path for suffix in SHEET_SUFFIXES if (path := folder / f"{stem}{suffix}").is_file()]


def built_in() -> list[str]:
    return sorted(rules.parent.name.replace("_", "-") for rules in BUILT_IN.glob("*/rules.py"))


@cache
def plug_ins() -> dict[str, str]:
    """The games that installed packages add: each one's name, and the package that is its folder."""
    from importlib.metadata import entry_points

    found = {point.name.lower().replace("_", "-"): point.value for point in entry_points(group=ENTRY_POINTS)}
    return dict(sorted(found.items()))


def load_plug_in(name: str) -> ShelvedGame:
    package = plug_ins()[name]
    try:
        folder = Path(next(iter(import_module(package).__path__))).resolve()
    except (Exception, SystemExit) as error:
        raise InputError(
            f'The installed game "{name}" cannot be loaded from the package "{package}". '
            f"{faults.describe(error)}"
        ) from None
    return _load(name, folder, package)


def load_folder(folder: Path) -> ShelvedGame:
    name = folder.name.replace("_", "-")
    if folder.parent == BUILT_IN:
        return _load(name, folder, f"cardwright.games.{folder.name}")
    if (folder / "__init__.py").is_file():
        for plug_in, package in plug_ins().items():
            if folder.match(package.replace(".", "/")) and (game := load_plug_in(plug_in)).folder == folder:
                return game
    return _load(name, folder, _as_package(folder))


def module_of(box: Box, name: str) -> ModuleType | None:
    """Another module from the game's folder, if it has one of that name."""
    if box.folder is None or not (box.folder / f"{name}.py").is_file():
        return None
    with faults.blaming_designers():
        return import_module(f"{box.rules.__module__.rpartition('.')[0]}.{name}")


def defined_in(module: ModuleType, base: type[Kind]) -> list[type[Kind]]:
    """The subclasses of `base` that a module defines, not those it imports."""
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    return [each for each in classes if issubclass(each, base) and each.__module__ == module.__name__]


def _load(name: str, folder: Path, package: str) -> ShelvedGame:
    if not (folder / "rules.py").is_file():
        raise InputError(f"{folder} is not a game's folder: it has no rules.py.")
    if folder.parent != BUILT_IN:
        faults.designers.add(OwnCode(package, folder))
    with faults.blaming_designers():
        games = defined_in(import_module(f"{package}.rules"), Game)
    if len(games) != 1:
        raise InputError(f"{folder / 'rules.py'} must define one class based on Game, not {len(games)}.")
    if fault := _fault_in(games[0]):
        raise InputError(f"{folder / 'rules.py'}: {fault}")
    return ShelvedGame(name, folder, games[0], folder, games[0].title or name)


def _fault_in(rules: type[Game]) -> str:
    """Mistakes that would otherwise show up later, in our code rather than on a line of theirs."""
    for name, kind in _SETTINGS.items():
        if not isinstance(getattr(rules, name), kind):
            return f"`{name}` must be {_KINDS[kind]}, not {getattr(rules, name)!r}."
    if not all(isinstance(option, Option) for option in rules.options):
        return 'each of `options` must be an Option, such as Option("rounds", 5).'
    if not 1 <= rules.min_players <= min(rules.max_players, MOST_PLAYERS):
        return f"`min_players` must be from 1 to {MOST_PLAYERS}, and no more than `max_players`."
    for name, arguments in _METHODS.items():
        method = next((vars(each)[name] for each in rules.__mro__ if name in vars(each)), None)
        if name in ("turn", "result") and method is vars(Game)[name]:
            return f"the game needs a method `def {name}({', '.join(arguments)})`."
        if isinstance(method, FunctionType):
            try:
                signature(method).bind(*arguments)
            except TypeError:
                return (
                    f"line {method.__code__.co_firstlineno} must read `def {name}({', '.join(arguments)})`."
                )
    return ""


def _as_package(folder: Path) -> str:
    """A package, so that its modules can import each other. Once edited, it is imported afresh."""
    modules = sorted([*folder.glob("*.py"), *folder.glob("*/*.py")])
    source = b"".join(path.read_bytes() for path in modules if path.is_file())
    name = f"cardwright_game_{crc32(bytes(folder)):08x}{crc32(source):08x}"
    if name not in sys.modules:
        invalidate_caches()
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(folder)]
    return name
