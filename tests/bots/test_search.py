from collections import Counter
from pathlib import Path

import pytest

from cardwright import Box, Card, Game, InputError, Move, Result, Table, open_box
from cardwright.bots.bot import RandomBot
from cardwright.bots.lookahead import Lookahead
from cardwright.bots.search import SearchBot
from cardwright.bots.seated import Seated
from cardwright.engine.driver import Driver, Seeded
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.steps import Playback
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import recollect
from cardwright.library.roster import make_bot
from cardwright.library.rulebooks import rules_from


def imagined(live, seat, times):
    """Scratch tables, each standing where the game does in one imagined world."""
    scratch = Table(live.box)
    for world in recollect(live.view(seat)).imagine(scratch, Luck(1), times):
        yield LiveGame(live.box, [step for turn in world.turns for step in turn]).table, world


def test_luck_is_the_same_on_every_python_compiled_or_not():
    luck = Luck(2**40 + 5, 3, 2)
    assert [luck.below(1000) for _ in range(6)] == [209, 657, 28, 74, 396, 215]


def test_the_search_bot_cannot_tell_games_apart_that_differ_only_in_a_rivals_hand():
    box = open_box("gold-hat", 4)
    real = LiveGame(box, chance=Seeded(5))
    swapped = real.steps.copy()
    swapped[5:10] = [f"deal: {card.key}" for card in real.table.game.combat.distinct()[:5]]
    other = LiveGame(box, swapped)
    assert other.table.game.hands[1].cards != real.table.game.hands[1].cards
    hands = [[table.game.hands[1].cards for table, _ in imagined(live, 0, 5)] for live in (real, other)]
    assert hands[0] == hands[1]
    assert len({tuple(hand) for hand in hands[0]}) == 5


def test_secret_choices_are_guessed_in_the_light_of_the_cards_turned_up():
    steps = ["0: put down [Run]", "1: put down [Fire]", "2: put down [Run]", "deal: Run"]
    steps += [f"{seat}: bet on [Run] 1" for seat in (1, 2, 0)] + ["deal: Fire"]
    live = LiveGame(open_box("run-fire"), steps)
    fires_buried = Counter()
    for table, _ in imagined(live, 0, 600):
        buried = sum(3 - hand.cards.count(table.game.fire) for hand in table.game.hands[1:])
        fires_buried[buried] += 1
    # Seat 0 put in Run and saw Run added, yet Fire came up. One rival's Fire is twice as likely as two
    # beforehand, and half as likely to be turned up.
    assert set(fires_buried) == {1, 2}
    assert fires_buried[1] / fires_buried.total() == pytest.approx(0.5, abs=0.08)


class Guessing(Game):
    """Seat 0's secret lives in a local variable while seat 1 guesses it."""

    def __init__(self, table):
        super().__init__(table)
        self.right = table.counter("Right")

    def turn(self, seat):
        secret = self.table.ask(0, [Move("think of", amount=n) for n in range(4)]).amount
        self.right.set(secret == self.table.ask(1, [Move("guess", amount=n) for n in range(4)]).amount)

    def result(self):
        return Result([self.right.value], [0, 0])


def test_a_secret_in_a_local_variable_is_redrawn_too():
    live = LiveGame(Box("guessing", Guessing, [Card("None")], 2), ["0: think of 2"])
    assert {world.steps[0] for _, world in imagined(live, 1, 40)} == {f"0: think of {n}" for n in range(4)}


class Nim(Game):
    """Take one to three; whoever takes the last wins. Only the tree, not random play, finds the way."""

    def __init__(self, table):
        super().__init__(table)
        self.left = table.counter("Left", 10)

    def turn(self, seat):
        takes = [Move("take", amount=n) for n in (1, 2, 3) if n <= self.left.value]
        self.left.add(-self.table.ask(seat, takes).amount)

    def result(self):
        return None if self.left.value else Result([self.table.active], [0, 0])


@pytest.mark.parametrize(("losers_win", "best"), [(False, 2), (True, 1)])
def test_it_finds_the_winning_line_for_whichever_goal_is_set(losers_win, best):
    live = LiveGame(Box("nim", Nim, [Card("None")], 2, {"losers_win": losers_win}))
    moves = live.question(0).moves
    assert SearchBot(live.box, budget=3000).choose(live.view(0), moves, Luck(1)).amount == best


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"), [("gold-hat", {"wins_needed": 2}), ("run-fire", {"betting": "together"})]
)
def test_a_searched_game_is_legal_and_depends_only_on_its_seed_and_number(game, options):
    box = open_box(game, options=options)
    seated = Seated(box, [make_bot(box, "search:16") for _ in range(box.players)])
    first, again = [], []
    result = seated.record(1, 0, first)
    seated.play(1, 1)
    seated.record(1, 0, again)
    assert first == again
    assert seated.bots[0].simulations > 0
    assert Table(box, Playback(first, Driver())).play().scores == result.scores


@pytest.mark.parametrize("name", ["search:0", "search:many", "random:5", "serch"])
def test_a_bad_bot_name_is_refused(name):
    with pytest.raises(InputError, match="search"):
        make_bot(open_box("run-fire"), name)


@pytest.mark.parametrize(("ending", "has_one"), [("the most Coins wins", True), ("you win", False)])
def test_a_rulebook_with_no_goal_has_no_standing_to_stop_at(ending, has_one):
    market = open_box(Path(__file__).parents[1] / "library" / "samples" / "market")
    rules = rules_from(market.rulebook.replace("the most Coins wins", ending))
    box = Box("market", rules, market.cards, 2)
    assert Lookahead(box, RandomBot)._can_stop_early == has_one
