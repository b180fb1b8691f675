"""A fix, as an edit to the project as it now stands."""

import pytest

from cardwright.web.workshop.playtesting.choices import choices_in
from cardwright.web.workshop.playtesting.edits import edits_for
from tests.web.workshop.designer import workbook
from tests.web.workshop.playtesting.games import CARDS, MARKET, RULES

GOOSE = {"card": "Goose", "column": "does", "was": "gain 9 Coins", "now": "gain 3 Coins"}
GOAL = {"option": "goal", "was": 2, "now": 12}


@pytest.fixture
def folder_with(tmp_path):
    def write(changes):
        for name, content in (MARKET | changes).items():
            if content is not None:
                (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.fixture
def edit(folder_with):
    return lambda change, changes={}: edits_for(folder_with(changes), [change])[0]


def test_a_card_is_found_wherever_its_row_and_column_have_moved(edit):
    moved = "DOES;Name;Copies\n\ngain 9 Coins;Goose;2\ngain 1 Coin;Turnip;8\n"
    cell = {"row": 3, "column": 0, "was": "gain 9 Coins", "now": "gain 3 Coins"}
    assert edit(GOOSE, {"cards.csv": moved}) == {"state": "ready", "cells": [cell], "note": ""}


def test_a_count_is_found_whatever_its_header_and_a_namesake_by_its_key(edit):
    change = {"card": "Goose #2", "column": "count", "was": "5", "now": "1"}
    cells = edit(change, {"cards.csv": CARDS + "Goose,5,gain 1 Coin\n"})["cells"]
    assert cells == [{"row": 5, "column": 1, "was": "5", "now": "1"}]


def test_every_row_of_a_card_that_is_listed_once_for_each_copy_is_changed(edit):
    sheet = {"cards.csv": "Name,Does\nGoose,gain 9 Coins\nTurnip,gain 1 Coin\nGoose,gain 9 Coins\n"}
    assert [cell["row"] for cell in edit(GOOSE, sheet)["cells"]] == [2, 4]
    fewer = {"card": "Goose", "column": "count", "was": "2", "now": "1"}
    assert "not in a cell of its own" in edit(fewer, sheet)["why"]


def test_a_text_that_repeats_the_number_is_pointed_out(edit):
    sheet = "Name,Text,Does\nGoose,It lays 9 eggs.,gain 9 Coins\nTurnip,A root.,gain 1 Coin\n"
    assert "It lays 9 eggs." in edit(GOOSE, {"cards.csv": sheet})["note"]


@pytest.mark.parametrize(
    ("was", "change", "now"),
    [
        (
            'Option: Goal, usually 2, from 1 to 30, "Not 2." # 2',
            GOAL,
            'Option: Goal, usually 12, from 1 to 30, "Not 2." # 2',
        ),
        ("- option: goal, from 2 to 30, usually two", GOAL, "- option: goal, from 2 to 30, usually 12"),
        (
            "Option: Long game, usually no",
            {"option": "long_game", "was": False, "now": True},
            "Option: Long game, usually yes",
        ),
        (
            "Option: Pace, one of slow, brisk or very fast",
            {"option": "pace", "was": "slow", "now": "very fast"},
            "Option: Pace, one of very fast, brisk or slow",
        ),
    ],
)
def test_only_the_usual_value_on_an_options_line_is_rewritten(edit, was, change, now):
    rules = f"Game, for 2 players\r\nRulebook 1\r\n\r\nOption: Other, usually 2\r\n{was}\r\n"
    assert edit(change, {"rules.txt": rules})["lines"] == [{"line": 5, "was": was, "now": now}]


def test_a_fix_that_has_been_made_is_known_for_that(edit):
    made = {
        "cards.csv": CARDS.replace("9", "3"),
        "rules.txt": RULES.replace("Goal, usually 2", "Goal, usually 12"),
    }
    assert edit(GOOSE, made) == edit(GOAL, made) == {"state": "applied"}


@pytest.mark.parametrize(
    ("change", "changes", "why"),
    [
        (
            GOOSE,
            {"cards.csv": CARDS.replace("9", "7")},
            "was gain 9 Coins in the playtest, and is now gain 7 Coins",
        ),
        (GOOSE, {"cards.csv": CARDS.replace("Goose", "Duck")}, "no longer a card called Goose"),
        (GOOSE, {"cards.csv": CARDS.replace("Does", "Text")}, "no longer a column called “does”"),
        (
            GOOSE,
            {"cards.csv": None, "cards.xlsx": workbook(A=[["Name"], ["Goose"]])},
            "cards.xlsx, which is never rewritten",
        ),
        (
            GOAL,
            {"rules.txt": RULES.replace("Goal, usually 2", "Goal, usually 5")},
            "was 2 in the playtest, and is now 5",
        ),
        (GOAL, {"rules.txt": RULES.replace("to 30", "to 10")}, "can no longer be 12"),
        (
            GOAL,
            {"rules.txt": RULES.replace("Option: Goal", "Option: Aim")},
            "no longer have the option “goal”",
        ),
        (GOAL, {"rules.py": ""}, "These rules are in Python"),
    ],
)
def test_a_fix_that_no_longer_fits_is_refused_with_the_reason(edit, change, changes, why):
    refused = edit(change, changes)
    assert refused["state"] == "refused"
    assert why in refused["why"]


@pytest.mark.parametrize(
    ("rules", "lacks"),
    [(None, "rules"), ("Market, for 2 players\n", "rules"), (RULES.partition("The game ends")[0], "ending")],
)
def test_a_game_that_bots_cannot_play_yet_is_told_what_it_lacks(folder_with, tmp_path, rules, lacks):
    assert choices_in(folder_with({"rules.txt": rules}), tmp_path) == {"lacks": lacks}


def test_each_mistake_that_keeps_a_game_shut_leads_to_its_line_or_cell(folder_with, tmp_path):
    faulty = {"rules.txt": RULES.replace("draw 1", "drow 1"), "cards.csv": CARDS.replace("gain 2", "gian 2")}
    links = choices_in(folder_with(faulty), tmp_path)["links"]
    assert [(link.get("line"), link.get("row")) for link in links] == [(13, None), (None, 3)]
