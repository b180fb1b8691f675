"""Every figure's interval holds the truth 19 times in 20, in runs drawn from games whose odds are known."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom

from cardwright.lab.compare import BLOCKS, _row
from cardwright.lab.metrics import Totals, metrics_for
from cardwright.lab.stats import Sums, mean, quick_mean, quick_share

# Each ending is its chance, its winners, its turns and the first seat's score.
GAMES = {
    "all win together, rarely": [(0.99, (), 5, 0), (0.01, (0, 1, 2), 9, 1)],
    "one wins, rarely": [(0.97, (), 5, 2), (0.02, (0,), 5, 40), (0.01, (2,), 6, 3)],
    "all lose together, rarely": [(0.98, (0, 1, 2), 7, 9), (0.02, (), 30, -20)],
    "an even race": [(1 / 3, (seat,), 10 + seat, 5 - seat) for seat in range(3)],
    "a lopsided race": [(0.6, (0,), 3, 8), (0.3, (1,), 4, 2), (0.1, (1, 2), 12, 0)],
}
METRICS = metrics_for(3)
RUNS = 400
MOST_MISSES = binom.ppf(0.999, RUNS, 0.05)


def totals(endings, counts):
    def sums(part):
        return Sums.of_values([(ending[part], int(n)) for ending, n in zip(endings, counts, strict=True)])

    won = Counter({frozenset(ending[1]): int(n) for ending, n in zip(endings, counts, strict=True) if n})
    return Totals(won, 0, 0, sums(2), [sums(3)] * 3)


def truths(endings):
    endless = totals(endings, [round(ending[0] * 3 * 10**9) for ending in endings])
    return {name: metric.of(endless).value for name, metric in METRICS.items()}


@pytest.mark.slow
@pytest.mark.parametrize("games", [10, 100, 1000])
@pytest.mark.parametrize("game", GAMES)
def test_every_figure_of_a_simulation(game, games):
    endings, missed = GAMES[game], Counter()
    truth = truths(endings)
    for counts in np.random.default_rng(1).multinomial(games, [ending[0] for ending in endings], RUNS):
        run = totals(endings, counts)
        for name, metric in METRICS.items():
            # No interval can allow for a score or a length of a size that never came up.
            if metric.is_share or counts.all():
                missed[name] += not metric.of(run).covers(truth[name])
    assert max(missed.values()) <= MOST_MISSES, missed


@pytest.mark.slow
@pytest.mark.parametrize("name", ["win_rate", "win_rate:1", "seat_gap", "mean_turns"])
def test_a_comparison(name):
    luck, pair = np.random.default_rng(1), [GAMES["all win together, rarely"], GAMES["one wins, rarely"]]
    truth, missed = truths(pair[1])[name] - truths(pair[0])[name], 0
    for _ in range(100):
        blocks = [
            [totals(endings, counts) for counts in luck.multinomial(10, [e[0] for e in endings], BLOCKS)]
            for endings in pair
        ]
        missed += not _row(METRICS[name], METRICS[name], *blocks, 0.05).difference.covers(truth)
    assert missed <= binom.ppf(0.999, 100, 0.05)


@pytest.mark.parametrize("games", [5, 30, 100, 1000])
def test_a_yes_or_no_at_every_chance(games):
    """Exactly, and not by simulation."""
    hits = np.arange(games + 1)
    counted = [Sums.of_values([(1, hit), (0, games - hit)]) for hit in hits]
    for intervals in (
        [quick_share(hit, games) for hit in hits],
        [quick_mean(sums) for sums in counted],
        [mean(sums, 0.05, step=1) for sums in counted],
    ):
        low, high = np.array([(each.low, each.high) for each in intervals]).T
        for chance in np.geomspace(1e-4, 0.5, 150):
            assert binom.pmf(hits, games, chance)[(low <= chance) & (chance <= high)].sum() >= 0.935
