"""A checked rulebook, and the order in which its rules come up in a game."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from cardwright.engine.game import Result, WrittenGame
from cardwright.engine.table import Table
from cardwright.engine.turns import Turns
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import (
    GO_ON,
    NO_SEAT,
    NOTHING,
    PLAYERS,
    Listeners,
    Referee,
    Routine,
    Scope,
    Step,
    Test,
)
from cardwright.rulebook.interpreter.layout import Piece, lay_out
from cardwright.rulebook.interpreter.speech import Sentence
from cardwright.rulebook.interpreter.standings import Measure
from cardwright.rulebook.problems import FaultInPlay, Line, Problem, RulebookError

GAME_STARTS: Final = -1
GAME_ENDS: Final = -2
ROUND_STARTS: Final = -3
ROUND_ENDS: Final = -4
TURN_STARTS: Final = -5
TURN_ENDS: Final = -6
BEFORE_ROUND_IS_SCORED: Final = -7
BEFORE_GAME_IS_SCORED: Final = -8


@final
class Rule:
    """What to do on a turn, or at the end of a round or the game, if the test holds."""

    def __init__(self, line: int, test: Test | None, routine: Routine, story: Sentence | None = None) -> None:
        self.line = line
        self.test = test
        self.routine = routine
        self.story = story


@final
class RoundIsOver(Test):
    def holds(self, scope: Scope) -> bool:
        return scope.referee.round_over


@final
class AllHavePlayed(Test):
    """Or are out, or are to miss their turn. Its piece has a bit for each seat that has."""

    def __init__(self, piece: int) -> None:
        self.piece = piece

    def holds(self, scope: Scope) -> bool:
        played, turns = scope.referee.counters[self.piece][0].value, scope.referee.turns
        for seat in scope.referee.table.seats:
            if not played & 1 << seat and (
                turns is None or not (turns.is_out(seat) or turns._will_miss(seat))
            ):
                return False
        return True


@final
class Program:
    """It holds no card and no table, so every table of one card list shares it."""

    def __init__(self) -> None:
        self.words = [""]
        self.teams = 0
        self.pieces: list[Piece] = []
        self.marks: list[str] = []
        self.laying_out = Routine()  # has the slots that starting values need
        self.listeners: dict[int, Listeners] = {}
        self.turns: list[Rule] = []
        self.round_endings: list[Rule] = []
        self.game_endings: list[Rule] = []
        self.hand = -1  # the piece that players draw to and play from
        self.round = -1  # the pieces that count rounds, and the turns in this one
        self.turns_taken = -1
        self.have_played = -1
        self.steps: list[Step] = []
        self.outs_end_with_round = False
        self.changes_turns = False
        self.passes_round = False
        self.goal: tuple[Measure, Routine] | None = None


@final
class Proceedings:
    """One table's way through a program."""

    def __init__(self, table: Table, program: Program, lines: list[Line], options: list[int]) -> None:
        self.table = table
        self.lines = lines
        self.program = program
        self.referee = Referee(table, program.words, program.listeners)
        self.referee.options = options
        self.referee.watching = any([event >= 0 for event in program.listeners])
        self.watches_turns = TURN_STARTS in program.listeners or TURN_ENDS in program.listeners
        self.ending = ""
        try:
            self._lay_out()
        except RulesError as error:
            raise RulebookError(Problem(str(error), self.line)) from None

    @property
    def line(self) -> Line:
        """The one that is being carried out."""
        return self.lines[self.referee.line]

    def turn(self, seat: int) -> None:
        try:
            if seat == NO_SEAT:
                self._set_up()
            else:
                self._take_turn(seat)
        except RulesError as error:
            raise FaultInPlay(str(error), self.line) from None
        except RecursionError:
            raise FaultInPlay("Actions and cards set each other off too deeply.", self.line) from None

    def _lay_out(self) -> None:
        program, referee, table = self.program, self.referee, self.referee.table
        if program.teams:
            table.set_teams(*[table.seats[team :: program.teams] for team in range(program.teams)])
        lay_out(Scope(referee, program.laying_out.slots, PLAYERS[0], NOTHING), program.pieces, program.marks)
        if program.hand >= 0:
            referee.hands = [zones[0] for zones in referee.zones[program.hand]]
        if program.passes_round:
            referee.passing = table.zone("Being passed", "hand", fleeting=True)
            referee.piece_of.append(len(program.pieces))
        if program.changes_turns:
            referee.turns = Turns(table)
            referee.for_good = table.counters("Out of the game")
            for counter in referee.for_good:
                counter.drawn = False

    def _set_up(self) -> None:
        self.referee.begin_turn()
        self._announce(GAME_STARTS, 0)
        self._start_round()

    def _take_turn(self, seat: int) -> None:
        program, referee = self.program, self.referee
        referee.begin_turn()
        self.ending = ""
        if self.watches_turns:
            referee.fire(TURN_STARTS, NOTHING, seat, 0)
        if referee.signal == GO_ON:
            self._apply(program.turns, seat)
        referee.signal = GO_ON
        if self.watches_turns and not referee.game_over:
            self._announce(TURN_ENDS, seat)
        if program.round >= 0 and not referee.game_over:
            self._end_round(seat)
        if self._ends_game(seat):
            return
        if referee.round_over:
            self._start_round()
            if referee.game_over:
                self._ends_game(seat)

    def _start_round(self) -> None:
        """And another, if its own set-up ends it, as when a hand is thrown in."""
        referee, table = self.referee, self.referee.table
        while True:
            if referee.round_over:
                number = referee.counters[self.program.round][0]
                number.add(1)
                table.say("Round {amount} began.", amount=number.value)
            referee.round_over = False
            self._announce(ROUND_STARTS, table.up_next)
            if referee.game_over or not referee.round_over:
                return
            self._close_round(table.up_next)

    def result(self) -> Result | None:
        referee = self.referee
        if not referee.game_over:
            return None
        table, won = referee.table, referee.winners
        if won is None:  # the best score, or else whoever outlasted the others
            scores, won = referee.scores, referee.around(0)
            if scores is not None and won and len(table.team(0)) < len(table.seats):
                best = max([scores[seat] for seat in won])
                won = [seat for seat in won if scores[seat] == best]
            elif len(won) == len(table.seats):
                won = []
        winners = sorted({seat for winner in won for seat in table.team(winner)})
        return Result(winners, referee.scores or [int(seat in winners) for seat in table.seats])

    def standing(self, seat: int) -> float:
        """From 0 to 1, by the lead over the best rival in whatever wins the game."""
        referee = self.referee
        if self.program.goal is None:
            return 0.0
        measure, routine = self.program.goal
        referee.steps = 0
        values = measure.of_all(Scope(referee, routine.slots, PLAYERS[seat], NOTHING))
        team = referee.table.team(seat)
        rivals = [value for other, value in enumerate(values) if other not in team and referee.is_in(other)]
        lead = values[seat] - (max(rivals) if rivals else 0)
        scale = 3 + sum([abs(value) for value in values]) / len(values)
        return 0.5 + 0.5 * lead / (abs(lead) + scale) if referee.is_in(seat) else 0.0

    def _announce(self, event: int, seat: int) -> None:
        self.referee.fire(event, NOTHING, seat, 0)
        self.referee.signal = GO_ON

    def _apply(self, rules: list[Rule], seat: int, before: int = 0) -> Rule | None:
        """The first that applies, once the event that comes `before` its steps has been announced."""
        scope: Scope | None = None
        for rule in rules:
            if scope is None or len(scope.slots) < rule.routine.slots:
                scope = Scope(self.referee, rule.routine.slots, PLAYERS[seat], NOTHING)
            self.referee.line = rule.line
            if rule.test is None or rule.test.holds(scope):
                if before:
                    self._announce(before, seat)
                rule.routine.perform(scope)
                self.referee.signal = GO_ON
                return rule
        return None

    def _end_round(self, seat: int) -> None:
        program, referee = self.program, self.referee
        if program.turns_taken >= 0:
            referee.counters[program.turns_taken][0].add(1)
        if program.have_played >= 0:
            played = referee.counters[program.have_played][0]
            played.set(played.value | 1 << seat)
        if self._apply(program.round_endings, seat, BEFORE_ROUND_IS_SCORED) is not None:
            self._close_round(seat)
        elif referee.round_over:
            self._announce(BEFORE_ROUND_IS_SCORED, seat)
            self._close_round(seat)

    def _close_round(self, seat: int) -> None:
        program, referee = self.program, self.referee
        referee.round_over = True
        self._announce(ROUND_ENDS, seat)
        for piece in (program.turns_taken, program.have_played):
            if piece >= 0:
                referee.counters[piece][0].set(0)
        turns = referee.turns
        if turns is not None and program.outs_end_with_round and not referee.game_over:
            for each in referee.table.seats:
                if turns.is_out(each) and not referee.for_good[each].value:
                    turns.put_out(each, False)

    def _one_side_is_left(self) -> bool:
        referee = self.referee
        for_good = not self.program.outs_end_with_round
        left = [
            seat
            for seat in self.table.seats
            if (referee.is_in(seat) if for_good else not referee.for_good[seat].value)
        ]
        side = self.table.team(left[0]) if left else []
        return len(side) < len(self.table.seats) and all([seat in side for seat in left])

    def _ends_game(self, seat: int) -> bool:
        referee = self.referee
        rule = None
        if referee.winners is None:
            rule = self._apply(self.program.game_endings, seat, BEFORE_GAME_IS_SCORED)
        if rule is not None:
            referee.game_over = True
            self.ending = "" if rule.story is None else rule.story.plain(Scope(referee, 2, NOTHING, NOTHING))
        elif referee.turns is not None and (not referee.turns.playing() or self._one_side_is_left()):
            referee.game_over = True
        if referee.game_over and rule is None:
            self._announce(BEFORE_GAME_IS_SCORED, seat)
        if referee.game_over:
            self._announce(GAME_ENDS, NO_SEAT)
        return referee.game_over


@mypyc_attr(allow_interpreted_subclasses=True)
class Refereed(WrittenGame):
    """A game that a program plays. Calls within a class that Python extends are slow, so it has none."""

    def __init__(self, table: Table, program: Program, lines: list[Line], options: list[int]) -> None:
        super().__init__(table)
        self.proceedings = Proceedings(table, program, lines, options)

    @property
    def line(self) -> Line:
        return self.proceedings.line

    def unreached(self) -> dict[int, Line]:
        """The steps, by number, that this table has never carried out. It must have been listening."""
        steps, reached = self.proceedings.program.steps, self.proceedings.referee.reached or set()
        return {at: self.proceedings.lines[step.line] for at, step in enumerate(steps) if step not in reached}

    def setup(self) -> None:
        self.proceedings.turn(NO_SEAT)

    def turn(self, seat: int) -> None:
        self.proceedings.turn(seat)

    def result(self) -> Result | None:
        return self.proceedings.result()

    def story(self) -> str:
        return self.proceedings.ending

    def standing(self, seat: int) -> float:
        return self.proceedings.standing(seat)

    def _has_standing(self) -> bool:
        return self.proceedings.program.goal is not None

    def _steps_taken(self) -> int:
        return self.proceedings.referee.steps
