"""Determinization: from a seat's information set to whole games that it cannot tell from the real one."""

from typing import final

from cardwright.engine.card import Card
from cardwright.engine.events import seen_from
from cardwright.engine.moves import Question
from cardwright.engine.replay.steps import Recording
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.retracing import Retracing, is_landmark
from cardwright.engine.sampling.unseen import Unseen
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Impossible, Paused
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.view import View


@final
class World:
    """One way that things could stand: load `start`, play `steps`, and the `questions` are open.

    The secrets are in the steps as well as the start, since a local variable can hold one.
    """

    def __init__(self, start: State, steps: list[str], questions: list[Question], weight: float) -> None:
        self.start = start
        self.steps = steps
        self.questions = questions
        self.weight = weight


@final
class Recollection:
    """Keeps only what the seat observed, so what it imagines cannot depend on anything else."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self.seat = seat
        from_the_start = table.box.rules.secrets_are_choices
        self._unseen = None if from_the_start else Unseen(table, seat)
        self.since = 0 if from_the_start else table.events_before_turn
        self.seen = seen_from(seat, table.events[self.since :])
        self._landmarks = [event for event in self.seen if is_landmark(event)]
        self._turn = table.turn

    def imagine(self, scratch: Table, luck: Luck, tries: int) -> World | None:
        """A world, worked out on a `scratch` table of the same box; None if no try fitted."""
        guide = Retracing(self.seat, luck)
        for _ in range(tries):
            try:
                return self.retrace(scratch, guide)
            except Impossible:
                pass
        return None

    def retrace(self, scratch: Table, guide: Retracing) -> World:
        """One try, which may be `Impossible`. It leaves `scratch` at the present moment."""
        start = scratch.opening
        dealt: list[Card] = []
        if self._unseen is not None:
            start, dealt = self._unseen.redraw(self._landmarks, guide.luck)
        guide.follow(self._landmarks, dealt)
        steps: list[str] = []
        questions: list[Question] = []
        scratch.driver = Recording(guide, steps)
        scratch.listening = True
        scratch.load(start)
        try:
            while scratch.turn < self._turn and scratch.result is None:
                steps.clear()
                scratch.advance()
        except Paused as pause:
            questions = pause.args[0]
        guide.arrive()
        return World(scratch.turn_start, steps, questions, guide.weight)


def recollect(view: View) -> Recollection:
    """What a seat knows, in a form that can guess at the rest; for a bot that `listens`."""
    return Recollection(view._heard(), view.seat)
