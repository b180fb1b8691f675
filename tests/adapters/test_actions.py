import os
import pickle
import shutil
import subprocess
import sys

import pytest

from cardwright import InputError, open_box
from cardwright.adapters.openspiel import game
from cardwright.adapters.pettingzoo import env
from tests.adapters.games import EIGHTS, KUHN, Lottery, box_of, decisions_of, follow

JACKPOT = ["d1000: 1000"] * 2


def python(code, **how):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=False, **how)


def test_a_game_walked_in_full_has_just_its_own_moves():
    assert env(KUHN).action_names == game(KUHN).action_names == ("bet", "call", "check", "fold")


def test_moves_are_generalised_from_their_parts():
    bets = {f"bet on [{card}] {coins}" for card in ("Fire", "Run") for coins in range(31)}
    assert bets <= set(env("run-fire").action_names)
    assert {f"play [{card.key}]" for card in open_box(EIGHTS).cards} <= set(env(EIGHTS).action_names)


def test_a_move_that_the_survey_never_met_takes_a_spare_id():
    lottery = game(box_of(Lottery), spare_actions=40)
    state = follow(lottery, *JACKPOT)
    moves = {state.action_to_string(action): action for action in state.legal_actions()}
    assert set(moves) == {"shrug", "sigh", *(f"claim {amount}" for amount in range(10, 50))}
    assert lottery.action_names[moves["claim 12"]] == "spare 2"
    assert state.child(moves["claim 12"]).returns() == [12, 0]
    with pytest.raises(InputError, match="not legal"):
        follow(lottery, "d1000: 1", "d1000: 1").apply_action(moves["claim 12"])


def test_no_move_is_dropped_when_the_spares_run_out():
    with pytest.raises(InputError, match="spare_actions=40 or more"):
        follow(game(box_of(Lottery)), *JACKPOT).legal_actions()


@pytest.mark.slow
def test_another_process_has_the_same_ids_and_opens_our_states(tmp_path):
    folder = shutil.copytree(KUHN, tmp_path / "Kuhn, (naïve)=1")
    sheet = tmp_path / "other.csv"
    sheet.write_text("name,rank\nLow,1\nMiddle,2\nHigh,3\n", encoding="utf-8")
    games = [game("gold-hat"), game(folder, cards=sheet), game(open_box(folder, 3), rewards="wins")]
    states = [decisions_of(each)[-1] for each in games]
    facts = "[(s.get_game().action_names, s.get_game().observation_names, s.history(), s.legal_actions(), "
    facts += "s.information_state_string(), s.get_game().max_utility()) for s in states]"
    code = (
        f"import pickle, sys; states = pickle.load(sys.stdin.buffer); pickle.dump({facts}, sys.stdout.buffer)"
    )
    done = python(code, input=pickle.dumps(states), env={**os.environ, "PYTHONHASHSEED": "7"}, cwd=tmp_path)
    assert done.returncode == 0, done.stderr.decode()
    assert pickle.loads(done.stdout) == eval(facts, {"states": states})


def test_edited_cards_are_read_again(tmp_path):
    folder = shutil.copytree(KUHN, tmp_path / "kuhn")
    assert "Hand:0 holds [King]" in env(folder).observation_names
    (folder / "cards.csv").write_text("name,rank\nLow,1\nMiddle,2\nHigh,3\n", encoding="utf-8")
    assert "Hand:0 holds [High]" in env(folder).observation_names


@pytest.mark.parametrize(("adapter", "library"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_an_adapter_without_its_library_says_how_to_get_it(adapter, library):
    done = python(f"import sys; sys.modules['{library}'] = None; import cardwright.adapters.{adapter}")
    assert f'pip install ".[{adapter}]"' in done.stderr.decode().splitlines()[-1]
