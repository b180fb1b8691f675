from pathlib import Path

import pytest

from cardwright.errors import InputError
from cardwright.sheets.draft import read_draft
from cardwright.sheets.flattening import flatten
from cardwright.sheets.reader import read_cards
from cardwright.sheets.writing import csv_bytes
from tests.sheets.workbooks import workbook

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "sheets" / "samples"


def faces(found):
    tabs = len({card.tab for card in found.cards}) > 1
    return [
        (c.name, c.count, c.type, c.text, c.flavour, c.art, c.back, c.figures, c.tab if tabs else "")
        for c in found.cards
    ]


@pytest.fixture
def flattened(read):
    """Gives the flat rows, having checked that they read back as the same cards."""

    def check(found):
        flat = flatten(found.origins)
        assert faces(read(csv_bytes(flat.rows), "flat.csv")) == faces(found)
        return flat

    return check


@pytest.mark.slow
def test_every_sheet_among_the_tests_reads_back_as_the_same_cards(flattened):
    checked = 0
    for path in sorted(path for kind in ("csv", "xlsx", "xls", "ods") for path in TESTS.rglob(f"*.{kind}")):
        try:
            found = read_cards(path)
        except InputError:
            continue
        flattened(found)
        checked += 1
    assert checked > 30


def test_rich_text_becomes_markup_and_a_hidden_column_stays_for_the_rules(flattened, read):
    found = read_cards(SAMPLES / "dressed.xlsx")
    rows, notes = flattened(found)
    assert "Old text [not printed]" in rows[0]
    assert any("<b>" in cell or "**" in cell for row in rows for cell in row)
    assert [card["old text"] for card in read(csv_bytes(rows)).cards] == [c["old text"] for c in found.cards]
    assert '"Price" ($5 for 5)' in notes[0]


@pytest.mark.parametrize(
    ("columns", "header"),
    [
        ({}, "Name,Class,Spare,Count,Effect,Passive,Notes"),
        ({"count": "Spare"}, "Name,Class,Spare [as count],Count,Effect,Passive,Notes"),
        ({"type": "none"}, "Name,Class [as figure],Spare,Count,Effect,Passive,Notes"),
        (
            {"ignore": "Spare+Passive"},
            "Name,Class,Spare [not printed],Count,Effect,Passive [not printed],Notes",
        ),
        ({"flavour": "Notes"}, "Name,Class,Spare,Count,Effect,Passive,Notes [as flavour]"),
        ({"text": "Passive+Effect"}, "Name,Class,Spare,Count,Effect,Passive,Notes"),
    ],
)
def test_a_correction_goes_into_its_header_and_the_column_keeps_its_name(read, flattened, columns, header):
    sheet = (
        "Name,Class,Spare,Count,Effect,Passive,Notes / Owl,bird,4,2,Dig.,It flies.,Wise / Ox,cow,7,1,Pull."
    )
    found = read(sheet, columns=columns)
    rows = flattened(found).rows
    assert ",".join(rows[0]) == header
    assert read(csv_bytes(rows)).cards[0].cells.keys() == found.cards[0].cells.keys()


def test_tabs_come_under_one_header_and_stay_decks_of_their_own(read, flattened):
    tools = [["Name", "Qty", "Effect", "Cost"], ["Rope", 2, "Move twice.", 1], ["Map", 0, "Look.", 3]]
    foes = [["Copies", "Title", "Attack", "Rules text"], [4, "Bat", 2, "Lose 1."]]
    assert flattened(read(workbook({"Tools": tools, "Foes": foes}), "book.xlsx")).rows == [
        ["Name", "Qty", "Effect", "Cost", "Attack", "Sheet tab"],
        ["Rope", "2", "Move twice.", "1", "", "Tools"],
        ["Map", "0", "Look.", "3", "", "Tools"],
        ["Bat", "4", "Lose 1.", "", "2", "Foes"],
    ]


def test_counts_in_names_repeated_rows_and_a_column_with_no_header_are_all_kept(read, flattened):
    found = read(
        "My game /  / Name,Text, / Guard (x5),Block it., / Spy,Look at it.,new / Spy,Look at it.,weak"
    )
    assert flattened(found).rows == [
        ["Name", "Count", "Text", "Notes (column C)"],
        ["Guard", "5", "Block it.", ""],
        ["Spy", "2", "Look at it.", "new\nweak"],
    ]


def test_a_sheet_with_no_header_is_given_one(read, flattened):
    found = read("3,Owl,Draw a card. / 2,Ox,Pull a cart.", header=["count", "name", "text"])
    assert flattened(found).rows[0] == ["count", "name", "text"]


def test_the_users_word_overrules_a_role_that_a_header_states(read):
    sheet = "A [as name],B [as count],C / Owl,2,5"
    assert read(sheet).total == 2
    assert read(sheet, columns={"count": "C"}).total == 5


def test_a_draft_is_read_in_spite_of_its_mistakes_which_know_their_cells():
    rows = [
        ["Name", "Count", "Text"],
        ["Owl", "two", "Draw."],
        *([f"Ox {n}", "", "Pull."] for n in range(12)),
    ]
    draft = read_draft(rows, None, with_rulebook=False)
    assert [(each.rows, each.place) for each in draft.problems] == [((2,), 1)]
    assert [(each.rows, each.place) for each in draft.warnings] == [(tuple(range(3, 15)), 1)]
    assert len(draft.origins) == 13
