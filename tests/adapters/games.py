"""The games that the adapters are tried on."""

import random
from pathlib import Path

import pytest

from cardwright import Box, Card, Game, Move, Result

EXAMPLES = Path(__file__).parents[2] / "examples"
KUHN = EXAMPLES / "kuhn_poker"
EIGHTS = EXAMPLES / "crazy_eights"
SECRET_BETS = {"game": "run-fire", "options": {"betting": "together"}}

GAMES = {
    "gold hat": {"game": "gold-hat"},
    "run fire": {"game": "run-fire"},
    "secret bets": SECRET_BETS,
    "kuhn": {"game": KUHN},
    "crazy eights": {"game": EIGHTS},
}
every_game = pytest.mark.parametrize("settings", GAMES.values(), ids=GAMES)


class Lottery(Game):
    """Two dice of 1,000 sides, so no survey meets the jackpot."""

    min_players = max_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.prize = table.counter("Prize")

    def turn(self, seat):
        moves = [Move("shrug"), Move("sigh")]
        if self.table.roll(1000) + self.table.roll(1000) == 2000:
            moves += [Move("claim", amount=amount) for amount in range(10, 50)]
        self.prize.set(self.table.ask(seat, moves).amount or 0)

    def result(self):
        return Result([0], [self.prize.value, 0])


def box_of(rules):
    return Box(rules.__name__.lower(), rules, [Card(name="Ace", count=3), Card(name="Two")])


def follow(game, *names):
    state = game.new_initial_state()
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


def states_of(game, seed=0):
    """Every state of one random game."""
    luck = random.Random(seed)
    state = game.new_initial_state()
    yield state
    while not state.is_terminal():
        state = state.child(luck.choice(state.legal_actions()))
        yield state


def decisions_of(game, seed=0):
    return [state for state in states_of(game, seed) if state.is_player_node()]
