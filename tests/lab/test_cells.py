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


def test_a_name_or_a_count_is_not_a_number_to_play_with():
    card = Card("Plum 4", cells={"name": "Plum 4", "count": "2", "points": "4", "art": "4.png"})
    assert [number.column for number in numbers_on(card)] == ["points"]


def test_prices_come_from_a_column_of_costs_that_differ():
    def priced(column, *cells):
        return prices(Box("shop", Game, [Card("Ware", cells={column: cell}) for cell in cells]))

    assert priced("gold cost", "3", "", "5 Coins") == {0: 3, 2: 5}
    assert priced("cost", "3", "3") == priced("points", "1", "2") == {}
