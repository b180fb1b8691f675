import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardwright.engine.card import Card
from cardwright.faces.colours import NAMED
from cardwright.printing.cmyk import inks_for, separate
from tests.printing.measuring import box, letters, near, operations, picture, texts, things

GRADIENT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<linearGradient id="g" x2="{}" spreadMethod="{}">
<stop stop-color="red"/><stop offset=".5" stop-color="#003"/><stop offset="1"/></linearGradient>
<rect width="9" height="9" fill="url(#g)"/><circle r="4" fill="#301" opacity=".5"/></svg>"""


@pytest.fixture
def varied(tmp_path, paint):
    Image.merge("RGB", [Image.effect_noise((900, 600), 90) for _ in "rgb"]).save(tmp_path / "noise.jpg")
    (tmp_path / "blend.svg").write_text(GRADIENT.format(1, "pad"))
    return [
        Card("Noise", type="Spell", text="**Deal** {{fire}} 3.", flavour="Hot.", art="noise.jpg"),
        Card("Ghost", type="Gold", figures={"": "+2", "Cost": "1"}, art=paint("g.png", "#0038", mode="RGBA")),
        Card("Blend", type="Black", art="blend.svg"),
    ]


def test_pages_go_back_then_face_for_every_copy(press, out):
    press(
        [Card("Ant", 2, back="Bugs"), Card("Owl", back="Birds"), Card("Bee", back="Bugs")], target="printer"
    )
    assert texts(out / "cards.pdf") == ["Bugs", "Ant", "Bugs", "Ant", "Bugs", "Bee", "Birds", "Owl"]


@pytest.mark.parametrize(("size", "width", "height"), [("bridge", 162, 252), ("63x88mm", 178.58, 249.45)])
def test_every_page_has_its_trim_and_bleed(press, out, size, width, height):
    press([Card("Ant", 2)], target="printer", size=size)
    with pikepdf.open(out / "cards.pdf") as pdf:
        for page in pdf.pages:
            assert box(page, "/TrimBox") == pytest.approx([9, 9, width + 9, height + 9])
            assert box(page, "/BleedBox") == box(page, "/MediaBox")
            assert box(page, "/BleedBox") == pytest.approx([0, 0, width + 18, height + 18])


def test_colour_runs_on_through_the_bleed_with_no_line_or_corner(press, out):
    press([Card("Ant", type="Red", text="Bite.")], target="printer")
    for page in (0, 1):
        corner = picture(out / "cards.pdf", page, dpi=144).crop((0, 0, 34, 34))
        ((_, colour),) = corner.getcolors()
        assert max(colour) < 220


@pytest.mark.parametrize("size", ["poker", "mini", "tarot", "2x2.5in", "3.5x2.5in", "2x2in", "8x12in"])
def test_all_text_stays_in_the_safe_area(press, out, size):
    long = Card(
        "Église Jaguar Quagmire Ågypt", type="Creature", text="Jump, dig, pay. " * 9, flavour="Gypsy jig."
    )
    printed = press([long, Card("Jay", type="Quagga", back="Jiggery")], target="printer", size=size)
    assert printed.warnings == []
    with pikepdf.open(out / "cards.pdf") as pdf:
        _, _, width, height = box(pdf.pages[0], "/MediaBox")
    for page in (1, 2, 3):
        lefts, bottoms, rights, tops = zip(
            *(each for _, each in letters(out / "cards.pdf", page)), strict=True
        )
        assert min(*lefts, *bottoms, width - max(rights), height - max(tops)) >= 17.9


def test_everything_is_cmyk_within_the_ink_limit_and_text_is_plain_black(press, out, varied):
    assert press(varied, target="printer").warnings == []
    with pikepdf.open(out / "cards.pdf") as pdf:
        shown = 0
        for page in pdf.pages:
            for name, operands in operations(page):
                assert name not in ("rg", "RG", "g", "G", "sc", "SC")
                assert name.lower() != "cs" or operands == ["/Pattern"]
                if name in ("k", "K"):
                    inks = [float(ink) for ink in operands]
                    assert sum(inks) <= 2.4
                if name in ("Tj", "TJ"):
                    shown += 1
                    assert inks in ([0, 0, 0, 1], [0, 0, 0, 0])  # or left as bare paper
        assert shown > 10
        masks = [image.SMask.objgen for image in things(pdf, "/Subtype", "/Image") if "/SMask" in image]
        images = [image for image in things(pdf, "/Subtype", "/Image") if image.objgen not in masks]
        assert (len(images), len(masks)) == (2, 1)
        for image in images:
            assert image.ColorSpace == "/DeviceCMYK"
            pixels = image.read_bytes()
            assert max(map(sum, zip(*(pixels[ink::4] for ink in range(4)), strict=True))) <= 2.4 * 255
        blends = things(pdf, "/FunctionType", 2)
        assert blends
        assert all(len(blend.C0) == 4 and sum(blend.C0) <= 2.4 for blend in blends)
        assert things(pdf, "/N", 3) == []  # no RGB profile is left


def test_every_font_is_embedded(press, out, varied):
    press(varied, target="printer")
    with pikepdf.open(out / "cards.pdf") as pdf:
        fonts = things(pdf, "/Type", "/FontDescriptor")
        assert len(fonts) >= 4
        assert all("/FontFile2" in font or "/FontFile3" in font for font in fonts)


def test_a_gradient_that_cannot_be_converted_is_owned_up_to(press, tmp_path):
    (tmp_path / "stripes.svg").write_text(GRADIENT.format(0.2, "repeat"))
    (warning,) = press([Card("Zebra", art="stripes.svg")], target="printer").warnings
    assert "still RGB" in warning


def test_the_usual_colours_look_much_the_same_in_ink(press, out):
    press([Card(name, type=name) for name in NAMED], target="printer")
    for place, code in enumerate(NAMED.values()):
        assert near(
            picture(out / "cards.pdf", 2 * place + 1, dpi=20).getpixel((1, 1)), bytes.fromhex(code[1:]), 32
        )


@given(st.tuples(*[st.integers(0, 255).map(lambda level: level / 255)] * 3))
def test_no_colour_needs_more_than_240_percent(colour):
    inks = inks_for(*colour)
    assert all(0 <= ink <= 1 for ink in inks)
    assert sum(inks) <= 2.4


def test_short_colour_operators_are_converted_and_words_like_them_are_not():
    pdf = pikepdf.new()
    pdf.add_blank_page().Contents = pdf.make_stream(rb"0 0 0 rg 1 1 1 1 K (a \) 1 0 0 rg) Tj 0.5 g")
    separate(pdf)
    black, rich, words, grey = operations(pdf.pages[0])
    assert black == ("k", [0, 0, 0, 1])
    assert grey[0] == "k" and grey[1][:3] == [0, 0, 0] and 0.5 <= grey[1][3] < 0.6
    assert sum(rich[1]) <= 2.4
    assert words == ("Tj", ["a ) 1 0 0 rg"])
