"""Lists of amounts, and other everyday wordings, play as their longhand does."""

import pytest

from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.replay.live import LiveGame
from cardwright.rulebook.game import check_rulebook, game_from
from tests.rulebook.specimen import cards, rules

OWN = "  Cost, starting at 9\n  Power, starting at 9"  # named as the columns are


def played(step):
    box = Box("specimen", game_from(rules(step=f"  {step}", own_piece=OWN)), cards(), 4, {})
    live, seen = LiveGame(box, chance=Seeded(1)), []
    while True:
        counters = live.table.counters_named
        seen.append([[each.value for each in counters[name]] for name in ("Coins", "Cost", "Power")])
        if not live.questions:
            return seen
        question = live.questions[0]
        seen.append((question.seat, len(question.moves)))
        live.answer(question.seat, question.moves[0].name)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("gain 1 Coin, 2 Cost and 3 Power", "gain 1 Coin; gain 2 Cost; gain 3 Power"),
        ("each rival loses 1 Coin and 2 Power", "each rival loses 1 Coin and loses 2 Power"),
        (
            "gain 1 Coin and 1 Cost, and a rival loses 1 Coin",
            "gain 1 Coin; gain 1 Cost; a rival loses 1 Coin",
        ),
        ("pay 1 Coin and 2 Power to a rival", "pay 1 Coin to a rival; pay 2 Power to them"),
        ("pay 1 Coin and 2 Cost to each rival", "for each rival, pay 1 Coin to them and pay 2 Cost to them"),
        ("you may pay 1 Coin and 5 Power", "you may pay 1 Coin and pay 5 Power"),
        (
            "choose a card from your Hand; pay its Cost and Power",
            "choose a card from your Hand; pay its Cost in Cost; pay its Power in Power",
        ),
        ("gain 1 Coin, then take another turn", "gain 1 Coin, then take an extra turn"),
    ],
)
def test_it_plays_as_its_longhand(short, long):
    assert played(short) == played(long) != played("draw 0 cards")


def test_and_still_joins_the_tests_within_an_amount():
    step = "gain 1 Coin for each rival whose Coins is 3 and Safe"
    assert played(step) == played("draw 0 cards")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("gain 1 Coin and 1 Power for each card in your Hand", "for the whole list, or only 1 Power?"),
        ("gain 1 Coin and 1 Power from a rival", "for the whole list, or only 1 Power?"),
        ("gain 1 Coin, 2 Coins if you are Safe", "lists Coins twice"),
        ("pay 1 Coin and Power", "Say how many"),
    ],
)
def test_a_list_with_two_meanings_is_refused(step, said):
    (problem,) = check_rulebook(rules(step=f"  {step}", own_piece=OWN), cards()).problems
    assert said in problem.message


def test_a_list_that_is_only_a_buttons_words_does_nothing_and_says_so():
    step = "choose\n    Gain 1 Coin and 1 Power\n    Rest: draw 0 cards"
    (warning,) = check_rulebook(rules(step=f"  {step}", own_piece=OWN), cards()).warnings
    assert played(step) == played(step.replace("Gain 1 Coin and 1 Power", '"Wait"'))
    mended = step.replace(warning.line.text, warning.rewordings[0].text)
    assert played(mended)[-1] == played("gain 1 Coin and 1 Power")[-1]
