import math

import pikepdf
import pytest

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.printing.sizes import MM, PAPERS, parse_paper
from tests.printing.measuring import box, find, letters, operations, picture, texts

LETTERS = "ABCDEFGHIJK"


def pairs(count):
    """Cards that each have a back of their own."""
    return [Card(f"Face{letter}", back=f"Back{letter}") for letter in LETTERS[:count]]


@pytest.fixture
def centred(tmp_path):
    """A template that puts each side's name in its very middle."""
    path = tmp_path / "centred.typ"
    path.write_text("#let face(card) = align(center + horizon, card.name)\n#let back = face")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "paper", "gap", "a_sheet"),
    [
        ("poker", "letter", 0, 9),
        ("poker", "a4", 0, 9),
        ("poker", "a3", 0, 18),
        ("poker", "a5", 0, 4),
        ("poker", "letter", 4, 8),
        ("poker", "tabloid", 0, 16),
        ("poker", "19 x 13 in", 0, 25),
        ("tarot", "letter", 0, 4),
        ("3.5x2.5in", "a4", 0, 9),
    ],
)
def test_each_back_lands_behind_its_own_face_the_same_way_up(press, out, centred, size, paper, gap, a_sheet):
    press(pairs(11), size=size, paper=paper, gap=gap, template=centred)
    pdf = out / "cards.pdf"
    assert len(texts(pdf)) == 2 * -(-11 // a_sheet)
    for place, letter in enumerate(LETTERS):
        page = 2 * (place // a_sheet)
        (face,), (back,) = find(pdf, page, f"Face{letter}"), find(pdf, page + 1, f"Back{letter}")
        assert (parse_paper(paper).width - back.x, back.y) == pytest.approx((face.x, face.y), abs=3)
        # Flipped on the long edge, upright cards stay upright and those on their sides turn about.
        assert back.heading == (face.heading[0], -face.heading[1])


@pytest.mark.parametrize("size", ["poker", "3.5x2.5in"])
def test_flipped_on_the_short_edge_each_back_still_lands_behind_its_face(press, out, centred, size):
    press(pairs(5), size=size, flip="short", template=centred)
    pdf = out / "cards.pdf"
    for letter in "ABCDE":
        (face,), (back,) = find(pdf, 0, f"Face{letter}"), find(pdf, 1, f"Back{letter}")
        assert (back.x, 792 - back.y) == pytest.approx((face.x, face.y), abs=3)
        assert back.heading == (-face.heading[0], face.heading[1])
    with pikepdf.open(pdf) as opened:
        assert opened.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"


def test_backs_alone_are_the_second_sides_of_the_whole_job(press, out):
    choices = {"offset": "2,1", "flip": "short", "back_marks": True}
    press(pairs(11), **choices)
    both = [picture(out / "cards.pdf", page, dpi=30) for page in (1, 3)]
    press(pairs(11), backs="only", **choices)
    assert len(texts(out / "cards.pdf")) == 2
    assert [picture(out / "cards.pdf", page, dpi=30) for page in (0, 1)] == both


def test_marks_on_the_backs_lie_behind_those_on_the_front(press, out):
    def marks(page):
        margin = picture(out / "cards.pdf", page, dpi=144).convert("L").crop((0, 8, 1224, 9))
        return [x / 2 for x, grey in enumerate(margin.tobytes()) if grey < 200]

    press(pairs(1))
    assert marks(1) == []
    press(pairs(1), back_marks=True)
    assert sorted(611.5 - x for x in marks(1)) == marks(0) != []


def test_a_row_a_b_c_is_backed_by_c_b_a(press, out):
    press(pairs(3))
    order = sorted("ABC", key=lambda letter: find(out / "cards.pdf", 1, f"Back{letter}")[0].x)
    assert order == ["C", "B", "A"]


@pytest.mark.parametrize("paper", PAPERS)
def test_sheets_are_the_size_of_the_paper(press, out, paper):
    press(pairs(1), paper=paper)
    with pikepdf.open(out / "cards.pdf") as pdf:
        assert box(pdf.pages[0], "/MediaBox") == pytest.approx([0, 0, *PAPERS[paper]], abs=0.01)


def test_cut_marks_line_up_with_the_cards_and_stay_outside_them(press, out):
    press([Card("Same", 9)])
    with pikepdf.open(out / "cards.pdf") as pdf:
        drawn = pikepdf.parse_content_stream(pdf.pages[0], "m l")
        ends = [tuple(map(float, operands)) for operands, _ in drawn]
    assert not [(x, y) for x, y in ends if 34 < x < 578 and 16 < y < 776]
    assert {x for x, y in ends if y < 18} == {36, 216, 396, 576}
    assert {y for x, y in ends if x < 36} == {18, 270, 522, 774}


@pytest.mark.parametrize(("flip", "way"), [("long", 1), ("short", -1)])  # the second is printed upside down
def test_an_offset_moves_the_backs_and_the_test_pages_cross_but_no_face(press, out, flip, way):
    def places():
        cross = (
            picture(out / "test-page.pdf", 1, dpi=254).convert("L").point(lambda grey: grey < 128).getbbox()
        )
        return find(out / "cards.pdf", 0, "FaceA")[0], find(out / "cards.pdf", 1, "BackA")[0], cross

    press(pairs(1), test_page=True, flip=flip)
    face, back, cross = places()
    press(pairs(1), test_page=True, flip=flip, offset="3,-2")
    same_face, moved, moved_cross = places()
    assert same_face == face
    assert (moved.x - back.x, moved.y - back.y) == pytest.approx((3 * MM * way, 2 * MM * way), abs=0.01)
    assert (moved_cross[0] - cross[0], moved_cross[1] - cross[1]) == pytest.approx(
        (30 * way, -20 * way), abs=1
    )


def test_the_test_pages_scales_read_the_offset_that_corrects_a_drift(press, out):
    def middles(wanted):
        boxes = [each for letter, each in letters(out / "test-page.pdf", 0) if letter == wanted]
        return [((left + right) / 2, (bottom + top) / 2) for left, bottom, right, top in boxes]

    # A printer that puts backs 5 mm left and 5 mm up needs 5,5. From the front, that is right and up.
    press(pairs(1), test_page=True)
    width, height = PAPERS["letter"]
    fives = middles("5")
    signs = middles("−") + middles("-")
    plain = [five for five in fives if all(math.dist(five, sign) > 6 for sign in signs)]
    assert any(x == pytest.approx(width / 2 + 5 * MM, abs=1) for x, _ in plain)
    assert any(y == pytest.approx(height / 2 + 5 * MM, abs=1) for _, y in plain)


def test_fold_over_puts_each_back_across_the_fold_from_its_face(press, out, centred):
    press(pairs(5), backs="fold", template=centred)
    pdf = out / "cards.pdf"
    assert len(texts(pdf)) == 2
    for place, letter in enumerate("ABCDE"):
        (face,), (back,) = (find(pdf, place // 4, side + letter) for side in ("Face", "Back"))
        assert (792 - back.x, back.y) == pytest.approx((face.x, face.y), abs=3)


def test_backs_can_be_left_out(press, out):
    press(pairs(2), backs="none")
    assert texts(out / "cards.pdf") == ["FaceA FaceB"]


def test_low_ink_uses_under_a_fifth_of_the_ink_and_keeps_the_words(press, out):
    def ink(**how):
        press([Card("Bolt", 9, type="Spell", text="Deal 3.")], **how)
        sheets = [picture(out / "cards.pdf", page, dpi=30).convert("L") for page in (0, 1)]
        return sum(255 - grey for sheet in sheets for grey in sheet.tobytes())

    assert ink() > 5 * ink(low_ink=True)
    assert texts(out / "cards.pdf")[0].count("Deal 3.") == 9


def test_copies_share_one_drawing(press, out):
    press([Card("Same", 90)])
    with pikepdf.open(out / "cards.pdf") as pdf:
        drawn = [str(used[0]) for page in pdf.pages for name, used in operations(page) if name == "Do"]
    assert (len(drawn), len(set(drawn))) == (180, 2)


def test_a_card_larger_than_the_paper_is_refused(press, out):
    with pytest.raises(InputError, match="8 x 10 in does not fit on A5"):
        press(pairs(1), size="8x10in", paper="a5")
    assert not out.exists()
