"""No game holds up another, and what was played opens again whatever happens to its rules."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from PIL import Image

from tests.web.clients import Player, gather
from tests.web.hosting import Server, until

pytestmark = pytest.mark.slow

RULES = """
import pathlib, time
from cardwright import Game, Move, Result

def spin_while(name):
    while pathlib.Path(__file__).parents[1].joinpath(name).exists():
        time.sleep(0.01)

class Count(Game):
    usual_players = min_players = 1

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)

    def setup(self):
        pass

    def turn(self, seat):
        verb = self.table.ask(seat, [Move(verb) for verb in ("wait", "dawdle", "cling", "grind")]).verb
        if verb == "dawdle":
            time.sleep(0.25)
        if verb == "grind":
            sum(range(10**15))  # inside C
        while verb == "cling":  # to life
            try:
                while True:
                    time.sleep(0.01)
            except:
                pass

    def result(self):
        return Result([0], [7]) if self.table.turn == TURNS else None

TURNS = 20
"""
SHORT = RULES.replace("TURNS = 20", "TURNS = 2")
IMPATIENT = {"RULES_SECONDS": 1.5, "GRACE_SECONDS": 0.5, "OPENING_SECONDS": 3, "IDLE_SECONDS": 0.2}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("désk"), limits=IMPATIENT)) as server:
        yield server
        assert "Traceback" not in server.output(), server.output()


def write(server, name, rules=RULES):
    folder = server.data.parent / name
    folder.mkdir(exist_ok=True)
    (folder / "cards.csv").write_text("name,count\nQueen,2\n")
    (folder / "rules.py").write_text(rules)
    return folder


def shelf(server):
    return server.get("api/games").json()


def sit_at(server, name, rules=RULES):
    write(server, name, rules)
    until(lambda: name in [game["id"] for game in shelf(server)["games"]])
    return Player(server).create(name)


def put_away(player):
    """Leave until the table is out of memory, which shows in a change made behind its back."""
    pace = "slow" if player.table["pace"] == "instant" else "instant"
    with closing(sqlite3.connect(player.server.data / "tables.sqlite")) as db, db:
        db.execute("UPDATE tables SET plan = json_set(plan, '$.pace', ?) WHERE id = ?", (pace, player.id))

    def is_read_afresh():
        player.leave()
        time.sleep(0.6)
        return player.join().table["pace"] == pace

    until(is_read_afresh)
    return player


def line_of(words, rules=RULES):
    return next(number for number, line in enumerate(rules.splitlines(), 1) if words in line)


@pytest.mark.parametrize(("move", "loop"), [("cling", "while "), ("grind", "inside C")])
def test_a_loop_that_cannot_be_interrupted_stops_its_table_alone_and_is_named(desk, move, loop):
    player, sibling = sit_at(desk, move), Player(desk).create(move)
    sibling.move("wait")
    player.send("move", number=1, move=move)
    Player(desk).create("run-fire").move()
    assert "without end" in player.expect("refused")["reason"]
    named = desk.output().rpartition(f"{desk.data.parent / move / 'rules.py'}, line ")[2]
    assert loop in named.splitlines()[1] and "exists" not in named
    sibling.move("wait")
    assert sibling.picture["turn"] == 3


def test_a_loop_at_import_is_named_and_meanwhile_the_other_games_are_played(desk):
    write(
        desk, "top", "import cardwright\nwhile True:\n    try:\n        while True: pass\n    except: pass\n"
    )
    until(lambda: "top" in str(shelf(desk)))
    Player(desk).create("run-fire").move()
    problem = until(lambda: [each for each in shelf(desk)["problems"] if each.startswith("top:")])[0]
    assert "without end" in problem and "rules.py, line " in problem
    assert sit_at(desk, "top").question


def test_a_looping_setup_is_refused_and_holds_up_no_other_new_table(desk):
    rules = RULES.replace("        pass\n\n    def turn", "        spin_while('hold')\n\n    def turn")
    sit_at(desk, "endless-deal", rules)
    sit_at(desk, "neighbour")
    (desk.data.parent / "hold").touch()
    with ThreadPoolExecutor() as threads:
        asks = [
            threads.submit(Player(desk).http, "POST", "tables", {"game": "endless-deal"}) for _ in range(2)
        ]
        Player(desk).create("neighbour").move("wait")
        assert all("without end" in ask.result().json()["error"] for ask in asks)
    assert f"endless-deal/rules.py, line {line_of('exists')}" in desk.output()


def test_the_time_limit_is_for_one_question_and_not_the_whole_history(desk):
    player = sit_at(desk, "slow", RULES.replace("TURNS = 20", "TURNS = 9"))
    for _ in range(8):
        player.move("dawdle")
    assert put_away(player).question["number"] == 9
    player.move("wait")
    assert len(player.http("GET", f"tables/{player.id}/replay").json()["frames"]) == 10


def test_a_half_saved_file_pauses_a_table_and_a_renamed_verb_is_reported_as_a_change(desk):
    player = sit_at(desk, "edited")
    player.move("wait")
    write(desk, "edited", RULES[:-40] + "(")
    assert put_away(player).table["status"] == "stopped"
    assert "cannot be opened" in player.table["trouble"] and "edited/rules.py, line" in desk.output()

    write(desk, "edited", RULES.replace('"wait"', '"rest"'))
    player.wait(lambda: "rules have been changed" in player.table["trouble"])
    assert "damaged" not in player.table["trouble"]

    write(desk, "edited", RULES + "# and a comment\n")
    player.wait(lambda: player.question)
    assert (player.table["status"], player.table["rules_changed"]) == ("playing", True)
    player.move("wait")


def test_rules_with_chance_of_their_own_are_not_said_to_have_changed(desk):
    rules = RULES.replace(
        "        pass\n\n", "        self.table.roll(2 + time.time_ns() // 1000 % 10**6)\n\n"
    )
    assert "does not play the same way twice" in sit_at(desk, "fickle", rules).table["trouble"]


def test_a_live_table_waits_for_a_half_saved_file_that_its_thinking_bot_meets(desk):
    player = sit_at(desk, "thinking", SHORT)
    write(desk, "thinking", SHORT + "(")
    player.send("hand_to_bot", seat=0, bot="search")
    player.wait(lambda: player.table["status"] == "stopped")
    write(desk, "thinking", SHORT.replace(', "cling", "grind"', "").replace("0.25", "0"))
    player.wait(lambda: player.table["status"] == "finished")


def test_a_finished_game_keeps_its_result_whatever_happens_to_its_rules(desk):
    player = sit_at(desk, "scored", SHORT)
    player.move("wait")
    player.move("wait")
    ended, folder = player.picture, desk.data.parent / "scored"
    for change in (
        lambda: write(desk, "scored", SHORT.replace("[0], [7]", "[], [1]")),
        lambda: write(desk, "scored", RULES),
        lambda: (folder / "rules.py").unlink(),
    ):
        change()
        replay = player.http("GET", f"tables/{player.id}/replay").json()
        assert replay["rules_changed"] and replay["frames"][-1]["picture"]["result"] == ended["result"]
        assert put_away(player).picture == ended
        assert (player.table["status"], player.table["rules_changed"]) == ("finished", True)
    assert list(player.http("GET", f"tables/{player.id}/box").json()["faces"]) == ["Queen"]
    assert player.http("GET", f"tables/{player.id}/record").json()["steps"] == ["0: wait", "0: wait"]


def test_a_late_answer_to_one_race_is_not_taken_for_the_next(desk):
    rules = (
        RULES.replace("min_players = 1", "min_players = 2")
        .replace("[7]", "[7, 0]")
        .replace(
            "        verb = ",
            "        return self.table.ask_any({0: [Move('snap')], 1: [Move('snap')]})\n        verb = ",
        )
    )
    sit_at(desk, "race", rules)
    quick, slow = gather(desk, "race", 2)
    first = slow.question
    quick.move()
    assert "answered first" in slow.refused("move", number=1, move="snap", asked=first["asked"])
    slow.send("move", number=1, move="snap", asked=slow.question["asked"])
    slow.expect("ack")
    quick.leave()
    assert put_away(slow).picture["turn"] == 3


def test_a_games_tables_outlive_its_worker(desk):
    player = sit_at(desk, "killed")
    player.move("wait")
    for worker in psutil.Process(desk.process.pid).children():
        with suppress(psutil.NoSuchProcess):  # an idle one may have just retired
            worker.kill()
    player.move("wait")
    assert player.picture["turn"] == 3


def test_a_folder_is_read_again_only_when_its_content_changes(desk):
    rules = RULES.replace("class Count(Game):\n", "class Count(Game):\n    @classmethod\n" + NOTING)
    player, folder = sit_at(desk, "cached", rules), desk.data.parent / "cached"

    def sample():
        return next(game for game in shelf(desk)["games"] if game["id"] == "cached")["samples"][0]

    notes = desk.data.parent / "notes"
    before = notes.read_text()
    write(desk, "cached", rules)
    write(desk, "later")
    until(lambda: "later" in str(shelf(desk)["games"]))
    assert notes.read_text() == before

    Image.new("RGB", (30, 42)).save(folder / "queen.png")
    (folder / "cards.csv").write_text("name,art\nQueen,queen.png\n")
    assert desk.get(until(lambda: sample()["art"])).headers["content-type"] == "image/png"
    assert player.http("GET", f"tables/{player.id}/box").json()["faces"]["Queen"]["art"] == ""


NOTING = """    def prepare(cls, cards):
        with pathlib.Path(__file__).parents[1].joinpath("notes").open("a") as notes:
            notes.write("read")
        return cards

"""


def test_deleting_the_last_table_of_a_card_list_frees_the_list(desk):
    player = Player(desk).create("run-fire").play_out()
    record = player.http("GET", f"tables/{player.id}/record").json()
    record["cards"][0]["flavour"] = "A long tale. " * 30_000
    guests = [Player(desk), Player(desk)]
    made = [guest.http("POST", "tables", {"record": record}).json()["id"] for guest in guests]

    def lists():
        with closing(sqlite3.connect(desk.data / "tables.sqlite")) as db:
            [(pages,)] = db.execute("PRAGMA page_count")
            return sum("A long tale" in json.dumps(row) for row in db.execute("SELECT * FROM decks")), pages

    guests[0].http("DELETE", f"tables/{made[0]}")
    kept, pages = lists()
    assert kept == 1 and guests[1].join(made[1]).picture["result"]
    guests[1].http("DELETE", f"tables/{made[1]}")
    assert lists()[0] == 0 and lists()[1] < pages - 80
