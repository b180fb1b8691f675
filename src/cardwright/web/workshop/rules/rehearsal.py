"""Playing a game from a seed and a list of moves, while noting which line of its rulebook does what."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import move_step, read_move
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Paused
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.errors import InputError
from cardwright.library.unfinished import is_free
from cardwright.rulebook.interpreter.program import Proceedings, Refereed
from cardwright.rulebook.problems import Line
from cardwright.support.time_limit import TimeLimit
from cardwright.web import limits
from cardwright.web.workshop.rules.stand_ins import StandIns

_RANGE = 2**64
_OF_NO_LINE = "Round {amount} began."  # the referee's own words


@lru_cache(maxsize=50_000)
def _noise(*of: object) -> int:
    return int.from_bytes(blake2b(repr(of).encode(), digest_size=8).digest()) | 1


class SteadyDeal(Driver):
    """Chance that an edit disturbs as little as it can.

    `Seeded` goes by the positions of places and cards, so one more of either changes every deal. Here each
    deal is a rendezvous hash of their names: a new card changes only those deals that it wins.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._taken: Counter[str] = Counter()

    def draw(self, zone: Zone, to: Zone) -> int:
        salt, floor = self._next(zone.id), zone.floor()
        merits = {
            card: (_noise(self._seed, card.key) * salt % _RANGE / _RANGE) ** (1 / copies)
            for card, copies in Counter(zone.cards[floor:]).items()
        }
        return zone.cards.index(max(merits, key=merits.__getitem__), floor)

    def roll(self, sides: int) -> int:
        return 1 + self._next("") * sides // _RANGE

    def _next(self, stream: str) -> int:
        self._taken[stream] += 1
        return _noise(self._seed, stream, self._taken[stream])


class Rehearsal(SteadyDeal):
    """Follows `script` for as long as it fits, then the stand-ins, and pauses at any other question."""

    def __init__(self, box: Box, seed: int, script: Sequence[str], stand_ins: StandIns) -> None:
        super().__init__(seed)
        self.moves: list[str] = []
        self.followed = 0  # moves of the script
        self.questions: list[Question] = []
        self.told_by: dict[int, Line] = {}  # by an event's place among the table's
        self.events_before_move = 0
        self._script = script
        self._stand_ins = stand_ins
        self._limit = TimeLimit(limits.RULES_SECONDS)
        self._proceedings: Proceedings | None = None
        self.table = Table(box, self, listening=True)
        if isinstance(self.table.game, Refereed):
            self._proceedings = self.table.game.proceedings

    @property
    def line(self) -> Line | None:
        """The one that is being carried out, unless the rules are Python."""
        return self._proceedings.line if self._proceedings else None

    def lines_run(self) -> list[Line]:
        """Since the last move. A table that is listening keeps the steps that it reaches anyway."""
        if self._proceedings is None:
            return []
        lines = self._proceedings.lines
        return [lines[step.line] for step in self._proceedings.referee.reached or ()]

    def play(self) -> None:
        """A game with no turns yet stops after its set-up."""
        try:
            with self._limit:
                self.table.advance()
                while self.table.result is None and not is_free(self.table.box):
                    self.table.advance()
        except Paused as pause:
            self.questions = pause.args[0]

    def hear(self, event: Event) -> None:
        if event.text and event.text != _OF_NO_LINE and (line := self.line):
            self.told_by[len(self.table.events) - 1] = line

    def answer_all(self, questions: list[Question]) -> list[Move]:
        answers: dict[Seat, Move] = {}
        while waiting := [question for question in questions if question.seat not in answers]:
            seat, move = self._scripted(waiting) or self._improvised(waiting)
            answers[seat] = move
            self._note(seat, move)
        return [answers[question.seat] for question in questions]

    def first(self, questions: list[Question]) -> Seat:
        """A stand-in wins a race only if every seat in it has one."""
        racer = questions[self.roll(len(questions)) - 1].seat
        if scripted := self._scripted(questions):
            return scripted[0]
        if not all(map(self._stand_ins.will_answer, questions)):
            raise Paused(questions)
        return racer

    def _scripted(self, questions: list[Question]) -> tuple[Seat, Move] | None:
        if self.followed == len(self._script):
            return None
        seat, name = read_move(self._script[self.followed]) or (None, "")
        try:
            return next(((each.seat, each.find(name)) for each in questions if each.seat == seat), None)
        except InputError:
            return None

    def _improvised(self, questions: list[Question]) -> tuple[Seat, Move]:
        question = next(filter(self._stand_ins.will_answer, questions), None)
        if question is None:
            raise Paused(questions)
        self._script = self._script[: self.followed]
        return question.seat, self._stand_ins.answer(self.table, question)

    def _note(self, seat: Seat, move: Move) -> None:
        self.followed += self.followed < len(self._script)
        self.moves.append(move_step(seat, move.name))
        self.events_before_move = len(self.table.events)
        if self._proceedings:
            self._proceedings.referee.reached = set()
        self._limit.renew()
