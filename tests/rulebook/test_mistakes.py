"""Each mistake says where it is, what was understood, and what to do."""

import pytest

from cardwright import Table
from cardwright.rulebook import limits
from cardwright.rulebook.game import check_rulebook
from cardwright.rulebook.problems import RulebookError
from tests.rulebook.specimen import box_of, cards, rules, with_line


def refusal(text, does=""):
    with pytest.raises(RulebookError) as refused:
        Table(box_of(text, does))
    return refused.value


@pytest.mark.parametrize(
    ("line", "marked", "said"),
    [
        (
            "gain 2 Cions",
            "Cions",
            '"gain 2" is understood, but nothing is called "Cions". Did you mean "Coins"?',
        ),
        ("shufle the Deck", "shufle", 'Did you mean "shuffle"?'),
        ("move a card to", "to", "This stops short. Next could come a card, player, place or number"),
        ("choose a card; pay its Price in Coins", "Price", "has the columns Name, Type, Suit, Rank, Cost"),
        ("gain 2", "2", 'Say what this counts, as in "2 Coins".'),
        ("gain 2 cards", "2 cards", 'For cards, say "draw"'),
        ("they draw 1 card", "they", 'No player has been named for "they" to mean.'),
        ("discard this", "this", "whose Does cell it is in"),
        ("set the Trump to Wolf", "Wolf", "Trump cannot be Wolf. It can be Hearts and Clubs."),
        ("set your Wealth to 2", "your Wealth", "cannot be changed"),
        ("if your Coins, stop", "your Coins", "is a number, and this needs something that is true or false"),
        ("if the Trump is more than 2, stop", "Trump", 'write "Suit goes" and list them'),
        ("otherwise draw 1 card", "otherwise draw 1 card", 'comes straight after an "if"'),
        ("shuffle the Market", "Market", "Only a face-down place is shuffled."),
        ("draw 1 card from the bottom of the Market", "1 card from the bottom of the Market", "Only a deck"),
        ("discard the top card of your Hand", "top card of your Hand", "are in no order"),
        ("discard a Spell", "a Spell", '"a Spell from your Hand", or "a Spell in play"'),
        ("if you have a Wolf, stop", "a Wolf", '"in their Hand", or "in their Field"'),
        ("draw cards until you hold 5", "until", "The reference has: repeat until your Hand is empty"),
        ("score 3", "score 3", 'During play, write "gain".'),
        ("cancel", "cancel", "There is nothing to cancel here."),
        ('say "Hello', '"', "These quotes are never closed."),
        ("attack", "attack", 'does not match its heading, "To attack a player"'),
        ("gain 99999999999 Coins", "99999999999", "Numbers go up to 1,000,000,000."),
    ],
)
def test_a_mistake_is_marked_and_explained(line, marked, said):
    text, _ = with_line("step", line)
    (problem,) = refusal(text).args
    assert text.splitlines()[problem.line.number - 1].strip() == line
    assert problem.line.text[problem.start : problem.end] == marked
    assert said in problem.message


def test_all_are_listed_at_once_in_order_and_none_causes_another():
    steps = "  choose a rivl\n  they lose 1 Coin\n  if the Dek is empty\n    gain 2 Cions"
    error = refusal(rules(step=steps), does="draw 1 crad")
    assert [each.line.text[each.start : each.end] for each in error.args] == [
        "rivl",
        "Dek",
        "Cions",
        *["crad"] * 6,
    ]
    assert str(error).startswith("The rulebook has 9 mistakes.\n\nrules.txt, line ")
    assert 'Row 2 (Dragon), column "Does": "draw 1" is understood, but not "crad"' in str(error)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Rulebook 1", "", 'add the line "Rulebook 1"'),
        ("Rulebook 1", "Rulebook 2", "Update Cardwright."),
        (", for 4 players", "", "The first line gives the name and the players"),
        ("each player draws 4 cards", "draw 4 cards", "It is nobody's turn here"),
        ("your Coins plus 1", "your Wealth plus 1", "by way of itself"),
        ("  Points", "  Coins", "Something else is called Coins."),
        ("  a Hand", "  a Hand, holding 9 Dragons", "28 too few cards to fill Hand for 4 players"),
    ],
)
def test_what_the_whole_lacks_is_named(old, new, said):
    assert said in str(refusal(rules().replace(old, new)))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (rules() + "# x\n" * limits.MOST_LINES, "5,000"),
        (rules(step="  gain 1 Coin;" * 100), "1,000"),
        (rules(step="\n".join("  " * depth + "if you are Safe" for depth in range(1, 30))), "16"),
        (rules(step=f"  gain {'(' * 60}1{')' * 60} Coins"), "too many parts"),
        (rules(piece="\n".join(f"  Heap{number}" for number in range(300))), "200 places and numbers"),
        (rules(piece="  31 Heaps, face up"), "from 1 to 30 places"),
        (rules(step="  oops\n" * 300), "Checking stopped after 100 mistakes."),
        (
            rules(
                heading="\n".join(f"N{n} means N{n + 1} plus N{n + 1}" for n in range(99)) + "\nN99 means 1"
            ),
            "too many other names",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_past_a_limit_it_is_refused(text, said):
    assert said in str(refusal(text))


def warnings_of(text, sheet):
    return " ".join(map(str, check_rulebook(text, sheet).warnings))


def test_text_that_no_rule_reads_earns_a_warning():
    sheet = [card.but(text="Flies.") if card.name == "Wolf" else card for card in cards()]
    assert "No rule reads the text of Wolf." in warnings_of(rules(), sheet)
    assert warnings_of(rules(step="  if your Hand holds a Wolf, gain 1 Coin"), sheet) == ""


def test_so_does_a_does_column_that_no_rule_carries_out():
    text = rules().replace("do what it does", "gain 1 Coin")
    assert "nothing comes of Dragon" in warnings_of(text, cards("draw 1 card"))


@pytest.mark.parametrize("thing", ["a shield", "a club wolf", "a safe rival"])
def test_an_action_whose_name_was_taken_for_what_it_is_given_is_refused(thing):
    assert f'that is given "{thing}"' in str(refusal(rules(heading=f"To raise {thing}: gain 1 Coin")))
