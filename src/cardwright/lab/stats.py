"""Estimates with their uncertainty. Every interval here is a 95% one."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

Z = 1.959964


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


def share(hits: float, tries: int, z: float = Z) -> Estimate:
    """Wilson's interval, which stays honest for shares near 0 and 1."""
    value, pull = hits / tries, z * z / tries
    centre = (value + pull / 2) / (1 + pull)
    reach = z * sqrt(value * (1 - value) / tries + pull / (4 * tries)) / (1 + pull)
    return Estimate(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def mean(total: float, squares: float, count: int, z: float = Z) -> Estimate:
    """From the sum of `count` values and the sum of their squares."""
    value = total / count
    variance = max(0, count * squares - total * total) / (count * max(1, count - 1))
    reach = z * sqrt(variance / count)
    return Estimate(value, value - reach, value + reach)
