"""Follows "Write a game" word for word, in an empty folder, and tries what its later sections say."""

import re
from pathlib import Path

import pytest

from cardwright import check
from cardwright.engine.game import Game
from cardwright.engine.places import MOST_CELLS
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.errors import InputError
from cardwright.rulebook import limits
from cardwright.rulebook.interpreter.changing import MOST_DICE
from cardwright.rulebook.interpreter.picks import MOST_WAYS
from tests.docs.manual import CHECKOUT, blocks, page
from tests.docs.sketches import box_in, played, recipes
from tests.docs.test_tutorial import play_in_the_browser, text_of
from tests.library.workbench import bench, edit, run  # noqa: F401

PAGE = "rulebook.md"
*TUTORIAL, FAULT = blocks(PAGE)


@pytest.mark.slow
def test_the_tutorial_ends_with_a_game_played_a_report_and_a_pdf(cli, browser):
    said, log, status = "", [], 2  # the first command meets the slip
    for block in TUTORIAL:
        if block.language == "output":
            assert block.text.rstrip() in said
        elif block.language != "sh":
            block.edit_file()
        elif block.commands == [[]]:
            log = play_in_the_browser(browser, block.after)
        else:
            done = cli(*block.commands[0], status=status)
            said, status = done.stdout + done.stderr, 0

    assert any("bought" in line for line in log)
    assert "could not be judged" in Path("report.html").read_text(encoding="utf-8")
    assert "Dusty Painting is too cheap" in Path("report.html").read_text(encoding="utf-8")
    assert text_of("printed/cards.pdf").count("Take 2 Coins from a rival") == 5
    assert "Help with the teas" in text_of("printed/rules.pdf")

    run("pack", "jumble-sale")
    run("simulate", "jumble-sale.cardwright", "--games", "1", "--bots", "random", "--jobs", "1")

    edit(Path("jumble-sale/rules.txt"), "  gain 2 Coins", "  " + FAULT.text.splitlines()[-1].strip())
    failed = run("check", "jumble-sale", status=1)
    assert FAULT.text in failed
    assert "cardwright replay" in failed


def test_the_readme_shows_the_tutorials_turn():
    (shown,) = re.findall(r"(?s)```text\n(.*?)```", (CHECKOUT / "README.md").read_text(encoding="utf-8"))
    assert shown in TUTORIAL[1].text.replace("Prize", "Price")


CARDS = """\
Name,Count,Suit,Colour,Rare,Cost
"Stop, Thief!",8,Sun,"Red, Blue",x,2
Draw,8,Sun,Blue,yes,2
Дракон,8,Sun,Blue,✓,2
Mouse,40,Sun,Blue,y,2
Spare,0,Moon,Red,,-
"""


def box_with(*steps, cards=CARDS):
    """A game of one turn, with these steps after a first question."""
    rules = recipes()["The skeleton"]["text"].split("On your turn")[0].replace("draws 4", "draws 12")
    turn = "".join(f"  {step}\n" for step in ["choose", "  Begin: gain 0 Points", *steps])
    ending = "The game ends after 1 turn\n  the most Points wins\n"
    return box_in(Path.cwd(), f"{rules}On your turn\n{turn}{ending}", cards)


def game_with(*steps, seed=0):
    return played(box_with(*steps), seed)


@pytest.mark.parametrize(
    ("example", "setting", "told"),
    [
        ("gain 1 Coin # or should it be 2?", "{}", "You gained 1 Coin"),
        ("GAIN two coin.", "-\t{}", "You gained 2 Coins"),
        ("2 Mouse cards", "discard {} from your Hand", "Mouse"),
        (
            'your Hand holds a "Stop, Thief!"',
            "take a Stop, Thief! from the Deck; if {}, gain 7 Coins",
            "7 Coins",
        ),
        ("if your Coins is 9, gain 1 Point; gain 5 Coins", "{}", "You gained 5 Coins"),
        ("gain Coins equal to its Cost", "choose a card; {}", "You gained 2 Coins"),
        ("gain 1 Point for each Rare card in your Hand", "{}", "You gained 12 Points"),
        ("gain 1 Point for each Blue card in your Hand", "{}", "You gained 12 Points"),
        ("a rival loses 1 Coin", "{}", "lost 1 Coin"),
        ("if a rival has 3 Coins, they lose 1 Coin", "{}", "Bo lost 1 Coin"),
        ("each rival loses 1 Coin", "{}", "Cy lost 1 Coin, making 2. Di lost 1 Coin"),
        ("if each rival has 3 Coins, gain 1 Point", "{}", "You gained 1 Point"),
        ("for each rival", "{}, gain 1 Point", "You gained 1 Point, making 3"),
        ("lose 9 Coins", "either {} or pay 9 Coins", "You lost 9 Coins"),
        ("if your Hand holds a Sun, gain 1 Coin", "{}", "It turned out that your Hand holds a Sun."),
        ('choose a rival, saying "{you} accused {player}."', "{}", "You accused"),
        ('say "{you} had {your Coins} coins."', "{}", "You had 3 coins."),
    ],
)
def test_an_example_does_what_the_page_says(example, setting, told):
    assert f"`{example}`" in page(PAGE)
    box = box_with(setting.format(example))
    check(box, games=1)
    assert told in " ".join(play.logs[0] for play in played(box, 0).plays)


def test_a_prompt_can_be_worded():
    (example,) = re.findall(r"`(choose a rival, asking .*?)`", page(PAGE))
    assert game_with(example).plays[-1].prompt == "Whom do you suspect?"


def test_it_is_the_card_named_last_unless_that_has_a_name():
    plain, named = re.findall(r"`(choose a card[^`]*; draw 1 card; [^`]*)`", page(PAGE))
    for example, always_the_chosen in [(plain, False), (named, True)]:
        games = [game_with(example, seed=seed) for seed in range(6)]
        assert (
            all(game.end["Discard pile"] == [game.plays[-1].move.card] for game in games) == always_the_chosen
        )


@pytest.mark.parametrize(
    "steps",
    [
        ["if your Coins is 3, choose a card", "discard it"],
        ["repeat 2 times, choose a card", "discard it"],
        ["choose", "  Show a card from your Hand: reveal it", "discard it"],
    ],
)
def test_it_does_not_reach_out_of_a_block(steps):
    with pytest.raises(InputError, match="No card has been named"):
        box_with(*steps)


@pytest.mark.parametrize("cell", ["X", "1.5"])
def test_one_odd_cell_makes_words_of_a_column(cell):
    with pytest.raises(InputError, match=rf'row 5 \(Mouse\) has "{cell}"'):
        box_with("choose a card; gain Coins equal to its Cost", cards=CARDS.replace("y,2", f"y,{cell}"))


def test_a_move_is_the_picks_and_costs_that_come_first():
    steps = [
        "choose",
        "  Dear: pay 9 Coins",
        "  Rob a rival: choose 1 or 2; draw 1 card; pay 9 Coins; discard a card",
    ]
    game = game_with(*steps)
    _, robbing, discarding = game.plays
    assert [move.verb for move in robbing.offered] == ["rob"] * 6
    assert (discarding.move.verb, game.end["Coins", 0]) == ("discard", 0)


@pytest.mark.parametrize("option", ["Dear: pay 9 Coins", "Pass"])
def test_a_choice_with_nothing_to_do_is_passed_over(option):
    assert len(game_with("choose", f"  {option}").plays) == 1


def test_the_limits_are_the_real_ones():
    stated = re.findall(r"(?m)^\| .* \| ([\d,]*\d)", page(PAGE).split("## Limits")[1])
    assert [int(each.replace(",", "")) for each in stated] == [
        *(limits.LARGEST_FILE, limits.MOST_LINES, limits.LONGEST_LINE, limits.LONGEST_NAME, limits.DEEPEST),
        *(limits.DEEPEST_PHRASE, MOST_PLAYERS, limits.MOST_CARDS, limits.MOST_PIECES, limits.MOST_ALIKE),
        *(MOST_CELLS, limits.MOST_PROBLEMS, limits.MOST_TURNS, limits.MOST_STEPS, limits.DEEPEST_CALL),
        *(limits.LARGEST_NUMBER, limits.MOST_MOVES, MOST_DICE),
    ]
    for words in (f"{Game.max_turns:,} unless", f"a sentence is {limits.SENTENCE}", f"over {MOST_WAYS} ways"):
        assert words in page(PAGE)
