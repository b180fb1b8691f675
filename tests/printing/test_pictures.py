"""The targets that take pictures, and the art on cards."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageCms

from cardwright.engine.card import Card
from cardwright.printing.job import preview
from cardwright.printing.order import Contents, Order
from tests.printing.measuring import near, painting, picture
from tests.terminal import refused

ART_MIDDLE = (99, 85)  # in points, on a poker card with its bleed


def tinted(number, **more):
    """A card known by its colour alone."""
    return Card(f"Card {number}", type="Plain", cells={"colour": f"#{3 * number:02x}4080"}, **more)


@pytest.mark.parametrize(
    ("target", "size", "pixels"),
    [
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "bridge", (750, 1125)),
        ("gamecrafter", "63x88mm", (825, 1125)),
        ("gamecrafter", "63x89mm", (825, 1125)),
        ("gamecrafter", "56x87mm", (750, 1125)),
        ("gamecrafter", "tarot", (900, 1500)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "bridge", (747, 1122)),
        ("mpc", "63x88mm", (816, 1111)),
    ],
)
def test_each_copy_and_back_is_an_rgb_png_of_the_shops_size(press, target, size, pixels):
    printed = press([tinted(60, count=2, back="Main")], target=target, size=size)
    names = ["main-001-card-60.png", "main-002-card-60.png", "main-back.png"]
    assert ([file.name for file in printed.files], printed.warnings) == (names, [])
    for file in printed.files:
        with Image.open(file) as image:
            assert (image.size, image.mode) == (pixels, "RGB")
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    with Image.open(printed.files[0]) as face:
        assert face.getpixel((0, 0)) == face.getpixel((pixels[0] - 1, 0)) == (180, 64, 128)


def test_a_size_that_the_game_crafter_does_not_make_is_warned_of_with_the_nearest(press):
    with refused("no deck of 2.7 x 4.6 in. The nearest is its Tarot Deck.*--size 2.75x4.75in"):
        press([tinted(1)], target="gamecrafter", size="2.7x4.6in", strict=True)


def test_a_picture_for_a_screen_is_the_cut_card_with_clear_round_corners(press, out):
    press([tinted(60)], target="png")
    for name in ("deck-001-card-60.png", "deck-back.png"):
        with Image.open(out / name) as image:
            assert (image.size, image.mode) == ((750, 1050), "RGBA")
            opacity = image.getchannel("A")
        assert [opacity.getpixel(at) for at in ((0, 0), (8, 8), (741, 1041), (749, 0))] == [0] * 4
        assert [opacity.getpixel(at) for at in ((14, 14), (45, 0), (0, 500), (749, 500))] == [255] * 4
        assert len(opacity.getcolors()) > 8  # a smooth edge
    assert Image.open(out / "deck-001-card-60.png").getpixel((45, 0)) == (180, 64, 128, 255)


def test_file_names_keep_any_script_and_plain_ones_stay_as_they_were(press):
    names = ["Crème Brûlée!", "Straße", "Дракон", "火の玉", "शेर", "تنين 2", "🔥", "龍" * 200]
    printed = press([Card(name, back="Колода") for name in names], target="mpc", size="1x1in")
    slugs = ["creme-brulee", "straße", "дракон", "火の玉", "शेर", "تنين-2", "card", "龍" * 30]
    expected = [f"колода-{number:03}-{slug}.png" for number, slug in enumerate(slugs, 1)]
    assert [file.name for file in printed.files] == [*expected, "колода-back.png"]


def test_no_name_can_leave_the_folder_or_take_another_cards_file(press, out):
    cards = [
        Card("../../x", back="火"),
        Card("CON", back="水"),
        Card("", back="水"),
        Card("É" * 300, back="水"),
    ]
    files = press(cards, target="mpc", size="mini").files
    assert sorted(out.glob("*.png")) == files
    assert len(files) == 6


def test_every_tabletop_card_id_points_at_its_own_face(press, out):
    cards = [tinted(number, count=1 + number % 2, back="Big") for number in range(72)]
    press(
        [*cards, tinted(80, back="Lone")], "Game", target="tts", size="mini", base_url="https://x.test/art/"
    )
    deck, lone = json.loads((out / "game.json").read_text())["ObjectStates"]
    assert (deck["Name"], lone["Name"]) == ("DeckCustom", "Card")
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert (len(deck["DeckIDs"]), len(deck["CustomDeck"])) == (108, 2)
    sheets = deck["CustomDeck"] | lone["CustomDeck"]
    images = {}
    for number, sheet in sheets.items():
        assert (out / sheet["BackURL"].removeprefix("https://x.test/art/")).is_file()
        image = images[number] = Image.open(out / sheet["FaceURL"].removeprefix("https://x.test/art/"))
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7 and sheet["BackIsHidden"]
        assert image.mode == "RGB" and max(image.size) <= 4096
    for card in (*deck["ContainedObjects"], lone):
        number, slot = divmod(card["CardID"], 100)
        sheet, image = sheets[str(number)], images[str(number)]
        row, column = divmod(slot, sheet["NumWidth"])
        corner = column * image.width // sheet["NumWidth"], row * image.height // sheet["NumHeight"]
        assert image.getpixel(corner) == (3 * int(card["Nickname"].split()[1]), 64, 128)


def test_a_tabletop_picture_changes_its_name_only_when_it_changes(press, out):
    def names(number):
        return {file.name for file in press([tinted(number)], "Игра", target="tts", size="mini").files}

    first, again, changed = names(1), names(1), names(2)
    assert first == again and "игра.json" in first
    assert [name[:12] for name in changed - first] == ["deck-sheet-1"]
    assert {file.name for file in out.glob("[!.]*")} == changed


def test_cards_with_a_picture_each_for_a_back_are_one_tabletop_deck(press, out, paint):
    colours = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
    cards = [
        tinted(place, back=paint(f"b{place}.png", colour, (500, 700))) for place, colour in enumerate(colours)
    ]
    press(cards, target="tts")
    (deck,) = json.loads((out / "deck.json").read_text())["ObjectStates"]
    (sheet,) = deck["CustomDeck"].values()
    assert (deck["DeckIDs"], sheet["UniqueBack"], sheet["NumWidth"]) == ([100, 101, 102], True, 3)
    backs = Image.open(out / sheet["BackURL"].rpartition("/")[2])
    assert backs.size == (1500, 1400)
    assert [backs.getpixel((250 + 500 * slot, 350)) for slot in range(3)] == colours


@pytest.fixture
def headed(tmp_path):
    """A template with a red strip along the head of each side."""
    path = tmp_path / "headed.typ"
    path.write_text('#let face(card) = rect(width: 100%, height: 0.4in, fill: rgb("#f00"))\n#let back = face')
    return path


def test_wide_cards_stand_upright_for_the_game_crafter_with_their_heads_together(press, out, headed):
    press([Card("Ant")], target="gamecrafter", size="3.5x2.5in", template=headed)
    face, back = Image.open(out / "deck-001-ant.png"), Image.open(out / "deck-back.png")
    assert face.size == back.size == (825, 1125)
    assert face.getpixel((750, 560)) == back.getpixel((75, 560)) == (255, 0, 0) != face.getpixel((75, 560))


def test_wide_tabletop_cards_are_turned_clockwise_marked_sideways_and_scaled(press, out, headed):
    press([Card("Ant", 2)], target="tts", size="5.25x3in", template=headed)
    (deck,) = json.loads((out / "deck.json").read_text())["ObjectStates"]
    for each in (deck, *deck["ContainedObjects"]):
        assert (each["SidewaysCard"], each["Transform"]["scaleX"], each["Transform"]["scaleZ"]) == (
            True,
            1.5,
            1.5,
        )
    sheet = Image.open(next(out.glob("deck-sheet-*")))
    assert sheet.size == (1200, 2100)
    assert (sheet.getpixel((570, 500)), sheet.getpixel((30, 500))) == ((255, 0, 0), (255, 255, 255))


def test_the_largest_tabletop_cards_still_fit_a_sheet_and_are_found_on_disk(press, out):
    press([tinted(1)], target="tts", size="12x12in")
    (card,) = json.loads((out / "deck.json").read_text())["ObjectStates"]
    assert card["CustomDeck"]["1"]["FaceURL"] == (sheet := next(out.glob("deck-sheet-1-*.png"))).as_uri()
    assert Image.open(sheet).size == (4096, 4096)


@pytest.mark.parametrize(
    ("name", "mode", "colour", "seen"),
    [
        ("my art/sky blue.png", "RGB", (0, 150, 250), (0, 150, 250)),
        ("sky.jpg", "RGB", (0, 150, 250), (0, 150, 250)),
        ("sky.webp", "RGB", (0, 150, 250), (0, 150, 250)),
        ("ink.jpg", "CMYK", (255, 0, 0, 0), (0, 255, 255)),
        ("deep.png", "I;16", 32896, (128, 128, 128)),
    ],
)
def test_art_of_every_kind_is_drawn(press, out, paint, name, mode, colour, seen):
    assert (
        press([Card("Sky", text="Look up.", art=paint(name, colour, mode=mode))], proof=True).warnings == []
    )
    assert near(picture(out / "proof.pdf", 1).getpixel(ART_MIDDLE), seen)


@pytest.mark.parametrize("mode", ["LA", "RGBA", "P"])
def test_a_clear_picture_with_a_colour_profile_keeps_its_shape(press, out, tmp_path, mode):
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    if mode == "LA":  # a grey profile is one curve
        profile[16:20] = b"GRAY"
        profile = profile.replace(b"rTRC", b"kTRC")
    shape = Image.new("RGBA", (900, 600))
    shape.paste((90, 90, 90, 255), (300, 150, 600, 450))
    shape.convert(mode).save(tmp_path / "shape.png", icc_profile=bytes(profile))
    assert press([Card("Sky", type="Red", text="Look up.", art="shape.png")], proof=True).warnings == []
    face = picture(out / "proof.pdf", 1)
    assert near(face.getpixel(ART_MIDDLE), (90, 90, 90), 3)
    assert face.getpixel((55, 85))[0] > 150


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_painting_that_came_as_a_png_takes_little_room_at_home_and_looks_the_same(
    press, out, tmp_path, mode
):
    art = painting((825, 1125))
    art.convert(mode).save(tmp_path / "art.png", compress_level=1)
    press([Card("Ant", back="art.png")], proof=True)
    assert (out / "cards.pdf").stat().st_size < 100e6 / 175 < (tmp_path / "art.png").stat().st_size / 2
    shown, middle = picture(out / "proof.pdf", dpi=300), (100, 100, 700, 1000)
    misses = np.asarray(shown.crop(middle), float) - art.crop(middle)
    assert np.sqrt((misses**2).mean()) < 3.5


def test_a_photo_taken_sideways_is_turned_upright(press, out, tmp_path):
    photo = Image.new("RGB", (600, 900), "blue")
    photo.paste("red", (0, 0, 300, 900))
    (exif := Image.Exif())[0x0112] = 6  # its left side is the top
    photo.save(tmp_path / "photo.jpg", exif=exif)
    press([Card("Sky", text="Look up.", art="photo.jpg")], proof=True)
    face = picture(out / "proof.pdf", 1)
    assert near(face.getpixel((130, 65)), (255, 0, 0)) and near(face.getpixel((70, 125)), (0, 0, 255))


def test_a_back_that_names_a_picture_is_that_picture_out_to_the_bleed(press, out, paint):
    press([Card("Ant", back=paint("moss.png", "#3a5", (900, 1200)))], target="gamecrafter")
    assert Image.open(out / "moss-back.png").getcolors() == [(825 * 1125, (0x33, 0xAA, 0x55))]


def test_a_proof_marks_the_cut_its_round_corners_and_the_safe_area(press, out):
    press([Card("Ant", type="Black")], proof=True)
    face = picture(out / "proof.pdf", 1, dpi=576)

    def at(x, y):
        return face.getpixel((round(8 * x), round(8 * y)))

    assert near(at(99, 9), (255, 0, 153)) and near(at(11.64, 11.64), (255, 0, 153))
    assert at(9.3, 9.3) == at(3, 3) != at(14, 14)  # the corner is cut away with the bleed
    assert any(near(at(x, 18), (0, 115, 255)) for x in range(30, 36))


def test_a_preview_gives_a_few_cut_cards_and_their_warnings():
    cards = [tinted(number, art="gone.png" * (number == 1)) for number in range(50)]
    shown = preview(Contents(cards), Order(size="2x3in"), count=3, width=200)
    assert [name for name, _ in shown.faces] == ["Card 0", "Card 1", "Card 2"]
    image = Image.open(io.BytesIO(shown.faces[2][1]))
    assert (image.size, image.getpixel((0, 0)), len(shown.backs)) == ((200, 300), (6, 64, 128), 1)
    assert ["Card 1" in warning for warning in shown.warnings] == [True]
