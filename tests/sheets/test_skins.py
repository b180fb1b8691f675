import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.sheets.skins import RANKS, SUITS, playing_cards, reskin

CARDS = [
    Card("Lantern", 3, type="tool", text="Look.", art="lantern.png", cells={"effect": "look"}),
    Card("Bat", 4, type="foe", text="Lose 1."),
    Card("Rope", 2, type="tool", text="Move."),
]


def names(result):
    return [card.name for card in result.cards]


def replacing(name, old):
    return Card(name, cells={"replaces": old}, row=2)


def test_a_reskin_changes_the_look_and_nothing_that_rules_read():
    skin = [
        Card("Alien", type="Foe"),
        Card("Laser", 9, type="tool", text="Zap.", art="z.png", flavour="Hot."),
    ]
    result = reskin(CARDS, [*skin, Card("Tether", type="tool")])
    assert names(result) == ["Laser", "Alien", "Tether"]
    assert result.cards[0].to_json() == {
        **CARDS[0].to_json(),
        "name": "Laser",
        "art": "z.png",
        "flavour": "Hot.",
        "key": "Lantern",
    }
    assert (result.legend[0], result.warnings) == (("Laser", "Lantern", 3), [])


def test_types_with_other_names_are_paired_in_order():
    skin = [Card("Laser", type="gadget"), Card("Tether", type="gadget"), Card("Alien", type="threat")]
    assert names(reskin(CARDS, skin)) == ["Laser", "Alien", "Tether"]


def test_with_too_few_the_rest_keep_their_names_and_a_warning_says_which():
    result = reskin(CARDS, [Card("Laser"), Card("Tether")])
    assert names(result) == ["Laser", "Bat", "Tether"]
    assert "too few cards to rename Bat" in result.warnings[0]


def test_a_replaces_column_decides_the_pairs():
    result = reskin(CARDS, [replacing("Tether", "rope"), replacing("Spare", ""), replacing("Alien", "Bat")])
    assert names(result) == ["Lantern", "Alien", "Tether"]


def test_mistakes_in_that_column_are_reported_together():
    with pytest.raises(InputError, match=r'(?s)nearest is "Rope".*already replaced'):
        reskin(CARDS, [replacing("Tether", "Roep"), replacing("Alien", "Bat"), replacing("Blob", "Bat")])


@pytest.mark.parametrize(
    ("counts", "first_two", "packs"),
    [
        ([11, 11], ["Red card", "Black card"], 1),
        ([40, 40], ["Red card", "Black card"], 2),
        ([13, 5, 5], ["Any heart ♥", "Any spade ♠"], 1),
        ([4] * 9, ["Any A", "Any 2"], 1),
        ([30, 1], ["A♥ to 4♦", "5♦"], 1),
        ([1, 53, 1], ["A♥ (pack 1)", "2♥ (pack 1) to 2♥ (pack 2)"], 2),
    ],
)
def test_playing_cards_stand_in_by_the_plainest_rule_that_fits(counts, first_two, packs):
    result = playing_cards([Card(f"Card {at}", count) for at, count in enumerate(counts)])
    assert names(result)[:2] == first_two
    assert [(card.key, card.count) for card in result.cards] == [
        (f"Card {n}", c) for n, c in enumerate(counts)
    ]
    assert result.legend[1] == (first_two[1], "Card 1", counts[1])
    assert [f"{packs} packs" in warning for warning in result.warnings] == [True] * (packs > 1)


@given(st.lists(st.integers(1, 12), min_size=14, max_size=60))
def test_every_copy_gets_a_playing_card_of_its_own(counts):
    pack = [rank + suit for suit in SUITS for rank in RANKS]
    dealt = []
    for card in playing_cards([Card(f"Card {at}", count) for at, count in enumerate(counts)]).cards:
        numbers = [int(number) - 1 for number in re.findall(r"pack (\d+)", card.name)] or [0]
        faces = re.findall(r"\w+[♥♠♦♣]", card.name)
        stretch = range(52 * numbers[0] + pack.index(faces[0]), 52 * numbers[-1] + pack.index(faces[-1]) + 1)
        assert len(stretch) == card.count
        dealt += stretch
    assert dealt == list(range(sum(counts)))
