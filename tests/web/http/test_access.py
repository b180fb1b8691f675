import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardwright.web import limits
from tests.web.clients import Player, gather

FEW = """
from cardwright.web import limits
limits.MOST_SPECTATORS = limits.MOST_TABS = limits.MOST_OPEN_TABLES = 2
limits.MOST_CONNECTIONS = limits.MOST_STORED_TABLES = 6
limits.TABLE_BURST, limits.TABLES_A_SECOND = 1, 0.001
"""

# Small buffers, so that a reader who has stopped shows after a few messages, not thousands.
IMPATIENT = """
import socket
from cardwright.web import limits, server
limits.MOST_UNSENT, limits.MESSAGE_BURST = 20, 10_000
listen = server._listen
def listen_with_a_small_buffer(*where):
    listener = listen(*where)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return listener
server._listen = listen_with_a_small_buffer
"""


@pytest.mark.slow
@pytest.mark.parametrize("path", ["", "table", "replay", "static/connection.js", "api/games", "nothing"])
def test_every_response_carries_the_content_security_policy(server, path):
    response = server.get(path)
    assert response.status_code == (404 if path == "nothing" else 200)
    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert response.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "[oops"])
def test_a_name_that_is_not_the_servers_is_refused(server, host):
    assert server.get("", headers={"Host": host}).status_code == 403
    assert server.get("", headers={"Host": f"localhost:{server.port}"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_is_refused(server, origin):
    player = Player(server).create("run-fire")
    assert player.http("POST", "tables", {"game": "run-fire"}, headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus):
        player.dial(how={"origin": origin})
    player.dial(how={"origin": server.url.rstrip("/")}).expect("welcome")


def test_a_key_must_be_too_long_to_guess(server):
    player = Player(server).create("run-fire")
    player.key = "short"
    assert player.http("GET", "tables").status_code == 401
    reason = player.dial().expect("end")["reason"]
    assert "key" in reason and "short" not in reason


def test_on_a_private_server_this_computer_is_the_host_unless_it_is_relaying(server):
    assert server.get("api/games").json()["host"]
    relayed = {"X-Forwarded-For": "192.0.2.7"}
    assert not server.get("api/games", headers=relayed).json()["host"]
    assert Player(server).http("POST", "packs", headers=relayed).status_code == 403


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ({}, "Give one of"),
        ({"game": "gold-cat"}, 'Did you mean "gold-hat"'),
        ({"game": "../games/gold_hat"}, "There is no game"),
        ({"game": "gold-hat", "players": 99}, "not 99"),
        ({"game": "gold-hat", "options": {"wins": 1}}, "no option"),
        ({"game": "gold-hat", "bots": ["search:1000000"]}, "no bot"),
        ({"game": "gold-hat", "skin": "cards.csv"}, "no skin"),
        ({"game": "gold-hat", "seat": 9}, "no seat 9"),
        ({"game": "gold-hat", "clock": 1}, "clock"),
        ({"game": "gold-hat", "colour": "red"}, "colour"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_its_cause(server, wishes, reason):
    player = Player(server)
    answer = player.http("POST", "tables", wishes)
    assert answer.status_code == 400 and reason in answer.json()["error"]
    assert player.http("GET", "tables").json()["tables"] == []


def test_oversized_bodies_and_messages_are_refused(server):
    player = Player(server).create("run-fire")
    unmeasured = iter([b" " * limits.LARGEST_BODY, b" "])
    assert player.http("POST", "games/run-fire/house-rules", content=unmeasured).status_code == 413
    too_big = player.http("POST", "tables", content=b" " * (limits.LARGEST_RECORD + 1))
    assert (too_big.status_code, too_big.json()) == (
        413,
        {"error": "That is too big to send: the limit is 5 MB."},
    )
    player.send("sit", name="x" * limits.LARGEST_MESSAGE)
    with pytest.raises(ConnectionClosed, match="1009"):
        player.expect("refused")
    player.join().move()


def test_a_connection_cut_with_news_on_its_way_is_no_error(serve):
    server = serve()
    player = Player(server).create("run-fire")
    for _ in range(30):
        player.dial()
        player.send("sit", name="x" * limits.LARGEST_MESSAGE)
        with pytest.raises(ConnectionClosed):
            player.expect("refused")
    player.join().move()
    assert "failed" not in server.output()


def test_an_allowance_gives_a_burst_and_then_a_steady_rate():
    allowance = limits.Allowance(rate=10, burst=2)
    assert [allowance.take(5.0) for _ in range(3)] == [0, 0, pytest.approx(0.1)]
    assert [allowance.take(5.15) for _ in range(2)] == [0, pytest.approx(0.05)]


def test_each_limit_is_refused_in_words_and_spectators_never_crowd_out_a_player(serve):
    server = serve(prelude=FEW)
    host = Player(server).create("run-fire")
    for _ in range(2):
        Player(server).join(host.id)
    assert "2 spectators" in Player(server).dial(host.id).expect("end")["reason"]
    tabs = [Player(server), Player(server)]
    for tab in tabs:
        tab.key = host.key
        tab.join(host.id)
    assert "too many of your tabs" in host.expect("end")["reason"]
    tabs[1].move()

    def make(**how):
        return host.http("POST", "tables", {"game": "run-fire"}, **how)

    second = Player(server).create("run-fire")
    assert "as many tables" in server.get(f"api/tables/{make().json()['id']}/box").json()["error"]
    Player(server).join(second.id)
    assert "as many connections" in Player(server).dial(second.id).expect("end")["reason"]
    assert [make(headers={"Via": "a proxy"}).status_code for _ in range(2)] == [200, 429]
    assert [make().status_code for _ in range(3)] == [200, 200, 507]


@pytest.mark.slow
def test_a_client_that_stops_reading_is_cut_off_and_holds_up_nobody(serve):
    server = serve(prelude=IMPATIENT)
    host, slow = gather(server, "run-fire", 2)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    slow.dial(how={"sock": narrow, "max_queue": 1}).expect("welcome")
    host.catch_up()
    for _ in range(1000):
        host.send("pace", pace="instant")
        if host.expect("table")["table"]["seats"][slow.seat]["away"]:
            break
    assert host.table["seats"][slow.seat]["away"]
    slow.join().move()
