"""Gold Hat: the language of the effect column, the text written from it, and the deck in the box."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright import Card, InputError
from cardwright.games.gold_hat.effects import read_effects
from cardwright.library.opening import open_box
from tests.games.scripted import card

BOX = open_box("gold-hat")
DECK = list(zip(BOX.cards, read_effects(BOX.cards), strict=True))


def printed(row):
    return BOX.rules.prepare([row])[0]


def text(kind, effect):
    return printed(card("Any", kind, effect)).text.replace("*", "")


def refusal(cards):
    with pytest.raises(InputError) as refused:
        open_box("gold-hat", cards=cards)
    return str(refused.value)


# Rules text.


@pytest.mark.parametrize(
    ("kind", "effect", "words"),
    [
        ("matchup", "start -2", "The match starts at −2."),
        ("matchup", "start coin(+1, -1)", "Flip a coin. The match starts at +1 on heads, −1 on tails."),
        ("matchup", "start choose(0, 1, 2)", "The match starts at 0, +1 or +2, as you choose."),
        (
            "matchup",
            "start die(-2, -1, 0, 0, 1, 2)",
            "Roll a die. For 1 to 6, the match starts at −2, −1, 0, 0, +1 or +2.",
        ),
        ("matchup", "lose turn", "No opponent is free. Lose this turn."),
        ("matchup", "unscored", "The match starts at 0. Play it out, but a win is no victory."),
        ("matchup", "each turn -1; start +2", "The match starts at +2. Then −1 each turn."),
        (
            "matchup",
            "grudge family -1; grudge club +2",
            "The match starts at 0. Win, and your later Family matches start 1 lower "
            "and Club matches start 2 higher.",
        ),
        ("tactic", "points +2", "+2 to any match."),
        ("tactic", "points choose(+1, -1)", "+1 or −1 to any match, as you choose."),
        ("fate", "points coin(+3, -2)", "Pick any match and flip a coin: +3 on heads, −2 on tails."),
        (
            "fate",
            "points die(1, 2, 3, 4, 5, -6)",
            "Pick any match and roll a die. For 1 to 6, it gets +1, +2, +3, +4, +5 or −6.",
        ),
        ("fate", "each turn +1", "Stays on any match: +1 each turn."),
        ("tactic", "each turn -1; points +4", "+4 to any match. Then it stays: −1 each turn."),
        ("fate", "borrow", "See the hand of a rival in a match. Take a card and play it."),
        ("fate", "borrow; points -1", "−1 to a rival's match. See their hand. Take a card and play it."),
        (
            "fate",
            "scout",
            "Play at the desk: see two cards and take one. Put the other back on top, or discard it.",
        ),
        ("fatigue", "fatigue 2", "Stays with any player: −2 in each of their matches."),
        ("fatigue", "relieve", "Discard one fatigue card from any player."),
        (
            "fatigue",
            "fatigue 1; relieve",
            "Discard one fatigue card from any player. This stays with them: −1 in each of their matches.",
        ),
        (
            "fatigue",
            "ignore fatigue",
            "Pick any player. They ignore fatigue in their match (the next, if they have none).",
        ),
    ],
)
def test_a_cards_rules_text_is_written_from_its_effect(kind, effect, words):
    assert text(kind, effect) == words


def test_text_typed_in_the_sheet_cannot_contradict_the_effect():
    liar = Card("Liar", type="tactic", text="Win the game.", cells={"effect": "points -1"})
    assert printed(liar).text == "**−1** to any match."


def test_an_opponent_shows_its_start_and_the_group_that_grudges_name():
    aunt = card("Aunt", "matchup", "start -1", tags="family")
    assert printed(aunt).figures == {"": "−1", "Group": "Family"}


def test_writing_the_text_twice_changes_nothing():
    assert [each.to_json() for each in BOX.but().cards] == [each.to_json() for each in BOX.cards]


# Effects as people type them.


@pytest.mark.parametrize(
    "typed",
    [
        "POINTS COIN(+2, -1); EACH TURN -1",
        "Points Coin(2,-1);Each Turn-1;",
        "  points   coin ( + 2 , - 1 ) ;  each  turn  -1 ",
        "points\u00a0coin(+2,\u00a0-1);\teach\u00a0turn -1",
        "points coin(+2, -1)\neach turn -1",
        *[f"points coin(+2, {dash}1); each turn {dash}1" for dash in "\u2212\u2013\u2014\u2010\u2011"],
    ],
)
def test_letter_case_spacing_and_typographic_minuses_make_no_difference(typed):
    assert text("Tactic", typed) == text("tactic", "points coin(+2, -1); each turn -1")


@pytest.mark.parametrize(
    ("kind", "effect", "advice"),
    [
        ("tactic", "pionts +2", 'Did you mean "points"?'),
        ("tactic", "pionts coin(+1, -1)", '"pionts" is not an effect. Did you mean "points"?'),
        ("tactic", "points +1; eahc turn +1", 'Did you mean "each turn"?'),
        ("tactic", "each_turn +1", 'Did you mean "each turn"?'),
        ("matchup", "loose turn", 'Did you mean "lose turn"?'),
        ("fatigue", "ignore fatige", 'Did you mean "ignore fatigue"?'),
        ("fatigue", "releive", 'Did you mean "relieve"?'),
        ("tactic", "points dice(1, 2, 3, 4, 5, 6)", 'Did you mean "die"?'),
        ("tactic", "points die(1, 2, 3)", "needs 6 numbers, not 3"),
        ("tactic", "points coin(1)", "needs 2 numbers, not 1"),
        ("tactic", "points coin(+1, -1", "is not an amount"),
        ("tactic", "points choose(1, 1)", "all different"),
        ("tactic", "points", "needs a whole number"),
        ("tactic", "points 1.5", 'not "1.5"'),
        ("tactic", "points 1000", "below 1000"),
        ("tactic", "points +1, each turn +1", 'not "+1, each turn +1"'),
        ("tactic", "each turn coin(+1, -1)", "needs a whole number"),
        ("tactic", "points +1; points +2", "is there twice"),
        ("tactic", "", "it is empty"),
        ("tactic", "borrow", "belongs on a fate card"),
        ("tactic", "start +1", "belongs on a matchup card"),
        ("matchup", "points +1", "belongs on a fate or tactic card"),
        ("matchup", "grudge -1", "needs a tag of one word and a number"),
        ("matchup", "grudge chess club -1", "needs a tag of one word and a number"),
        ("matchup", "lose turn; start +1", "must be the only part"),
        ("fate", "scout; points +1", "must be the only part"),
        ("fate", "borrow 2", "takes nothing after it"),
        ("fatigue", "fatigue -1", "from 1 up"),
        ("fatigue", "fatigue 1; ignore fatigue", "not as both"),
    ],
)
def test_a_bad_effect_is_reported_with_its_row_its_column_and_the_fix(kind, effect, advice):
    message = refusal([card("Oops", kind, effect, row=12)])
    assert 'row 12 (Oops), column "effect"' in message
    assert advice in message


def test_all_the_bad_rows_of_a_sheet_are_reported_at_once(tmp_path):
    sheet = tmp_path / "deck.csv"
    rows = [
        "Ace,matchup,1,strat -2",
        "Fine,tactic,1,points +1",
        "",
        "Nap,fatige,1,relieve",
        "Peek,fate,1,scuot",
    ]
    sheet.write_text("\n".join(["name,type,count,effect", *rows]), encoding="utf-8")
    assert refusal(sheet).splitlines()[1:] == [
        '  row 2 (Ace), column "effect": "strat" is not an effect. Did you mean "start"?',
        '  row 5 (Nap), column "type": "fatige" is not a type. Did you mean "fatigue"?',
        '  row 6 (Peek), column "effect": "scuot" is not an effect. Did you mean "scout"?',
    ]


WORDS = [
    "start",
    "points",
    "each turn",
    "grudge",
    "fatigue",
    "coin",
    "die",
    "choose",
    "borrow",
    "é",
    "İ",
    "٣",
]


@given(
    st.sampled_from(["matchup", "fate", "fatigue"]),
    st.lists(st.sampled_from([*WORDS, *" ;,()+-12"]), max_size=9).map("".join),
)
def test_any_effect_is_either_worded_or_refused_by_its_row(kind, effect):
    try:
        assert text(kind, effect).endswith(".")
    except InputError as refused:
        assert 'row 0 (Any), column "effect"' in str(refused)


# The deck in the box.


def copies(wanted):
    return sum(each.count for each, effect in DECK if wanted(effect))


def test_the_deck_has_175_cards_of_which_about_50_are_desk_cards():
    assert copies(lambda effect: True) == 175
    assert 47 <= copies(lambda effect: effect.type == "matchup") <= 53


def test_at_least_42_are_scoring_opponents():
    assert copies(lambda effect: effect.type == "matchup" and not (effect.lose_turn or effect.unscored)) >= 42


def test_at_least_90_are_distinct_and_each_has_a_line_of_flavour_of_its_own():
    assert len({each.name for each in BOX.cards}) == len(BOX.cards) >= 90
    assert len({each.flavour for each in BOX.cards if each.flavour}) == len(BOX.cards)


def test_exactly_two_ignore_fatigue():
    assert copies(lambda effect: effect.ignores_fatigue) == 2


def test_it_uses_every_effect_and_every_kind_of_amount():
    on_matchups = {"start", "lose turn", "unscored", "grudge", "each turn"}
    others = {"points", "fatigue", "relieve", "ignore fatigue", "borrow", "scout"}
    assert {part for _, effect in DECK for part in effect.parts} == on_matchups | others
    assert {effect.points.kind for _, effect in DECK if effect.points} == {"fixed", "coin", "die", "choose"}


@pytest.mark.parametrize(
    "published",
    ["start -2", "start -1; grudge family -1", "start +2", "start coin(+1, -1)", "points choose(+1, -1)"],
)
def test_it_has_a_card_that_does_what_each_known_published_card_does(published):
    assert published in [each["effect"] for each in BOX.cards]


def test_it_needs_no_warning_even_for_six_players_and_the_whole_tournament():
    assert open_box("gold-hat", 6, {"wins_needed": 7}).warnings == []
