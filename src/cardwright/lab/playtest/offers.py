"""Which cards a question lets a seat choose between, and what choosing one amounts to.

A verb says nothing about that, so a survey watches where each kind of move sends its card.
"""

import re
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.view import SeenPlace
from cardwright.engine.zones import Zone
from cardwright.lab.playtest.tally import Key

Way = Literal["taken", "drafted", "played"]
GAINING: tuple[Way, ...] = ("taken", "drafted")
Sort = tuple[str, str]  # of move: its verb, and where or why it is asked
Ways = Mapping[Sort, Way]
_PUT_AWAY = ("pile", "deck")


class Offer:
    """A question, with the cards that each of its moves names. It holds only while the question is open."""

    def __init__(self, question: Question, zones: Mapping[str, Zone]) -> None:
        self.question, self.moves, self.seat = question, question.moves, question.seat
        self._zones = zones

    def cards(self, move: Move) -> tuple[Card, ...]:
        """By name, among several, or as the card that the seat can see in a place or on a pile."""
        if move.card is not None:
            return (move.card,)
        if move.cards:
            so_far = self.question.so_far
            return move.cards if so_far is None else tuple(Counter(move.cards) - Counter(so_far.cards))
        where = move.source or move.aim
        card = self._card_at(where) if where else None
        return () if card is None else (card,)

    def sort(self, move: Move) -> Sort:
        """Every pick has the same verb, so its prompt tells it from the others."""
        question = self.question
        if question.choice is not None:
            return move.verb, _without_numbers(question.prompt)
        return move.verb, "" if question.at is None else question.at.name

    def by_way(self, ways: Ways) -> dict[Way, dict[Card, list[Move]]]:
        found: dict[Way, dict[Card, list[Move]]] = {}
        for move in self.moves:
            if way := ways.get(self.sort(move)):
                for card in dict.fromkeys(self.cards(move)):
                    found.setdefault(way, {}).setdefault(card, []).append(move)
        return found

    def only(self, moves: list[Move]) -> Question:
        """The same question, with fewer answers."""
        asked = self.question
        question = Question(asked.seat, moves, asked.prompt, asked.at)
        question.choice, question.so_far = asked.choice, asked.so_far
        return question

    def _card_at(self, where: str) -> Card | None:
        zone = self._zones.get(where)
        if zone is not None:
            seen = zone.seen_from(self.seat)
            return seen[-1] if zone.look == "pile" and seen else None
        name, _, number = where.rpartition("#")
        return SeenPlace(self._zones[name].places[int(number) - 1], self.seat).card


@dataclass
class _Chosen:
    seat: Seat
    sort: Sort
    card: Card
    lay: Zone | None  # before it was chosen, as far as can be told
    passed_on: bool  # it came from what another seat left
    to: Zone | None = None
    counted: bool = False  # a counter changed before the next question

    def way(self) -> Way | None:
        """None where the card is given up or aimed at, which says little or the opposite about its worth."""
        lay, to, seat = self.lay, self.to, self.seat
        if lay is None or (to is not None and to.owner not in (None, seat)):
            return None
        gained = to is not None and to.owner == seat
        spent = to is not None and to.look in _PUT_AWAY and not self.counted
        if lay.owner != seat and not gained:
            if lay.owner is not None or spent:
                return None
            return "taken" if to is None or to.look in _PUT_AWAY else "played"
        if lay.owner != seat:
            return "taken"
        return "drafted" if self.passed_on else None if spent else "played"


class Tracer:
    """Follows each chosen card through the events of a game, and counts what the choice amounted to."""

    def __init__(self, table: Table, counts: Counter[Key]) -> None:
        self._table, self._counts = table, counts
        self._zones = {zone.id: zone for zone in table.all_zones}
        self._open: list[_Chosen] = []
        self._fresh: list[_Chosen] = []  # since the last question
        self._left = deque[tuple[Seat, Counter[Card]]](maxlen=2 * len(table.seats))  # by the last few choices
        self._handed = Counter[Zone]()  # cards that others gave to each, since it was last chosen from

    def chose(self, offer: Offer, move: Move) -> None:
        seat, cards = offer.seat, move.cards or offer.cards(move)
        self.settle(seat)
        if move.open or not cards:
            return
        lay = self._where(offer, move, cards[0])
        held = Counter(lay.cards if lay is not None and lay.owner == seat else ())
        handed = lay is not None and self._handed.pop(lay, 0) >= held.total() > 1
        passed_on = handed and any(held == left for by, left in self._left if by != seat)
        self._left.append((seat, held - Counter(cards)))
        self._open.append(_Chosen(seat, offer.sort(move), cards[0], lay, passed_on))
        self._fresh.append(self._open[-1])

    def hear(self, event: Event) -> None:
        if event.kind == "ask":
            self._fresh = []
        elif event.kind == "turn":
            self.settle()
        elif event.kind == "count":
            for chosen in self._fresh:
                chosen.counted = True
        elif event.kind in ("give", "deal"):
            assert event.card is not None
            lay, to = self._zones[event.source], self._zones[event.to]
            self._moved(event.card, lay, to, event.kind == "deal" and not lay.face_up)

    def settle(self, seat: Seat | None = None) -> None:
        for chosen in [each for each in self._open if seat in (None, each.seat)]:
            self._open.remove(chosen)
            way = chosen.way()
            self._counts["way", (chosen.sort, way or "")] += 1
            if way in GAINING:
                self._counts["gained", chosen.card.id] += 1

    def _moved(self, card: Card, lay: Zone, to: Zone, by_chance: bool) -> None:
        if to.owner not in (None, lay.owner) and not (by_chance and lay.owner is None):
            self._handed[to] += 1
        # Drawing from one's own deck a card that one put there is not getting it.
        if by_chance and to.owner is not None and card in self._table.opening.cards[lay.place]:
            self._counts["dealt", card.id] += 1
        waiting = [each for each in self._open if each.card is card and each.to is None]
        if waiting and not by_chance:
            chosen = min(waiting, key=lambda each: each.seat != lay.owner)
            chosen.lay, chosen.to = lay, to

    def _where(self, offer: Offer, move: Move, card: Card) -> Zone | None:
        where = move.source or ("" if move.card or move.cards else move.aim)
        if where:
            return self._zones.get(where) or self._zones[where.rpartition("#")[0]]
        if offer.question.at is not None and card in offer.question.at.cards:
            return offer.question.at
        seen = [zone for zone in self._table.all_zones if card in zone.seen_from(offer.seat)]
        own = [zone for zone in seen if zone.owner == offer.seat and zone.look not in _PUT_AWAY]
        shared = [zone for zone in seen if zone.owner is None and zone.look not in _PUT_AWAY]
        return min(own or shared, key=lambda zone: zone.look != "hand", default=None)


def ways_from(counted: Mapping[tuple[Sort, str], int]) -> dict[Sort, Way]:
    """What each sort of move mostly amounts to."""
    ways: dict[Sort, Way] = {}
    for sort in dict.fromkeys(sort for sort, _ in counted):
        times = sum(count for (each, _), count in counted.items() if each == sort)
        # A draft's first pick is from a hand that nobody has passed on.
        shares: dict[Way, float] = {"taken": 0.5, "drafted": 0.3, "played": 0.5}
        for way, least in shares.items():
            if counted.get((sort, way), 0) >= least * times:
                ways.setdefault(sort, way)
    return ways


@lru_cache(maxsize=256)
def _without_numbers(prompt: str) -> str:
    return re.sub(r"\d+", "", prompt)
