from pathlib import Path

import pytest

from cardwright.faces.face import Designer
from cardwright.faces.look_editing import LookText
from cardwright.sheets.draft import read_draft
from cardwright.web.workshop.cards.following import Question, followed
from cardwright.web.workshop.cards.renames import Rename, renames

ROWS = [
    ["Name", "Count", "Type", "Cost", "Does"],
    ["Crow", "4", "Bird", "3", "draw 1 card"],
    ["Storm Crow", "2", "Bird", "5", "discard each Crow in your Hand"],
    ["Pearl", "6", "Pearl", "1", ""],
    ["Draw", "5", "Trick", "2", ""],
]
RULES = """Crow, for 2 players
The table has
  a Deck, face down, holding all cards
  a Discard pile
Each player has
  a Hand
  Points
On your turn
  draw 1 card
  gain Points equal to the number of Crows in your Hand plus the number of Storm Crows in your Hand
  gain Points equal to the number of Pearls in your Hand plus the number of Draws in your Hand
  gain Points equal to the Cost in your Hand
  say "A Crow flew past {the number of Crows in the Discard pile}."
The game ends when the Deck is empty
  the most Points wins
"""


def edited(row, place, text, rows=ROWS):
    return [
        [text if (y, x) == (row, place) else cell for x, cell in enumerate(r)] for y, r in enumerate(rows)
    ]


def test_a_card_is_renamed_in_the_rules_and_does_but_not_in_a_longer_name_the_title_or_speech():
    look = '[cards]\nCrow = { mark = "wind" } # mine\n'
    found = followed(Question(ROWS, edited(1, 0, "Finch"), RULES, look))
    assert found["rules"] == RULES.replace("of Crows", "of Finches")
    assert found["cells"] == [[2, 4, "discard each Finch in your Hand"]]
    assert LookText(found["look"]).written == {"cards": {"Finch": {"mark": "wind"}}}


def test_a_word_that_means_something_else_as_well_is_left_where_it_does():
    assert followed(Question(ROWS, edited(3, 0, "Opal"), RULES))["renames"] == []
    found = followed(Question(ROWS, edited(4, 0, "Tie"), RULES))
    assert (found["rules"], found["cells"]) == (RULES.replace("Draws", "Ties"), [])


@pytest.mark.parametrize(
    "look",
    [
        'format = 2\nlayout = "creature"\n',
        'headline = "cost"\n',
        'hide = ["Cost"]\n',
        'format = 2\nlayout = "mine"\n[layouts.mine]\nbased_on = "creature"\n'
        '[layouts.mine.boxes.gem]\ntext = "{Cost} {{coin}}"\nwhen = { Cost = "> 2" }\n'
        '[[layouts.mine.boxes.gem.styles]]\nwhen = "cost"\nsize = 20\n',
    ],
)
def test_a_renamed_column_is_followed_and_the_cards_look_as_they_did(look, tmp_path: Path):
    def drawn(rows, text):
        cards = read_draft(rows, None, True).cards
        face = Designer(cards, tmp_path, look=LookText(text).look(tmp_path)).face(cards[0])
        return str(face).lower().replace("damage", "cost")

    rows = edited(0, 3, "Damage")
    found = followed(Question(ROWS, rows, RULES, look))
    assert found["rules"] == RULES.replace("Cost", "Damage")
    assert drawn(rows, found["look"]) == drawn(ROWS, look) != drawn(rows, look)


def test_renames_are_followed_through_further_edits_and_an_import_until_they_are_undone():
    blank = edited(1, 0, "")
    first = renames(ROWS, blank)
    rook = edited(1, 0, "Rook")
    assert (second := renames(blank, rook, first)) == [Rename("card", "Crow", "Rook")]
    assert renames(rook, ROWS, second) == []
    imported = [ROWS[0], ["Owl", "1", "Bird", "9", ""], *reversed(edited(1, 3, "4", rook)[1:4])]
    assert renames(ROWS, imported) == second
    assert renames(ROWS, edited(0, 3, "Cost [not printed]")) == []


def test_a_column_is_followed_even_where_its_old_name_still_reads_as_a_counter():
    rows, rules = edited(0, 3, "Points"), RULES.replace("the Cost", "the Points")
    assert followed(Question(rows, ROWS, rules))["rules"] == RULES
