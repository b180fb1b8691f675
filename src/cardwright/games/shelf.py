"""The shelf: finds a game by name or folder, and opens its box."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar
from zlib import crc32

from cardwright.cards.card import Card
from cardwright.engine.box import Box
from cardwright.engine.game import Game
from cardwright.engine.record import Record
from cardwright.engine.table import Table
from cardwright.errors import InputError, RecordError, unknown

_BUILT_IN = Path(__file__).parent
_SHEETS = ["cards.csv", "cards.xlsx", "cards.ods", "cards.xls", "cards.tsv"]

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class ShelvedGame:
    """A folder with a rules file, imported as a package so that its modules can import each other."""

    name: str
    folder: Path
    rules: type[Game]

    def sheet(self) -> Path:
        for name in _SHEETS:
            if (self.folder / name).is_file():
                return self.folder / name
        raise InputError(f"{self.folder} has no card list. Add one of: {', '.join(_SHEETS)}.")


def built_in() -> list[str]:
    return sorted(rules.parent.name.replace("_", "-") for rules in _BUILT_IN.glob("*/rules.py"))


def find_game(game: str | Path) -> ShelvedGame:
    """A built-in game by its name, or any game by its folder."""
    name = str(game).strip().lower().replace("_", "-")
    folder = _BUILT_IN / name.replace("-", "_") if name in built_in() else Path(game).expanduser().resolve()
    if not (folder / "rules.py").is_file():
        if folder.is_dir():
            raise InputError(f"{game} is not a game's folder: it has no rules.py.")
        raise InputError(f"{unknown('game', str(game), built_in())} Or give the path of a game's folder.")
    package = _package(folder)
    games = defined_in(import_module(f"{package}.rules"), Game)
    if len(games) != 1:
        raise InputError(f"{folder / 'rules.py'} must define one class based on Game, not {len(games)}.")
    return ShelvedGame(folder.name.replace("_", "-"), folder, games[0])


def open_box(
    game: str | Path,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    cards: str | Path | list[Card] | None = None,
) -> Box:
    """A game ready to play, with its own cards or those of another sheet."""
    from cardwright.cards.reader import read_cards

    shelved = find_game(game)
    if isinstance(cards, list):
        box = Box(shelved.name, shelved.rules, cards, players, options, shelved.folder)
    else:
        sheet = shelved.sheet() if cards is None else Path(cards)
        listed = read_cards(sheet)
        box = Box(shelved.name, shelved.rules, listed.cards, players, options, shelved.folder)
        box.cards_folder = sheet.resolve().parent
        box.warnings += listed.warnings
    box.warnings += Table(box).game.warnings()
    return box


def reopen(record: Record, game: str | Path | None = None) -> Box:
    """The box that a record was played from. A record never chooses a folder to run: only `game` does."""
    if game is None and record.game not in built_in():
        raise RecordError(f'This is a record of "{record.game}", which is not built in. Give --game FOLDER.')
    shelved = find_game(record.game if game is None else game)
    if shelved.rules.version != record.rules_version:
        raise RecordError(
            f"This game was played by version {record.rules_version} of the rules of {record.game}, "
            f"and these are version {shelved.rules.version}."
        )
    return Box(shelved.name, shelved.rules, record.cards, record.players, record.options, shelved.folder)


def module_of(box: Box, name: str) -> ModuleType | None:
    """Another module from the game's folder, if it has one of that name."""
    if box.folder is None or not (box.folder / f"{name}.py").is_file():
        return None
    return import_module(f"{_package(box.folder)}.{name}")


def defined_in(module: ModuleType, base: type[Kind]) -> list[type[Kind]]:
    """The subclasses of `base` that a module defines, not those it imports."""
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    return [each for each in classes if issubclass(each, base) and each.__module__ == module.__name__]


def _package(folder: Path) -> str:
    if folder.parent == _BUILT_IN:
        return f"{__package__}.{folder.name}"
    name = f"cardwright_game_{crc32(bytes(folder)):08x}"
    if name not in sys.modules:
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(folder)]
    return name
