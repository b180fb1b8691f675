"""What an experiment brings back: sums that are no bigger for more games."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardwright.lab.stats import Sums

Key = tuple[Any, ...]
MOST_HANDS = 20_000


class Moment(NamedTuple):
    """A game that can be played again, by its number, and the turn and seat to look at."""

    game: int
    turn: int = 0
    seat: int | None = None


class Hand(NamedTuple):
    """All the cards that one seat got in a game, by id, and how it did."""

    cards: tuple[int, ...]
    success: float
    margin: float  # its score, less the table's mean


@dataclass
class Tally:
    sums: defaultdict[Key, Sums] = field(default_factory=lambda: defaultdict(Sums))
    counts: Counter[Key] = field(default_factory=Counter)
    moments: dict[Key, Moment] = field(default_factory=dict)  # the first of each kind
    hands: list[Hand] = field(default_factory=list)  # the first so many

    def __add__(self, other: Tally) -> Tally:
        sums = defaultdict(Sums, self.sums)
        for key, more in other.sums.items():
            sums[key] = sums[key] + more
        hands = (self.hands + other.hands)[:MOST_HANDS]
        return Tally(sums, self.counts + other.counts, other.moments | self.moments, hands)

    def note(self, key: Key, moment: Moment) -> None:
        self.moments.setdefault(key, moment)

    def counted(self, name: str) -> dict[Any, int]:
        """The counts whose keys are (name, something), by that something, in order."""
        return dict(sorted((key[1], count) for key, count in self.counts.items() if key[0] == name))
