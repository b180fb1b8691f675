"""Changes to an option that cure a fault of the whole game."""

import pytest

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest import option_fixes
from cardwright.lab.playtest.option_fixes import with_option_fixes
from cardwright.lab.playtest.report import fixes_told

RULES = """Dice Dash, for 2 players
Rulebook 1
Option: Decoration, usually 3
{option}
The table has
  a Deck, face down, holding all cards
Each player has
  Coins, starting at 0
When the game starts
  {start}
On your turn
  roll a die; gain that many Coins
The game ends after 4 turns
  {winner}
"""
NOTHING, AT_THE_GOAL = "shuffle the Deck", "each player whose Coins is at least Goal wins"


@pytest.fixture
def fixed(study_of, tmp_path, monkeypatch):
    def fix(option, winner=AT_THE_GOAL, start=NOTHING):
        monkeypatch.setattr(option_fixes, "FEWEST_GAMES", 400)
        (tmp_path / "rules.txt").write_text(RULES.format(option=option, start=start, winner=winner))
        (tmp_path / "cards.csv").write_text("Name\nToken\n")
        return with_option_fixes(study_of(open_box(tmp_path)), Workers())

    return fix


# Two dice make 6 or more in 72% of games, 7 in 58%, 9 in 28% and 10 in 17%.
@pytest.mark.parametrize(("goal", "kind", "cures"), [(2, "too_easy", (6, 7)), (12, "too_hard", (9, 10))])
def test_the_goal_is_moved_no_further_than_it_need_be(fixed, goal, kind, cures):
    [fix] = fixed(f"Option: Goal, usually {goal}").option_fixes
    assert (fix.kind, fix.option, fix.was, fix.holds) == (kind, "goal", goal, True)
    assert fix.now in cures


def test_a_seats_head_start_is_taken_away(fixed):
    start = "the player with the highest position gains Head start Coins"
    [fix] = fixed("Option: Head start, usually 3", "the most Coins wins", start).option_fixes
    assert (fix.kind, fix.option, fix.now, fix.confirmed) == ("seat_advantage", "head_start", 0, True)


def test_a_change_that_brings_a_new_fault_does_not_hold(fixed):
    study = fixed(
        "Option: Strict, usually no",
        "each player whose Coins is at least 13 wins\n  unless Strict, each player wins",
    )
    [fix] = study.option_fixes
    assert (fix.now, fix.holds) == (True, False)
    assert fixes_told(study)[0].endswith("Hardly anyone wins.")


def test_where_no_option_helps_none_is_offered(fixed):
    study = fixed("", "each player wins")
    assert fixes_told(study)[0].startswith("No change to one option was enough")
