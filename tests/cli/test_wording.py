import re

import pytest
from typer.testing import CliRunner

from cardwright.cli.app import COMMANDS, make_app
from cardwright.cli.lab_output import with_margin
from cardwright.lab.stats import Estimate


@pytest.mark.parametrize("command", ["", *(name for names in COMMANDS.values() for name in names)])
def test_help_shows_no_python_types_or_inequalities(command):
    page = CliRunner().invoke(make_app(command), [*command.split(), "--help"]).stdout
    assert "Show this message" in page
    assert re.findall(r"<\w+>|<list|x[<>]=", page) == []


@pytest.mark.parametrize(
    ("figure", "how", "words"),
    [
        ((0.967, 0.833, 0.994), {}, "96.7% (83.3 to 99.4)"),
        ((0, 0, 0.114), {}, "0.0% (0.0 to 11.4)"),
        ((0.5, 0.47, 0.53), {}, "50.0% ± 3.0"),
        ((-0.02, -0.05, 0.01), {"sign": "+"}, "-2.0% ± 3.0"),
        ((0.9, 0.7, 1.1), {"sign": "+"}, "+90.0% (+70.0 to +100.0)"),
        ((14.5, 13.7, 15.3), {"is_share": False}, "14.50 ± 0.80"),
    ],
)
def test_a_margin_never_reaches_past_what_a_share_can_be(figure, how, words):
    assert with_margin(Estimate(*figure), **how).plain == words


@pytest.mark.slow
def test_one_of_anything_is_singular(cli, tmp_path):
    cli("new", "boat", cwd=tmp_path)
    with (tmp_path / "boat/rules.py").open("a") as rules:
        rules.write("Ferry.min_players = Ferry.max_players = Ferry.default_players = 1\n")
    said = cli("games", cwd=tmp_path).stdout
    said += cli("simulate", "boat", "--games", 1, "--jobs", 1, cwd=tmp_path).stdout
    said += cli("play", "boat", "--seat", 2, cwd=tmp_path, status=2).stderr
    counted = re.findall(r"\b1 (?:\w+ )?(players?|games?|bots?|seats?)\b", said)
    assert set(counted) == {"player", "game", "bot", "seat"}
