import json
import re
from collections import Counter
from math import sqrt
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from cardwright import open_box
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.lab.batches import Workers
from cardwright.lab.metrics import Totals
from cardwright.lab.simulate import simulation, summary
from cardwright.lab.stats import Sums, quick_mean, quick_share
from tests.lab.toys import KUHN, toy

CHECK_DECK = Path(__file__).parents[1] / "games" / "check-deck.csv"
SIGMAS = 3.5


def played(box, bots, games):
    return summary(Workers().run(simulation(box, bots, 1, range(games))))


def agrees(found, known, games):
    return all(abs(f - k) <= SIGMAS * sqrt(k * (1 - k) / games) for f, k in zip(found, known, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "options", "lives", "survivors"),
    [
        ("cautious " * 3, {}, [0.930128, 0.930128, 0.931442], [0, 0.002659, 0.202985, 0.794357]),
        (
            "cautious " * 3,
            {"survive_above": 13},
            [0.549079, 0.549079, 0.556907],
            [0, 0.416068, 0.512799, 0.071133],
        ),
        ("all-in cautious cautious", {}, [0.026193, 0.958714, 0.957757], [0, 0.075834, 0.905668, 0.018498]),
        ("random " * 3, {}, [0.548543, 0.577653, 0.646393], [0, 0.338040, 0.551331, 0.110629]),
        (
            "random " * 3,
            {"no_winner": "refund"},
            [0.612064, 0.616509, 0.621582],
            [0, 0.293167, 0.563511, 0.143322],
        ),
    ],
)
def test_run_fire_agrees_with_its_exact_odds(bots, options, lives, survivors):
    games = 2000  # enough to tell the two rows of random play apart
    found = played(open_box("run-fire", options=options), bots.split(), games)
    assert agrees(found["win_rate"], lives, games)
    assert agrees(found["winner_counts"], survivors, games)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "turns", "wins"),
    [
        ({}, 144.6, [0.215, 0.200, 0.197, 0.200, 0.188]),
        ({"rest": "instead"}, 125.0, [0.259, 0.258, 0.244, 0.240]),
    ],
)
def test_gold_hat_agrees_with_a_separate_implementation(options, turns, wins):
    games, known_games, known_error = 800, 20_000, 0.25
    found = played(open_box("gold-hat", len(wins), options, CHECK_DECK), ["random"] * len(wins), games)
    assert found["mean_turns"] == approx(turns, abs=SIGMAS * known_error * sqrt(1 + known_games / games))
    assert agrees(found["win_rate"], wins, games)


def test_only_questions_with_a_choice_are_decisions_and_a_stalled_game_is_unfinished(tmp_path):
    body = """
        max_turns = 4
        def turn(self, seat):
            self.table.ask(seat, [Move("wait")])
            self.table.ask(seat, [Move("left"), Move("right")])
        def result(self):
            return None
    """
    found = played(open_box(toy(tmp_path, body)), ["random"] * 2, 10)
    assert (found["decisions"], found["mean_turns"], found["unfinished"]) == (40, 4, 1)
    assert found["winner_counts"] == [1, 0, 0]


def test_intervals_match_the_textbook():
    assert (quick_share(81, 263).low, quick_share(81, 263).high) == approx((0.2535, 0.3682), abs=1e-4)
    assert (quick_share(0, 20).low, quick_share(0, 20).high) == approx((0, 0.2005), abs=1e-4)
    many = Sums.of_values([(2, 10_000), (4, 10_000), (9, 10_000)])
    assert quick_mean(many).margin == approx(1.96 * sqrt(26 / 3 / 30_000), rel=1e-3)


def test_the_seat_gap_of_a_fair_game_seldom_looks_real():
    luck, nothing = Random(1), Sums()
    seats = [frozenset([seat]) for seat in range(5)]
    gaps = [
        Totals(Counter(luck.choices(seats, k=500)), 0, 0, nothing, [nothing] * 5).seat_gap()
        for _ in range(400)
    ]
    assert 0 < sum(gap.low > 0 for gap in gaps) <= 28


@pytest.mark.slow
def test_the_seed_that_the_command_picks_gives_the_same_games_again(cli):
    shown = cli("simulate", KUHN, "--games", 300, "--jobs", 1).stdout
    seed = re.search(r"300 games, seed (\d+)", shown)[1]
    printed = json.loads(cli("simulate", KUHN, "--games", 300, "--jobs", 2, "--seed", seed, "--json").stdout)
    assert {"games", "decisions", "mean_turns", "unfinished", "win_rate", "winner_counts"} <= set(printed)
    assert f"{printed['win_rate'][0]:.1%} ±" in shown
    assert f"{printed['mean_scores'][1]:z.2f} ±" in shown


def test_kept_records_are_the_games_that_were_counted(cli, tmp_path):
    printed = json.loads(
        cli("simulate", "run-fire", "--games", 4, "--jobs", 1, "--out", tmp_path, "--json").stdout
    )
    ends = [
        LiveGame(open_box("run-fire"), Record.load(Path(path)).steps).result for path in printed["records"]
    ]
    assert printed["bots"] == ["sensible"] * 3
    assert printed["mean_scores"] == [sum(end.scores[seat] for end in ends) / 4 for seat in range(3)]
