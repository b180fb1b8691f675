"""Moves, their notation, and the questions that offer them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.seats import Seat
from cardwright.errors import IllegalMove, MalformedMove

if TYPE_CHECKING:
    from cardwright.engine.zones import Zone

_NOTATION: Final = re.compile(r"[^\s\[][^\[\]]*(\[.+\][^\[\]]*)?", re.DOTALL)
_LONGEST_NAME: Final = 1000


@final
@mypyc_attr(acyclic=True)
class Move:
    """One answer to a question: a verb, and whatever it names.

    A move is secret unless it `says` something. Then everyone hears that sentence as soon as the
    move is made, and learns the parts that the sentence names, and no others.
    """

    def __init__(
        self,
        verb: str,
        card: Card | None = None,
        *,
        target: Seat | None = None,
        other: Card | None = None,
        amount: int | None = None,
        choice: str = "",
        says: str = "",
    ) -> None:
        self.verb = verb
        self.card = card
        self.target = target
        self.other = other
        self.amount = amount
        self.choice = choice
        self.says = says
        self._name = ""

    @property
    def name(self) -> str:
        """The move as records write it: `bet [Fire] 3`, `play [Nap] on 2 with [Late Night]`."""
        if not self._name:
            words = [self.verb]
            if self.card is not None:
                words.append(f"[{self.card.key}]")
            if self.target is not None:
                words.append(f"on {self.target}")
            if self.other is not None:
                words.append(f"with [{self.other.key}]")
            if self.amount is not None:
                words.append(str(self.amount))
            if self.choice:
                words.append(f"({self.choice})")
            self._name = " ".join(words)
        return self._name

    def __repr__(self) -> str:
        return f"<Move {self.name}>"


@final
@mypyc_attr(acyclic=True)
class Question:
    """What one seat is being asked."""

    def __init__(self, seat: Seat, moves: list[Move], prompt: str, at: Zone | None) -> None:
        self.seat = seat
        self.moves = moves
        self.prompt = prompt
        self.at = at

    def find(self, name: str) -> Move:
        """The legal move with this name."""
        for move in self.moves:
            if move.name == name:
                return move
        if len(name) > _LONGEST_NAME or not _NOTATION.fullmatch(name):
            raise MalformedMove(f'That is not a move. A move looks like "{self.moves[0].name}".')
        raise IllegalMove(f'"{name}" is not allowed now. {self.prompt}'.strip())
