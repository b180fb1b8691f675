"""What an experiment brings back: sums that are no bigger for more games."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Key = tuple[Any, ...]


@dataclass
class Sums:
    """Enough to estimate sum(x) / sum(y), and its error, from one pair for each game."""

    games: int = 0
    x: float = 0.0
    y: float = 0.0
    xx: float = 0.0
    xy: float = 0.0
    yy: float = 0.0

    @classmethod
    def of(cls, hits: int, games: int) -> Sums:
        return cls(games, hits, games, hits, hits, games)

    def add(self, x: float, y: float = 1.0) -> None:
        self.games += 1
        self.x += x
        self.y += y
        self.xx += x * x
        self.xy += x * y
        self.yy += y * y

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            *(own + theirs for own, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def mean(self) -> float:
        return self.x / self.y if self.y else 0.0

    @property
    def scatter(self) -> float:
        """The sum of the games' squared distances from the mean."""
        return max(0.0, self.xx - 2 * self.mean * self.xy + self.mean**2 * self.yy)


class Moment(NamedTuple):
    """A game that can be played again, by its number, and the turn and seat to look at."""

    game: int
    turn: int = 0
    seat: int | None = None


@dataclass
class Tally:
    sums: defaultdict[Key, Sums] = field(default_factory=lambda: defaultdict(Sums))
    counts: Counter[Key] = field(default_factory=Counter)
    moments: dict[Key, Moment] = field(default_factory=dict)  # the first of each kind

    def __add__(self, other: Tally) -> Tally:
        sums = defaultdict(Sums, self.sums)
        for key, more in other.sums.items():
            sums[key] = sums[key] + more
        return Tally(sums, self.counts + other.counts, other.moments | self.moments)

    def note(self, key: Key, moment: Moment) -> None:
        self.moments.setdefault(key, moment)

    def counted(self, name: str) -> dict[Any, int]:
        """The counts whose keys are (name, something), by that something, in order."""
        return dict(sorted((key[1], count) for key, count in self.counts.items() if key[0] == name))
