"""Reshuffling the cards that a seat has not seen, so that the turn so far could still have happened."""

from typing import TypeAlias, final

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.glimpses import Glimpses
from cardwright.engine.rng import Luck
from cardwright.engine.seats import SPECTATOR, Seat, eyes
from cardwright.engine.signals import Impossible
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.zones import in_order


@final
class Slot:
    """A card on the table, whose face may not be settled yet."""

    def __init__(self, back: str, card: Card | None) -> None:
        self.back = back
        self.card = card


Layers: TypeAlias = list[list[Slot]]


@final
class Unseen:
    """The start of the turn as one seat knew it: the backs of hidden cards, and a pool of their faces."""

    def __init__(self, table: Table, seat: Seat) -> None:
        start = table.turn_start
        self._zones: dict[str, Layers] = {}
        self._face_up = {zone.id for zone in table.all_zones if zone.face_up}
        self._pool: list[Card] = []
        glimpses: list[Glimpses] = []
        for zone in table.all_zones:
            layers = start.layers(zone)
            known = start.glimpsed(zone)
            if zone.viewers & eyes(seat):
                self._zones[zone.id] = [[Slot(card.back, card) for card in layer] for layer in layers]
                glimpses.append(known)
            else:
                self._zones[zone.id] = [
                    self._blank(layer, at, known, seat) for at, layer in enumerate(layers)
                ]
                glimpses.append(_own_and_common(known, seat, table.onlookers(~zone.viewers)))
        self._pool = in_order(self._pool)
        self._start = start.but([], glimpses)

    def redraw(self, seen: list[Event], luck: Luck) -> tuple[State, list[Card]]:
        """A start for the turn, and the cards dealt in it, that agree with what the seat has `seen` since."""
        first = {
            name: [[Slot(slot.back, slot.card) for slot in layer] for layer in layers]
            for name, layers in self._zones.items()
        }
        now = {name: [layer.copy() for layer in layers] for name, layers in first.items()}
        pool = self._pool.copy()
        dealt: list[Slot] = []
        for event in seen:
            if event.kind == "deal" or event.kind == "give":
                slot = _follow_card(event, now[event.source], now[event.to], pool, luck)
                if event.kind == "deal" and event.source not in self._face_up:
                    dealt.append(slot)
            elif event.kind == "shuffle" or event.kind == "stack":
                _follow_pile(event, now)
            elif event.cards:
                _turn_over(now[event.source], list(event.cards), pool)

        by_back: dict[str, list[Card]] = {}
        for card in pool:
            by_back.setdefault(card.back, []).append(card)
        cards: list[list[Card]] = []
        for name, layers in first.items():
            cards.append([])
            for layer in layers:
                faces = [_settle(slot, by_back, luck) for slot in layer]
                cards[-1] += faces if name in self._face_up else in_order(faces)
        return self._start.but(cards), [_settle(slot, by_back, luck) for slot in dealt]

    def _blank(self, cards: list[Card], layer: int, known: Glimpses, seat: Seat) -> list[Slot]:
        seen = [card for at, knower, card in known if at == layer and knower == seat]
        unseen = cards.copy()
        for card in seen:
            unseen.remove(card)
        self._pool += unseen
        backs = sorted([card.back for card in unseen])
        return [Slot(card.back, card) for card in seen] + [Slot(back, None) for back in backs]


def _own_and_common(known: Glimpses, seat: Seat, outsiders: list[Seat]) -> Glimpses:
    """What others have glimpsed is hidden too, so they are taken to know just what everyone does."""
    kept = [glimpse for glimpse in known if glimpse[1] == seat]
    for layer, knower, card in known:
        if knower == SPECTATOR:
            kept += [(layer, other, card) for other in outsiders if other != seat]
    return tuple(kept)


def _follow_card(event: Event, source: Layers, to: Layers, pool: list[Card], luck: Luck) -> Slot:
    slots = source[-1] if event.kind == "deal" else _flat(source)
    if event.card is not None:
        slot = _identify(slots, event.card, pool)
    else:
        alike = [slot for slot in slots if slot.back == event.back]
        if not alike:
            raise Impossible
        slot = alike[luck.below(len(alike))]
    for layer in source:
        if slot in layer:
            layer.remove(slot)
    source[:] = [layer for layer in source if layer]
    if not to:
        to.append([])
    to[-1].append(slot)
    return slot


def _follow_pile(event: Event, zones: dict[str, Layers]) -> None:
    moved = _flat(zones[event.source])
    zones[event.source] = []
    if event.kind == "shuffle":
        moved += _flat(zones[event.to])
        zones[event.to] = []
    if moved:
        zones[event.to].append(moved)


def _turn_over(layers: Layers, shown: list[Card], pool: list[Card]) -> None:
    for layer in layers:
        left = layer.copy()
        for _ in layer:
            left.remove(_identify(left, shown.pop(0), pool))


def _identify(slots: list[Slot], card: Card, pool: list[Card]) -> Slot:
    """The slot that is this card, making a blank one so if need be."""
    for slot in reversed(slots):
        if slot.card is card:
            return slot
    for slot in reversed(slots):
        if slot.card is None and slot.back == card.back and card in pool:
            pool.remove(card)
            slot.card = card
            return slot
    raise Impossible


def _settle(slot: Slot, by_back: dict[str, list[Card]], luck: Luck) -> Card:
    if slot.card is None:
        faces = by_back[slot.back]
        slot.card = faces.pop(luck.below(len(faces)))
    return slot.card


def _flat(layers: Layers) -> list[Slot]:
    return [slot for layer in layers for slot in layer]
