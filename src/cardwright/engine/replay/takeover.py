"""Joining a game part of the way through. Each function yields after every move, so that a server can
attend to other tables meanwhile. The last game that it yields is the one to play on.
"""

from collections.abc import Callable, Iterator

from cardwright.engine.box import Box
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.seats import Seat
from cardwright.errors import InputError


def up_to_turn(box: Box, steps: list[str], turn: int) -> Iterator[LiveGame]:
    """A recorded game as far as the first question of a turn."""
    reached = 0
    for live in retell(box, steps):
        yield live
        reached = live.table.turn
        if reached >= turn and live.questions:
            return
    raise InputError(f"That game has no move to make in turn {turn} or after: it reached turn {reached}.")


def skipping(box: Box, turns: int, choose: Callable[[LiveGame, Seat], str]) -> Iterator[LiveGame]:
    """A new game with its first turns played by `choose`. Its last turn is always left to play."""
    live = LiveGame(box)
    turn, steps = live.table.turn, len(live.steps)
    while turns and live.questions and turn <= turns:
        yield live
        seat = live.questions[0].seat
        live.answer(seat, choose(live, seat))
        if live.result:
            live = LiveGame(box, live.steps[:steps])
            break
        if live.table.turn > turn:
            turn, steps = live.table.turn, len(live.steps)
    yield live
