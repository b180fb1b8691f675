import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from cardwright.errors import InputError
from cardwright.library.opening import find_game
from cardwright.web.storage.store import VERSION, Store
from tests.web.clients import Player, gather, next_to_move
from tests.web.hosting import until

pytestmark = pytest.mark.slow


SAMPLES = Path(__file__).parent / "samples"
BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "tables.py"

# While a file named "full" exists, the system refuses to let the server write past the start of any file.
FILLABLE_DISK = """
import os, resource, signal
from cardwright.web.storage.store import Store
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
commit, usual = Store._commit, resource.getrlimit(resource.RLIMIT_FSIZE)
def commit_to_that_disk(self):
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, usual[1]) if (self.folder / "full").exists() else usual)
    commit(self)
Store._commit = commit_to_that_disk
"""


def change(data, script):
    with closing(sqlite3.connect(data / "tables.sqlite")) as db:
        db.executescript(script)


def test_after_a_kill_every_table_is_as_it_was_with_its_own_cards_and_bots_play_on(serve, tmp_path):
    sheet = Path(shutil.copy(find_game("run-fire").sheet(), tmp_path))
    server = serve("run-fire", "--cards", sheet, "--set", "coins=7")
    lobby = Player(server).create("gold-hat", lobby=True)
    link = lobby.link()
    players = gather(server, "run-fire", 3)
    for _ in range(8):
        next_to_move(players).move()
    before = [(player.seat, player.catch_up().picture, player.log) for player in players]
    with_bots = Player(server).create("run-fire", pace="slow")
    with_bots.move()

    server.kill()
    sheet.write_text("name,type,count\nBlaze,fire,12\nBolt,run,12\n")
    server.args = ["run-fire", "--cards", str(sheet)]
    server.start()

    assert [(player.join().seat, player.picture, player.log) for player in players] == before
    assert Player(server).accept(link).seat == 1
    with_bots.join().send("pace", pace="instant")
    assert with_bots.play_out().table["options"]["coins"] == 7
    assert "Blaze" in str(Player(server).create("run-fire").question)


def test_no_acknowledged_move_is_lost_to_a_kill_in_the_thick_of_play():
    command = [sys.executable, BENCHMARK, "--kills", "2", "--tables", "5", "--json"]
    figures = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert figures["acknowledged"] > 0
    assert (figures["lost"], figures["unopenable"]) == (0, 0)


def test_a_full_disk_refuses_the_move_tells_nobody_of_it_and_play_resumes_later(serve):
    server = serve(prelude=FILLABLE_DISK)
    host, guest = gather(server, "run-fire", 2, pace="slow")
    before = guest.picture
    (server.data / "full").touch()

    assert "disk is full" in host.refused("move", number=1, move="put down [Fire]")
    assert "disk is full" in guest.catch_up().table["trouble"]
    assert "disk is full" in guest.refused("sit", name="Renamed")
    assert host.http("POST", "tables", {"game": "run-fire"}).status_code == 507
    assert not any('"update"' in text for text in guest.received)
    assert guest.join().picture == before

    (server.data / "full").unlink()
    host.move("put down [Run]")
    host.wait(lambda: not host.table["trouble"])
    server.restart()
    assert host.seat not in host.join().picture["waiting"]


def test_a_damaged_table_stops_alone(serve):
    server = serve()
    damage = [
        "UPDATE tables SET plan = '{\"kit\":' WHERE id = '%s'",
        "UPDATE moves SET steps = 'null' WHERE table_id = '%s'",
        "UPDATE moves SET steps = replace(steps, 'put down', 'eat Secret') WHERE table_id = '%s'",
        "DELETE FROM moves WHERE place = 1 AND table_id = '%s'",
        "UPDATE tables SET plan = json_set(plan, '$.kit.deck', 'gone') WHERE id = '%s'",
        "UPDATE tables SET plan = json_remove(plan, '$.chairs[2]') WHERE id = '%s'",
    ]
    sound, *unlucky = [Player(server).create("run-fire") for _ in range(len(damage) + 1)]
    for player in (sound, *unlucky):
        player.move()
        player.move()
    server.kill()
    change(server.data, ";".join(how % player.id for how, player in zip(damage, unlucky, strict=True)))
    server.start()

    for player in unlucky:
        reason = player.dial().expect("end")["reason"]
        assert "damaged" in reason and "Secret" not in reason
        assert player.http("GET", "tables").status_code == 200
    assert sound.join().play_out().picture["result"]
    assert "Traceback" not in server.output()


def test_a_second_server_on_the_same_folder_bows_out(server, cli):
    player = Player(server).create("run-fire")
    second = cli("serve", "--no-browser", "--port", 0, "--data", server.data, status=2)
    assert server.url in second.stderr and "--data" in second.stderr
    player.move()


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_tables_saved_in_every_version_still_open(serve, tmp_path, version):
    change(tmp_path, (SAMPLES / f"tables-v{version}.sql").read_text(encoding="utf-8"))
    player = Player(serve(data=tmp_path))
    player.key = "the-key-of-the-sample-tables-host"
    tables = {table["status"]: table["id"] for table in player.http("GET", "tables").json()["tables"]}
    assert player.join(tables["lobby"]).you["host"]
    assert player.join(tables["finished"]).picture["result"]
    assert player.join(tables["playing"]).question["number"] == 4
    player.play_out()


@pytest.mark.parametrize("newer", [True, False])
def test_a_newer_or_unreadable_store_is_refused_and_left_alone(tmp_path, newer):
    store = tmp_path / "tables.sqlite"
    if newer:
        change(tmp_path, "PRAGMA user_version = 99")
    else:
        store.write_text("These are not tables." * 50)
    before = store.read_bytes()
    with pytest.raises(InputError, match="Update Cardwright" if newer else "left as it is"):
        Store(tmp_path)
    assert store.read_bytes() == before


def test_an_idle_table_leaves_memory_and_comes_back(serve):
    server = serve(prelude="from cardwright.web import limits; limits.IDLE_SECONDS = 0.05")
    idle, busy = (Player(server).create("run-fire", lobby=True) for _ in range(2))
    change(server.data, "UPDATE tables SET plan = json_set(plan, '$.pace', 'slow')")

    def pace_after_a_break():
        idle.leave()
        time.sleep(0.3)
        return idle.join().table["pace"]

    until(lambda: pace_after_a_break() == "slow")
    assert Player(server).join(busy.id).table["pace"] == "instant"
