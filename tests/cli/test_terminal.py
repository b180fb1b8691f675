import json
import re

import pytest

from tests.proof.playing import GAMES

pytestmark = pytest.mark.slow


ALWAYS_FIRST = "1\n" * 3000


def test_games_lists_both_games_with_their_options(cli):
    games = {game["name"]: game for game in json.loads(cli("games", "--json").stdout)["games"]}
    assert games["run-fire"]["max_players"] == 3
    assert "wins_needed" in [option["name"] for option in games["gold-hat"]["options"]]
    assert "Gold Hat, for 2 to 6 players" in cli("games").stdout


def test_rules_shows_the_page_and_the_bots(cli):
    page = cli("rules", "run-fire").stdout
    assert all(word in page for word in ("Rulings", "survive_above", "all-in"))
    assert json.loads(cli("rules", "run-fire", "--set", "coins=3", "--json").stdout)["options"]["coins"] == 3


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_designers_rules_print_stays_out_of_json(cli, tmp_path, jobs):
    cli("new", "boat", cwd=tmp_path)
    with (tmp_path / "boat/rules.py").open("a") as rules:
        rules.write("print('still here')\n")
    done = cli("simulate", "boat", "--games", 600, "--jobs", jobs, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["games"] == 600
    assert "still here" in done.stderr


@pytest.mark.parametrize("game", ["gold-hat", "run-fire"])
def test_a_game_is_played_to_its_end_and_its_record_replays_to_the_same_ending(cli, tmp_path, game):
    played = cli("play", game, "--seed", 1, "--out", tmp_path, input=ALWAYS_FIRST).stdout
    (record,) = tmp_path.iterdir()
    result = json.loads(cli("replay", record, "--json").stdout)["result"]
    assert result["winners"]
    assert " ".join(result["story"].split()) in " ".join(played.split())
    assert re.search(r"─ .* won ─", cli("replay", record, "--seat", 2).stdout)


def test_stopping_saves_a_game_that_can_be_taken_up_again_or_at_an_earlier_turn(cli, tmp_path):
    record, later = tmp_path / "game.json", tmp_path / "later.json"
    assert "To go on later" in cli("play", "gold-hat", "--skip", 9, "--record", record, input="q\n").stdout
    assert json.loads(cli("replay", record, "--json").stdout)["turns"] == 13
    cli("play", "gold-hat", "--from", record, "--turn", 5, "--record", later, input="")
    steps, cut = (json.loads(file.read_text("utf-8"))["steps"] for file in (record, later))
    assert cut == steps[: len(cut)]
    assert json.loads(cli("replay", later, "--json").stdout)["turns"] == 5


def test_a_slip_of_the_fingers_gets_help_and_makes_no_move(cli, tmp_path):
    record = tmp_path / "game.json"
    shown = cli("play", "run-fire", "--record", record, input="9\n\nwhat\nh\nc fire\n").stdout
    assert shown.count("The choices run from 1 to 2") == 3
    assert "Hint: Put down" in shown
    assert json.loads(record.read_text("utf-8"))["steps"] == []


def test_friends_at_one_keyboard_pass_it_before_a_hand_is_shown(cli, tmp_path):
    shown = cli(
        "play", "run-fire", "--bots", "human,human,cautious", "--out", tmp_path, input=ALWAYS_FIRST
    ).stdout
    assert shown.index("Pass the keyboard to Player 1") < shown.index("Hand:")
    assert "Pass the keyboard to Player 2" in shown


def test_a_cards_name_stays_text_in_the_terminal(cli, tmp_path):
    sheet = tmp_path / "cards.csv"
    sheet.write_text("name,type,count\n[red]Hot\x1b[2J,fire,11\nŁódź,run,11\n", encoding="utf-8")
    shown = cli("play", "run-fire", "--cards", sheet, "--out", tmp_path, input="q\n").stdout
    assert "[red]Hot" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "gold-hta"], 'Did you mean "gold-hat"'),
        (["play", "run-fire", "--players", 4], "exactly 3"),
        (["play", "run-fire", "--set", "coin=3"], 'Did you mean "coins"'),
        (["play", "run-fire", "--bots", "timid"], "cautious"),
        (["play", "run-fire", "--seat", 4], "no seat 4"),
        (["play", "run-fire", "--turn", 2], "--from"),
        (["replay", "nowhere.json"], "nowhere.json"),
        (["replay", __file__], "not the record"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(cli, arguments, words):
    assert words in cli(*arguments, status=2).stderr


def test_a_hint_is_a_whole_pick_and_never_waits_for_training(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "10000")
    played = cli("play", GAMES["tricks"], "--out", tmp_path, input="h\nq\n", timeout=60).stdout
    assert "learning this game" in played
    assert re.search(r"Hint: \d+ \d+ \(.* and .*\)", played)


def test_a_seeded_game_trains_first_and_so_is_the_same_with_or_without_the_cache(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / "data"))
    flags = ["--bots", "learned:1", "--seed", 1, "--skip", 4]
    records = [tmp_path / "cold.json", tmp_path / "warm.json"]
    cold, warm = (cli("play", GAMES["draft"], *flags, "--record", file, input="q\n") for file in records)
    assert "Learning the game" in cold.stderr
    assert "Learning the game" not in warm.stderr
    first, second = (json.loads(file.read_text("utf-8"))["steps"] for file in records)
    assert first == second
