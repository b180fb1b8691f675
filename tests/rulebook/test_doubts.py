"""Rules that are understood and probably not meant, and their near neighbours that are."""

from textwrap import indent

import pytest

from cardwright import Card
from cardwright.engine.driver import Seeded
from cardwright.engine.replay.live import LiveGame
from cardwright.rulebook.game import check_rulebook
from tests.rulebook.specimen import box_of, cards, rules


def doubts(sheet=None, step="", **parts):
    report = check_rulebook(rules(step=indent(step, "  "), **parts), sheet or cards())
    assert report.problems == []
    return " ".join(each.message for each in report.warnings)


@pytest.mark.parametrize(
    ("step", "is_doubted"),
    [
        ("for each player, do what the card in their Field does", True),
        ("for each player\n  if they are Safe, gain Coins equal to the Cost in their Field", True),
        ("for each player called Host, discard a card from the Host's Field", True),
        ("for each player\n  choose\n    Scrap a card from their Field: discard it", True),
        ("for each player, they do what the card in their Field does", False),
        ("for each player, you do what the card in their Field does", False),
        ("for each player, they draw 1 card and gain Coins equal to the Cost in their Field", False),
        ("for each player, discard their Field", False),
        ("for each player, take a card from their Field", False),
        ("for each rival, gain 1 Coin for each card in their Field", False),
    ],
)
def test_a_step_for_each_player_that_is_done_by_you(step, is_doubted):
    assert ('Write "they ' in doubts(step=step)) == is_doubted


@pytest.mark.parametrize(
    ("air", "step", "target", "advice"),
    [
        ("starting at 12", "lose Air equal to your Coins", 0, "0 or less"),
        ("starting at 12", "lose 5 Air", 0, "0 or less"),
        ("starting at 12", "lose 1 Air\nif you are Safe, lose 1 Air", 0, "0 or less"),
        ("starting at Goal", "lose 2 Air", 0, "0 or less"),
        ("starting at 0", "gain 3 Air", 10, "10 or more"),
        ("starting at 12", "lose 1 Air", 0, ""),
        ("starting at 12", "lose 3 Air", 0, ""),
        ("starting at 12", "pay 5 Air", 0, ""),
        ("starting at 12, from 0 to 20", "lose 5 Air", 0, ""),
    ],
)
def test_an_ending_that_a_number_can_step_past(air, step, target, advice):
    for heading in (
        f"The game ends when the Air is {target}",
        f"When your turn ends\n  if the Air is {target}\n    you win",
    ):
        said = doubts(piece=f"  Air, {air}", step=step, heading=heading)
        assert f'Write "{advice}"' in said if advice else not said


@pytest.mark.parametrize(
    "heading",
    [
        "When your turn ends, if your Coins is 21, draw 1 card",
        "The game ends when a player has exactly 21 Coins",
        "The game ends when your Coins is 21\nThe game ends when your Coins is more than 21",
    ],
)
def test_going_past_may_be_meant(heading):
    assert doubts(step="gain 5 Coins", heading=heading) == ""


def test_text_that_only_tells_what_the_rules_do_with_a_column():
    def sheet():
        return [card.but(text=f"Lose {card.cells['cost']}.") for card in cards()]

    step = "for each Creature in the Market, lose Coins equal to its Cost"
    assert "No rule reads the text of Shield and Shield Cub." in doubts(sheet(), step)
    assert "Dragon" in doubts(sheet(), "for each Creature in the Market, lose 1 Coin")
    assert "Dragon" in doubts([*sheet(), Card("Ox", type="Creature", cells={"type": "Creature"})], step)


def test_a_comment_in_the_does_cell_settles_unread_text():
    assert '"# in the rules"' in doubts([card.but(text="Flies.") for card in cards()])
    assert doubts([card.but(text="Flies.") for card in cards("# in the rules")]) == ""


def test_cards_are_drawn_from_the_deck_that_is_named_for_them():
    text = rules(piece="  a Spell deck, face down, holding the Spell cards", step="  draw 3 Spell cards")
    text = text.replace("  attack the next", "  you may draw 1 card\n  attack the next")
    hand = LiveGame(box_of(text), chance=Seeded(1)).view(0).cards("Hand", 0)
    assert sorted(card.type for card in hand) == ["Creature"] * 4 + ["Spell"] * 3


def test_if_you_do_not_is_for_whoever_declines():
    box = box_of(rules(step="  you may draw 1 card; if you do not, gain 4 Coins"))
    coins = {}
    for at in range(2):
        live = LiveGame(box, chance=Seeded(1))
        live.answer(0, live.questions[0].moves[at].name)
        coins[len(live.view(0).cards("Hand", 0))] = live.table.counters_named["Coins"][0].value
    assert coins == {4: 7, 5: 3}
