"""The cave and broken samples were saved by LibreOffice, which stores the results of formulas."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl.styles import Font

from cardwright.errors import InputError
from cardwright.sheets.reader import read_cards
from tests.sheets.workbooks import workbook
from tests.terminal import said

SAMPLES = Path(__file__).with_name("samples")
CARDS = [["Name", "Qty", "Text"], ["Rope", 2, "Go on."], ["Bat", 3, "Fly off."]]


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_card_tabs_are_read_and_the_others_accounted_for(read, kind):
    found = read((SAMPLES / f"cave.{kind}").read_bytes(), name="wrongly-named.csv")
    assert [(card.tab, card.row, card.name, card.count, card.type, card.text) for card in found.cards] == [
        ("Tools", 4, "Lantern", 3, "Light", "Look at the top card.\nPut it back."),
        ("Tools", 5, "Candle", 2, "Light", "Look."),
        ("Tools", 6, "Épée", 1, "Gear", "Deal 2."),
        ("Foes", 2, "Bat", 4, "", "Lose 1."),
        ("Foes", 3, "Troll", 1, "", "Lose 3."),
    ]
    assert found.cards[0].figures == {"Chance": "25%"}
    assert found.cards[0]["chance"] == ("0.25" if kind == "xls" else "25%")
    assert found.cards[3].figures == {"Attack": "0"}
    assert {tab.name: tab.why for tab in found.tabs if not tab.used} == {
        "Notes": "it has no header row",
        "Power curve": "it lists cards that are on other tabs",
        "Sheet5": "it is empty",
    }


def test_tabs_can_be_chosen_and_have_columns_of_their_own():
    found = read_cards(SAMPLES / "cave.xlsx", tabs=["foes", "Power curve"], columns={"Foes:count": "Attack"})
    assert [(card.key, card.count) for card in found.cards] == [("Troll", 3), ("Bat", 1), ("Lantern", 1)]


@pytest.mark.parametrize(("tab", "cause"), [("Fose", 'Did you mean "Foes"'), ("Notes", "no header row")])
def test_choosing_a_tab_with_no_cards_is_refused(tab, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(SAMPLES / "cave.xlsx", tabs=["Tools", tab])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_an_error_or_a_date_is_not_taken_for_a_count(kind):
    with pytest.raises(InputError, match=r"(?s)row 2.*#DIV/0!.*row 3.*is a date"):
        read_cards(SAMPLES / f"broken.{kind}")


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell(read):
    with pytest.raises(InputError, match=r"row 4.*no saved result"):
        read(workbook({"Cards": [*CARDS, ["Map", "=1+1", "Look out."]]}))


def test_what_a_workbook_hides_or_spoils_earns_warnings(read):
    def mark(book):
        tab = book["Cards"]
        tab.row_dimensions[2].hidden = True
        tab["A3"].font = Font(strike=True)
        tab.merge_cells("B4:B5")

    more = [["Map", 1, "=A1"], ["Troll", None, datetime.date(2026, 1, 2)]]
    found = read(workbook({"Cards": CARDS + more}, mark))
    assert (found.total, found.cards[2].text) == (7, "")
    said = "\n".join(found.warnings)
    for words in (
        "hidden were read like any other: row 2",
        "struck through",
        "no saved result",
        "a date",
        "merged",
    ):
        assert words in said


def test_hidden_old_and_summary_tabs_are_left_out_with_a_warning_each(read):
    def hide(book):
        book["Secret"].sheet_state = "hidden"

    tabs = {
        "Cards": CARDS,
        "Rules": [CARDS[0], ["Hand Limit", 1, "Keep three."]],
        "Secret": CARDS,
        "Cards (old)": CARDS,
        "Keywords": [["Name", "Description"], ["Flying", "Cannot be blocked."]],
        "Mix": [["Type", "Count"], ["Tools", 2], ["Foes", 3]],
    }
    found = read(workbook(tabs, hide))
    assert [tab.name for tab in found.tabs if tab.used] == ["Cards", "Rules"]
    assert [warning.split('"')[1] for warning in found.warnings] == [
        "Secret",
        "Cards (old)",
        "Keywords",
        "Mix",
    ]


def test_the_same_cards_on_two_tabs_earn_a_warning(read):
    found = read(workbook({"Red": CARDS, "Blue": CARDS}))
    assert found.total == 10
    assert "many of the same cards" in found.warnings[0]


@pytest.mark.parametrize(("cell", "cause"), [("XFD1048576", "row 1,048,576"), ("XFD1", "Cell XFD1")])
def test_a_far_away_cell_is_named_and_spoils_only_its_own_tab(read, cell, cause):
    data = workbook({"Cards": CARDS, "More": CARDS}, lambda book: book["More"].__setitem__(cell, "x"))
    with pytest.raises(InputError, match=cause):
        read(data)
    assert read(data, tabs=["Cards"]).total == 5


def test_a_small_file_that_repeats_a_cell_without_end_is_refused(read):
    with zipfile.ZipFile(SAMPLES / "broken.ods") as sample:
        files = {name: sample.read(name) for name in sample.namelist()}
    row = (
        b'<table:table-row table:number-rows-repeated="1000000">'
        b'<table:table-cell table:number-columns-repeated="16000" '
        b'office:value-type="float" office:value="1"/>'
        b"</table:table-row></table:table>"
    )
    files["content.xml"] = files["content.xml"].replace(b"</table:table>", row)
    with pytest.raises(InputError, match="too many cells"):
        read(zipped(files))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: (SAMPLES / "cave.xlsx").read_bytes()[:4000], "damaged"),
        (lambda: (SAMPLES / "cave.xls").read_bytes()[:4000], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<a"}), "damaged"),
        (lambda: zipped({"Index/Document.iwa": ""}), "Numbers"),
        (lambda: zipped({"cards.csv": ""}), "Unzip it"),
        (lambda: zipped({"xl/workbook.xml": bytes(100_000_001)}), "limit is 100 MB"),
        (lambda: b"PK\3\4" + bytes(50_000_000), "limit of 50 MB"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(read, make, cause):
    with pytest.raises(InputError, match=cause):
        read(make())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Bits", [["Item", "Qty", "Unit cost"], ["Dice", 6, 0.1]]),
        ("People", [["Name", "Email", "Games"], ["Ada", "ada@example.com", 3]]),
        ("Components", [["Name", "Qty", "Description"], ["Dice", 6, "Red, with pips."]]),
        ("Playtesters", [["Name", "Games"], ["Ada", 3]]),
    ],
)
def test_a_tab_of_other_things_is_left_out_unless_it_is_chosen(read, name, rows):
    data = workbook({"Cards": CARDS, name: rows})
    found = read(data)
    assert found.total == 5
    assert [f'"{name}" was left out' in each and "--tab" in said(each) for each in found.warnings] == [True]
    assert read(data, tabs=["Cards", name]).cards[-1].name == rows[1][0]


def test_cards_may_be_called_components(read):
    found = read(workbook({"Crew": CARDS, "Components": [CARDS[0], ["Engine", 4, "Move 2."]]}))
    assert (found.total, found.warnings) == (9, [])
