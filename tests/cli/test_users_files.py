"""A command replaces only what it wrote and nobody has changed, and never what it is made from."""

import json
import shutil

import pytest
from PIL import Image

pytestmark = pytest.mark.slow


@pytest.fixture
def here(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / "data"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_printing_beside_the_art_never_replaces_it(cli, here):
    (here / "loot.csv").write_text("name,art\nGem,gem.png\n")
    Image.new("RGB", (900, 1200), "red").save(here / "gem.png")
    order = ["print", "loot.csv", "--for", "gamecrafter", "--size", "mini", "--json", "--out"]
    name = next(each for each in json.loads(cli(*order, "../first").stdout)["files"] if "back" in each)
    name = name.rpartition("first")[2][1:]
    (here / "gem.png").rename(here / name)
    (here / "loot.csv").write_text(f"name,art\nGem,{name}\n")
    before = contents(here)
    assert f"would replace {name}, which it is made from" in cli(*order, ".", status=2).stderr
    assert contents(here) == before


def test_a_hand_made_file_and_an_edited_one_are_kept_and_an_untouched_one_is_replaced(cli, here):
    (here / "rules.pdf").write_bytes(b"by hand")
    assert "kept as rules.kept.pdf" in cli("print", "run-fire", "--out", ".").stderr
    (here / "cards.pdf").write_bytes(edited := (here / "cards.pdf").read_bytes() + b"%edited")
    said = cli("print", "run-fire", "--out", ".", "--paper", "a4").stderr
    assert said.count("kept as") == 1
    kept = {name: content for name, content in contents(here).items() if ".kept" in name}
    assert kept == {"rules.kept.pdf": b"by hand", "cards.kept.pdf": edited}


def test_a_second_run_replaces_the_first_and_leaves_no_receipt_among_the_users_files(cli, here):
    for coins in (8, 9):
        assert "kept" not in cli("pack", "run-fire", "--name", "Gift", "--set", f"coins={coins}").stderr
    assert [path.name for path in here.iterdir()] == ["gift.cardwright"]
    assert "made from" in cli("pack", "gift.cardwright", "--set", "coins=7", status=2).stderr


def test_each_game_played_keeps_its_record(cli, here):
    for game in ("gold-hat", "run-fire", "run-fire"):
        cli("play", game, "--record", "game.json", input="1\nq\n")
    games = {name: json.loads(content)["game"] for name, content in contents(here).items()}
    assert games == {"game.kept.json": "gold-hat", "game.kept-2.json": "run-fire", "game.json": "run-fire"}


def test_a_game_goes_on_in_its_own_record_but_cannot_go_back_in_it(cli, here):
    cli("play", "gold-hat", "--skip", 3, "--record", "game.json", input="q\n")
    earlier = json.loads((here / "game.json").read_text("utf-8"))["steps"]
    again = ["play", "gold-hat", "--from", "game.json", "--record", "game.json"]
    assert cli(*again, "--skip", 8, input="q\n").stderr == ""
    before = contents(here)
    steps = json.loads(before["game.json"])["steps"]
    assert list(before) == ["game.json"] and steps[: len(earlier)] == earlier != steps
    assert "pass --record" in cli(*again, "--turn", 2, input="q\n", status=2).stderr
    assert contents(here) == before


@pytest.mark.parametrize("name", ["boat/cards.csv", "boat/rules.py", "boat/../link.csv", "boat"])
def test_a_record_never_takes_the_place_of_the_game(cli, here, name, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    cli("new", "boat")
    (here / "link.csv").hardlink_to(here / "boat/cards.csv")
    refusal = cli("play", "boat", "--record", name, input="q\n", status=2)
    assert ("is a folder" if name == "boat" else "made from") in refusal.stderr
    assert refusal.stdout == ""
    assert not list(here.rglob("*kept*"))


def test_a_workbook_is_an_input_though_a_worker_reads_it(cli, here, request):
    shutil.copy(request.config.rootpath / "tests/sheets/samples/cave.xlsx", here)
    said = cli("play", "run-fire", "--skin", "cave.xlsx", "--record", "cave.xlsx", input="q\n", status=2)
    assert "made from" in said.stderr
