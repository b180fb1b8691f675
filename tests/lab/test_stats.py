"""The intervals miss no more often than they say, even where the usual approximations fail."""

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from cardwright.lab.playtest.findings import judged
from cardwright.lab.playtest.tally import Moment, Tally
from cardwright.lab.stats import Estimate, Sums, difference, share


def sums_of(values):
    sums = Sums()
    for value in values:
        sums.add(value)
    return sums


@pytest.mark.parametrize(("hits", "games"), [(0, 50), (1, 50), (20, 50), (50, 50), (3, 10_000)])
def test_a_share_of_games_gets_the_exact_interval(hits, games):
    exact, found = binomtest(hits, games).proportion_ci(0.999), share(Sums.of(hits, games), 0.001)
    assert (found.low, found.high) == pytest.approx((exact.low, exact.high), abs=1e-6)


def test_seats_that_win_together_count_as_one_game():
    together = sums_of([1.0, 0.0] * 50)
    assert share(together, 0.05) == share(Sums.of(50, 100), 0.05)


@pytest.mark.parametrize("games", [10, 100, 1000])
@pytest.mark.parametrize("chance", [0.002, 0.02, 0.2, 0.5])
def test_a_paired_difference_is_covered_even_if_it_seldom_shows(games, chance):
    missed = [hits for hits in range(games + 1) if not difference(Sums.of(hits, games), 0.001).covers(chance)]
    assert binom.pmf(missed, games, chance).sum() <= 0.001


@pytest.mark.parametrize("games", [20, 200])
@pytest.mark.parametrize("chance", [0.01, 0.1, 0.5])
def test_several_tries_in_a_game_that_go_the_same_way_are_covered(games, chance):
    """As when one deal is forked three times, or its seats win together."""
    luck, missed = np.random.default_rng(1), np.zeros(2)
    for _ in range(300):
        sums = Sums()
        for tries, hit in zip(luck.integers(1, 4, games), luck.random(games) < chance, strict=True):
            sums.add(int(tries * hit), int(tries))
        missed += [not interval(sums, 0.05).covers(chance) for interval in (share, difference)]
    assert missed.max() <= binom.ppf(0.999, 300, 0.05)


@pytest.mark.parametrize(
    ("size", "status"),
    [
        (Estimate(0.10, 0.02, 0.18), "found"),
        (Estimate(0.10, -0.01, 0.21), "unsure"),
        (Estimate(0.04, 0.01, 0.07), "unsure"),
        (Estimate(0.02, 0.01, 0.03), "sound"),
    ],
)
def test_a_finding_must_be_both_sure_and_big(size, status):
    assert judged(size, 0.05) == status


def test_tallies_add_up_and_keep_the_first_example():
    values, halves = np.random.default_rng(1).integers(0, 9, 40).tolist(), [Tally(), Tally()]
    for game, value in enumerate(values):
        halves[game // 20].sums["x",].add(value)
        halves[game // 20].note(("x",), Moment(game))
    whole = halves[0] + halves[1]
    assert whole.sums["x",] == sums_of(values)
    assert whole.sums["x",].scatter == pytest.approx(np.var(values) * 40)
    assert whole.moments["x",].game == 0
