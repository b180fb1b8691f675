"""Restricted play: habits that can be read off the moves of any game."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cardwright.engine.moves import Move
from cardwright.engine.seats import Seat

Trait = Literal["verb", "least", "greatest", "self"]


class Habit(NamedTuple):
    """Always, or never, make a move with this trait, whenever there is a choice about it."""

    trait: Trait
    verb: str
    always: bool = True

    def opposite(self) -> Habit:
        return self._replace(always=not self.always)

    def allowed(self, moves: list[Move], seat: Seat) -> list[Move]:
        """The moves that keep the habit. If none does, all are allowed."""
        kept = [move for move in moves if self.has(move, moves, seat) in (None, self.always)]
        return kept or moves

    def has(self, move: Move, moves: list[Move], seat: Seat) -> bool | None:
        """Whether a move has the trait, or None if it is beside the point."""
        if self.trait == "verb":
            return verb_of(move) == self.verb
        if verb_of(move) != self.verb:
            return None
        if self.trait == "self":
            return None if move.target is None else move.target == seat
        if move.amount is None:
            return None
        amounts = _amounts(move, moves)
        if len(amounts) < 2:
            return None
        return move.amount == (min(amounts) if self.trait == "least" else max(amounts))

    @property
    def choice(self) -> str:
        """What a player with this habit picks, as a noun."""
        verb = f"“{self.verb}”"
        yes, no = {
            "verb": (verb, f"anything but {verb}"),
            "least": (f"the least amount for {verb}", f"more than the least amount for {verb}"),
            "greatest": (f"the greatest amount for {verb}", f"less than the greatest amount for {verb}"),
            "self": (f"{verb} on oneself", f"{verb} on another player"),
        }[self.trait]
        return yes if self.always else no


def verb_of(move: Move) -> str:
    return f"{move.verb}: {move.choice}" if move.choice else move.verb


def habits_in(moves: list[Move], seat: Seat) -> set[Habit]:
    """The habits that would make a difference at this question."""
    verbs = {verb_of(move) for move in moves}
    found = {Habit("verb", verb) for verb in verbs} if len(verbs) > 1 else set()
    for verb in verbs:
        for habit in Habit("least", verb), Habit("greatest", verb), Habit("self", verb):
            if {habit.has(move, moves, seat) for move in moves} >= {True, False}:
                found.add(habit)
    return found


def _amounts(like: Move, moves: list[Move]) -> list[int]:
    """The amounts on offer for what is otherwise the same move."""
    return [
        move.amount
        for move in moves
        if move.card is like.card
        and move.amount is not None
        and (move.verb, move.target, move.choice) == (like.verb, like.target, like.choice)
    ]
