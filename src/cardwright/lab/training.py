"""Training the `learned` bot on the lab's workers.

    policy = trained(box, workers, seed=0, budget=100, progress=progress)
    bot = LearnedBot(box, policy)   # from bots/learned/bot.py; one can play any number of seats
    bot.weights(view, moves)        # as for any bot, and never all 0
    bot.value(view)                 # the seat's chance of winning, at a question or between turns
    bot.prospects(view)             # from 0 to 1, counting the score too: use it in place of `standing`
    policy.edge.beats_random        # see `Edge`: `win_rate`, `random_win_rate`, `games`, `gain` and its range

A policy can be pickled (about a megabyte), so give it to a job as an argument: a cluster's workers have no
cache. It also plays a box of the same game with other cards or options, without training again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardwright.engine.box import Box
from cardwright.lab.batches import Job, Workers
from cardwright.library.policies import policy_for
from cardwright.support.workers import Progress

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy
    from cardwright.bots.learned.training import Task


def trained(
    box: Box, workers: Workers, *, seed: int = 0, budget: int | None = None, progress: Progress | None = None
) -> Policy:
    """From the cache if it is there, and the same for any workers.

    A unit of `budget` is at most about a CPU second, compiled; the usual is 100, or CARDWRIGHT_TRAINING.
    `progress` is called several times a second while it trains, and may raise to stop it.
    """
    reached = [0, 100]

    def report(*now: int) -> None:
        reached[:] = now or reached
        if progress is not None:
            progress(*reached)

    def spread(task: Task, numbers: range) -> list[Any]:
        return workers.run(Job(task, box, seed, numbers, batch=1), lambda done, in_all: report())

    return policy_for(box, seed=seed, budget=budget, spread=spread, progress=report)
