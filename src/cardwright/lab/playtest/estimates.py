"""Intervals that take whole games as the independent unit. `risk` is the chance that one misses."""

from __future__ import annotations

from math import inf, sqrt

from scipy.special import betaincinv, ndtri, stdtrit

from cardwright.lab.playtest.tally import Sums
from cardwright.lab.stats import Estimate

FALSE_ALARMS = 0.05  # the chance that any interval in a whole report misses


def share(sums: Sums, risk: float) -> Estimate:
    """Clopper and Pearson's interval, for the number of independent tries that the games are worth."""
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
    if sums.games < 2 or not sums.y:
        return Estimate(sums.mean, -inf, inf)
    error = sqrt((sums.scatter + padding) * sums.games / (sums.games - 1)) / sums.y
    reach = -float(stdtrit(sums.games - 1, risk / 2)) * error
    return Estimate(sums.mean, sums.mean - reach, sums.mean + reach)


def difference(sums: Sums, risk: float) -> Estimate:
    """Between two chances. It is padded, since a few games that all agree do not prove that all would."""
    found = mean(sums, risk, padding=float(ndtri(risk / 2)) ** 2 / 2)
    return Estimate(
        max(-1.0, min(1.0, found.value)), max(-1.0, min(1.0, found.low)), min(1.0, max(-1.0, found.high))
    )


def turned_round(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.value, -estimate.high, -estimate.low)
