import inspect
import json
import os
import re
import subprocess
import sys
import tomllib

import pytest

import cardwright
from cardwright import Fatigue, Move, Pot, Table, View, open_box
from cardwright.checking import conformance
from cardwright.engine import seats
from cardwright.engine.table import LONGEST_TURN
from cardwright.library.folders import ENTRY_POINTS
from tests.docs.manual import CHECKOUT, blocks, page
from tests.library.workbench import bench, run  # noqa: F401


def listed():
    """Each entry, as (the class that it is a member of or "", name, arguments or None if it shows none)."""
    for section in re.split(r"(?m)^##+ ", page("api.md")):
        # A class's own signature, if it has one, opens the prose under its heading.
        heading = re.match(r"`(\w+)`\n\n(?:`\1\((.*?)\)`)?", section)
        if heading:
            yield "", heading[1], heading[2]
        if heading or "| Name |" in section:
            for cell in re.findall(r"(?m)^\| (`.*?) \|", section):
                for entry in re.finditer(r"`(\w+)(?:\((.*?)\))?`", cell):
                    yield heading[1] if heading else "", entry[1], entry[2]


def specimens():
    box = open_box("run-fire")
    table = Table(box)
    pot, game = table.game.pot, cardwright.Game(table)
    assert isinstance(pot, Pot)
    table._laid_out = False
    things = [box, table, game, pot, table.game.deck, pot.carried, box.cards[0], Move("go"), View(table, 0)]
    things += [Fatigue(table, {}, table.game.deck), cardwright.Bot(box), cardwright.RatingBot(box)]
    things += [
        cardwright.Turns(table),
        cardwright.Rounds(table),
        *table.zone("Grid", "grid", size=(1, 1)).places,
    ]
    return {"": cardwright, **{type(thing).__name__: thing for thing in things}}


def shown_signatures():
    return {
        f"{owner}.{name}": f"({arguments})" for owner, name, arguments in listed() if arguments is not None
    }


def real_signatures():
    """The same entries from the code, with no types or defaults."""
    things, found = specimens(), {}
    for entry in shown_signatures():
        owner, name = entry.split(".")
        parameters = inspect.signature(getattr(things[owner], name)).parameters.values()
        found[entry] = str(
            inspect.Signature([inspect.Parameter(each.name, each.kind) for each in parameters])
        )
    return found


def test_the_page_lists_exactly_the_public_names():
    assert sorted(name for owner, name, _ in listed() if not owner) == sorted(cardwright.__all__)


def test_every_member_on_the_page_exists():
    things, entries = specimens(), list(listed())
    assert len(entries) > 100
    assert [f"{owner}.{name}" for owner, name, _ in entries if name not in dir(things[owner])] == []


def test_every_signature_has_the_real_names_in_order_and_marks_those_that_are_keyword_only():
    # Compiled code keeps few signatures, so they are read in a process that runs the source.
    program = "import json, tests.docs.test_api as api; print(json.dumps(api.real_signatures()))"
    pure = {**os.environ, "CARDWRIGHT_PURE": "1"}
    real = subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, env=pure)
    shown = shown_signatures()
    assert {".Move", ".Pot", ".Fatigue", ".open_box", "Table.zone", "Table.flip"} <= shown.keys()
    assert shown == json.loads(real)


@pytest.mark.slow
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
