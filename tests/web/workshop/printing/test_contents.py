"""What gets printed: errata, only what changed, the title on the backs, and games whose rules will not do."""

import shutil
import zipfile

import pikepdf
import pytest

from cardwright.errors import InputError
from cardwright.library.folders import shipped
from cardwright.printing.changes import changes_between
from cardwright.printing.order import Order
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.printing.contents import FAULTY_RULES, of_game
from cardwright.web.workshop.printing.kinds import is_errata
from cardwright.web.workshop.printing.tasks import Choices, Printing
from cardwright.web.workshop.printing.work import make_files, show_cards
from tests.web.workshop.designer import CARDS, workbook

ERRATA = b"name,action,count,text\nLantern,,,Look at two cards.\nRope,ban,,\nMap,add,3,Draw 1.\n"


@pytest.fixture
def files(tmp_path):
    """Each upload's id is its name."""

    def lay_out(sent=(), game=""):
        for name in sent:
            (tmp_path / name).write_bytes(sent[name])
        (out := tmp_path / "out").mkdir(exist_ok=True)
        return JobFiles(out, tmp_path, {name: tmp_path / name for name in sent}, game)

    return lay_out


def faces(shown):
    return [(face["name"], face["count"]) for face in shown["faces"]]


def test_errata_go_on_top_of_a_list_and_what_they_change_can_be_printed_alone(files):
    place = files({"cards.csv": CARDS.replace(b"Rope", b"Bat,4,Bite.\nRope"), "fix.csv": ERRATA})
    whole = show_cards(Printing("preview", cards="cards.csv", errata="fix.csv"), place, None)
    assert faces(whole) == [("Lantern", 2), ("Bat", 4), ("Map", 3)]
    assert (whole["changes"]["to_remove"], (place.out / "errata.pdf").exists()) == (3, True)
    task = Printing("print", cards="cards.csv", errata="fix.csv", changed_only=True)
    made = make_files(task, place, lambda *_: None)
    assert (made["cards"], made["holds"]) == (5, ["cards.pdf", "errata.pdf"])


def test_an_edited_sheet_is_set_beside_the_earlier_one(files):
    place = files({"cave.csv": CARDS, "cavern.csv": CARDS.replace(b"Rope,1", b"Rope,3")})
    task = Printing("preview", cards="cavern.csv", title="Cave", earlier="cave.csv", changed_only=True)
    shown = show_cards(task, place, None)
    assert (faces(shown), shown["total"], shown["changes"]["since"]) == ([("Rope", 2)], 5, "cave.csv")


def test_with_only_cards_to_take_out_the_slip_is_all_that_is_printed(files):
    place = files({"cards.csv": CARDS, "ban.csv": b"name,action\nRope,ban\n"})
    made = make_files(Printing("print", cards="cards.csv", errata="ban.csv", changed_only=True), place, None)
    assert (made["cards"], made["holds"]) == (0, ["errata.pdf"])


@pytest.mark.parametrize(("earlier", "why"), [("", "choose the earlier cards"), ("cards.csv", "Nothing has")])
def test_printing_what_changed_needs_something_to_have_changed(files, earlier, why):
    task = Printing("print", cards="cards.csv", earlier=earlier, changed_only=True)
    with pytest.raises(InputError, match=why):
        make_files(task, files({"cards.csv": CARDS}), None)


def test_errata_for_other_cards_are_refused_and_the_list_stays_on_show(files):
    place = files({"cards.csv": CARDS, "fix.csv": b"name,text\nLanturn,Look.\n"})
    shown = show_cards(Printing("preview", cards="cards.csv", errata="fix.csv"), place, None)
    assert 'no card "Lanturn"' in shown["problem"]
    assert (shown["total"], "faces" in shown) == (3, False)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("fix.csv", ERRATA, True),
        ("fix.csv", b"Name,New name\nRope,Cord\n", True),
        ("cave_errata-2.csv", b"name,text\nRope,Move.\n", True),
        ("cards.csv", CARDS, False),
        ("cards.csv", b"name,action\nRope,Move twice.\nAxe,remove\n", False),
        ("cards.csv", b"name,action,text\nRope,,Move.\n", False),
    ],
)
def test_an_errata_sheet_is_told_from_a_card_list(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    assert is_errata(tmp_path / name) is expected


@pytest.mark.slow
def test_a_typed_title_goes_on_the_backs_of_every_tab_but_not_on_a_back_of_ones_own(files):
    tools = [["Name", "Qty", "Back"], ["Rope", 2, ""], ["Key", 1, "Quest"]]
    place = files({"cave.xlsx": workbook(Foes=[["Name", "Qty"], ["Bat", 4]], Tools=tools)})
    for title, expected in [(None, ["Foes", "Tools", "Quest"]), ("Cave", ["Cave", "Cave", "Quest"])]:
        shown = show_cards(Printing("preview", cards="cave.xlsx", title=title), place, None)
        assert [back["name"] for back in shown["backs"]] == expected
    task = Printing("print", cards="cave.xlsx", title="Cave", order=Choices(target="png"))
    assert len(make_files(task, place, lambda *_: None)["holds"]) == 7 + 3


@pytest.mark.slow
def test_a_shop_gets_the_rules_and_tokens_on_the_paper_that_was_chosen(files):
    task = Printing("print", "gold-hat", order=Choices(target="printer", paper="a4"))
    place = files(game="gold-hat")
    with zipfile.ZipFile(place.out / make_files(task, place, lambda *_: None)["download"]) as archive:
        for name in ("rules.pdf", "tokens.pdf"):
            with pikepdf.open(archive.open(name)) as pdf:
                assert [round(float(length)) for length in pdf.pages[0].MediaBox] == [0, 0, 595, 842]


@pytest.mark.parametrize("fault", ["a mistake", "only a heading", "not text"])
def test_cards_print_just_the_same_when_their_rules_will_not_do(tmp_path, fault):
    source = next(
        folder for folder in shipped().values() if "does" in (folder / "cards.csv").read_text().lower()[:80]
    )
    folder = shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("rules.md"))
    sound, text = of_game(folder, None, tmp_path), (folder / "rules.txt").read_text(encoding="utf-8")
    written = {
        "a mistake": text + "\nWhen the moon is full:\n    howl at it\n",
        "only a heading": f"{sound.title}, for 2 players\n",
        "not text": "%PDF-1.4",
    }
    (folder / "rules.txt").write_text(written[fault], encoding="utf-8")
    bare = of_game(folder, None, tmp_path)
    assert (bool(sound.rules), bare.rules, FAULTY_RULES in bare.warnings) == (
        True,
        "",
        fault != "only a heading",
    )
    assert not changes_between(sound, bare, Order(backs="none" if fault == "not text" else "duplex"), "then")
