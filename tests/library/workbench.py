"""A designer's folder to work in, and ways to spoil what is in it."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardwright.cli.app import make_app
from cardwright.library.folders import shipped
from cardwright.library.new_game import start_game

SAMPLES = Path(__file__).parent / "samples"
LOOP = "repeat until Goal is 1000, set your Coins to 0"


@pytest.fixture(autouse=True)
def bench(tmp_path, monkeypatch):
    """An empty folder to stand in, and an empty shelf."""
    (tmp_path / "bench").mkdir()
    monkeypatch.chdir(tmp_path / "bench")
    monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # tests edit a file twice in one second


def starter(name="boat", **edits):
    """A new game. Each keyword is a file's stem, and gives some text in it and what to put instead."""
    folder = start_game(Path(name)).folder
    for stem, (old, new) in edits.items():
        edit(folder / f"{stem}.py", old, new)
    return folder


def market(name="market", endless=False):
    """A game with a rulebook. An endless one passes a limit in its first turn."""
    folder = Path(shutil.copytree(SAMPLES / "market", name)).resolve()
    if endless:
        edit(folder / "rules.txt", "  if the Stall holds Goose, gain 1 Coins", f"  {LOOP}")
    return folder


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    file.write_text(text.replace(old, new), encoding="utf-8")


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def zipped(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return Path(name)


def line_of(file, code):
    (number,) = [n for n, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1) if code in line]
    return number


def run(*args, status=0, typing=None):
    """A command in this process, which is quick. A user's mistake is raised as it is."""
    done = CliRunner().invoke(make_app(args[0]), list(map(os.fspath, args)), typing, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout


def answer(*args, status=0):
    return json.loads(run(*args, "--json", status=status))


def less_shipped(games):
    """Without our rulebooks, of which there may be any number."""
    return [game for game in games if game.home not in shipped().values()]
