"""All that changes in a game, as it stands between two turns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeAlias, final

from cardwright.engine.card import Card
from cardwright.engine.counters import Counter
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.pins import Pins
from cardwright.engine.places import (
    Lying,
    forget_emptied,
)
from cardwright.engine.seats import Seat
from cardwright.engine.zones import Zone, layers_of

Arrangement: TypeAlias = tuple[Pins, tuple[Lying, ...]]
_NONE: Final[Arrangement] = ((), ())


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
        arrangements: dict[int, Arrangement],
    ) -> None:
        self.cards = cards
        self._floors = floors
        self._glimpses = glimpses
        self._counts = counts
        self.turn = turn
        self.up_next = up_next
        self._arrangements = arrangements  # by zone, for the few that have any

    @staticmethod
    def of(zones: list[Zone], counters: list[Counter], turn: int, up_next: Seat) -> State:
        return State(
            [zone.cards.copy() for zone in zones],
            [zone.floors for zone in zones],
            [zone.glimpses for zone in zones],
            [counter.value for counter in counters],
            turn,
            up_next,
            {zone.place: (zone.pins, zone.lying) for zone in zones if len(zone.pins) or len(zone.lying)},
        )

    def put_back(self, zones: list[Zone], counters: list[Counter]) -> None:
        for place, zone in enumerate(zones):
            zone.cards = self.cards[place].copy()
            zone.floors = self._floors[place]
            zone.glimpses = self._glimpses[place]
            if self._arrangements or not zone._is_plain():
                zone.pins, zone.lying = self.arrangement(zone)
                forget_emptied(zone)
        for place, counter in enumerate(counters):
            counter.value = self._counts[place]

    def layers(self, zone: Zone) -> list[list[Card]]:
        return layers_of(self.cards[zone.place], self._floors[zone.place], len(self.arrangement(zone)[0]))

    def arrangement(self, zone: Zone) -> Arrangement:
        return self._arrangements.get(zone.place, _NONE)

    def glimpsed(self, zone: Zone) -> Glimpses:
        return self._glimpses[zone.place]

    def but(self, cards: list[list[Card]], glimpses: list[Glimpses] | None = None) -> State:
        """With other cards in the same layers, and perhaps other memories of them."""
        known = self._glimpses if glimpses is None else glimpses
        return State(cards, self._floors, known, self._counts, self.turn, self.up_next, self._arrangements)

    def with_counts(self, change: Callable[[int, int], int]) -> State:
        """`change` takes a counter's place and its value."""
        counts = [change(place, value) for place, value in enumerate(self._counts)]
        return State(
            self.cards, self._floors, self._glimpses, counts, self.turn, self.up_next, self._arrangements
        )

    def same_but_for(self, card: Card, other: State) -> bool:
        """Whether the two differ at most in where the copies of one card lie."""
        if (self._counts, self.up_next, self._glimpses) != (other._counts, other.up_next, other._glimpses):
            return False
        return self._arrangements == other._arrangements and all(
            here == there or [c for c in here if c is not card] == [c for c in there if c is not card]
            for here, there in zip(self.cards, other.cards, strict=True)
        )

    def to_ids(self) -> tuple[Any, ...]:
        cards = [[card.id for card in zone] for zone in self.cards]
        glimpses = [[(layer, seat, card.id) for layer, seat, card in zone] for zone in self._glimpses]
        return cards, self._floors, glimpses, self._counts, self.turn, self.up_next

    @staticmethod
    def from_ids(ids: tuple[Any, ...], cards: list[Card]) -> State:
        """As the pickles of version 1 hold one, with numbers for cards."""
        zones, floors, glimpses, counts, turn, up_next = ids
        known = [tuple([(layer, seat, cards[card]) for layer, seat, card in zone]) for zone in glimpses]
        return State(
            [[cards[card] for card in zone] for zone in zones], floors, known, counts, turn, up_next, {}
        )

    def key(self, memories: bool = True) -> tuple[object, ...]:
        """Equal for equal states. Without `memories`, who has glimpsed what makes no difference."""
        cards = tuple([tuple(zone) for zone in self.cards])
        known = tuple(self._glimpses) if memories else ()
        return (
            cards,
            tuple(self._floors),
            known,
            tuple(self._counts),
            self.turn,
            self.up_next,
            tuple(self._arrangements.items()),
        )
