"""What a game's author writes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.options import Option
from cardwright.engine.seats import Seat

if TYPE_CHECKING:
    from cardwright.engine.table import Table


@final
class Result:
    """Who won, if anyone, and a score for each seat, where more is better."""

    def __init__(self, winners: Sequence[Seat], scores: Sequence[int]) -> None:
        self.winners = list(winners)
        self.scores = list(scores)
        self.unfinished = False  # stopped at the game's `max_turns`

    @staticmethod
    def highest(scores: Sequence[int]) -> Result:
        """Won by whoever has the highest score. Partners win together by having the same one."""
        return Result([seat for seat, score in enumerate(scores) if score == max(scores)], scores)

    def __repr__(self) -> str:
        return f"Result(winners={self.winners}, scores={self.scores})"


@mypyc_attr(allow_interpreted_subclasses=True)
class Game:
    """The rules of a game: `setup`, `turn` and `result`.

    `__init__` lays out the zones and counters. Whatever changes from turn to turn must live in
    those, because a turn is run again from its start whenever play is paused, replayed or searched.
    """

    title: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    version: ClassVar[int] = 1  # raise it when a change would make old records play differently
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 6
    usual_players: ClassVar[int] = 4
    max_turns: ClassVar[int] = 1000
    options: ClassVar[list[Option]] = []
    who_starts: ClassVar[str] = ""  # a question for the host; with none, the players roll for it
    # True where hands start known and the secret is what people chose. `check` then looks for leaks
    # by playing the game again from its start, not by reshuffling the unseen cards.
    secrets_are_choices: ClassVar[bool] = False

    def __init__(self, table: Table) -> None:
        self.table = table

    @classmethod
    def prepare(cls, cards: list[Card]) -> list[Card]:
        """Check or complete a card list. It may be given its own output again."""
        return cards

    def warnings(self) -> list[str]:
        """What players should know before they start with these cards, seats and options."""
        return []

    # What these two return is ignored. As `-> None`, they would refuse `return self.bust()` once compiled.

    def setup(self) -> object:
        """Deal."""
        return None

    def turn(self, seat: Seat) -> object:
        """Play one turn. The next goes to the left, unless this sets `table.up_next`."""
        raise NotImplementedError("A game needs a `turn` method.")

    def result(self) -> Result | None:
        """How the game ended, or None while it goes on. Asked after every turn."""
        raise NotImplementedError("A game needs a `result` method.")

    def standing(self, seat: Seat) -> float:
        """How well a seat is doing, with 1 about a win. Helps the search bot and the lab in long games."""
        return 0.0

    def _has_standing(self) -> bool:
        return type(self).standing is not Game.standing

    def _ranks(self) -> dict[str, list[int]]:
        """For each column of words that the rules put in order, each card's place in it from 1, or else 0."""
        return {}

    def _steps_taken(self) -> int:
        """In the last turn, if the rules are a text. Training reckons its time by them."""
        return 0

    def gist(self) -> object:
        """All that can still matter between turns, if less than the whole table. It speeds up exact odds."""
        return None

    def story(self) -> str:
        """Why a finished game ended as it did."""
        return ""

    def epilogue(self, seat: Seat) -> str:
        """A line for one seat at the end of the game."""
        return ""


@mypyc_attr(allow_interpreted_subclasses=True)
class WrittenGame(Game):
    """A game whose rules are a text, so that a record can hold them. `rulebook/` plays it."""

    rulebook: ClassVar[str] = ""

    @classmethod
    def page(cls, title: str, cards: list[Card]) -> str:
        """The rules for people, in Markdown."""
        raise NotImplementedError
