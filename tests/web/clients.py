"""Players who speak the protocol without a browser."""

import json
import random
import secrets
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

from websockets.sync.client import connect


class Player:
    """Keeps the latest of what it has been told, and in `received` every byte of it."""

    connected = []

    def __init__(self, server, name="Host", url=None):
        self.server = server
        self.url = url or server.url
        self.name = name
        self.key = secrets.token_hex(24)
        self.received = []
        self.log = []
        self.id = self.table = self.you = self.picture = self.socket = None
        self._held = ExitStack()

    def http(self, method, path, body=None, **how):
        headers = {"Authorization": f"Bearer {self.key}", **how.pop("headers", {})}
        return self.server.http.request(method, f"{self.url}api/{path}", json=body, headers=headers, **how)

    def create(self, game=None, **wishes):
        """Make a table and go to it."""
        made = self.http("POST", "tables", {"game": game, "name": self.name, "pace": "instant", **wishes})
        assert made.status_code == 200, made.text
        return self.join(made.json()["id"])

    def dial(self, id=None, how=None, **hello):
        self.leave()
        self.id = id or self.id
        address = f"{self.url.replace('http', 'ws', 1)}api/tables/{self.id}/socket"
        how = {"max_size": None, "max_queue": None, "close_timeout": 0.2, "proxy": None, **(how or {})}
        self.socket = self._held.enter_context(connect(address, **how))
        Player.connected.append(self)
        self.send("hello", key=self.key, **hello)
        return self

    def join(self, id=None, **hello):
        self.dial(id, **hello).expect("welcome")
        return self

    def follow(self, link):
        """Open an invitation, or a link to a seat."""
        parts = urlsplit(link)
        return self.join(dict(parse_qsl(parts.query))["id"], **dict(parse_qsl(parts.fragment)))

    def accept(self, link):
        self.follow(link).send("sit", name=self.name)
        self.wait(lambda: self.seat >= 0)
        return self

    def leave(self):
        if self in Player.connected:
            Player.connected.remove(self)
        self._held.close()

    @property
    def seat(self):
        return self.you["seat"]

    @property
    def question(self):
        return self.picture and self.picture["question"]

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        self.received.append(self.socket.recv(timeout=120))
        message = json.loads(self.received[-1])
        if message["type"] in ("welcome", "table"):
            self.table, self.you = message["table"], message["you"]
        if message["type"] in ("welcome", "update"):
            self.picture = message["picture"]
            self.log = (self.log if message["type"] == "update" else []) + message["reports"]
        return message

    def expect(self, type):
        while (message := self.receive())["type"] != type:
            assert message["type"] not in ("refused", "end"), message
        return message

    def wait(self, condition):
        while not condition():
            message = self.receive()
            assert message["type"] not in ("refused", "end"), message

    def catch_up(self):
        self.send("ping")
        self.expect("pong")
        return self

    def link(self, type="invite", **fields):
        self.send(type, **fields)
        return self.expect("link")["url"]

    def refused(self, type, **fields):
        """The reason that the server gives for refusing this."""
        self.send(type, **fields)
        return self.expect("refused")["reason"]

    def move(self, name=None, luck=random):
        self.wait(lambda: self.question)
        name = name or luck.choice(self.question["moves"])["name"]
        self.send("move", number=self.question["number"], move=name)
        self.expect("ack")
        return name

    def play_out(self):
        """Play to the end, against bots."""
        while True:
            self.wait(lambda: self.question or self.table["status"] == "finished")
            if not self.question:
                return self
            self.move()


def gather(server, game, people, *, url=None, **wishes):
    """A game that has begun. The host is first in the list, wherever they sit."""
    host = Player(server, url=url).create(game, lobby=True, **wishes)
    link = host.link()
    players = [host, *(Player(server, f"Guest {number}", url).accept(link) for number in range(1, people))]
    host.send("start")
    for player in players:
        player.expect("welcome")
    return players


def next_to_move(players):
    """Whoever is asked next, once any bots have moved, or None if the game is over."""
    first = players[0].catch_up()
    seats = {player.seat: player for player in players}
    first.wait(lambda: first.picture["result"] or seats.keys() & set(first.picture["waiting"]))
    asked = [seats[seat] for seat in first.picture["waiting"] if seat in seats]
    return asked[0].catch_up() if asked else None
