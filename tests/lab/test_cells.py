import pytest

from cardwright import Box, Card, Game
from cardwright.lab.cells import numbers_in, numbers_on, prices, with_number


@pytest.mark.parametrize(
    ("cell", "numbers", "first_at_7"),
    [
        ("3", [3], "7"),
        ("2.0", [2], "7"),
        ("−2", [-2], "7"),
        ("gain 3 Coins, then draw 2.", [3, 2], "gain 7 Coins, then draw 2."),
        ("+1 card; -2 life", [1, -2], "+7 card; -2 life"),
        ("roll a d6: on 2-3 gain 1.5", [2, 3], "roll a d6: on 7-3 gain 1.5"),
    ],
)
def test_whole_numbers_are_found_in_a_cell_and_changed_in_place(cell, numbers, first_at_7):
    card = Card("Mill", text=cell, cells={"does": cell}, figures={"Does": cell})
    found = numbers_in(card, "does")
    assert [number.value for number in found] == numbers
    changed = with_number(card, found[0], 7)
    assert changed["does"] == changed.text == changed.figures["Does"] == first_at_7


@pytest.mark.parametrize(
    ("cell", "value", "changed"),
    [
        ("gain 9 Coins", 1, "gain 1 Coin"),
        ("gain 1 Coin; draw 1 card", 3, "gain 3 Coins; draw 1 card"),
        ("draw 2 Ocean cards from the Deck", 1, "draw 1 Ocean card from the Deck"),
        ("lose 1 Air", 2, "lose 2 Air"),
        ("roll 2 dice", 1, "roll 1 die"),
        ("gain 2 Axes", 1, "gain 1 Axe"),
        ("add 2 to Coins", 1, "add 1 to Coins"),
    ],
)
def test_in_a_does_cell_the_noun_agrees_with_its_new_number(cell, value, changed):
    card = Card("Mill", cells={"does": cell})
    number = numbers_in(card, "does")[0]
    assert with_number(card, number, value, "Coins, Air, all cards, a die, an Axe")["does"] == changed


def test_a_name_or_a_count_is_not_a_number_to_play_with():
    card = Card("Plum 4", cells={"name": "Plum 4", "count": "2", "points": "4", "art": "4.png"})
    assert [number.column for number in numbers_on(card)] == ["points"]


def test_prices_come_from_a_column_of_costs_that_differ():
    def priced(column, *cells):
        return prices(Box("shop", Game, [Card("Ware", cells={column: cell}) for cell in cells]))

    assert priced("gold cost", "3", "", "5 Coins") == {0: 3, 2: 5}
    assert priced("cost", "3", "3") == priced("points", "1", "2") == {}
