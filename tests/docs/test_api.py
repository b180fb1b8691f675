import inspect
import re
import tomllib

import pytest

import cardwright
from cardwright import Fatigue, Move, Pot, Table, View, open_box
from cardwright.checking import conformance
from cardwright.engine import seats
from cardwright.engine.table import LONGEST_TURN
from cardwright.library.folders import ENTRY_POINTS
from tests.docs.manual import blocks, page
from tests.library.workbench import bench, run  # noqa: F401


def listed():
    """Each table row's entries, as (the class that they are members of or "", name, arguments)."""
    for section in re.split(r"(?m)^##+ ", page("api.md")):
        heading = re.match(r"`(\w+)`\n", section)
        if heading:
            yield "", heading[1], ""
        if heading or "| Name |" in section:
            for cell in re.findall(r"(?m)^\| (`.*?) \|", section):
                for name, arguments in re.findall(r"`(\w+)(?:\((.*?)\))?`", cell):
                    yield heading[1] if heading else "", name, arguments


@pytest.fixture(scope="module")
def specimens():
    box = open_box("run-fire")
    table = Table(box)
    pot, game = table.game.pot, cardwright.Game(table)
    assert isinstance(pot, Pot)
    table._laid_out = False
    things = [box, table, game, pot, table.game.deck, pot.carried, box.cards[0], Move("go"), View(table, 0)]
    things += [Fatigue(table, {}, table.game.deck), cardwright.Bot(box), cardwright.RatingBot(box)]
    return {"": cardwright, **{type(thing).__name__: thing for thing in things}}


def test_the_page_lists_exactly_the_public_names():
    assert sorted(name for owner, name, _ in listed() if not owner) == sorted(cardwright.__all__)


def test_every_member_on_the_page_exists_and_takes_those_arguments_in_that_order(specimens):
    compared = 0
    for owner, name, arguments in listed():
        assert name in dir(specimens[owner]), f"{owner}.{name}"
        if arguments and not cardwright.compiled.in_use():  # compiled code keeps few signatures
            real = list(inspect.signature(getattr(specimens[owner], name)).parameters)
            assert arguments.split(", ") == real[: arguments.count(",") + 1], f"{owner}.{name}"
        compared += 1
    assert compared > 100


def test_the_code_on_the_page_runs():
    said = ""
    for block in blocks("api.md"):
        if block.language == "sh":
            said += "".join(run(*command) for command in block.commands)
        elif block.language == "toml":
            assert ENTRY_POINTS in tomllib.loads(block.text)["project"]["entry-points"]
        elif block.file:
            block.edit_file()
        else:
            exec(block.text, {})
    assert "Dare passed" in said
    assert '"sensible" bot' in said


def test_the_limits_on_the_page_are_the_real_ones():
    text = page("api.md")
    assert f"lasts {conformance.PATIENCE:g} seconds, or {LONGEST_TURN:,} questions" in text
    assert f"The most is {seats.MOST_PLAYERS}." in text
