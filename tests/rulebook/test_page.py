"""The rules page that is made from a rulebook."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from cardwright import Card, open_box
from cardwright.rulebook.game import game_from, with_its_text
from cardwright.web.games.display import rules_html
from tests.library.workbench import SAMPLES, market

TEXT = (SAMPLES / "market" / "rules.txt").read_text("utf-8")


def page_of(text, cards=()):
    return game_from(text).page("Market Day", list(cards))


def test_the_page_has_the_rulebooks_lines_in_sections():
    page = open_box(SAMPLES / "market").rules_page
    assert page.startswith("# Market Day\n\n*For 2 to 3 players*\n\nSell what you draw, and be first")
    assert re.findall("(?m)^## (.*)", page) == [
        *("What is on the table", "Setting up", "Playing", "Ending and scoring", "Options", "The cards")
    ]
    assert "- Choose:\n  - Sell a card from your Hand:\n    - Move that card to the Stall\n" in page
    assert "| Goal | 6 |" in page
    assert "| Goose | 2 | Gain 3 Coins. |" in page
    assert "Rulebook 1" not in page


def test_an_options_value_is_given_where_it_is_used():
    assert "- Coins, starting at Goal (usually 6\\)\n" in page_of(
        TEXT.replace("starting at 0", "starting at Goal")
    )


def test_a_card_with_only_text_is_listed_and_those_left_out_are_accounted_for():
    page = page_of(TEXT, [Card("Raven", text="**Wins** ties."), Card("Gull")])
    assert page.endswith("| Raven | 1 | Wins ties. |\n\nThe other cards have no rules of their own.\n")


def test_a_page_of_ones_own_wins(tmp_path):
    (market(tmp_path / "market") / "rules.md").write_text("# Mine")
    assert open_box(tmp_path / "market").rules_page == "# Mine"


def test_notes_are_told_where_they_belong_and_comments_are_not():
    text = TEXT.replace("\nThe table has", "Note: Best with three.\n# Unsure\n\nThe table has")
    text = text.replace("On your turn", "Note: Turns are quick.\nnote : keep them so.\nOn your turn")
    text = (
        text.replace("  draw 1 card\n", "  draw 1 card\n  Note: Show nobody.\n") + "Note: Ties are shared.\n"
    )
    page = page_of(text)
    assert "Best with three.\n\n## What is on the table" in page
    assert "## Playing\n\nTurns are quick.\n\nKeep them so.\n\n### On your turn" in page
    assert "- Draw 1 card — *Show nobody.*\n" in page
    assert "- The most Coins wins\n\nTies are shared.\n" in page
    assert "Unsure" not in page


def test_what_only_the_screen_needs_is_left_out():
    page = page_of(
        TEXT.replace("  choose\n", '  say "Hello"\n  choose, asking “{Goal} to go.”\n')
        .replace("starting at 0", "starting at 0, shown only when used")
        .replace("gain 1 Coins", 'gain 1 Coins; say "Honk"\n  if Goal is 2, say "Close"\n  ruling "Tie."')
        + 'Rich means your Coins is more than 3\nTo gloat\n  if Goal is 1\n    say "Ha"\n  otherwise, stop\n'
    )
    assert "- Draw 1 card\n- Choose:\n" in page
    assert "- Coins, starting at 0\n" in page
    assert "- If the Stall holds Goose, gain 1 Coins\n- Ruling: Tie\n" in page
    assert (
        "## Actions\n\n### To gloat\n\n- If Goal (usually 6\\) is 1, nothing happens\n- Otherwise, stop\n"
        in page
    )
    assert "## What the words mean\n\n**Rich** means your Coins is more than 3\\.\n" in page


def test_a_card_says_what_it_does_line_by_line_unless_it_has_words_of_its_own():
    does = '# unsure\nchoose, asking "Which?"\n  Rest: gain 1 Coins\n  Work\n    draw 1 card\nstop'
    own = Card("Own", text="Rest or work.", cells={"does": does})
    cards = [with_its_text(Card("Bare", cells={"does": does})), with_its_text(own)]
    assert cards[0].text == "Choose:\n• Rest: gain 1 Coins.\n• Work (draw 1 card).\nStop."
    assert "| Own | 1 | Rest or work. |" in page_of(TEXT, cards)


def test_the_deepest_line_is_still_shown():
    steps = (
        "".join(f"{'  ' * depth}if Goal is {depth}\n" for depth in range(1, 15))
        + " " * 30
        + "gain 77 Coins\n"
    )
    page = page_of(f"{TEXT}\nWhen your turn ends\n{steps}")
    assert "\n" + "  " * 7 + "- Gain 77 Coins" in page


def test_a_cell_of_several_lines_keeps_its_shape():
    cards = [
        Card(name, cells={"does": "if Goal is 2:\n  gain 1 Coins\n  draw 1 card\nstop"}) for name in "AB"
    ]
    assert "| A and B | 2 | If Goal is 2 (gain 1 Coins; draw 1 card); stop. |" in page_of(TEXT, cards)


MARKUP = [
    "*",
    "_",
    "`",
    "<b>",
    "[a](b)",
    "![",
    "|",
    "\\",
    "#",
    "&amp;",
    "~~",
    "1.",
    "- ",
    "+ ",
    "> ",
    "===",
    " ",
    "X",
]


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=6).map("".join).filter(str.strip))
def test_a_designers_words_stay_words(words):
    text = TEXT.replace("\nThe table has", f"Note: {words}\n\nThe table has")
    shown = rules_html(game_from(text).page(words, [Card(words, cells={"does": "stop"})]))
    plain = html.escape(" ".join(words.split()), quote=False)
    assert all(f"<{tag}>{plain}</{tag}>" in shown for tag in ("h1", "p", "td"))
