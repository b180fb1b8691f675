"""A game's folder: what is in it, and loading its rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from inspect import signature
from os.path import isfile
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TypeVar

from cardwright.engine.box import Box, rulebook_of
from cardwright.engine.game import Game
from cardwright.engine.options import Option
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.errors import InputError
from cardwright.library import faults
from cardwright.library.manifest import Manifest
from cardwright.library.modules import as_package, package_of
from cardwright.library.rulebooks import (
    heading_for,
    misnamed,
    no_rules_in,
    read_rulebook,
    rules_from,
    unread_in,
)
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.blame import OwnCode
from cardwright.support.names import title_for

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
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about the files of its rules

    @property
    def rulebook(self) -> str:
        return rulebook_of(self.rules)

    @property
    def is_ours(self) -> bool:
        return self.home.parent == BUILT_IN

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
        raise no_cards_in(self.home)


def no_cards_in(folder: Path) -> InputError:
    names = ", ".join(f"cards{suffix}" for suffix in SHEET_SUFFIXES)
    return InputError(f"{folder} has no card list. Add one of: {names}.")


def sheet_in(folder: Path, stem: str) -> Path | None:
    """The sheet of this name. Of several, the last saved: editing cards.csv in Excel may leave cards.xlsx."""
    return max(sheets_in(folder, stem), key=lambda path: int(path.stat().st_mtime), default=None)


def sheets_in(folder: Path, stem: str) -> list[Path]:
    return [path for suffix in SHEET_SUFFIXES if (path := folder / f"{stem}{suffix}").is_file()]


def built_in() -> list[str]:
    """Our games in Python. No other game can take their names."""
    return sorted(rules.parent.name.replace("_", "-") for rules in BUILT_IN.glob("*/rules.py"))


@cache
def shipped() -> dict[str, Path]:
    """Our rulebooks. Each gives way to a user's game of its name, which may well be the older."""
    return {
        file.parent.name.replace("_", "-"): file.parent for file in sorted(BUILT_IN.glob(f"*/{RULEBOOK}"))
    }


def may_have_rulebook(folder: Path) -> bool:
    """Without cards, a rules.txt may be anybody's. One that is misnamed counts, so that its owner is told."""
    return bool(sheets_in(folder, "cards")) and ((folder / RULEBOOK).is_file() or bool(misnamed(folder)))


def has_only_cards(folder: Path) -> bool:
    """A card list and no rules of any kind: a game for the free table."""
    has_rules = (folder / "rules.py").exists() or may_have_rulebook(folder)
    return bool(sheets_in(folder, "cards")) and not has_rules


def has_rulebook_beside(sheet: Path) -> bool:
    """Whether it is the card list of a game that rules.txt rules."""
    folder = sheet.parent
    return sheet.stem == "cards" and isfile(folder / RULEBOOK) and not isfile(folder / "rules.py")  # noqa: PTH113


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
    return _load(name, folder, as_package(folder))


def module_of(box: Box, name: str) -> ModuleType | None:
    """Another module from the game's folder, if it has one of that name."""
    if box.folder is None or not (box.folder / f"{name}.py").is_file():
        return None
    if box.rulebook:
        faults.designers.add(faults.own_code(box))
    with faults.blaming_designers():
        return import_module(f"{package_of(box)}.{name}")


def defined_in(module: ModuleType, base: type[Kind]) -> list[type[Kind]]:
    """The subclasses of `base` that a module defines, not those it imports."""
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    return [each for each in classes if issubclass(each, base) and each.__module__ == module.__name__]


def _load(name: str, folder: Path, package: str) -> ShelvedGame:
    if not (folder / "rules.py").is_file():
        return _load_rulebook(name, folder)
    if folder.parent != BUILT_IN:
        faults.designers.add(OwnCode(package, folder))
    with faults.blaming_designers():
        games = defined_in(import_module(f"{package}.rules"), Game)
    if len(games) != 1:
        raise InputError(f"{folder / 'rules.py'} must define one class based on Game, not {len(games)}.")
    if fault := _fault_in(games[0]):
        raise InputError(f"{folder / 'rules.py'}: {fault}")
    both = (f"The rules come from rules.py. {RULEBOOK} is not used.",) * (folder / RULEBOOK).is_file()
    return ShelvedGame(name, folder, games[0], folder, games[0].title or name, warnings=both)


def _load_rulebook(name: str, folder: Path) -> ShelvedGame:
    if has_only_cards(folder):
        rules = rules_from(heading_for(name))
        return ShelvedGame(name, folder, rules, folder, title_for(name), warnings=tuple(unread_in(folder)))
    if not (folder / RULEBOOK).is_file():
        raise no_rules_in(folder)
    text, warnings = read_rulebook(folder / RULEBOOK)
    rules = rules_from(text)
    return ShelvedGame(name, folder, rules, folder, rules.title or name, warnings=tuple(warnings))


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
