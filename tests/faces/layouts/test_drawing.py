import pytest
from PIL import Image

from cardwright.engine.card import Card
from cardwright.faces.colours import NAMED
from cardwright.faces.face import Designer, faces
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.served import files_of, with_urls
from cardwright.faces.sides import plain
from tests.faces.looks import MOON_BASE, SENTENCE, moon_base

POKER = Cut(bleed=9)


@pytest.fixture
def box(tmp_path):
    """The pieces that one box makes of a card."""

    def drawn(settings, cut=POKER, **card):
        (tmp_path / "look.toml").write_text(
            f'layout = "x"\n[layouts.x.boxes.b]\n{settings}', encoding="utf-8"
        )
        card = Card("Ant", **card)
        return pieces(Designer([card], tmp_path).face(card, cut), "b")

    return drawn


def pieces(face, box):
    return [piece for piece in face["drawing"]["pieces"] if piece["box"] == box]


def place(piece):
    return [piece[key] for key in ("x", "y", "width", "height")]


def words(piece):
    return plain([runs for block in piece["blocks"] for runs in block.get("paragraphs", ())])


def layouts(cards, folder=None):
    made = faces(cards, folder)["faces"].values()
    return [face.get("drawing", {}).get("layout", "classic") for face in made]


@pytest.mark.parametrize(
    ("settings", "poker", "small"),
    [
        ("left = 10\nright = 20\ntop = 5\nheight = 50", [18, 9, 126, 90], [9, 4.5, 63, 45]),
        ('width = "50%"\nbottom = "safe + 5"\nheight = "0.5in"', [45, 198, 90, 36], [22.5, 76.5, 45, 36]),
        ('right = "25.4mm - 72pt"\nwidth = 10', [162, 0, 18, 252], [81, 0, 9, 126]),
    ],
)
def test_a_box_keeps_its_place_at_any_size(box, settings, poker, small):
    for cut, expected in ((POKER, poker), (Cut(90, 126), small)):
        assert place(*box(f'text = "x"\n{settings}', cut)) == expected


def test_a_ground_at_the_edge_runs_through_the_bleed_and_its_words_stay(box):
    panel, text = box('text = "x"\nfill = "navy"\ntop = 0\nheight = 10')
    assert (place(panel), place(text), text["colour"]) == ([-10, -10, 200, 28], [0, 0, 180, 18], "#ffffff")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{name} costs {buy cost}", "Ant costs 2"),
        ("{Gone|buyCost}\\nRange {Gone}\\n{Rarity}", "2\nRare"),
        ("~~{Rarity}~~ *{name}*", "Ant"),
        ("Then: {text}!", "Then: One\nTwo {name} 2 * 3!"),
    ],
)
def test_columns_fill_the_words_and_a_line_with_none_is_dropped(box, text, shown):
    card = {"figures": {"buyCost": "2"}, "cells": {"rarity": "Rare"}, "text": "One\nTwo {name} 2 * 3"}
    assert words(*box(f'text = "{text}"', **card)) == shown


def test_a_figure_is_shown_as_the_sheet_shows_it(box):
    assert words(*box('text = "{Odds}"', figures={"Odds": "17%"}, cells={"odds": "0.1666"})) == "17%"


def test_a_box_with_nothing_to_show_is_left_out_ground_and_all(box):
    assert box('text = "{Cost}"\nfill = "red"') == box('text = "{figures}"\nfill = "red"') == []


@pytest.mark.parametrize(
    ("condition", "shown_for"),
    [
        ('when = "X"', ["Rare", "3", "5.0"]),
        ('when = { X = "*" }', ["Rare", "3", "5.0", "FALSE"]),
        ('when = { X = ["RARE", 5] }', ["Rare", "5.0"]),
        ('when = { X = ">= 4" }', ["5.0"]),
        ('when = { X = "contains ar" }', ["Rare"]),
        ("unless = { X = true }", ["", "FALSE"]),
    ],
)
def test_a_box_is_shown_by_a_columns_value(box, condition, shown_for):
    values = ["", "Rare", "3", "5.0", "FALSE"]
    assert [x for x in values if box(f'fill = "red"\n{condition}', cells={"x": x})] == shown_for


@pytest.mark.parametrize(("cell", "icons"), [("", 0), ("0", 0), ("1", 1), ("7", 7), ("20", 20)])
@pytest.mark.parametrize("arrange", ["row", "column", "pips"])
def test_repeated_icons_count_the_number_and_stay_apart_in_their_box(box, cell, icons, arrange):
    settings = (
        f'icon = "coin"\nrepeat = "{{N}}"\narrange = "{arrange}"\nleft = 0\nwidth = 50\ntop = 0\nheight = 70'
    )
    spots = [place(piece) for piece in box(settings, cells={"n": cell})]
    assert len(spots) == icons
    for at, (x, y, size, _) in enumerate(spots):
        assert -0.1 < x < 90.1 - size and -0.1 < y < 126.1 - size
        assert all(max(abs(x - other[0]), abs(y - other[1])) > 0.9 * size for other in spots[:at])


@pytest.mark.parametrize("cell", ["X", "21", "-1", "1.5"])
def test_a_count_that_icons_cannot_show_is_written_beside_one(box, cell):
    assert words(*box('icon = "coin"\nrepeat = "{N}"', cells={"n": cell})) == f"{cell} coin"


@pytest.mark.parametrize(
    ("pixels", "covers"), [((750, 1050), [0, 0, 180, 252]), ((825, 1125), [-9, -9, 198, 270])]
)
def test_a_frame_is_placed_by_whether_it_has_a_bleed(box, tmp_path, pixels, covers):
    Image.new("RGB", pixels).save(tmp_path / "frame.png")
    assert place(*box('picture = "frame.png"')) == covers


def test_a_look_of_the_second_format_sets_all_that_it_names(tmp_path):
    made = faces(MOON_BASE, moon_base(tmp_path))
    eater, drill, storm = made["faces"].values()
    assert layouts(MOON_BASE, tmp_path) == ["monster", "relic", "landscape"]
    assert [piece["icon"] for piece in pieces(eater, "price")] == ["art/ore.png"] * 3
    assert pieces(eater, "cost") == [] and words(pieces(eater, "health")[-1]) == "heart 4"
    plate, name = pieces(drill, "name")
    assert (plate["fill"], name["colour"], name["size"]) == (NAMED["gold"], "#bb0000", 14)
    (rules,) = pieces(drill, "rules")
    assert words(rules) == "Rare: Dig twice, then rest."
    assert [figure["label"] for figure in rules["blocks"][1]["figures"]] == ["Cost"]
    assert (storm["colours"]["main"], storm["language"]) == (NAMED["teal"], "de")
    files = ["art/frame.png", "art/ore.png", "fonts/Mine.ttf"]
    assert sorted(files_of(made, tmp_path)) == [tmp_path / file for file in files]
    served = with_urls(made, tmp_path, lambda path: "there")
    assert "png" not in str(served) and served["faces"]["Old Drill"]["mark"] == "there"


@pytest.mark.parametrize(
    ("card", "unasked", "fitting"),
    [
        (Card("Wolf", text="Bite.", figures={"ATK": "2", "HP": "3"}), "classic", "creature"),
        (Card("Two of Clubs", type="Clubs", figures={"Rank": "2"}), "classic", "playing"),
        (Card("Owl", text="Hoot.", art="owl"), "classic", "full-art"),
        (Card("Owl", text="Hoot."), "classic", "classic"),
        (Card("", art="owl"), "art-only", "art-only"),
        (Card("", text="Hum a tune."), "prompt", "prompt"),
        (Card("How many legs has a spider?"), "prompt", "prompt"),
        (Card("", text="Heal 4.", figures={"Cost": "3"}), "plain", "plain"),
        (Card("", text="It is dry.", figures={"Option1": "Dig", "Option2": "Go"}), "choices", "choices"),
        (Card("", figures={"Suit": "♥", "Rank": "Queen"}), "playing", "playing"),
    ],
)
def test_a_named_card_stays_classic_unless_a_fitting_layout_is_asked_for(tmp_path, card, unasked, fitting):
    Image.new("RGB", (2, 2)).save(tmp_path / "owl.png")
    assert layouts([card], tmp_path) == [unasked]
    (tmp_path / "look.toml").write_text('layout = "fitting"')
    assert layouts([card], tmp_path) == [fitting]


def test_prompts_are_judged_as_a_deck():
    assert layouts([Card("Ant"), Card("Bee"), Card("Who let the wasps out?")]) == ["classic"] * 3
    assert (
        layouts([Card("Hum"), Card("Who is the oldest?"), Card("Who let the wasps out?")]) == ["prompt"] * 3
    )


def test_a_column_may_name_the_layout(tmp_path):
    (tmp_path / "look.toml").write_text('layout = "{Frame}"')
    cards = [Card("A", cells={"frame": "Tile"}), Card("B", cells={"frame": ""})]
    assert layouts(cards, tmp_path) == ["tile", "classic"]


def test_hidden_columns_stay_out_of_our_layouts(tmp_path):
    (tmp_path / "look.toml").write_text('layout = "creature"\nhide = ["Cost"]')
    face = faces([Card("A", figures={"Cost": "3"}, cells={"cost": "3"})], tmp_path)["faces"]["A"]
    assert pieces(face, "cost") == pieces(face, "rules") == []


@pytest.mark.parametrize("layout", ["classic", "creature", "landscape", "token"])
@pytest.mark.parametrize("text", [SENTENCE * 14, "**Bold** {{coin}} word " * 60, "カードを一枚引く。" * 60])
def test_text_that_runs_on_loses_no_word_and_short_text_stays(tmp_path, layout, text):
    cards = [Card("Tome", text=text, flavour="Dusty."), Card("Note", text="Draw.")]
    whole = plain(faces(cards, None)["faces"]["Tome"]["text"])
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"\nrun_on = true')
    tome, note = faces(cards, tmp_path)["faces"].values()
    front, back = plain(tome["text"]).removesuffix("\xa0continued on the back"), tome["reverse"]
    assert front and (front + plain(back["text"])).replace(" ", "") == whole.replace(" ", "")
    assert (tome["flavour"], plain(back["flavour"]), "reverse" in note) == ([], "Dusty.", False)
