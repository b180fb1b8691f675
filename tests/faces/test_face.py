import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces import marks
from cardwright.faces.colours import NAMED, WHITE, contrast, inks
from cardwright.faces.face import faces
from cardwright.faces.markup import clean, parse


def styled(text):
    """Parsed text, written out with each run's style in front of it."""

    def shown(run):
        style = "b" * run.get("bold", 0) + "i" * run.get("italic", 0)
        words = f"[{run['icon']}]" if "icon" in run else run["text"]
        return f"{style}({words})" if style else words

    return "|".join("".join(map(shown, runs)) for runs in parse(text, marks.mark_for))


def face_of(card, folder=None):
    return faces([card], folder)["faces"][card.key]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("**+2** to *any* match", "b(+2) to i(any) match"),
        ("***both***, **bold *and* more**", "bi(both), b(bold )bi(and)b( more)"),
        ("**Draw *two***", "b(Draw )bi(two)"),
        ("<B>one<br>two</B> <em>three</em>", "b(one)|b(two) i(three)"),
        ("one\\ntwo\r\n\r\nthree", "one|two|three"),
        ("{{FIRE}}{{ coins }} or :water:", "[fire][coin] or [drop]"),
        ("Cost:x:fire:", "Cost:x[fire]"),
        ("**Pay {{gold}}**", "b(Pay )b([coin])"),
    ],
)
def test_markup_becomes_runs(typed, meant):
    assert styled(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "2 * 3 * 4",
        "2*3*4",
        "*Once a turn",
        "cost <3 & VP >1",
        "<b never closed",
        "</i>",
        "{{x}} at 10:30:00",
        "*/*",
    ],
)
def test_what_is_not_markup_stays_as_typed(typed):
    assert styled(typed) == typed


@given(st.text("ab *<>/i\\n\n{}:"))
def test_markup_never_loses_a_letter_that_is_not_part_of_it(text):
    kept = "".join(run["text"] for runs in parse(text, marks.mark_for) for run in runs)
    assert kept.count("a") == clean(text).count("a")


@given(st.binary(min_size=3, max_size=3))
def test_text_is_readable_on_any_colour(colour):
    mixed = inks("#" + colour.hex())
    assert contrast(mixed["ink"], mixed["main"]) >= 4.5
    assert contrast(WHITE, mixed["deep"]) >= 4.5 and contrast(mixed["deep"], mixed["paper"]) >= 4.5
    assert contrast("#000000", mixed["wash"]) >= 4.5


def test_types_differ_in_both_colour_and_mark():
    types = ["Fire", "Flame", "Spell", "Attack", "Zorb", "Blip", "Item", "Fate", "Matchup", "Quux", "Tactic"]
    made = faces([Card(name, type=name) for name in types], None)["faces"].values()
    assert (
        len({face["colours"]["main"] for face in made}) == len({face["mark"] for face in made}) == len(types)
    )


@pytest.mark.parametrize(
    ("kind", "mark", "colour"),
    [
        ("Fire", "fire", "red"),
        ("run", "run", "black"),
        ("Spells", "spark", "purple"),
        ("Diamonds", "diamond", "red"),
    ],
)
def test_common_words_get_the_mark_and_colour_that_suit_them(kind, mark, colour):
    face = faces([Card("Heart", type="hearts" if mark == "diamond" else "Item"), Card("X", type=kind)], None)[
        "faces"
    ]["X"]
    assert (face["mark"], face["colours"]["main"]) == (mark, NAMED[colour])


def test_subtypes_and_a_long_untyped_list_each_share_a_colour():
    for cards in (
        [Card("A", type="Creature - Elf"), Card("B", type="creature (Orc)")],
        [Card(f"Card {number}") for number in range(20)],
    ):
        assert len({face["colours"]["main"] for face in faces(cards, None)["faces"].values()}) == 1


def test_every_shape_that_a_face_can_name_is_shipped():
    named = [*marks.MARKS, *(f"seals/{s}" for s in marks.SEALS), *(f"fields/{f}" for f in marks.FIELDS)]
    shipped = [
        path.relative_to(marks.ICONS).with_suffix("").as_posix() for path in marks.ICONS.rglob("*.svg")
    ]
    assert sorted(named) == sorted(shipped)


def test_a_short_unlabelled_or_scoring_figure_is_the_headline():
    face = face_of(Card("A", figures={"Cost": "1", "": "+2", "Empty": ""}))
    assert (face["headline"], [figure["label"] for figure in face["figures"]]) == ("+2", ["Cost"])
    assert face_of(Card("A", figures={"VP": "3"}))["headline_label"] == "VP"
    assert face_of(Card("A", figures={"VP": "one for each farm"}))["headline"] == ""


def test_each_deck_has_its_own_back_and_tabs_are_decks():
    made = faces([Card("A", tab="Loot"), Card("B", tab="Doors"), Card("C", tab="Doors", back="Loot")], None)
    assert [face["back"] for face in made["faces"].values()] == ["Loot", "Doors", "Loot"]
    assert made["backs"]["Loot"]["colours"] != made["backs"]["Doors"]["colours"]
    assert faces([Card("A", tab="Sheet1")], None, "My Game")["backs"][""]["name"] == "My Game"


@pytest.mark.parametrize(
    "cell", ["art/Big Owl.png", "art\\Big Owl.png", "./ART/big owl.PNG", "big owl", "Big Owl.png"]
)
def test_art_is_found_however_it_is_named(tmp_path, cell):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "art/Big Owl.png")
    assert face_of(Card("Owl", art=cell), tmp_path)["art"].lower() == "art/big owl.png"


def test_art_is_never_taken_from_outside_the_folder_or_guessed_between_two(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    for name in ("secret.png", "game/twin.png", "game/twin.jpg", "game/notes.txt"):
        (tmp_path / name).write_bytes(b"")
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    for cell in (
        "../secret.png",
        str(tmp_path / "secret.png"),
        "link.png",
        "link",
        "twin",
        "notes.txt",
        "a\0.png",
    ):
        assert face_of(Card("Spy", art=cell), folder)["art"] == ""


def test_a_look_of_the_first_release_sets_all_that_it_names(tmp_path):
    shutil.copy(Path(__file__).parent / "look-1.toml", tmp_path / "look.toml")
    cards = [
        Card("Zap", type="spell", text="{{stamina}}", figures={"Power": "4", "Notes": "cut?"}),
        Card("Rope", type="Item", back="Loot"),
        Card("Torch", type="Item", back="Loot"),
    ]
    made = json.loads(json.dumps(faces(cards, tmp_path)))
    zap, rope, torch = made["faces"].values()
    assert (zap["colours"]["main"], zap["colours"]["ink"], zap["pattern"]) == ("#ffff00", "#000000", "waves")
    assert (zap["headline"], zap["figures"], zap["text"][0][0]["icon"]) == ("4", [], "bolt")
    assert (rope["colours"]["main"], rope["mark"], rope["pattern"]) == (NAMED["green"], "key", "rings")
    assert (torch["colours"]["main"], torch["emblem"], torch["mark"]) == (NAMED["orange"], "fire", "key")
    loot = made["backs"]["Loot"]
    assert (loot["name"], loot["emblem"], loot["colours"]["main"]) == ("Treasure", "gem", NAMED["black"])
    assert loot["fonts"] == {"title": "Clear Sans"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_look_saved_by_notepad_is_read(tmp_path, encoding):
    (tmp_path / "look.toml").write_bytes('[Types]\r\n"Épée" =\xa0"Green"\r\n'.encode(encoding))
    assert face_of(Card("A", type="épée"), tmp_path)["colours"]["main"] == NAMED["green"]


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ("format = 3", "Update Cardwright"),
        ("[typs]", 'Did you mean "types"'),
        ('[types]\nspell = "gren"', 'Did you mean "green"'),
        ('[types]\nspell = { mark = "fyre" }', 'Did you mean "fire"'),
        ('[types]\nspell = { colur = "red" }', 'Did you mean "colour"'),
        ("[types]\nspell = red", "line 2"),
        ("[fonts]\ntitle = 3", "fonts.title must be text"),
        ("#" * 1_000_001, "over the limit"),
        ("a = " + "[" * 5000, "cannot be read"),
    ],
    ids=range(9),
)
def test_a_mistake_in_a_look_is_named(tmp_path, look, message):
    (tmp_path / "look.toml").write_text(look)
    with pytest.raises(InputError, match=f"look.toml.*{message}"):
        faces([Card("A")], tmp_path)


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("buyCost", "Buy cost"),
        ("bonus1_type", "Bonus 1 type"),
        ("maxHP", "Max HP"),
        ("DoT", "DoT"),
        ("hp", "hp"),
    ],
)
def test_a_header_written_for_a_program_is_shown_as_words(header, label):
    assert face_of(Card("A", figures={header: "2"}))["figures"][0]["label"] == label


def test_a_picture_in_the_folder_is_an_icon_by_its_name_but_a_keyword_stays_a_word(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "Goblin.png")
    (runs,) = faces([Card("Raid", text="{{Goblin}}[Goblin]")], tmp_path)["faces"]["Raid"]["text"]
    assert runs == [{"text": "goblin", "icon": "Goblin.png"}, {"text": "[Goblin]"}]
