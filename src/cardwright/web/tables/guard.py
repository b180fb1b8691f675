"""Running a game's code, which may be anybody's, without letting it hold up the server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from cardwright.engine.replay.live import LiveGame
from cardwright.errors import InputError
from cardwright.library.faults import explain
from cardwright.support.time_limit import TimedOut, TimeLimit
from cardwright.web import limits
from cardwright.web.refusal import Refusal

log = logging.getLogger(__name__)


class RulesFailed(Refusal):
    """Players get only the kind of error: its text might name a hidden card."""

    def __init__(self, error: BaseException) -> None:
        what = "went on without end" if isinstance(error, TimedOut) else f"failed ({type(error).__name__})"
        super().__init__(409, f"The game's own code {what}. The details are in the host's terminal.")
        where = explain(error)
        log.error("A game's own code %s. %s", what, where, exc_info=None if where else error)


@contextmanager
def guarded(*, excusing: type[Exception] = InputError) -> Iterator[None]:
    """Any failure in the block, or its taking too long, becomes RulesFailed."""
    try:
        with TimeLimit(limits.RULES_SECONDS):
            yield
    except excusing:
        raise
    except (Exception, SystemExit) as error:
        raise RulesFailed(error) from error


async def paced(games: Iterator[LiveGame]) -> AsyncIterator[LiveGame]:
    """Each step guarded, with room for other tables in between."""
    while True:
        with guarded():
            live = next(games, None)
        if live is None:
            return
        yield live
        await asyncio.sleep(0)


async def last_of(games: Iterator[LiveGame]) -> LiveGame:
    return [live async for live in paced(games)][-1]
