"""A view: the table from one seat."""

from typing import final

from mypy_extensions import i64

from cardwright.engine.card import Card
from cardwright.engine.counters import Counter
from cardwright.engine.events import NO_CARDS, Event, seen_from
from cardwright.engine.places import Place
from cardwright.engine.seats import Seat, eyes
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError


@final
class SeenPlace:
    """A place as one seat sees it. A card that the seat does not know is None."""

    def __init__(self, place: Place, seat: Seat) -> None:
        zone, indices = place.zone, place._indices()
        self.id = place.id
        self.cards: list[Card | None] = [
            zone.cards[at] if zone._knowers(at) & eyes(seat) else None for at in indices
        ]
        self.backs = [zone.cards[at].back for at in indices]
        self.ups = [zone.lying[at][1] for at in indices]
        self.card: Card | None = self.cards[-1] if indices else None
        self.face_up = bool(indices) and place.face_up
        self.turned = bool(indices) and place.turned
        self.seat: Seat | None = place.seat if indices else None
        self.counts = {name: place.count(name) if indices else 0 for name in zone.card_counters}


@final
class SeenZone:
    """A zone as one seat sees it, from now on. For a bot that reads the whole table at every question."""

    def __init__(self, zone: Zone, seat: Seat) -> None:
        self._zone = zone
        self._seat = seat
        self._open = bool(zone.viewers & eyes(seat))
        self.id = zone.id
        self.name = zone.name
        self.owner = zone.owner
        self.look: str = zone.look
        self.goal = zone.goal
        self.columns = zone.columns
        self.has_places = zone.has_places
        self.card_counters = zone.card_counters.copy()

    def size(self) -> int:
        return len(self._zone.cards)

    def cards(self) -> tuple[Card, ...]:
        zone = self._zone
        if self._open or zone.has_places or len(zone.glimpses) or len(zone.pins):
            return zone.seen_from(self._seat)
        return NO_CARDS

    def top(self) -> Card | None:
        """The last card laid face up, or a deck's top card, if the seat knows it."""
        zone = self._zone
        if not zone.face_up:
            return zone.order_seen_from(self._seat).get(0) if len(zone.pins) else None
        if zone.cards and zone._knowers(len(zone.cards) - 1) & eyes(self._seat):
            return zone.cards[-1]
        return None

    def order(self) -> dict[int, Card]:
        return self._zone.order_seen_from(self._seat)

    def places(self) -> list[SeenPlace]:
        return [SeenPlace(place, self._seat) for place in self._zone.places]


@final
class SeenCounter:
    """A counter that a seat can see, from now on."""

    def __init__(self, counter: Counter) -> None:
        self._counter = counter
        self.name = counter.name
        self.owner = counter.owner
        self.words = counter.words.copy()

    def value(self) -> int:
        return self._counter.value


@final
class View:
    """What a seat may see, and all that a bot is given.

    Zones and counters go by the names that the rules gave them. Where each seat has one, `seat`
    says whose, and defaults to the viewer's own.
    """

    def __init__(self, table: Table, seat: Seat) -> None:
        self._table = table
        self.seat = seat
        # Bots ask about one zone for seat after seat, so the last name looked up is kept.
        self._last_name: str | None = None
        self._last_zones: list[Zone] = []

    @property
    def turn(self) -> int:
        return self._table.turn

    @property
    def active(self) -> Seat:
        """Whose turn it is."""
        return self._table.active

    def left(self, seat: Seat) -> Seat:
        return self._table.left(seat)

    def cards(self, zone: str, seat: Seat | None = None) -> tuple[Card, ...]:
        """The cards there that this seat sees, or has seen and knows to be there still."""
        return self._zone(zone, seat).seen_from(self.seat)

    def size(self, zone: str, seat: Seat | None = None) -> int:
        """How many cards are there, seen or not."""
        return len(self._zone(zone, seat).cards)

    def count(self, counter: str, seat: Seat | None = None) -> int:
        counters = self._table.counters_named.get(counter)
        if counters is None:
            raise RulesError(f'The table has no counter named "{counter}".')
        found = counters[self._whose(seat, len(counters))]
        return found.value if found.viewers & eyes(self.seat) else 0

    def order(self, zone: str, seat: Seat | None = None) -> dict[int, Card]:
        """The cards of a deck whose position this seat knows, by their depth from 0 at the top."""
        return self._zone(zone, seat).order_seen_from(self.seat)

    def places(self, zone: str, seat: Seat | None = None) -> list[SeenPlace]:
        return [SeenPlace(place, self.seat) for place in self._zone(zone, seat).places]

    def place(self, id: str) -> SeenPlace:
        """The place that a move's `source` or `aim` names."""
        for zone in self._table.all_zones:
            if zone.has_places and id.rpartition("#")[0] == zone.id:
                for place in zone.places:
                    if place.id == id:
                        return SeenPlace(place, self.seat)
        raise RulesError(f'The table has no place "{id}".')

    def team(self) -> list[Seat]:
        """This seat and its partners."""
        return self._table.team(self.seat)

    def zones(self) -> list[SeenZone]:
        return [SeenZone(zone, self.seat) for zone in self._table.all_zones]

    def counters(self) -> list[SeenCounter]:
        """Those that are not hidden from this seat."""
        return [SeenCounter(each) for each in self._table.all_counters if each.viewers & eyes(self.seat)]

    def shares_table_with(self, other: "View") -> bool:
        return self._table is other._table

    def history(self) -> list[Event]:
        """Everything that this seat has observed, for a bot that `listens`."""
        return seen_from(self.seat, self._heard().events)

    def signature(self, salt: int) -> int:
        """A number that is the same for positions which look the same from here, and seldom otherwise."""
        table = self._table
        number = _mixed(_mixed(table.turn, self.seat), salt)
        for counter in table.all_counters:
            if counter.viewers & eyes(self.seat):
                number = _mixed(number, counter.value & 0xFFFFFF)
        for zone in table.all_zones:
            number = _mixed(number, len(zone.cards))
            if zone.has_places:
                for index, (key, up, knowers, turned, counts, _) in enumerate(zone.lying):
                    number = _mixed(number, zone.cards[index].id if knowers & eyes(self.seat) else -1)
                    number = _mixed(
                        number, (key * 4 + int(up) * 2 + int(turned) + 1024 * sum(counts)) & 0xFFFFFF
                    )
            elif zone.viewers & eyes(self.seat) and not len(zone.pins):
                for card in zone.cards[-1:] if zone.look == "pile" else zone.cards:
                    number = _mixed(number, card.id)
        return number

    def _turn_drags(self) -> bool:
        """Whether so much has been asked in this turn that someone must be going in circles."""
        return self._table._questions > 100 * (len(self._table.seats) + 1)

    def _heard(self) -> Table:
        if not self._table.listening:
            raise RulesError("A bot that looks at the history must set `listens = True`.")
        return self._table

    def _zone(self, name: str, seat: Seat | None) -> Zone:
        if name is not self._last_name:
            zones = self._table.zones_named.get(name)
            if zones is None:
                raise RulesError(f'The table has no zone named "{name}".')
            self._last_name, self._last_zones = name, zones
        return self._last_zones[self._whose(seat, len(self._last_zones))]

    def _whose(self, seat: Seat | None, among: int) -> int:
        if among == 1:
            return 0
        return self.seat if seat is None else seat


def _mixed(number: i64, more: i64) -> i64:
    return (number * 65599 + more + 2) & 0x3FFFFFFFFFFF
