"""Steps about who is in, who is next and who has won."""

from __future__ import annotations

from typing import Final, final

from cardwright.rulebook.interpreter.core import NO_SEAT, PLAYERS, TURN_OVER, Number, Scope, Step, Things

# What `ChangeTurns` does.
GOES_NEXT: Final = 0
EXTRA_TURN: Final = 1
MISSED_TURN: Final = 2
OUT: Final = 3
OUT_FOR_GOOD: Final = 4
BACK_IN: Final = 5
REVERSE: Final = 6

_NEWS: Final = [
    "",
    "{seat} got an extra turn.",
    "",
    "{seat} went out.",
    "{seat} went out of the game.",
    "{seat} came back in.",
    "The order of play was reversed.",
]


@final
class ChangeTurns(Step):
    def __init__(self, who: Things, how: int, turns: Number) -> None:
        super().__init__()
        self.who = who
        self.how = how
        self.turns = turns

    def run(self, scope: Scope) -> None:
        referee, how, seat = scope.referee, self.how, self.who.one(scope).seat
        turns = referee.turns
        if seat == NO_SEAT:
            return
        if how == GOES_NEXT or turns is None:
            referee.table.up_next = seat
        elif how == EXTRA_TURN:
            turns.extra(seat, max(0, min(100, self.turns.get(scope))))
        elif how == MISSED_TURN:
            turns.miss(seat, max(0, min(100, self.turns.get(scope))))
        elif how == REVERSE:
            turns.reverse()
        else:
            if how != OUT:
                referee.for_good[seat].set(int(how == OUT_FOR_GOOD))
            if turns.is_out(seat) != (how == BACK_IN):
                return
            turns.put_out(seat, how != BACK_IN)
        if _NEWS[how] and referee.logging:
            referee.table.say(_NEWS[how], seat)


@final
class Win(Step):
    """Outside the rules for the game's end, it also ends the game."""

    def __init__(self, who: Things, at_once: bool) -> None:
        super().__init__()
        self.who = who
        self.at_once = at_once

    def run(self, scope: Scope) -> None:
        referee = scope.referee
        seats = [each.seat for each in self.who.all(scope)]
        if seats or not self.at_once:
            referee.winners = (referee.winners or []) + seats
        if seats and self.at_once:
            referee.game_over, referee.signal = True, TURN_OVER


@final
class AllLose(Step):
    def __init__(self, at_once: bool) -> None:
        super().__init__()
        self.at_once = at_once

    def run(self, scope: Scope) -> None:
        scope.referee.winners = []
        if self.at_once:
            scope.referee.game_over, scope.referee.signal = True, TURN_OVER


@final
class Measure:
    """Something about each player, of which more is better."""

    def __init__(self, slot: int, number: Number, sign: int) -> None:
        self.slot = slot
        self.number = number
        self.sign = sign

    def of_all(self, scope: Scope) -> list[int]:
        values: list[int] = []
        for seat in scope.referee.table.seats:
            scope.slots[self.slot] = PLAYERS[seat]
            values.append(self.sign * self.number.get(scope))
        return values


@final
class BestWins(Step):
    """Of those still in. One that `breaks_ties` chooses among those who have won so far."""

    def __init__(self, measure: Measure, breaks_ties: bool) -> None:
        super().__init__()
        self.measure = measure
        self.breaks_ties = breaks_ties

    def run(self, scope: Scope) -> None:
        referee, values = scope.referee, self.measure.of_all(scope)
        if referee.scores is None and not self.breaks_ties:
            referee.scores = values
        if referee.winners is not None and not self.breaks_ties:
            return
        among = referee.around(0) if referee.winners is None else referee.winners
        best = max([values[seat] for seat in among]) if among else 0
        referee.winners = [seat for seat in among if values[seat] == best]


@final
class Score(Step):
    def __init__(self, who: Things, number: Number) -> None:
        super().__init__()
        self.who = who
        self.number = number

    def run(self, scope: Scope) -> None:
        referee, seat = scope.referee, self.who.one(scope).seat
        scores = referee.scores or [0] * len(referee.table.seats)
        if seat != NO_SEAT:
            score = self.number.get(scope)
            for each in referee.table.team(seat):
                scores[each] = score
        referee.scores = scores
