"""No table is stranded, and whoever something is done to is told."""

import socket
import subprocess
from types import SimpleNamespace

import psutil
import pytest

from cardwright.web.http import links
from cardwright.web.server import _listen
from tests.web.clients import Player, gather, next_to_move

A_GUEST = {"Via": "a proxy"}


def notice(player):
    return (player.catch_up().you["notice"] or {}).get("text", "")


def finish(players):
    while mover := next_to_move(players):
        mover.move()
    players[0].send("rematch")
    return players[0].catch_up().table["rematch"]


def test_only_the_servers_owner_can_rescue_a_table_and_it_shows_them_no_hand(server):
    host, guest = gather(server, "run-fire", 2)
    owner = Player(server).join(host.id)
    assert guest.http("POST", f"tables/{host.id}/host", headers=A_GUEST).status_code == 403
    assert guest.http("GET", "other-tables", headers=A_GUEST).status_code == 403
    assert host.id in [table["id"] for table in owner.http("GET", "other-tables").json()["tables"]]
    host.leave()
    assert owner.http("POST", f"tables/{host.id}/host").status_code == 200
    assert owner.catch_up().you["host"] and not any(zone["cards"] for zone in owner.picture["zones"].values())
    assert "taken over from you" in notice(host.join()) and not host.you["host"]
    assert notice(guest) == ""


def test_a_host_hands_the_table_on_to_a_person(server):
    host, guest = gather(server, "run-fire", 2)
    assert "Only the table's host" in guest.refused("hand_on", seat=guest.seat)
    assert "Only a person" in host.refused("hand_on", seat=3 - host.seat - guest.seat)
    host.send("hand_on", seat=guest.seat)
    assert not host.catch_up().you["host"]
    assert "now the host" in notice(guest) and guest.you["host"]


def test_a_new_link_can_leave_the_player_seated_until_it_is_used(server):
    host, guest = gather(server, "run-fire", 2)
    seat = guest.seat
    host.link("reissue", seat=seat, keep=True)
    link = host.link("reissue", seat=seat, keep=True)
    guest.catch_up().move()
    assert Player(server).follow(link).seat == seat
    assert "another device" in notice(guest) and guest.seat == -1


def test_a_second_link_does_not_give_the_seat_to_a_bot(server):
    host, guest = gather(server, "run-fire", 2)
    seat = guest.seat
    for _ in range(2):
        host.link("reissue", seat=seat)
    assert not host.table["seats"][seat]["by_bot"]
    assert "new link to your seat" in notice(guest)


def test_a_friend_who_is_removed_is_told_and_a_person_has_the_better_right_to_a_name(server):
    host = Player(server, "Heron").create("run-fire", lobby=True)
    wren = Player(server, "wren").accept(host.link())
    names = [seat["name"] for seat in wren.table["seats"]]
    assert names[:2] == ["Heron", "wren"] and names[2].casefold() not in ("heron", "wren")
    host.send("reissue", seat=1)
    host.catch_up()
    assert "taken you out of your seat" in notice(wren)


def test_taking_over_seats_nobody_beside_a_bot_of_their_name_and_a_record_is_kept_once(server):
    ada = Player(server, "Ada").create("run-fire").play_out()
    finished, record = ada.id, ada.http("GET", f"tables/{ada.id}/record").json()
    assert ada.http("POST", "tables", {"record": record}).json()["id"] == finished
    other = Player(server)
    assert len({other.http("POST", "tables", {"record": record}).json()["id"] for _ in range(2)}) == 1
    names = [seat["name"] for seat in ada.create(table=finished, turn=1, seat=1).table["seats"]]
    assert names[1] == "Ada" and not names[0].startswith("Ada")


def test_a_rematch_starts_clean(server):
    players = host, lender, leaver = gather(server, "run-fire", 3, clock=3600)
    seats = [player.seat for player in players]
    host.send("hand_to_bot", seat=lender.seat)
    link = host.link("reissue", seat=leaver.seat)
    host.send("hand_to_bot", seat=seats[2])
    first, rematch = host.id, finish([host])

    host.join(rematch).move()
    assert not host.table["seats"][seats[1]]["by_bot"]
    assert host.dial().expect("welcome")["clock"] is None  # it would run only on one who has not come
    assert lender.dial(rematch).expect("welcome")["clock"] > 3590
    assert Player(server).follow(link).join(rematch).seat == seats[2]

    lender.join(first)
    assert host.http("DELETE", f"tables/{rematch}").status_code == 200
    assert lender.catch_up().table["rematch"] is None
    lender.send("rematch")
    assert lender.catch_up().table["rematch"] not in (None, rematch)


@pytest.mark.slow
def test_the_clocks_move_is_in_everyones_log_and_a_late_move_is_said_to_be_dropped(server):
    host, late = gather(server, "run-fire", 2, clock=5)
    late.leave()
    host.move()

    def said(player):
        return ["".join(part["text"] for part in report.get("words", [])) for report in player.log]

    host.wait(lambda: "Time ran out, so a bot moved for Guest 1." in said(host))
    assert "Time ran out, so a bot moved for you." in said(late.join())
    assert "Your time ran out" in notice(late)
    acks = []
    for card in ("Fire", "Run"):
        late.send("move", number=1, move=f"put down [{card}]")
        acks.append(late.expect("ack").get("dropped", False))
    assert sorted(acks) == [False, True]


def test_a_request_in_http_1_0_is_taken_to_be_forwarded(server):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"GET /api/games HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        assert b'"host":false' in line.makefile("rb").read()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6.")
def test_listening_everywhere_by_ipv6_takes_ipv4_too():
    with _listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


@pytest.mark.parametrize(
    ("system", "routes"),
    [
        (
            "win32",
            "Ziel  Maske  Gateway  Schnittstelle  Metrik\r\n"
            "   0.0.0.0   0.0.0.0   192.168.56.9   192.168.56.1   281\r\n"
            "   0.0.0.0   0.0.0.0   10.0.0.1   10.0.0.7   35\r\n",
        ),
        (
            "linux",
            "Other\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\nWi\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\n",
        ),
        ("darwin", "   route to: default\n    gateway: 10.0.0.1\n  interface: Wi\n"),
    ],
)
def test_a_link_takes_the_address_of_the_default_route(monkeypatch, system, routes):
    adapters = {"Other": "192.168.56.1", "Wi": "10.0.0.7"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=routes.encode()))
    monkeypatch.setattr(links, "sys", SimpleNamespace(platform=system))
    assert links.network_address() == "10.0.0.7"
