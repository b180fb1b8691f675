"""Drivers decide every choice and every chance. Each use of the engine is one small driver."""

from __future__ import annotations

from random import SystemRandom
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from cardwright.engine.events import Event
from cardwright.engine.moves import Move, Question
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Paused

if TYPE_CHECKING:
    from cardwright.engine.zones import Zone

_SYSTEM: Final = SystemRandom()
_DICE: Final = 0
_FIRST_SEAT: Final = 1
_FIRST_ZONE: Final = 13


@mypyc_attr(allow_interpreted_subclasses=True)
class Driver:
    """Leaves chance to the system's random source, and pauses at every question."""

    def draw(self, zone: Zone, to: Zone) -> int:
        """The place in `zone.cards` of the card to deal, from `zone.floor()` up."""
        return _SYSTEM.randrange(zone.floor(), len(zone.cards))

    def roll(self, sides: int) -> int:
        return _SYSTEM.randint(1, sides)

    def answer(self, question: Question) -> Move:
        return self.answer_all([question])[0]

    def answer_all(self, questions: list[Question]) -> list[Move]:
        raise Paused(questions)

    def first(self, questions: list[Question]) -> Seat:
        """Who answers first, of seats that are racing to."""
        raise Paused(questions)

    def hear(self, event: Event) -> None:
        """Told of each event, at a table that is listening."""

    def ruling(self, text: str) -> None:
        """Told when play reaches a gap in the published rules."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Seeded(Driver):
    """Takes chance from a seed and a game's number, and answers at random.

    Each deck, each seat and the dice have their own stream. Two versions of a game therefore get
    the same cards in the same order for as long as their decks agree, whatever the players do.
    """

    def __init__(self, seed: int = 0, game: int = 0) -> None:
        self._seed = seed
        self._game = game
        self._streams: list[Luck | None] = []

    def reseed(self, seed: int, game: int) -> None:
        self._seed = seed
        self._game = game
        self._streams = []

    def luck_of(self, seat: int) -> Luck:
        return self._stream(_FIRST_SEAT + seat)

    def draw(self, zone: Zone, to: Zone) -> int:
        floor = zone.floor()
        return floor + self._stream(_FIRST_ZONE + zone.place).below(len(zone.cards) - floor)

    def roll(self, sides: int) -> int:
        return 1 + self._stream(_DICE).below(sides)

    def answer(self, question: Question) -> Move:
        return question.moves[self.luck_of(question.seat).below(len(question.moves))]

    def answer_all(self, questions: list[Question]) -> list[Move]:
        return [self.answer(question) for question in questions]

    def first(self, questions: list[Question]) -> Seat:
        return questions[self.roll(len(questions)) - 1].seat

    def _stream(self, number: int) -> Luck:
        while len(self._streams) <= number:
            self._streams.append(None)
        luck = self._streams[number]
        if luck is None:
            luck = self._streams[number] = Luck(self._seed, self._game, number)
        return luck


@mypyc_attr(allow_interpreted_subclasses=True)
class Relay(Driver):
    """Passes everything on to another driver. Subclasses step in where they need to."""

    def __init__(self, then: Driver) -> None:
        self.then = then

    def draw(self, zone: Zone, to: Zone) -> int:
        return self.then.draw(zone, to)

    def roll(self, sides: int) -> int:
        return self.then.roll(sides)

    def answer_all(self, questions: list[Question]) -> list[Move]:
        return self.then.answer_all(questions)

    def first(self, questions: list[Question]) -> Seat:
        return self.then.first(questions)

    def hear(self, event: Event) -> None:
        self.then.hear(event)

    def ruling(self, text: str) -> None:
        self.then.ruling(text)
