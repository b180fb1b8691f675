"""Games written as rulebooks are the same games as their Python versions."""

from math import sqrt
from pathlib import Path
from shutil import copytree
from textwrap import wrap

import pytest
from pytest import approx

from cardwright import Table, open_box
from cardwright.engine.driver import Relay, Seeded
from cardwright.lab.odds import exact_odds
from tests.lab.test_simulate import SIGMAS, agrees, played

EXAMPLES = Path(__file__).parents[2] / "examples"
CAUTIOUS = """
from cardwright import Bot

class Cautious(Bot):
    name = "cautious"
    remembers = False

    def weights(self, view, moves):
        least = min(move.amount or 0 for move in moves)
        return [float((move.amount or 0) == least) for move in moves]
"""


def same_odds(ours, theirs):
    for figure in ("win_rate", "winner_counts", "mean_scores", "mean_turns", "unfinished"):
        assert getattr(ours, figure) == approx(getattr(theirs, figure), abs=1e-9), figure


@pytest.mark.parametrize(("name", "most"), [("kuhn_rulebook", 25), ("run_fire_rulebook", 60)])
def test_it_is_short(name, most):
    box = open_box(EXAMPLES / name)
    lines = box.rules.rulebook.splitlines() + [
        card.cells["does"] for card in box.cards if "does" in card.cells
    ]
    assert sum(len(wrap(line, 100)) or 1 for line in lines) <= most


@pytest.mark.parametrize("players", [2, 3])
def test_kuhn_poker_has_the_same_odds(players):
    boxes = [open_box(EXAMPLES / name, players) for name in ("kuhn_rulebook", "kuhn_poker")]
    same_odds(*(exact_odds(box, ["random"] * players) for box in boxes))


@pytest.mark.slow
def test_run_fire_has_the_same_odds(tmp_path):
    folder = copytree(EXAMPLES / "run_fire_rulebook", tmp_path / "ranch")
    (folder / "bots.py").write_text(CAUTIOUS)
    boxes = [open_box(folder), open_box("run-fire")]
    same_odds(*(exact_odds(box, ["cautious"] * 3) for box in boxes))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "turns", "wins"),
    [
        ({}, 144.6, [0.215, 0.200, 0.197, 0.200, 0.188]),
        ({"rest": "instead"}, 125.0, [0.259, 0.258, 0.244, 0.240]),
    ],
)
def test_gold_hat_agrees_with_a_separate_implementation(options, turns, wins):
    games, known_games, known_error = 400, 20_000, 0.25
    box = open_box(
        EXAMPLES / "gold_hat_rulebook", len(wins), options, Path(__file__).with_name("check-deck.csv")
    )
    found = played(box, ["random"] * len(wins), games)
    assert found["mean_turns"] == approx(turns, abs=SIGMAS * known_error * sqrt(1 + known_games / games))
    assert agrees(found["win_rate"], wins, games)


class Eager(Relay):
    """Notes what it is offered. In odd games it plays whenever it can, since random players seldom go out."""

    def __init__(self, game):
        super().__init__(Seeded(1, game))
        self.game, self.offers = game, []

    def answer_all(self, questions):
        (question,) = questions
        offer = [
            move.card.name if move.card else move.choice or move.verb.split()[0] for move in question.moves
        ]
        self.offers.append((question.seat, offer))
        return [question.moves[0] if self.game % 2 else self.then.answer(question)]


@pytest.mark.parametrize(("players", "most_draws"), [(2, 5), (3, 1), (5, 5)])
def test_eights_offers_the_same_moves_and_scores_the_same(players, most_draws):
    boxes = [
        open_box(game, players, {"most_draws": most_draws}) for game in ("eights", EXAMPLES / "crazy_eights")
    ]
    for game in range(20):
        ours, theirs = (Table(box, Eager(game)) for box in boxes)
        results = [(result.winners, result.scores) for result in (ours.play(), theirs.play())]
        assert ours.driver.offers == theirs.driver.offers
        assert results[0] == results[1]
