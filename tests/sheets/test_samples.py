import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright.errors import InputError
from cardwright.sheets.reader import preview, read_cards
from tests.terminal import refused

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("file", [file for file, expected in EXPECTED.items() if "total" in expected])
def test_a_sample_gives_its_cards(file):
    found = read_cards(SAMPLES / file).to_json()
    seen = {
        "total": found["total"],
        "names": [card["name"] for card in found["cards"]],
        "text": found["cards"][0]["text"],
    }
    expected = {key: value for key, value in EXPECTED[file].items() if key != "note"}
    assert {key: seen[key] for key in expected} == expected


@pytest.mark.parametrize("file", [file for file, expected in EXPECTED.items() if "refused" in expected])
def test_a_bad_sample_is_refused_with_its_cause(file):
    with pytest.raises(InputError) as refusal:
        read_cards(SAMPLES / file)
    assert [word for word in EXPECTED[file]["refused"] if word not in str(refusal.value)] == []


def test_the_account_gives_each_column_and_each_skipped_row():
    found = read_cards(SAMPLES / "title-and-sections.csv")
    (tab,) = found.tabs
    assert tab.header_row == 3
    assert [(column.letter, column.role) for column in tab.columns] == [
        ("A", "name"),
        ("B", "text"),
        ("C", "count"),
    ]
    assert [row.text for row in tab.skipped] == [
        "Cave Crawl card list (draft 3)",
        "TOOLS",
        "FOES",
        "Total, 9",
    ]
    assert [card.row for card in found.cards] == [5, 6, 9]
    assert all(word in " ".join(found.warnings) for word in ("TOOLS", "FOES", "Total"))


def test_other_columns_become_figures_and_every_column_stays_in_the_cells():
    mole, owl = read_cards(SAMPLES / "stats-columns.csv").cards
    assert mole.figures == {"Cost": "1", "Attack": "0", "Defence": "2"}
    assert owl.figures == {"Cost": "X", "Attack": "3"}
    assert (mole.flavour, mole.art, mole["ability"]) == ("It was here first.", "art/missing mole.png", "Dig.")


def test_equal_rows_are_copies_and_namesakes_get_keys_of_their_own():
    cards = read_cards(SAMPLES / "repeated-rows.csv").cards
    assert [(card.key, card.count) for card in cards] == [("Bat", 2), ("Bat #2", 1)]


def test_a_line_break_in_a_cell_does_not_shift_the_row_numbers():
    assert [card.row for card in read_cards(SAMPLES / "line-breaks.csv").cards] == [2, 4]


def test_the_header_that_a_refusal_suggests_reads_the_file():
    with refused("--header count,type,name,text"):
        read_cards(SAMPLES / "no-header.csv")
    found = read_cards(SAMPLES / "no-header.csv", header=["count", "type", "name", "text"])
    assert ([card.name for card in found.cards], found.total, found.warnings) == (["Lantern", "Rope"], 5, [])


def test_a_refused_file_can_still_be_previewed():
    (tab,) = preview(SAMPLES / "no-header.csv")["tabs"]
    assert (tab["header_row"], tab["letters"]) == (0, ["A", "B", "C", "D"])
    assert tab["rows"][1] == {"row": 2, "cells": ["3", "tool", "Rope", "Move twice."]}
    assert preview(SAMPLES / "bad-count.csv")["tabs"][0]["headers"] == ["name", "count", "text"]


def test_a_clean_csv_loads_nothing_meant_for_workbooks():
    script = (
        "import sys, pathlib; from cardwright.sheets.reader import read_cards;"
        "read_cards(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, SAMPLES / "id-first.csv"], text=True
    ).split()
    assert "cardwright.sheets.delimited" in loaded
    assert not {"python_calamine", "cardwright.sheets.workbook", "subprocess"} & set(loaded)
