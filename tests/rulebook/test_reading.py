"""A rulebook as people really type it reads like a clean one."""

import re

import pytest

from cardwright import Card, Table, open_box
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.rulebook.game import game_from

BOX = open_box("low-tide")
CLEAN = BOX.rules.rulebook


def story(text, cards=BOX.cards):
    table = Table(Box("game", game_from(text), list(cards), 3, {}), Seeded(1))
    return table.play().scores, table.turn


def indented(by):
    return re.sub(r"(?m)^(?:  )+", lambda found: by(len(found[0]) // 2), CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        indented(lambda depth: "\t" * depth),
        indented(lambda depth: " " * (depth * depth + 2)),
        indented(lambda depth: "\u00a0\u00a0" * depth),
        indented(lambda depth: "    " * depth + "• "),
        "\ufeff" + CLEAN.replace("\n", " \r\n"),
        re.sub(r'"([^"]*)"', r"“\1”", CLEAN).replace("'", "’"),
        re.sub(r"(?m)^(  +[a-z].*[a-z])$", lambda found: found[1].upper() + ".", CLEAN),
        re.sub(r"(?m)^(On your turn|The table has|Each player has)$", r"\1:", CLEAN),
        CLEAN.replace(" the ", " ").replace(" 1 card", " one card"),
        CLEAN.replace("\n\n", "  # Why?\n\n# A thought.\n   \n"),
    ],
    ids=[
        "tabs",
        "uneven",
        "no-break",
        "bullets",
        "windows",
        "curly",
        "shouting",
        "colons",
        "terse",
        "comments",
    ],
)
def test_it_plays_the_same(text):
    assert text != CLEAN
    assert story(text) == story(CLEAN)


@pytest.mark.parametrize(
    "names",
    [
        ("Колода", "Рука", "Очки", "Цена"),
        ("山札", "手札", "得点", "値段"),
        ("كومة", "يد", "نقاط", "سعر"),
        ("Pioche d'été", "Main", "Écus", "Coût"),
    ],
)
def test_names_can_be_in_any_script(names):
    text = """Game, for 3 players
Rulebook 1
The table has
  a {0}, face down
Each player has
  a {1}, as a hand
  {2}
On your turn
  draw 2 cards
  gain {2} equal to the {3} in your {1}
The game ends when the {0} is empty
  the most {2} wins"""

    def played(names):
        cards = [Card(f"Card {cost}", 4, cells={names[3].lower(): str(cost)}) for cost in range(1, 5)]
        return story(text.format(*names), cards)

    assert played(names) == played(("Deck", "Hand", "Points", "Cost"))
