import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import InputError, open_box
from cardwright.bots.seated import Seated
from cardwright.library.folders import built_in
from cardwright.library.opening import find_game
from cardwright.library.roster import make_bot
from cardwright.support.names import title_for
from tests.library.workbench import SAMPLES, answer, bench, edit, run, starter, write  # noqa: F401


def story(box, games=2):
    steps = []
    for number in range(games):
        Seated(box, [make_bot(box, "sensible") for _ in range(box.players)]).record(1, number, steps)
    return steps


def test_a_new_game_has_its_own_title_and_a_short_rules_file():
    made = answer("new", "night-boat")
    assert {"cards.csv", "rules.py", "rules.md", "test_rules.py"} <= set(made["files"])
    box = open_box("night-boat")
    assert (box.title, box.rules_page.splitlines()[0], box.warnings) == ("Night Boat", "# Night Boat", [])
    assert len(Path("night-boat/rules.py").read_text().splitlines()) < 70


def test_its_tests_run_with_nothing_more_installed():
    done = subprocess.run([sys.executable, "-m", "unittest"], cwd=starter(), capture_output=True, text=True)
    assert (done.returncode, "Ran 4 tests" in done.stderr) == (0, True)


def test_thought_beats_luck_in_the_starter_game():
    box = open_box(starter())
    seated = Seated(box, [make_bot(box, name) for name in ("random", "random", "sensible", "random")])
    assert sum(2 in seated.play(1, number).winners for number in range(200)) > 90  # a fair share is 50


@pytest.mark.parametrize("game", built_in())
def test_a_sequel_plays_just_as_its_original_does_from_its_own_files(game):
    run("new", "sequel", "--from", game)
    box = open_box("sequel")
    assert (box.title, box.rules_page.splitlines()[0]) == ("Sequel", "# Sequel")
    assert story(box) == story(open_box(game))
    assert not any(
        "cardwright.games." in file.read_text(encoding="utf-8") for file in Path("sequel").glob("*.py")
    )


def test_editing_a_sequel_leaves_the_original_alone():
    run("new", "long-fire", "--from", "run-fire")
    edit(Path("long-fire/rules.py"), 'Option("coins", 10,', 'Option("coins", 25,')
    assert (open_box("long-fire").options["coins"], open_box("run-fire").options["coins"]) == (25, 10)


def test_a_sequel_to_a_pack_keeps_its_changes():
    run("new", "deluge", "--from", SAMPLES / "pack-1.cardwright")
    box = open_box("deluge")
    assert (box.title, box.options["coins"], box.cards[1].name, box.cards[1].count) == (
        "Deluge",
        6,
        "Row",
        13,
    )
    assert box.folder == Path("deluge").resolve()


@pytest.mark.parametrize("title", ['Say "When"', "C:\\new \\1", "Über 🐘", '"; import os #'])
def test_any_title_stays_text(title):
    run("new", "game", "--title", title)
    assert (find_game("game").title, open_box("game").rules_page.splitlines()[0]) == (title, f"# {title}")


def test_a_game_with_no_title_gains_one():
    starter(rules=('    title = "Boat"\n', ""))
    assert answer("new", "raft", "--from", "boat")["title"] == "Raft"


@pytest.mark.parametrize(
    ("name", "title"), [("king-of-the-hill", "King of the Hill"), ("the_UFO", "The UFO"), ("été 2", "Été 2")]
)
def test_a_title_is_made_from_the_folders_name(name, title):
    assert title_for(name) == title


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["taken"], "already exists"),
        (["taken/work.txt"], "already exists"),
        (["Gold_Hat"], "already a game"),
        (["what?"], "cannot name a folder"),
        (["x" * 300], "cannot name a folder"),
        (["fine", "--from", "gold-cat"], 'Did you mean "gold-hat"'),
    ],
)
def test_a_refusal_makes_nothing_and_loses_nothing(args, said):
    work = write("taken/work.txt", "mine")
    with pytest.raises(InputError, match=said):
        run("new", *args)
    assert sorted(Path().rglob("*")) == [work.parent, work]
