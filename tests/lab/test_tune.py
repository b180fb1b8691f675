import json

import pytest

from cardwright import InputError, open_box
from cardwright.lab.batches import Workers
from cardwright.lab.knobs import read_goal, read_knobs
from cardwright.lab.tune import Tuner
from tests.lab.toys import ONE_CARD, toy

ROLL_TO_WIN = """
    def turn(self, seat):
        needed, bonus = self.table.options["needed"], self.table.options["bonus"]
        self.points[0].add(int(self.table.roll(100) > needed))
        self.points[1].add(int(self.table.roll(100) <= bonus))
"""


def tuned(box, vary, goals, games=1600):
    knobs, goals = read_knobs(box, vary), [read_goal(box, goal) for goal in goals]
    return Tuner(box, ["random"] * box.players, knobs, goals, 1, games, Workers()).tune()


@pytest.mark.slow
def test_run_fire_needs_more_than_13_for_55_in_100_to_live(cli):
    flags = ["--bots", "cautious", "--vary", "survive_above=10..15", "--goal", "win_rate=0.55", "--seed", 1]
    printed = json.loads(cli("tune", "run-fire", *flags, "--games", 500, "--jobs", 1, "--json").stdout)
    assert (printed["best"], printed["met"]) == ({"survive_above": 13}, True)
    assert printed["before"]["win_rate"]["low"] > 0.9


def test_a_cards_count_can_be_tuned_and_the_advice_is_a_sentence(cli, tmp_path):
    flags = ["--vary", "count:win=0..9", "--goal", "win_rate=50%", "--games", 1000, "--jobs", 1, "--seed", 1]
    assert "Change count:Win from 1 to 3." in cli("tune", toy(tmp_path, ONE_CARD), *flags).stdout


def test_of_the_settings_that_meet_the_goal_the_smallest_change_wins(tmp_path):
    box = open_box(toy(tmp_path, ONE_CARD))
    best = tuned(box, ["count:Lose=0..3", "spare=3..6"], ["win_rate>0.45"]).best
    assert best.values == {"count:Lose": 1, "spare": 5}


def test_a_game_that_meets_its_goal_is_left_alone(tmp_path):
    tuning = tuned(open_box(toy(tmp_path, ONE_CARD)), ["easy", "count:Win=0..3"], ["win_rate<0.3"])
    assert (tuning.best.values, tuning.met) == ({"easy": False, "count:Win": 1}, True)


@pytest.mark.slow
def test_a_big_grid_is_searched_towards_two_goals_at_once(tmp_path):
    vary = ["needed=0..100", "bonus=0..100", "spare=0..100"]
    tuning = tuned(open_box(toy(tmp_path, ROLL_TO_WIN)), vary, ["win_rate:1=0.4", "win_rate:2>0.7"])
    assert tuning.best.values == {
        "needed": pytest.approx(60, abs=5),
        "bonus": pytest.approx(71, abs=3),
        "spare": 5,
    }
    assert len(tuning.trials) <= 300 < tuning.possible


def test_a_goal_out_of_reach_gives_the_nearest_and_says_so(tmp_path):
    tuning = tuned(open_box(toy(tmp_path, ONE_CARD)), ["count:Win=1..3"], ["win_rate>0.9"])
    assert (tuning.best.values, tuning.met) == ({"count:Win": 3}, False)


def test_the_winner_is_checked_on_other_deals_than_chose_it(tmp_path):
    tuning = tuned(open_box(toy(tmp_path, ONE_CARD)), ["count:Win=1..3"], ["win_rate=0.5"])
    assert tuning.after.games == tuning.best.totals.games
    assert tuning.after != tuning.best.totals


def test_values_that_the_rules_refuse_are_set_aside():
    tuning = tuned(open_box("run-fire"), ["count:Fire=9..10"], ["win_rate>0.1"], games=20)
    assert tuning.best.values == {"count:Fire": 10}
    assert [values for values, _ in tuning.refused] == [{"count:Fire": 9}]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("coins=3..5", [3, 4, 5]),
        ("Survive-Above = 12, 5..4", [4, 5, 12]),
        ("payout", ["equal", "by_stake"]),
        ("no_winner=carry,Refund", ["carry", "refund"]),
        ("no_winner=dealer..carry", ["dealer", "refund", "carry"]),
        ("reverse=no,yes", [False, True]),
    ],
)
def test_values_may_be_spans_lists_or_every_choice(typed, values):
    assert read_knobs(open_box("run-fire"), [typed])[0].values == values


@pytest.mark.parametrize(
    ("vary", "goal", "message"),
    [
        (["coin=1..3"], "win_rate=0.5", 'Did you mean "coins"'),
        (["coins"], "win_rate=0.5", "Say which values"),
        (["coins=1..500"], "win_rate=0.5", "from 0 to 100"),
        (["coins=1", "coins=2"], "win_rate=0.5", "twice"),
        (["count:Fyre=1..3"], "win_rate=0.5", 'Did you mean "Fire"'),
        (["count:Fire=1..3"], "win_rate=0.5", "take none of those values"),
        (["coins=1..3"], "win_rate=55", "from 0% to 100%"),
        (["coins=1..3"], "winrate=0.5", 'Did you mean "win_rate"'),
        (["coins=1..3"], "mean_turns<5%", "Leave out the %"),
        (["coins=1..3"], "win_rate", "Write a goal like"),
    ],
)
def test_a_mistake_names_its_fix(vary, goal, message):
    with pytest.raises(InputError, match=message):
        tuned(open_box("run-fire"), vary, [goal])


PAID_BY_THE_CARD = """
    def turn(self, seat):
        words = self.table.box.card("Win")["does"].split()
        self.points[0].add(int(self.table.roll(10) <= int(words[1]) + int(words[-1])))
"""


@pytest.fixture
def worded(tmp_path):
    box = open_box(toy(tmp_path, PAID_BY_THE_CARD))
    return box.but(cards=[card.but(cells={"does": "gain 1 and then 2", "note": ""}) for card in box.cards])


def test_a_number_in_a_cards_cell_can_be_tuned(worded):
    best = tuned(worded, ["Does#2:win=-1..9"], ["win_rate:1=0.7"]).best
    assert best.values == {"does#2:Win": 6}
    assert best.box.card("Win")["does"] == "gain 1 and then 6"


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ("does:Win=1..3", "has 2 numbers"),
        ("does#3:Win=1..3", "has 2 numbers"),
        ("note:Win=1..3", "no whole number"),
        ("cost:Win=1..3", 'column "cost"'),
        ("does#1:Wim=1..3", "Win"),
    ],
)
def test_a_cell_that_cannot_be_varied_is_refused(worded, vary, said):
    with pytest.raises(InputError, match=said):
        read_knobs(worded, [vary])
