"""Slow bots choose in worker processes, so that no other table waits for them."""

import asyncio
import secrets
from contextlib import suppress

from cardwright.bots.bot import Bot
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.errors import RulesError
from cardwright.library.roster import make_bot
from cardwright.library.specs import portable, reopen
from cardwright.support.time_limit import TimeLimit
from cardwright.support.workers import WorkerDied, WorkerPool, cores
from cardwright.web import limits

MOST_WORKERS = 4
NICENESS = 5


def decide(bot: Bot, live: LiveGame, seat: Seat) -> str:
    """The name of the move that a bot makes, from that seat's view alone."""
    question = live.question(seat)
    if question is None:
        raise RulesError(f"Played again, the game has no question for seat {seat}.")
    if len(question.moves) == 1:
        return question.moves[0].name
    return bot.choose(live.view(seat), question.moves, Luck(secrets.randbits(64))).name


class BotPool:
    def __init__(self) -> None:
        self._workers = WorkerPool(max(1, min(cores() - 1, MOST_WORKERS)), NICENESS)

    def decide(self, bot: str, live: LiveGame, seat: Seat) -> asyncio.Task[str]:
        """Think about the game as it stands now."""
        return asyncio.create_task(self._run(Record(portable(live.box), list(live.steps)), bot, seat))

    def close(self) -> None:
        self._workers.close()

    async def _run(self, record: Record, bot: str, seat: Seat) -> str:
        with suppress(WorkerDied):  # a worker that was killed need not cost anyone a game
            return await asyncio.wrap_future(self._workers.submit(_think, record, bot, seat))
        return await asyncio.wrap_future(self._workers.submit(_think, record, bot, seat))


def _think(record: Record, bot: str, seat: Seat) -> str:
    with TimeLimit(limits.THINKING_SECONDS):
        box = reopen(record.spec)
        return decide(make_bot(box, bot), LiveGame(box, record.steps), seat)
