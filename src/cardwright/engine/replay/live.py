"""A game that waits for its players."""

from collections.abc import Iterator, Sequence
from typing import final

from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.game import Result
from cardwright.engine.moves import Question
from cardwright.engine.replay.steps import Playback, Recording, move_step, read_move
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Paused
from cardwright.engine.table import Table
from cardwright.engine.view import View
from cardwright.engine.zones import Zone
from cardwright.errors import IllegalMove


@final
class LiveGame:
    """Plain functions cannot pause, so each answer runs the turn again from its start, one step further.

    `steps` only grows, and is all that needs storing: `LiveGame(box, steps)` is the same game again.
    `chance` decides what the steps do not; by default the system's random source does.
    """

    def __init__(self, box: Box, steps: Sequence[str] = (), chance: Driver | None = None) -> None:
        self.box = box
        self.table = Table(box, listening=True)
        self.steps = list(steps)
        self.questions: list[Question] = []  # those still open
        self._recording = Recording(_ChanceOnly(chance or Driver()), self.steps)
        self._steps_before_turn = 0
        self._run()

    @property
    def result(self) -> Result | None:
        return self.table.result

    def view(self, seat: Seat) -> View:
        return View(self.table, seat)

    def question(self, seat: Seat) -> Question | None:
        for question in self.questions:
            if question.seat == seat:
                return question
        return None

    def answer(self, seat: Seat, name: str) -> list[Event]:
        """Make a move, and play on to the next question. Returns the new events, for no seat's eyes yet."""
        question = self.question(seat)
        if question is None:
            raise IllegalMove("It is not your move." if self.questions else "The game is over.")
        self.steps.append(move_step(seat, question.find(name).name))
        told = len(self.table.events)
        self._run()
        return self.table.events[told:]

    def _run(self) -> None:
        table = self.table
        table.load(table.turn_start, table.events_before_turn)
        playback = table.driver = Playback(self.steps, self._recording, self._steps_before_turn)
        self.questions = []
        try:
            while table.result is None:
                self._steps_before_turn = len(self.steps) if playback.finished() else playback.played
                table.advance()
        except Paused as pause:
            self.questions = pause.args[0]
        if not playback.finished():
            raise playback.misfit("the game is over by then")


@final
class _ChanceOnly(Driver):
    def __init__(self, chance: Driver) -> None:
        self._chance = chance

    def draw(self, zone: Zone, to: Zone) -> int:
        return self._chance.draw(zone, to)

    def roll(self, sides: int) -> int:
        return self._chance.roll(sides)


def retell(box: Box, steps: list[str]) -> Iterator[LiveGame]:
    """A recorded game after the deal and after each move. It is one object, further on each time."""
    whole = LiveGame(box, steps).steps  # so that a bad step is reported first, and by its own number
    live = LiveGame(box, chance=Playback([step for step in whole if read_move(step) is None], Driver()))
    yield live
    for step in whole:
        move = read_move(step)
        if move is not None:
            live.answer(move[0], move[1])
            yield live
