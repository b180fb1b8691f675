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

    def less(self, amount: float) -> Estimate:
        return Estimate(self.value - amount, self.low - amount, self.high - amount)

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
    least: float = inf  # of any one game's x, where that is known
    most: float = -inf

    @classmethod
    def of(cls, hits: int, games: int) -> Sums:
        return cls(games, hits, games, hits, hits, games)

    @classmethod
    def of_values(cls, counted: Collection[tuple[int, int]]) -> Sums:
        """From each value and its number of games. Whole numbers add up the same in any grouping."""
        games, total = sum(times for _, times in counted), sum(x * times for x, times in counted)
        squares, seen = sum(x * x * times for x, times in counted), [x for x, times in counted if times]
        return cls(
            games, total, games, squares, total, games, min(seen, default=inf), max(seen, default=-inf)
        )

    def add(self, x: float, y: float = 1.0) -> None:
        self.games += 1
        self.x += x
        self.y += y
        self.xx += x * x
        self.xy += x * y
        self.yy += y * y
        if x < self.least:
            self.least = x
        if x > self.most:
            self.most = x

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.games + other.games,
            self.x + other.x,
            self.y + other.y,
            self.xx + other.xx,
            self.xy + other.xy,
            self.yy + other.yy,
            min(self.least, other.least),
            max(self.most, other.most),
        )

    @property
    def spread(self) -> float:
        return max(0.0, self.most - self.least)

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


def mean(sums: Sums, risk: float, step: float | None = None) -> Estimate:
    """Student's interval for a mean or a ratio. See `_padding` for `step`."""
    from scipy.special import stdtrit

    if sums.games < 2 or not sums.y:
        return Estimate(sums.mean, -inf, inf)
    error = sqrt((sums.scatter + _padding(sums, risk, step)) * sums.games / (sums.games - 1)) / sums.y
    reach = -float(stdtrit(sums.games - 1, risk / 2)) * error
    return Estimate(sums.mean, sums.mean - reach, sums.mean + reach)


def difference(sums: Sums, risk: float) -> Estimate:
    """Between two chances. All the tries in one game may go the same way."""
    found = mean(sums, risk, step=max(1.0, sums.yy / sums.y) if sums.y else 1.0)
    return Estimate(
        max(-1.0, min(1.0, found.value)), max(-1.0, min(1.0, found.low)), min(1.0, max(-1.0, found.high))
    )


def turned_round(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.value, -estimate.high, -estimate.low)


def quick_share(hits: float, tries: int) -> Estimate:
    """Wilson's interval with a continuity correction, without which it misses too often near 0 and 1."""
    z = _z(FALSE_ALARMS)
    pull = z * z / tries

    def end(near: float, side: int) -> float:
        if not 0 < near < 1:
            return float(side > 0)
        return (near + pull / 2 + side * z * sqrt(near * (1 - near) / tries + pull / (4 * tries))) / (
            1 + pull
        )

    return Estimate(hits / tries, end((hits - 0.5) / tries, -1), end((hits + 0.5) / tries, 1))


def quick_mean(sums: Sums, risk: float = FALSE_ALARMS) -> Estimate:
    """The normal interval, for a mean of whole numbers."""
    scatter = sums.scatter + _padding(sums, risk, max(1.0, sums.spread))
    reach = _z(risk) * sqrt(scatter / max(1, sums.games - 1) / sums.games)
    return Estimate(sums.mean, sums.mean - reach, sums.mean + reach)


def _padding(sums: Sums, risk: float, step: float | None) -> float:
    """The scatter of a few more games, each `step` from the rest: by default, as far apart as any two were.

    Where something is rare, a run that has too few of it also has too little scatter, and so is surest
    just when it is most wrong. This is Agresti and Coull's remedy, for a mean.
    """
    return (_z(risk) * (sums.spread if step is None else step)) ** 2 * 0.75


def _z(risk: float) -> float:
    return -NormalDist().inv_cdf(risk / 2)
