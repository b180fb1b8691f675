"""Every kind of game goes on from the middle of a turn, after the server has been killed."""

import pytest

from cardwright import open_box
from tests.proof.playing import GAMES
from tests.web.clients import gather, next_to_move


def stop_in_mid_turn(players):
    """Just after a move that leaves its turn unfinished, or failing that at a later turn's question."""
    for _ in range(3):
        mover = next_to_move(players)
        turn = mover.picture["turn"]
        mover.move(mover.question["moves"][0]["name"])
        if mover.catch_up().picture["turn"] == turn:
            break
    return [(player.catch_up().picture, player.log) for player in players]


@pytest.mark.slow
def test_each_proof_game_stands_as_it_stood_and_goes_on(serve):
    server = serve(*GAMES.values())
    tables = {name: gather(server, name, open_box(folder).players) for name, folder in GAMES.items()}
    before = {name: stop_in_mid_turn(players) for name, players in tables.items()}
    server.restart()
    for name, players in tables.items():
        assert [(player.join().picture, player.log) for player in players] == before[name], name
        next_to_move(players).move()
