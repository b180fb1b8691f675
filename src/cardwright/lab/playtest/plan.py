"""Which experiments to run, and how many games each gets.

The plan follows from the game, the seed and `games` alone. The clock only ever chooses `games`.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.lab.batches import Job, Play, Workers
from cardwright.lab.playtest.lineups import RANDOM, SEARCH, Lineup, LineupDriver
from cardwright.lab.playtest.restrictions import Habit, habits_in, verb_of
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.trials import try_habits, try_skill
from cardwright.lab.playtest.uses import try_cards
from cardwright.lab.playtest.watching import watch
from cardwright.library.roster import bots_of, seat_bots
from cardwright.support.workers import Progress

SURVEY = range(2**31, 2**31 + 40)  # game numbers that no experiment reaches
MOST_HABITS = 12
ENOUGH = 300  # a small game's experiments never get fewer deals
SPARE_STEPS = 150_000  # what an experiment may spend to get them, in turns and decisions
FEWEST_SEARCHED = 60  # fewer than this could show nothing
WORTH_ADDING = 300  # deals, for search as a second opinion
EFFORTS: list[int] = [base * 10**power for power in range(1, 5) for base in (2, 3, 4, 5, 6, 8, 10, 15)]
PILOT_SECONDS = 0.25  # for each experiment


@dataclass(frozen=True)
class Experiment:
    play: Play[Tally]
    lineup: Lineup
    weight: float  # its part of the effort, where the main run has 1
    cost: float = 1.0  # of one deal, in ordinary games
    optional: bool = False

    def deals(self, games: int, steps: float) -> int:
        wanted = int(games * self.weight / self.cost)
        spare = int(SPARE_STEPS / steps / self.cost)
        if self.optional:
            return max(wanted, WORTH_ADDING) if max(wanted, spare) >= WORTH_ADDING else 0
        wanted = max(wanted, min(ENOUGH, spare))
        return 0 if self.lineup.searches and self.cost > 1 and wanted < FEWEST_SEARCHED else max(1, wanted)


@dataclass(frozen=True)
class Plan:
    experiments: dict[str, Experiment]
    habits: tuple[Habit, ...]
    fallbacks: frozenset[str]  # verbs that are sometimes all there is
    steps: float  # the turns and decisions of a usual game, with those that its players imagine
    has_choices: bool

    def deals(self, games: int) -> dict[str, int]:
        """For each experiment that can be afforded."""
        deals = {name: each.deals(games, self.steps) for name, each in self.experiments.items()}
        return {name: count for name, count in (deals | {"main": games}).items() if count}


def make_plan(
    box: Box, workers: Workers, seed: int, bots: str | Sequence[str] | None, progress: Progress
) -> Plan:
    own = [name for name in bots_of(box) if name not in (RANDOM, SEARCH)]
    usual = "sensible" if "sensible" in own else [RANDOM, *own][-1]
    names = seat_bots(box, bots or usual)
    crowd, careless = Lineup(tuple(names if len(set(names)) > 1 else names[:1])), Lineup((RANDOM,))
    sample = SURVEY[:2] if crowd.searches else SURVEY
    jobs = [Job(_survey, box, seed, SURVEY, 10), Job(partial(watch, crowd, None), box, seed, sample, 5)]
    seen, played = workers.run_all(jobs, progress)

    decisions = played.sums["decisions",].mean
    budget = max(24, min(100, round(2 * seen.sums["moves",].mean)))
    searchers = Lineup((f"{SEARCH}:{budget}",))
    search_cost = 1 + decisions * budget  # a simulation is half a game, and guessing its cards as much again
    often = seen.counted("habit")
    chosen = sorted(often, key=lambda habit: -often[habit])[:MOST_HABITS]
    habits = tuple(each for habit in chosen for each in (habit, habit.opposite()))

    experiments = {"main": Experiment(partial(watch, crowd, played.sums["win",].mean), crowd, 1)}
    if crowd == careless:
        # Search stands in for careful play, and gets most of the effort. It is the opponents too,
        # since what merely exploits random players is no fault of the game.
        careful, cost, boost = searchers, search_cost, 6
    else:
        careful, cost, boost = crowd, 1, 1
        experiments["careless"] = Experiment(partial(watch, careless, None), careless, 0.4)
    has_choices = bool(seen.sums["moves",].games or decisions)
    if has_choices and not crowd.searches:
        level = partial(watch, searchers, None)
        experiments["searching"] = Experiment(level, searchers, 0.5 * boost, search_cost, optional=boost == 1)
    if has_choices:
        skill = partial(try_skill, careful)
        experiments["skill"] = Experiment(skill, careful, 0.1 * boost**2, 1 + cost / box.players)
    if has_choices and not careful.searches:
        skill, each = partial(try_skill, searchers), search_cost / box.players
        experiments["searching skill"] = Experiment(skill, searchers, 0.3, each, optional=True)
    if habits:
        trial = partial(try_habits, careful, habits)
        experiments["habits"] = Experiment(trial, careful, 2 * boost, 2 * cost * (1 + len(chosen)))
    if habits and crowd == careless:
        trial = partial(try_habits, careless, habits)
        experiments["random habits"] = Experiment(trial, careless, 1, 2 * (1 + len(chosen)))
    if seen.counts["names a card",]:
        experiments["uses"] = Experiment(try_cards, careless, 0.2, 5)
    steps = max(1.0, decisions + played.sums["turns",].mean) * (search_cost if crowd.searches else 1)
    return Plan(experiments, habits, frozenset(seen.counted("fallback")), steps, has_choices)


def choose_effort(
    plan: Plan, box: Box, workers: Workers, seed: int, seconds: float, progress: Progress
) -> int:
    """The largest round number of games that a short pilot says will fit in so many seconds of work."""
    pace: dict[str, float] = {}

    def fits(games: int) -> bool:
        return sum(pace.get(name, 0) * deals for name, deals in plan.deals(games).items()) <= seconds

    # The main run goes first, so that nothing is timed which it leaves no room for.
    names = ["main"]
    while True:
        jobs = [Job(partial(_timed, plan.experiments[name].play), box, seed, SURVEY[:1]) for name in names]
        for name, tally in zip(names, workers.run_all(jobs, progress), strict=True):
            pace[name] = tally.sums["seconds",].mean
        games = max(filter(fits, EFFORTS), default=EFFORTS[0])
        names = [name for name in plan.deals(games) if name not in pace]
        if not names:
            return games


def _timed(play: Callable[[Box, int, range], Tally], box: Box, seed: int, games: range) -> Tally:
    """Ever longer runs, until one is long enough to trust."""
    tally, count = Tally(), 1
    while True:
        started = time.thread_time()
        play(box, seed, range(games.start, games.start + count))
        taken = time.thread_time() - started
        if taken > PILOT_SECONDS / 2:
            tally.sums["seconds",].add(taken, count)
            return tally
        count *= 2


def _survey(box: Box, seed: int, games: range) -> Tally:
    """What kinds of move the game has, as random players meet them."""
    surveyor = _Surveyor(box, Lineup((RANDOM,)))
    surveyor.tally = Tally()
    for number in games:
        surveyor.run(seed, number)
    return surveyor.tally


class _Surveyor(LineupDriver):
    tally: Tally

    def answer(self, question: Question) -> Move:
        moves, counts = question.moves, self.tally.counts
        counts.update(("habit", habit) for habit in habits_in(moves, question.seat))
        counts["names a card",] += any(move.card is not None for move in moves)
        if len({verb_of(move) for move in moves}) == 1:
            counts["fallback", verb_of(moves[0])] += 1
        if len(moves) > 1:
            self.tally.sums["moves",].add(len(moves))
        return super().answer(question)
