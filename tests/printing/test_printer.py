import io
import shutil
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw

from cardwright import Token
from cardwright.engine.card import Card
from cardwright.faces.colours import NAMED
from cardwright.printing import prepress
from cardwright.printing.job import print_cards
from cardwright.printing.order import PROFILES, Contents, Order
from cardwright.printing.prepress.inks import Press
from tests.printing.measuring import box, letters, near, operations, painting, picture, texts, things
from tests.printing.pdfx import faults, inks_of, pictures
from tests.terminal import refused

SHIPPED = Path(prepress.__file__).parent / "profiles"
PRESSES = {name: Press(name) for name in PROFILES}
GRADIENT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<linearGradient id="g" x2="{}" spreadMethod="{}">
<stop stop-color="#b55"/><stop offset=".5" stop-color="#468" stop-opacity="{}"/>
<stop offset="1"/></linearGradient>
<rect width="9" height="9" fill="url(#g)"/><circle r="6" fill="#9b7" style="{}"/></svg>"""

# Each fills the middle of a card, over a stripe, in colours that a press can reach.
DRAWINGS = {
    "spot": 'fill(color.spot("PANTONE 1 C", rgb("#c04848")).tint(80%))',
    "linear": 'fill(gradient.linear(rgb("#c55"), rgb("#47a"), space: rgb))',
    "radial": 'fill(gradient.radial(rgb("#c55"), rgb("#47a")))',
    "conic": 'fill(gradient.conic(rgb("#c55"), rgb("#47a")))',
    "greys": "fill(gradient.linear(luma(60), luma(255), space: luma))",
    "fading": 'fill(gradient.linear(rgb("#c55"), rgb("#47a0")))',
    "tiling": 'fill(tiling(size: (10pt, 10pt), circle(radius: 4pt, fill: rgb("#c55"))))',
    "veils": 'place(fill(rgb("#c558"))); place(dx: 9pt, fill(rgb("#595"), 30pt)); fill(rgb("#47a8"), 90pt)',
    "ghost": 'text(90pt, fill: rgb("#c558"), stroke: 2pt + rgb("#47a"))[Boo]',
    "clipped": 'box(clip: true, radius: 2cm, rotate(9deg, place(fill(rgb("#c558"))) + fill(luma(99), 50pt)))',
    "placed": 'image("logo.pdf", width: 100%)',
    "multiplied": 'image("multiplied.svg", width: 100%)',
    "repeating": 'image("repeating.svg", width: 100%)',
    "cutout": 'image("cutout.png", width: 100%)',
}


@pytest.fixture
def varied(tmp_path, paint):
    Image.merge("RGB", [Image.effect_noise((900, 600), 90) for _ in "rgb"]).save(tmp_path / "noise.jpg")
    (tmp_path / "blend.svg").write_text(GRADIENT.format(1, "pad", 1, "opacity: .5"))
    return [
        Card("Noise", type="Spell", text="**Deal** {{fire}} 3.", flavour="Hot.", art="noise.jpg"),
        Card("Ghost", type="Gold", figures={"": "+2", "Cost": "1"}, art=paint("g.png", "#0038", mode="RGBA")),
        Card("Blend", type="Black", art="blend.svg"),
    ]


@pytest.fixture
def drawn(tmp_path, press, out):
    """Prints one card, whose face is this Typst, for a shop."""

    def run(face, **choices):
        (tmp_path / "own.typ").write_text(
            "#let fill(paint, ..width) = rect(width: width.at(0, default: 100%), height: 2in, fill: paint)\n"
            f"#let face(card) = {{ {face} }}"
        )
        assert (
            press([Card("Ant")], **{"target": "printer", **choices}, template=tmp_path / "own.typ").warnings
            == []
        )
        return out / "cards.pdf"

    return run


def inks_of_text(page):
    for name, operands in operations(page):
        if name == "k":
            inks = [float(ink) for ink in operands]
        if name in ("Tj", "TJ"):
            yield inks


def as_lab(colours, profile):
    """How a row of colours looks, to a profile's own tables."""
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
    lab = ImageCms.profileToProfile(colours, profile, ImageCms.createProfile("LAB"), 1, "LAB", flags=flags)
    light, *tint = (np.asarray(band, float) for band in lab.split())
    return np.stack([light / 2.55, *tint], axis=-1)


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


def test_the_whole_box_is_pdfx(tmp_path, out, varied):
    rules = "# Rules\n\nSee [the site](https://x.test).\n\n| A |\n|---|\n| b |"
    contents = Contents(varied, tmp_path, "", rules, [Token("Gold", "+7", "#d9a521", 3)])
    printed = print_cards(contents, Order("printer"), out)
    assert printed.warnings == []
    assert {file.name: faults(file) for file in printed.files} == {
        "cards.pdf": [],
        "rules.pdf": [],
        "tokens.pdf": [],
    }
    with pikepdf.open(out / "cards.pdf") as pdf:
        shown = [inks for page in pdf.pages for inks in inks_of_text(page)]
        assert len(shown) > 10 and all(inks in ([0, 0, 0, 1], [0, 0, 0, 0]) for inks in shown)
        assert len(things(pdf, "/Type", "/FontDescriptor")) >= 4


def test_the_checker_finds_what_is_wrong_with_a_file_for_home_and_too_much_ink(press, out, varied):
    press(varied)
    expected = {"version", "claim", "intent", "trapped", "boxes", "colour space", "/SMask", "/ExtGState"}
    assert expected <= set(faults(out / "cards.pdf"))
    press([Card("Ant")], target="printer")
    with pikepdf.open(out / "cards.pdf") as pdf:
        pdf.pages[0].Contents = pdf.make_stream(b"1 1 0 0.5 k 1 0 0 rg")
        pdf.save(out / "spoilt.pdf")
    assert faults(out / "spoilt.pdf") == ["ink", "operator rg"]


@pytest.mark.slow
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_whatever_is_drawn_becomes_pdfx_that_looks_as_its_png_does(drawn, tmp_path, out, drawing):
    (tmp_path / "multiplied.svg").write_text(GRADIENT.format(1, "pad", 0.3, "mix-blend-mode: multiply"))
    (tmp_path / "repeating.svg").write_text(GRADIENT.format(0.4, "repeat", 1, ""))
    Image.merge("LA", [Image.new("L", (256, 256), 90), Image.radial_gradient("L")]).save(
        tmp_path / "cutout.png"
    )
    with pikepdf.new() as logo:
        page = logo.add_blank_page(page_size=(100, 70))
        page.Resources = pikepdf.Dictionary(
            ColorSpace={"/Two": [pikepdf.Name.Indexed, pikepdf.Name.DeviceRGB, 1, b"\xc0PP@p\xa0"]}
        )
        page.Contents = logo.make_stream(b"/Two cs 0 sc 0 0 50 70 re f 1 sc 50 0 50 35 re f")
        logo.save(tmp_path / "logo.pdf")
    face = f'place(dy: 30pt, rect(width: 100%, height: 50pt, fill: rgb("#db6"))); {DRAWINGS[drawing]}'
    file = drawn(face)
    assert faults(file) == []
    inked = picture(file, 1, dpi=300).resize((55, 75), Image.Resampling.BOX)
    drawn(face, target="gamecrafter")
    screen = Image.open(out / "deck-001-ant.png").resize((55, 75), Image.Resampling.BOX)
    assert len(screen.getcolors(9999)) > 3
    # PDFium shows inks by its own idea of a press, which is near to ours.
    assert np.abs(np.asarray(inked, int) - screen).max() < 30


@pytest.mark.slow
def test_text_stays_plain_black_text_among_pictures_and_under_a_frame(drawn, tmp_path):
    painting((825, 1125)).save(tmp_path / "art.png")
    frame = Image.new("RGBA", (825, 1125), "navy")
    ImageDraw.Draw(frame).ellipse((20, 20, 805, 1105), fill=(0, 0, 0, 0))
    frame.save(tmp_path / "frame.png")
    file = drawn(
        'place(image("art.png")); place(dx: 50pt, dy: 90pt, box(fill: rgb("#fff8"), inset: 9pt)'
        "[(Under) ) ET]);"
        'place(image("frame.png")); place(bottom)[Over]'
    )
    assert faults(file) == []
    assert texts(file)[1] == "(Under) ) ET Over"
    with pikepdf.open(file) as pdf:
        assert list(inks_of_text(pdf.pages[1])) == [[0, 0, 0, 1]] * 2
    middle = np.asarray(picture(file, 1, dpi=1200).crop((1100, 1750, 1500, 2000)).convert("L"))
    assert middle.min() < 50 and np.mean((middle > 50) & (middle < 110)) < 0.02  # not blurred to 300 dpi


def test_a_black_ground_meets_a_picture_unseen_and_a_black_mark_is_plain(drawn, paint):
    paint("shade.png", (0, 0, 0, 9), (90, 90), "RGBA")
    file = drawn(
        'place(fill(black)); place(image("shade.png", width: 20pt));'
        "place(bottom, circle(radius: 4pt, fill: black))"
    )
    with pikepdf.open(file) as pdf:
        ground, mark = (
            [255 * float(ink) for ink in inks] for name, inks in operations(pdf.pages[1]) if name == "k"
        )
        (patch,) = pictures(pdf)
        assert near(inks_of(patch)[9, 9].tolist(), ground, 2) and sum(ground) > 500
        assert mark == [0, 0, 0, 255]


def test_inks_that_a_template_gives_are_kept_up_to_the_limit(drawn):
    file = drawn("place(fill(cmyk(10%, 20%, 30%, 40%))); fill(cmyk(100%, 100%, 100%, 100%))")
    with pikepdf.open(file) as pdf:
        given, heavy = (list(map(float, inks)) for name, inks in operations(pdf.pages[1]) if name == "k")
    assert given == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.003)
    assert heavy[3] == 1 and 2.39 < sum(heavy) <= 2.4


@pytest.mark.slow
def test_a_painting_is_stored_once_small_and_true(press, out, tmp_path):
    art = painting((825, 1125))
    art.save(tmp_path / "art.png")
    press([Card("Ant", 2, back="art.png"), Card("Bee", back="art.png")], target="printer")
    with pikepdf.open(out / "cards.pdf") as pdf:
        (image,) = pictures(pdf)
        assert len(image.read_raw_bytes()) < 100e6 / 175
        inks = Image.frombytes("CMYK", art.size, inks_of(image).tobytes())
    swop = str(SHIPPED / "swop.icc")
    misses = np.linalg.norm(as_lab(inks, swop) - as_lab(PRESSES["swop"].separate(art), swop), axis=2)
    assert misses.mean() < 2  # about the least that an eye can tell, side by side


def test_dark_art_with_sharp_edges_keeps_to_the_ink_limit_though_it_is_a_jpeg(press, out, tmp_path):
    art = painting((825, 1125)).point(lambda level: level // 5)
    for x in range(0, 825, 21):
        ImageDraw.Draw(art).line((x, 0, 825 - x, 1125), "white", 2)
    art.save(tmp_path / "art.png")
    press([Card("Ant", back="art.png")], target="printer")
    with pikepdf.open(out / "cards.pdf") as pdf:
        (image,) = pictures(pdf)
        assert image.Filter == "/DCTDecode"
        assert 2.2 * 255 < inks_of(image).sum(axis=2).max() <= 2.4 * 255


@pytest.mark.parametrize("name", PROFILES)
def test_the_usual_colours_come_off_the_press_that_the_file_names(press, out, name):
    press([Card(colour, type=colour) for colour in NAMED], target="printer", profile=name)
    with pikepdf.open(out / "cards.pdf") as pdf:
        (intent,) = pdf.Root.OutputIntents
        assert intent.OutputConditionIdentifier == {"swop": "CGATS TR 003", "fogra39": "FOGRA39"}[name]
        profile = ImageCms.ImageCmsProfile(io.BytesIO(intent.DestOutputProfile.read_bytes()))
        grounds = [next(inks for op, inks in operations(page) if op == "k") for page in pdf.pages[1::2]]
    inks = Image.frombytes(
        "CMYK", (len(NAMED), 1), bytes(round(255 * ink) for each in grounds for ink in each)
    )
    wanted = Image.frombytes("RGB", (len(NAMED), 1), bytes.fromhex("".join(NAMED.values()).replace("#", "")))
    misses = np.linalg.norm(as_lab(inks, profile) - as_lab(wanted, ImageCms.createProfile("sRGB")), axis=2)
    assert misses.mean() < 2 and misses.max() < 6


@given(st.sampled_from(list(PROFILES)), st.tuples(*[st.integers(0, 255).map(lambda level: level / 255)] * 3))
def test_no_colour_needs_more_than_240_percent(name, colour):
    inks = PRESSES[name].mix(*colour)
    assert all(0 <= ink <= 1 for ink in inks)
    assert sum(inks) <= 2.4


def test_grey_text_takes_black_ink_alone_and_darker_takes_more():
    inks = [PRESSES["swop"].plain(*[level / 10] * 3) for level in range(11)]
    blacks = [black for *_, black in inks]
    assert {each[:3] for each in inks} == {(0, 0, 0)}
    assert (
        blacks == sorted(blacks, reverse=True) and (blacks[0], blacks[-1]) == (1, 0) and 0.5 < blacks[5] < 0.7
    )


def test_a_shops_own_profile_is_used_and_embedded(press, out, tmp_path):
    def ground(**how):
        press([Card("Ant", type="Red")], target="printer", **how)
        with pikepdf.open(out / "cards.pdf") as pdf:
            return next(inks for name, inks in operations(pdf.pages[1]) if name == "k")

    own = Path(shutil.copy(SHIPPED / "fogra39.icc", tmp_path / "Our shop.icm"))
    assert ground() != ground(profile="fogra39") == ground(profile=own)
    assert faults(out / "cards.pdf") == []
    with pikepdf.open(out / "cards.pdf") as pdf:
        (intent,) = pdf.Root.OutputIntents
        assert (intent.OutputConditionIdentifier, "/RegistryName" in intent) == ("Custom", False)
        assert intent.DestOutputProfile.read_bytes() == own.read_bytes()


def test_a_profile_too_new_for_the_standard_earns_a_warning(press, tmp_path):
    profile = bytearray((SHIPPED / "swop.icc").read_bytes())
    profile[8] = 4
    (tmp_path / "new.icc").write_bytes(profile)
    (warning,) = press([Card("Ant")], target="printer", profile=tmp_path / "new.icc").warnings
    assert "new.icc is ICC version 4" in warning


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is damaged"),
        ((SHIPPED / "swop.icc").read_bytes()[:9000], "is damaged"),
        (
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
            "does not describe a CMYK press",
        ),
    ],
    ids=["empty", "cut short", "a screen's"],
)
def test_a_bad_profile_is_refused_by_name(press, out, tmp_path, content, message):
    (tmp_path / "shop.icc").write_bytes(content)
    with refused(f"shop.icc {message}.*leave out --profile"):
        press([Card("Ant")], target="printer", profile=tmp_path / "shop.icc")
    assert not out.exists()
