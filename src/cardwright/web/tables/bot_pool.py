"""Slow bots choose in worker processes, so that no other table waits for them."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import secrets
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TypeAlias

from cardwright.bots.bot import Bot
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.errors import RulesError
from cardwright.library.roster import make_bot
from cardwright.library.shelf import reopen
from cardwright.web import limits, watchdog

MOST_WORKERS = 4

Job: TypeAlias = tuple[Record, Path | None, str, Seat]


def decide(bot: Bot, live: LiveGame, seat: Seat) -> str:
    """The name of the move that a bot makes, from that seat's view alone."""
    question = live.question(seat)
    if question is None:
        raise RulesError(f"Played again, the game has no question for seat {seat}.")
    if len(question.moves) == 1:
        return question.moves[0].name
    return bot.choose(live.view(seat), question.moves, Luck(secrets.randbits(64))).name


class BotPool:
    """No process starts until a bot needs one."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)

    def decide(self, bot: str, live: LiveGame, seat: Seat) -> asyncio.Task[str]:
        """Think about the game as it stands now."""
        job = Record.of(live.box, list(live.steps)), live.box.folder, bot, seat
        return asyncio.create_task(self._run_twice_if_need_be(job))

    def close(self) -> None:
        self._held_end.close()
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)

    async def _run_twice_if_need_be(self, job: Job) -> str:
        with suppress(BrokenProcessPool):  # a worker that was killed need not cost anyone a game
            return await self._run(job)
        return await self._run(job)

    async def _run(self, job: Job) -> str:
        workers = max(1, min((os.cpu_count() or 1) - 1, MOST_WORKERS))
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(workers, spawn, _begin, (self._lifeline,))
        try:
            return await asyncio.wrap_future(pool.submit(_think, *job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


def _begin(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    watchdog.start()
    threading.Thread(target=_die_with_the_server, args=(lifeline,), daemon=True).start()


def _die_with_the_server(lifeline: Connection) -> None:
    """The system closes the pipe's other end, even if the server is killed outright."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _think(record: Record, folder: Path | None, bot: str, seat: Seat) -> str:
    with watchdog.time_limit(limits.THINKING_SECONDS):
        box = reopen(record, folder)
        return decide(make_bot(box, bot), LiveGame(box, record.steps), seat)
