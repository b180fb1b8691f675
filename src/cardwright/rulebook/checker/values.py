"""What a phrase turns out to be: its kind, the node that works it out, and what else is known of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.interpreter import speech
from cardwright.rulebook.interpreter.changing import Account
from cardwright.rulebook.interpreter.core import Number, Test, Things
from cardwright.rulebook.interpreter.flow import Argument
from cardwright.rulebook.interpreter.layout import PlacePiece
from cardwright.rulebook.interpreter.numbers import Constant, Count, Lookup, Remembered
from cardwright.rulebook.interpreter.standings import Measure
from cardwright.rulebook.interpreter.tests import MORE, Compare, Truth
from cardwright.rulebook.interpreter.things import CardsIn, CardsInZone, Combined, Slot
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.parser import Phrase

ZERO, ONE = Constant(0), Constant(1)


class Kind(Enum):
    NUMBER = "a number"
    WORD = "a word"
    FLAG = "a yes or no"
    CARD = "a card"
    PLAYER = "a player"
    PLACE = "a place"
    NOTHING = "nothing"

    @property
    def on_table(self) -> bool:
        return self in (Kind.CARD, Kind.PLAYER, Kind.PLACE)

    @property
    def blank(self) -> int:
        """How the interpreter's sentences and picks know it."""
        known = {Kind.CARD: speech.CARDS, Kind.PLAYER: speech.PLAYER, Kind.PLACE: speech.PLACE}
        return known.get(self, speech.WORD if self is Kind.WORD else speech.NUMBER)


class HowMany(NamedTuple):
    """The "a", "each" or "up to 3" before a noun, while it is still open which ones are meant."""

    word: str  # the grammar's name for it
    least: Number
    most: Number | None
    at_random: bool = False

    @property
    def is_one(self) -> bool:
        return self.least is ONE and self.most is ONE

    @property
    def is_every(self) -> bool:
        return self.word in ("each", "all")


class Spread(NamedTuple):
    """A number or word of each of several things, before it is totalled or compared."""

    things: Things
    slot: int
    each: Value


@dataclass(frozen=True)
class Value:
    kind: Kind
    node: Number | Things
    phrase: Phrase
    many: bool = False
    how_many: HowMany | None = None
    noun: tuple[str, ...] = ()  # what "that ..." calls it, besides its kind
    nickname: Phrase | None = None

    # Of cards and places.
    pieces: tuple[PlacePiece, ...] = ()
    is_zone: bool = False  # a whole place, and no space in one
    source: Value | None = None  # where the cards lie, or whose an amount is
    narrowed: bool = False  # not just any there will do
    dealt: Number | None = None  # so many from a deck, which nobody has seen
    from_bottom: bool = False
    on_shown: Callable[[int], None] | None = None  # tells the pick that all are about to see its card

    # Of players, and of whatever is ranked.
    ties: bool = False
    is_team: bool = False
    measure: Measure | None = None

    # Of numbers and words.
    words: tuple[int, ...] = ()  # all that it can be, if that is known
    column: SheetColumn | None = None
    spread: Spread | None = None
    unit: Phrase | None = None  # the Coins of "2 Coins"
    account: Account | None = None
    secret: bool = False
    slot: int = -1  # where a name that `let` gave is kept
    title: int = -1  # the piece that marks a player, such as Dealer

    def but(self, **changes: Any) -> Value:
        changed = object.__new__(Value)  # `dataclasses.replace` would be a quarter of all checking
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    def wrong(self, wanted: str, advice: str = "") -> Mistake:
        several = self.many and self.kind is not Kind.NOTHING
        it_is = f"is several {self.kind.value[2:]}s" if several else f"is {self.kind.value}"
        return self.phrase.mistake(f'"{self.phrase.text}" {it_is}, and this needs {wanted}. {advice}'.strip())

    @property
    def things(self) -> Things:
        if not isinstance(self.node, Things):
            raise self.wrong("cards, players or places")
        return self.node

    @property
    def scalar(self) -> Number:
        """Its one number, word, or yes or no."""
        if not isinstance(self.node, Number):
            raise self.wrong("one number or word")
        return self.node

    @property
    def number(self) -> Number:
        """Cards, players and places stand for how many there are, and words in order for their rank."""
        if self.how_many is not None and not self.how_many.is_every:
            raise self.phrase.mistake(f'"{self.phrase.text}" is not one number. Try "the number of".')
        if (self.kind is Kind.PLACE and self.pieces) or (self.kind is Kind.CARD and self.many):
            return Count(self.cards.things)
        if self.kind is Kind.PLAYER and self.many:
            return Count(self.things)
        if self.kind is Kind.WORD and self.column is not None:
            if self.column.ranks:
                return Lookup(self.scalar, self.column.ranks)
            name, odd = self.column.name, self.column.odd_cell
            advice = f'To put its words in order, lowest first, write "{name} goes" and list them.'
            raise self.wrong("a number", f"In the column {name}, {odd}. {advice}" if odd else advice)
        if self.kind not in (Kind.NUMBER, Kind.NOTHING):
            raise self.wrong("a number")
        return self.scalar

    @property
    def test(self) -> Test:
        if self.kind is not Kind.FLAG:
            raise self.wrong("something that is true or false", 'Compare it, as in "is at least 3".')
        return self.node.test if isinstance(self.node, Truth) else Compare(self.scalar, MORE, ZERO)

    @property
    def cards(self) -> Value:
        """A place stands for the cards in it."""
        if self.kind is Kind.PLACE:
            whole = self.is_zone and not self.many
            node = CardsInZone(self.things) if whole else CardsIn(self.things)
            return Value(Kind.CARD, node, self.phrase, many=True, pieces=self.pieces, source=self)
        if self.kind is not Kind.CARD:
            raise self.wrong("cards")
        if self.dealt is not None:
            raise self.phrase.mistake("Nobody knows that card yet. Deal it, reveal it or look at it first.")
        return self

    @property
    def argument(self) -> Argument:
        return Argument(self.node, None) if isinstance(self.node, Things) else Argument(None, self.node)

    def of_kind(self, *kinds: Kind) -> Value:
        if self.kind not in kinds:
            raise self.wrong(" or ".join(kind.value for kind in kinds))
        return self

    def kept_in(self, slot: int, many: bool = False) -> Value:
        """One of these, or some, once a step has put it in a slot."""
        return Value(
            self.kind,
            Slot(slot) if many or self.kind.on_table else Remembered(slot),
            self.phrase,
            many,
            noun=self.noun,
            nickname=self.nickname,
            pieces=self.pieces,
            is_zone=self.is_zone,
            is_team=self.is_team,
            words=self.words,
            column=self.column,
            unit=self.unit,
            slot=slot,
        )


def constant(number: int) -> Constant:
    return ONE if number == 1 else Constant(number)


def joined(values: list[Value]) -> Things:
    node = values[0].things
    for value in values[1:]:
        node = Combined(node, value.things, False)
    return node


def player_in(slot: int, phrase: Phrase) -> Value:
    return Value(Kind.PLAYER, Slot(slot), phrase, slot=slot)


def card_in(slot: int, phrase: Phrase) -> Value:
    return Value(Kind.CARD, Slot(slot), phrase, slot=slot)
