"""A free table through a real server."""

import json
import random
import re

import pytest

from tests.docs.manual import page
from tests.free.tables import anything
from tests.web.clients import Player, gather
from tests.web.test_protocol_page import fields

pytestmark = pytest.mark.slow


def send(player, do, **more):
    player.send("move", number=player.question["number"], move=json.dumps({"do": do, **more}))


def outcome(player):
    while (message := player.receive())["type"] not in ("ack", "refused"):
        pass
    return message["type"]


def pile(player, name, owner=None):
    return next(
        each for each in player.picture["free"]["piles"] if (each["name"], each["owner"]) == (name, owner)
    )


def hand(player):
    return {card["card"] for card in pile(player, "hand", player.seat)["cards"]}


def told_of(player):
    return set(re.findall(r"Beast\d+x", "".join(player.received)))


def test_friends_act_at_once_keep_their_secrets_and_outlast_a_kill(serve, tmp_path):
    (tmp_path / "night").mkdir()
    (tmp_path / "night/cards.csv").write_text("Name,Count\n" + "".join(f"Beast{n}x,1\n" for n in range(40)))
    server = serve(cwd=tmp_path)
    ann, bo = gather(server, "night", 2, players=3, clock=5)
    watcher = Player(server).join(ann.id)
    assert ann.table["free"]
    assert "needs rules" in ann.refused("hint")
    assert "no seat" in watcher.refused("move", number=1, move='{"do": "roll"}')

    deck = pile(ann, "Deck")["id"]
    for player in (ann, bo):
        send(player, "move", pile=deck, top=3, to=pile(player, "hand", player.seat)["id"])
    assert [outcome(ann), outcome(bo)] == ["ack", "ack"]
    send(ann.catch_up(), "move", pile=pile(ann, "hand", ann.seat)["id"], top=1, up=False)
    held = hand(ann)
    assert outcome(ann) == "ack"
    send(bo.catch_up(), "look", pile=pile(bo, "hand", ann.seat)["id"])
    assert outcome(bo) == "refused"

    everyone = [player.catch_up() for player in (ann, bo, watcher)]
    before = [(player.picture, player.log) for player in everyone]
    server.restart()
    assert [(player.join().picture, player.log) for player in everyone] == before
    assert [told_of(player) for player in everyone] == [held, hand(bo), set()]
    assert len(held | hand(bo)) == 6
    assert watcher.http("GET", f"tables/{ann.id}/record").status_code == 409

    assert not watcher.you["may_sit"]
    cy = Player(server, "Cy").accept(ann.link())
    assert (cy.seat, hand(cy), told_of(cy)) == (2, set(), set())

    luck = random.Random(1)
    for _ in range(60):
        player = luck.choice([ann, bo, cy]).catch_up()
        send(player, **anything(luck, player.picture, 3))
        outcome(player)

    send(ann.catch_up(), "end", winners=[1])
    ann.wait(lambda: ann.table["status"] == "finished")
    frames = ann.http("GET", f"tables/{ann.id}/replay?seat={ann.seat}").json()["frames"]
    assert [report for frame in frames for report in frame["reports"]] == ann.log
    record = ann.http("GET", f"tables/{ann.id}/record").json()
    later = Player(server).create(record=record, turn=3)
    assert pile(later, "Deck")["count"] == 34

    pictures = [each["picture"] for each in map(json.loads, ann.received) if each.get("picture")]
    named = set(re.findall(r"`(\w+)`", page("protocol.md")))
    assert fields(pictures, maps={"marks"}) - named == set()
    assert "Traceback" not in server.output()
