"""The dressed and in-cell samples were written by XlsxWriter. LibreOffice saved the xls and the ods."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from cardwright import open_box
from cardwright.sheets.display.shown import Run, Shown
from cardwright.sheets.reader import preview, read_cards
from tests.sheets.workbooks import workbook

SAMPLES = Path(__file__).with_name("samples")


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return saved.getvalue()


@pytest.mark.parametrize("file", ["dressed.xlsx", "dressed.ods", "dressed.xls", "in-cell.xlsx"])
def test_cards_show_what_the_sheet_shows_and_rules_read_what_it_stores(file):
    found = read_cards(SAMPLES / file)
    kite, reel, gust = found.cards
    assert [(card.count, card.text) for card in found.cards] == [
        (1, "<b>Swift.</b> Deal 2 damage."),
        (2, "Wind in <i>at once</i>. Score 10²."),
        (3, ""),
    ]
    assert kite.figures == {"Chance": "17%", "Bonus": "+2", "Room": "007", "Price": "$5", "Flying": "✓"}
    assert reel.figures == {"Chance": "25%", "Bonus": "-1", "Room": "012", "Price": "$20", "Cost": "1"}
    assert [kite.number(column) for column in ("bonus", "room", "price", "cost")] == [2, 7, 5, 4]
    assert (kite["text"], gust["old text"]) == ("Swift. Deal 32 damage.", "It used to do more.")
    assert [bool(card.art) for card in found.cards] == [file != "dressed.xls", False, file != "dressed.xls"]
    assert "struck out in D2, J2, B3, D3 and D4" in found.warnings[0]
    assert found.warnings[1:] == ['Hidden columns are not printed: "Old text".']


def test_a_preview_shows_the_cells_as_the_sheet_does():
    cells = preview(SAMPLES / "in-cell.xlsx")["tabs"][0]["rows"][0]["cells"]
    assert cells[2:6] == ["(a picture)", "Swift. Deal 2 damage.", "17%", "+2"]


def test_the_strict_kind_of_xlsx_reads_the_same(read):
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006/main",
        b"purl.oclc.org/ooxml/spreadsheetml/main",
    )
    data = rewritten((SAMPLES / "dressed.xlsx").read_bytes(), lambda part: part.replace(usual, strict))
    assert read(data).cards[0].text == "<b>Swift.</b> Deal 2 damage."


def test_a_workbook_whose_styles_cannot_be_read_gives_its_values_and_says_so(read):
    data = workbook({"Cards": [["Name", "Cost"], ["Kite", 2]]})
    found = read(rewritten(data, lambda part: part.replace(b'<family val="2"', b'<family val="99"')))
    assert found.cards[0].figures == {"Cost": "2"}
    assert "Only the values" in found.warnings[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "code", "printed", "stored"),
    [
        (7 / 3, "0.0", "2.3", "2.33333333333333"),
        (0.5, "# ?/?", "1/2", "0.5"),
        (7 / 6, "?/6", "7/6", "1.16666666666667"),
        (1 / 6, "0%", "17%", "16.6666666666667%"),
        (3, '0" gold"', "3 gold", "3"),
        (0, "0;-0;;@", None, "0"),
        (datetime.date(2026, 1, 2), "m/d", "1/2", "2026-01-02"),
        (datetime.date(1969, 7, 20), "d mmmm yyyy", "20 July 1969", "1969-07-20"),
    ],
)
def test_a_number_format_changes_only_what_is_printed(read, value, code, printed, stored):
    def dress(book):
        book["Cards"]["B2"].number_format = code

    found = read(workbook({"Cards": [["Name", "Power"], ["Kite", value]]}, dress))
    assert (found.cards[0].figures.get("Power"), found.cards[0]["power"], found.warnings) == (
        printed,
        stored,
        [],
    )


@pytest.mark.parametrize(
    ("runs", "left"),
    [
        ("Deal |3| 2 now", "Deal 2 now"),
        ("Deal| 3 |2", "Deal 2"),
        ("Draw a card| or two|.", "Draw a card."),
        ("Draw |two |.", "Draw."),
        ("card|s| now", "card now"),
        ("un|very|kind", "unkind"),
        ("|Old. |New.", "New."),
    ],
)
def test_the_words_around_what_is_struck_out_close_up(runs, left):
    shown = Shown()
    shown.add_text((0, 0), [Run(text, struck=at % 2 == 1) for at, text in enumerate(runs.split("|"))])
    assert shown.texts[0, 0].plain == left


def test_a_struck_name_gives_way_and_a_style_over_a_whole_cell_is_no_emphasis(read):
    def dress(book):
        book["Cards"]["B2"].font = Font(bold=True)

    name = CellRichText(
        TextBlock(InlineFont(strike=True), "Hawk"), " Big ", TextBlock(InlineFont(b=True), "Kite")
    )
    (card,) = read(workbook({"Cards": [["Name", "Text"], [name, "Fly."]]}, dress)).cards
    assert (card.name, card.text) == ("Big Kite", "Fly.")


def test_a_name_or_a_count_that_is_struck_from_end_to_end_is_read_with_a_warning(read):
    def strike(book):
        book["Cards"]["B2"].font = book["Cards"]["C3"].font = Font(strike=True)

    found = read(workbook({"Cards": [["#", "Name", "Qty"], [1, "Kite", 1], [2, "Reel", 2]]}, strike))
    assert found.total == 3
    assert "struck through were read like any other: row 2" in found.warnings[0]
    assert "The count in row 3 is struck out, but was used" in found.warnings[-1]


def test_a_hidden_column_still_counts_but_yields_to_one_that_shows(read):
    def hide(book):
        book["Cards"].column_dimensions.group("A", "C", hidden=True)

    rows = [["Name", "Qty", "Worth", "Title", "Cost"], ["kite_v1", 3, 9, "Kite", 1]]
    found = read(data := workbook({"Cards": rows}, hide))
    assert [(card.name, card.count, card.figures) for card in found.cards] == [("Kite", 3, {"Cost": "1"})]
    assert read(data, columns={"figures": "Worth"}).cards[0].figures == {"Worth": "9"}


def test_errata_reach_a_card_whose_cells_are_not_printed_as_they_stand(tmp_path):
    text = CellRichText("Stay ", TextBlock(InlineFont(strike=True), "here "), "put.")
    rows = [
        [None, None, None, None, "Costs", "Gives"],
        ["Name", "Type", "Count", "Effect", "Wood", "Wood"],
        ["Fire", "fire", 11, text, 1, 2],
        ["Run", "run", 11, "Go.", 3, 4],
    ]
    (tmp_path / "cards.xlsx").write_bytes(workbook({"Cards": rows}))
    (tmp_path / "errata.csv").write_text("name,effect,wood\nRun,Go fast.,5")
    fire, run = open_box("run-fire", cards=tmp_path / "cards.xlsx", errata=tmp_path / "errata.csv").cards
    assert (fire.text, fire["effect"]) == ("Stay put.", "Stay here put.")
    assert (run.text, run.figures) == ("Go fast.", {"Costs: Wood": "5", "Gives: Wood": "4"})
