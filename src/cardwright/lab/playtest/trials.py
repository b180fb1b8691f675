"""Paired trials: play one deal many times, changing only how one side plays."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.lab.playtest.lineups import RANDOM, Lineup, Restricting
from cardwright.lab.playtest.restrictions import PARTICULAR, Habit
from cardwright.lab.playtest.tally import Moment, Tally
from cardwright.lab.playtest.yardstick import Yardstick

# How the subject plays: with care or at random, and with what habit.
Arm = tuple[bool, Habit | None]
CAREFUL: Arm = (True, None)
CARELESS: Arm = (False, None)


class Charge(NamedTuple):
    """What a habit might be guilty of."""

    kind: Literal["dominated", "dominant", "essential"]
    habit: Habit

    @property
    def comparisons(self) -> list[tuple[Arm, Arm]]:
        takes: Arm = (True, self.habit)
        shuns: Arm = (True, self.habit.opposite())
        blind: Arm = (False, self.habit)
        return {
            "dominated": [(shuns, takes), (shuns, CAREFUL)],
            "dominant": [(blind, CARELESS), (blind, CAREFUL)],
            "essential": [(takes, shuns), (takes, CAREFUL)],
        }[self.kind]


def comparisons(charges: Iterable[Charge]) -> list[tuple[Arm, Arm]]:
    return list(dict.fromkeys(pair for charge in charges for pair in charge.comparisons))


def arms_of(charges: Iterable[Charge]) -> list[Arm]:
    """Unrestricted play comes first, since a habit that it never breaks need not be played."""
    arms = [arm for pair in comparisons(charges) for arm in pair]
    return list(dict.fromkeys([*((care, None) for care, _ in arms), *arms]))


def can_be_followed_blindly(habit: Habit) -> bool:
    """Whether it says what to do, and not only what to avoid."""
    return habit.always or habit.trait == "self"


def lineup_of(arm: Arm, careful: Lineup) -> Lineup:
    return replace(careful, guest="" if arm[0] else RANDOM, habit=arm[1])


def try_habits(
    careful: Lineup, yardstick: Yardstick, charges: tuple[Charge, ...], box: Box, seed: int, games: range
) -> Tally:
    tally, pairs, arms = Tally(), comparisons(charges), arms_of(charges)
    driver = _Trial(box, careful, list(dict.fromkeys(habit for _, habit in arms if habit)))
    moves = [each.habit for each in charges if each.kind == "dominant" and _is_one_move(each.habit)]
    for number in games:
        outcomes: dict[Arm, _Outcome] = {}
        seat = number % box.players
        for arm in arms:
            care, habit = arm
            if habit is not None and habit not in outcomes[care, None].broken:
                outcomes[arm] = outcomes[care, None]  # it would be the very same game
            else:
                driver.lineup = lineup_of(arm, careful)
                result = driver.run(seed, number)
                won, score = seat in result.winners, result.scores[seat]
                outcomes[arm] = _Outcome(yardstick.of(result, seat), won, score, driver.broken, driver.made)
            tally.sums["wins", arm].add(outcomes[arm].success)
        for one, other in pairs:
            tally.sums["more wins", one, other].add(outcomes[one].success - outcomes[other].success)
            tally.sums["more score", one, other].add(outcomes[one].score - outcomes[other].score)
            if outcomes[one].success > outcomes[other].success:
                tally.note((one, other), Moment(number, 0, seat))
        for habit in moves:
            blind, free = outcomes[False, habit], outcomes[CAREFUL]
            tally.sums["made", habit].add(habit in blind.made)
            tally.sums["met with care", habit].add(habit in free.made or habit in free.broken)
            if habit in blind.made:
                tally.sums["wins if made", habit].add(blind.won)
    return tally


def try_skill(careful: Lineup, yardstick: Yardstick, box: Box, seed: int, games: range) -> Tally:
    """One careful side among random ones, beside a random side with the same deal."""
    driver, tally = Restricting(box, careful), Tally()
    for number in games:
        seat = number % box.players
        outcomes = []
        for arm, guest in (CAREFUL, careful.names(number, box.players)[seat]), (CARELESS, RANDOM):
            driver.lineup = replace(careful, bots=(RANDOM,), guest=guest)
            result = driver.run(seed, number)
            outcomes.append(yardstick.of(result, seat))
            tally.sums["wins", arm].add(outcomes[-1])
            tally.sums["score", arm].add(result.scores[seat])
        tally.sums["more wins", CAREFUL, CARELESS].add(outcomes[0] - outcomes[1])
    return tally


class _Outcome(NamedTuple):
    success: float
    won: bool
    score: int
    broken: set[Habit]
    made: set[Habit]


class _Trial(Restricting):
    def __init__(self, box: Box, lineup: Lineup, habits: list[Habit]) -> None:
        super().__init__(box, lineup)
        self._habits = habits

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.broken: set[Habit] = set()
        self.made: set[Habit] = set()  # habits whose move the subject made

    def answer(self, question: Question) -> Move:
        move, held = super().answer(question), self.lineup.habit
        if question.seat in self.side and len(question.moves) > 1:
            offer = self.offer(question)
            for habit in self._habits if held is None else [held]:
                if habit not in self.made and habit.has(move, offer):
                    self.made.add(habit)
                if held is None and habit not in self.broken and habit.bars(move, offer):
                    self.broken.add(habit)
        return move


def _is_one_move(habit: Habit) -> bool:
    return habit.always and habit.trait in ("verb", *PARTICULAR)
