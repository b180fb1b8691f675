"""Second faces, and sideways and round cards, through every target."""

import io
import json

import numpy as np
import pikepdf
import pytest
import typst
from PIL import Image

from cardwright.faces.layouts.reading import SHIPPED
from cardwright.printing.job import preview
from cardwright.printing.order import Contents, Order
from cardwright.printing.prepress.inks import Press
from cardwright.printing.prepress.pdfx import ShopFile
from cardwright.printing.sizes import PAPERS
from cardwright.sheets.reader import read_cards
from tests.faces.looks import cards_for
from tests.printing.measuring import find, picture, texts
from tests.printing.pdfx import faults
from tests.terminal import refused


@pytest.fixture
def cards(tmp_path):
    """A plain card, a sideways one with a second face, and a round one."""
    rows = "Name,Type,Text,Back Name,Back Text\nAnt,Bug,Bite.,,\nCub,Wide,Hide.,Wolf,Howl.\nCoin,Disc,,,\n"
    (tmp_path / "cards.csv").write_text(rows)
    (tmp_path / "look.toml").write_text('[types]\nWide.layout = "landscape"\nDisc.layout = "token"')
    return read_cards(tmp_path / "cards.csv").cards


def alike(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other, int)).mean() < 2


@pytest.mark.slow
@pytest.mark.parametrize("layout", SHIPPED)
def test_every_layout_makes_pdfx(press, out, tmp_path, layout):
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"')
    press(cards_for(layout, tmp_path)[:2], target="printer")
    assert faults(out / "cards.pdf") == []


def test_at_home_a_second_face_lies_behind_the_first_and_their_heads_meet(press, out, cards):
    press(cards[1:2])
    (face,), (back,) = find(out / "cards.pdf", 0, "Cub"), find(out / "cards.pdf", 1, "Wolf")
    assert (face.heading, back.heading) == ((0, -1), (0, 1))
    assert PAPERS["letter"].width - back.x == pytest.approx(face.x, abs=3)


def test_at_home_only_a_round_card_has_a_line_to_cut_along(press, out, cards):
    press(cards, backs="none")
    with pikepdf.open(out / "cards.pdf") as pdf:
        ends = {(float(x), float(y)) for (*_, x, y), _ in pikepdf.parse_content_stream(pdf.pages[0], "c")}
    assert len(ends) == 4
    assert all(np.hypot(x - 486, y - 648) == pytest.approx(90, abs=0.5) for x, y in ends)


def test_a_shop_gets_a_second_face_in_place_of_the_back_with_their_heads_together(press, out, cards):
    press(cards[:2], "Zoo", target="printer")
    for name, page in zip(["Zoo", "Ant", "Wolf", "Cub"], texts(out / "cards.pdf"), strict=True):
        assert name in page
    (back,), (face,) = find(out / "cards.pdf", 2, "Wolf"), find(out / "cards.pdf", 3, "Cub")
    assert (face.heading, back.heading) == ((0, -1), (0, 1))
    names = [file.name for file in press(cards[1:2], target="gamecrafter").files]
    assert names == ["deck-001-cub-back.png", "deck-001-cub.png"]
    for page, name in ((2, names[0]), (3, names[1])):
        inked = (
            picture(out / "cards.pdf", page, dpi=300).convert("L").reduce(25).point(lambda grey: grey > 160)
        )
        shown = Image.open(out / name).convert("L").reduce(25).point(lambda grey: grey > 160)
        assert np.mean(np.asarray(inked)[:45, :33] != np.asarray(shown)) < 0.03


def test_a_gradient_turns_with_its_page(tmp_path):
    source = b"#set page(width: 2in, height: 2in)\n#square(size: 1in, fill: gradient.linear(red, blue))"
    with pikepdf.open(io.BytesIO(typst.compile(source))) as plates, ShopFile("", Press("swop")) as file:
        for inverted in (False, True):
            file.add(file.inked(plates, 0, 0, inverted=inverted))
        file.save(tmp_path / "both.pdf")
    assert alike(picture(tmp_path / "both.pdf", 0).rotate(180), picture(tmp_path / "both.pdf", 1))


def test_pictures_for_a_screen_and_previews_are_cut_to_shape_and_read_upright(press, out, tmp_path, cards):
    press(cards, target="png")
    sizes = {file.name.removeprefix("deck-"): Image.open(file).size for file in out.glob("*.png")}
    wide, tall = (1050, 750), (750, 1050)
    assert sizes == {
        "001-ant.png": tall,
        "002-cub.png": wide,
        "002-cub-back.png": wide,
        "003-coin.png": (750, 750),
        "back.png": tall,
    }
    coin = np.asarray(Image.open(out / "deck-003-coin.png").getchannel("A"))
    assert coin.mean() / 255 == pytest.approx(np.pi / 4, abs=0.005)
    shown = preview(Contents(cards, tmp_path), Order(), width=1050)
    assert [name for name, _ in shown.backs] == ["", "Cub", ""]
    assert [cut.is_round for cut in shown.cuts] == [False, False, True] * 2
    assert alike(
        Image.open(io.BytesIO(shown.faces[1][1])), Image.open(out / "deck-002-cub.png").convert("RGB")
    )


def test_on_the_tabletop_they_have_unique_backs_a_sideways_mark_and_a_round_pile(press, out, cards):
    press(cards, target="tts")
    deck, coin = json.loads((out / "deck.json").read_text())["ObjectStates"]
    assert [card["SidewaysCard"] for card in (deck, *deck["ContainedObjects"], coin)] == [
        False,
        False,
        True,
        False,
    ]
    sheets = [*deck["CustomDeck"].values(), *coin["CustomDeck"].values()]
    assert [(sheet["UniqueBack"], sheet["Type"]) for sheet in sheets] == [(True, 0), (False, 4)]
    assert Image.open(out / sheets[1]["BackURL"].rpartition("/")[2]).size == (500, 500)
    assert coin["Transform"]["scaleX"] == pytest.approx(2.5 / 3.5, abs=0.001)


@pytest.mark.parametrize(("target", "message"), [("gamecrafter", "Circle Deck"), ("mpc", "needs a square")])
def test_a_shop_that_cannot_cut_them_round_at_this_size_is_warned_of(press, cards, target, message):
    with refused(message):
        press(cards[2:], target=target, strict=True)
    assert press(cards[2:], target=target, size="3.5x3.5in").warnings == []
