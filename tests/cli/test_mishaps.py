"""Every command, under every mishap: one line, no traceback, no litter, and all of its output or none."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from cardwright.cli.app import COMMANDS
from cardwright.engine.replay.record import Record

if os.name == "nt":
    pytest.skip("Windows has no fork, and no such signals", allow_module_level=True)

from tests.cli.mishaps import run

pytestmark = pytest.mark.slow

KUHN = Path(__file__).parents[2] / "examples/kuhn_poker"
LAB = "--games 40 --seed 1 --jobs 1"
# Each way to run a command, and a user's own file that is in the way of its output.
CASES = {
    "serve --no-browser --port 0": "",
    "games": "",
    "rules boat": "",
    "play boat --seed 1 --record game.json": "game.json",
    "replay played.json": "",
    f"simulate run-fire {LAB} --keep 3 --out . --json": "run-fire-seed-1-game-2.json",
    "odds kuhn": "",
    f"simulate kuhn {LAB} --out records/new": "",
    f"playtest kuhn {LAB} --bots random": "report.html",
    f"tune run-fire {LAB} --vary coins=9..10 --goal win_rate=0.5": "",
    f"compare run-fire {LAB} --with-set coins=9": "",
    "cards boat/cards.csv": "",
    "print boat/cards.csv --only Goat --proof --out .": "proof.pdf",
    "quote --price 10 --deck-cost 4": "",
    "new games/raft": "",
    "check broken --games 1": "check-broken.json",
    "house-rules run-fire --save Rich --set coins=12": "",
    "pack boat": "boat.cardwright",
    "unpack gift.cardwright --out opened/gift": "",
    "unpack gift.cardwright --shelf": "",
    "unpack shelved --remove": "",
}
SIGNALS = {"SIGINT": 130, "SIGTERM": -signal.SIGTERM, "SIGHUP": -signal.SIGHUP}
MOMENTS = 4  # spread through a run; its first writes and its last renames are tried as well
TYPING = "1\n1\nq\n"
MINE = b"An evening's work"


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    place = tmp_path_factory.mktemp("furnished")
    for folder in ("work", "data", "temp"):
        (place / folder).mkdir()
    shutil.copytree(KUHN, place / "work/kuhn", ignore=shutil.ignore_patterns("__pycache__"))
    for command in (
        "new boat",
        "new broken",
        "play run-fire --record played.json",
        "pack run-fire --name gift",
        "pack run-fire --name shelved",
        "unpack shelved.cardwright --shelf",
    ):
        assert run(place, command.split()).status == 0
    with (place / "work/broken/rules.py").open("a") as rules:
        rules.write("Ferry.result = lambda self: 1 / 0\n")
    return place


class Trial:
    """One command, run again and again from the same beginning."""

    def __init__(self, furnished, place, case):
        self.furnished, self.place, self.arguments, self.mine = furnished, place, case.split(), CASES[case]
        self.usual = self.run()
        self.done = self.files()

    def run(self, mishap="", moment=0):
        shutil.rmtree(self.place, ignore_errors=True)
        shutil.copytree(self.furnished, self.place)
        if self.mine:
            (self.place / "work" / self.mine).write_bytes(MINE)
        self.before = self.files()
        return run(self.place, self.arguments, mishap, moment, TYPING)

    def files(self):
        """Less the receipts, which are a convenience, and a server's database, which has its own tests."""
        every = {path.relative_to(self.place).as_posix(): path for path in self.place.rglob("*")}
        ignored = ("output", "data/" if self.arguments[0] == "serve" else "data/receipts")
        return {
            name: path.is_file() and path.read_bytes()
            for name, path in every.items()
            if ".cardwright-draft" in name or not name.startswith(ignored)
        }

    def moments(self):
        kinds = self.usual.moments
        spread = {(len(kinds) - 1) * step // (MOMENTS - 1) for step in range(MOMENTS)}
        writes, renames = ([at for at, kind in enumerate(kinds) if kind == k] for k in ("write", "os.rename"))
        return sorted({*spread, *writes[:2], *renames[-3:]})

    def check_all_or_nothing(self, ran, when):
        """Returns what it said of the mishap."""
        now = self.files()
        if self.arguments[0] == "play" and now != self.before:  # a game is saved as far as it went
            steps = Record.from_bytes(now["work/game.json"]).steps
            assert steps == Record.from_bytes(self.done["work/game.json"]).steps[: len(steps)]
            now["work/game.json"] = self.done["work/game.json"]
        assert now.keys() == (self.before if now.keys() == self.before.keys() else self.done).keys(), when
        assert now in (self.before, self.done), when
        if self.mine and now == self.done:
            assert any(".kept" in line for line in ran.said), when
        return [line for line in ran.said if line not in self.usual.said]


@pytest.fixture(scope="module", params=CASES)
def trial(request, furnished, tmp_path_factory):
    return Trial(furnished, tmp_path_factory.mktemp("trial"), request.param)


def test_every_command_is_tried():
    assert {case.split()[0] for case in CASES} == {name for names in COMMANDS.values() for name in names}


def test_it_works_and_keeps_what_is_in_its_way(trial):
    assert trial.usual.status == (trial.arguments[0] == "check"), trial.usual.said
    assert not [name for name in trial.done if "draft" in name or name.startswith("temp/")]
    if trial.mine:
        kept = ".kept.".join(trial.mine.split("."))
        assert trial.done[f"work/{kept}"] == MINE != trial.done[f"work/{trial.mine}"]
        assert f"{trial.mine} was in the way, and has been kept as {kept}." in trial.usual.said


def test_a_signal_at_any_moment(trial):
    for moment, name in zip(trial.moments(), cycle(SIGNALS)):
        ran, when = trial.run(name, moment), f"{name} at {moment}"
        said = trial.check_all_or_nothing(ran, when)
        quit_as_usual = name == "SIGINT" and trial.arguments[0] in ("play", "serve") and ran.status == 0
        assert (said, ran.status) == (([], 0) if quit_as_usual else (["cardwright: Stopped."], SIGNALS[name]))


def test_a_disk_that_fills_at_any_moment(trial):
    for moment in trial.moments():
        ran = trial.run("full disk", moment)
        said = trial.check_all_or_nothing(ran, moment)
        if ran.status == trial.usual.status and not said:
            assert trial.files() == trial.done
        else:
            assert ran.status == (1 if trial.arguments[0] == "check" else 2), said
            assert len(said) == 1, said
            (line,) = said
            assert "[" not in line and "Mend" not in line
            assert any(cause in line for cause in ("File too large", "disk")), line


@pytest.mark.parametrize(
    ("mishap", "status", "words"),
    [("closed pipe", 1, "reading the output has closed"), ("full output", 2, "Cannot write the output")],
)
def test_output_that_goes_nowhere(trial, mishap, status, words):
    ran = trial.run(mishap)
    (line,) = trial.check_all_or_nothing(ran, mishap)
    assert (ran.status, words in line) == (status, True), line


@pytest.mark.parametrize("start", [["-m", "cardwright"], ["cardwright"]])
def test_ctrl_c_while_the_package_is_still_loading(tmp_path, start):
    (tmp_path / "cardwright").write_text("from cardwright.cli.app import main\nmain()\n")
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.addaudithook(lambda event, details: event == 'import' and details[0] == 'cardwright.bots.bot'"
        " and signal.raise_signal(signal.SIGINT))\n"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    how = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, *start, "games"], check=False, **how)
    assert (done.returncode, done.stderr) == (130, "cardwright: Stopped.\n")
