import re
from pathlib import Path

import pikepdf
import pytest

from cardwright.engine.card import Card
from cardwright.faces.layouts.reading import SHIPPED
from tests.faces.looks import MOON_BASE, SENTENCE, cards_for, moon_base
from tests.printing.measuring import find, letters, near, operations, picture, texts, things

STATS = dict.fromkeys(["Cost", "Attack", "Health", "Speed", "Range", "Rarity", "Realm"], "3")


@pytest.fixture
def pdf(press, out, tmp_path):
    """Prints a page for each side, with no warning."""

    def printed(cards, look="", **choices):
        if look:
            (tmp_path / "look.toml").write_text(look, encoding="utf-8")
        assert press(cards, target="printer", **choices).warnings == []
        return out / "cards.pdf"

    return printed


def text_sizes(path, page):
    with pikepdf.open(path) as file:
        return {round(float(given[1]), 2) for name, given in operations(file.pages[page]) if name == "Tf"}


@pytest.mark.slow
@pytest.mark.parametrize("size", ["poker", "3x3in"])
@pytest.mark.parametrize("layout", SHIPPED)
def test_every_layout_prints_all_its_words_inside_the_safe_margin(pdf, tmp_path, layout, size):
    cards = cards_for(layout, tmp_path)
    size = "2.5x2.5in" if (layout, size) == ("token", "poker") else size
    path = pdf(cards, f'layout = "{layout}"\n[layouts.classic]', size=size)
    right, top = {"poker": (180, 252), "2.5x2.5in": (180, 180), "3x3in": (216, 216)}[size]
    for card, page in zip(cards, range(1, 8, 2), strict=True):
        assert all(word in texts(path)[page] for word in re.findall(r"\w+", card.text.partition("{")[0]))
        for _, box in letters(path, page):
            assert min(box) > 17.5 and box[2] < right + 0.5 and box[3] < top + 0.5
        assert min(text_sizes(path, page), default=6) >= 6


def test_many_figures_shrink_no_language_more_than_another(pdf):
    sentences = [
        "Draw one card.",
        "Gain invulnerability.",
        "Ziehe eine Ausrüstungskarte.",
        "Противник берёт.",
    ]
    path = pdf([Card("Ant", text=text, figures=STATS) for text in sentences])
    sizes = [text_sizes(path, page) for page in (1, 3, 5, 7)]
    assert sizes == sizes[:1] * 4 and min(sizes[0]) > 7


@pytest.mark.parametrize("layout", ["classic", "plain"])
@pytest.mark.parametrize(
    ("text", "hyphens"),
    [
        ("Nimm die Grundstücksverkehrsgenehmigungszuständigkeit.", True),
        ("Nimm die Grundstücks\xadverkehrs\xadgenehmigungs\xadzuständigkeit.", True),
        ("A" * 70 + "!", False),
    ],
)
def test_a_word_wider_than_the_card_is_broken_and_not_shrunk(pdf, layout, text, hyphens):
    path = pdf([Card("Ant", text=text), Card("Ant", text="Go.")], f'layout = "{layout}"')
    usual = text_sizes(path, 3)
    printed = [letter for letter, _ in letters(path, 1) if letter != "\u200b"][3:]
    assert [letter for letter in printed if letter.isalpha()] == [
        letter for letter in text if letter.isalpha()
    ]
    assert (len(printed) > len(text.replace(" ", "").replace("\xad", ""))) == hyphens
    assert text_sizes(path, 1) >= usual and max(box[2] for _, box in letters(path, 1)) < 180.5


@pytest.mark.parametrize(
    "text", ["引く。" * 200, "Ausrüstungskartenstapel " + "a-b " * 600], ids=["cjk", "many"]
)
@pytest.mark.parametrize("layout", ["classic", "plain"])
def test_hundreds_of_places_to_break_are_no_trouble(press, tmp_path, layout, text):
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"')
    assert not any("fit" in each for each in press([Card("Ant", text=text)], size="6x8in").warnings)


def test_hyphenation_at_every_line_is_asked_for(pdf):
    card = Card("Ant", text="Uncharacteristically overcomplicated responsibilities " * 3)
    unasked = len(letters(pdf([card]), 1))
    assert len(letters(pdf([card], "hyphenate = true"), 1)) > unasked


@pytest.mark.parametrize("layout", ["classic", "plain"])
def test_hebrew_runs_from_the_right_and_a_negative_figure_keeps_its_sign_first(press, out, tmp_path, layout):
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"')
    press([Card("גשר", text="שלם 2 HP וקבל 5 XP", figures={"עלות": "-1"})], target="printer")
    left = {letter: box[0] for letter, box in letters(out / "cards.pdf", 1)}
    assert left["H"] > left["X"] and left["-"] < left["1"]


def test_a_column_of_sentences_is_prose_after_the_rules(pdf):
    path = pdf([Card("Kite", text="Draw 1.", figures={"Info": SENTENCE, "buyCost": "2"})])
    assert texts(path)[1] == f"Kite Buy cost 2 Draw 1. Info: {SENTENCE.strip()}"


def test_a_designers_frame_icon_and_font_are_printed(pdf, tmp_path):
    moon_base(tmp_path)
    path = pdf(MOON_BASE)
    assert near(picture(path, 1).getpixel((28, 56)), (255, 0, 255), 110)  # the first lump of ore
    frame = picture(path, 3)
    assert all(frame.getpixel(spot)[0] < 90 for spot in ((12, 130), (5, 130), (5, 5), (192, 264)))
    with pikepdf.open(path) as file:
        assert any("Mine" in str(font.FontName) for font in things(file, "/Type", "/FontDescriptor"))


def test_a_landscape_design_is_turned_only_on_an_upright_card(pdf):
    for size, heading in (("poker", (0, -1)), ("3.5x2.5in", (1, 0))):
        path = pdf([Card("Storm")], 'layout = "landscape"', size=size)
        assert find(path, 1, "Storm")[0].heading == heading


def test_second_faces_are_printed_in_place_of_the_back(pdf):
    cub = Card("Cub", text="Flip.", figures={"Back Name": "Wolf", "Back Text": "Bite."})
    cards = [cub, Card("Tome", text=SENTENCE * 20), Card("Ant")]
    wolf, cub, rest, tome, back, ant = texts(pdf(cards, 'run_on = true\n[back]\ntitle = "Deck"'))
    assert (cub, wolf, back, ant) == ("Cub Flip.", "Wolf Bite.", "Deck", "Ant")
    assert tome.endswith("one.") and (tome + rest).count("discard") == 20


def test_a_template_outranks_a_layout_and_gets_figures_by_their_headers(pdf, tmp_path):
    (tmp_path / "own.typ").write_text('#let face(card) = card.figures.at("buyCost")')
    path = pdf([Card("Ant", figures={"buyCost": "2"})], 'layout = "token"', template=tmp_path / "own.typ")
    assert texts(path)[1] == "2"


@pytest.mark.parametrize(
    ("box", "fault"),
    [
        ('text = "{text}"\nheight = 3', '"Ant": what is in the box "b" does not fit'),
        ('text = "{name}"', '"Ant": the layout "x" has no place for "text"'),
        ('text = "{text}{Rarty}"', 'the column "Rarty", and there is none. Did you mean "rarity"?'),
        ('text = "{text}"\npicture = "{Rarity}.png"', '"Ant": there is no picture or icon "Rare.png"'),
        ('text = "{text}"\npicture = "{name}.png"', '"Ant.png" is damaged'),
        ('text = "{text}"\nicon = "{name}"', '"Ant.png" is damaged'),
        ('text = "{text}"\nfont = "Volkorn"', 'Did you mean "Vollkorn"?'),
    ],
)
def test_what_a_layout_cannot_show_is_warned_of(press, tmp_path, box, fault):
    (tmp_path / "Ant.png").write_bytes(b"no picture")
    (tmp_path / "look.toml").write_text(f'layout = "x"\n[layouts.x.boxes.b]\n{box}')
    (warning,) = press([Card("Ant", text=SENTENCE, cells={"rarity": "Rare"})]).warnings
    assert fault in warning


def test_the_manuals_layouts_print_cleanly_and_it_lists_all_of_ours(pdf, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "card-layouts.md").read_text(encoding="utf-8")
    moon_base(tmp_path)
    for look in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL):
        assert "Dig twice" in texts(pdf(MOON_BASE[1:2], look))[1]
    table = manual.split("## The layouts that")[1].split("##")[0]
    assert sorted(re.findall(r"^\| `(.+?)`", table, re.MULTILINE)) == SHIPPED
