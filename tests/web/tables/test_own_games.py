"""Games from folders and packs, sound and broken."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial

import httpx
import pytest

from cardwright.errors import InputError
from cardwright.library.boxes import fill_box
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.games.offers import Defaults
from cardwright.web.keys import HostKey
from cardwright.web.server import serve as start_serving
from tests.terminal import refused
from tests.web.clients import Player
from tests.web.hosting import Server, until

pytestmark = pytest.mark.slow


RULES = """
from cardwright import Bot, Game, Move, Result

class Snap(Game):
    title = "Snap"
    usual_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)

    def turn(self, seat):
        verb = self.table.ask(seat, [Move(verb) for verb in ("wait", "crash", "spin", "quit", "dither")]).verb
        if verb == "crash":
            raise KeyError("the top card is the Queen")
        if verb == "quit":
            raise SystemExit
        while verb == "spin":
            pass
        while verb == "dither":
            self.table.roll()

    def result(self):
        return Result([0], [1, 0]) if self.table.turn == 6 else None

class Patient(Bot):
    name = "sensible"

    def choose(self, view, moves, luck):
        return moves[0]

class Clumsy(Bot):
    name = "clumsy"

    def choose(self, view, moves, luck):
        return moves[99]
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def write_game(folder, rules=RULES):
    folder.mkdir()
    (folder / "rules.py").write_text(rules)
    (folder / "cards.csv").write_text("name,count,art\nQueen,2,queen.svg\nKing,2,../outside.svg\n")
    (folder / "queen.svg").write_text(PICTURE)
    (folder / "rules.md").write_text(
        "# Snap\n\n<script>x</script> [Go](javascript:x)\n\n| a |\n|---|\n| b |\n"
    )


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A server started in a folder that holds a game, a broken game and something else's rules.py."""
    folder = tmp_path_factory.mktemp("desk")
    write_game(folder / "snap")
    write_game(folder / "typo", RULES + "\noops(")
    write_game(folder / "tax", "open('ran', 'w')")
    (folder / "outside.svg").write_text(PICTURE)
    server = Server(folder, limits={"RULES_SECONDS": 2})
    yield server
    server.close()


def games(server):
    return {game["id"]: game for game in server.get("api/games").json()["games"]}


def test_games_in_the_current_folder_are_listed_and_nothing_else_is_run(desk):
    assert {"gold-hat", "run-fire", "snap"} <= games(desk).keys()
    (problem,) = desk.get("api/games").json()["problems"]
    assert "typo" in problem and "line" in problem
    assert not (desk.data.parent / "ran").exists()


def test_a_rules_page_and_a_picture_can_run_no_script(desk):
    html = desk.get("api/games/snap/rules").json()["html"]
    assert "<table>" in html and "<script" not in html and "href" not in html
    queen, king = games(desk)["snap"]["samples"]
    assert king["art"] == ""
    picture = desk.get(queen["art"])
    assert picture.text == PICTURE and "sandbox" in picture.headers["content-security-policy"]
    assert desk.get("art/queen.svg").status_code == 404


@pytest.mark.parametrize(
    ("move", "reason"),
    [("crash", "KeyError"), ("spin", "without end"), ("quit", "SystemExit"), ("dither", "code")],
)
def test_a_failure_in_the_rules_stops_that_table_alone(desk, move, reason):
    neighbour, player = Player(desk).create("run-fire"), Player(desk).create("snap")
    player.wait(lambda: player.question)
    before = player.picture
    assert reason in player.refused("move", number=1, move=move)
    assert player.table["status"] == "stopped" and "every move so far is saved" in player.table["trouble"]
    assert "stopped" in player.refused("move", number=1, move="wait")
    assert player.join().picture == before
    assert "Queen" not in "".join(player.received)
    assert re.search(r"rules\.py, line \d+", desk.output())
    assert move in (desk.data / "crashes" / f"{player.id}.json").read_text()
    neighbour.move()


def test_a_failure_in_a_bot_stops_its_table(desk):
    player = Player(desk).create("snap", bots=["clumsy"], watch=True)
    player.wait(lambda: player.table["status"] == "stopped")
    assert "IndexError" in player.table["trouble"]


def test_a_named_folder_comes_first_and_its_stopped_table_goes_on_once_mended(serve, tmp_path):
    write_game(tmp_path / "snap")
    server = serve(tmp_path / "snap")
    assert next(iter(games(server))) == "snap"
    player = Player(server).create("snap")
    player.wait(lambda: player.question)
    player.refused("move", number=1, move="crash")

    (tmp_path / "snap" / "rules.py").write_text(RULES.replace("raise KeyError", "str"))
    (tmp_path / "snap" / "cards.csv").write_text("name\nAce\n")
    until(lambda: games(server)["snap"]["samples"][0]["name"] == "Ace")
    server.restart()
    player.join().move("crash")
    assert list(server.get(f"api/tables/{player.id}/box").json()["faces"]) == ["Queen", "King"]


def test_house_rules_are_saved_by_the_host_and_offered_in_the_lobby(desk):
    host = Player(desk)
    rules = {"name": "Poor", "options": {"coins": 3}}
    assert host.http("POST", "games/run-fire/house-rules", rules, headers={"Via": "x"}).status_code == 403
    assert host.http("POST", "games/run-fire/house-rules", rules).status_code == 200
    assert "Poor" in [each["name"] for each in games(desk)["run-fire"]["house_rules"]]
    assert host.create("run-fire", house_rules="Poor", lobby=True).table["options"]["coins"] == 3
    host.send("set_up", house_rules="")
    assert host.catch_up().table["options"]["coins"] == 10


def test_a_pack_of_cards_is_played_and_one_with_code_is_refused(desk, cli, tmp_path):
    (tmp_path / "flood.csv").write_text("name,type,count\nBail,fire,11\nSwim,run,11\n")
    cli("pack", "run-fire", "--cards", tmp_path / "flood.csv", "--name", "Flood", "--out", tmp_path / "cards")
    cli("pack", desk.data.parent / "snap", "--out", tmp_path / "code")
    host = Player(desk)

    def send(folder):
        return host.http("POST", "packs", content=next((tmp_path / folder).glob("*.cardwright")).read_bytes())

    assert "--trust" in send("code").json()["error"]
    assert host.http("POST", "packs", content=b"not a pack").status_code == 400
    host.create(send("cards").json()["id"])
    assert host.table["title"] == "Flood"
    host.move("put down [Swim]")


def test_flags_go_to_the_games_that_can_take_them(tmp_path):
    def library(**options):
        return Catalogue(tmp_path, tmp_path, [], Defaults(partial(fill_box, options=options), "cautious"))

    with closing(library(coins=4)) as catalogue:
        offers = catalogue.offers
    assert next(iter(offers)) == "run-fire"
    assert offers["run-fire"].usual.kit.options["coins"] == 4
    assert (offers["run-fire"].bots[0], offers["gold-hat"].bots[0]) == ("cautious", "sensible")
    with pytest.raises(InputError, match="No game can be played that way"):
        library(colour="red")


def test_a_bad_address_or_a_taken_port_is_named(tmp_path):
    catalogue = Catalogue(tmp_path, tmp_path, [], Defaults())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for url, reason in [("example.org", "https://example.org/cards/"), ("", "is in use")]:
            with refused(reason):
                start_serving(catalogue, "127.0.0.1", taken.getsockname()[1], url, str, print)


def test_the_bare_command_finds_a_port_opens_a_browser_and_stops_quietly(tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser), "CARDWRIGHT_DATA": str(tmp_path / "data")}
    how = {"env": environment, "cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "cardwright"], text=True, **how) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            assert httpx.get(url, trust_env=False, timeout=60).status_code == 200
            until(lambda: opened.exists() and opened.read_text().strip())
            assert opened.read_text().strip() == f"{url}#host={HostKey(tmp_path / 'data').secret}"
            process.send_signal(signal.SIGINT)
            assert (process.communicate()[1], process.returncode) == ("", 0)
        finally:
            process.kill()
