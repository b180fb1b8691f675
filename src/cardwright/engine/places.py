"""Places: where in a zone a card lies, and how. Two copies of one card can differ there."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.seats import Audience, Seat
from cardwright.errors import RulesError

if TYPE_CHECKING:
    from cardwright.engine.zones import Zone

# Of one card: its place's key, whether it is face up, who knows it, whether turned, counters, who laid it.
Lying: TypeAlias = tuple[int, bool, int, bool, tuple[int, ...], Seat]
How: TypeAlias = Literal["on", "under", "before", "depth"]

NO_SEAT: Final = -1
GONE: Final = -1
BOTTOM: Final = -1


@final
class Spot:
    """Exactly where a card is to go: under or before a place, or at a depth in a deck."""

    def __init__(self, zone: Zone, how: How, place: Place | None, depth: int = 0, knowers: int = -1) -> None:
        self.zone = zone
        self.how: How = how
        self.place = place
        self.depth = depth
        self.knowers = knowers  # of the depth


@final
class Place:
    """A grid's cell, which may be empty; or in a row, a card and those under it, for as long as they stay."""

    def __init__(self, zone: Zone, key: int) -> None:
        self.zone = zone
        self._table = zone._table
        self._key = key

    def __repr__(self) -> str:
        return f"<Place {self.id}>"

    def __len__(self) -> int:
        return len(self._indices())

    def __bool__(self) -> bool:
        return True

    @property
    def number(self) -> int:
        """From 1, and row by row in a grid. In a row it changes as others come and go; it is 0 once gone."""
        if self.zone.columns:
            return self._key + 1
        keys = self.zone._keys()
        return keys.index(self._key) + 1 if self._key in keys else 0

    @property
    def id(self) -> str:
        return f"{self.zone.id}#{self.number}"

    @property
    def cards(self) -> list[Card]:
        """From the bottom to the top."""
        return [self.zone.cards[index] for index in self._indices()]

    @property
    def card(self) -> Card:
        return self.zone.cards[self._top()]

    @property
    def face_up(self) -> bool:
        return self.zone.lying[self._top()][1]

    @property
    def turned(self) -> bool:
        return self.zone.lying[self._top()][3]

    @property
    def seat(self) -> Seat | None:
        """Who laid the card, if it came from a seat's own zone."""
        seat = self.zone.lying[self._top()][5]
        return None if seat == NO_SEAT else seat

    @property
    def underneath(self) -> Spot:
        return Spot(self.zone, "under", self)

    @property
    def before(self) -> Spot:
        if self.zone.columns:
            raise RulesError(f"{self.zone.name} is a grid, whose places do not move up.")
        return Spot(self.zone, "before", self)

    def neighbours(self) -> list[Place]:
        """Those beside it, and in a grid those above and below."""
        places, here, across = self.zone.places, self.number - 1, self.zone.columns or len(self.zone.places)
        return [
            place
            for at, place in enumerate(places)
            if abs(at // across - here // across) + abs(at % across - here % across) == 1
        ]

    def count(self, counter: str) -> int:
        return self.zone.lying[self._top()][4][self._counter(counter)]

    def add(self, counter: str, amount: int = 1) -> None:
        index = self._top()
        key, up, knowers, turned, counts, seat = self.zone.lying[index]
        changed = list(counts)
        changed[self._counter(counter)] += amount
        self._mark(index, (key, up, knowers, turned, tuple(changed), seat), counter, amount)

    def turn(self, turned: bool = True) -> None:
        index = self._top()
        key, up, knowers, was, counts, seat = self.zone.lying[index]
        if turned != was:
            self._mark(index, (key, up, knowers, turned, counts, seat), "turned", int(turned))

    def flip(self, face_up: bool = True) -> None:
        """Whoever has seen it still knows it once it is face down."""
        index = self._top()
        key, up, knowers, turned, counts, seat = self.zone.lying[index]
        if face_up != up:
            self._mark(index, (key, face_up, knowers, turned, counts, seat), "face up", int(face_up))
            if face_up:
                self._show(index, self.zone.viewers, None)

    def show(self, to: Audience = "everyone") -> None:
        self._show(
            self._top(), self._table.audience(to, self.zone.owner), to if isinstance(to, int) else None
        )

    def give(self, to: Zone | Place | Spot, shown: bool = False, *, face_down: bool = False) -> Card:
        """Move the top card. Into another place, it lies as it lay here."""
        return self.zone._lay("give", self._top(), to, shown, face_down)

    def give_all(self, to: Zone | Place | Spot) -> None:
        """Move every card here. Where there are places, they stay together."""
        for _ in self._indices():
            self.zone._lay("give", self._indices()[0], to, False, False)
            zone = to if not isinstance(to, Place | Spot) else to.zone
            if zone.has_places:
                to = zone._last_laid or to

    def _indices(self) -> list[int]:
        return [index for index, lying in enumerate(self.zone.lying) if lying[0] == self._key]

    def _top(self) -> int:
        indices = self._indices()
        if not indices:
            raise RulesError(f"That place in {self.zone.name} holds no card. Test `len(place)` first.")
        return indices[-1]

    def _counter(self, name: str) -> int:
        if name not in self.zone.card_counters:
            raise RulesError(
                f'Cards in {self.zone.name} carry no "{name}". Lay it out with counters=["{name}"].'
            )
        return self.zone.card_counters.index(name)

    def _set(self, index: int, lying: Lying) -> None:
        every = list(self.zone.lying)
        every[index] = lying
        self.zone.lying = tuple(every)

    def _mark(self, index: int, lying: Lying, what: str, amount: int) -> None:
        self._set(index, lying)
        if self._table.listening:
            self._table.tell(Event("mark", source=self.zone.id, at=index, choice=what, amount=amount))

    def _show(self, index: int, witnesses: int, target: Seat | None) -> None:
        key, up, knowers, turned, counts, seat = self.zone.lying[index]
        self._set(index, (key, up, knowers | witnesses, turned, counts, seat))
        if self._table.listening:
            cards = (self.zone.cards[index],)
            self._table.tell(
                Event("show", source=self.zone.id, target=target, at=index, cards=cards, witnesses=witnesses)
            )
