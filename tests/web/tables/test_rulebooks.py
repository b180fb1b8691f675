"""Rulebooks on a server: who may bring one, and each table's own copy."""

import copy
import io
import shutil
import sqlite3
import zipfile
from contextlib import closing

import psutil
import pytest

from cardwright.library.folders import shipped
from tests.library.workbench import LOOP, SAMPLES, edit, line_of, market, zipped
from tests.web.clients import Player
from tests.web.hosting import Server, until
from tests.web.tables.test_own_games import games, write_game
from tests.web.workshop.designer import Designer

pytestmark = pytest.mark.slow

AS_A_GUEST = {"X-Forwarded-For": "a proxy"}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    market(folder / "market")
    with closing(Server(folder)) as server:
        server.folder = folder
        yield server
        assert "Traceback" not in server.output()


def record_of(player):
    return player.play_out().http("GET", f"tables/{player.id}/record").json()


def send(server, record, **how):
    return Player(server).http("POST", "tables", {"record": record}, **how)


def store_version(server):
    with closing(sqlite3.connect(server.data / "tables.sqlite")) as store:
        return store.execute("PRAGMA user_version").fetchone()[0]


def test_the_shelf_is_grouped_and_each_rulebook_has_its_page(desk):
    listed = [(id, game["group"]) for id, game in games(desk).items()]
    assert listed[:3] == [("gold-hat", "Start here"), ("run-fire", "Start here"), ("market", "Your games")]
    assert (games(desk)["eights"]["group"], games(desk)["eights"]["kind"]) == ("Traditional", "Shedding")
    assert "<h3>On your turn</h3>" in desk.get("api/games/market/rules").json()["html"]


def test_a_table_keeps_its_rulebook_through_an_edit_a_restart_and_the_loss_of_its_folder(serve, tmp_path):
    folder = market(tmp_path / "market")
    text = (folder / "rules.txt").read_text("utf-8")
    server = serve(cwd=tmp_path)
    Player(server).create("run-fire")
    assert store_version(server) == 2
    first, second = (Player(server).create("market") for _ in range(2))
    first.move()
    assert store_version(server) == 3

    edit(folder / "rules.txt", "Market Day", "Fair Day")
    edit(folder / "rules.txt", "draws 2 cards", "draws 4 cards")
    server.restart()
    assert "draws 4" in record_of(Player(server).create("market"))["rulebook"]
    assert "draws 2" in first.http("GET", f"tables/{first.id}/box").json()["rules"]
    assert not first.join().table["rules_changed"]
    assert record_of(first)["rulebook"] == text

    shutil.rmtree(folder)
    server.restart()
    assert record_of(second.join())["rulebook"] == text
    assert len(second.http("GET", f"tables/{second.id}/replay").json()["frames"]) > 2
    second.send("rematch")
    second.wait(lambda: second.table["rematch"])
    assert second.join(second.table["rematch"]).play_out().picture["result"]


def test_only_the_host_may_bring_a_rulebook_or_a_does_cell_that_is_new(desk):
    record = record_of(Player(desk).create("market"))
    recounted, reworded, errata = (copy.deepcopy(record) | {"steps": []} for _ in range(3))
    recounted["cards"][0]["count"] += 1
    reworded["rulebook"] += "\n# Mine\n"
    errata["cards"][0]["cells"]["does"] = "gain 5 Coins"
    stranger = reworded | {"game": "never-seen", "rulebook": record["rulebook"].replace("Market", "Far")}

    assert send(desk, record, headers=AS_A_GUEST).json()["status"] == "finished"
    assert send(desk, recounted, headers=AS_A_GUEST).status_code == 200
    for new in (reworded, errata, stranger):
        refusal = send(desk, new, headers=AS_A_GUEST)
        assert (refusal.status_code, "Only the host" in refusal.text) == (403, True)
        assert send(desk, new).status_code == 200
        assert send(desk, new, headers=AS_A_GUEST).status_code == 200  # it is no longer new

    host = Player(desk).create(record=stranger)
    assert host.table["title"] == "Far Day"
    assert {key: record_of(host)[key] for key in ("game", "rulebook")}.items() <= stranger.items()
    assert "never-seen" not in games(desk)


def test_only_the_host_may_add_a_pack_with_a_rulebook(serve):
    server, pack = serve(), (SAMPLES / "pack-2.cardwright").read_bytes()
    host = Player(server)
    assert host.http("POST", "packs", content=pack, headers=AS_A_GUEST).status_code == 403
    added = host.http("POST", "packs", content=pack).json()
    assert host.create(added["id"]).play_out().picture["result"]


@pytest.mark.parametrize("in_a_cell", [False, True])
def test_past_a_limit_only_that_table_stops_and_the_line_is_named(desk, cli, in_a_cell):
    name = f"loop-{in_a_cell:d}"
    folder = market(desk.folder / name, endless=not in_a_cell)
    if in_a_cell:
        (folder / "cards.csv").write_text(f'Name,Count,Does\nGoose,12,"{LOOP}"\n')
    until(lambda: name in games(desk))
    other, player = Player(desk).create("market"), Player(desk).create(name, lobby=True)
    player.send("start")
    player.wait(lambda: player.question or player.table["trouble"])
    if not player.table["trouble"]:
        player.refused("move", number=1, move=player.question["moves"][0]["name"])
    trouble = player.catch_up().table["trouble"]

    line = (
        'Row 2 (Goose), column "Does"'
        if in_a_cell
        else f"rules.txt, line {line_of(folder / 'rules.txt', LOOP)}"
    )
    assert ("a card's Does cell" if in_a_cell else line) in trouble
    assert "Goose" not in trouble and "deal a new game" in trouble
    assert f"{line}:\n    {LOOP}" in desk.output()
    assert line in cli("replay", desk.data / "crashes" / f"{player.id}.json", status=2).stderr
    assert other.play_out().picture["result"]


def test_the_host_is_told_every_mistake_and_a_guest_none(desk):
    rules = market(desk.folder / "typos") / "rules.txt"
    edit(rules, "draw 1 card", "drew 1 card")
    edit(rules, "most Coins", "most Coints")
    (problem,) = until(lambda: desk.get("api/games").json()["problems"])
    assert f"line {line_of(rules, 'drew')}" in problem and f"line {line_of(rules, 'Coints')}" in problem
    assert not desk.get("api/games", headers=AS_A_GUEST).json()["problems"]


def test_the_workshop_prints_a_rulebooks_game_and_compares_it_with_another_sheet(desk):
    host = Designer(desk)
    printed = host.run(kind="print", game="market")
    assert printed["state"] == "done", printed
    download = host.fetch(printed, printed["result"]["download"]).content
    assert "rules.pdf" in zipfile.ZipFile(io.BytesIO(download)).namelist()
    richer = host.upload("errata.csv", b"name,does\nTurnip,gain 3 Coins\n")
    compared = host.run(kind="compare", game="market", errata=richer["id"], games=200)
    assert compared["state"] == "done", compared


def test_one_worker_reads_all_the_shipped_rulebooks_and_only_when_they_are_wanted(serve):
    server = serve()
    assert psutil.Process(server.process.pid).children() == []
    until(lambda: shipped().keys() <= games(server).keys(), 90)
    assert len(psutil.Process(server.process.pid).children()) == 1
    assert not any(game["warnings"] for game in games(server).values())


def test_a_pack_takes_the_place_of_a_shipped_game_at_once(serve, tmp_path):
    files = {file.name: file.read_text("utf-8") for file in (SAMPLES / "market").iterdir()}
    pack = zipped(tmp_path / "mine.cardwright", files | {"pack.toml": 'format = 2\nname = "hearts"'})
    server = serve()
    until(lambda: "hearts" in games(server), 90)
    assert Player(server).http("POST", "packs", content=pack.read_bytes()).json()["id"] == "hearts"
    assert Player(server).create("hearts").table["title"] == "Market Day"


def test_a_users_game_keeps_its_name_and_its_tables_from_a_shipped_one(serve, tmp_path):
    write_game(tmp_path / "eights")
    server = serve(tmp_path / "eights")
    assert [game["title"] for id, game in games(server).items() if id.startswith("eights")] == ["Snap"]
    player = Player(server).create("eights")
    player.move("wait")

    server.args = []
    server.restart()
    assert games(server)["eights"]["group"] == "Traditional"
    player.join()
    while not player.catch_up().picture["result"]:
        if player.question:
            player.move("wait")
    assert "does not have" in send(server, record_of(player)).json()["error"]
