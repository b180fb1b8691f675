"""The targets that take pictures, and the art on cards."""

import io
import json

import pytest
from PIL import Image

from cardwright.engine.card import Card
from cardwright.printing.job import preview
from cardwright.printing.order import Contents, Order
from tests.printing.measuring import near, picture

ART_MIDDLE = (99, 85)  # in points, on a poker card with its bleed


def tinted(number, **more):
    """A card known by its colour alone."""
    return Card(f"Card {number}", type="Plain", cells={"colour": f"#{3 * number:02x}4080"}, **more)


@pytest.mark.parametrize(
    ("target", "size", "pixels"),
    [
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "bridge", (750, 1125)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "bridge", (747, 1122)),
        ("mpc", "63x88mm", (816, 1111)),
    ],
)
def test_each_copy_and_back_is_an_rgb_png_of_the_shops_size(press, target, size, pixels):
    printed = press([tinted(60, count=2, back="Main")], target=target, size=size)
    names = ["main-001-card-60.png", "main-002-card-60.png", "main-back.png"]
    assert [file.name for file in printed.files] == names
    for file in printed.files:
        with Image.open(file) as image:
            assert (image.size, image.mode) == (pixels, "RGB")
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    with Image.open(printed.files[0]) as face:
        assert face.getpixel((0, 0)) == face.getpixel((pixels[0] - 1, 0)) == (180, 64, 128)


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


def test_the_largest_tabletop_cards_still_fit_a_sheet_and_are_found_on_disk(press, out):
    press([tinted(1)], target="tts", size="12x12in")
    (card,) = json.loads((out / "deck.json").read_text())["ObjectStates"]
    assert card["CustomDeck"]["1"]["FaceURL"] == (out / "deck-sheet-1.png").as_uri()
    assert Image.open(out / "deck-sheet-1.png").size == (4096, 4096)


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
