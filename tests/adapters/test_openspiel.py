import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    generate_playthrough,
    ismcts,
    mcts,
)

from cardwright import Game, IllegalMove, InputError, Result, open_box
from cardwright.adapters import _arena
from cardwright.adapters.openspiel import game
from cardwright.engine.replay.live import LiveGame
from tests.adapters.games import KUHN, SECRET_BETS, box_of, decisions_of, every_game, follow, states_of

pytestmark = pytest.mark.slow


def odds(state):
    return {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}


@every_game
def test_openspiel_passes_it(settings):
    pyspiel.random_sim_test(game(**settings), num_sims=2, serialize=True, verbose=False)


def test_cfr_solves_kuhn_poker():
    kuhn = game(KUHN)
    solver = cfr.CFRPlusSolver(kuhn)
    for _ in range(80):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    values = expected_game_score.policy_value(kuhn.new_initial_state(), [policy, policy])
    assert len(policy.state_lookup) == 12
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=2e-4)
    assert exploitability.exploitability(kuhn, policy) < 0.003


@pytest.mark.parametrize("players", [2, 3])
def test_a_small_game_is_described_as_openspiel_describes_its_own(players):
    def facts(kuhn):
        lengths = kuhn.max_game_length(), kuhn.max_chance_nodes_in_history(), kuhn.max_chance_outcomes()
        return (
            kuhn.min_utility(),
            kuhn.max_utility(),
            kuhn.utility_sum(),
            kuhn.get_type().utility,
            lengths[:2],
        )

    assert facts(game(KUHN, players)) == facts(pyspiel.load_game("kuhn_poker", {"players": players}))


def test_openspiel_writes_a_playthrough():
    text = generate_playthrough.playthrough(str(game(KUHN)), [2, 0, 0, 3])
    assert '# Apply action "fold"' in text
    assert 'PrivateObservationString(1) = "Hand:1 = [Jack]"' in text
    assert "Returns() = [1, -1]" in text


def test_a_big_game_claims_no_constant_sum():
    wins = game("gold-hat", rewards="wins")
    assert wins.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
    assert (wins.min_utility(), wins.max_utility()) == (0, 1)


def test_chance_follows_the_copies_the_top_layer_and_the_dice():
    class Chancy(Game):
        def __init__(self, table):
            super().__init__(table)
            self.deck = table.zone("Deck", "deck", table.cards)
            self.row = table.zone("Row", "row")

        def turn(self, seat):
            self.deck.deal(to=self.row)
            self.row.put_on_top_of(self.deck)
            self.deck.deal(to=self.row)
            self.table.roll(4)

        def result(self):
            return Result([], [0] * 4)

    chancy = game(box_of(Chancy))
    assert odds(follow(chancy)) == {"deal: Ace": 0.75, "deal: Two": 0.25}
    assert odds(follow(chancy, "deal: Two")) == {"deal: Two": 1}
    assert odds(follow(chancy, "deal: Two", "deal: Two")) == {f"d4: {pips}": 0.25 for pips in (1, 2, 3, 4)}
    pyspiel.random_sim_test(chancy, num_sims=2, serialize=True, verbose=False)


@every_game
def test_the_legal_actions_and_the_returns_are_the_engines(settings):
    spiel = game(**settings)
    states = list(states_of(spiel))
    steps = str(states[-1]).splitlines()
    assert LiveGame(open_box(**settings), steps).result.scores == states[-1].returns()
    for state in [state for state in states if state.is_player_node()][:25]:
        question = LiveGame(open_box(**settings), str(state).splitlines()).question(state.current_player())
        legal = [spiel.action_names[action] for action in state.legal_actions()]
        assert sorted(legal) == sorted(move.name for move in question.moves)


def test_an_illegal_action_is_an_error_and_changes_nothing():
    kuhn = game(KUHN)
    state = follow(kuhn, "deal: King")
    with pytest.raises(IllegalMove, match="deal: Jack"):
        state.apply_action(state.history()[0])
    with pytest.raises(IllegalMove, match="not legal"):
        follow(kuhn, "deal: King", "deal: Jack").apply_action(kuhn.action_names.index("fold"))
    with pytest.raises(IllegalMove, match="over"):
        follow(kuhn, "deal: King", "deal: Jack", "bet", "fold").apply_action(0)
    assert len(state.history()) == 1


@every_game
def test_a_player_forgets_nothing(settings):
    states = decisions_of(game(**settings))
    own = [state for state in states if state.current_player() == 1]
    recalled = [state.information_state_string(1) for state in own]
    assert all(later.startswith(earlier) for earlier, later in pairwise(recalled))
    assert len(set(recalled)) == len(own) > 0


def test_states_of_one_game_can_be_played_in_several_threads():
    gold_hat = game("gold-hat")

    def ending(seed):
        return list(states_of(gold_hat, seed))[-1].observation_string(0)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(ending, range(3))) == list(map(ending, range(3)))


def test_load_game_takes_a_game_string():
    loaded = pyspiel.load_game("cardwright(game=run-fire,options=betting:together;coins:3,rewards=wins)")
    assert "bet on [Fire] 9" in loaded.action_names
    assert "bet on [Fire] 10" not in loaded.action_names
    assert set(list(states_of(loaded))[-1].returns()) <= {0, 1}


def test_a_damaged_game_string_is_refused():
    with pytest.raises(InputError, match="damaged"):
        pyspiel.load_game("cardwright(game=run-fire,box=nonsense)")


def test_a_state_saved_in_format_1_still_opens():
    text = (Path(__file__).parent / "samples" / "state-1.txt").read_text(encoding="utf-8")
    loaded, state = pyspiel.deserialize_game_and_state(text)
    assert str(state) == "0: put down [Fire]\n1: put down [Run]"
    assert (loaded.num_players(), state.current_player()) == (3, 2)


def test_a_state_from_a_newer_release_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_arena, "VERSION", 2)
        saved = pickle.dumps(game(KUHN).new_initial_state())
    with pytest.raises(InputError, match="Update Cardwright"):
        pickle.loads(saved)


@every_game
def test_a_resampled_state_looks_the_same_and_can_be_saved(settings):
    luck = random.Random(0)
    spiel = game(**settings)
    for state in decisions_of(spiel)[:60]:
        seat = luck.randrange(spiel.num_players())
        other = state.resample_from_infostate(seat, luck.random)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.observation_tensor(seat) == state.observation_tensor(seat)
        assert (other.current_player(), other.legal_actions(seat)) == (
            state.current_player(),
            state.legal_actions(seat),
        )
    again = pickle.loads(pickle.dumps(other))
    for seat in range(spiel.num_players()):
        assert again.information_state_string(seat) == other.information_state_string(seat)
        assert again.observation_string(seat) == other.observation_string(seat)


def test_resampling_deals_the_rival_each_unseen_card_equally():
    kuhn, luck = game(KUHN), random.Random(0)
    state = follow(kuhn, "deal: King", "deal: Jack", "bet")
    histories = Counter(tuple(state.resample_from_infostate(1, luck.random).history()) for _ in range(200))
    rival = follow(kuhn, "deal: Queen", "deal: Jack", "bet")
    assert set(histories) == {tuple(state.history()), tuple(rival.history())}
    assert min(histories.values()) > 75


def searcher(spiel, simulations):
    luck = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1, luck), 2, simulations, random_state=luck)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.uniform))
    return bot


@pytest.mark.parametrize(("card", "best"), [("King", "call"), ("Jack", "fold")])
def test_ismcts_finds_the_plain_moves_of_kuhn_poker(card, best):
    state = follow(game(KUHN), "deal: Queen", f"deal: {card}", "bet")
    assert state.action_to_string(searcher(game(KUHN), 30).step(state)) == best


@pytest.mark.parametrize("settings", [SECRET_BETS, {"game": "gold-hat"}], ids=str)
def test_ismcts_plays_late_in_a_long_game(settings):
    state = [state for state in decisions_of(game(**settings)) if len(state.legal_actions()) > 1][-2]
    assert searcher(game(**settings), 8).step(state) in state.legal_actions()
