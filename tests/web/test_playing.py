import pytest

from tests.web.clients import Player


@pytest.mark.parametrize("game", ["gold-hat", "run-fire"])
def test_a_game_against_bots_is_played_to_its_end(server, game):
    player = Player(server).create(game).play_out()
    assert player.picture["result"]["story"]
    assert [seat["person"] for seat in player.table["seats"]].count(True) == 1
