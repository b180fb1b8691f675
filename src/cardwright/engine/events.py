"""What happens at a table, and how much of it each seat sees."""

from __future__ import annotations

from typing import Final, Literal, TypeAlias, final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.moves import Move
from cardwright.engine.seats import EVERYONE, Seat, eyes

Kind: TypeAlias = Literal[
    "turn",  # `seat` begins turn number `amount`; the set-up is turn 0
    "deal",  # the top card of `source` goes `to` another zone
    "give",  # a chosen card does
    "shuffle",  # all `amount` cards of `source` are shuffled in`to` a deck
    "stack",  # or go on top of it
    "show",  # the `cards` of `source` are shown, to `target` or to everyone
    "count",  # the counter `source` changes by `amount` to `total`
    "roll",  # a die with `total` sides lands on `amount`
    "flip",  # a coin lands: `amount` is 1 for heads and 2 for tails
    "ask",  # `seat` is asked something
    "answer",  # `seat` makes the move named `text`, as only that seat is told
    "announce",  # what that move says aloud
    "say",  # a sentence for the log
]

NO_CARDS: Final[tuple[Card, ...]] = ()


@final
@mypyc_attr(acyclic=True)
class Event:
    def __init__(
        self,
        kind: Kind,
        *,
        seat: Seat | None = None,
        target: Seat | None = None,
        source: str = "",
        to: str = "",
        back: str = "",
        card: Card | None = None,
        other: Card | None = None,
        cards: tuple[Card, ...] = NO_CARDS,
        amount: int | None = None,
        total: int | None = None,
        choice: str = "",
        text: str = "",
        witnesses: int = EVERYONE,
    ) -> None:
        self.kind: Kind = kind
        self.seat = seat
        self.target = target
        self.source = source
        self.to = to
        self.back = back
        self.card = card
        self.other = other
        self.cards = cards
        self.amount = amount
        self.total = total
        self.choice = choice
        self.text = text
        self._witnesses = witnesses

    def seen_from(self, seat: Seat) -> Event | None:
        """All of this for a witness. Anyone else sees the backs of the cards, and nothing of an answer."""
        if self._witnesses & eyes(seat):
            return self
        if self.kind == "answer":
            return None
        return Event(self.kind, target=self.target, source=self.source, to=self.to, back=self.back)

    def outline(self) -> tuple[object, ...]:
        """What happened and where: the part that does not depend on any card's face."""
        return self.kind, self.seat, self.target, self.source, self.to

    def details(self) -> tuple[object, ...]:
        return self.back, self.card, self.other, self.cards, self.amount, self.total, self.choice, self.text

    def same_as(self, event: Event) -> bool:
        return self.outline() == event.outline() and self.details() == event.details()


def announcement(seat: Seat, move: Move) -> Event:
    """What the table hears of a move: its sentence, and only the parts which that names."""
    text = move.says
    return Event(
        "announce",
        seat=seat,
        text=text,
        card=move.card if "{card" in text else None,
        target=move.target if "{target" in text else None,
        other=move.other if "{other" in text else None,
        amount=move.amount if "{amount" in text else None,
        choice=move.choice if "{choice" in text else "",
    )


def seen_from(seat: Seat, events: list[Event]) -> list[Event]:
    seen = [event.seen_from(seat) for event in events]
    return [event for event in seen if event is not None]
