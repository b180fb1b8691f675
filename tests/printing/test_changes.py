"""A card has changed if, and only if, the printed card differs."""

from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

from cardwright.engine.counters import Token
from cardwright.printing.changes import changes_between
from cardwright.printing.job import print_cards
from cardwright.printing.order import Contents, Order
from cardwright.sheets.reader import read_cards

SHEET = """name,count,type,cost,text,art,notes
Lantern,2,Tool,1,Look at the top card.,lamp.png,too weak
Rope,3,Tool,2,Move twice.,,
Bat,1,Foe,0,Lose 1.,,
"""
OWN_BOX = """format = 2
layout = "mine"
[layouts.mine.boxes.{box}]
text = "{{name}}: {{notes}}"
"""


@pytest.fixture
def edition(tmp_path):
    def make(name, sheet=SHEET, look="", art=("lamp.png", "teal")):
        (folder := tmp_path / name).mkdir()
        (folder / "cards.csv").write_text(sheet)
        Image.new("RGB", (8, 8), art[1]).save(folder / art[0])
        if look:
            (folder / "look.toml").write_text(look)
        return Contents.of_list(read_cards(folder / "cards.csv"))

    return make


def told(before, after, ignore_look=False, **order):
    """Each card's kind of change, copies to print and to take out, and the parts that differ."""
    return {
        card["name"]: (
            card["kind"],
            card["to_print"],
            card["to_remove"],
            *(d["part"] for d in card["differences"]),
        )
        for card in changes_between(before, after, Order(**order), "then", ignore_look).to_json()["cards"]
    }


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ("too weak", "just right", {}),
        ("Move twice.", "Move  thrice.", {"Rope": ("changed", 3, 3, "Text")}),
        ("Rope,3,Tool,2", "Rope,1,Tool,4", {"Rope": ("changed", 1, 3, "cost", "Copies")}),
        ("Rope,3", "Rope,5", {"Rope": ("copies", 2, 0, "Copies")}),
        ("Rope,3", "Rope,1", {"Rope": ("copies", 0, 2, "Copies")}),
        ("Rope,3", "Rope,0", {"Rope": ("removed", 0, 3)}),
        ("Rope,3", "Cord,3", {"Cord": ("changed", 3, 3, "Name")}),
        ("Lose 1.,,\n", "Lose 1.,,\nRat,4,Foe,0,Lose 2.,,\n", {"Rat": ("added", 4, 0)}),
        ("Rope,3,Tool,2,Move twice.,,", "Rope,1,Tool,2,Move twice.,,\nRope,2,Tool,2,Move twice.,,spare", {}),
        ("lamp.png", "", {"Lantern": ("changed", 2, 2, "Art")}),
    ],
)
def test_an_edit_to_the_sheet(edition, was, now, expected):
    assert told(edition("old"), edition("new", SHEET.replace(was, now))) == expected


def test_a_picture_counts_by_what_it_shows_and_not_by_its_name(edition):
    before = edition("old")
    assert told(before, edition("renamed", SHEET.replace("lamp", "light"), art=("light.png", "teal"))) == {}
    assert told(before, edition("repainted", art=("lamp.png", "red"))) == {
        "Lantern": ("changed", 2, 2, "Art")
    }


def test_a_look_changes_only_the_cards_that_wear_it(edition):
    assert told(edition("old"), edition("new", look='[types.Foe]\ncolour = "#102030"')) == {
        "Bat": ("changed", 1, 1, "Look")
    }


def test_cards_that_differ_only_in_their_look_can_be_kept(edition):
    look = OWN_BOX.format(box="top")
    before = edition("old", look=look)
    after = edition("new", SHEET.replace("weak", "strong"), look + 'bold = true\n[back]\ntitle = "Cave"')
    assert list(told(before, after)) == ["Lantern", "Rope", "Bat"]
    assert told(before, after, ignore_look=True) == {"Lantern": ("changed", 2, 2, "Top")}


def test_a_new_back_changes_every_card_unless_backs_are_not_printed(edition):
    before, after = edition("old"), edition("new", look='[back]\ntitle = "Cave"')
    assert {change[3:] for change in told(before, after).values()} == {("Back",)}
    assert told(before, after, backs="none") == {}


def test_with_a_layout_of_ones_own_only_what_its_boxes_show_counts(edition):
    before = edition("old", look=OWN_BOX.format(box="top"))
    assert told(before, edition("unseen", SHEET.replace("twice", "far"), OWN_BOX.format(box="renamed"))) == {}
    after = edition("seen", SHEET.replace("weak", "strong"), OWN_BOX.format(box="top"))
    (change,) = changes_between(before, after, Order(), "then").cards
    assert change.differences == (("Top", "Lantern: too weak", "Lantern: too strong"),)


def test_the_rules_and_tokens_are_printed_again_only_if_they_differ(edition):
    rules = "# Cave\n\n## Playing\n\n- Draw **{}**.\n- Pass.\n\n## The cards\n\n| Card |\n|---|\n| {} |\n"
    before = replace(
        edition("old"), rules=rules.format("one", "Rope"), tokens=[Token("coin", "1", "gold", 9)]
    )
    assert not changes_between(before, before, Order(), "then")
    changes = changes_between(before, replace(before, rules=rules.format("two", "Cord")), Order(), "then")
    assert (changes.sheets, changes.rules) == (["rules"], [("Playing", "Draw one.", "Draw two.")])
    assert not changes_between(before, replace(before, rules="", tokens=()), Order(), "then")


def test_just_the_changed_cards_are_printed_with_a_slip_whose_words_stay_words(edition, tmp_path):
    hostile = "#panic() $x$ @here"
    sheet = SHEET.replace("Move twice.", hostile).replace("Bat,1", "Bat,0")
    before, after = edition("old"), edition("new", sheet)
    changes = changes_between(before, after, Order(), "version 3")
    printed = print_cards(replace(changes.only(after), slip=changes.to_json()), Order(), tmp_path / "out")
    assert (printed.cards, [file.name for file in printed.files]) == (3, ["cards.pdf", "errata.pdf"])
    with pypdfium2.PdfDocument(printed.files[1]) as pdf:
        slip = " ".join(pdf[0].get_textpage().get_text_bounded().split())
    assert "Changes since version 3 Take out of the box Rope ×3 Bat Put in Rope ×3" in slip
    assert f"Rope Text Move twice. {hostile}" in slip


def test_an_icon_is_not_told_as_a_word(edition):
    before, after = edition("a"), edition("b", SHEET.replace("Lose 1.", "Lose {Cost} Air."))
    [change] = changes_between(before, after, Order(), "then").cards
    assert change.differences == (("Text", "Lose 1.", "Lose {cost} Air."),)
