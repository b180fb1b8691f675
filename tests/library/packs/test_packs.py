import shutil
from pathlib import Path

import pytest
from PIL import Image

from cardwright import InputError, open_box
from cardwright.engine.replay.record import Record
from cardwright.faces.face import faces
from cardwright.faces.marks import FONTS
from cardwright.library.data_folder import data_folder
from cardwright.library.manifest import FORMAT
from cardwright.library.opening import find_game
from cardwright.library.packs.installing import shelve_pack
from cardwright.library.packs.reading import HoldsCode
from cardwright.library.shelf import all_games
from cardwright.library.specs import reopen
from tests.library.workbench import SAMPLES, answer, bench, less_shipped, run, starter, write, zipped  # noqa: F401
from tests.terminal import refused

EDITION = 'name = "mine"\nbased_on = "run-fire"\n'
TRIPWIRE = "open('it-ran', 'w').close()\n"


def looks(box):
    return (
        [(card.key, card.count, card.cells) for card in box.cards],
        box.options,
        faces(box.cards, box.cards_folder),
    )


def elsewhere(pack, monkeypatch, tmp_path):
    """Go to a friend's computer, which has the pack and nothing else."""
    (tmp_path / "friend").mkdir()
    shutil.copy(pack, tmp_path / "friend")
    monkeypatch.chdir(tmp_path / "friend")
    monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / "friends-data"))
    shutil.rmtree(tmp_path / "bench")


def test_changes_to_a_built_in_game_reach_a_friend_whole_and_with_no_code(monkeypatch, tmp_path):
    write("mine/bare.txt", "11,Fire,fire,blaze.png\n11,Run,run,\n")
    write("mine/look.toml", '[fonts]\ntitle = "fonts/Vollkorn-Bold.ttf"\n')
    write("mine/fonts/OFL.txt", "licence")
    write("mine/diary.txt", "private")
    shutil.copy(FONTS / "Vollkorn-Bold.ttf", "mine/fonts")
    for picture in ("blaze", "holiday"):
        Image.new("RGB", (8, 8)).save(f"mine/{picture}.png")
    write("fix.csv", "name,count\nRun,14\n")
    run("house-rules", "run-fire", "--save", "Rich", "--set", "coins=30")
    flags = ["--cards", "mine/bare.txt", "--header", "count,name,type,art", "--errata", "fix.csv"]
    packed = answer("pack", "run-fire", *flags, "--set", "coins=4", "--name", "Wild Fire")
    assert packed["code"] == []
    assert packed["files"] == [
        *["blaze.png", "cards.csv", "errata.csv", "fonts/OFL.txt", "fonts/Vollkorn-Bold.ttf"],
        *["house-rules.toml", "look.toml", "pack.toml"],
    ]

    elsewhere(packed["file"], monkeypatch, tmp_path)
    box = open_box("wild-fire.cardwright")
    assert (box.title, box.card("Run").count, box.options["coins"]) == ("Wild Fire", 14, 4)
    assert faces(box.cards, box.cards_folder)["faces"]["Fire"]["art"] == "blaze.png"
    assert open_box("wild-fire.cardwright", house_rules="Rich").options["coins"] == 30
    assert reopen(Record.of(box, []).spec).card("Run").count == 14


@pytest.mark.parametrize("skin", ["playing-cards", "run-fire"])
def test_a_skin_survives_packing_and_packing_again(skin):
    first = answer("pack", "gold-hat", "--skin", skin, "--set", "reverse=true")["file"]
    second = answer("pack", first, "--name", "Again")["file"]
    wanted = looks(open_box("gold-hat", options={"reverse": True}, skin=skin))
    assert looks(open_box(first)) == looks(open_box(second)) == wanted


def test_your_own_game_reaches_a_friend_who_trusts_it(monkeypatch, tmp_path):
    folder = starter(rules=("HAND = 4", "HAND = int(open(__file__.replace('rules.py', 'hand.txt')).read())"))
    for name in ("hand.txt", "printed/cards.pdf", ".env", "notes.txt", "env/pyvenv.cfg", "env/lib/x.py"):
        write(folder / name, "4")
    packed, wanted = answer("pack", folder), looks(open_box(folder))
    assert [name for name in packed["files"] if not name.endswith((".py", ".toml"))] == [
        "cards.csv",
        "hand.txt",
        "rules.md",
    ]
    assert packed["code"] == ["bots.py", "rules.py", "test_rules.py"]

    elsewhere(packed["file"], monkeypatch, tmp_path)
    run("unpack", "boat.cardwright", "--shelf", "--trust")
    assert looks(open_box("boat")) == wanted
    run("unpack", "boat", "--remove")
    assert "boat" not in [game.name for game in all_games().games]


def test_changes_to_a_friends_game_need_that_game_on_the_shelf():
    whole = answer("pack", starter())["file"]
    changes = answer("pack", "boat", "--no-code", "--set", "room=1")["file"]
    with pytest.raises(InputError, match="not on your shelf"):
        open_box(changes)
    run("unpack", whole, "--shelf", "--trust")
    assert open_box(changes).options["room"] == 1


@pytest.mark.parametrize(
    "opening",
    [
        lambda pack: open_box(pack),
        lambda pack: open_box("run-fire", skin=pack),
        lambda pack: shelve_pack(pack),
        lambda pack: run("unpack", pack),
        lambda pack: run("unpack", pack, "--shelf"),
        lambda pack: run("new", "copy", "--from", pack),
        lambda pack: run("house-rules", pack),
        lambda pack: run("check", pack),
    ],
)
def test_code_neither_runs_nor_lands_without_consent(opening):
    pack = zipped("x.cardwright", {"pack.toml": 'name = "x"', "rules.py": TRIPWIRE, "cards.csv": "name\nA\n"})
    with refused("--trust", HoldsCode):
        opening(pack)
    assert list(Path().iterdir()) == [pack]
    assert not data_folder().exists()


def test_consent_given_once_is_not_remembered_and_listing_needs_none():
    pack = answer("pack", starter(rules=("HAND = 4", f"{TRIPWIRE}HAND = 4")))["file"]
    Path("it-ran").unlink()
    assert "rules.py  (code)" in run("unpack", pack, "--list")
    assert not Path("it-ran").exists()
    run("house-rules", pack, "--trust")
    assert Path("it-ran").exists()
    with pytest.raises(HoldsCode):
        find_game(pack)
    assert len(less_shipped(all_games().games)) == 2


@pytest.mark.parametrize("name", ["bots.py", "RULES.PY", "art/x.pyc", "rules.so", "card.typ", "a.pth", "run"])
def test_anything_not_known_to_be_data_counts_as_code(name):
    with pytest.raises(HoldsCode):
        shelve_pack(zipped("x.cardwright", {"pack.toml": EDITION, name: ""}))


@pytest.mark.parametrize("base", ["boat", "./boat", "../bench/boat"])
def test_a_pack_without_code_cannot_borrow_a_folders(base):
    starter(rules=("HAND = 4", f"{TRIPWIRE}HAND = 4"))
    with pytest.raises(InputError, match="not on your shelf"):
        open_box(zipped("x.cardwright", {"pack.toml": f'name = "x"\nbased_on = "{base}"'}))
    assert not Path("it-ran").exists()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"cards.csv": "name\nA"}, "not a pack"),
        ({"pack.toml": f"format = {FORMAT + 1}\n{EDITION}"}, "Update Cardwright"),
        ({"pack.toml": 'name = "x"'}, "incomplete"),
        ({"pack.toml": 'name = ".."\nbased_on = "run-fire"'}, "needs a line"),
        ({"pack.toml": EDITION + 'errata = ["../outside.csv"]'}, "damaged"),
        ({"pack.toml": EDITION + 'reading = { path = "x" }'}, "damaged"),
        ({"pack.toml": EDITION + 'skin.Fire = { key = "x" }'}, "damaged"),
        ({"pack.toml": EDITION + "title = 3"}, "damaged"),
        ({"pack.toml": EDITION + 'errata = ["lost.csv"]'}, "lost.csv"),
        ({"pack.toml": EDITION + 'house_rules = "Lost"'}, "Lost"),
        ({"pack.toml": EDITION, "../outside.csv": ""}, "outside its folder"),
        ({"pack.toml": EDITION, "cards.csv": "name,count\nFire,1\n"}, "[Rr]un"),
        ({"pack.toml": EDITION, "look.toml": "types = 3"}, "look.toml"),
        ({"pack.toml": EDITION, **{f"{n}.txt": "" for n in range(2000)}}, "the limit is 2,000"),
    ],
)
def test_a_bad_pack_is_refused_and_leaves_the_shelf_as_it_was(files, said):
    with pytest.raises(InputError, match=said):
        shelve_pack(zipped("x.cardwright", files))
    assert not data_folder().exists()


def test_a_pack_never_takes_another_games_name_and_is_not_added_twice():
    def pack(title):
        return zipped(
            "x.cardwright", {"pack.toml": f'name = "Gold Hat"\ntitle = "{title}"\nbased_on = "run-fire"'}
        )

    names = [shelve_pack(pack(title)).name for title in ("One", "Two", "One")]
    assert names == ["gold-hat-2", "gold-hat-3", "gold-hat-2"]
    assert [game.title for game in less_shipped(all_games().games)] == [
        "Gold Hat",
        "Run! Fire!",
        "One",
        "Two",
    ]


def test_unpacking_overwrites_nothing():
    write("mine/cards.csv", "my work")
    with pytest.raises(InputError, match="already exists"):
        run("unpack", zipped("x.cardwright", {"pack.toml": EDITION, "cards.csv": "name\nA\n"}))
    assert [file.read_text() for file in Path("mine").iterdir()] == ["my work"]


def test_the_same_game_always_makes_the_same_file():
    first = Path(answer("pack", starter())["file"]).read_bytes()
    Path("boat/rules.py").touch()
    assert Path(answer("pack", "boat")["file"]).read_bytes() == first


def test_packs_of_the_first_format_still_open():
    box = open_box(SAMPLES / "pack-1.cardwright")
    assert (box.title, box.options["coins"]) == ("Flood", 6)
    assert [(card.name, card.count) for card in box.cards] == [("Sandbag", 11), ("Row", 13)]
    assert answer("check", SAMPLES / "pack-1-code.cardwright", "--trust", "--games", "1")["passed"]
