from cardwright import Card, Move
from cardwright.engine.moves import Question
from cardwright.lab.playtest.offers import Offer
from cardwright.lab.playtest.restrictions import Habit, habits_in

NAP, RAM = Card("Nap"), Card("Ram")
MOVES = [
    Move("pass"),
    Move("play", NAP, target=0),
    Move("play", NAP, target=1),
    *(Move("bet", RAM, amount=coins) for coins in (1, 2, 3)),
    Move("bet", NAP, amount=9),
]
OFFER = Offer(Question(0, MOVES, "", None), {})


def barred(habit):
    return [move.name for move in MOVES if move not in habit.allowed(OFFER)]


def test_habits_are_read_off_the_moves():
    verbs = {Habit("verb", verb) for verb in ("pass", "play", "bet")}
    assert habits_in(OFFER) == verbs | {
        Habit("self", "play"),
        Habit("least", "bet"),
        Habit("greatest", "bet"),
    }


def test_a_habit_bars_only_what_it_is_about():
    assert barred(Habit("verb", "pass", always=False)) == ["pass"]
    assert barred(Habit("self", "play")) == ["play [Nap] on 1"]
    assert barred(Habit("least", "bet")) == ["bet [Ram] 2", "bet [Ram] 3"]
    assert barred(Habit("greatest", "bet", always=False)) == ["bet [Ram] 3"]


def test_a_habit_can_be_one_particular_move():
    assert barred(Habit("card", "bet", False, "Nap")) == ["bet [Nap] 9"]
    assert Habit("amount", "bet", True, "2").allowed(OFFER) == [MOVES[4]]
    assert Habit("card", "bet", True, "Nap").choice == "“bet Nap”"


def test_a_habit_never_leaves_a_player_without_a_move():
    assert barred(Habit("verb", "fold")) == []
