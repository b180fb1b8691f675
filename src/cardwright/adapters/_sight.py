"""What a seat sees, as numbers and as text. All that changes comes from its `View` and its own question."""

import numpy as np
from numpy.typing import NDArray

from cardwright.engine.card import Card
from cardwright.engine.events import ANYWHERE, Event
from cardwright.engine.moves import Question
from cardwright.engine.table import Table
from cardwright.engine.view import SeenPlace, View
from cardwright.engine.zones import Zone

LARGEST_COUNT = 2.0**63
MOST_PLACES = 24  # of a row, in the vector; the text has them all
MOST_DEPTHS = 8
_OF_A_PLACE = ("card", "size", "face up", "turned", "laid by")


class Sight:
    """A vector of fixed length, with a name and bounds for each entry."""

    def __init__(self, table: Table, prompts: list[str], ordered_decks: set[str], has_choices: bool) -> None:
        self.names: list[str] = []
        self.low: list[float] = []
        self.high: list[float] = []
        keys = [card.key for card in table.box.cards]
        most = max(len(table.cards), sum(len(zone) for zone in table.opening.cards), 1)

        self._seat = self._entries([f"I am seat {seat}" for seat in table.seats])
        self._active = self._entries([f"turn of seat {seat}" for seat in table.seats])
        self._turn = self._entries(["turn number"], high=table.box.rules.max_turns)
        self._zones = [
            (
                zone.id,
                zone.name,
                zone.owner,
                self._entries([f"{zone.id} size", *(f"{zone.id} holds [{key}]" for key in keys)], high=most),
                self._entries([f"{zone.id} top [{key}]" for key in keys]) if zone.look == "pile" else None,
            )
            for zone in table.all_zones
        ]
        self._counters = [
            (each.id, each.name, each.owner, self._entries([each.id], -LARGEST_COUNT, LARGEST_COUNT))
            for each in table.all_counters
        ]
        self._prompts = {prompt: self._entries([f'asked "{prompt}"']) for prompt in prompts}
        self._other_prompt = self._entries(["asked something else"])

        # Entries below are there only in a game that needs them, so other games' vectors keep their length.
        self._ordered = [
            (
                zone,
                self._entries(
                    [f"{zone.id} depth {depth} card" for depth in range(MOST_DEPTHS)], high=len(keys)
                ),
            )
            for zone in table.all_zones
            if zone.id in ordered_decks
        ]
        self._placed = [
            (zone, self._place_entries(zone, most)) for zone in table.all_zones if zone.has_places
        ]
        picked = [f"picked [{key}]" for key in keys] + ["picked from", "picked to"] if has_choices else []
        self._picked = self._entries(picked, -LARGEST_COUNT, LARGEST_COUNT)
        self._decks = [zone for zone in table.all_zones if zone.look == "deck"]

    def vector(self, view: View, question: Question | None) -> NDArray[np.float32]:
        seen = np.zeros(len(self.names), np.float32)
        if view.seat >= 0:
            seen[self._seat + view.seat] = 1
        seen[self._active + view.active] = 1
        seen[self._turn] = view.turn
        for _, name, owner, size, top in self._zones:
            seen[size] = view.size(name, owner)
            cards = view.cards(name, owner)
            for card in cards:
                seen[size + 1 + card.id] += 1
            if cards and top is not None:
                seen[top + cards[-1].id] = 1
        for _, name, owner, place in self._counters:
            seen[place] = view.count(name, owner)
        for zone, first in self._ordered:
            for depth, card in view.order(zone.name, zone.owner).items():
                if depth < MOST_DEPTHS:
                    seen[first + depth] = card.id + 1
        for zone, firsts in self._placed:
            for first, each in zip(firsts, view.places(zone.name, zone.owner), strict=False):
                card_and_seat = (
                    each.card.id + 1 if each.card else 0,
                    0 if each.seat is None else each.seat + 1,
                )
                figures = [
                    card_and_seat[0],
                    len(each.cards),
                    each.face_up,
                    each.turned,
                    card_and_seat[1],
                    *each.counts.values(),
                ]
                seen[first : first + len(figures)] = figures
        if question is not None and (step := question.so_far):
            for order, card in enumerate(step.cards, 1):
                seen[self._picked + card.id] += order if step.verb == "order" else 1
            if step.amount is not None:
                seen[-2:] = step.amount, int(step.choice)
        if question is not None:
            seen[self._prompts.get(question.prompt, self._other_prompt)] = 1
        return seen

    def text(self, view: View, question: Question | None) -> str:
        lines = [f"Seat {view.seat}, in turn {view.turn}, which is seat {view.active}'s"]
        for label, name, owner, _, _ in self._zones:
            cards = view.cards(name, owner)
            unseen = view.size(name, owner) - len(cards)
            words = [_word(card) for card in cards] + ([f"{unseen} unseen"] if unseen else [])
            if words:
                lines.append(f"{label} = {' '.join(words)}")
        lines += [f"{label} = {view.count(name, owner)}" for label, name, owner, _ in self._counters]
        for zone in self._decks:
            if order := view.order(zone.name, zone.owner):
                lines.append(
                    f"{zone.id} by depth = " + " ".join(f"{at}:{_word(card)}" for at, card in order.items())
                )
        for zone, _ in self._placed:
            lines += [_place_line(each) for each in view.places(zone.name, zone.owner) if each.cards]
        if question is not None:
            lines.append(
                f"Asked: {question.prompt}" + (f" So far: {question.so_far.name}" if question.so_far else "")
            )
        return "\n".join(lines)

    def _place_entries(self, zone: Zone, cards: int) -> list[int]:
        places = range(1, 1 + (zone.rows * zone.columns or min(cards, MOST_PLACES)))
        parts = [*_OF_A_PLACE, *zone.card_counters]
        return [
            self._entries([f"{zone.id}#{number} {part}" for part in parts], -LARGEST_COUNT, LARGEST_COUNT)
            for number in places
        ]

    def _entries(self, names: list[str], low: float = 0, high: float = 1) -> int:
        """Add entries, and return the place of the first."""
        self.names += names
        self.low += [low] * len(names)
        self.high += [high] * len(names)
        return len(self.names) - len(names)


_FIELDS = ("seat", "source", "to", "target", "back", "card", "other", "cards", "amount", "total", "choice")


def line_for(event: Event) -> str:
    """Every part of an event, so that two which differ never read alike."""
    parts = [(name, getattr(event, name)) for name in _FIELDS]
    parts += [(name, at) for name, at in (("at", event.at), ("into", event.into)) if at != ANYWHERE]
    words = [f"{name}={_word(value)}" for name, value in parts if value not in (None, "", ())]
    return " ".join([event.kind, *words, repr(event.text)] if event.text else [event.kind, *words])


def _place_line(place: SeenPlace) -> str:
    cards = [
        (_word(card) if card else f"({back})") + " down" * (not up)
        for card, back, up in zip(place.cards, place.backs, place.ups, strict=True)
    ]
    marks = ["turned"] * place.turned + [f"{name} {count}" for name, count in place.counts.items() if count]
    return " ".join([place.id, "=", *cards, *marks, *([] if place.seat is None else [f"by {place.seat}"])])


def _word(value: object) -> str:
    if isinstance(value, tuple):
        return "".join(map(_word, value))
    return f"[{value.key}]" if isinstance(value, Card) else str(value)
