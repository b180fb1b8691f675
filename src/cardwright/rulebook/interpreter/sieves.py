"""Which cards pass a test, remembered, where it reads only their cells and a few other numbers."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.seats import EVERYONE
from cardwright.rulebook.interpreter.core import Number, Scope, Test, Thing, number_thing

MOST_CARDS: Final = 1_000
MOST_FIXED: Final = 3
_RANGE: Final = 1 << 16  # of each fixed number, for them all to make one key
_MOST_KEYS: Final = 1_000


@final
class Sieve:
    def __init__(self, slot: int, test: Test, fixed: list[tuple[int, Number]], cards: int) -> None:
        self.slot = slot
        self.test = test
        self.fixed = fixed
        self.first = fixed[0][1] if fixed else None
        self.second = fixed[1][1] if fixed[1:] else None
        self.third = fixed[2][1] if fixed[2:] else None
        self.cards = cards
        self.known: dict[int, list[bool | None]] = {}

    def verdicts(self, scope: Scope) -> list[bool | None]:
        """By card, as things stand. `passes` fills each in when it is first needed."""
        first = 0 if self.first is None else self.first.get(scope)
        second = 0 if self.second is None else self.second.get(scope)
        third = 0 if self.third is None else self.third.get(scope)
        if not 0 <= first | second | third < _RANGE:
            return [None] * self.cards
        key = first + (second + third * _RANGE) * _RANGE
        found = self.known.get(key)
        if found is None:
            found = [None] * self.cards
            if len(self.known) < _MOST_KEYS:
                self.known[key] = found
        return found

    def passes(self, scope: Scope, verdicts: list[bool | None], card: Card) -> bool:
        verdict = verdicts[card.id]
        return self._judge(scope, verdicts, card) if verdict is None else verdict

    def _judge(self, scope: Scope, verdicts: list[bool | None], card: Card) -> bool:
        for slot, number in self.fixed:
            scope.slots[slot] = number_thing(number.get(scope))
        scope.slots[self.slot] = Thing(card, None, None, EVERYONE)
        verdict = verdicts[card.id] = self.test.holds(scope)
        return verdict
