import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from cardwright import Game, IllegalMove, InputError, Move, open_box
from cardwright.adapters.pettingzoo import env
from tests.adapters.games import KUHN, box_of, every_game

# PettingZoo excuses its own card games from these by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)


def play(table, *names):
    for name in names:
        table.step(table.action_names.index(name))


def seen(table, agent):
    vector = table.observe(agent)["observation"]
    return {name: value for name, value in zip(table.observation_names, vector, strict=True) if value}


def dealt_king_and_jack(**settings):
    table = env(KUHN, **settings)
    for seed in range(100):
        table.reset(seed=seed)
        if "Hand:0 holds [King]" in seen(table, "player_0") and "Hand:1 holds [Jack]" in seen(
            table, "player_1"
        ):
            return table
    raise AssertionError("No seed dealt those cards.")


@every_game
def test_pettingzoo_passes_it(settings):
    api_test(env(**settings), num_cycles=150)
    seed_test(lambda: env(**settings), num_cycles=15)


def test_an_observation_holds_the_zones_the_counters_the_turn_and_the_question():
    table = dealt_king_and_jack()
    play(table, "bet")
    assert seen(table, "player_1") == {
        "I am seat 1": 1,
        "turn of seat 0": 1,
        "turn number": 1,
        "Deck size": 1,
        "Hand:0 size": 1,
        "Hand:1 size": 1,
        "Hand:1 holds [Jack]": 1,
        "Chips:1": 1,
        "Pot": 3,
        'asked "Fold, or pay a chip to call."': 1,
    }
    assert sorted(table.infos["player_1"]["moves"].values()) == ["call", "fold"]
    assert not table.observe("player_0")["action_mask"].any()


@pytest.mark.parametrize(
    ("rewards", "moves", "paid"),
    [
        ("scores", ["bet", "call"], [2, -2]),
        ("scores", ["check", "bet", "fold"], [-1, 1]),
        ("wins", ["bet", "call"], [1, 0]),
    ],
)
def test_rewards_are_net_chips_or_wins(rewards, moves, paid):
    table = dealt_king_and_jack(rewards=rewards)
    play(table, *moves)
    assert list(table.rewards.values()) == paid
    assert all(table.terminations.values())


@pytest.mark.parametrize("action", [1, -1, 99, None, 0.0, "bet"])
def test_an_illegal_action_is_an_error_and_changes_nothing(action):
    table = dealt_king_and_jack()
    before = seen(table, "player_0")
    with pytest.raises(IllegalMove, match=r"Choose from: 0 \(bet\), 2 \(check\)"):
        table.step(action)
    assert seen(table, "player_0") == before
    table.step(np.int64(0))
    assert table.agent_selection == "player_1"


def test_a_game_stopped_at_its_turn_limit_is_truncated():
    class Endless(Game):
        max_turns = 2

        def turn(self, seat):
            self.table.ask(seat, [Move("wait")])

        def result(self):
            return None

    table = env(box_of(Endless))
    table.reset()
    play(table, "wait", "wait")
    assert all(table.truncations.values())
    assert not any(table.terminations.values())


def test_each_reset_deals_afresh_and_a_seed_repeats_the_series():
    def deals(table):
        table.reset(seed=5)
        return [table.reset() or table.render() for _ in range(3)]

    table = env("gold-hat", render_mode="ansi")
    assert len(set(deals(table))) == 3
    assert deals(table) == deals(table)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_by_itself(duplicate):
    table = dealt_king_and_jack()
    twin = duplicate(table)
    play(twin, "bet", "call")
    assert twin.rewards["player_0"] == 2
    assert table.agent_selection == "player_0"


def test_human_rendering_prints_the_table_of_the_agent_to_move(capsys):
    table = dealt_king_and_jack(render_mode="human")
    capsys.readouterr()
    play(table, "bet")
    assert "Hand:0 = 1 unseen\nHand:1 = [Jack]" in capsys.readouterr().out


def test_a_box_can_be_given_other_seats_and_options():
    table = env(open_box(KUHN), players=3, options={"open-hands": True})
    table.reset()
    assert len([name for name in seen(table, "player_2") if " holds " in name]) == 3


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"rewards": "win"}, 'Did you mean "wins"'),
        ({"render_mode": "rgb_array"}, "ansi, human"),
        ({"players": 9}, "2 to 3 players"),
        ({"options": {"antes": 2}}, 'no option "antes"'),
        ({"spare_actions": -1}, "0 or more"),
    ],
)
def test_a_mistaken_argument_is_named(mistake, message):
    with pytest.raises(InputError, match=message):
        env(KUHN, **mistake)


def test_moves_as_a_list_are_the_same_moves_with_one_shape_and_no_integer_keys():
    by_id, listed = env("run-fire"), env("run-fire", moves="list")
    for table in (by_id, listed):
        table.reset(seed=1)
    for _ in by_id.agent_iter():
        for agent, info in listed.infos.items():
            assert len(info["moves"]) == len(listed.action_names)
            assert {id: name for id, name in enumerate(info["moves"]) if name} == by_id.infos[agent]["moves"]
        action = min(by_id.last()[4]["moves"], default=None)
        by_id.step(action)
        listed.step(action)
    with pytest.raises(InputError, match="dict, list"):
        env("run-fire", moves="names")
