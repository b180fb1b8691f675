"""Tables of games that have no bot of their own."""

import pytest

from tests.proof.playing import GAMES
from tests.web.clients import Player
from tests.web.hosting import until

pytestmark = pytest.mark.slow


def test_learned_is_offered_first_and_trains_while_the_table_plays(serve, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "1")
    server = serve(GAMES["draft"])
    offered = {game["id"]: game["bot"] for game in Player(server).http("GET", "games").json()["games"]}
    assert offered["draft"] == "learned"
    player = Player(server).create("draft", bots=["learned"])
    player.move(first_pick(player))
    until(lambda: list(server.data.glob("learned/*.npz")), 120)
    for _ in range(3):
        player.move(first_pick(player))
    assert "could not" not in server.output()


def test_a_table_and_its_hints_do_not_wait_for_a_long_training(serve, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "10000")
    server = serve(GAMES["roles"])
    player = Player(server).create("roles", bots=["learned"])
    player.wait(lambda: player.question)
    player.send("hint")
    player.move(player.expect("hint")["move"])
    player.wait(lambda: player.question)
    player.move()
    player.wait(lambda: any("mission had" in str(report) for report in player.log))
    assert not list(server.data.glob("learned/*"))


def test_a_hint_is_a_whole_pick(serve):
    player = Player(serve(GAMES["tricks"])).create("tricks", bots=["random"])
    player.wait(lambda: player.question)
    player.send("hint")
    two_cards = player.expect("hint")["move"]
    assert two_cards.count("[") == 2
    player.move(two_cards)


def first_pick(player):
    player.wait(lambda: player.question)
    pick = player.question["pick"]
    return f"{pick['verb']} [{pick['cards'][0]}]"
