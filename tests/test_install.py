"""The ways in: ./run, a wheel, and the compiled and pure forms of each."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from uv import find_uv_bin

from cardwright import compiled
from cardwright.errors import PRINTING_LIBRARIES
from tests.web.clients import Player
from tests.web.hosting import Server

pytestmark = pytest.mark.slow


CHECKOUT = Path(__file__).parent.parent
FORM = "(compiled)" if compiled.in_use() else "(pure Python)"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd, status=0, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def test_run_is_quiet_and_works_from_any_folder_and_passes_its_arguments(tmp_path):
    sheet = tmp_path / "my cards.csv"
    sheet.write_text("name,count\nLantern,3\n")
    script = CHECKOUT / ("run.cmd" if os.name == "nt" else "run")
    done = run(script, "cards", sheet.name, "--json", cwd=tmp_path)
    assert (json.loads(done.stdout)["total"], done.stderr) == (3, "")


def test_a_command_that_run_suggests_can_be_pasted(tmp_path):
    script = CHECKOUT / ("run.cmd" if os.name == "nt" else "run")
    advice = run(script, "new", "night boat", cwd=tmp_path).stdout
    (command,) = [line.strip() for line in advice.splitlines() if " print " in line]
    assert str(script) in command
    subprocess.run(command, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert list(tmp_path.rglob("cards.pdf"))


def test_an_edit_is_never_masked_by_a_stale_build(tmp_path):
    shutil.copytree(compiled.PACKAGE, tmp_path / "cardwright")
    assert FORM in run(sys.executable, "-m", "cardwright", "--version", cwd=tmp_path).stdout
    rules = tmp_path / "cardwright/games/run_fire/rules.py"
    rules.write_text(rules.read_text("utf-8").replace("grass fire", "grass flood"), "utf-8")
    assert "grass flood" in run(sys.executable, "-m", "cardwright", "games", cwd=tmp_path).stdout
    assert "(pure Python)" in run(sys.executable, "-m", "cardwright", "--version", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("gold-hat", "random,sensible,sensible,search:8"),
        ("run-fire", "random,sensible,search:16"),
        ("examples/crazy_eights", "random"),
    ],
)
def test_both_forms_play_the_same_games_for_the_same_seed(tmp_path, game, bots):
    records = []
    for pure in "01":
        flags = ["--games", "3", "--seed", "9", "--jobs", "1", "--bots", bots, "--out", tmp_path / pure]
        run(sys.executable, "-m", "cardwright", "simulate", game, *flags, cwd=CHECKOUT, CARDWRIGHT_PURE=pure)
        records.append([file.read_bytes() for file in sorted((tmp_path / pure).iterdir())])
    assert len(records[0]) == 3
    assert records[0] == records[1]


def install_a_wheel(tmp_path, **variables):
    """Returns the folder of scripts in a new environment that holds nothing else."""
    source, home, uv = tmp_path / "source", tmp_path / "home", find_uv_bin()
    leave_out = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests")
    shutil.copytree(CHECKOUT, source, ignore=leave_out)
    building = [uv, "build", "--wheel", "--no-build-isolation", "--python", sys.executable, "-o", tmp_path]
    run(*building, cwd=source, **variables)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("*.whl")
    run(uv, "venv", "--python", sys.executable, home, cwd=tmp_path)
    run(uv, "pip", "install", "--python", home, "-c", CHECKOUT / "constraints.txt", wheel, cwd=tmp_path)
    return home / SCRIPTS


def test_a_wheel_made_with_no_compiler_plays_as_pure_python(tmp_path):
    cardwright = install_a_wheel(tmp_path, CC="no-such-compiler") / "cardwright"
    assert "(pure Python)" in run(cardwright, "--version", cwd=tmp_path).stdout
    played = run(cardwright, "simulate", "gold-hat", "--games", "2", "--jobs", "1", "--json", cwd=tmp_path)
    assert json.loads(played.stdout)["games"] == 2


def test_a_wheel_plays_playtests_and_prints_in_a_clean_environment(tmp_path):
    scripts = install_a_wheel(tmp_path)
    python = str(scripts / "python")

    def cardwright(*arguments, status=0):
        return run(
            scripts / "cardwright", *arguments, cwd=tmp_path, status=status, PYTHONDONTWRITEBYTECODE=""
        )

    assert FORM in cardwright("--version").stdout

    server = Server(tmp_path, python=python)
    try:
        for path in ("", "static/card.js", "static/fonts/Vollkorn-Bold.ttf", "static/icons/coin.svg"):
            assert server.get(path).status_code == 200
        for game, options in [("gold-hat", {"wins_needed": 1}), ("run-fire", {})]:
            player = Player(server).create(game, options=options).play_out()
            assert player.picture["result"]["story"]
            player.leave()
    finally:
        server.close()

    cardwright("new", "mine")
    cardwright("playtest", "mine", "--games", "100", "--jobs", "1", "--out", "report")
    assert "</html>" in (tmp_path / "report/report.html").read_text("utf-8")
    assert json.loads(cardwright("print", "run-fire", "--out", "paper", "--json").stdout)["warnings"] == []
    assert (tmp_path / "paper/cards.pdf").read_bytes().startswith(b"%PDF")

    no_dask = cardwright("simulate", "run-fire", "--scheduler", "tcp://127.0.0.1:1", status=2)
    assert 'pip install ".[dask]"' in no_dask.stderr
    no_zoo = run(python, "-c", "import cardwright.adapters.pettingzoo", cwd=tmp_path, status=1)
    assert 'pip install ".[pettingzoo]"' in no_zoo.stderr


WHEELS_ALONE = {
    "aarch64-apple-darwin": range(11, 16),
    "x86_64-apple-darwin": range(11, 15),
    "x86_64-pc-windows-msvc": range(11, 16),
    "aarch64-pc-windows-msvc": range(11, 15),
    "x86_64-manylinux_2_28": range(11, 16),
    "aarch64-manylinux_2_28": range(11, 16),
}


@pytest.mark.parametrize("computer", WHEELS_ALONE)
def test_everything_that_run_installs_is_pinned_and_has_a_wheel(computer):
    pins = set(re.findall(r"(?m)^\S+", (CHECKOUT / "constraints.txt").read_text()))
    command = [
        find_uv_bin(),
        "pip",
        "compile",
        "pyproject.toml",
        "-c",
        "constraints.txt",
        "--extra",
        "compile",
    ]
    command += ["--python", sys.executable, "--no-python-downloads", "--no-header", "--no-annotate"]
    for minor in WHEELS_ALONE[computer]:
        where = ["--python-platform", computer, "--python-version", f"3.{minor}", "--only-binary", ":all:"]
        chosen = set(run(*command, *where, cwd=CHECKOUT, MACOSX_DEPLOYMENT_TARGET="14.0").stdout.split())
        assert chosen <= pins
        without = set(PRINTING_LIBRARIES) - {pin.partition("=")[0] for pin in chosen}
        assert without == ({"isal", "typst"} if computer == "aarch64-pc-windows-msvc" else set())


def test_without_the_printing_libraries_all_else_works_and_printing_says_why(tmp_path):
    hidden = f"import sys; sys.modules.update(dict.fromkeys({PRINTING_LIBRARIES}))"
    program = f"{hidden}\nfrom cardwright.cli.app import main\nmain()"

    def cardwright(*arguments, status=0):
        command = [sys.executable, "-c", program, *arguments]
        return run(*command, cwd=tmp_path, status=status, PYTHONPATH=str(compiled.PACKAGE.parent))

    assert "playtest" in cardwright("--help").stdout
    cardwright("new", "boat")
    cardwright("check", "boat", "--games", "1")
    cardwright("pack", "boat")
    (line,) = cardwright("print", "boat", status=2).stderr.splitlines()
    assert "Printing needs the library" in line
    with closing(Server(tmp_path, prelude=hidden)) as server:
        player = Player(server).create("run-fire").play_out()
        assert player.picture["result"]
        player.leave()
