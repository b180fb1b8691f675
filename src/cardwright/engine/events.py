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
    "disclose",  # one that the rules mean to tell something hidden
    "peek",  # the card of the deck `source` at depth `at` is looked at
    "reorder",  # its top `amount` cards are put in the order of `cards`
    "depth",  # the card about to go into a deck will lie under `amount` others
    "first",  # of the seats that were asked, `seat` answers first
    "mark",  # the card of `source` at `at` is turned, laid face down, or has a counter changed
]

NO_CARDS: Final[tuple[Card, ...]] = ()
SPOKEN: Final = ("say", "announce", "disclose")
ANYWHERE: Final = -1
SECRET_DEPTH: Final = -2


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
        at: int = ANYWHERE,
        into: int = ANYWHERE,
        move: Move | None = None,
        witnesses: int = EVERYONE,
        private: bool = False,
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
        self.at = at  # where in `source`: an index among cards in places, or a depth in a deck
        self.into = into  # the same for `to`
        self._move = move  # of an answer
        self._showing: dict[str, Card] | None = None  # in an announcement's places, face up for everyone
        self._witnesses = witnesses
        self.private = private  # only its witnesses know that it happened at all

    def seen_from(self, seat: Seat) -> Event | None:
        """All of this for a witness. Anyone else sees the backs of the cards, and nothing that is private."""
        if self._witnesses & eyes(seat):
            return self
        if self.private:
            return None
        return Event(
            self.kind,
            target=self.target,
            source=self.source,
            to=self.to,
            back=self.back,
            amount=self.amount,
            at=self.at,
            into=self.into,
        )

    def outline(self) -> tuple[object, ...]:
        """What happened and where: the part that does not depend on any card's face."""
        return self.kind, self.seat, self.target, self.source, self.to, self.at, self.into

    def details(self) -> tuple[object, ...]:
        return self.back, self.card, self.other, self.cards, self.amount, self.total, self.choice, self.text

    def same_as(self, event: Event) -> bool:
        return (
            self.kind == event.kind
            and self.card is event.card
            and self.other is event.other
            and self.source == event.source
            and self.to == event.to
            and self.seat == event.seat
            and self.target == event.target
            and self.at == event.at
            and self.into == event.into
            and self.amount == event.amount
            and self.total == event.total
            and self.back == event.back
            and self.choice == event.choice
            and self.text == event.text
            and self.cards == event.cards
        )


def announcement(seat: Seat, move: Move) -> Event:
    """What the table hears of a move: its sentence, and only the parts which that names."""
    text = move.says
    return Event(
        "announce",
        seat=seat,
        text=text,
        card=move.card if "{card}" in text or "{card:" in text else None,
        target=move.target if "{target" in text else None,
        other=move.other if "{other" in text else None,
        amount=move.amount if "{amount" in text else None,
        choice=move.choice if "{choice" in text else "",
        cards=move.cards if "{cards" in text else NO_CARDS,
        source=move.source if "{at}" in text else "",
        to=move.aim if "{to}" in text else "",
    )


def seen_from(seat: Seat, events: list[Event]) -> list[Event]:
    seen = [event.seen_from(seat) for event in events]
    return [event for event in seen if event is not None]
