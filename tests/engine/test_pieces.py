"""Pot and Fatigue, in a game that is neither of the two they came from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright import Box, Card, Fatigue, Game, Pot
from cardwright.errors import RulesError
from tests.games.scripted import ANN, BO, CY, Scene


class Borrower(Game):
    def __init__(self, table):
        super().__init__(table)
        self.hand = table.zone("Hand", "row", table.cards)
        self.discards = table.zone("Discards", "pile")
        self.pot = Pot(table, coins=10)
        self.fatigue = Fatigue(table, {table.box.card("Yawn"): 1, table.box.card("Flu"): 3}, self.discards)


def staked(*stakes):
    scene = Scene(Box("borrower", Borrower, [Card("Yawn", 2), Card("Flu"), Card("Hat")], players=3))
    for seat, stake in enumerate(stakes):
        scene.table.game.pot.stake(seat, stake)
    return scene, scene.table.game.pot


def values(counters):
    return [counter.value for counter in counters]


def test_a_stake_moves_from_a_seats_coins_and_limits_its_next():
    _, pot = staked(7, 10, 0)
    assert (values(pot.coins), values(pot.stakes)) == ([3, 0, 10], [7, 10, 0])
    assert (pot.amounts(ANN), pot.amounts(BO)) == ([1, 2, 3], [0])


@pytest.mark.parametrize("stake", [-1, 11])
def test_nobody_stakes_coins_they_do_not_have(stake):
    with pytest.raises(RulesError, match=f"Player . cannot stake {stake} of 10 coins"):
        staked(stake)


def test_a_shared_pot_is_told_coin_by_coin():
    scene, pot = staked(1, 2, 4)
    pot.share([ANN, BO], rest_to=CY)
    assert values(pot.coins) == [12, 11, 7]
    assert scene.log() == ["Ann won 3 coins.", "Bo won 3 coins.", "Cy took the 1 coin left over."]


def test_a_refund_leaves_what_was_carried_over():
    _, pot = staked(1, 2, 3)
    pot.carry()
    pot.stake(ANN, 5)
    pot.refund()
    assert (values(pot.coins), values(pot.stakes), pot.carried.value) == ([9, 8, 7], [0, 0, 0], 6)


def test_carried_pots_grow_until_somebody_wins():
    _, pot = staked(1, 2, 3)
    pot.carry()
    pot.stake(ANN, 4)
    pot.carry()
    pot.share([BO], rest_to=ANN)
    assert (values(pot.coins), pot.carried.value) == ([5, 18, 7], 0)


@given(st.tuples(*[st.integers(0, 10)] * 3), st.lists(st.integers(0, 2), unique=True), st.booleans())
def test_sharing_never_makes_or_loses_a_coin(stakes, winners, by_stake):
    _, pot = staked(*stakes)
    pot.share(winners, rest_to=ANN, by_stake=by_stake)
    assert (sum(values(pot.coins)), values(pot.stakes)) == (30, [0, 0, 0])


def test_a_printed_box_gets_enough_coins_for_everyone():
    scene, _ = staked()
    assert [(token.name, token.copies) for token in scene.table.tokens()] == [("Coin", 30)]


def tired(*names):
    scene, _ = staked()
    game = scene.table.game
    for name in names:
        game.fatigue.tire(BO, scene.box.card(name), game.hand)
    return scene, game.fatigue


def test_fatigue_adds_up_for_one_seat_and_a_card_with_no_weight_adds_none():
    _, fatigue = tired("Yawn", "Yawn", "Flu", "Hat")
    assert (fatigue.on(ANN), fatigue.on(BO)) == (0, 5)


def test_relief_discards_one_copy():
    scene, fatigue = tired("Yawn", "Yawn", "Flu")
    fatigue.relieve(BO, scene.box.card("Yawn"))
    assert (fatigue.on(BO), scene.cards("Discards")) == (4, ["Yawn"])


def test_nobody_is_relieved_of_a_card_they_do_not_have():
    scene, fatigue = tired("Yawn")
    with pytest.raises(RulesError, match="does not hold Flu"):
        fatigue.relieve(BO, scene.box.card("Flu"))
