import json
from pathlib import Path

import pytest

import cardwright.games
from cardwright.sheets.reader import read_cards
from cardwright.web.workshop.cards import reading
from cardwright.web.workshop.cards.agreeing import against_does


@pytest.fixture
def notes(tmp_path):
    def of(text, does="", **more):
        rows = [["Name", "Cost", "Text", "Does"], ["Shark", "2", text, does]]
        (tmp_path / "rules.txt").write_text("Sea, for 2 players\n")
        found = reading.answer(json.dumps({"rows": rows, **more}).encode(), "sea", tmp_path, tmp_path)
        return [note["text"] for note in json.loads(found)["account"]["notes"] if note["place"] == 2]

    return of


@pytest.mark.parametrize(
    ("text", "does", "differs"),
    [
        ("**Plunder:** take 2 coins.", "take 1 coin from your rival", True),
        ("Draw **Two** cards.", "draw a card", True),
        ("+2 {coin}", "gain 3 Coins", True),
        ("Draw two cards, then discard a card.", "draw 2 cards; discard 1 card", False),
        ("Discard a card to look again.", "draw 2 cards", False),
        ("Worth 3 points. Scout: draw a ship.", "draw 1 card", False),
    ],
)
def test_a_text_is_compared_with_what_the_card_does(notes, text, does, differs):
    assert len(notes(text, does)) == differs


def test_no_game_on_the_shelf_is_doubted():
    sheets = Path(cardwright.games.__file__).parent.glob("*/cards.csv")
    origins = [origin for sheet in sheets for origin in read_cards(sheet, with_rulebook=True).origins]
    assert sum(bool(each.card.text and each.card.cells.get("does")) for each in origins) >= 3
    assert [note for origin in origins for note in against_does(origin)] == []


def test_an_old_number_in_the_text_is_noted_until_the_text_has_the_new_one(notes):
    edits = [{"card": "Shark", "column": "Cost", "was": "3"}]
    assert notes("Lose 3 Air.", edits=edits) == ["Cost went from 3 to 2, but the text still says 3."]
    assert notes("Lose 2 Air for 3 turns.", edits=edits) == notes("Lose 3 Air.") == []


def test_a_columns_name_in_braces_is_not_passed_off_as_its_value(notes):
    [note] = notes("Lose {Cost} Air.")
    assert note.startswith('{Cost} draws an icon. A cell cannot show the column "Cost"')
    assert notes("Pay 2 {cost}.") == []
