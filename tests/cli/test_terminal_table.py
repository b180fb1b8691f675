"""What the terminal draws of any table, and how it takes each kind of answer."""

import random
import re
from pathlib import Path

import pytest

from cardwright.cli.terminal import asking
from cardwright.cli.terminal.screen import Screen
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.replay.live import LiveGame
from cardwright.library.opening import open_box

TESTS = Path(__file__).parents[1]
PROOF_GAMES = sorted(rules.parent for rules in (TESTS / "proof/games").glob("*/rules.py"))
SUNDRIES = TESTS / "web/pages/table/sundries"


class Player:
    def __init__(self, box, monkeypatch, capsys):
        self.box, self._monkeypatch, self._capsys = box, monkeypatch, capsys
        self.live = LiveGame(box, [], Seeded(3))
        self.names = ["Ada", "Bo", "Cy", "Di", "Ed"][: box.players]
        self.screen = Screen(self.live.table, self.names)

    def picture(self, seat=0):
        return picture(self.live.table, seat, self.live.questions, self.names)

    def look(self, seat=0):
        self.screen.table(self.picture(seat), seat)
        self.screen.hands(self.picture(seat), seat)
        return self.read()

    def read(self):
        return self._capsys.readouterr().out

    def answer(self, *lines, seat=0, hint="", typing=None):
        typing = typing or iter(lines)
        self._monkeypatch.setattr("builtins.input", lambda _: next(typing))
        name = asking.ask(self.screen, self.box, self.picture(seat)["question"], lambda: hint)
        self.live.answer(seat, name)
        return name


@pytest.fixture
def sit(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "100")
    return lambda game=SUNDRIES, **options: Player(open_box(game, options=options), monkeypatch, capsys)


@pytest.mark.slow
@pytest.mark.parametrize("game", PROOF_GAMES, ids=lambda folder: folder.name)
def test_a_proof_game_is_played_to_its_end_by_typing_numbers(sit, game):
    player, luck = sit(game), random.Random(1)

    def guesses():
        for _ in range(2000):
            yield " ".join(map(str, luck.sample(range(9), luck.choice([1, 1, 2, 3, 4]))))

    while player.live.questions:
        seat = player.live.questions[0].seat
        if luck.random() < 0.2:
            assert player.names[seat] in player.look(seat)
        player.answer(typing=guesses(), seat=seat)
    player.read()
    player.screen.ending(player.picture()["result"])
    assert " won " in player.read()


def test_a_grid_shows_each_place_and_a_secret_counter_only_that_it_is_there(sit):
    shown = sit().look()
    assert re.search(r"│ \[1\] Dog +│ \[2\] Dog ×2 \(turned, Wound: 2\) │", shown)
    assert re.search(r"│ \[3\] +│ \[4\] +│", shown)
    assert re.search(r"Ada +│ Secret 7 ", shown)
    assert re.search(r"Bo +│ Hand 4 · Secret \? ", shown)


def test_fans_run_down_the_screen_side_by_side(sit):
    lines = sit(TESTS / "proof/games/patience").look().splitlines()
    top = next(number for number, line in enumerate(lines) if "Column 1   Column 2" in line)
    assert [line.count("??") for line in lines[top + 2 : top + 7]] == [4, 3, 2, 1, 0]


def test_a_hand_that_faces_out_is_shown_to_all_but_its_owner(sit):
    player = sit(TESTS / "proof/games/lanterns")
    first = player.live.table.game.hands[0].places[0].card.name
    assert "\nHand  [1] ??  [2] ??  [3] ??  [4] ??\n" in player.look(0)
    assert re.search(rf"Ada +│ Hand  \[1\] {first}  \[2\]", player.look(1))


def test_a_market_of_piles_gives_each_ones_size_and_price(sit):
    assert re.search(r"Farm ×8 cost 5 +Castle ×6 cost 8", sit(TESTS / "proof/workarounds/barony").look())


def test_several_cards_are_one_line_and_a_wrong_line_makes_no_move(sit):
    player = sit(scene="cards")
    wrong = ["1", "1 1", "1 2 3 4", "1 5", "", "0", "one two"]
    assert player.answer(*wrong, "h", "4, 2", hint="pick [Ant] [Ant]") == "pick [Cat] [Ant]"
    shown = player.read()
    assert shown.count("Type 2 to 3 of these numbers on one line, or: b") == len(wrong)
    assert "Hint: 1 2 (Ant and Ant)" in shown


def test_an_order_is_typed_first_to_last_and_the_deck_then_shows_it(sit):
    player = sit(scene="order")
    assert player.answer("3 1", "3 1 2") == "order [Cat] [Ant] [Bee]"
    assert "Deck 3 (from the top: 1. Cat, 2. Ant, 3. Bee)" in player.look(0)
    assert "from the top" not in player.look(1)


def test_a_number_is_typed_as_itself(sit):
    assert sit(scene="number").answer("4", "1001", "7.5", "737") == "pick 737"


def test_always_pass_waits_as_long_whatever_is_held_and_can_be_switched_off(sit, monkeypatch):
    player, waits = sit(scene="react"), []
    monkeypatch.setattr(asking.time, "sleep", waits.append)
    assert [player.answer("a"), player.answer(), player.answer()] == ["pass"] * 3
    assert waits == [asking.PASSING_SECONDS] * 3
    player.answer("a", "1")
    assert "a stop always passing" in player.read()
    assert not player.screen.always_pass


def test_the_goal_is_told_once_before_anything_else(sit):
    player = sit("run-fire")
    for _ in range(2):
        player.screen.log(reports(player.live.table.events, 0, player.names))
    shown = player.read()
    assert shown.startswith("The goal: Three ranchers")
    assert shown.count("The goal") == 1


def test_a_cure_gives_the_size_of_each_fatigue_card(sit, monkeypatch):
    player = sit("gold-hat")
    tiring = next(card for card in player.box.cards if card.name == "Con Crud")
    cure = {"name": "cure", "verb": "play", "label": "Play Nap on Bo: Con Crud", "other": tiring.key}
    monkeypatch.setattr("builtins.input", lambda _: "1")
    asking.ask(player.screen, player.box, {"prompt": "Play.", "moves": [cure]}, str)
    assert "Play Nap on Bo: Con Crud (−2)" in player.read()


def test_when_the_losers_win_the_ending_shows_the_scores_as_they_were_counted(sit):
    player = sit(losers_win=True)
    player.answer("1 2")
    player.answer("1")
    player.screen.ending(player.picture()["result"])
    assert re.search(r"Ada +6 *\n +★ Bo +2", player.read())
