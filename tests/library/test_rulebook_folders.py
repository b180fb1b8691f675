"""A folder with cards.csv and rules.txt is a game like any other."""

import json
import shutil
from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.errors import RecordError
from cardwright.library.folders import built_in, shipped
from cardwright.library.groups import OTHERS, _listed, grouping
from cardwright.library.house_rules import house_rules, save_house_rules
from cardwright.library.new_game import start_game
from cardwright.library.opening import find_game
from cardwright.library.packs.installing import shelve_pack
from cardwright.library.packs.reading import HoldsCode
from cardwright.library.roster import bots_of
from cardwright.library.shelf import all_games
from cardwright.library.specs import portable, reopen
from cardwright.rulebook.limits import LARGEST_FILE
from tests.library.workbench import SAMPLES, answer, bench, edit, market, run, starter, write, zipped  # noqa: F401
from tests.terminal import refused, said

TEXT = (SAMPLES / "market" / "rules.txt").read_text("utf-8")
FRENCH = TEXT.replace("Market Day", "Jour de marché").replace("a full purse", "la clé du “café” à côté")
BOT = """
from cardwright import Bot

class First(Bot):
    name = "first"

    def choose(self, view, moves, luck):
        return moves[0]
"""


def played(game, file="game.json"):
    run("play", game, "--skip", "999", "--seed", "1", "--record", file)
    return Path(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_rulebook_is_read_however_it_was_saved(encoding, newline):
    (market() / "rules.txt").write_bytes(FRENCH.replace("\n", newline).encode(encoding))
    box = open_box("market")
    assert (box.title, box.rulebook) == ("Jour de marché", FRENCH)
    assert ("was read as cp1252" in said(*box.warnings)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"PK\x03\x04word/document.xml", "such as Word makes. Save it as plain text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "such as Word makes"),
        (rb"{\rtf1\ansi Market Day}", "rich text .* Make Plain Text"),
        (b"%PDF-1.7", "a PDF"),
        (bytes(range(256)) * 9, "not plain text"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"#" * (LARGEST_FILE + 1), "over the limit of 500 KB"),
    ],
    ids=["docx", "doc", "rtf", "pdf", "binary", "empty", "huge"],
)
def test_what_is_not_a_text_is_named_for_what_it_is(content, complaint):
    (market() / "rules.txt").write_bytes(content)
    with refused(f"rules.txt .*{complaint}"):
        open_box("market")


@pytest.mark.parametrize(
    ("name", "advice", "is_listed"),
    [
        ("rules.txt.txt", "rename that rules.txt. Your computer may hide", True),
        ("rules.txt.rtf", "Save it as plain text", True),
    ],
)
def test_a_misnamed_rulebook_is_pointed_out(name, advice, is_listed):
    folder = market()
    (folder / "rules.txt").rename(folder / name)
    with refused(f"It has {name}.*{advice}"):
        open_box("market")
    assert (name in said(*all_games(here=Path.cwd()).problems)) == is_listed


def test_somebody_elses_rules_txt_is_no_game():
    write("firewall/rules.txt", "allow 22")
    write("eights/rules.txt", "allow 80")
    games, problems = all_games(here=Path.cwd())
    assert not problems
    assert all(game.is_ours for game in games)
    assert find_game("eights").is_ours
    with refused("firewall has no card list"):
        open_box("firewall")


def test_python_wins_over_a_rulebook_with_a_warning():
    write(starter() / "rules.txt", TEXT)
    box = open_box("boat")
    assert (box.title, box.rulebook) == ("Boat", "")
    assert "The rules come from rules.py. rules.txt is not used." in box.warnings


def test_a_mistake_in_the_heading_is_told_before_the_seats_that_it_causes_to_be_refused():
    edit(market() / "rules.txt", "for 2 to 3 players", "for 2 too 7 players")
    with refused("rules.txt, line 1"):
        open_box("market/rules.txt", players=7)


def test_the_shelf_is_grouped_with_ones_own_games_after_the_first_two():
    market()
    listed = [(game["name"], game["group"]) for game in answer("games")["games"]]
    assert listed[:3] == [("gold-hat", "Start here"), ("run-fire", "Start here"), ("market", "Your games")]
    assert ("eights", "Traditional") in listed
    assert "Your games\n  market  Market Day, for 2 to 3 players\n" in run("games")


def test_the_list_of_groups_and_the_shipped_folders_agree():
    assert _listed().keys() == {*built_in(), *shipped()}
    assert OTHERS not in {grouping(game).group for game in all_games().games}
    assert not [file for folder in shipped().values() for file in folder.rglob("*.py")]


def test_a_users_game_wins_over_a_shipped_one_of_its_name():
    save_house_rules(find_game("eights"), "Backwards", {"reverse": True})
    folder = starter("eights")
    games, problems = all_games(here=Path.cwd())
    assert not problems
    assert [game.home for game in games if game.name == "eights"] == [folder]
    assert find_game("eights").home == folder
    assert "Backwards" not in [rules.name for rules in house_rules(find_game("eights"))]


def test_its_records_and_packs_never_fall_to_the_shipped_game():
    starter("eights")
    record, whole = Record.load(played("eights")), answer("pack", "eights")["file"]
    edition = Path(answer("pack", "eights", "--no-code", "--name", "Nines")["file"])
    shutil.rmtree("eights")
    with refused('a record of "eights", which is not built in', RecordError):
        reopen(record.spec)
    with refused("which is not on your shelf"):
        shelve_pack(edition)

    mine = shelve_pack(Path(whole), trust=True)
    assert mine.name == "eights"
    assert reopen(record.spec).rules is shelve_pack(edition).rules is find_game("eights").rules is mine.rules


@pytest.mark.parametrize("title", ["Fair", "Rags, for Riches", r"Marché \1 №2"])
def test_a_copy_differs_in_its_title_alone_and_has_no_python(title):
    edit(market() / "rules.txt", "Market Day, for", "# Market Day, for 2 to 3 players\nMarket Day, for")
    copy = start_game(Path("fair"), find_game("market"), title)
    assert copy.title == title
    assert copy.rulebook == find_game("market").rulebook.replace("\nMarket Day,", f"\n{title},")
    assert sorted(path.name for path in copy.home.iterdir()) == ["cards.csv", "rules.txt"]


def test_a_title_that_would_be_a_comment_is_refused():
    with refused('cannot start with "#1"'):
        start_game(Path("first"), find_game("eights"), "#1")
    assert not Path("first").exists()


def test_plain_new_names_the_games_that_have_a_rulebook():
    told = run("new", "boat")
    assert Path("boat/rules.py").is_file()
    assert all(name in told for name in shipped())


def test_a_record_replays_by_its_own_rulebook_whatever_becomes_of_the_folder():
    folder = market()
    file = played("market")
    ending = answer("replay", file)
    assert ending["result"]
    edit(folder / "rules.txt", "draws 2 cards", "draws 3 cards")
    assert answer("replay", file, "--game", "market") == ending
    shutil.rmtree(folder)
    assert answer("replay", file) == ending


def test_only_a_record_with_a_rulebook_is_of_version_2():
    assert Record.of(open_box("run-fire"), []).to_json()["version"] == 1
    record = Record.load(SAMPLES / "record-2.json")
    assert record.to_json() == json.loads((SAMPLES / "record-2.json").read_text("utf-8"))
    assert LiveGame(reopen(record.spec), record.steps).result


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"rulebook": ""}, "damaged"),
        ({"rulebook": 7}, "damaged"),
        ({"version": 1}, "damaged"),
        ({"version": 3}, "Update Cardwright"),
        ({"rulebook": "#" * (LARGEST_FILE + 1)}, "over the limit"),
        ({"rulebook": TEXT.replace("draw 1", "drew 1")}, "rules.txt, line 17"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_record_with_a_bad_rulebook_is_refused(change, complaint):
    with refused(complaint):
        reopen(Record.from_json(json.loads((SAMPLES / "record-2.json").read_bytes()) | change).spec)


def test_a_strangers_record_cannot_name_a_path():
    data = json.loads((SAMPLES / "record-2.json").read_bytes()) | {"game": "../../elsewhere"}
    assert reopen(Record.from_json(data).spec).name == "elsewhere"


def test_a_worker_has_the_rulebook_as_it_was_and_any_bots_beside_it():
    folder = market()
    assert portable(open_box("market"), with_files=True).source == ""
    write(folder / "bots.py", BOT)
    box = open_box("market")
    edit(folder / "rules.txt", "Market Day", "Edited")
    for spec in (portable(box), portable(box, with_files=True)):
        assert reopen(spec).rulebook == TEXT
        assert "first" in bots_of(reopen(spec))


def test_a_pack_with_a_rulebook_needs_no_trust_unless_it_has_bots():
    write(market() / "bots.py", BOT)
    with pytest.raises(HoldsCode):
        find_game(answer("pack", "market", "--out", "coded")["file"])
    packed = answer("pack", "market", "--no-code", "--set", "goal=9")
    assert packed["files"] == ["cards.csv", "house-rules.toml", "pack.toml", "rules.txt"]
    box = open_box(packed["file"])
    assert (box.rulebook, box.options["goal"]) == (TEXT, 9)


def test_a_pack_of_a_shipped_game_holds_its_rulebook():
    packed = answer("pack", "eights", "--set", "reverse=true")
    game = shelve_pack(Path(packed["file"]))
    assert (packed["based_on"], game.rulebook) == (None, find_game("eights").rulebook)
    assert game.title.endswith(", house edition")


def test_a_pack_of_format_2_opens():
    game = shelve_pack(SAMPLES / "pack-2.cardwright")
    assert "format = 2" in (game.home / "pack.toml").read_text("utf-8")
    assert open_box(game).title == "Market Day"


def test_a_pack_whose_rulebook_has_a_mistake_is_not_shelved():
    files = {"pack.toml": 'format = 2\nname = "bad"', "cards.csv": "Name\nGoose\n", "rules.txt": "Bad"}
    with refused("rules.txt, line 1"):
        shelve_pack(zipped("bad.cardwright", files))
    assert "bad" not in [game.name for game in all_games().games]


@pytest.mark.parametrize("does", ["gain 1 Coins", "if the Deck is empty, gain 1 Coins; gain 2 Coins."])
def test_does_is_what_a_card_says_unless_it_has_a_text(does):
    sheet = market() / "cards.csv"
    write(sheet, f'Name,Size,Does\nGoose,3,"{does}"\nHen,1,"{does}"\n')
    box = open_box("market")
    assert box.card("Goose").text.lower().rstrip(".") == does.lower().rstrip(".")
    assert (box.card("Goose").figures, box.warnings) == ({"Size": "3"}, [])
    write(sheet, f'Name,Does,Text,Size\nGoose,"{does}",Honk.,3\nHen,"{does}",Cluck.,1\n')
    goose = open_box("market").card("Goose")
    assert (goose.text, goose.figures) == ("Honk.", {"Size": "3"})


def test_a_comma_typed_in_does_without_quotation_marks_stays_in_the_cell():
    write(market() / "cards.csv", "Name,Does\nGoose,if the Deck is empty, gain 1 Coins\nHen,gain 1 Coins\n")
    assert open_box("market").card("Goose")["does"] == "if the Deck is empty, gain 1 Coins"


def scores(*flags):
    return answer("simulate", "market", "--games", "20", "--seed", "1", "--jobs", "1", *flags)["mean_scores"]


def test_errata_change_what_a_card_does_and_says():
    market()
    errata = write("errata.csv", "name,action,does\nTurnip,change,gain 50 Coins\nPie,add,gain 4 Coins\n")
    box = open_box("market", errata=errata)
    assert "50 Coins" in box.card("Turnip").text
    assert "4 Coins" in box.card("Pie").text
    assert (box.card("Turnip").figures, box.card("Pie").figures) == ({"Size": "1"}, {})
    assert max(scores("--errata", errata)) > 10 > max(scores())


def test_rules_that_name_a_card_still_find_it_under_a_new_name():
    market()
    skin = write("skin.csv", "name,replaces\nTurnip,Goose\nGoose,Turnip\nBrie,Cheese\n")
    errata = write("errata.csv", "name,new name\nGoose,Gander\n")
    assert (
        scores("--skin", skin) == scores("--skin", "playing-cards") == scores("--errata", errata) == scores()
    )


def test_a_player_names_a_card_by_its_new_name():
    edit(market() / "rules.txt", "  draw 1 card\n", "  name a card\n  draw 1 card\n")
    box = open_box("market", skin=write("skin.csv", "name,replaces\nSwan,Goose\nBrie,Cheese\n"))
    assert [move.choice for move in LiveGame(box, []).questions[0].moves] == ["Turnip", "Brie", "Swan"]


def test_a_card_that_the_rules_name_can_be_banned_or_given_a_count_of_0():
    sheet = market() / "cards.csv"
    banned = scores("--errata", write("errata.csv", "name,action\nGoose,ban\n"))
    assert banned != scores()
    edit(sheet, "Goose,2,3,gain 3 Coins", "Goose,0,3,half written")
    assert scores() == banned
    assert answer("check", "market", "--games", "1")["passed"]
    assert "Goose |" not in open_box("market").rules_page


def test_house_rules_and_twists_change_the_game():
    market()
    run("house-rules", "market", "--save", "Long", "--set", "goal=12")
    assert sum(scores("--house-rules", "Long")) > sum(scores()) + 5
    assert answer("check", "market", "--games", "1", "--set", "losers_win=true", "--set", "reverse=true")[
        "passed"
    ]
