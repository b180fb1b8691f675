import random

import pyspiel
import pytest
from pettingzoo.test import api_test

from cardwright.adapters.openspiel import game
from cardwright.adapters.pettingzoo import env
from tests.adapters.games import decisions_of
from tests.proof.playing import every_game

pytestmark = pytest.mark.slow


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_pettingzoos_suite(folder):
    api_test(env(folder), num_cycles=60)


@every_game
def test_it_passes_openspiels_suite(folder):
    pyspiel.random_sim_test(game(folder), num_sims=1, serialize=True, verbose=False)


@every_game
def test_a_resampled_state_is_the_same_to_the_player(folder):
    states, luck = decisions_of(game(folder), 1), random.Random(1)
    for state in [*states[:6], *states[6::7]]:
        seat = state.current_player()
        other = state.resample_from_infostate(seat, luck.random)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert (other.current_player(), other.legal_actions()) == (seat, state.legal_actions())
