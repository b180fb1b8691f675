"""Moves, their notation, and the questions that offer them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.errors import IllegalMove, MalformedMove, RulesError

if TYPE_CHECKING:
    from cardwright.engine.places import Place
    from cardwright.engine.zones import Zone

_NOTATION: Final = re.compile(r"[^\s\[][^\[\]]*(\[.+\][^\[\]]*)?", re.DOTALL)
_LONGEST_NAME: Final = 1000


@final
class More:
    """The parts that most moves lack. They are kept apart so that those stay quick to make."""

    def __init__(
        self, cards: Sequence[Card] | None, at: Place | Zone | None, to: Place | Zone | None
    ) -> None:
        self.cards: tuple[Card, ...] = () if cards is None else tuple(cards)
        self.at = at
        self.to = to
        self.source = "" if at is None else at.id
        self.aim = "" if to is None else to.id
        self.open = False
        self.action = ""


def _for_the_rules(where: Place | Zone | None) -> Place | Zone | None:
    if where is not None and where._table.asking:
        raise RulesError("A place may hold hidden cards. A bot uses view.place(move.source) or move.aim.")
    return where


@final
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
        cards: Sequence[Card] | None = None,
        at: Place | Zone | None = None,
        to: Place | Zone | None = None,
    ) -> None:
        self.verb = verb
        self.card = card
        self.target = target
        self.other = other
        self.amount = amount
        self.choice = choice
        self.says = says
        self._name = ""
        self._more = None if cards is None and at is None and to is None else More(cards, at, to)

    @property
    def cards(self) -> tuple[Card, ...]:
        return () if self._more is None else self._more.cards

    @property
    def source(self) -> str:
        """The id of the place or zone that it starts from, or ""."""
        return "" if self._more is None else self._more.source

    @property
    def aim(self) -> str:
        """The id of the place or zone that it aims at, or ""."""
        return "" if self._more is None else self._more.aim

    @property
    def at(self) -> Any:
        return None if self._more is None else _for_the_rules(self._more.at)

    @property
    def to(self) -> Any:
        return None if self._more is None else _for_the_rules(self._more.to)

    @property
    def open(self) -> bool:
        """Whether it is only a step towards a `Choice`."""
        return self._more is not None and self._more.open

    @property
    def action(self) -> str:
        """Its name, less whatever earlier steps of the same choice settled."""
        return self.name if self._more is None else self._more.action or self.name

    @property
    def name(self) -> str:
        """The move as records write it: `bet [Fire] 3`, `play [Nap] on 2 with [Late Night]`."""
        if not self._name:
            words = [self.verb]
            if self.card is not None:
                words.append(f"[{self.card.key}]")
            words += [f"[{card.key}]" for card in self.cards]
            if self.source:
                words.append(f"at {self.source}")
            if self.aim:
                words.append(f"to {self.aim}")
            if self.target is not None:
                words.append(f"on {self.target}")
            if self.other is not None:
                words.append(f"with [{self.other.key}]")
            if self.amount is not None:
                words.append(str(self.amount))
            if self.choice:
                words.append(f"({self.choice})")
            if self.open:
                words.append("...")
            self._name = " ".join(words)
        return self._name

    def detached(self) -> Move:
        """With its places by id alone. An event must not lead back to its table, or neither is ever freed."""
        more = self._more
        if more is None or (more.at is None and more.to is None):
            return self
        move = Move(
            self.verb, self.card, target=self.target, other=self.other, amount=self.amount, choice=self.choice
        )
        move._more = More(more.cards, None, None)
        move._more.source, move._more.aim = more.source, more.aim
        return move

    def __repr__(self) -> str:
        return f"<Move {self.name}>"


class Choice:
    """Several cards, an order or a number. A person gives it whole, and a bot may go a step at a time.

    Each step's move holds all that has been settled so far, so it means the same whenever it is made.
    """

    def moves(self, so_far: Move | None) -> list[Move]:
        raise NotImplementedError

    def read(self, name: str) -> Move | None:
        raise NotImplementedError

    def leads_to(self, step: Move, whole: Move) -> bool:
        raise NotImplementedError

    def like(self, cards: list[Card], amount: int | None, luck: Luck) -> Move:
        """A whole answer, with these cards or this amount as far as it can have them."""
        raise NotImplementedError


@final
@mypyc_attr(acyclic=True)
class Question:
    """What one seat is being asked."""

    def __init__(self, seat: Seat, moves: list[Move], prompt: str, at: Zone | None) -> None:
        self.seat = seat
        self.moves = moves
        self.prompt = prompt
        self.at = at
        self.choice: Choice | None = None
        self.so_far: Move | None = None  # the last step taken towards the choice
        self.passing: Move | None = None  # declines a reaction
        self.race = False  # it closes when any of the seats that were asked answers

    def find(self, name: str) -> Move:
        """The legal move with this name."""
        for move in self.moves:
            if move.card is not None and move.card.key not in name:
                continue  # sooner than its name could be made
            if move.name == name:
                return move
        if self.choice is not None and (whole := self.choice.read(name)) is not None:
            return whole
        if len(name) > _LONGEST_NAME or not _NOTATION.fullmatch(name):
            raise MalformedMove(f'That is not a move. A move looks like "{self.moves[0].name}".')
        raise IllegalMove(f'"{name}" is not allowed now. {self.prompt}'.strip())
