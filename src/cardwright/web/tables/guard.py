"""Running a game's code, which may be anybody's, without letting it hold up the server."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.library.faults import explain
from cardwright.library.roster import bots_of, make_bot, usual_bot
from cardwright.web import limits, watchdog
from cardwright.web.refusal import Refusal
from cardwright.web.tables.bot_pool import decide

log = logging.getLogger(__name__)


class RulesFailed(Refusal):
    """Players get only the kind of error: its text might name a hidden card."""

    def __init__(self, error: BaseException) -> None:
        what = (
            "went on without end" if isinstance(error, TimeoutError) else f"failed ({type(error).__name__})"
        )
        super().__init__(409, f"The game's own code {what}. The details are in the host's terminal.")
        where = explain(error.__cause__ if isinstance(error, TimeoutError) and error.__cause__ else error)
        log.error("A game's own code %s. %s", what, where, exc_info=None if where else error)


@contextmanager
def guarded(*, excusing: type[Exception] = InputError) -> Iterator[None]:
    """Any failure in the block, or its taking too long, becomes RulesFailed."""
    try:
        with watchdog.time_limit(limits.RULES_SECONDS):
            yield
    except excusing:
        raise
    except (Exception, SystemExit) as error:
        raise RulesFailed(error) from error


async def retold(box: Box, steps: list[str]) -> AsyncIterator[LiveGame]:
    """`retell`, with room for other tables between moves."""
    telling = retell(box, steps)
    while True:
        with guarded():
            live = next(telling, None)
        if live is None:
            return
        yield live
        await asyncio.sleep(0)


async def frames(box: Box, steps: list[str], seat: Seat, names: list[str]) -> AsyncIterator[dict[str, Any]]:
    told = 0
    async for live in retold(box, steps):
        with guarded():
            seen = reports(live.table.events[told:], seat, names)
            frame = {"reports": seen, "picture": picture(live.table, seat, live.questions, names)}
        told = len(live.table.events)
        yield frame


async def steps_before(turn: int, box: Box, steps: list[str]) -> list[str]:
    """A game's steps up to the first question of a turn."""
    last = 0
    async for live in retold(box, steps):
        last = live.table.turn
        if last >= turn and live.questions:
            return list(live.steps)
    raise InputError(f"That game has no move to make in turn {turn} or after: it reached turn {last}.")


async def deal(box: Box, skip: int) -> LiveGame:
    """A new game, with the first `skip` turns played by bots. Its last turn is always left to play."""
    with guarded():
        live = LiveGame(box)
        bot = make_bot(box, "random" if bots_of(box)[usual_bot(box)].listens else usual_bot(box))
    turn, steps = live.table.turn, len(live.steps)
    while skip and live.questions and turn <= skip:
        with guarded():
            seat = live.questions[0].seat
            live.answer(seat, decide(bot, live, seat))
            if live.result:
                return LiveGame(box, live.steps[:steps])
        if live.table.turn > turn:
            turn, steps = live.table.turn, len(live.steps)
        await asyncio.sleep(0)
    return live
