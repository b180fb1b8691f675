from pathlib import Path

import pytest

from cardwright import InputError
from cardwright.checking import conformance
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.library import faults
from cardwright.library.specs import reopen
from tests.library.workbench import answer, bench, edit, line_of, run, starter  # noqa: F401

SAIL = "        self.sail()\n"
LAY_OUT = '        self.coins = table.counters("Coins")\n'


def after_sailing(*lines, lay_out="pass", top="HAND = 4"):
    folder = starter(rules=(SAIL, SAIL + "".join(f"        {line}\n" for line in lines)))
    edit(folder / "rules.py", LAY_OUT, f"{LAY_OUT}        {lay_out}\n")
    edit(folder / "rules.py", "HAND = 4", top)
    return folder


def failure_of(folder):
    return answer("check", folder, "--games", "3", status=1)["failure"]


def assert_points_at(failure, file, code):
    assert (Path(failure["file"]), failure["line"]) == (file, line_of(file, code)), failure


@pytest.mark.slow
def test_a_new_game_passes_under_every_variation_with_its_bot_and_its_tests():
    report = answer("check", starter(), "--games", "1")
    assert (report["passed"], report["bots"], report["tests"]) == (True, ["sensible"], 4)
    assert {"--players 6", "--set losers_win=true", "--set room=2 --set splash=2"} <= set(
        report["variations"]
    )
    assert list(Path().glob("*.json")) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "kind", "culprit"),
    [
        (["self.deck.cards.pop()"], "cards", "cards.pop"),
        (["self.discards.cards.append(table.cards[0])"], "cards", "cards.append"),
        (['table.say("{card}", card=self.hands[0].cards[0])'], "leak", 'say("{card}"'),
        (['table.ask(seat, [Move("wait"), Move("wait")])'], "moves", '"wait"'),
        (["table.ask(seat, [])"], "crash", "ask(seat, [])"),
        (['table.cards[0]["wieght"]'], "crash", "wieght"),
        (["while True: pass"], "endless", "while True"),
        (["while True:", "    try: self.result()", "    except: pass"], "endless", "while True"),
        (["while table.roll() < 7:", "    self.result()"], "endless", "while table"),
        (["while seat < 9:", "    self.limit.add(1)"], "endless", "while seat"),
    ],
)
def test_a_fault_is_traced_to_its_line(lines, kind, culprit, monkeypatch):
    if kind == "endless":
        monkeypatch.setattr(conformance, "PATIENCE", 0.6)
    folder = after_sailing(*lines)
    failure = failure_of(folder)
    assert failure["kind"] == kind
    assert_points_at(failure, folder / "rules.py", culprit)


@pytest.mark.parametrize(
    ("change", "value", "how", "name"),
    [
        ("self.tide += 1", "self.tide", {"lay_out": "self.tide = 0"}, "`self.tide`"),
        ('self.log["a"].append(1)', 'len(self.log["a"])', {"lay_out": 'self.log = {"a": []}'}, "`self.log`"),
        ('self.seen = getattr(self, "seen", 0) + 1', "self.seen", {}, "`self.seen`"),
        ("TIDES.append(seat)", "len(TIDES)", {"top": "HAND, TIDES = 4, []"}, "`TIDES`"),
        ("luck = random.randrange(99)", "luck", {"top": "import random\nHAND = 4"}, "Python's `random`"),
    ],
)
def test_state_kept_outside_the_table_is_named_with_the_line_that_changes_it(change, value, how, name):
    folder = after_sailing(change, f"self.coins[0].add({value})", **how)
    failure = failure_of(folder)
    assert failure["kind"] == "state"
    assert name in failure["message"]
    assert_points_at(failure, folder / "rules.py", change)


def test_an_empty_cell_in_the_starters_sheet_is_named():
    edit(starter() / "cards.csv", "Mouse,small,4,1,1", "Mouse,small,4,,1")
    assert 'Row 4 (Mouse), column "weight"' in failure_of("boat")["message"]


def test_a_harmless_cache_is_not_blamed():
    lines = ["self.cache[table.turn] = 1", "self.tide += 1", "self.coins[0].add(self.tide)"]
    message = failure_of(after_sailing(*lines, lay_out="self.cache, self.tide = {}, 0"))["message"]
    assert ("self.tide" in message, "self.cache" in message) == (True, False)


@pytest.mark.slow
def test_a_fault_under_one_option_names_it_and_saves_a_record_that_gets_there():
    folder = after_sailing('1 / (table.options["splash"] + table.turn - 1)')
    failure = failure_of(folder)
    assert failure["flags"] == "--set splash=0"
    record = Record.load(Path(failure["record"]))
    with pytest.raises(ZeroDivisionError):
        LiveGame(reopen(record.spec, folder), record.steps)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("return None", "return False", "crash"),
        ('self.table.turn < self.table.options["crossings"]', "True", "endless"),
    ],
)
def test_a_bad_ending_points_at_result(old, new, kind):
    folder = starter(rules=(old, new))
    edit(folder / "rules.py", "    options = [", "    max_turns = 9\n    options = [")
    failure = failure_of(folder)
    assert failure["kind"] == kind
    assert_points_at(failure, folder / "rules.py", "def result")


def test_a_loop_before_the_deal_is_stopped_too(monkeypatch):
    monkeypatch.setattr(faults, "PATIENCE", 0.5)
    folder = starter(rules=("HAND = 4", "while True: pass"))
    with pytest.raises(InputError, match=f"line {line_of(folder / 'rules.py', 'while True')}"):
        run("check", folder)


@pytest.mark.slow
def test_a_variation_that_the_rules_refuse_is_no_failure():
    folder = after_sailing(
        lay_out='if len(table.seats) == 6: raise InputError("Too few cards.")',
        top="from cardwright import InputError\nHAND = 4",
    )
    assert answer("check", folder, "--games", "1")["refused"] == ["--players 6: Too few cards."]


@pytest.mark.slow
def test_a_bot_that_crashes_is_traced_to_its_line():
    folder = starter(bots=('view.count("Weight limit")', 'view.count("Limit")'))
    assert_points_at(
        answer("check", folder, "--games", "1", status=1)["failure"], folder / "bots.py", '"Limit"'
    )


@pytest.mark.slow
def test_a_bot_that_cheats_is_caught():
    cheat = "    def choose(self, view, moves, luck):\n        return Move('board', self.box.cards[-1])\n\n"
    folder = starter(bots=("    def rate(", f"{cheat}    def rate("))
    assert answer("check", folder, "--games", "1", status=1)["failure"]["kind"] == "bot"


@pytest.mark.slow
def test_a_failing_test_is_shown_with_its_line():
    folder = starter(rules=('card.number("fare") + bonus', 'card.number("fare")'))
    said = run("check", folder, "--games", "1", status=1)
    assert "one of its tests fails" in said
    assert "test_rules.py, line" in said
    assert "[7, 0, 0]" in said
