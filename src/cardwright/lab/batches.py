"""Runs the lab's work in batches: in this process, on several, or on a Dask cluster.

A game depends only on the seed and its own number, a job is always cut into the same batches, and
their tallies are added in order. So the result does not depend on who played which batch.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from cardwright.engine.box import Box
from cardwright.engine.spec import BoxSpec
from cardwright.errors import InputError
from cardwright.lab.crashes import blaming, filed
from cardwright.lab.pools import Cluster, Pool, Processes
from cardwright.library.faults import Fault
from cardwright.library.specs import portable, reopen
from cardwright.support.workers import Progress, cores

MOST_GAMES = 2**32  # a game's number seeds its luck as one 32-bit word
LARGEST_BATCH = 1000
BATCHES_IN_A_JOB = 50  # where that keeps them under the largest
WAITING_FOR_EACH_WORKER = 4
HEARTBEAT = 0.2  # seconds


class Tally(Protocol):
    """What a batch returns. It should be no bigger for more games."""

    def __add__(self, other: Self, /) -> Self: ...


Counted = TypeVar("Counted", bound=Tally)
Play = Callable[[Box, int, range], Counted]


@dataclass(frozen=True)
class Job(Generic[Counted]):
    """`play(box, seed, games)` is a module's function, or a `partial` of one, so that it can be pickled."""

    play: Play[Counted]
    box: Box
    seed: int
    games: range
    batch: int = 0  # games in a batch, if not the usual number

    def batches(self) -> Iterator[range]:
        if not self.games or self.games.stop > MOST_GAMES:
            raise InputError(f"Play from 1 to {MOST_GAMES:,} games, not {len(self.games):,}.")
        size = self.batch or min(LARGEST_BATCH, -(-len(self.games) // BATCHES_IN_A_JOB))
        for first in range(0, len(self.games), size):
            yield self.games[first : first + size]


class Workers:
    """Use it in a `with`: leaving that stops every process it started, busy or not.

    `jobs` is the number of processes: 1 for this one alone, None for one on each core. The record
    of a game that crashes is saved in `crashes`.
    """

    def __init__(
        self, jobs: int | None = 1, scheduler: str | None = None, crashes: Path | None = None
    ) -> None:
        self._crashes = crashes or Path()
        self._pool: Pool | None = None
        if scheduler is not None:
            self._pool = Cluster(scheduler)
        elif (processes := jobs or cores()) > 1:
            self._pool = Processes(processes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            self._pool.close()

    def size(self) -> int:
        """How many batches can be played at once."""
        return 1 if self._pool is None else self._pool.size()

    def run(self, job: Job[Counted], progress: Progress | None = None) -> Counted:
        return self.run_all([job], progress)[0]

    def run_all(self, jobs: Sequence[Job[Counted]], progress: Progress | None = None) -> list[Counted]:
        """Each job's tally. `progress` is called several times a second, and may raise to cancel."""
        tallies: dict[int, Counted] = {}
        played, in_all = 0, sum(len(job.games) for job in jobs)

        def report() -> None:
            if progress is not None:
                progress(played, in_all)

        report()
        for place, games, tally in self._played(jobs, report):
            if isinstance(tally, Fault):
                raise filed(tally, jobs[place].box, self._crashes) from tally
            tallies[place] = tallies[place] + tally if place in tallies else tally
            played += len(games)
            report()
        return list(tallies.values())

    def _played(
        self, jobs: Sequence[Job[Any]], report: Callable[[], None]
    ) -> Iterator[tuple[int, range, Any]]:
        """Every batch in order, with only a few sent out ahead."""
        pool = self._pool
        if pool is None:
            for place, job in enumerate(jobs):
                for games in job.batches():
                    yield place, games, _play(job.play, job.box, job.seed, games)
            return

        sent: deque[tuple[int, range, Any]] = deque()

        def oldest() -> tuple[int, range, Any]:
            place, games, future = sent.popleft()
            while not pool.finishes(future, HEARTBEAT):
                report()
            return place, games, pool.result(future)

        for place, job in enumerate(jobs):
            spec = portable(job.box, with_files=pool.far_away)
            for games in job.batches():
                sent.append((place, games, pool.submit(_play, job.play, spec, job.seed, games)))
                while len(sent) >= WAITING_FOR_EACH_WORKER * pool.size():
                    yield oldest()
        while sent:
            yield oldest()


_reopened = lru_cache(maxsize=16)(reopen)


def _play(play: Play[Counted], sent: Box | BoxSpec, seed: int, games: range) -> Counted | Fault:
    box = _reopened(sent) if isinstance(sent, BoxSpec) else sent
    try:
        with blaming(box):
            return play(box, seed, games)
    except Fault as fault:
        return fault.with_traceback(None)


def seed_from(seed: int | None) -> int:
    """The seed given, or a new one short enough to type again."""
    if seed is not None and seed < 0:
        raise InputError("The seed must be 0 or more.")
    return secrets.randbelow(1_000_000) if seed is None else seed
