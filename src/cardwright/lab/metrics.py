"""The totals that a run of games leaves, and the named figures that come from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from cardwright.engine.options import option_name
from cardwright.engine.seats import Seat
from cardwright.errors import unknown
from cardwright.lab.stats import FALSE_ALARMS, Estimate, Sums, quick_mean, quick_share


@dataclass(frozen=True)
class Totals:
    """Whole numbers only, so that batches add up to exactly the same in any grouping."""

    endings: Counter[frozenset[Seat]]  # games, by who won them
    unfinished: int
    decisions: int
    turns: Sums
    scores: list[Sums]

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            self.endings + other.endings,
            self.unfinished + other.unfinished,
            self.decisions + other.decisions,
            self.turns + other.turns,
            [mine + theirs for mine, theirs in zip(self.scores, other.scores, strict=True)],
        )

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def seats(self) -> range:
        return range(len(self.scores))

    def win_rate(self, seat: Seat) -> Estimate:
        return quick_share(self._sums(lambda winners: seat in winners).x, self.games)

    def won_by(self, count: int) -> Estimate:
        """The share of games with this many winners."""
        return quick_share(self._sums(lambda winners: len(winners) == count).x, self.games)

    def mean_score(self, seat: Seat) -> Estimate:
        return quick_mean(self.scores[seat])

    def mean_turns(self) -> Estimate:
        return quick_mean(self.turns)

    def stalled(self) -> Estimate:
        return quick_share(self.unfinished, self.games)

    def mean_win_rate(self) -> Estimate:
        # Games that have not come up may have any number of winners, up to all the seats.
        seats = len(self.seats)
        winners = quick_mean(replace(self._sums(len), least=0, most=seats))
        return Estimate(winners.value / seats, max(0, winners.low / seats), min(1, winners.high / seats))

    def seat_gap(self) -> Estimate:
        """The best seat's win rate less the worst's. The interval allows for having picked that pair."""
        pairs = list(permutations(self.seats, 2))
        if not pairs:
            return Estimate(0.0, 0.0, 0.0)
        leads = [
            quick_mean(self._sums(partial(_lead, *pair)), 2 * FALSE_ALARMS / len(pairs)) for pair in pairs
        ]
        return Estimate(
            max(lead.value for lead in leads),
            max(0.0, *(lead.low for lead in leads)),
            min(1.0, max(lead.high for lead in leads)),
        )

    def _sums(self, value: Callable[[frozenset[Seat]], int]) -> Sums:
        return Sums.of_values([(value(winners), games) for winners, games in self.endings.items()])


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    of: Callable[[Totals], Estimate]
    is_share: bool = True
    is_mean: bool = True  # of something in each game, so that batches can be averaged


def metrics_for(players: int) -> dict[str, Metric]:
    """By name. Names count seats from 1, as people do."""
    seats = range(players)
    metrics = [
        Metric("win_rate", "Win rate, over all seats", Totals.mean_win_rate),
        *[Metric(f"win_rate:{s + 1}", f"Seat {s + 1} wins", partial(Totals.win_rate, seat=s)) for s in seats],
        Metric("seat_gap", "Best seat less worst", Totals.seat_gap, is_mean=False),
        Metric("nobody_wins", "Nobody wins", partial(Totals.won_by, count=0)),
        Metric("everybody_wins", "Everybody wins", partial(Totals.won_by, count=players)),
        Metric("unfinished", "Unfinished", Totals.stalled),
        Metric("mean_turns", "Turns in a game", Totals.mean_turns, is_share=False),
        *[
            Metric(f"score:{s + 1}", f"Seat {s + 1} scores", partial(Totals.mean_score, seat=s), False)
            for s in seats
        ],
    ]
    return {metric.name: metric for metric in metrics}


def metric_named(name: str, players: int) -> Metric:
    metrics = metrics_for(players)
    found = metrics.get(option_name(name))
    if found is None:
        raise unknown("metric", name, metrics)
    return found


def _lead(seat: Seat, rival: Seat, winners: frozenset[Seat]) -> int:
    return (seat in winners) - (rival in winners)
