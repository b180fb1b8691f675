import pytest

from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import VERSION, Record
from cardwright.library.specs import reopen
from tests.web.clients import Player, gather, next_to_move


@pytest.fixture(scope="module")
def finished(server):
    return Player(server, "Ana").create("run-fire").play_out()


def record_of(player):
    return player.http("GET", f"tables/{player.id}/record")


def test_nothing_that_shows_hands_is_served_before_the_end(server):
    player = Player(server).create("run-fire")
    assert record_of(player).status_code == 409
    assert player.http("GET", f"tables/{player.id}/replay?seat=-2").status_code == 409
    assert player.http("POST", "tables", {"table": player.id, "turn": 1}).status_code == 409
    assert "when the game is over" in player.refused("rematch")


def test_the_record_replays_to_the_same_result(finished, cli, tmp_path):
    download = record_of(finished)
    assert download.headers["content-disposition"].startswith('attachment; filename="run-fire-')
    record = Record.from_bytes(download.content)
    assert LiveGame(reopen(record.spec), record.steps).result.scores == finished.picture["result"]["scores"]
    (tmp_path / "game.json").write_bytes(download.content)
    assert "Ana" in cli("replay", tmp_path / "game.json", input="").stdout


def test_a_replay_shows_what_one_seat_saw_or_every_hand(finished):
    def frames(seat):
        return finished.http("GET", f"tables/{finished.id}/replay?seat={seat}").json()["frames"]

    own, everything = frames(finished.seat), frames(-2)
    assert len(own) == 1 + 18
    assert [report for frame in own for report in frame["reports"]] == finished.log
    assert own[-1]["picture"] == finished.picture

    def open_hands(frame):
        return sum(bool(zone["cards"]) for id, zone in frame["picture"]["zones"].items() if "Hand" in id)

    assert (open_hands(own[5]), open_hands(everything[5])) == (1, 3)
    for seat in ("3", "x"):
        assert finished.http("GET", f"tables/{finished.id}/replay?seat={seat}").status_code == 400


@pytest.mark.parametrize("source", ["table", "record"])
def test_a_recorded_game_is_taken_over_at_any_turn(server, finished, source):
    record = record_of(finished).json()
    given = {"table": finished.id} if source == "table" else {"record": record}
    heir = Player(server, "Cy").create(**given, turn=3, seat=1)
    assert (heir.picture["turn"], heir.seat, heir.question["number"]) == (3, 1, 5)
    steps = record_of(heir.play_out()).json()["steps"]
    assert steps[:16] == record["steps"][:16]


def test_a_record_that_is_sent_in_can_be_replayed(server, finished):
    made = Player(server).http("POST", "tables", {"record": record_of(finished).json()}).json()
    assert made["status"] == "finished"
    assert server.get(f"api/tables/{made['id']}/replay").json()["names"][0] == "Ana"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "../examples/crazy_eights"}, "does not have"),
        ({"version": VERSION + 1}, "Update Cardwright"),
        ({"rules_version": 99}, "version 99"),
        ({"steps": ["0: fly"]}, "Step 1"),
        ({"steps": ["d6: 1"] * 50_001}, "too long"),
        ({"cards": []}, "needs two rows"),
        ({"players": 10**9, "names": []}, "exactly 3"),
        ({"options": {"coins": []}}, "whole number"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(server, finished, change, reason):
    answer = Player(server).http("POST", "tables", {"record": record_of(finished).json() | change})
    assert answer.status_code == 400 and reason in answer.json()["error"]


def test_a_rematch_keeps_the_seats_and_there_is_only_one(server):
    players = gather(server, "run-fire", 2, options={"coins": 4})
    while mover := next_to_move(players):
        mover.move()
    for player in players:
        player.send("rematch")
    (rematch,) = {player.catch_up().table["rematch"] for player in players}
    for player in players:
        seat = player.seat
        assert player.join(rematch).seat == seat
        assert (player.table["status"], player.table["options"]["coins"]) == ("playing", 4)


def test_a_player_has_a_list_of_their_own_tables_and_the_host_can_delete_one(server):
    host, guest = gather(server, "run-fire", 2)
    first = host.id
    guest.move()
    host.create("gold-hat", lobby=True)

    def listed(player):
        tables = player.http("GET", "tables").json()["tables"]
        return [(table["title"], table["status"], table["your_move"]) for table in tables]

    assert sorted(listed(host)) == [("Gold Hat", "lobby", False), ("Run! Fire!", "playing", True)]
    assert listed(guest) == [("Run! Fire!", "playing", False)]
    assert guest.http("DELETE", f"tables/{first}").status_code == 403
    assert host.http("DELETE", f"tables/{first}").status_code == 200
    assert "deleted" in guest.expect("end")["reason"]
    assert listed(guest) == []
    assert "no such table" in guest.dial().expect("end")["reason"]
