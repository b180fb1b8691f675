"""How often does a 95% interval hold the truth? The worst case of each kind is shown.

    python benchmarks/intervals.py

The runs are drawn from the games of tests/lab/test_coverage.py, whose odds are known.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.stats import binom

sys.path.insert(0, str(Path(__file__).parents[1]))

from cardwright.lab.stats import Estimate, Sums, difference, quick_share, share
from tests.lab.test_coverage import GAMES, METRICS, totals, truths

SIZES = (10, 100, 1000)  # games in a run
RUNS = 1000
YES_OR_NO: dict[str, Callable[[int, int], Estimate]] = {
    "simulate, a yes or no": quick_share,
    "playtest, a share": lambda hits, games: share(Sums.of(hits, games), 0.05),
    "playtest, a paired difference": lambda hits, games: difference(Sums.of(hits, games), 0.05),
}

Case = tuple[str, float, str]  # the kind of interval, its coverage, and where


def exactly() -> Iterator[Case]:
    for kind, interval in YES_OR_NO.items():
        for games in SIZES:
            hits = np.arange(games + 1)
            low, high = np.array(
                [(each.low, each.high) for each in map(interval, hits, [games] * len(hits))]
            ).T
            for chance in np.geomspace(1e-4, 0.5, 150):
                held = binom.pmf(hits, games, chance)[(low <= chance) & (chance <= high)].sum()
                yield kind, held, f"a chance of {chance:.2%}, {games} games"


def by_simulation() -> Iterator[Case]:
    luck = np.random.default_rng(1)
    for game, endings in GAMES.items():
        truth = truths(endings)
        for games in SIZES:
            draws = luck.multinomial(games, [ending[0] for ending in endings], RUNS)
            runs = [totals(endings, counts) for counts in draws]
            for name, metric in METRICS.items():
                held = sum(metric.of(run).covers(truth[name]) for run in runs) / RUNS
                kind = f"simulate, {name.partition(':')[0]}" + f", {games} games" * (not metric.is_share)
                yield kind, held, f"{game}, {games} games"


def main() -> None:
    cases = defaultdict(list)
    for kind, held, where in (*exactly(), *by_simulation()):
        cases[kind].append((held, where))
    for kind, found in cases.items():
        held, where = min(found)
        print(f"{kind}: {held:.1%} ({where})")


if __name__ == "__main__":
    main()
