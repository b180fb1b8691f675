"""Training a policy, in rounds.

In each round a fixed number of pupils start from the same weights, play their own games and learn from them,
and their weights are averaged (local SGD). What a pupil does depends only on the seed, the round and its own
number, so the result is the same wherever the pupils run.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from math import sqrt
from statistics import fmean, pstdev
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from cardwright.bots.learned.bot import SHARPNESS
from cardwright.bots.learned.descent import Pace, learn
from cardwright.bots.learned.mind import Mind
from cardwright.bots.learned.policy import WIDTH, Edge, Policy, Weights, shapes
from cardwright.bots.learned.selfplay import Moment, SelfPlay
from cardwright.engine.box import Box
from cardwright.support.workers import Progress

Task: TypeAlias = Callable[[Box, int, range], list[Any]]  # given a seed, it gives something for each number
Spread: TypeAlias = Callable[[Task, range], list[Any]]  # runs a task on the box and seed, wherever it likes

PUPILS = 4
WORK = 260_000  # for each unit of budget, as `SelfPlay` counts it
LESSON = 125_000  # one pupil's work in one round
FEWEST_ROUNDS = 40
MOST_TRAITS = 50_000
RATE = 0.005
MOMENTUM = 0.6  # the share of one round's change that is made again in the next
FIRST_CURIOSITY, LAST_CURIOSITY = 0.03, 0.005
NEW_TRAIT = 0.1  # the size of its first weights
QUIET = 0.3  # scales the first weights of the last layers, so that it starts with no opinions
_TRIAL_GAMES = range(10, 250)  # for each pupil, against `random`
_TRIAL_WORK = 400_000
_OWN_DEALS = 1 << 62  # added to the seed, so that no deal is met again in a simulation


@dataclass(frozen=True)
class Lesson:
    """What one pupil brings back."""

    rows: Any  # of the traits that it met
    changes: Weights
    squares: Weights
    unknown: list[str]
    leads: list[float]
    games: int
    work: int


def train(box: Box, seed: int, budget: int, spread: Spread, progress: Progress) -> Policy:
    luck = np.random.default_rng(seed)
    weights = {name: _noise(luck, shape, 1 / sqrt(max(1, shape[0]))) for name, shape in shapes(0).items()}
    for name in ("aim", "context", "outlook"):
        weights[name] *= QUIET
    squares = {name: np.zeros(len(array), np.float32) for name, array in weights.items()}
    policy, work, in_all, first = Policy([], weights), 0, budget * WORK, 0
    # A short training has shorter lessons, since it needs rounds more than it needs games.
    lesson = min(LESSON, in_all // (PUPILS * FEWEST_ROUNDS))
    drift: Weights = {}
    while work < in_all:
        progress(100 * work // (in_all + 1), 100)
        left = 1 - work / in_all
        pace = Pace(
            RATE * min(1, 0.05 + 1.5 * left), LAST_CURIOSITY + (FIRST_CURIOSITY - LAST_CURIOSITY) * left
        )
        task = partial(_study, replace(policy), squares, pace, lesson)
        lessons = spread(task, range(first, first + PUPILS))
        before = policy.weights
        policy, squares = _merged(policy, squares, lessons, luck)
        _carry_on(before, policy.weights, drift)
        work += sum(each.work for each in lessons)
        first += PUPILS
    trial = partial(_try_out, replace(policy), min(_TRIAL_WORK, in_all // 10))
    policy = replace(policy, edge=_edge(spread(trial, range(first, first + PUPILS))))
    progress(100, 100)
    return policy


def _carry_on(before: Weights, after: Weights, drift: Weights) -> None:
    """Momentum. Changes `after` and `drift`. New traits come last, so the old keep their rows."""
    for name, array in before.items():
        if name in drift:
            after[name][: len(drift[name])] += drift[name]
        drift[name] = MOMENTUM * (after[name][: len(array)] - array)


def _noise(luck: np.random.Generator, shape: tuple[int, int], size: float) -> Any:
    return (size * sqrt(12) * (luck.random(shape) - 0.5)).astype(np.float32)


def _merged(
    policy: Policy, squares: Weights, lessons: list[Lesson], luck: np.random.Generator
) -> tuple[Policy, Weights]:
    weights = {name: array.copy() for name, array in policy.weights.items()}
    merged = {name: array.copy() for name, array in squares.items()}
    for lesson in lessons:
        for name, change in lesson.changes.items():
            rows = lesson.rows if name == "traits" else slice(None)
            weights[name][rows] += change / len(lessons)
            merged[name][rows] += (lesson.squares[name] - squares[name][rows]) / len(lessons)
    new = list(dict.fromkeys(trait for lesson in lessons for trait in lesson.unknown))
    new = new[: MOST_TRAITS - len(policy.traits)]
    weights["traits"] = np.vstack([weights["traits"], _noise(luck, (len(new), WIDTH), NEW_TRAIT)])
    merged["traits"] = np.append(merged["traits"], np.zeros(len(new), np.float32))

    usual, spread = policy.usual_score, policy.score_spread
    if leads := [lead for lesson in lessons for lead in lesson.leads]:
        share = 0.05 if policy.games else 1.0
        usual += share * (fmean(leads) - usual)
        spread += share * (max(0.5, sqrt(fmean([(lead - usual) ** 2 for lead in leads]))) - spread)
    games = policy.games + sum(lesson.games for lesson in lessons)
    return Policy(policy.traits + new, weights, usual, spread, games), merged


@cache
def _threads() -> Any:
    return ThreadpoolController()


def _stream(seed: int, pupil: int) -> int:
    """The seed of one pupil's games."""
    return _OWN_DEALS + int(np.random.SeedSequence([seed, pupil]).generate_state(1, np.uint64)[0] >> 2)


def _study(
    policy: Policy, squares: Weights, pace: Pace, work: int, box: Box, seed: int, pupils: range
) -> list[Lesson]:
    # Sums are split differently among more threads, and so round differently. One is quicker here, too.
    with _threads().limit(limits=1):
        return [_lesson(policy, squares, pace, work, box, _stream(seed, pupil)) for pupil in pupils]


def _lesson(policy: Policy, squares: Weights, pace: Pace, work: int, box: Box, seed: int) -> Lesson:
    mind = Mind(box, policy)
    player, games = SelfPlay(box, mind), 0
    moments: list[Moment] = []
    leads: list[float] = []
    while player.work < work:
        if result := player.play(seed, games, watching=True):
            moments += player.moments(result)
            leads += player.leads(result)
        games += 1

    network = mind.network
    rows, columns = np.unique(np.array(network.trait_rows, np.int32), return_inverse=True)
    before = {**policy.weights, "traits": policy.weights["traits"][rows]}
    weights = {name: array.copy() for name, array in before.items()}
    squares = {name: array[rows] if name == "traits" else array.copy() for name, array in squares.items()}
    if moments and len(rows):
        traits = csr_array((np.array(network.trait_values, np.float32), columns, network.trait_ends))
        learn(weights, squares, traits, moments, box.players, pace, np.random.default_rng(seed))
    changes = {name: weights[name] - before[name] for name in weights}
    return Lesson(rows, changes, squares, list(network.unknown), leads, games, player.work)


def _try_out(policy: Policy, work: int, box: Box, seed: int, pupils: range) -> list[tuple[float, bool, bool]]:
    """For each deal, what one side gains by the policy, and whether it wins with it and without."""
    found = []
    with _threads().limit(limits=1):
        for pupil in pupils:
            mind, deals = Mind(box, policy), _stream(seed, pupil)
            player = SelfPlay(box, mind)
            player.sharpness = SHARPNESS
            for game in range(_TRIAL_GAMES.stop):
                if game >= _TRIAL_GAMES.start and player.work > work:
                    break
                seat = (pupil + game) % box.players
                team = player.table.team(seat)
                player.careless = [other for other in player.table.seats if other not in team]
                careful = player.play(deals, game, watching=False)
                player.careless = player.table.seats
                careless = player.play(deals, game, watching=False)
                if careful and careless:
                    gain = mind.payoff(careful, seat, team) - mind.payoff(careless, seat, team)
                    found.append((gain, seat in careful.winners, seat in careless.winners))
    return found


def _edge(deals: list[tuple[float, bool, bool]]) -> Edge:
    if len(deals) < 2 * _TRIAL_GAMES.start:
        return Edge()
    gains, wins, careless_wins = zip(*deals, strict=True)
    gain, reach = fmean(gains), 2.58 * pstdev(gains) / sqrt(len(gains) - 3)
    return Edge(len(deals), fmean(wins), fmean(careless_wins), gain, gain - reach, gain + reach)
