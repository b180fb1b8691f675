"""The one check that every game must pass, made on random games."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from inspect import currentframe
from pathlib import Path
from types import FrameType

from cardwright.engine.box import Box, options_of
from cardwright.engine.driver import Driver, Relay, Seeded
from cardwright.engine.events import Event
from cardwright.engine.leaks import LeakFinder
from cardwright.engine.live import LiveGame, retell
from cardwright.engine.luck import Luck
from cardwright.engine.moves import Move, Question
from cardwright.engine.record import Record
from cardwright.engine.seats import SPECTATOR
from cardwright.engine.state import State
from cardwright.engine.steps import Playback, Recording
from cardwright.engine.table import Table
from cardwright.errors import InputError, RecordError

_PROBES_FOR_ALL = 12  # after these, each probe is for one seat, picked at random
_OUTSIDE = "Something that changes is kept outside the table: keep it in a zone or a counter."


class Failure(Exception):
    """A game broke a rule of the engine. `record` replays up to that point, and `where` is in its rules."""

    def __init__(self, kind: str, message: str, record: Record, where: str = "") -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.kind = kind  # crash, endless, cards, moves, replay, state or leak
        self.message = message
        self.record = record
        self.where = where


@dataclass
class Checked:
    """How much a passing check looked at."""

    games: int = 0
    questions: int = 0
    redraws: int = 0  # times that a seat's view was compared under other hidden cards


def check(box: Box, games: int = 10, seed: int = 0) -> Checked:
    """Raises `Failure` unless games end, keep their cards, replay, pause unharmed and leak nothing."""
    checked = Checked()
    trials = [_Trial(box, seed, number) for number in range(games)]
    for trial in trials:
        trial.run()
        checked.games += 1
        checked.questions += len(trial.moves)
        checked.redraws += trial.leaks.compared if trial.leaks else 0
    if trials and all(trial.table.result is not None and trial.table.result.unfinished for trial in trials):
        raise trials[0].failure("endless", f"No game had ended after {box.rules.max_turns:,} turns.")
    return checked


def variants(box: Box) -> Iterator[Box]:
    """The box itself, then with each change that a player could make to its seats or to one option."""
    yield box
    for players in sorted({box.rules.min_players, box.rules.max_players} - {box.players}):
        yield box.but(players=players)
    for option in options_of(box.rules):
        now = box.options[option.name]
        if isinstance(now, bool):
            others: list[object] = [not now]
        elif isinstance(now, int):
            others = [value for value in {option.low, now + 1} if value <= option.high]
        else:
            others = list(option.choices)
        yield from (box.but(options={option.name: value}) for value in others if value != now)


class _Trial(Relay):
    """One random game, watched as it is played and then played again in other ways."""

    def __init__(self, box: Box, seed: int, number: int) -> None:
        self.steps: list[str] = []
        super().__init__(Recording(Seeded(seed, number), self.steps))
        self.box = box
        self.moves: list[Move] = []
        self.origins: dict[int, str] = {}  # the line of the rules behind each event, by its id
        self.luck = Luck(seed, number, stream=-1)
        self.leaks: LeakFinder | None = None
        self.probes = 0

    def run(self) -> None:
        try:
            self.table = Table(self.box, self, listening=True)
            while self.table.result is None:
                self.play_turn()
            self.replay()
            self.look_for_leaks()
        except Failure:
            raise
        except Exception as error:
            where = self.line(reversed(list(traceback.walk_tb(error.__traceback__))))
            raise self.failure("crash", f"{type(error).__name__}: {error}", where) from error

    def play_turn(self) -> None:
        table, first_step = self.table, len(self.steps)
        table.advance()
        self.count_cards()
        self.play_again(table.turn_start, self.steps[first_step:])

    def look_for_leaks(self) -> None:
        """The same game once more. This comes last, because state kept outside would look like a leak."""
        played, self.steps, self.moves = self.steps, [], []
        self.then = Recording(Playback(played, Driver()), self.steps)
        self.table = Table(self.box, self, listening=True)
        self.leaks = LeakFinder(self.table, self.luck)
        while self.table.result is None:
            self.table.advance()
            self.probe([])

    def answer_all(self, questions: list[Question]) -> list[Move]:
        for question in questions:
            name, times = Counter(move.name for move in question.moves).most_common(1)[0]
            if times > 1:
                raise self.failure(
                    "moves",
                    f'The move "{name}" is offered {times} times in one question. '
                    "Offer each once: `zone.distinct()` gives one of each card.",
                    self.line(traceback.walk_stack(currentframe())),
                )
        self.probe(questions)
        moves = self.then.answer_all(questions)
        self.moves += moves
        return moves

    def hear(self, event: Event) -> None:
        if self.leaks is not None:
            self.origins[id(event)] = self.line(traceback.walk_stack(currentframe()))

    def probe(self, questions: list[Question]) -> None:
        if self.leaks is None:
            return
        self.probes += 1
        seats = [SPECTATOR, *self.table.seats]
        if self.probes > _PROBES_FOR_ALL:
            seats = [seats[self.luck.below(len(seats))], *(question.seat for question in questions)]
        for seat in seats:
            if leak := self.leaks.probe(seat, questions, self.moves):
                where = self.origins.get(id(leak.event)) or self.line(traceback.walk_stack(currentframe()))
                raise self.failure("leak", leak.message, where)

    def count_cards(self) -> None:
        before = Counter(card for zone in self.table.opening.cards for card in zone)
        now = Counter(card for zone in self.table.all_zones for card in zone.cards)
        for card in (before - now) + (now - before):
            raise self.failure(
                "cards",
                f"The game began with {before[card]} of {card}, and after turn {self.table.turn} there are "
                f"{now[card]}. Move cards with `deal` and `give`; never change a zone's `cards`.",
            )

    def play_again(self, start: State, steps: list[str]) -> None:
        """The same turn at a new table, whose game has seen no earlier turn."""
        fresh = Table(self.box, Playback(steps, Seeded()), listening=True)
        fresh.load(start)
        try:
            fresh.advance()
        except RecordError:
            same = False
        else:
            same = _agree(self.table, fresh, self.table.events_before_turn)
        if not same:
            raise self.failure(
                "state", f"Turn {self.table.turn} plays differently when saved and loaded. {_OUTSIDE}"
            )

    def replay(self) -> None:
        record = Record.from_bytes(Record.of(self.box, self.steps).to_text().encode())
        again = self.box.but(cards=record.cards, options=record.options)
        try:
            whole = LiveGame(again, record.steps, chance=Driver()).table
            if _state_by_keys(whole) != _state_by_keys(self.table):
                raise self.failure("replay", f"The game's record replays to another ending. {_OUTSIDE}")
            *_, paused = retell(self.box, self.steps)
            same = _agree(self.table, paused.table, 0)
        except InputError:
            same = False
        if not same:
            raise self.failure("state", f"The game plays differently when it pauses for answers. {_OUTSIDE}")

    def line(self, frames: Iterable[tuple[FrameType, int]]) -> str:
        """The innermost of these frames that is in the game's own code."""
        rules = self.box.rules.__module__
        package = rules.rpartition(".")[0] if self.box.folder else rules
        for frame, number in frames:
            if frame.f_globals.get("__name__", "").startswith(package):
                return f"{Path(frame.f_code.co_filename)}, line {number}"
        return ""

    def failure(self, kind: str, message: str, where: str = "") -> Failure:
        return Failure(kind, message, Record.of(self.box, self.steps.copy()), where)


def _agree(real: Table, again: Table, since: int) -> bool:
    events = real.events[since:]
    return (
        real.save().key() == again.save().key()
        and repr(real.result) == repr(again.result)
        and len(events) == len(again.events)
        and all(one.same_as(other) for one, other in zip(events, again.events, strict=True))
    )


def _state_by_keys(table: Table) -> str:
    """Comparable between boxes, whose cards are different objects."""
    return repr((table.save().key(), table.result))
