import json

import pytest
from pytest import approx

from cardwright import InputError, open_box
from cardwright.lab.odds import exact_odds
from cardwright.lab.walker import TooBig
from tests.lab.toys import KUHN, ONE_CARD, toy

pytestmark = pytest.mark.slow


TWO_RANDOM = ["random"] * 2


@pytest.mark.parametrize(
    ("bots", "options", "lives", "survivors"),
    [
        ("cautious cautious cautious", {}, [0.930128, 0.930128, 0.931442], [0, 0.002659, 0.202985, 0.794357]),
        (
            "cautious cautious cautious",
            {"survive_above": 13},
            [0.549079, 0.549079, 0.556907],
            [0, 0.416068, 0.512799, 0.071133],
        ),
        ("all-in cautious cautious", {}, [0.026193, 0.958714, 0.957757], [0, 0.075834, 0.905668, 0.018498]),
    ],
    ids=["cautious", "survive above 13", "all-in"],
)
def test_run_fire_matches_a_separate_implementation_to_six_places(bots, options, lives, survivors):
    odds = exact_odds(open_box("run-fire", options=options), bots.split())
    assert odds.win_rate == approx(lives, abs=5e-7)
    assert odds.winner_counts == approx(survivors, abs=5e-7)
    assert odds.rulings["Nobody's bet matches the card turned up."] == approx(0.135254, abs=5e-7)


@pytest.mark.parametrize(
    ("bot", "returns"),
    [
        ("random", [1 / 8, -1 / 8]),
        ("random", [15 / 64, -3 / 64, -3 / 16]),
        ("equilibrium", [-1 / 18, 1 / 18]),
        ("equilibrium", [-1 / 48, -1 / 48, 1 / 24]),
    ],
)
def test_kuhn_poker_has_its_known_values(bot, returns):
    assert exact_odds(open_box(KUHN, len(returns)), [bot] * len(returns)).mean_scores == approx(returns)


def test_the_command_prints_the_fixed_keys_or_a_table(cli):
    printed = json.loads(cli("odds", KUHN, "--json").stdout)
    assert printed["win_rate"] == approx([9 / 16, 7 / 16])
    assert printed["winner_counts"] == approx([0, 1, 0])
    assert "56.2500%" in cli("odds", KUHN).stdout


@pytest.mark.parametrize(("game", "players"), [("gold-hat", 4), ("run-fire", 3)])
def test_a_game_that_is_too_big_stops_long_before_the_limit(game, players):
    walked = [0]
    with pytest.raises(TooBig, match="cardwright simulate"):
        exact_odds(open_box(game), ["random"] * players, progress=lambda done, _: walked.append(done))
    assert max(walked) < 10_000


def test_copies_of_a_card_are_one_branch(tmp_path):
    odds = exact_odds(open_box(toy(tmp_path, ONE_CARD)), TWO_RANDOM)
    assert (odds.winner_counts, odds.branches) == ([0.75, 0, 0.25], 3)


UNTIL_A_SIX = """
    max_turns = {limit}
    def turn(self, seat):
        if self.table.roll() == 6:
            self.table.ruling("A six")
            self.points[seat].add(1)
    def result(self):
        return Result([self.table.active], [0, 0]) if self.points[self.table.active].value else None
"""


def test_a_game_with_no_last_turn_is_walked_until_nothing_is_left(tmp_path):
    odds = exact_odds(open_box(toy(tmp_path, UNTIL_A_SIX.format(limit=1000))), TWO_RANDOM)
    assert odds.win_rate == approx([6 / 11, 5 / 11], abs=1e-12)
    assert (odds.mean_turns, odds.rulings) == (approx(6), {"A six": approx(1 / 6)})


def test_games_stopped_at_the_turn_limit_are_counted(tmp_path):
    odds = exact_odds(open_box(toy(tmp_path, UNTIL_A_SIX.format(limit=3))), TWO_RANDOM)
    assert odds.unfinished == odds.winner_counts[0] == approx((5 / 6) ** 3)


GUESS_THE_ROLL = """
    def turn(self, seat):
        if self.table.turn == 1:
            self.table.roll(2)
        else:
            self.points[0].add(self.table.ask(0, [Move("say", amount=1), Move("say", amount=0)]).amount)
    def result(self):
        return Result([], [self.points[0].value, 0]) if self.table.turn == 2 else None
"""


def test_histories_are_kept_apart_for_a_bot_that_listens(tmp_path):
    bots = """
        class Parrot(Bot):
            name, listens = "parrot", True
            def weights(self, view, moves):
                (flip,) = [event.amount for event in view.history() if event.kind == "flip"]
                return [float(flip == 1), float(flip == 2)]
    """
    assert exact_odds(open_box(toy(tmp_path, GUESS_THE_ROLL, bots)), ["parrot"] * 2).mean_scores == [0.5, 0]


def test_glimpses_are_kept_apart_for_a_bot_that_remembers(tmp_path):
    body = GUESS_THE_ROLL.replace("self.table.roll(2)", "self.table.flip() and self.deck.show(0)")
    bots = """
        class Spy(RatingBot):
            name = "spy"
            def rate(self, view, move):
                return float(move.amount == bool(view.cards("Deck")))
    """
    assert exact_odds(open_box(toy(tmp_path, body, bots)), ["spy"] * 2).mean_scores == [0.5, 0]


def test_a_gist_that_leaves_out_too_much_is_caught(tmp_path):
    body = """
        def turn(self, seat):
            self.points[0].add(self.table.roll(100))
        def gist(self):
            return "nothing matters"
        def result(self):
            return Result([], [self.points[0].value, 0]) if self.table.turn == 2 else None
    """
    with pytest.raises(InputError, match="`gist` leaves out"):
        exact_odds(open_box(toy(tmp_path, body)), TWO_RANDOM, crashes=tmp_path)


def test_rules_that_keep_state_off_the_table_are_caught(tmp_path):
    body = """
        runs = 1
        def turn(self, seat):
            self.runs += 1
            self.table.roll(self.runs)
    """
    with pytest.raises(InputError, match="went differently"):
        exact_odds(open_box(toy(tmp_path, body)), TWO_RANDOM, crashes=tmp_path)


@pytest.mark.parametrize("bot", ["search", "wilful"])
def test_a_bot_that_does_not_weigh_its_moves_is_refused(tmp_path, bot):
    bots = """
        class Wilful(Bot):
            name = "wilful"
            def choose(self, view, moves, luck):
                return moves[0]
    """
    with pytest.raises(InputError, match=f"{bot} bot has no exact `weights`"):
        exact_odds(open_box(toy(tmp_path, GUESS_THE_ROLL, bots)), [bot, "random"], crashes=tmp_path)
