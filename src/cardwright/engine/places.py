"""Places: where in a zone a card lies, and how. Two copies of one card can differ there."""

from __future__ import annotations

from collections.abc import Sequence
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

MOST_CELLS: Final = 400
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
        keys = keys_of(self.zone)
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


def give_places(zone: Zone, size: tuple[int, int] | None, counters: Sequence[str]) -> None:
    if zone.look in ("deck", "pile", "tally") or isinstance(counters, str):
        raise RulesError("Only a row, hand, fan, grid or trick has places, and its counters are a list.")
    zone.rows, zone.columns = size or (0, 0)
    if size and not (min(size) > 0 and len(zone.cards) <= size[0] * size[1] <= MOST_CELLS):
        raise RulesError(
            f"A grid has from 1 to {MOST_CELLS} places, and one for each card that it starts with."
        )
    zone.has_places = zone.face_up = True
    zone.card_counters = list(counters)
    counts = (0,) * len(counters)
    zone.lying = tuple([(key, True, zone.viewers, False, counts, NO_SEAT) for key in range(len(zone.cards))])


def keys_of(zone: Zone) -> list[int]:
    return list(dict.fromkeys([lying[0] for lying in zone.lying]))


def place_with(zone: Zone, key: int) -> Place:
    if key not in zone._places:
        zone._places[key] = Place(zone, key)
    return zone._places[key]


def forget_emptied(zone: Zone) -> None:
    """Outside a grid, a place that has emptied is gone, and must not be taken for a later one."""
    if not zone.columns:
        keys = keys_of(zone)
        for key in [key for key in zone._places if key not in keys]:
            zone._places.pop(key)._key = GONE


def check_room(zone: Zone, spot: Spot) -> None:
    if spot.place is not None and spot.place._key == GONE:
        raise RulesError(f"That place in {zone.name} has gone, with its last card.")
    if spot.place is None and zone.columns and len(keys_of(zone)) == zone.rows * zone.columns:
        raise RulesError(f"{zone.name} has no empty place. Give the card to one of its `places`.")


def lying_after(zone: Zone, source: Zone, was: Lying | None, up: bool, knowers: int) -> Lying:
    """A card keeps its turn, and those of its counters that this zone has too."""
    if was is None:
        return (
            0,
            up,
            knowers,
            False,
            (0,) * len(zone.card_counters),
            NO_SEAT if source.owner is None else source.owner,
        )
    carried = dict(zip(source.card_counters, was[4], strict=True))
    counts = tuple([carried.get(name, 0) for name in zone.card_counters])
    return 0, up, knowers, was[3], counts, was[5] if source.owner is None else source.owner


def put_in_place(zone: Zone, card: Card, spot: Spot, lying: Lying) -> int:
    """Returns its index."""
    keys = [each[0] for each in zone.lying]
    if spot.place is None and zone.columns:
        key = min([cell for cell in range(zone.rows * zone.columns) if cell not in keys])
    elif spot.place is None or spot.how == "before":
        key = max([-1, *keys]) + 1
    else:
        key = spot.place._key
    beside = key if spot.place is None else spot.place._key
    if beside in keys:
        index = keys.index(beside) + (keys.count(beside) if spot.how == "on" else 0)
    else:
        index = len([each for each in keys if each < key]) if zone.columns else len(keys)
    zone.cards.insert(index, card)
    zone.lying = (
        *zone.lying[:index],
        (key, lying[1], lying[2], lying[3], lying[4], lying[5]),
        *zone.lying[index:],
    )
    zone._last_laid = place_with(zone, key)
    return index
