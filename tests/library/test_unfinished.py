"""A game with no rules yet, and each piece that its designer then adds."""

from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.engine.replay.record import Record
from cardwright.lab.odds import exact_odds
from cardwright.lab.simulate import simulation
from cardwright.library.opening import find_game
from cardwright.library.playing import in_play
from cardwright.library.shelf import all_games, shelf_folder
from cardwright.library.unfinished import NeedsRules, is_free
from tests.library.workbench import answer, bench, run, write  # noqa: F401
from tests.terminal import refused, said

CARDS = "Name,Count,Does\nBat,6,gain 2 Coins\nOwl,6,\n"
PIECES = [
    "Night, for 1 to 6 players\n",
    "The table has\n  a Deck\nEach player has\n  a Hand\n",
    "  Coins, starting at 0\nRulebook 1\n",
    "When the game starts\n  each player draws 2 cards\n",
    "On your turn\n  choose\n    Draw\n      draw 1 card\n    Rest\n      gain 1 Coins\n",
    "The game ends after 4 turns\n  the most Coins wins\n",
]


def idea(pieces=0, name="night"):
    if pieces:
        write(f"{name}/rules.txt", "".join(PIECES[:pieces]))
    return write(f"{name}/cards.csv", CARDS).parent


@pytest.mark.parametrize(
    ("pieces", "free", "hand", "warning"),
    [
        (0, True, 0, ""),
        (1, True, 0, ""),
        (2, True, 0, "the Does column in row 2."),
        (3, True, 0, ""),
        (4, True, 2, ""),
        (5, False, 2, "The game never ends."),
        (6, False, 2, "nothing comes of Bat"),
    ],
)
def test_a_game_can_be_played_after_each_piece_of_its_rules(pieces, free, hand, warning):
    box = open_box(idea(pieces))
    assert is_free(box) == is_free(find_game("night")) == free
    assert warning in said(*box.warnings) if warning else not box.warnings
    game = in_play(box)
    hands = (
        [pile for pile in game.state.piles.values() if pile.is_hand]
        if free
        else game.table.zones_named["Hand"]
    )
    assert game.questions
    assert {len(each.cards) for each in hands} == {hand}


def test_rules_that_wait_for_a_turn_are_pointed_out():
    write(idea() / "rules.txt", "".join([*PIECES[:4], PIECES[5]]))
    assert "Nobody has a turn, so the rules stop once the cards are dealt" in said(
        *open_box("night").warnings
    )


def test_a_mistake_in_the_set_up_is_still_a_mistake():
    write(idea() / "rules.txt", "".join(PIECES[:4]).replace("draws", "drawz"))
    with refused("line 9"):
        open_box("night")


@pytest.mark.parametrize("name", ["for-2-players", "Mr. Owl's (new) game, #2", "夜の森", "..._"])
def test_any_folders_name_will_do_for_a_title(name):
    assert len(open_box(idea(name=name)).cards) == 2


def test_a_rulebook_in_a_word_processors_file_is_pointed_out():
    write(idea() / "rules.docx", "")
    assert "rules.docx is not read" in said(*open_box("night").warnings)


def test_a_card_list_is_on_the_shelf_but_hides_no_game_with_rules():
    idea(), idea(name="hearts"), idea(name=shelf_folder() / "rummy")
    games, problems = all_games(here=Path.cwd())
    assert {game.name for game in games if is_free(game)} == {"night"}
    assert {"hearts", "rummy"} <= {game.name for game in games}
    assert 'Another game is called "hearts"' in said(*problems)
    assert [is_free(find_game(typed)) for typed in ("hearts", "rummy", "./hearts")] == [False, False, True]


@pytest.mark.parametrize(
    "command",
    [
        "playtest",
        "simulate",
        "odds",
        "play",
        "compare --with-set reverse=true",
        "tune --vary reverse=true,false --goal turns=3",
    ],
)
def test_a_command_that_needs_rules_says_how_to_start(command):
    verb, *flags = command.split()
    with refused('needs rules, and Night has no rules yet.*"On your turn".*cardwright serve'):
        run(verb, idea(), *flags)


@pytest.mark.parametrize(("pieces", "lack"), [(1, "has no rules yet"), (5, "never ends")])
def test_the_lab_and_the_adapters_refuse_too(pieces, lack):
    from cardwright.adapters._recipe import write_recipe

    box = open_box(idea(pieces))
    for attempt in (
        lambda: simulation(box, ["random"] * 4, 0, range(1)),
        lambda: exact_odds(box, ["random"] * 4),
        lambda: write_recipe(box, None, None, None),
    ):
        with refused(lack, NeedsRules):
            attempt()


def test_the_other_commands_take_it_as_it_is():
    folder = idea()
    assert "no games were checked" in run("check", folder)
    assert "a free table" in run("games")
    run("pack", folder)
    run("new", "dawn", "--from", "night.cardwright")
    copy = open_box("dawn")
    assert (copy.title, is_free(copy), len(copy.cards)) == ("Dawn", True, 2)

    game = in_play(copy)
    game.answer(1, '{"do": "shuffle", "pile": 1}')
    Record.of(copy, game.steps).save(Path("game.json"))
    assert answer("replay", "game.json")["log"] == ["Player 2 shuffled Deck."]
