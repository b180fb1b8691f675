"""A moment in a game, as a value: it never changes, so a copy is free. Play stops at chance as well."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardwright.adapters._sight import line_for
from cardwright.adapters._stage import Stage
from cardwright.engine.card import Card
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.moves import Question
from cardwright.engine.replay.steps import Playback, deal_step, first_step, move_step, read_move
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Paused
from cardwright.engine.state import State
from cardwright.engine.view import View
from cardwright.engine.zones import Zone


class Outcome(NamedTuple):
    step: str
    probability: float


class Origin(NamedTuple):
    """In older pickles, a start other than the deal: a `State`'s ids, and what each seat recalls by then."""

    state: tuple[Any, ...]
    recalled: dict[Seat, str]

    def start(self, cards: list[Card]) -> State:
        return State.from_ids(self.state, cards)


@dataclass
class Turn:
    """A turn, or as much of it as has been played."""

    steps: list[str]
    events: list[Event]
    recalled: dict[Seat, str] = field(default_factory=dict)

    def recall(self, stage: Stage, seat: Seat) -> str:
        if seat not in self.recalled:
            self.recalled[seat] = "".join(f"{line_for(seen)}\n" for seen in stage.history(self.events, seat))
        return self.recalled[seat]


class Position:
    """Where `steps` lead from the `start` of a turn: to `questions`, to `outcomes` or to a `result`."""

    def __init__(
        self, stage: Stage, origin: Origin | None, past: tuple[Turn, ...], start: State, steps: list[str]
    ) -> None:
        self.stage = stage
        self.origin = origin
        self.questions: list[Question] = []
        self.outcomes: dict[int, Outcome] = {}

        table = stage.table
        table.load(start)
        pausing = _Pausing(len(stage.box.cards))
        playback = table.driver = pausing.playback = Playback(steps, pausing)
        played = 0
        try:
            table.advance()
            while table.result is None:
                past += (Turn(steps[played : playback.played], table.events),)
                played, table.events = playback.played, []
                table.advance()
        except Paused as pause:
            self.questions = pause.args[0]
        except _Chance as chance:
            self.outcomes = chance.args[0]
        if not playback.finished():
            raise playback.misfit("the game is over by then")

        self.past = past
        self.start = table.turn_start
        self.turn = Turn(steps[played:], table.events)
        self._since_asked = steps[pausing.asked :] if self.questions else []
        self.result = table.result
        self.now = table.save()
        self._active = table.active

    @classmethod
    def first(cls, stage: Stage, origin: Origin | None = None, steps: list[str] | None = None) -> Position:
        if origin is None:
            return cls(stage, None, (), stage.table.opening, steps or [])
        before = Turn([], [], origin.recalled)
        return cls(stage, origin, (before,), origin.start(stage.box.cards), steps or [])

    def after(self, step: str) -> Position:
        return Position(self.stage, self.origin, self.past, self.start, [*self.turn.steps, step])

    @property
    def steps(self) -> list[str]:
        return [step for turn in (*self.past, self.turn) for step in turn.steps]

    def ways_on(self) -> list[str]:
        """Every step that can come next. Seats that are asked at once answer one after another."""
        if self.questions:
            return [move_step(self.questions[0].seat, move.name) for move in self.questions[0].moves]
        return [outcome.step for outcome in self.outcomes.values()]

    def view(self, seat: Seat) -> View:
        return self.stage.view(self.now, self._active, seat)

    def question(self, seat: Seat) -> Question | None:
        return next((question for question in self.questions if question.seat == seat), None)

    def sealed(self) -> dict[Seat, str]:
        """The answers that are in, and the steps towards a choice, while a question is still open."""
        return dict(move for step in self._since_asked if (move := read_move(step)))

    def recall_past(self, seat: Seat) -> str:
        return "".join(turn.recall(self.stage, seat) for turn in self.past)

    def recall(self, seat: Seat) -> str:
        """All that this seat has seen and done, in order."""
        own = self.sealed().get(seat)
        waiting = "" if own is None else f"sealed {own}\n"
        return f"seat {seat}\n{self.recall_past(seat)}{self.turn.recall(self.stage, seat)}{waiting}"


class _Chance(BaseException):
    """The rules reached a deal or a roll that has not been decided."""


class _Pausing(Driver):
    """Numbers the outcomes: a card by its place in the box, and a die's sides after the last card."""

    def __init__(self, cards: int) -> None:
        self._cards = cards
        self.playback: Playback | None = None
        self.asked = 0  # the steps played when the last question was put

    def hear(self, event: Event) -> None:
        if event.kind == "ask" and self.playback:
            self.asked = self.playback.played

    def first(self, questions: list[Question]) -> Seat:
        seats = sorted(question.seat for question in questions)
        raise _Chance({self._cards + seat: Outcome(first_step(seat), 1 / len(seats)) for seat in seats})

    def draw(self, zone: Zone, to: Zone) -> int:
        layer = zone.cards[zone.floor() :]
        cards = dict.fromkeys(layer)  # a layer is sorted, so the ids rise
        raise _Chance({card.id: Outcome(deal_step(card), layer.count(card) / len(layer)) for card in cards})

    def roll(self, sides: int) -> int:
        raise _Chance({self._cards + up: Outcome(f"d{sides}: {up + 1}", 1 / sides) for up in range(sides)})
