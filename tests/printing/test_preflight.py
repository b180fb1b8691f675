import shutil
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.marks import FONTS, MARKS
from tests.printing.measuring import near, operations, picture, texts, things

SAMPLES = Path(__file__).parent / "samples"
SENTENCE = "Whenever a rival draws a card, you may discard one. "


def font_sizes(path):
    with pikepdf.open(path) as pdf:
        return [float(operands[1]) for name, operands in operations(pdf.pages[1]) if name == "Tf"]


def font_names(path):
    with pikepdf.open(path) as pdf:
        return " ".join(str(font.FontName) for font in things(pdf, "/Type", "/FontDescriptor"))


def test_text_shrinks_to_the_floor_and_loses_nothing_until_it_is_warned_of(press, out):
    smallest = []
    for sentences in (1, 6, 12, 20, 60):
        warnings = press([Card("Tome", text=SENTENCE * sentences, row=7)], target="printer").warnings
        _, face = texts(out / "cards.pdf")
        smallest.append(min(font_sizes(out / "cards.pdf")))
        assert face.count("discard") == sentences or warnings
        assert bool(warnings) == (sentences == 60)
    assert smallest == sorted(smallest, reverse=True)
    assert smallest[0] > 9 and smallest[-1] == 6
    assert warnings[0].startswith('"Tome" (row 7): the text does not fit')


@pytest.mark.parametrize(
    ("card", "fault"),
    [
        (Card("Wide", text="W" * 2000), "the text does not fit"),
        (Card("Wide", text="**WW**MM" * 15), "the text does not fit"),
        (Card("Wide", figures={"Code": "W" * 2000}), "the text does not fit"),
        (Card("Wide", flavour=SENTENCE * 600), "the text does not fit"),
        (Card("Wide" * 90), "the name does not fit"),
        (Card("Wide " * 60), "the name does not fit"),
        (Card("Wide", type="Very " * 30), "the type does not fit"),
        (Card("Wide", text="Pay {{zorb}}."), "there is no icon {{zorb}}"),
        (Card("Wide", art="gone.png"), 'the art "gone.png" is missing'),
        (Card("Wide", art="https://x.test/a.png"), "never fetched"),
    ],
)
def test_the_card_at_fault_is_named_and_no_other(press, out, card, fault):
    (warning,) = press([Card("Fine", text=SENTENCE), card], target="printer").warnings
    assert warning.startswith('"Wide') and fault in warning
    assert len(texts(out / "cards.pdf")) == 4


def test_a_fault_in_a_later_batch_names_the_right_card(press):
    cards = [Card(f"Card {number}", text="W" * 2000 * (number == 50)) for number in range(52)]
    (warning,) = press(cards).warnings
    assert warning.startswith('"Card 50"')


def test_a_character_that_no_font_has_is_named_and_leaves_a_visible_gap(press, out):
    (warning,) = press([Card("Rune", text="Say \U0010fffd twice.")], target="printer").warnings
    assert '"Rune"' in warning and "U+10FFFD" in warning
    assert "Say □ twice." in texts(out / "cards.pdf")[1]


def test_our_own_fonts_cover_greek_cyrillic_and_card_symbols(press, out):
    words = "Ωμέγα Жук Łódź ♠♥♦♣ → ★ ½ −1"
    assert press([Card(words, text=words)], target="printer", size="tarot").warnings == []
    assert texts(out / "cards.pdf")[1].count("Ωμέγα Жук Łódź") == 2


def test_what_looks_like_typst_prints_as_typed(press, out):
    typed = '#panic() $x$ <b @ref // [a] \\ "q" -- _u `r`'
    press([Card("#read(1)", text=typed, back="$ #x")], target="printer")
    assert texts(out / "cards.pdf") == ["$ #x", f"#read(1) {typed}"]


def test_coarse_art_is_judged_by_its_printed_size_and_the_target(press, paint):
    card = Card("Blur", text="Squint.", art=paint("blur.png", "red", (450, 300)))
    (warning,) = press([card], target="printer").warnings
    assert '"Blur"' in warning and "200 dpi, where 300 is needed" in warning
    assert press([card], target="home").warnings == []
    assert press([card], target="printer", size="mini").warnings == []


@pytest.mark.parametrize(
    ("name", "content"), [("bad.png", b"\x89PNG\r\n\x1a\n"), ("bad.svg", b"<svg"), ("bad.jpg", b"")]
)
def test_damaged_art_is_a_warning_on_every_card_that_uses_it(press, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    warnings = press([Card("One", art=name), Card("Two", art=name)]).warnings
    assert [warning.split(":")[0] for warning in warnings] == ['"One"', '"Two"']


def test_art_past_the_limit_is_not_unpacked(press, paint):
    (warning,) = press([Card("Vast", art=paint("vast.png", 0, (9500, 9500), mode="1"))]).warnings
    assert "over the limit of 80 megapixels" in warning


def test_a_drawing_cannot_pull_in_a_picture_from_outside(press, out, tmp_path, tmp_path_factory):
    secret = tmp_path_factory.mktemp("elsewhere") / "secret.png"
    Image.new("RGB", (9, 9), "#f0f").save(secret)
    for link in (secret, secret.as_uri(), "../" * 12 + secret.as_posix().lstrip("/")):
        image = f'<image href="{link}" width="9" height="9"/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{image}</svg>'
        (tmp_path / "spy.svg").write_text(svg)
        assert press([Card("Spy", art="spy.svg")], target="printer").warnings
        with pikepdf.open(out / "cards.pdf") as pdf:
            assert things(pdf, "/Subtype", "/Image") == []


def test_a_font_is_set_by_its_name_or_its_file(press, out, tmp_path):
    shutil.copy(FONTS / "ClearSans-Bold.ttf", tmp_path / "mine.ttf")
    for font in ("clear sans", "mine.ttf"):
        (tmp_path / "look.toml").write_text(f'[fonts]\ntitle = "{font}"')
        assert press([Card("Ant")]).warnings == []
        assert "Vollkorn" not in font_names(out / "cards.pdf")


def test_a_font_or_type_that_the_look_misspells_is_pointed_out(press, tmp_path):
    (tmp_path / "look.toml").write_text('[fonts]\ntext = "Volkorn"\n[types]\nspel = "red"')
    font, kind = press([Card("Ant", type="Spell")]).warnings
    assert 'Did you mean "Vollkorn"?' in font and 'Did you mean "spell"?' in kind


def test_a_template_of_the_first_release_gets_the_card_and_the_preflight(press, out, paint):
    art = paint("sky.png", "#0af")
    cards = [
        Card("Sky", type="Red", text="**Look** up.", art=art, cells={"rarity": "Rare"}, back="Main"),
        Card("Tome", text=SENTENCE * 30, back="Main"),
    ]
    (warning,) = press(cards, target="printer", template=SAMPLES / "template-1.typ").warnings
    assert warning.startswith('"Tome": the text does not fit')
    assert texts(out / "cards.pdf")[:2] == ["Main", "Sky Red Rare Look up."]
    assert near(picture(out / "cards.pdf", 1).getpixel((1, 1)), (0xB8, 0x30, 0x2A), 32)


def test_a_template_reads_files_beside_it_and_is_caught_overflowing(press, out, tmp_path):
    (tmp_path / "motto.txt").write_text("Onward")
    (tmp_path / "my own.typ").write_text('#let face(card) = [#read("motto.txt") #card.text]')
    cards = [Card("Short", text="Go."), Card("Long", text=SENTENCE * 40)]
    (warning,) = press(cards, target="printer", template=tmp_path / "my own.typ").warnings
    assert warning.startswith('"Long"')
    assert (len(texts(out / "cards.pdf")), texts(out / "cards.pdf")[1]) == (4, "Onward Go.")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n#let face(card) = card.nmae", r"(?s)nmae.*own\.typ:2"),
        ("#let front(card) = []", "no face"),
        ("#let (", "own.typ"),
    ],
)
def test_a_broken_template_says_where(press, tmp_path, source, message):
    (tmp_path / "own.typ").write_text(source)
    with pytest.raises(InputError, match=message):
        press([Card("Ant")], template=tmp_path / "own.typ")


def test_the_manuals_look_and_template_print_cleanly(press, out, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "card-looks.md").read_text(encoding="utf-8")
    for language, name in (("toml", "look.toml"), ("typst", "own.typ")):
        (tmp_path / name).write_text(manual.split(f"```{language}")[1].split("```")[0], encoding="utf-8")
    card = Card("Old Torch", type="Item", text="Pay {{stamina}}.", figures={"Cost": "2"})
    assert press([card], target="printer", template=tmp_path / "own.typ").warnings == []
    assert texts(out / "cards.pdf") == ["Moon Base", "Old Torch Pay ."]
    assert manual.split("also the marks:")[1].split(".")[0].replace(",", "").split() == MARKS
