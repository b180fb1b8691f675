import ast
from pathlib import Path

import pytest

import cardwright
from cardwright import Table, open_box
from cardwright.checking.checkup import check_up
from cardwright.library.new_game import STARTER
from cardwright.library.opening import find_game

EXAMPLES = Path(__file__).parents[2] / "examples"
every_example = pytest.mark.parametrize(
    "folder",
    [STARTER, *sorted(filter(Path.is_dir, EXAMPLES.iterdir()))],
    ids=lambda path: path.name,
)


@pytest.mark.slow
@every_example
def test_it_passes_the_check_with_no_warnings(folder):
    box = open_box(folder)
    found = check_up(find_game(folder), box, games=2, seed=0, progress=lambda *_: None)
    assert (found.failure, found.refused, box.warnings) == (None, [], [])
    assert found.redraws > 0


@every_example
def test_it_imports_only_the_public_api(folder):
    for file in folder.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("cardwright"):
                assert node.module == "cardwright"
                assert {alias.name for alias in node.names} <= set(cardwright.__all__)
            elif isinstance(node, ast.Import):
                assert not [alias.name for alias in node.names if alias.name.startswith("cardwright.")]


def test_a_snail_tires_by_sprinting_and_recovers_by_resting():
    table = Table(open_box(EXAMPLES / "snail_derby"))
    speeds = []
    for name in ["Reckless Dash", "Brisk Slither", "Lettuce Break", "Steady Ooze"]:
        table.game.deck.give(table.box.card(name), to=table.game.hands[0])
        speeds.append(table.game.race(0, table.box.card(name)))
    assert speeds == [7, 5 - 2, 1 - 3, 3]
