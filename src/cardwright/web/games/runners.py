"""Which process runs what. The server's own runs only short work on games that we wrote.

Anything else goes to a worker: a game's moves to one that is the game's own, and longer jobs to a pool
in which no game can crowd out another. Only plain data passes between them.
"""

import asyncio
import json
import logging
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from cardwright.errors import InputError
from cardwright.library.folders import built_in, plug_ins, shipped
from cardwright.remedies import Notice
from cardwright.support import workers
from cardwright.support.workers import SharedPool, WorkerDied, WorkerPool, WorkerStuck, cores
from cardwright.web import limits
from cardwright.web.games.guard import RulesFailed, failed, failure_of, stuck_at

Result = TypeVar("Result")

MOST_WORKERS = 12  # in each pool
MOST_THINKING = 4  # for one game
RETRAIN_SECONDS = 600  # before a training that left nothing in the cache is tried again
SHIPPED = "shipped rulebooks"  # which share a worker, since each worker must load the language
GAP_SECONDS = 1.5  # that a job may wait behind another game's

log = logging.getLogger(__name__)


@cache
def is_trusted(source: object) -> bool:
    """Whether a move by these rules is sure to be quick."""
    return source in built_in()


def is_light(source: str, cards: str, steps: int = 0) -> bool:
    """Whether a table is small enough to be opened and played in the server itself."""
    return is_trusted(source) and steps <= limits.LIGHT_STEPS and _is_small(cards)


def dealer_for(source: str, cards: str) -> str:
    """Names the worker for a table that is not light."""
    return SHIPPED if source in shipped() and source not in plug_ins() and _is_small(cards) else source


def _is_small(cards: str) -> bool:
    if len(cards) > limits.LIGHT_DECK:
        return False
    copies: int = sum(card["count"] for card in json.loads(cards))
    return copies <= limits.LIGHT_CARDS


class Runners:
    def __init__(self) -> None:
        self._chores = SharedPool(1, MOST_WORKERS, GAP_SECONDS, niceness=2, main=__name__)
        self._thinking = SharedPool(
            max(1, min(cores() - 1, MOST_THINKING)), MOST_WORKERS, niceness=5, main=__name__
        )
        self._trainer = SharedPool(1, 1, niceness=5, main=__name__)
        self._training: Future[None] | None = None
        self._trained_at: dict[str, float] = {}
        self._dealers: dict[str, WorkerPool] = {}  # as `dealer_for` names them
        self.tables_at: Counter[str] = Counter()  # how many tables each of those holds

    def begin(self, game: Hashable, work: Callable[..., Result], *given: object) -> Future[Result]:
        """A chore, for a caller that is not on the event loop. `outcome` reads the future."""
        return self._chores.submit(game, _plainly, work, *given)

    async def chore(
        self, game: Hashable, work: Callable[..., Result], *given: object, light: bool = False
    ) -> Result:
        """A job that leaves nothing behind in its process."""
        if light:
            return here(work, *given)
        return await _patiently(lambda: self.begin(game, work, *given))

    async def think(self, source: str, work: Callable[..., Result], *given: object) -> Result:
        return await _patiently(lambda: self._thinking.submit(source, partial(_plainly, work, *given)))

    def train(self, policy: str, work: Callable[..., None], *given: object) -> None:
        """One at a time, and nobody waits for it. There is no queue: a table asks again at its next move."""
        now = time.monotonic()
        recent = {
            name: then for name, then in self._trained_at.copy().items() if now < then + RETRAIN_SECONDS
        }
        if policy in recent or (self._training and not self._training.done()):
            return
        self._trained_at = recent

        def ended(future: Future[None]) -> None:
            self._trained_at[policy] = time.monotonic()
            if not future.cancelled() and isinstance(failure := future.exception(), RulesFailed):
                log.error("The learned bot could not be trained. %s", failure.details)

        self._training = self._trainer.submit(None, _plainly, work, *given)
        self._training.add_done_callback(ended)

    async def at_dealer(self, source: str, work: Callable[..., Result], *given: object) -> Result:
        """In the process that holds this game's tables. It is started afresh if it has died."""
        return await _patiently(lambda: self._dealer(source).submit(partial(_plainly, work, *given)))

    def tell_dealer(self, source: str, work: Callable[..., None], *given: object) -> None:
        if source in self._dealers:
            self._dealers[source].submit(work, *given)

    def retire_idle(self) -> None:
        self.tables_at = +self.tables_at
        for source in self._dealers.keys() - self.tables_at.keys():
            self._dealers.pop(source).close()
        for pool in (self._chores, self._thinking, self._trainer):
            pool.retire(limits.IDLE_SECONDS)

    def close(self) -> None:
        self._chores.close()
        self._thinking.close()
        self._trainer.close()
        while self._dealers:
            self._dealers.popitem()[1].close()

    def _dealer(self, source: str) -> WorkerPool:
        if source not in self._dealers:
            self._dealers[source] = WorkerPool(1, main=__name__)
        return self._dealers[source]


def serve(niceness: int) -> None:
    """Where these workers start."""
    sys.dont_write_bytecode = True  # Python would miss a second edit made within a second of the first
    workers.serve(niceness)


def here(work: Callable[..., Result], *given: object) -> Result:
    try:
        return work(*given)
    except RulesFailed as failure:
        logged(failure)
        raise


def logged(failure: RulesFailed) -> RulesFailed:
    log.error("%s", failure.details)
    return failure


def outcome(future: Future[Result]) -> Result:
    """What a worker returned, waiting if need be. Whatever went wrong is an `InputError`."""
    try:
        return future.result()
    except WorkerStuck as stuck:
        raise stuck_at(stuck.args[0]) from None
    except WorkerDied:
        raise failed("crashed, or ran out of memory", "Its process ended without a word.") from None


async def _patiently(submit: Callable[[], Future[Result]]) -> Result:
    for _ in range(2):  # a worker that was killed need not cost anyone a game
        future = submit()
        with suppress(Exception):
            await asyncio.wrap_future(future)
        if type(future.exception()) is not WorkerDied:
            break
    result: Result = here(outcome, future)
    return result


def _plainly(work: Callable[..., Result], *given: object) -> Result:
    """In a worker. An error of a designer's own class could not be read without importing their code."""
    try:
        return work(*given)
    except InputError as mistake:
        if type(mistake).__module__.startswith("cardwright."):
            raise
        raise InputError(Notice(mistake)) from None
    except BaseException as error:
        raise failure_of(error) from None
