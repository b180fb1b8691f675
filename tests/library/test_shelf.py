import os
import sys
from pathlib import Path

import pytest
from PIL import Image
from typer.main import get_command

from cardwright import InputError, open_box
from cardwright.cli.app import COMMANDS, make_app
from cardwright.engine.replay.record import Record
from cardwright.faces.face import faces
from cardwright.library import folders
from cardwright.library.opening import find_game
from cardwright.library.roster import bots_of
from cardwright.library.shelf import all_games
from cardwright.library.specs import reopen
from tests.library.workbench import bench, edit, less_shipped, line_of, run, starter, write  # noqa: F401
from tests.terminal import refused


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a package's entry points known, as pip does."""

    def install(**games):
        lines = [f"{name} = {package}" for name, package in games.items()]
        write(tmp_path / "site/boats-1.dist-info/METADATA", "Name: boats\nVersion: 1\n")
        write(tmp_path / "site/boats-1.dist-info/entry_points.txt", "\n".join(["[cardwright.games]", *lines]))
        monkeypatch.syspath_prepend(tmp_path / "site")
        folders.plug_ins.cache_clear()

    yield install
    folders.plug_ins.cache_clear()
    for name in [name for name in sys.modules if name.startswith("boats")]:
        del sys.modules[name]


def test_a_game_is_found_by_name_folder_or_rules_file():
    folder = starter()
    assert find_game("Run_Fire").title == "Run! Fire!"
    assert {find_game(way).folder for way in ("boat", "./boat/", folder, "boat/rules.py")} == {folder}


def test_a_mistyped_name_suggests_a_folder_nearby():
    starter("night-boat")
    with pytest.raises(InputError, match='Did you mean "night-boat"'):
        find_game("nite-boat")


@pytest.mark.parametrize("name", ["", "x" * 5000, "a\0b", "~nobody-at-all/game", "missing.cardwright"])
def test_a_name_that_is_no_game_is_refused(name):
    with pytest.raises(InputError):
        find_game(name)


def test_the_shelf_lists_games_nearby_and_survives_a_broken_one():
    starter("good")
    starter("broken", rules=("HAND = 4", "HAND = = 4"))
    write("website/rules.py", "raise SystemExit('this is some other program')")
    games, problems = all_games(here=Path.cwd())
    assert [game.name for game in less_shipped(games)] == ["gold-hat", "run-fire", "good"]
    assert len(problems) == 1
    assert problems[0].startswith("broken: ")


def test_the_shelf_lists_the_game_that_you_stand_in_and_a_sequel_inside_it():
    folder = starter()
    starter("boat/raft")
    assert [game.name for game in less_shipped(all_games(here=folder).games)[2:]] == ["boat", "raft"]


def test_a_folder_cannot_take_a_built_in_games_place():
    starter().rename("run-fire")
    games, problems = all_games(here=Path.cwd())
    assert [game.title for game in less_shipped(games)] == ["Gold Hat", "Run! Fire!"]
    assert "Rename the folder" in problems[0]


def test_edited_rules_are_read_afresh_and_an_open_box_keeps_its_own():
    folder = starter()
    before = open_box(folder)
    edit(folder / "rules.py", 'title = "Boat"', 'title = "Raft"')
    assert (open_box(folder).title, before.rules.title) == ("Raft", "Boat")


def test_an_installed_package_adds_a_game_and_a_broken_one_harms_nothing(tmp_path, install):
    write(tmp_path / "site/boats/__init__.py", "SEATS = 3")
    folder = starter().rename(tmp_path / "site/boats/punt")
    write(folder / "__init__.py", "")
    edit(folder / "rules.py", "HAND = 4", "from .. import SEATS as HAND")
    write(tmp_path / "site/boats/sunk/__init__.py", "1 / 0")
    install(river_punt="boats.punt", sunk="boats.sunk", lost="boats.lost")

    games, problems = all_games()
    assert [game.name for game in less_shipped(games)] == ["gold-hat", "run-fire", "river-punt"]
    assert ["ModuleNotFoundError" in problems[0], "ZeroDivisionError" in problems[1]] == [True, True]
    box = open_box("river-punt")
    assert "sensible" in bots_of(box)
    record = Record.of(box, [])
    assert reopen(record.spec).rules is reopen(record.spec, box.folder).rules is box.rules


def test_a_record_never_runs_a_folder_by_naming_it():
    record = Record.of(open_box(starter()), [])
    with refused("--game FOLDER"):
        reopen(record.spec)


def test_of_two_card_sheets_the_last_saved_is_used_with_a_warning():
    folder = starter()
    os.utime(folder / "cards.csv", (0, 0))
    write(folder / "cards.tsv", "name\tcount\tweight\tfare\nYak\t30\t5\t5\n")
    box = open_box(folder)
    assert [card.name for card in box.cards] == ["Yak"]
    assert "cards.csv is not used" in box.warnings[0]


def test_art_follows_the_skin():
    write("skin/skin.csv", "name,replaces,art\nStay,Fire,stay.png\n")
    Image.new("RGB", (8, 8)).save("skin/stay.png")
    box = open_box("run-fire", skin="skin/skin.csv")
    face = faces(box.cards, box.cards_folder)["faces"]["Fire"]
    assert (face["name"], face["art"]) == ("Stay", "stay.png")


def test_errata_and_a_skin_work_together_and_leave_the_sheet_alone():
    folder = starter()
    sheet = (folder / "cards.csv").read_bytes()
    errata = write("errata.csv", "name,action,fare\nElephant,ban,\nMouse,change,9\n")
    box = open_box(folder, errata=errata, skin="playing-cards")
    assert "Elephant" not in [card.key for card in box.cards]
    assert (box.card("Mouse")["fare"], box.card("Mouse").name) == ("9", "Any 3")
    assert (folder / "cards.csv").read_bytes() == sheet


def test_the_readers_flags_reach_a_games_cards():
    write("bare.csv", "13,Fire,fire\n11,Run,run\n")
    flags = ["--cards", "bare.csv", "--header", "count,name,type", "--skin", "playing-cards"]
    assert "stands for Fire (×13)" in run("rules", "run-fire", *flags)


@pytest.mark.parametrize("name", [*COMMANDS["Playtest"], "play", "rules", "print", "check", "pack"])
def test_every_command_that_takes_a_game_takes_every_way_to_change_it(name):
    flags = {
        flag for parameter in get_command(make_app(name)).commands[name].params for flag in parameter.opts
    }
    assert {"--set", "--house-rules", "--cards", "--errata", "--skin", "--column", "--trust"} <= flags


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("HAND = 4", "HAND = (4", "Python cannot read this"),
        ("HAND = 4", "HAND = four", "NameError"),
        ("HAND = 4", "import nothing_of_the_kind", "ModuleNotFoundError"),
        ("HAND = 4", "raise SystemExit(3)", "SystemExit"),
        ('table.counters("Coins")', 'table.counters("Hand")', 'already has something named "Hand"'),
        ('table.counters("Coins")', 'table.counters("Coins", table.options["purse"])', "KeyError"),
    ],
)
def test_a_mistake_in_the_rules_file_is_reported_with_its_line(old, new, said):
    folder = starter(rules=(old, new))
    with pytest.raises(InputError, match=said) as caught:
        open_box(folder)
    assert f"rules.py, line {line_of(folder / 'rules.py', new)}:" in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def result(self)", "def outcome(self)", r"needs a method `def result\(self\)`"),
        ("def turn(self, seat: Seat)", "def turn(self)", r"must read `def turn\(self, seat\)`"),
        ("= 2, 6", '= "2", 6', "`min_players` must be a whole number"),
        ("= 2, 6", "= 6, 2", "no more than `max_players`"),
        ("options = [", 'options = ["fast",', "must be an Option"),
        ("Ferry(Game)", "Ferry", "one class based on Game"),
    ],
)
def test_a_game_of_the_wrong_shape_is_refused_in_its_own_terms(old, new, said):
    with pytest.raises(InputError, match=said):
        open_box(starter(rules=(old, new)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "stem", "old", "new"),
    [
        (["rules"], "rules", "HAND = 4", "HAND = 4 +"),
        (["print"], "rules", 'table.counters("Coins")', "table.counterz()"),
        (["simulate", "--games", "1"], "bots", "    def rate(", "    dfe rate("),
        (["play", "--skip", "3"], "rules", "self.sail()", "self.sial()"),
        (["play", "--skip", "3"], "bots", "guess = Random(1)", "guess = Random(one)"),
    ],
)
def test_no_command_shows_our_traceback_for_their_mistake(cli, command, stem, old, new):
    folder = starter(**{stem: (old, new)})
    said = cli(command[0], folder, *command[1:], status=2, input="").stderr
    assert f"{stem}.py, line {line_of(folder / f'{stem}.py', new)}" in said
