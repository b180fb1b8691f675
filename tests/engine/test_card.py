import pickle

import pytest

from cardwright import Card, InputError


@pytest.mark.parametrize(("cell", "number"), [("3", 3), ("+3", 3), ("−2", -2), ("2.0", 2), ("2,00", 2)])
def test_a_whole_number_is_read_however_a_spreadsheet_wrote_it(cell, number):
    assert Card("Goat", cells={"weight": cell}).number("Weight") == number


@pytest.mark.parametrize("cell", ["", "1.5", "two", "1,000"])
def test_anything_else_is_refused_with_its_row_and_column(cell):
    with pytest.raises(InputError, match=r'Row 4 \(Goat\), column "weight"'):
        Card("Goat", cells={"weight": cell}, row=4).number("weight")


def test_a_missing_column_gets_the_nearest_one():
    with pytest.raises(InputError, match='Did you mean "weight"'):
        Card("Goat", cells={"weight": "1"})["wieght"]


def test_a_card_crosses_to_another_process_whole():
    card = Card("Goat", 2, text="Eats.", figures={"Cost": "0"}, key="Goat #2")
    assert pickle.loads(pickle.dumps(card)).to_json() == card.to_json()
