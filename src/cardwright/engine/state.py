"""All that changes in a game, as it stands between two turns."""

from __future__ import annotations

from typing import final

from cardwright.engine.card import Card
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.seats import Seat


@final
class State:
    """What `Table.save` returns: an entry for each zone or counter, in the order they were laid out."""

    def __init__(
        self,
        cards: list[list[Card]],
        floors: list[tuple[int, ...]],
        glimpses: list[Glimpses],
        counts: list[int],
        turn: int,
        up_next: Seat,
    ) -> None:
        self.cards = cards
        self.floors = floors
        self.glimpses = glimpses
        self.counts = counts
        self.turn = turn
        self.up_next = up_next

    def key(self, memories: bool = True) -> tuple[object, ...]:
        """Equal for equal states. Without `memories`, who has glimpsed what makes no difference."""
        cards = tuple([tuple(zone) for zone in self.cards])
        known = tuple(self.glimpses) if memories else ()
        return cards, tuple(self.floors), known, tuple(self.counts), self.turn, self.up_next
