"""What a seat sees, as numbers and as text. All that changes comes from its `View` and its own question."""

import numpy as np
from numpy.typing import NDArray

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.moves import Question
from cardwright.engine.table import Table
from cardwright.engine.view import View

LARGEST_COUNT = 2.0**63


class Sight:
    """A vector of fixed length, with a name and bounds for each entry."""

    def __init__(self, table: Table, prompts: list[str]) -> None:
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
        if question is not None:
            lines.append(f"Asked: {question.prompt}")
        return "\n".join(lines)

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
    words = [f"{name}={_word(value)}" for name, value in parts if value not in (None, "", ())]
    return " ".join([event.kind, *words, repr(event.text)] if event.text else [event.kind, *words])


def _word(value: object) -> str:
    if isinstance(value, tuple):
        return "".join(map(_word, value))
    return f"[{value.key}]" if isinstance(value, Card) else str(value)
