import shlex

import pytest

from cardwright import InputError, open_box
from cardwright.cli.output import plain
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.lab.batches import Workers
from cardwright.lab.odds import exact_odds
from cardwright.lab.playtest.plan import SURVEY
from cardwright.lab.simulate import simulation
from tests.lab.toys import CRASHING, toy

ASKING = """
    def turn(self, seat):
        self.table.roll()
        self.table.ask(seat, [Move("stay"), Move("go")])
"""


def crash_of(folder, bot="random", games=range(50)):
    with pytest.raises(InputError) as crash:
        Workers(crashes=folder.parent).run(simulation(open_box(folder), [bot] * 2, 1, games))
    return plain(crash.value)


@pytest.mark.slow
def test_a_crash_in_a_worker_names_the_line_and_a_replay_that_crashes_too(cli, tmp_path):
    folder = toy(tmp_path / "my games", CRASHING)
    said = cli("simulate", folder, "--jobs", 2, "--seed", 1, cwd=tmp_path, status=2).stderr
    line = (folder / "rules.py").read_text().splitlines().index(CRASHING.splitlines()[-1]) + 1
    assert "ZeroDivisionError" in said
    assert f"rules.py, line {line}:\n    self.points[seat].add(12 //" in said
    again = shlex.split(said.partition("happen again: cardwright")[2])
    assert f"rules.py, line {line}:" in cli(*again, cwd=tmp_path, status=2, input="").stderr


def test_exact_odds_save_the_branch_that_crashed(tmp_path):
    box = open_box(toy(tmp_path, CRASHING))
    with pytest.raises(InputError, match="ZeroDivisionError"):
        exact_odds(box, ["random"] * 2, crashes=tmp_path)
    with pytest.raises(ZeroDivisionError):
        LiveGame(box, Record.load(tmp_path / "crash-toy.json").steps)


def test_a_second_crash_does_not_overwrite_the_first_record(tmp_path):
    folder = toy(tmp_path, CRASHING)
    assert "crash-toy.json" in crash_of(folder)
    assert "crash-toy-2.json" in crash_of(folder)


def test_a_game_whose_number_counts_nothing_is_not_called_by_it(tmp_path):
    assert "crashed in a trial game of seed 1." in crash_of(toy(tmp_path, CRASHING), games=SURVEY)


def test_the_record_of_a_bots_crash_stops_at_its_question(tmp_path):
    bots = """
        class Clumsy(Bot):
            name = "clumsy"
            def choose(self, view, moves, luck):
                return moves[2]
    """
    folder = toy(tmp_path, ASKING, bots)
    said = crash_of(folder, "clumsy")
    assert said.startswith("A bot for Toy crashed in game 1 of seed 1. IndexError")
    assert "bots.py, line 6" in said
    assert LiveGame(open_box(folder), Record.load(tmp_path / "crash-toy.json").steps).question(0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("self.shown.deal(to=self.deck)", "has no card to deal"), ("raise SystemExit", "SystemExit")],
)
def test_misusing_the_table_or_exiting_is_blamed_on_the_line_that_did_it(tmp_path, line, cause):
    said = crash_of(toy(tmp_path, f"def turn(self, seat):\n    {line}"))
    assert cause in said
    assert f"\n    {line}\n" in said


def test_a_crash_that_does_not_repeat_says_why_there_is_no_record(tmp_path):
    body = """
        fuse = [1]
        def turn(self, seat):
            assert not (self.fuse and self.fuse.pop())
    """
    assert "keep all state in zones and counters" in crash_of(toy(tmp_path, body))
    assert not list(tmp_path.glob("*.json"))
