"""Zones: the places where cards lie."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias, final

from cardwright.engine import glimpses
from cardwright.engine.card import Card
from cardwright.engine.events import NO_CARDS, Event, Kind
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.seats import EVERYONE, NOBODY, Seat, eyes, only
from cardwright.errors import RulesError

if TYPE_CHECKING:
    from cardwright.engine.table import Table

Look: TypeAlias = Literal[
    "deck",  # face down
    "hand",  # seen by its owner
    "pile",  # face up, stacked
    "row",  # face up, side by side
    "tally",  # face up, and counted towards a goal
]


@final
class Zone:
    """Cards in one place. Rules read `cards`, and change it only through the methods.

    Face-up cards lie in the order they came. All others are kept sorted, in layers, and a deal
    picks at random from the top layer: there is no hidden order that could leak.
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
    ) -> None:
        self._table = table
        self.id = name if owner is None else f"{name}:{owner}"
        self.place = len(table.all_zones)
        self.name = name
        self.look: Look = look
        self.owner = owner
        self.refill = refill
        self.goal = goal
        self.fleeting = fleeting
        self.face_up = look not in ("deck", "hand")
        if self.face_up or (look == "hand" and table.box.open_hands):
            self.viewers = EVERYONE
        else:
            self.viewers = only(owner) if look == "hand" and owner is not None else NOBODY
        self.cards = list(cards) if self.face_up else in_order(cards)
        self.floors: tuple[int, ...] = ()  # where each layer but the lowest begins
        self.glimpses: Glimpses = ()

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

    def distinct(self) -> list[Card]:
        """One of each card here."""
        found: list[Card] = []
        last: Card | None = None
        together = not self.face_up and not self.floors  # in one sorted layer, copies lie side by side
        for card in self.cards:
            if card is not last and (together or _find(found, card) < 0):
                found.append(card)
            last = card
        return found

    def available(self) -> int:
        """How many cards can be dealt from here, counting those that would refill it."""
        return len(self.cards) + (0 if self.refill is None else len(self.refill.cards))

    def deal(self, to: Zone, shown: bool = False) -> Card:
        """Move the top card. An empty deck is first made again from its `refill`."""
        if not self.cards:
            if self.refill is None or not self.refill.cards:
                raise RulesError(f"{self.name} has no card to deal. Test `available()` first.")
            self._table.say("{choice} ran out, and its discards were shuffled back in.", choice=self.name)
            self.refill.shuffle_into(self)
        place = len(self.cards) - 1 if self.face_up else self._table.draw(self, to)
        return self._move("deal", place, to, shown)

    def fill(self, to: Zone, size: int) -> int:
        """Deal until `to` holds `size` cards or there are no more. Returns the number dealt."""
        dealt = 0
        while len(to.cards) < size and self.available():
            self.deal(to)
            dealt += 1
        return dealt

    def give(self, card: Card | None, to: Zone, shown: bool = False) -> None:
        """Move one copy of this card."""
        place = -1 if card is None else _find(self.cards, card)
        if place < 0:
            raise RulesError(f"{self.name} does not hold {card}, so cannot give it to {to.name}.")
        self._move("give", place, to, shown)

    def give_all(self, to: Zone) -> None:
        for _ in range(len(self.cards)):
            self._move("give", 0, to, False)

    def show(self, to: Seat | None = None) -> None:
        """Let one seat, or everyone, see these cards. They stay known until they might have left."""
        witnesses = EVERYONE if to is None else only(to)
        for seat in self._table.onlookers(witnesses & ~self.viewers):
            self.glimpses = glimpses.of_all(self.glimpses, seat, self.layers())
        if self._table.listening:
            shown = tuple(self.cards)
            self._table.tell(Event("show", source=self.id, target=to, cards=shown, witnesses=witnesses))

    def shuffle_into(self, deck: Zone) -> None:
        """Shuffle all these cards and that deck together. `deck.shuffle_into(deck)` only shuffles."""
        cards = self._gather("shuffle", deck)
        deck.cards = in_order(deck.cards + cards)
        deck.floors = ()
        deck.glimpses = ()

    def put_on_top_of(self, deck: Zone) -> None:
        """Lay all these cards on that deck. Several are shuffled first; a single one stays known."""
        knowers = self.viewers
        for _, seat, _ in self.glimpses:
            knowers |= eyes(seat)
        cards = self._gather("stack", deck)
        if cards and deck.cards:
            deck.floors = (*deck.floors, len(deck.cards))
        deck.cards.extend(in_order(cards))
        if len(cards) == 1:
            deck._remember(cards[0], knowers)

    def floor(self) -> int:
        """Where the top layer begins."""
        return self.floors[-1] if len(self.floors) else 0

    def layers(self) -> list[list[Card]]:
        return layers_of(self.cards, self.floors)

    def seen_from(self, seat: Seat) -> tuple[Card, ...]:
        """The cards that this seat sees here, or knows to be here."""
        if not self.cards:
            return NO_CARDS
        if self.face_up or self.viewers & eyes(seat):
            return tuple(self.cards)
        return tuple(in_order([card for _, knower, card in self.glimpses if knower == seat]))

    def _gather(self, kind: Kind, deck: Zone) -> list[Card]:
        if deck.look != "deck":
            raise RulesError(f"{deck.name} is not a deck. Use `give_all` to move cards there.")
        cards = self.cards
        self.cards = []
        self.floors = ()
        self.glimpses = ()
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

    def _close_gap(self, place: int, card: Card, witnesses: int) -> None:
        """Mend the layers, and what is known of them, after a card has left."""
        layer = len([floor for floor in self.floors if floor <= place])
        floors = [floor - 1 if floor > place else floor for floor in self.floors]
        self.glimpses = glimpses.after_leaving(self.glimpses, layer, card, witnesses)
        edges = [0, *floors, len(self.cards)]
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


def layers_of(cards: list[Card], floors: tuple[int, ...]) -> list[list[Card]]:
    """The layers of a zone, lowest first. An empty zone has none."""
    edges = [0, *floors, len(cards)]
    return [cards[edges[layer] : edges[layer + 1]] for layer in range(len(floors) + 1)] if cards else []


def _place_in_box(card: Card) -> int:
    return card.id


def _find(cards: list[Card], card: Card) -> int:
    place = len(cards) - 1
    while place >= 0 and cards[place] is not card:
        place -= 1
    return place
