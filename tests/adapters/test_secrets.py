"""Both libraries' own suites pass a game that shows every card, so this is tested apart.

Each case is two games that differ only in one seat's secret.
"""

import random

import pyspiel
import pytest
from open_spiel.python.observation import make_observation

from cardwright.adapters import _guessing
from cardwright.adapters._position import Position
from cardwright.adapters._stage import Stage
from cardwright.adapters.openspiel import game
from cardwright.adapters.pettingzoo import env
from cardwright.engine.sampling.recollection import Recollection
from cardwright.engine.seats import REFEREE
from tests.adapters.games import GAMES, SECRET_BETS, follow

PUBLIC = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)


def other_card(name, changed):
    """Two deals that differ in one card, which goes to seat 1."""
    pair = []
    for pick in (-1, -2):
        state = game(**GAMES[name]).new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[pick if len(state.history()) == changed else 0])
        pair.append(state)
    return GAMES[name], 1, pair


def other_answer(settings, before, answers, after=()):
    spiel = game(**settings)
    keeper = follow(spiel, *before).current_player()
    return settings, keeper, [follow(spiel, *before, answer, *after) for answer in answers]


BURIALS = ["put down [Fire]", "put down [Run]"]
BURIED = [*BURIALS, "put down [Run]", "deal: Fire"]
CARDS = {
    "a Kuhn card": lambda: other_card("kuhn", 1),
    "a Gold Hat card": lambda: other_card("gold hat", 5),
    "a Crazy Eights card": lambda: other_card("crazy eights", 1),
    "a buried card": lambda: other_answer(GAMES["run fire"], [], BURIALS, BURIED[1:]),
}
SEALED = {
    "a burial while others choose": lambda: other_answer(GAMES["run fire"], [], BURIALS),
    "a secret bet": lambda: other_answer(SECRET_BETS, BURIED, ["bet on [Fire] 1", "bet on [Run] 10"]),
}


def shown(settings, state, seat):
    """All that either adapter gives this seat."""
    table = env(**settings, render_mode="ansi")
    table.reset()
    table.unwrapped._arrive(state._node)
    agent = f"player_{seat}"
    return {
        "information state": state.information_state_string(seat),
        "public state": make_observation(state.get_game(), PUBLIC).string_from(state, seat),
        "text": state.observation_string(seat),
        "tensor": state.observation_tensor(seat),
        "legal actions": state.legal_actions(seat),
        "guess": str(state.resample_from_infostate(seat, random.Random(0).random)),
        "observation": [array.tolist() for array in table.observe(agent).values()],
        "info": table.infos[agent],
        "render": table.render() if table.agent_selection == agent else "",
    }


def differences(settings, pair, seat):
    one, other = (shown(settings, state, seat) for state in pair)
    return {name for name in one if one[name] != other[name]}


def leaks(settings, keeper, pair):
    rivals = set(range(pair[0].num_players())) - {keeper}
    return {name for seat in rivals for name in differences(settings, pair, seat)}


@pytest.mark.parametrize("case", (CARDS | SEALED).values(), ids=CARDS | SEALED)
def test_a_secret_shows_to_its_keeper_alone(case):
    settings, keeper, pair = case()
    assert leaks(settings, keeper, pair) == set()
    assert "information state" in differences(settings, pair, keeper)


@pytest.mark.parametrize("case", CARDS.values(), ids=CARDS)
def test_an_adapter_that_looked_at_every_card_would_be_caught(case, monkeypatch):
    view, history = Stage.view, Stage.history
    monkeypatch.setattr(Stage, "view", lambda stage, state, active, _: view(stage, state, active, REFEREE))
    monkeypatch.setattr(Stage, "history", lambda stage, events, _: history(stage, events, REFEREE))
    monkeypatch.setattr(
        _guessing, "Recollection", lambda table, _, *more: Recollection(table, REFEREE, *more)
    )
    assert leaks(*case()) >= {"information state", "public state", "text", "tensor", "observation", "guess"}


@pytest.mark.parametrize("case", SEALED.values(), ids=SEALED)
def test_an_adapter_that_told_answers_early_would_be_caught(case, monkeypatch):
    recall = Position.recall
    monkeypatch.setattr(Position, "recall", lambda at, seat: f"{recall(at, seat)}{at.sealed()}")
    assert "information state" in leaks(*case())


def test_secret_bets_show_once_all_are_in():
    bets = ["bet on [Fire] 1", "bet on [Run] 10"]
    settings, keeper, pair = other_answer(SECRET_BETS, BURIED, bets, [bets[0], bets[0], "deal: Run"])
    assert leaks(settings, keeper, pair) >= {"information state", "tensor", "observation"}
