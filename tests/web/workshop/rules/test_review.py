"""Mistakes at their words, the fixes that mend them, and what could be typed next."""

import pytest

from cardwright.web.workshop.rules.completions import complete
from cardwright.web.workshop.rules.review import players_page, review
from tests.web.workshop.rules.bugs import CARDS, RULES


def mended(text, fix):
    lines = text.split("\n")
    lines[fix["line"] - 1 : fix["line"] - 1 + fix["remove"]] = fix["lines"]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("right", "wrong", "label"),
    [
        ("      discard it", "      discrad it", 'Change to "discard"'),
        ("from your Hand", "from your Hnad", 'Change to "Hand"'),
        ("do what it does", "do waht it does", 'Change to "do what"'),
        ("Rulebook 1\n", "", 'Add "Rulebook 1"'),
        ("a Deck, face down", "a Deck, face down\n  a Nest", 'Add "in a row"'),
        ("      do what", "        do what", "Line it up"),
        ("      draw 1 card", "      gain 1 Royal Jelly", "Add Royal Jelly, a number that each player has"),
        ("      draw 1 card", "      gain 2 gems", "Add Gems, a number that each player has"),
        ("      draw 1 card", "      gain 2 Coins", "Add Coins, a number that each player has"),
        ("      draw 1 card", "      turn up the top card of the Deck", 'Change to "reveal"'),
        ("      draw 1 card", "      draw an ant", 'Change to "1 card"'),
        ("      draw 1 card", "      lose 2 Points unless you discard a Bee", 'Change to "choose…"'),
        (
            "      draw 1 card",
            "      for each player, gain Points equal to their Points",
            'Change to "they gain"',
        ),
        ("The game", "The game ends when your Points is 5\n  you win\nThe game", 'Change to "5 or more"'),
        ("The game", "The team loses when the Deck is empty\nThe game", 'Change to "The game ends…"'),
        ("The game", "A player wins when they have 5 Points\nThe game", 'Change to "The game ends…"'),
        ("      draw 1 card", "      make 2 points", 'Change to "gain"'),
        ("      draw 1 card", "      each rival spends 2 Points", 'Change to "pays"'),
        ("      draw 1 card", "      cook 2 Points", 'Change to "gain"'),
        ("      draw 1 card", "      get 2 cards", 'Change to "draw"'),
        ("      draw 1 card", "      draw 1 card, then go again", 'Change to "take an extra turn"'),
        ("      draw 1 card", "      a rival loses a turn", 'Change to "misses a turn"'),
        ("      draw 1 card", "      turn up 4 cards in the Discard pile", 'Change to "deal 4 cards to"'),
        ("The game", "The first player to have 20 Points wins\nThe game", 'Change to "The game ends…"'),
        ("The game", "First to empty their Hand wins\nThe game", 'Change to "The game ends…"'),
        ("      discard it", "      move it to the Meadow", "Add Meadow, a row on the table"),
    ],
)
def test_a_fix_leaves_no_mistake(bugs, right, wrong, label):
    text = RULES.replace(right, wrong)
    (problem,) = bugs.problems(text)
    (fix,) = [fix for fix in problem["fixes"] if fix["label"] == label]
    assert bugs.problems(mended(text, fix)) == []


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("Queen Bee", "Queen Hornet", "Queen Hornets"),
        ("Queen Bee", "Royal Bee", "Royal Bees"),
        ("Power", "Sting power", "Sting power"),
        ("Power", "Might", "Might"),
        ("Colour", "Hue", "Hue"),
    ],
)
def test_the_first_fix_after_a_renaming_is_the_new_name(bugs, old, new, offered):
    steps = [
        "gain Points equal to the number of Queen Bees in your Hand",
        "gain Points equal to its Power plus its Price",
        "discard each card in your Hand with the same Colour",
    ]
    text = RULES.replace("discard it", "\n      ".join(["discard it", *steps]))
    bugs.write(cards=CARDS.replace("Bee", "Queen Bee").replace(old, new))
    (problem,) = bugs.problems(text)
    assert problem["fixes"][0]["label"] == f'Change to "{offered}"'
    assert bugs.problems(mended(text, problem["fixes"][0])) == []


@pytest.mark.parametrize("step", ["draw 1 card with Gems", "draw 1 card, Points and Gems", "draw 1 more Gem"])
def test_a_word_of_the_language_is_no_slip_and_starts_no_name(bugs, step):
    (problem,) = bugs.problems(RULES.replace("draw 1 card", step))
    assert problem["fixes"] == []


def test_a_mistake_is_at_its_words_and_its_fix_keeps_the_comment(bugs):
    text = RULES.replace("      draw 1 card", "      - draw 1 card from the Dekc # or 2?")
    (problem,) = bugs.problems(text)
    line = text.split("\n")[problem["line"] - 1]
    assert (problem["row"], problem["words"], problem["start"]) == (0, "Dekc", line.index("Dekc"))
    assert problem["fixes"][0]["lines"] == ["      - draw 1 card from the Deck # or 2?"]


def test_a_mistake_in_a_cell_has_its_row_and_its_line_there(bugs):
    bugs.write(cards=CARDS.replace("2 Points", "2 Piints"))
    (problem,) = bugs.problems(RULES)
    assert (problem["row"], problem["line"], problem["words"]) == (4, 3, "Piints")
    assert problem["fixes"][0]["lines"] == ["  Sting: gain 2 Points"]


def test_names_and_columns_are_known_in_spite_of_mistakes(bugs):
    found = review(bugs.folder, RULES + "Nonsense here\n")
    kinds = {"Deck": "place", "Points": "number", "Hand size": "option", "Price": "column", "Ant": "card"}
    assert found["problems"]
    assert kinds.items() <= found["names"].items()
    assert found["columns"] == {"number": ["Price", "Power"], "word": ["Colour", "Name"]}
    assert found["headers"] == {"Name": "Card", "Count": "Qty"}


def test_a_missing_ending_leads_to_the_guide(bugs):
    assert [each["unwritten"] for each in bugs.problems(RULES.partition("The game ends")[0])] == [True]


def test_a_rule_may_name_a_card_that_has_no_copies(bugs):
    bugs.write(cards=CARDS + "Moth,0,Red,1,1,\n")
    assert bugs.problems(RULES + "When a Moth enters the Discard pile, draw 1 card\n") == []


def test_the_players_page_can_be_read_while_there_are_mistakes_and_holds_no_markup(bugs):
    bugs.write(RULES.replace("discard it", "discrad <b>it</b>"))
    html = players_page(bugs.folder, bugs.folder)["html"]
    assert "<h1>Bugs</h1>" in html
    assert "Discrad &lt;b&gt;it" in html


@pytest.mark.parametrize(
    ("typed", "first", "replaced"),
    [
        ("The t", "The table has", "The t"),
        ("each pl", "Each player has", "each pl"),
        ("On your turn\n  dr", "draw", "dr"),
        ("On your turn\n  end y", "end your turn", "end y"),
        ("On your turn\n  move a card to your ", "Hand", ""),
        ("On your turn\n  move a card to the Di", "Discard pile", "Di"),
        ("On your turn\n  gain 2 ", "Points", ""),
        ("On your turn\n  choose a card; pay its Pr", "Price", "Pr"),
        ("On your turn\n  choose\n    oth", "Otherwise", "oth"),
        ("The table has\n  a Nest, face d", "face down", "face d"),
    ],
)
def test_the_likeliest_completion_comes_first(bugs, typed, first, replaced):
    best = complete(bugs.folder, RULES, RULES + typed, False)["completions"][0]
    assert (best["text"], best["typed"]) == (first, replaced)


def test_a_cell_starts_with_a_step_and_an_option_with_the_designers_own_words(bugs):
    assert complete(bugs.folder, RULES, "ga", True)["completions"][0]["text"] == "gain"
    assert complete(bugs.folder, RULES, "choose\n  ", True)["hints"] == ["your own words for the button"]


@pytest.mark.parametrize("typed", ["Note: dr", "# dr", 'say "dr', "draw 1 card # dr", "xyzzy dr"])
def test_nothing_is_offered_in_prose_or_after_nonsense(bugs, typed):
    assert complete(bugs.folder, RULES, typed, True)["completions"] == []


def test_a_player_wins_when_becomes_an_ending_that_the_right_player_wins(bugs):
    text = RULES.replace("      draw 1 card", "      the next player gains 5 Points")
    text += "A player wins when they have 5 Points\n"
    bugs.write(mended(text, bugs.problems(text)[0]["fixes"][0]))
    assert bugs.deal(moves=["0: rest"])["picture"]["result"]["winners"] == [1]
