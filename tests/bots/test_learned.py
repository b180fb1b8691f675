"""The bot that teaches itself. Its strength at full budget is in benchmarks/learned.py."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

from cardwright import Box, Card, Game, Move, Result, Table, open_box
from cardwright.bots.bot import RandomBot, whole_move
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.learned.descent import Batch, Forward
from cardwright.bots.learned.mind import Mind
from cardwright.bots.learned.policy import Policy, shapes
from cardwright.bots.learned.selfplay import SelfPlay
from cardwright.bots.learned.traits import Sheet
from cardwright.bots.search import SearchBot
from cardwright.bots.seated import Seated
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import recollect
from cardwright.library.policies import policy_for
from tests.proof.playing import every_game, positions

EIGHTS = Path(__file__).parents[2] / "examples" / "crazy_eights"


class Highest(Game):
    """Each seat keeps one of three cards, and the highest wins."""

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.hands = table.zones("Hand", "hand")
        self.points = table.counters("Points")

    def turn(self, seat):
        for _ in range(3):
            self.deck.deal(to=self.hands[seat])
        kept = self.table.ask(seat, [Move("keep", card) for card in self.hands[seat].cards]).card
        self.points[seat].add(int(kept["rank"]))

    def result(self):
        scores = [points.value for points in self.points]
        return Result([scores.index(max(scores))], scores) if self.table.turn == 2 else None


class Broken(Highest):
    def turn(self, seat):
        raise KeyError("not yet written")


def box_of(rules, ranks=range(1, 13), **options):
    return Box(
        "highest", rules, [Card(f"Card {rank}", cells={"rank": str(rank)}) for rank in ranks], 2, options
    )


def share_of_wise_moves(bot, best):
    wise = 0
    for seed in range(50):
        live, question = next(positions(bot.box, seed))
        wanted = best(question.moves, key=lambda move: int(move.card["rank"]))
        wise += bot.choose(live.view(0), question.moves, Luck(seed)) is wanted
    return wise / 50


@pytest.mark.slow
@pytest.mark.parametrize(("losers_win", "best"), [(False, max), (True, min)])
def test_it_learns_whichever_goal_is_set(losers_win, best):
    box = box_of(Highest, losers_win=losers_win)
    policy = policy_for(box, budget=1)
    assert share_of_wise_moves(LearnedBot(box, policy), best) > 0.8
    assert policy.edge.beats_random


@pytest.mark.slow
def test_what_it_learned_carries_over_to_cards_that_it_never_met():
    policy = policy_for(box_of(Highest), budget=1)
    assert share_of_wise_moves(LearnedBot(box_of(Highest, range(21, 33)), policy), max) > 0.7


@pytest.mark.slow
def test_its_value_says_who_is_ahead():
    box = box_of(Highest)
    bot, values = LearnedBot(box, policy_for(box, budget=1)), {}
    for seed in range(30):
        live, question = next(positions(box, seed))
        values[max(int(move.card["rank"]) for move in question.moves)] = bot.value(live.view(0))
    assert values[max(values)] > 0.6 > 0.4 > values[min(values)]


@pytest.mark.slow
def test_search_builds_on_its_policy():
    box = box_of(Highest)
    learned = LearnedBot(box, policy_for(box, budget=1))
    search = SearchBot(box, lambda _: learned, 40)
    assert share_of_wise_moves(search, max) > 0.8
    assert search.simulations > 0


def test_rules_that_always_crash_give_a_policy_that_claims_nothing():
    policy = policy_for(box_of(Broken), budget=1)
    assert (policy.edge.games, policy.edge.beats_random) == (0, False)


@pytest.mark.parametrize(
    ("cells", "declared", "ranks"),
    [
        ("2 3 4 5 J Q A", {}, [1, 2, 3, 4, 5, 6, 7]),
        ("A 2 3 4 5 J Q", {"rank": [7, 1, 2, 3, 4, 5, 6]}, [7, 1, 2, 3, 4, 5, 6]),
        ("5 3 4 2 J Q A", {}, None),
        ("Ant Bee Cat Dog Eel Fox Gnu", {}, None),
    ],
)
def test_words_rank_as_the_rules_say_or_else_as_they_follow_numbers(cells, declared, ranks):
    cards = [Card(f"Card {cell}", cells={"rank": cell}) for cell in cells.split()]
    assert [column.values for column in Sheet(cards, declared).numbers] == ([ranks] if ranks else [])


def test_a_rulebook_tells_it_the_order_of_its_ranks_and_what_its_rules_cost():
    box = open_box("hearts", options={"goal": 1})
    player = SelfPlay(box, Mind(box, untrained(box)))
    ranks = dict(zip([card.name for card in box.cards], player.table.game._ranks()["rank"], strict=True))
    assert (ranks["Two of Clubs"], ranks["King of Hearts"], ranks["Ace of Spades"]) == (1, 12, 13)
    player.play(1, 0, watching=False)
    assert player.table.game._steps_taken() > 0


@pytest.mark.slow
def test_it_beats_random_at_a_rulebook_game():
    assert policy_for(open_box("eights", 2), budget=2).edge.beats_random


def untrained(box):
    """A policy with random weights for all that one game brings up."""

    def weighted(traits):
        luck = np.random.default_rng(0)
        sizes = shapes(len(traits)).items()
        return Policy(traits, {name: luck.normal(0, 0.15, size).astype(np.float32) for name, size in sizes})

    player = SelfPlay(box, Mind(box, weighted([])))
    assert player.play(1, 0, watching=True)
    return weighted(list(player.mind.network.unknown))


@pytest.mark.slow
@every_game
def test_it_plays_alike_in_games_that_its_seat_cannot_tell_apart(folder):
    box = open_box(folder)
    bot, opinions = LearnedBot(box, untrained(box)), set()
    for _, (live, question) in zip(range(12), positions(box, 4), strict=False):
        seat = question.seat
        world = recollect(live.view(seat)).imagine(Table(box), Luck(1), 2)[-1]
        twin = LiveGame(box, [step for turn in world.turns for step in turn])
        real, imagined = (
            (bot.value(game.view(seat)), *bot.ratings(game.view(seat), question.moves))
            for game in (live, twin)
        )
        assert real == pytest.approx(imagined, abs=1e-5)
        opinions.add(real)
    assert len(opinions) > 1


@pytest.fixture
def lesson():
    """One game's moments as a batch, and how to run the network on it."""
    box = open_box(EIGHTS, 3)
    policy = untrained(box)
    player = SelfPlay(box, Mind(box, policy))
    moments = player.moments(player.play(1, 0, watching=True))
    network = player.mind.network
    shape = len(network.trait_ends) - 1, len(policy.traits)
    traits = csr_array((network.trait_values, network.trait_rows, network.trait_ends), shape)
    batch = Batch(moments, shape[0], box.players)
    weights = {name: array.astype(float) for name, array in policy.weights.items()}
    return batch, weights | {"traits": traits @ weights["traits"]}


def test_training_and_play_run_the_same_network(lesson):
    batch, weights = lesson
    chances = np.exp(Forward(weights, weights["traits"], batch).log_chances())
    assert chances[batch.chosen] == pytest.approx(batch.chances, abs=1e-4)


def test_the_gradient_is_the_slope_of_the_network(lesson):
    batch, weights = lesson

    def objective(weights):
        forward = Forward(weights, weights["traits"], batch)
        return forward.log_chances()[batch.chosen].sum() + np.log(forward.outlooks).sum()

    forward = Forward(weights, weights["traits"], batch)
    by_logit = -np.exp(forward.log_chances())
    by_logit[batch.chosen] += 1
    for name, gradient in forward.gradients(by_logit, 1 - forward.outlooks).items():
        nudge = np.random.default_rng(1).normal(0, 1e-7, gradient.shape)
        rise = objective(weights | {name: weights[name] + nudge}) - objective(weights)
        assert rise == pytest.approx((gradient * nudge).sum(), rel=1e-2), name


class Fidget(Highest):
    """One move changes nothing."""

    def turn(self, seat):
        while self.table.ask(seat, [Move("fidget"), Move("stop")]).verb == "fidget":
            pass
        super().turn(seat)


@pytest.mark.parametrize("searches", [False, True])
def test_a_harmless_move_is_not_repeated_for_ever(searches):
    box = box_of(Fidget)
    policy = untrained(box)
    # A policy that is sure that stopping is wrong.
    weights = {name: np.ones_like(array) for name, array in policy.weights.items()}
    weights["traits"][[row for row, trait in enumerate(policy.traits) if "stop" in trait]] = -100
    learned = LearnedBot(box, replace(policy, weights=weights))
    bot = SearchBot(box, lambda _: learned, 2) if searches else learned
    driver, steps = Seated(box, [bot, RandomBot(box)]), []
    assert driver.record(1, 0, steps).winners
    assert 300 < driver.decisions < 330

    live = LiveGame(box, steps[:300])
    moves = {whole_move(bot, live.view(0), live.question(0), Luck(seed)).verb for seed in range(20)}
    assert moves == {"fidget", "stop"}
