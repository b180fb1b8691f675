"""Sums, and the confidence intervals that come from them. Whole games are the independent unit.

`risk` is the chance that an interval misses. SciPy takes a quarter of a second to import, so it comes late,
and the two intervals that `simulate` gives do without it.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist

FALSE_ALARMS = 0.05  # the chance that any interval in a whole report misses


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def to_json(self) -> dict[str, float]:
        return {"value": self.value, "low": self.low, "high": self.high}


@dataclass
class Sums:
    """Enough to estimate sum(x) / sum(y), and its error, from one pair for each game."""

    games: int = 0
    x: float = 0
    y: float = 0
    xx: float = 0
    xy: float = 0
    yy: float = 0

    @classmethod
    def of(cls, hits: int, games: int) -> Sums:
        return cls(games, hits, games, hits, hits, games)

    @classmethod
    def of_values(cls, counted: Collection[tuple[int, int]]) -> Sums:
        """From each value and its number of games. Whole numbers add up the same in any grouping."""
        games, total = sum(times for _, times in counted), sum(x * times for x, times in counted)
        return cls(games, total, games, sum(x * x * times for x, times in counted), total, games)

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
        x, y = self.x, self.y
        return max(0.0, (self.xx * y * y - 2 * x * y * self.xy + x * x * self.yy) / (y * y)) if y else self.xx


def share(sums: Sums, risk: float) -> Estimate:
    """Clopper and Pearson's interval, for the number of independent tries that the games are worth."""
    from scipy.special import betaincinv

    if not sums.y:
        return Estimate(0.0, 0.0, 1.0)
    value = sums.mean
    tries = float(sums.games)
    if sums.scatter > 1e-9:
        tries = min(value * (1 - value) * sums.y**2 / sums.scatter, max(sums.y, tries))
    hits, misses = value * tries, (1 - value) * tries
    low = float(betaincinv(hits, misses + 1, risk / 2)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - risk / 2)) if misses > 0 else 1.0
    return Estimate(value, low, high)


def mean(sums: Sums, risk: float, padding: float = 0.0) -> Estimate:
    """Student's interval for a mean or a ratio, with `padding` added to the scatter."""
    from scipy.special import stdtrit

    if sums.games < 2 or not sums.y:
        return Estimate(sums.mean, -inf, inf)
    error = sqrt((sums.scatter + padding) * sums.games / (sums.games - 1)) / sums.y
    reach = -float(stdtrit(sums.games - 1, risk / 2)) * error
    return Estimate(sums.mean, sums.mean - reach, sums.mean + reach)


def difference(sums: Sums, risk: float) -> Estimate:
    """Between two chances. It is padded, since a few games that all agree do not prove that all would."""
    found = mean(sums, risk, padding=_z(risk) ** 2 / 2)
    return Estimate(
        max(-1.0, min(1.0, found.value)), max(-1.0, min(1.0, found.low)), min(1.0, max(-1.0, found.high))
    )


def turned_round(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.value, -estimate.high, -estimate.low)


def quick_share(hits: float, tries: int) -> Estimate:
    """Wilson's interval, which stays honest for shares near 0 and 1."""
    z = _z(FALSE_ALARMS)
    value, pull = hits / tries, z * z / tries
    centre = (value + pull / 2) / (1 + pull)
    reach = z * sqrt(value * (1 - value) / tries + pull / (4 * tries)) / (1 + pull)
    return Estimate(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def quick_mean(sums: Sums, risk: float = FALSE_ALARMS) -> Estimate:
    """The normal interval."""
    reach = _z(risk) * sqrt(sums.scatter / max(1, sums.games - 1) / sums.games)
    return Estimate(sums.mean, sums.mean - reach, sums.mean + reach)


def _z(risk: float) -> float:
    return -NormalDist().inv_cdf(risk / 2)
