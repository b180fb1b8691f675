import time

import psutil
import pytest

from cardwright.web.tables.autoplay import LONGEST_PAUSE, pause_after
from tests.web.clients import Player, gather, next_to_move
from tests.web.hosting import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", ["gold-hat", "run-fire"])
def test_a_game_against_bots_is_played_to_its_end(server, game):
    player = Player(server).create(game).play_out()
    assert player.picture["result"]["story"]
    assert [seat["person"] for seat in player.table["seats"]].count(True) == 1


@pytest.mark.parametrize(
    ("number", "move", "reason"),
    [
        (1, "bet on [Fire] 3", "is not allowed now"),
        (1, "[[[", "That is not a move"),
        (1, "", "That is not a move"),
        (2, "put down [Fire]", "not your move"),
        (0, "put down [Fire]", "number"),
        ("1", "put down [Fire]", "number"),
        (1, None, "move"),
    ],
)
def test_a_bad_move_gets_a_reason_and_changes_nothing(server, number, move, reason):
    host, *_ = gather(server, "run-fire", 3)
    before = host.picture
    assert reason in host.refused("move", number=number, move=move)
    assert host.join().picture == before


@pytest.mark.parametrize("text", ["", "{", "[]", "null", '{"type": "shuffle"}', b"\xff", "[" * 10_000])
def test_what_is_not_a_message_is_refused_and_the_line_stays_open(server, text):
    player = Player(server).create("run-fire")
    player.socket.send(text)
    assert "cannot be read" in player.expect("refused")["reason"]
    player.move()


def test_a_repeated_move_is_acknowledged_and_has_no_effect(server):
    player = Player(server).create("run-fire")
    player.move("put down [Fire]")
    player.wait(lambda: player.question)
    before, log = player.picture, player.log
    for again in ("put down [Fire]", player.question["moves"][0]["name"]):
        player.send("move", number=1, move=again)
        assert player.expect("ack")["number"] == 1
    assert (player.join().picture, player.log) == (before, log)


def test_nobody_moves_out_of_turn_or_without_a_seat(server):
    host, *_ = gather(server, "run-fire", 3)
    host.move()
    assert "not your move" in host.refused("move", number=2, move="put down [Fire]")
    assert "no seat" in Player(server).join(host.id).refused("move", number=1, move="put down [Fire]")


def test_bots_wait_to_be_watched_until_the_pace_is_raised(server):
    player = Player(server).create("run-fire", pace="slow")
    assert player.catch_up().picture["waiting"] == [0, 1, 2]
    player.send("pace", pace="instant")
    player.wait(lambda: player.picture["waiting"] == [player.seat])


def test_bots_wait_longer_when_there_is_more_to_watch():
    assert pause_after(0) < pause_after(2) < LONGEST_PAUSE
    assert pause_after(50) == LONGEST_PAUSE


def test_the_turn_clock_moves_for_the_absent_but_not_at_an_empty_table(server):
    (deserter,) = gather(server, "run-fire", 1, clock=5)
    deserter.leave()
    time.sleep(0.5)  # so that its clock, were it running, would ring first
    host, guest = gather(server, "run-fire", 2, clock=5)
    guest.leave()
    host.move()
    assert 0 < host.dial().expect("welcome")["clock"] <= 5
    host.wait(lambda: any(report["kind"] == "deal" for report in host.log))
    assert deserter.join().question["number"] == 1
    assert not guest.join().table["seats"][guest.seat]["by_bot"]


def test_bots_can_play_the_opening(server):
    player = Player(server).create("gold-hat", skip=12, pace="slow")
    assert player.picture["turn"] >= 13
    assert Player(server).create("run-fire", skip=99, pace="slow").picture["turn"] == 3


def test_slow_bots_think_in_workers_that_die_with_the_server(serve):
    server = serve("run-fire", "--bots", "search:20")
    players = gather(server, "run-fire", 2)
    asker = next_to_move(players)
    asker.send("hint")
    hint = asker.expect("hint")
    assert hint["number"] == 1
    assert (hint["move"], hint["label"]) in [
        (move["name"], move["label"]) for move in asker.question["moves"]
    ]
    while mover := next_to_move(players):
        mover.move()
    assert "your move" in asker.refused("hint")

    workers = psutil.Process(server.process.pid).children()
    assert workers
    server.kill()
    until(lambda: not any(map(_alive, workers)))


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
