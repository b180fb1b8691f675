"""The bots of the table beside the editor: the best that can move at once, with no training."""

import secrets
import time
from collections.abc import Sequence
from functools import partial

from cardwright.bots.bot import Bot, RandomBot, whole_move
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.search import SearchBot
from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.view import View
from cardwright.library.policies import cached_policy
from cardwright.library.roster import make_bot, usual_bot

BOT_SECONDS = 2.5  # of bots' moves in one request
THINKING_SECONDS = 1.0  # of those, after which a search gives way to chance
SIMULATIONS = 40  # for one move

_TRAINED = "These bots play as they learned to in a playtest of this version."
_OWN = "These are the game's own bots."
_SEARCHING = "These bots look only a little way ahead, so they can lose a game that people would win."
_HURRIED = "To save time, the bots made some of these moves at random. A loss says little about your rules."


class _OutOfTime(BaseException):
    """Not an `Exception`, which a search takes for a fault in the rules and passes over."""


class _Hasty(Bot):
    """Makes a search's imagined moves, and so can stop one that is long, even in compiled code."""

    def __init__(self, box: Box, until: float) -> None:
        super().__init__(box)
        self._until = until

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        if time.monotonic() >= self._until:
            raise _OutOfTime
        return moves[luck.below(len(moves))]


class StandIns:
    """A bot that makes up to `most` moves for these seats, or as many as it has time for."""

    def __init__(self, box: Box, seats: Sequence[Seat], most: int) -> None:
        self._bot, self.note = _best_at_once(box) if seats and most else (RandomBot(box), "")
        self._seats = seats
        self._left = most
        self._began = 0.0

    def will_answer(self, question: Question) -> bool:
        return question.seat in self._seats and self._left > 0

    def answer(self, table: Table, question: Question) -> Move:
        self._began = self._began or time.monotonic()
        spent = time.monotonic() - self._began
        self._left = self._left - 1 if spent < BOT_SECONDS else 0
        view, luck = View(table, question.seat), Luck(secrets.randbits(64))
        try:
            return whole_move(self._bot, view, question, luck)
        except _OutOfTime:
            self._bot, self.note = RandomBot(table.box), _HURRIED
            return whole_move(self._bot, view, question, luck)


def _best_at_once(box: Box) -> tuple[Bot, str]:
    if usual_bot(box) != RandomBot.name:
        return make_bot(box, usual_bot(box)), _OWN
    policy = cached_policy(box)
    if policy is not None and policy.edge.beats_random:
        return LearnedBot(box, policy), _TRAINED
    habit = partial(_Hasty, until=time.monotonic() + THINKING_SECONDS)
    return SearchBot(box, habit, SIMULATIONS), _SEARCHING
