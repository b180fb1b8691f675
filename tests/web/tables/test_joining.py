from urllib.parse import urlsplit

import psutil
import pytest

from cardwright.web.http import links
from cardwright.web.keys import HostKey
from cardwright.web.settings import Settings
from cardwright.web.tables.seating import tidy_name
from tests.web.clients import Player, gather


def names(player):
    return [seat["name"] for seat in player.catch_up().table["seats"]]


def test_a_friend_follows_the_link_and_sits_and_bots_fill_the_rest(server):
    host = Player(server, "Ana").create("gold-hat", lobby=True, players=5)
    host.send("invite")
    invitation = host.expect("link")
    assert invitation["qr"].startswith("data:image/svg+xml")
    assert not invitation["reachable"] and "--host 0.0.0.0" in invitation["advice"]
    friend = Player(server, "Bo").accept(invitation["url"])
    host.send("start")
    friend.expect("welcome")
    assert friend.table["seats"][friend.seat]["name"] == "Bo"
    assert sum(seat["by_bot"] for seat in friend.table["seats"]) == 3


def test_an_invitation_grants_only_an_empty_seat_in_the_lobby(server):
    host = Player(server).create("run-fire", lobby=True)
    link = host.link()
    stranger = Player(server).join(host.id, invite="a-guess")
    assert not stranger.you["may_sit"]
    assert "invitation" in stranger.refused("sit", name="Eve")
    assert "Only the host and" in stranger.refused("invite")
    friend = Player(server).follow(link)
    assert "taken" in friend.refused("sit", name="Bo", seat=host.seat)
    host.send("start")
    friend.expect("welcome")
    assert "has begun" in friend.refused("sit", name="Bo")
    assert Player(server).join(host.id, claim=link.rpartition("=")[2]).seat == -1


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start", {}),
        ("set_up", {"players": 3}),
        ("clock", {"seconds": 5}),
        ("hand_to_bot", {"seat": 0}),
        ("take_back", {"seat": 0}),
        ("reissue", {"seat": 0}),
    ],
)
def test_a_guest_cannot_do_the_hosts_work(server, kind, fields):
    guest = Player(server).accept(Player(server).create("run-fire", lobby=True).link())
    assert "Only the table's host" in guest.refused(kind, **fields)


def test_the_host_sets_the_table_up_around_those_already_seated(server):
    host = Player(server).create("gold-hat", lobby=True, players=6)
    link = host.link()
    guests = [Player(server, "Guest").accept(link) for _ in range(4)]
    guests[0].send("sit", name="Far", seat=5)
    guests[0].catch_up()
    assert "5 people are seated" in host.refused("set_up", players=4)
    assert "wins_needed" in host.refused("set_up", options={"wins_needed": 0})
    host.send("set_up", players=5, options={"wins_needed": 2})
    host.send("set_up", skin="playing-cards")
    assert names(host) == ["Host", "Guest 2", "Guest 3", "Guest 4", "Far"]
    assert (host.table["options"]["wins_needed"], host.table["skin"]) == (2, "playing-cards")
    assert host.http("GET", f"tables/{host.id}/box").json()["legend"]
    assert "Every seat is taken" in Player(server).follow(link).refused("sit", name="Late")


def test_the_highest_roll_deals_and_the_dealers_left_plays_first(server):
    for _ in range(12):
        seating = Player(server).create("gold-hat", players=6, pace="slow").table["seating"]
        rolling = set(range(6))
        for throws in seating["rounds"]:
            assert {throw["seat"] for throw in throws} == rolling
            highest = max(sum(throw["dice"]) for throw in throws)
            rolling = {throw["seat"] for throw in throws if sum(throw["dice"]) == highest}
        assert rolling == {seating["dealer"]} == {5}


def test_the_host_says_who_is_tallest(server):
    host = Player(server, "Ana").create("run-fire", lobby=True)
    Player(server, "Bo").accept(host.link())
    assert "no seat 7" in host.refused("start", first=7)
    host.send("start", first=1)
    assert names(host) == ["Bo", "Wren", "Ana"]
    assert host.table["seating"]["question"] == "Who is tallest?"


def test_everyone_sees_who_is_away_and_they_come_back_to_the_same_game(server):
    host, guest, _ = gather(server, "run-fire", 3)
    guest.move()
    seat, picture, log = guest.seat, guest.picture, guest.log
    guest.leave()
    host.wait(lambda: host.table["seats"][seat]["away"])
    assert (guest.join().seat, guest.picture, guest.log) == (seat, picture, log)
    host.wait(lambda: not host.table["seats"][seat]["away"])


def test_a_seat_is_handed_to_a_bot_and_given_back(server):
    host, guest, third = gather(server, "run-fire", 3)
    host.send("hand_to_bot", seat=guest.seat)
    host.wait(lambda: guest.seat not in host.picture["waiting"])
    host.send("take_back", seat=guest.seat)
    host.move()
    third.move()
    guest.catch_up().wait(lambda: guest.question)
    assert guest.question["number"] == 2
    assert not guest.table["seats"][guest.seat]["by_bot"]


def test_a_reissued_seat_shuts_out_its_old_holder(server):
    host, guest = gather(server, "run-fire", 2)
    seat = guest.seat
    link = host.link("reissue", seat=seat)
    assert guest.catch_up().seat == -1 and guest.question is None
    assert "already have a seat" in host.follow(link).expect("refused")["reason"]
    newcomer = Player(server).follow(link)
    assert newcomer.seat == seat
    newcomer.move()


def test_a_seat_moves_to_another_device_once_and_takes_the_hosts_role_along(server):
    laptop = Player(server).create("run-fire")
    link = laptop.link("move_seat")
    assert laptop.seat == 0
    phone = Player(server).follow(link)
    assert (phone.seat, phone.you["host"]) == (0, True)
    assert (laptop.catch_up().seat, laptop.you["host"]) == (-1, False)
    assert "has been used" in Player(server).follow(link).expect("refused")["reason"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana\n Maria ", "Ana Maria"),
        ("<b>Bo</b>", "<b>Bo</b>"),
        ("\u202eAna\x1b[2J", "Ana[2J"),
        ("👩\u200d🚒 Zoe\u0308", "👩\u200d🚒 Zoë"),
        ("x" * 99, "x" * 24),
    ],
)
def test_a_name_is_one_short_line_of_text(typed, kept):
    assert tidy_name(typed) == kept


def test_a_name_is_never_read_as_part_of_a_sentence(server):
    player = Player(server, "{card} <i>").create("run-fire")
    onlooker = Player(server).join(player.id)
    player.move()
    parts = [part for report in onlooker.catch_up().log for part in report.get("words", [])]
    assert {"text": "{card} <i>", "seat": 0} in parts


def test_a_link_shows_an_address_that_others_can_reach(tmp_path):
    def address(seen_at="http://localhost:9/", **how):
        return links.shared_url(Settings(tmp_path, str, HostKey(tmp_path), port=9, **how), seen_at)

    assert address() == ""
    assert address(url="https://example.org/cards/") == "https://example.org/cards/"
    assert address(host="192.168.1.5") == "http://192.168.1.5:9/"
    assert address("http://den.local:9/", host="0.0.0.0") == "http://den.local:9/"
    own = {each.address for addresses in psutil.net_if_addrs().values() for each in addresses}
    assert urlsplit(address(host="0.0.0.0")).hostname in {None, *own} - {"127.0.0.1"}
