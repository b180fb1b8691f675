"""Zones: the places where cards lie."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final

from cardwright.engine import glimpses, pins
from cardwright.engine.card import Card
from cardwright.engine.events import ANYWHERE, NO_CARDS, SECRET_DEPTH, Event, Kind
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.pins import Pins
from cardwright.engine.places import (
    BOTTOM,
    Lying,
    Place,
    Spot,
    check_room,
    forget_emptied,
    keys_of,
    lying_after,
    place_with,
    put_in_place,
)
from cardwright.engine.seats import EVERYONE, NOBODY, Audience, Seat, eyes
from cardwright.errors import RulesError

if TYPE_CHECKING:
    from cardwright.engine.table import Table

Look: TypeAlias = Literal[
    "deck",  # face down
    "hand",  # seen by its owner
    "pile",  # face up, stacked
    "row",  # face up, side by side
    "tally",  # face up, and counted towards a goal
    "fan",  # in places, overlapping
    "grid",  # in places that stay put, in rows and columns
    "trick",  # in places, each by whoever laid it
]
LOOKS: Final = ("deck", "hand", "pile", "row", "tally", "fan", "grid", "trick")


@final
class Zone:
    """Cards in one place. Rules read `cards`, and change it only through the methods.

    Face-up cards lie in the order they came. All others are kept sorted, in layers, and a deal
    picks at random from the top layer: there is no hidden order that could leak. A deck's
    `pins` come first in `cards`. Cards in places lie in order, and `lying` says how.
    """

    def __init__(
        self,
        table: Table,
        name: str,
        look: Look,
        owner: Seat | None,
        cards: list[Card],
        refill: Zone | None,
        goal: int,
        fleeting: bool,
        seen_by: Audience | None = None,
    ) -> None:
        self._table = table
        self.id = name if owner is None else f"{name}:{owner}"
        self.place = len(table.all_zones)
        self.name = name
        self.look: Look = look
        self.owner = owner
        if look == "hand" and table.box.open_hands and seen_by != "others":
            seen_by = "everyone"
        elif seen_by is None:
            seen_by = (
                "nobody"
                if look == "deck" or (look == "hand" and owner is None)
                else "owner"
                if look == "hand"
                else "everyone"
            )
        self.viewers = table.audience(seen_by, owner)
        self.face_up = look not in ("deck", "hand")  # and so in order, though perhaps not for all to see
        self.refill = refill
        self.goal = goal
        self.fleeting = fleeting
        self.group = ""
        self.has_places = False
        self.rows = 0
        self.columns = 0
        self.card_counters: list[str] = []
        self.cards = list(cards) if self.face_up else in_order(cards)
        self.floors: tuple[int, ...] = ()  # where each layer but the lowest begins
        self.glimpses: Glimpses = ()
        self.pins: Pins = ()
        self.lying: tuple[Lying, ...] = ()
        self._places: dict[int, Place] = {}
        self._last_laid: Place | None = None

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<Zone {self.id}: {len(self.cards)} cards>"

    @property
    def top(self) -> Card:
        """The last card laid on a face-up zone."""
        if not self.face_up or not self.cards:
            raise RulesError(f"{self.name} has no face-up card on top.")
        return self.cards[-1]

    @property
    def places(self) -> list[Place]:
        """In order. A grid has all of its own, empty or not."""
        if not self.has_places:
            raise RulesError(f"{self.name} has no places. Lay it out with places=True.")
        keys = list(range(self.rows * self.columns)) if self.columns else keys_of(self)
        return [place_with(self, key) for key in keys]

    @property
    def bottom(self) -> Spot:
        self._must_be_deck()
        return Spot(self, "depth", None, BOTTOM, EVERYONE)

    def at_depth(self, depth: int, known_to: Audience = "everyone") -> Spot:
        """Under this many cards of a deck."""
        self._must_be_deck()
        if not 0 <= depth <= len(self.cards):
            raise RulesError(f"{self.name} has {len(self.cards)} cards, so nothing can go under {depth}.")
        return Spot(self, "depth", None, depth, self._table.audience(known_to, self.owner))

    def distinct(self) -> list[Card]:
        """One of each card here."""
        found: list[Card] = []
        last: Card | None = None
        together = (
            not self.face_up and not self.floors and not self.pins
        )  # in one sorted layer, copies lie side by side
        for card in self.cards:
            if card is not last and (together or _find(found, card) < 0):
                found.append(card)
            last = card
        return found

    def available(self) -> int:
        """How many cards can be dealt from here, counting those that would refill it."""
        return len(self.cards) + (0 if self.refill is None else len(self.refill.cards))

    def deal(self, to: Zone | Place | Spot, shown: bool = False, *, face_down: bool = False) -> Card:
        """Move the top card. An empty deck is first made again from its `refill`."""
        if not self.cards:
            self._make_again()
        if isinstance(to, Zone) and not face_down and self._is_plain() and to._is_plain():
            index = len(self.cards) - 1 if self.face_up else self._table.draw(self, to)
            return self._move("deal", index, to, shown)
        index = len(self.cards) - 1 if self.face_up else pins.index_at(self.pins, 0)
        return self._lay(
            "deal", self._table.draw(self, _zone_of(to)) if index < 0 else index, to, shown, face_down, 0
        )

    def deal_from_bottom(
        self, to: Zone | Place | Spot, shown: bool = False, *, face_down: bool = False
    ) -> Card:
        self._must_be_deck()
        if not self.cards:
            self._make_again()
        depth = len(self.cards) - 1
        index = pins.index_at(self.pins, depth)
        if index < 0:
            cards, floors = self.cards, self.floors
            try:  # drivers draw from the top layer, so for a moment the lowest is all there is
                self.cards, self.floors = cards[: floors[0]] if floors else cards, ()
                index = self._table.draw(self, _zone_of(to))
            finally:
                self.cards, self.floors = cards, floors
        return self._lay("deal", index, to, shown, face_down, depth)

    def fill(self, to: Zone, size: int) -> int:
        """Deal until `to` holds `size` cards or there are no more. Returns the number dealt."""
        if to is self:
            raise RulesError(f"{self.name} cannot be filled from itself.")
        dealt = 0
        while len(to.cards) < size and self.available():
            self.deal(to)
            dealt += 1
        return dealt

    def give(
        self, card: Card | None, to: Zone | Place | Spot, shown: bool = False, *, face_down: bool = False
    ) -> None:
        """Move one copy of this card: from a deck, one that has been looked at if there is one."""
        index = -1 if card is None else _find(self.cards, card)
        if card is None or index < 0:
            raise RulesError(f"{self.name} does not hold {card}, so cannot give it to {_zone_of(to).name}.")
        if isinstance(to, Zone) and not face_down and self._is_plain() and to._is_plain():
            self._move("give", index, to, shown)
        else:
            pinned = self.cards[: len(self.pins)]
            self._lay("give", pinned.index(card) if card in pinned else index, to, shown, face_down)

    def give_all(self, to: Zone | Place | Spot) -> None:
        for _ in range(len(self.cards)):
            if isinstance(to, Zone) and self._is_plain() and to._is_plain():
                self._move("give", 0, to, False)
            else:
                self._lay("give", 0, to, False, False)

    def show(self, to: Audience | None = None, *, secretly: bool = False) -> None:
        """Let some seats, or everyone, see these cards. They stay known until they might have left."""
        witnesses = EVERYONE if to is None else self._table.audience(to, self.owner)
        self.lying = tuple([(a, b, knowers | witnesses, c, d, e) for a, b, knowers, c, d, e in self.lying])
        self.pins = tuple([(depth, knowers | witnesses) for depth, knowers in self.pins])
        for seat in self._table.onlookers(0 if self.has_places else witnesses & ~self.viewers):
            self.glimpses = glimpses.of_all(self.glimpses, seat, self.layers())
        if self._table.listening:
            target, shown = to if isinstance(to, int) else None, tuple(self.cards)
            self._table.tell(
                Event(
                    "show", source=self.id, target=target, cards=shown, witnesses=witnesses, private=secretly
                )
            )

    def peek(self, count: int, by: Audience) -> list[Card]:
        """Let some seats see a deck's top cards, which stay where they are. The top one is first."""
        self._must_be_deck()
        witnesses, count = self._table.audience(by, self.owner), max(0, min(count, len(self.cards)))
        for depth in range(count):
            if pins.index_at(self.pins, depth) < 0:
                index = self._table.draw(self, self)
                card = self.cards.pop(index)
                self._close_gap(index, card, witnesses)
                self._pin(card, depth, NOBODY)
            self.pins = tuple(
                [(at, knowers | witnesses if at == depth else knowers) for at, knowers in self.pins]
            )
            if self._table.listening:
                card = self.cards[depth]
                self._table.tell(
                    Event("peek", source=self.id, at=depth, back=card.back, card=card, witnesses=witnesses)
                )
        return self.cards[:count]

    def reorder(self, cards: Sequence[Card], known_to: Audience = "everyone") -> None:
        """Put the top cards, which have been peeked at, in this order: the first on top."""
        count, witnesses = len(cards), self._table.audience(known_to, self.owner)
        if count and (
            pins.index_at(self.pins, count - 1) != count - 1
            or in_order(list(cards)) != in_order(self.cards[:count])
        ):
            raise RulesError(f"Those are not the top {count} cards of {self.name}. Reorder what `peek` gave.")
        self.cards[:count] = list(cards)
        self.pins = tuple([(depth, witnesses if depth < count else knowers) for depth, knowers in self.pins])
        if self._table.listening:
            self._table.tell(
                Event("reorder", source=self.id, amount=count, cards=tuple(cards), witnesses=witnesses)
            )

    def shuffle(self) -> None:
        self.shuffle_into(self)

    def shuffle_into(self, deck: Zone) -> None:
        """Shuffle all these cards and that deck together."""
        cards = self._gather("shuffle", deck)
        deck.cards = in_order(deck.cards + cards)
        deck.floors = ()
        deck.glimpses = ()
        deck.pins = ()

    def put_on_top_of(self, deck: Zone) -> None:
        """Lay all these cards on that deck. Several are shuffled first; a single one stays known."""
        knowers = self._knowers(0) if self.cards else NOBODY
        for _, seat, _ in self.glimpses:
            knowers |= eyes(seat)
        cards = self._gather("stack", deck)
        deck.pins = pins.with_room(deck.pins, 0, len(cards))
        if cards and len(deck.cards) > len(deck.pins):
            deck.floors = (*deck.floors, len(deck.cards))
        deck.cards.extend(in_order(cards))
        if len(cards) == 1:
            deck._remember(cards[0], knowers)

    def floor(self) -> int:
        """Where the top layer begins."""
        return self.floors[-1] if len(self.floors) else len(self.pins)

    def layers(self) -> list[list[Card]]:
        return layers_of(self.cards, self.floors, len(self.pins))

    def seen_from(self, seat: Seat) -> tuple[Card, ...]:
        """The cards that this seat sees here, or knows to be here."""
        if not self.cards:
            return NO_CARDS
        if self.has_places:
            return tuple([card for index, card in enumerate(self.cards) if self._knowers(index) & eyes(seat)])
        if self.viewers & eyes(seat):
            return tuple(in_order(self.cards) if len(self.pins) else self.cards)
        if not len(self.glimpses) and not len(self.pins):
            return NO_CARDS
        glimpsed = [card for _, knower, card in self.glimpses if knower == seat]
        return tuple(in_order(glimpsed + list(self.order_seen_from(seat).values())))

    def order_seen_from(self, seat: Seat) -> dict[int, Card]:
        """The cards of a deck whose depth this seat knows."""
        return {pin[0]: self.cards[index] for index, pin in enumerate(self.pins) if pin[1] & eyes(seat)}

    def _is_plain(self) -> bool:
        return not self.has_places and not len(self.pins)

    def _must_be_deck(self) -> None:
        if self.look != "deck":
            raise RulesError(f"{self.name} is not a deck. Use `give_all` to move cards there.")

    def _make_again(self) -> None:
        if self.refill is None or not self.refill.cards:
            raise RulesError(f"{self.name} has no card to deal. Test `available()` first.")
        self._table.say("{choice} ran out, and its discards were shuffled back in.", choice=self.name)
        self.refill.shuffle_into(self)

    def _knowers(self, index: int) -> int:
        if self.has_places:
            return self.lying[index][2]
        return self.viewers | self.pins[index][1] if index < len(self.pins) else self.viewers

    def _gather(self, kind: Kind, deck: Zone) -> list[Card]:
        deck._must_be_deck()
        cards = self.cards
        self.cards = []
        self.floors = ()
        self.glimpses = ()
        self.pins = ()
        if self.has_places:
            self.lying = ()
            forget_emptied(self)
        if self._table.listening:
            self._table.tell(Event(kind, source=self.id, to=deck.id, amount=len(cards)))
        return cards

    def _move(self, kind: Kind, place: int, to: Zone, shown: bool) -> Card:
        card = self.cards.pop(place)
        witnesses = EVERYONE if shown else self.viewers | to.viewers
        if len(self.floors) or len(self.glimpses):
            self._close_gap(place, card, witnesses)
        to._insert(card)
        if witnesses != to.viewers:
            to._remember(card, witnesses)
        if self._table.listening:
            self._table.tell(
                Event(kind, source=self.id, to=to.id, back=card.back, card=card, witnesses=witnesses)
            )
        return card

    def _lay(
        self,
        kind: Kind,
        index: int,
        to: Zone | Place | Spot,
        shown: bool,
        face_down: bool,
        depth: int = ANYWHERE,
    ) -> Card:
        """`_move`, where places or depths come into it. `depth` is where in a deck the card lies."""
        zone = _zone_of(to)
        spot = to if isinstance(to, Spot) else Spot(zone, "on", to if isinstance(to, Place) else None)
        if face_down and not zone.has_places:
            raise RulesError(f"{zone.name} has no places, so a card cannot lie face down there.")
        check_room(zone, spot)
        card, was = self.cards[index], self.lying[index] if self.has_places else None
        up = not face_down and (was is None or was[1] or not zone.has_places)
        witnesses = EVERYONE if shown else self._knowers(index) | (zone.viewers if up else NOBODY)
        at = index if self.has_places else depth if self.look == "deck" and depth > 0 else ANYWHERE
        self._take_out(index, depth, witnesses)
        if zone.has_places:
            into = put_in_place(zone, card, spot, lying_after(zone, self, was, up, witnesses))
        else:
            into = zone._put_in(card, spot, witnesses)
        forget_emptied(self)
        if self._table.listening:
            self._table.tell(
                Event(
                    kind,
                    source=self.id,
                    to=zone.id,
                    back=card.back,
                    card=card,
                    at=at,
                    into=into,
                    witnesses=witnesses,
                )
            )
        return card

    def _take_out(self, index: int, depth: int, witnesses: int) -> None:
        size, pinned, card = len(self.cards), index < len(self.pins), self.cards.pop(index)
        if self.has_places:
            self.lying = self.lying[:index] + self.lying[index + 1 :]
            return
        if pinned:
            self.floors = tuple([floor - 1 for floor in self.floors])
        else:
            self._close_gap(index, card, witnesses)
        if depth == ANYWHERE:  # it was chosen, so only those who saw it know from where
            depth = self.pins[index][0] if pinned else pins.deepest_loose(self.pins, size)
            self.pins = pins.known_only_to(self.pins, witnesses)
        self.pins = pins.without_depth(self.pins, depth)

    def _put_in(self, card: Card, spot: Spot, witnesses: int) -> int:
        """Returns the depth that everyone sees it go to."""
        if spot.how != "depth":
            if self.pins and len(self.cards) > len(self.pins):
                self.floors = (*self.floors, len(self.cards))
            self.pins = pins.with_room(self.pins, 0, 1)
            self._insert(card)
            self._remember(card, witnesses)
            return ANYWHERE
        depth = len(self.cards) if spot.depth == BOTTOM else min(spot.depth, len(self.cards))
        self.pins = pins.known_only_to(pins.with_room(self.pins, depth, 1), spot.knowers)
        self._pin(card, depth, witnesses & spot.knowers)
        if spot.knowers == EVERYONE:
            return depth
        self.glimpses = tuple([glimpse for glimpse in self.glimpses if spot.knowers & eyes(glimpse[1])])
        if self._table.listening:
            self._table.tell(Event("depth", amount=depth, witnesses=spot.knowers, private=True))
        return SECRET_DEPTH

    def _pin(self, card: Card, depth: int, knowers: int) -> None:
        index = len([pin for pin in self.pins if pin[0] < depth])
        self.cards.insert(index, card)
        self.pins = (*self.pins[:index], (depth, knowers), *self.pins[index:])
        self.floors = tuple([floor + 1 for floor in self.floors])

    def _close_gap(self, place: int, card: Card, witnesses: int) -> None:
        """Mend the layers, and what is known of them, after a card has left."""
        layer = len([floor for floor in self.floors if floor <= place])
        floors = [floor - 1 if floor > place else floor for floor in self.floors]
        self.glimpses = glimpses.after_leaving(self.glimpses, layer, card, witnesses)
        edges = [len(self.pins), *floors, len(self.cards)]
        if floors and edges[layer] == edges[layer + 1]:
            floors.pop(max(layer - 1, 0))
            self.glimpses = glimpses.without_layer(self.glimpses, layer)
        self.floors = tuple(floors)

    def _insert(self, card: Card) -> None:
        cards = self.cards
        place = len(cards)
        cards.append(card)
        if not self.face_up:
            floor = self.floor()
            while place > floor and cards[place - 1].id > card.id:
                cards[place] = cards[place - 1]
                place -= 1
            cards[place] = card

    def _remember(self, card: Card, witnesses: int) -> None:
        for seat in self._table.onlookers(witnesses & ~self.viewers):
            self.glimpses = (*self.glimpses, (len(self.floors), seat, card))


def in_order(cards: list[Card]) -> list[Card]:
    return sorted(cards, key=_place_in_box)


def layers_of(cards: list[Card], floors: tuple[int, ...], pinned: int = 0) -> list[list[Card]]:
    """The layers of a zone, lowest first. An empty zone has none, and pinned cards are in none."""
    edges = [pinned, *floors, len(cards)]
    if len(cards) == pinned:
        return []
    return [cards[edges[layer] : edges[layer + 1]] for layer in range(len(floors) + 1)]


def _zone_of(to: Zone | Place | Spot) -> Zone:
    if isinstance(to, Zone):
        return to
    if not isinstance(to, Place | Spot):
        raise RulesError(f"Cards go to a zone or a place, not to {to!r}.")
    return to.zone


def _place_in_box(card: Card) -> int:
    return card.id


def _find(cards: list[Card], card: Card) -> int:
    place = len(cards) - 1
    while place >= 0 and cards[place] is not card:
        place -= 1
    return place
