"""How many games fit in the time."""

import time
from functools import partial

from cardwright.engine.box import Box
from cardwright.lab.batches import Job, Play, Workers
from cardwright.lab.playtest.plan import ENOUGH, SURVEY, Plan
from cardwright.lab.playtest.tally import Tally
from cardwright.support.workers import Progress

EFFORTS: list[int] = [base * 10**power for power in range(1, 5) for base in (2, 3, 4, 5, 6, 8, 10, 12, 15)]
PILOT_SECONDS = 0.25  # for each experiment
SPARE_GAMES = 8 * ENOUGH  # about the most that a trial's fewest deals come to


def choose_effort(
    plan: Plan, workers: Workers, seed: int, seconds: float, later: float, progress: Progress
) -> int:
    """The largest round number of games that a short pilot says will fit in so many seconds of work.

    `later` is what the trials of leads and the second looks may add, in main runs.
    """
    experiments = plan.opening() | plan.trials({"habits": plan.charges([]), "forks": plan.contests()})
    pace: dict[str, float] = {}

    def takes(games: int) -> float:
        planned = sum(pace.get(name, 0) * deals for name, deals in plan.deals(experiments, games).items())
        return planned + later * max(games, min(plan.spare_games(games), SPARE_GAMES)) * pace["main"]

    def fits(games: int) -> bool:
        """The other experiments' fewest deals may fill the time, and must not starve the main run."""
        return takes(games) <= max(seconds, takes(EFFORTS[0]) + seconds / 4)

    # The main run goes first, so that nothing is timed which it leaves no room for.
    names = ["main"]
    while True:
        jobs = [Job(partial(_timed, experiments[name].play), plan.box, seed, SURVEY[:1]) for name in names]
        for name, tally in zip(names, workers.run_all(jobs, progress), strict=True):
            pace[name] = tally.sums["seconds",].mean
        games = max(filter(fits, EFFORTS), default=EFFORTS[0])
        names = [name for name in plan.deals(experiments, games) if name not in pace]
        if not names:
            return games


def _timed(play: Play[Tally], box: Box, seed: int, games: range) -> Tally:
    """Ever longer runs, until one is long enough to trust."""
    tally, count = Tally(), 1
    while True:
        started = time.thread_time()
        play(box, seed, range(games.start, games.start + count))
        taken = time.thread_time() - started
        if taken > PILOT_SECONDS / 2 and (count > 4 or taken > 4 * PILOT_SECONDS):
            tally.sums["seconds",].add(taken, count)
            return tally
        count *= 2
