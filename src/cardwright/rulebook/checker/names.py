"""What each of the designer's names stands for. One name may stand for several things."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.values import Kind, Value
from cardwright.rulebook.interpreter.core import Routine
from cardwright.rulebook.interpreter.layout import NumberPiece, PlacePiece
from cardwright.rulebook.limits import LARGEST_NUMBER, LONGEST_NAME
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.words import Key, Vocabulary, key_of, spelling


@dataclass(eq=False)
class Tracked:
    """A number, word, yes or no, or player that is kept from turn to turn. With no piece, cards carry it."""

    name: str
    piece: NumberPiece | None
    event: int
    kind: Kind = Kind.NUMBER
    low: int = -LARGEST_NUMBER
    high: int = LARGEST_NUMBER
    words: tuple[int, ...] = ()
    column: SheetColumn | None = None
    secret: bool = False
    shown: bool = True


@dataclass(eq=False)
class Setting:
    index: int
    kind: Kind
    words: tuple[int, ...] = ()


@dataclass(eq=False)
class Meaning:
    entry: Entry
    routine: Routine = field(default_factory=Routine)
    value: Value | None = None
    formula: Phrase | None = None
    is_short: bool = False  # enough to be written out wherever it is used
    started: bool = False
    finished: bool = False
    of_card: bool = False
    of_player: bool = False
    reads_secrets: bool = False


@dataclass(eq=False)
class Action:
    entry: Entry
    name: str
    event: int
    routine: Routine = field(default_factory=Routine)
    parameters: list[Value] | None = None  # once its heading is understood
    shows: set[int] = field(default_factory=set)  # the parameters whose cards all will see
    broken: bool = False
    started: bool = False


@dataclass(eq=False)
class CellWord:
    number: int


@dataclass(eq=False)
class BuiltIn:
    name: str


Named: TypeAlias = PlacePiece | Tracked | Setting | Meaning | SheetColumn | CellWord | BuiltIn

BUILT_IN = (
    "partner",
    "rival",
    "team",
    "owner",
    "place",
    "round",
    "turn",
    "roll",
    "choice",
    "position",
    "row",
    "column",
)


class Names:
    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.actions: dict[Key, Action] = {}
        self._named: dict[Key, list[tuple[str, Named]]] = {}
        for name in BUILT_IN:
            self.add(name, BuiltIn(name))

    def add(self, text: str, named: Named, *terminals: str) -> None:
        key = key_of(text)
        self._named.setdefault(key, []).append((text, named))
        if len(key) <= LONGEST_NAME and any(not stem.lstrip("-").isdecimal() for stem in key):
            for terminal in ("NAME", *terminals):
                self.vocabulary.add(terminal, text, key)

    def declared(self, text: str) -> Iterator[Named]:
        """What the rulebook itself has given just this name."""
        for other, named in self._named.get(key_of(text), []):
            if isinstance(named, PlacePiece | Tracked | Setting | Meaning) and spelling(other) == spelling(
                text
            ):
                yield named

    def meant_by(self, phrase: Phrase) -> list[Named]:
        """The rulebook's own first, then the sheet's, and in each those that are spelled the same."""
        found = self._named.get(phrase.key, [])
        if len(found) > 1:
            typed = spelling(phrase.text)
            found = sorted(found, key=lambda each: (_RANK.get(type(each[1]), 0), spelling(each[0]) != typed))
        replaced = any(isinstance(named, PlacePiece | Tracked | Meaning) for _, named in found)
        return [named for _, named in found if not (replaced and isinstance(named, BuiltIn))]


_RANK: dict[type, int] = {SheetColumn: 1, CellWord: 2, BuiltIn: 3}
