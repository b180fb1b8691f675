"""Paired trials: play one deal many times, changing only how one seat plays."""

from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.lab.playtest.lineups import RANDOM, Lineup, Restricting
from cardwright.lab.playtest.restrictions import Habit
from cardwright.lab.playtest.tally import Moment, Tally

# How the subject plays: with care or at random, and with what habit.
Arm = tuple[bool, Habit | None]
CAREFUL: Arm = (True, None)
CARELESS: Arm = (False, None)


def comparisons(habits: tuple[Habit, ...]) -> list[tuple[Arm, Arm]]:
    pairs = [(CAREFUL, CARELESS)]
    for habit in habits:
        pairs += [((True, habit), CAREFUL), ((True, habit), (True, habit.opposite()))]
        if can_be_followed_blindly(habit):
            pairs += [((False, habit), CAREFUL), ((False, habit), CARELESS)]
    return pairs


def can_be_followed_blindly(habit: Habit) -> bool:
    """Whether it says what to do, and not only what to avoid."""
    return habit.always or habit.trait == "self"


def lineup_of(arm: Arm, careful: Lineup) -> Lineup:
    return Lineup(careful.bots, "" if arm[0] else RANDOM, arm[1])


def try_habits(careful: Lineup, habits: tuple[Habit, ...], box: Box, seed: int, games: range) -> Tally:
    """`habits` holds the opposite of each of its members."""
    driver, tally, pairs = _Trial(box, careful), Tally(), comparisons(habits)
    arms = list(dict.fromkeys(arm for pair in pairs for arm in pair))
    for number in games:
        outcomes: dict[Arm, tuple[int, int]] = {}
        choices: dict[bool, list[tuple[Move, list[Move]]]] = {}
        seat = number % box.players
        for arm in arms:
            care, habit = arm
            if habit is not None and not any(_breaks(habit, *made, seat) for made in choices[care]):
                outcomes[arm] = outcomes[care, None]  # it would be the very same game
            else:
                driver.lineup, driver.choices = lineup_of(arm, careful), []
                result = driver.run(seed, number)
                outcomes[arm] = (seat in result.winners, result.scores[seat])
                choices.setdefault(care, driver.choices)
            tally.sums["wins", arm].add(outcomes[arm][0])
        for one, other in pairs:
            tally.sums["more wins", one, other].add(outcomes[one][0] - outcomes[other][0])
            tally.sums["more score", one, other].add(outcomes[one][1] - outcomes[other][1])
            if outcomes[one][0] > outcomes[other][0]:
                tally.note((one, other), Moment(number, 0, seat))
    return tally


def try_skill(careful: Lineup, box: Box, seed: int, games: range) -> Tally:
    """One careful player among random ones, beside a random player with the same deal."""
    driver, tally = Restricting(box, careful), Tally()
    for number in games:
        expert = careful.names(number, box.players)[number % box.players]
        won = []
        for guest in expert, RANDOM:
            driver.lineup = Lineup((RANDOM,), guest)
            won.append(number % box.players in driver.run(seed, number).winners)
        tally.sums["wins", CAREFUL].add(won[0])
        tally.sums["wins", CARELESS].add(won[1])
        tally.sums["more wins", CAREFUL, CARELESS].add(won[0] - won[1])
    return tally


class _Trial(Restricting):
    choices: list[tuple[Move, list[Move]]]

    def answer(self, question: Question) -> Move:
        move = super().answer(question)
        if question.seat == self.subject:
            self.choices.append((move, question.moves))
        return move


def _breaks(habit: Habit, move: Move, moves: list[Move], seat: int) -> bool:
    return habit.has(move, moves, seat) not in (None, habit.always) and move not in habit.allowed(moves, seat)
