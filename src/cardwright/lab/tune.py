"""Finds the smallest change to a game that meets some goals.

Every candidate starts with a few games, all on the same deals. The leader is the smallest change
that may yet meet the goals, or else the nearest miss. It plays more games and has its neighbours
tried, until a leader has played them all and has no neighbour left to try. Fresh deals then check it,
since the best of many on one set of deals is flattered by them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf, prod
from random import Random

from cardwright.engine.box import Box
from cardwright.engine.options import Value
from cardwright.engine.table import Table
from cardwright.errors import InputError
from cardwright.lab.batches import LARGEST_BATCH, Workers
from cardwright.lab.knobs import Goal, Knob, changed
from cardwright.lab.metrics import Totals
from cardwright.lab.players import policies_for
from cardwright.lab.simulate import simulation
from cardwright.library.faults import blaming_designers
from cardwright.support.workers import Progress

WHOLE_GRID = 64  # a grid up to this size is tried in full
SCATTERED = 16  # in a bigger one, the random starting points
MOST_TRIALS = 300
FIRST_GAMES = 100  # or a sixteenth of all, if that is more
GROWTH = 4
BENEFIT_OF_DOUBT = 1.5  # an unfinished trial's interval is widened by this, to 3 standard errors
EFFORT = 60  # the search may play this many times the games of one finished trial

Point = tuple[Value, ...]  # a value for each knob


@dataclass
class Trial:
    values: dict[str, Value]
    box: Box
    size: tuple[int, float]  # of the change: how many things, then how far
    totals: Totals


@dataclass(frozen=True)
class Tuning:
    best: Trial
    met: bool  # on the fresh deals, within error
    before: Totals  # the game as it stands, on the fresh deals
    after: Totals
    trials: list[Trial]  # the best first
    refused: list[tuple[dict[str, Value], str]]  # what the rules would not take, and why
    possible: int


class Tuner:
    def __init__(
        self,
        box: Box,
        bots: Sequence[str],
        knobs: Sequence[Knob],
        goals: Sequence[Goal],
        seed: int,
        games: int,
        workers: Workers,
        progress: Progress | None = None,
        training: Progress | None = None,
    ) -> None:
        self._box, self._bots, self._knobs, self._goals = box, bots, knobs, goals
        self._seed, self._games, self._workers, self._progress = seed, games, workers, progress
        self._possible = prod(len(knob.values) for knob in knobs)
        self._trials: dict[Point, Trial] = {}
        self._refused: dict[Point, str] = {}
        self._played = 0
        self._training = training
        # One training serves every candidate. Only the best is learnt afresh, to be checked.
        self._policies = policies_for(box, bots, workers, training)

    def tune(self) -> Tuning:
        self._try(self._starting_points())
        if not self._trials:
            raise InputError(f"The rules take none of those values. {next(iter(self._refused.values()))}")
        best = self._search()
        fresh = range(self._games, 2 * self._games)
        [before] = [after] = self._play([self._box], fresh, later=int(best.size[0] > 0))
        if best.size[0]:
            self._policies = policies_for(best.box, self._bots, self._workers, self._training)
            [after] = self._play([best.box], fresh, later=0)
        return Tuning(
            best=best,
            met=all(goal.met_by(goal.metric.of(after)) for goal in self._goals),
            before=before,
            after=after,
            trials=sorted(self._trials.values(), key=lambda trial: (trial is not best, self._rank(trial))),
            refused=[(self._named(point), why) for point, why in self._refused.items()],
            possible=self._possible,
        )

    def _starting_points(self) -> Iterable[Point]:
        if self._possible <= WHOLE_GRID:
            return product(*(knob.values for knob in self._knobs))
        luck = Random(self._seed)
        scattered = [tuple(luck.choice(knob.values) for knob in self._knobs) for _ in range(SCATTERED)]
        return [tuple(knob.nearest() for knob in self._knobs), *scattered]

    def _search(self) -> Trial:
        while True:
            point, leader = min(self._trials.items(), key=lambda each: self._rank(each[1]))
            if self._played > EFFORT * self._games:
                finished = [trial for trial in self._trials.values() if trial.totals.games == self._games]
                if finished:
                    return min(finished, key=self._rank)
            elif self._try(self._worth_trying(point, leader)):
                continue
            played = leader.totals.games
            if played == self._games:
                return leader
            leader.totals += self._play([leader.box], range(played, min(played * GROWTH, self._games)))[0]

    def _worth_trying(self, point: Point, leader: Trial) -> Iterable[Point]:
        """Near a miss, anything. Near a success that has played all its games, what could outrank it."""
        if self._rank(leader)[0]:
            return self._neighbours(point)
        if leader.totals.games < self._games:
            return []
        biggest = (leader.size[0], inf) if self._miss(leader, 0.0) else leader.size
        return [near for near in self._neighbours(point) if self._size(near) < biggest]

    def _size(self, point: Point) -> tuple[int, float]:
        distances = [knob.distance(value) for knob, value in zip(self._knobs, point, strict=True)]
        return len(distances) - distances.count(0), sum(distances)

    def _neighbours(self, point: Point) -> Iterable[Point]:
        for place, knob in enumerate(self._knobs):
            for value in knob.around(point[place]):
                yield (*point[:place], value, *point[place + 1 :])

    def _rank(self, trial: Trial) -> tuple[float, int, float, float]:
        """Best first: meets the goals within error, changes few things, meets them squarely, changes little.

        Were the smallest change within error taken, it would lie at the error's edge, and would fail on
        fresh deals half the time.
        """
        things, distance = trial.size
        if trial.totals.games < self._games:
            return self._miss(trial, BENEFIT_OF_DOUBT), things, self._miss(trial, 0.5), distance
        return self._miss(trial, 1.0), things, self._miss(trial, 0.0), distance

    def _miss(self, trial: Trial, doubt: float) -> float:
        """How far it is from the goals, allowing it this many margins of error."""
        miss = 0.0
        for goal in self._goals:
            figure = goal.metric.of(trial.totals)
            # In the end, a bound has to be seen to hold.
            allowed = doubt if goal.sign == "=" or trial.totals.games < self._games else 0.0
            below, above = figure.value - figure.low, figure.high - figure.value
            miss += goal.miss(figure.value - allowed * below, figure.value + allowed * above)
        return miss

    def _try(self, points: Iterable[Point]) -> bool:
        """Give each new point its first games. False if none was new."""
        boxes: dict[Point, Box] = {}
        for point in dict.fromkeys(points):
            if (
                point in self._trials
                or point in self._refused
                or len(self._trials) + len(boxes) >= MOST_TRIALS
            ):
                continue
            try:
                with blaming_designers():
                    box = changed(self._box, self._knobs, point)
                    box.warnings = Table(box).game.warnings()
                boxes[point] = box
            except InputError as refusal:
                self._refused[point] = str(refusal)
        first = range(min(self._games, max(FIRST_GAMES, -(-self._games // GROWTH**2))))
        for (point, box), totals in zip(boxes.items(), self._play(list(boxes.values()), first), strict=True):
            self._trials[point] = Trial(self._named(point), box, self._size(point), totals)
        return bool(boxes)

    def _play(self, boxes: list[Box], games: range, later: int = 3) -> list[Totals]:
        """`later` is a guess, for the progress bar, at the finished trials' worth of games still to come."""

        def report(played: int, in_all: int) -> None:
            if self._progress is not None:
                self._progress(self._played + played, self._played + in_all + later * self._games)

        batch = min(LARGEST_BATCH, -(-len(games) // (2 if len(boxes) > 2 else 16)))
        jobs = [simulation(box, self._bots, self._seed, games, batch, self._policies) for box in boxes]
        totals = self._workers.run_all(jobs, report)
        self._played += len(boxes) * len(games)
        return totals

    def _named(self, point: Point) -> dict[str, Value]:
        return {knob.name: value for knob, value in zip(self._knobs, point, strict=True)}
