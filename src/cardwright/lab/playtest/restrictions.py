"""Restricted play: habits that can be read off the moves of any game."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cardwright.engine.moves import Move
from cardwright.lab.playtest.offers import Offer

Trait = Literal["verb", "least", "greatest", "self", "card", "amount", "place"]
PARTICULAR = ("card", "amount", "place")  # traits that single out one move, by a `detail`


class Habit(NamedTuple):
    """Always, or never, make a move with this trait, whenever there is a choice about it."""

    trait: Trait
    verb: str
    always: bool = True
    detail: str = ""

    def opposite(self) -> Habit:
        return self._replace(always=not self.always)

    def allowed(self, offer: Offer) -> list[Move]:
        """The moves that keep the habit. If none does, all are allowed."""
        return [move for move in offer.moves if self.has(move, offer) in (None, self.always)] or offer.moves

    def bars(self, move: Move, offer: Offer) -> bool:
        return self.has(move, offer) not in (None, self.always) and move not in self.allowed(offer)

    def has(self, move: Move, offer: Offer) -> bool | None:
        """Whether a move has the trait, or None if it is beside the point."""
        if self.trait == "verb":
            return verb_of(move) == self.verb
        if self.trait in PARTICULAR:
            return verb_of(move) == self.verb and (self.trait, self.detail) in details_of(move, offer)
        if verb_of(move) != self.verb:
            return None
        if self.trait == "self":
            return None if move.target is None else move.target == offer.seat
        if move.amount is None:
            return None
        amounts = _amounts(move, offer.moves)
        if len(amounts) < 2:
            return None
        return move.amount == (min(amounts) if self.trait == "least" else max(amounts))

    @property
    def choice(self) -> str:
        """What a player with this habit picks, as a noun."""
        verb = f"“{self.verb}”"
        if self.trait in ("verb", *PARTICULAR):
            move = f"“{self.verb} {self.detail}”" if self.detail else verb
            return move if self.always else f"anything but {move}"
        yes, no = {
            "least": (f"the least amount for {verb}", f"more than the least amount for {verb}"),
            "greatest": (f"the greatest amount for {verb}", f"less than the greatest amount for {verb}"),
            "self": (f"{verb} on oneself", f"{verb} on another player"),
        }[self.trait]
        return yes if self.always else no


def verb_of(move: Move) -> str:
    """A step towards a number keeps the end of its range in `choice`, which is no word."""
    return f"{move.verb}: {move.choice}" if move.choice and not move.open else move.verb


def details_of(move: Move, offer: Offer) -> list[tuple[Trait, str]]:
    """What singles a move out among those with its verb."""
    details: list[tuple[Trait, str]] = [("card", card.key) for card in offer.cards(move)]
    if move.amount is not None and not move.open:
        details.append(("amount", str(move.amount)))
    if move.aim:
        details.append(("place", f"to {move.aim}"))
    elif move.source and move.card is None:
        details.append(("place", f"at {move.source}"))
    return details


def habits_in(offer: Offer) -> set[Habit]:
    """The broad habits that would make a difference at this question."""
    verbs = {verb_of(move) for move in offer.moves}
    found = {Habit("verb", verb) for verb in verbs} if len(verbs) > 1 else set()
    for verb in verbs:
        for habit in Habit("least", verb), Habit("greatest", verb), Habit("self", verb):
            if {habit.has(move, offer) for move in offer.moves} >= {True, False}:
                found.add(habit)
    return found


def _amounts(like: Move, moves: list[Move]) -> list[int]:
    """The amounts on offer for what is otherwise the same move."""
    verb = verb_of(like)
    return [
        move.amount
        for move in moves
        if move.card is like.card
        and move.amount is not None
        and move.target == like.target
        and verb_of(move) == verb
    ]
