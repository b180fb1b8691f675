import json

import pytest

from cardwright import InputError, open_box
from cardwright.lab.batches import Workers
from cardwright.lab.compare import Version, changed_cards, compare
from tests.lab.test_tune import ROLL_TO_WIN
from tests.lab.toys import KUHN, ONE_CARD, toy

BOTS = ["random"] * 2


def rows(first, second, games, seed=1):
    found = compare(Version(first, BOTS), Version(second, BOTS), seed, games, Workers())
    return {row.metric.name: row for row in found}


def test_paired_deals_show_a_difference_that_the_two_intervals_alone_would_hide(tmp_path):
    box = open_box(toy(tmp_path, ROLL_TO_WIN), options={"needed": 50, "bonus": 50})
    found = rows(box, box.but(options={"needed": 52}), 3000)
    row = found["win_rate:1"]
    assert row.clear
    assert row.difference.covers(-0.02)
    assert row.second.high > row.first.low
    assert (found["win_rate:2"].difference.value, found["win_rate:2"].clear) == (0, False)


@pytest.mark.slow
def test_versions_that_differ_only_in_luck_seldom_look_different(tmp_path):
    body = """
        def turn(self, seat):
            if self.table.options["easy"]:
                self.table.roll()
            self.points[self.table.roll(2) - 1].add(1)
    """
    box = open_box(toy(tmp_path, body))
    alarms = [
        any(row.clear for row in rows(box, box.but(options={"easy": True}), 120, seed).values())
        for seed in range(40)
    ]
    assert sum(alarms) <= 3


def test_too_few_games_are_refused():
    with pytest.raises(InputError, match="at least 40 games"):
        rows(open_box(KUHN), open_box(KUHN), 39)


def test_errata_make_the_second_version(cli, tmp_path):
    (tmp_path / "errata.csv").write_text("name,count\nWin,9\n")
    flags = ["--with-errata", tmp_path / "errata.csv", "--games", 400, "--jobs", 1, "--seed", 1, "--json"]
    printed = json.loads(cli("compare", toy(tmp_path, ONE_CARD), *flags).stdout)
    difference = printed["metrics"]["win_rate"]["difference"]
    assert printed["changes"] == ["changes to Win"]
    assert 0.3 < difference["low"] < 0.75 - 0.25 < difference["high"]


@pytest.mark.slow
def test_shared_flags_hold_for_both_and_the_table_marks_what_changed(cli):
    flags = ["--set", "coins=9", "--with-set", "survive_above=14", "--games", 80, "--jobs", 1, "--seed", 1]
    shown = cli("compare", "run-fire", *flags).stdout
    marked = [line for line in shown.splitlines() if line.strip().endswith("lower")]
    assert "The second version has survive_above=14, not 10." in shown
    assert marked[0].startswith("Win rate")
    assert not any("scores" in line for line in marked)


def test_with_no_second_version_the_command_says_how_to_give_one(cli):
    assert "--with-set" in cli("compare", "run-fire", status=2).stderr


def test_a_new_column_changes_only_the_cards_that_have_something_in_it():
    box = open_box("eights")
    first = box.cards[0]
    wider = [card.but(cells=card.cells | {"note": "new" * (card is first)}) for card in box.cards]
    assert changed_cards(box, box.but(cards=wider)) == [first.key]
