"""Following every card through the events that one seat saw, without running the rules."""

from __future__ import annotations

from typing import final

from cardwright.engine.card import Card
from cardwright.engine.events import ANYWHERE, SECRET_DEPTH, Event
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.threads import Slot, Threads
from cardwright.engine.seats import SPECTATOR, Seat, eyes
from cardwright.engine.signals import Impossible
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone, in_order


@final
class Pile:
    """A zone, as slots. Where the seat has lost track of its order, it is one layer."""

    def __init__(
        self, zone: Zone, placed: list[Slot], pinned: dict[int, Slot], layers: list[list[Slot]]
    ) -> None:
        self.zone = zone
        self.placed = placed
        self.pinned = pinned
        self.layers = layers
        self.floating: list[Slot] = []  # put in at depths that the seat was not told
        self.muddled = False  # it has layers or pins that the seat cannot tell

    def copy(self) -> Pile:
        return Pile(
            self.zone, self.placed.copy(), self.pinned.copy(), [layer.copy() for layer in self.layers]
        )

    def empty(self) -> list[Slot]:
        slots = [*self.placed, *self.pinned.values(), *[slot for layer in self.layers for slot in layer]]
        slots += self.floating
        self.placed, self.pinned, self.layers, self.floating, self.muddled = [], {}, [], [], False
        return slots

    def muddle(self) -> list[Slot]:
        if self.pinned or self.floating or len(self.layers) != 1:
            self.layers = [self.empty()]
            self.muddled = True
        return self.layers[0]

    def settled(self) -> int:
        """How many are not floating. Depths are counted among these."""
        return len(self.pinned) + sum([len(layer) for layer in self.layers])

    def shift(self, below: int, by: int) -> None:
        if self.pinned:
            self.pinned = {
                depth + by if depth >= below else depth: slot for depth, slot in self.pinned.items()
            }


@final
class Tracking:
    """`moves[n]` holds the slots whose faces event n kept from the seat, and `threads` gives them faces.

    Everyone knows how a table is laid out. At any later start, the seat knows only what it has glimpsed.
    """

    def __init__(self, table: Table, start: State, seat: Seat, events: list[Event]) -> None:
        self.threads = Threads()
        self.moves: dict[int, list[Slot]] = {}
        self._table = table
        self._start = start
        self._seat = seat
        self._depth = ANYWHERE  # of the next card to go into a deck in secret, if the seat was told
        self._first = self._piles_at_start()
        self._piles = {pile.zone.id: pile.copy() for pile in self._first}
        for when, event in enumerate(events):
            self._note(event, when)

    def start(self, luck: Luck) -> State:
        """With the faces that the threads now give, and other values in counters that the seat cannot see."""
        if self._start is self._table.opening:
            return self._start
        cards: list[list[Card]] = []
        for pile in self._first:
            cards.append([slot.face for slot in [*pile.placed, *pile.pinned.values()]])
            for layer in pile.layers:
                faces = [slot.face for slot in layer]
                cards[-1] += faces if pile.zone.face_up else in_order(faces)
        hidden = [not counter.viewers & eyes(self._seat) for counter in self._table.all_counters]
        state = self._start.but(cards, [self._glimpses(zone) for zone in self._table.all_zones])
        return state.with_counts(lambda place, value: _near(value, luck) if hidden[place] else value)

    def _piles_at_start(self) -> list[Pile]:
        start, sight = self._start, eyes(self._seat)
        public = start is self._table.opening
        knowledge: list[list[bool]] = []
        unseen: dict[str, list[Card]] = {}
        for zone in self._table.all_zones:
            pins, lying = start.arrangement(zone)
            known = [bool(each[2] & sight) for each in lying] + [
                bool((pin[1] | zone.viewers) & sight) for pin in pins
            ]
            for number, layer in enumerate([] if zone.has_places else start.layers(zone)):
                glimpsed = [
                    card for at, knower, card in start.glimpsed(zone) if at == number and knower == self._seat
                ]
                for card in layer:
                    known.append(card in glimpsed or bool(zone.viewers & sight))
                    if card in glimpsed:
                        glimpsed.remove(card)
            knowledge.append([public or each for each in known])
            for index, card in enumerate(start.cards[zone.place]):
                if not knowledge[-1][index]:
                    unseen.setdefault(card.back, []).append(card)
        blanks = {
            back: self.threads.mix([Slot(card, True) for card in in_order(unseen[back])])
            for back in sorted(unseen)
        }
        for slot in self.threads.outputs:
            slot.moved = True
        piles: list[Pile] = []
        for zone in self._table.all_zones:
            known = knowledge[zone.place]
            slots = [
                Slot(card, True) if known[at] else blanks[card.back].pop()
                for at, card in enumerate(start.cards[zone.place])
            ]
            if zone.has_places:
                piles.append(Pile(zone, slots, {}, []))
            else:
                pinned = {pin[0]: slots.pop(0) for pin in start.arrangement(zone)[0]}
                piles.append(
                    Pile(zone, [], pinned, [[slots.pop(0) for _ in layer] for layer in start.layers(zone)])
                )
        return piles

    def _glimpses(self, zone: Zone) -> Glimpses:
        """What others have glimpsed is hidden too, so they are taken to know just what everyone does."""
        known, seat = self._start.glimpsed(zone), self._seat
        if zone.viewers & eyes(seat):
            return known
        kept = [glimpse for glimpse in known if glimpse[1] == seat]
        for layer, knower, card in known:
            if knower == SPECTATOR:
                kept += [
                    (layer, other, card) for other in self._table.onlookers(~zone.viewers) if other != seat
                ]
        return tuple(kept)

    def _note(self, event: Event, when: int) -> None:
        kind = event.kind
        if kind == "deal" or kind == "give":
            self._put(self._take(self._piles[event.source], event, when), self._piles[event.to], event.into)
        elif kind == "shuffle" or kind == "stack":
            moved, deck = self._piles[event.source].empty(), self._piles[event.to]
            if kind == "shuffle":
                moved += deck.empty()
            deck.shift(0, len(moved))
            if moved:
                deck.layers.append(moved)
        elif kind == "peek":
            pile = self._piles[event.source]
            slot = self._met(self._at_depth(pile, event.at, -1, event), event, when)
            self._put(slot, pile, event.at)
        elif kind == "reorder":
            self._reorder(self._piles[event.source], event, when)
        elif kind == "depth":
            self._depth = event.amount or 0
        elif kind == "show" and event.cards:
            self._show(self._piles[event.source], event, when)

    def _take(self, pile: Pile, event: Event, when: int) -> Slot:
        if pile.zone.has_places:
            return self._met(pile.placed.pop(event.at), event, when)
        if event.kind == "deal":
            return self._met(
                self._at_depth(pile, max(0, event.at), 0 if event.at > 0 else -1, event), event, when
            )
        depths = [depth for depth, slot in pile.pinned.items() if slot.known and slot.face is event.card]
        if not depths:
            pile.muddle()
        return self._met(self._at_depth(pile, min(depths) if depths else 0, -1, event), event, when)

    def _at_depth(self, pile: Pile, depth: int, layer_number: int, event: Event) -> Slot:
        """Takes out the card there, or one that floats, with the face or the back that the event shows."""
        depth = min(depth, pile.settled() - 1) if pile.floating else depth
        pinned = pile.pinned.get(depth)
        if pile.floating and not (pinned and pinned.known and pinned.face is event.card):
            for slot in pile.floating:
                if slot.known and slot.face is event.card:
                    pile.floating.remove(slot)
                    return slot
        if pinned is None and not pile.layers:
            return self._pick(pile.floating, event.card, event.back)
        if pinned is None:
            layer = pile.layers[layer_number]
            unsure = any(event.card is None or not slot.known for slot in pile.floating)
            if unsure and not any(slot.back == event.back for slot in layer):
                return self._pick(pile.floating, event.card, event.back)
            slot = self._pick(layer, None if unsure else event.card, event.back)
            if not layer:
                pile.layers.pop(layer_number)
        else:
            slot = pile.pinned.pop(depth)
        pile.shift(depth, -1)
        if not pile.floating:
            return slot
        slot.moved = True
        pile.floating.append(slot)
        return self._pick(pile.floating, event.card, event.back)

    def _pick(self, layer: list[Slot], card: Card | None, back: str) -> Slot:
        for index in range(len(layer) - 1, -1, -1):
            if layer[index].known and layer[index].face is card:
                return layer.pop(index)  # were it another copy, the table would look just the same
        indices = [
            index
            for index, slot in enumerate(layer)
            if slot.back == back and (card is None or not slot.known)
        ]
        if not indices:
            raise Impossible
        slots = [layer[index] for index in indices]
        if not _alike(slots):
            for index, slot in zip(indices, self.threads.mix(slots), strict=True):
                layer[index] = slot
        return layer.pop(indices[-1])

    def _met(self, slot: Slot, event: Event, when: int) -> Slot:
        slot.moved = True
        if event.card is None:
            self.moves[when] = [slot]
        else:
            self.threads.identify(slot, event.card, when)
        return slot

    def _put(self, slot: Slot, pile: Pile, into: int) -> None:
        if into == SECRET_DEPTH and self._depth != ANYWHERE:
            into, self._depth = self._depth, ANYWHERE
        if pile.zone.has_places:
            pile.placed.insert(into, slot)
        elif into == SECRET_DEPTH:
            pile.floating.append(slot)
        elif into != ANYWHERE:
            into = min(into, pile.settled())
            pile.shift(into, 1)
            pile.pinned[into] = slot
        elif pile.pinned or not pile.layers:
            pile.shift(0, 1)
            pile.layers.append([slot])
        else:
            pile.layers[-1].append(slot)

    def _reorder(self, pile: Pile, event: Event, when: int) -> None:
        depths = list(range(event.amount or 0))
        top = [pile.pinned[depth] for depth in depths if depth in pile.pinned]
        if len(top) < len(depths) or (not event.cards and len({slot.back for slot in top}) > 1):
            pile.muddle()
        elif event.cards:
            pile.pinned.update(zip(depths, self._turn_over(top, list(event.cards), when), strict=True))
        elif top:
            self.moves[when] = self.threads.mix(top)
            pile.pinned.update(zip(depths, self.moves[when], strict=True))

    def _show(self, pile: Pile, event: Event, when: int) -> None:
        cards = list(event.cards)
        if pile.zone.has_places:
            for index, card in enumerate(cards, max(0, event.at)):
                self.threads.identify(pile.placed[index], card, when)
            return
        if pile.muddled or pile.pinned or pile.floating:
            pile.muddle()
        for number, layer in enumerate(pile.layers):
            shown, cards = cards[: len(layer)], cards[len(layer) :]
            pile.layers[number] = self._turn_over(layer, shown, when)

    def _turn_over(self, slots: list[Slot], cards: list[Card], when: int) -> list[Slot]:
        turned: list[Slot] = []
        for card in cards:
            turned.append(self._pick(slots, card, card.back))
            self.threads.identify(turned[-1], card, when)
        return turned


def _alike(slots: list[Slot]) -> bool:
    """Whether it can make no difference which of them is taken."""
    first = slots[0]
    for slot in slots[1:]:
        if slot.known != first.known:
            return False
        if (
            slot.face is not first.face
            if slot.known
            else slot.source is not first.source or slot.moved or first.moved
        ):
            return False
    return True


def _near(value: int, luck: Luck) -> int:
    """As often as not the same, so that a turn with several hidden counters can still come out alike."""
    return value if luck.below(2) else [0, value + 1, value * 2, value - 1 if value else 1][luck.below(4)]
