"""Each game's rules page lists every option and ruling, and its examples are true."""

import re

import pytest

from cardwright.engine.options import TWISTS
from cardwright.games.gold_hat.effects import read_effects
from cardwright.library.opening import open_box
from tests.games.scripted import card

BOXES = {game: open_box(game) for game in ("gold-hat", "run-fire")}
RULINGS = {
    "gold-hat": [
        "tied players roll again",
        "neither fill your hand nor play",
        "turn of the player in that match, ahead of their play",
        "player you played on. Yours comes second",
        "Nothing is judged before step 5",
        "covers that player's next match",
        "in a match and has at least one card",
        "A borrowed card must be played",
        "Borrowing a borrow",
        "on whom the final card landed",
        "on top of the Desk deck",
        "replaces your usual Desk draw",
        "only one in a turn",
        "needs two Desk cards",
        "still play or discard in step 4",
        "take as many cards as you can",
        "rest of your turn with no match",
        "No cards in your hand? Pass",
        f"after {BOXES['gold-hat'].rules.max_turns:,} turns",
        "once after each play",
        "whichever of the two plays",
        "a borrow is your play on a rival",
        "you make only one play",
    ],
    "run-fire": [
        "shuffled and face down",
        "into the pile together",
        "starting on the dealer's left and ending with the dealer",
        "Bet a card with nothing on it",
        "out of the game for good",
        "the whole pot counts as left over",
    ],
}


def section(game, heading):
    return BOXES[game].rules_page.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def prose(markdown):
    return " ".join(markdown.replace("*", "").split())


def rows(markdown):
    """The table rows that begin with code, by that code."""
    return {
        found[1]: found[2].split(" | ") for found in re.finditer(r"^\| `(.+?)` \| (.*) \|$", markdown, re.M)
    }


@pytest.mark.parametrize("game", BOXES)
def test_the_page_lists_every_option_and_twist_with_its_default_and_its_settings(game):
    listed, options = rows(section(game, "Options")), BOXES[game].rules.options
    assert set(listed) == {option.name for option in [*options, *TWISTS]}
    for option in options:
        assert listed[option.name][0].strip("`") == str(option.default).lower()
        assert [choice for choice in option.choices if f"`{choice}`" not in str(listed[option.name])] == []


@pytest.mark.parametrize("game", BOXES)
def test_the_page_lists_every_ruling(game):
    listed = prose(section(game, "Rulings"))
    assert [ruling for ruling in RULINGS[game] if ruling not in listed] == []


def test_every_effect_has_an_example_that_works_on_each_type_the_page_gives_it():
    table = rows(section("gold-hat", "Writing your own cards"))
    shown = set()
    for kinds, example in [cells for cells in table.values() if len(cells) == 2]:
        cards = [card("Example", kind, example.strip("`")) for kind in re.findall(r"\w+", kinds)]
        shown.update(part for effect in read_effects(cards) for part in effect.parts)
    assert shown == {part for effect in read_effects(BOXES["gold-hat"].cards) for part in effect.parts}


def test_every_amount_on_the_page_works_for_points_and_for_a_start():
    amounts = rows(section("gold-hat", "Writing your own cards").split("| Amount |")[1])
    starts = read_effects([card("Example", "matchup", f"start {amount}") for amount in amounts])
    points = read_effects([card("Example", "fate", f"points {amount}") for amount in amounts])
    kinds = ["fixed", "coin", "die", "choose"]
    assert [effect.start.kind for effect in starts] == [effect.points.kind for effect in points] == kinds


@pytest.mark.parametrize(
    ("game", "credits"),
    [
        ("gold-hat", ["Allen Phelps", "Ken Rodeghero", "unofficial", "All rights", "written permission"]),
        ("run-fire", ["Ginger Goat", "2016", "unofficial"]),
    ],
)
def test_the_page_credits_its_source_and_passes_on_its_notices(game, credits):
    assert [credit for credit in credits if credit not in prose(section(game, "Credits"))] == []
