"""Short work that a designer is waiting for, in workers that stay warm and give way to the tables."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from cardwright.errors import InputError
from cardwright.library.faults import as_mistake
from cardwright.remedies import Notice
from cardwright.support.files import reason
from cardwright.support.workers import SharedPool, WorkerDied, WorkerStuck, deadline
from cardwright.web.games import runners
from cardwright.web.refusal import Refusal

Result = TypeVar("Result")

SECONDS = 120  # for each piece of work
IDLE_SECONDS = 1800  # before a worker gives back its memory
MOST_WAITING = 32  # in a lane
NICENESS = 3


class Lanes:
    """Each lane has one worker of its own, so what it has imported and cached is there the next time."""

    def __init__(self) -> None:
        self._pools: dict[str, SharedPool] = {}
        self._waiting: dict[str, int] = {}

    async def run(self, lane: str, work: Callable[..., Result], *given: object) -> Result:
        if lane not in self._pools:
            self._pools[lane] = SharedPool(1, 1, niceness=NICENESS, main=runners.__name__)
            self._waiting[lane] = 0
        if self._waiting[lane] >= MOST_WAITING:
            raise Refusal(429, f"{MOST_WAITING} requests are already waiting. Try again in a moment.")
        self._waiting[lane] += 1
        try:
            return await asyncio.wrap_future(self._pools[lane].submit(lane, _carry_out, work, *given))
        except WorkerStuck:
            raise InputError("That took too long, and was stopped.") from None
        except WorkerDied:
            raise Refusal(503, "That stopped unexpectedly. It may have run out of memory.") from None
        finally:
            self._waiting[lane] -= 1

    async def retire_idle(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            for pool in self._pools.values():
                pool.retire(IDLE_SECONDS)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


def _carry_out(work: Callable[..., Result], *given: object) -> Result:
    """In the worker. An error of a designer's own class could not be read by the server."""
    try:
        with deadline(SECONDS):
            return work(*given)
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        if mistake := as_mistake(error):
            raise InputError(Notice(mistake)) from None
        if isinstance(error, OSError):
            raise InputError(f"A file could not be read or written: {reason(error)}.") from None
        raise
