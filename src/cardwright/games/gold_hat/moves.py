"""The moves of Gold Hat, and what the table hears of each. The common ones are built once and reused."""

from __future__ import annotations

from typing import Final, final

from cardwright import Card, Move, Seat

from .effects import Effect
from .wording import signed

GO_TO_DESK: Final = Move("go to the desk")
PASS: Final = Move("pass", says="{seat} had no cards, and passed.")


def rest(card: Card) -> Move:
    return Move("rest and discard", card, says="{seat} rested, and got over {card}.")


def scout(card: Card) -> Move:
    return Move("scout with", card, says="{seat} played {card}, and looked at two Desk cards.")


def pick(card: Card) -> Move:
    return Move("take", card)


def put_back(card: Card) -> Move:
    return Move("put back", card, says="{seat} put the other card back on the Desk deck.")


def throw_out(card: Card) -> Move:
    return Move("discard", card, says="{seat} discarded the other card, {card}.")


def borrow(card: Card) -> Move:
    return Move("borrow", card, says="{seat} looked through the hand, and took {card}.")


def start_at(points: int) -> Move:
    return Move("start at", amount=points, says="{seat} chose to start at {amount:+}.")


@final
class Plays:
    """The ways to use one Combat card."""

    def __init__(self, card: Card, effect: Effect, seats: list[Seat]) -> None:
        self.card = card
        self.effect = effect
        self.discard = Move("discard", card, says="{seat} discarded {card}.")
        self._seats = seats
        self._on: list[list[Move] | None] = [None] * (1 << len(seats))
        self._relieving: list[dict[int, Move]] = [{} for _ in seats]

    def on(self, targets: int) -> list[Move]:
        """Its plays on a set of seats, given as bits. Gathering these anew would be most of a turn's work."""
        plays = self._on[targets]
        if plays is None:
            seats = [seat for seat in self._seats if targets & (1 << seat)]
            if len(seats) == 1:
                plays = self._made_for(seats[0])
            else:
                plays = [move for seat in seats for move in self.on(1 << seat)]
            self._on[targets] = plays
        return plays

    def relieving(self, target: Seat, fatigue: Card) -> Move:
        move = self._relieving[target].get(fatigue.id)
        if move is None:
            says = _played(self.effect, ", curing {other}")
            move = Move("play", self.card, target=target, other=fatigue, says=says)
            self._relieving[target][fatigue.id] = move
        return move

    def _made_for(self, target: Seat) -> list[Move]:
        points = self.effect.points
        if points is None or points.kind != "choose":
            return [Move("play", self.card, target=target, says=_played(self.effect, ""))]
        says = _played(self.effect, ", choosing {amount:+}")
        return [Move("play", self.card, target=target, amount=value, says=says) for value in points.values]


def _played(effect: Effect, choice: str) -> str:
    """A card that stays on the table says what it will do there, since no score changes yet to show it."""
    lasting = ""
    if effect.fatigue:
        lasting = f", for {effect.fatigue} fatigue"
    elif effect.ignores_fatigue:
        lasting = ", for one match free of fatigue"
    elif effect.lasts:
        lasting = f", for {signed(effect.each_turn)} each turn"
    return "{seat} played {card} on {target}" + choice + lasting + "."
