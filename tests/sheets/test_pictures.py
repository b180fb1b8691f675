import io
import shutil
from pathlib import Path

import pytest
from openpyxl.drawing.image import Image as Placed
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from PIL import Image

from cardwright.faces import embedded
from cardwright.faces.art import ArtFolder
from cardwright.library.game_files import look_files, missing_art
from cardwright.sheets.reader import read_cards
from tests.sheets.workbooks import workbook

SAMPLES = Path(__file__).with_name("samples")
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(embedded, "cache_folder", lambda: folder)
    return folder


def colours(found):
    folder = ArtFolder(found.path.parent)
    files = [folder.find(card.art) for card in found.cards]
    return [
        Image.open(folder.folder / file).convert("RGB").getpixel((0, 0)) if file else None for file in files
    ]


def with_pictures(rows, *placed):
    def add(book):
        for anchor, colour in placed:
            Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
            book["Cards"].add_image(Placed(file), anchor)

    return workbook({"Cards": rows}, add)


@pytest.mark.parametrize("file", ["dressed.xlsx", "dressed.ods", "in-cell.xlsx"])
def test_a_picture_in_or_over_a_cell_is_that_cards_art_and_travels_in_the_workbook(tmp_path, file):
    found = read_cards(Path(shutil.copy(SAMPLES / file, tmp_path)))
    assert colours(found) == [RED, None, BLUE]
    assert (look_files(found.cards, tmp_path), missing_art(found.cards, tmp_path)) == ({}, [])
    assert [each.name for each in tmp_path.iterdir()] == [file]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ([["Name", "Looks"], ["Kite"], ["Reel"]], "B"),
        ([["Name", "Cost"], ["Kite", 1], ["Reel", 2]], "C"),
        ([["Name", "Cost"], ["Kite", 1], ["Reel", 2]], "A"),
        ([["Name", "Art"], ["Kite", "A kite, seen from far below."], ["Reel", "A reel of red string."]], "B"),
        ([["Count", "Image"], [1]], "B"),
    ],
)
def test_pictures_need_no_column_of_their_own(read, rows, column):
    assert colours(read(with_pictures(rows, (f"{column}2", RED), (f"{column}3", BLUE)))) == [RED, BLUE]


def test_a_picture_that_starts_at_the_very_edge_of_the_cell_before_is_not_in_that_one(read):
    anchor = OneCellAnchor(AnchorMarker(col=0, colOff=590_000, row=1, rowOff=185_000))
    assert colours(read(with_pictures([["Name", "Art"], ["Kite"], ["Reel"]], (anchor, RED)))) == [None, RED]


def test_a_logo_or_a_mock_up_is_no_art_and_one_among_the_text_earns_a_warning(read):
    rows = [["Name", "Text"], ["Kite", "Fly."], ["Reel", "Wind in."], ["Gust", "Blow."]]
    found = read(with_pictures(rows, ("C1", RED), ("F3", RED), ("B2", BLUE)))
    assert colours(found) == [None] * 3
    assert ["Pictures at B2 are not printed" in warning for warning in found.warnings] == [True]


def test_only_a_workbook_in_the_lists_folder_is_opened(tmp_path):
    art = read_cards(Path(shutil.copy(SAMPLES / "dressed.xlsx", tmp_path))).cards[0].art
    (tmp_path / "game").mkdir()
    assert ArtFolder(tmp_path).find(art)
    assert not ArtFolder(tmp_path / "game").find(f"../{art}")
    assert not ArtFolder(tmp_path).find("dressed.xlsx#00000000.png")


def test_the_cache_is_kept_within_its_limit(cache, monkeypatch):
    monkeypatch.setattr(embedded, "MAX_KEPT", 1000)
    (cache / "old.png").write_bytes(bytes(1001))
    assert colours(read_cards(SAMPLES / "dressed.xlsx")) == [RED, None, BLUE]
    assert not (cache / "old.png").exists()


def test_with_no_art_column_a_card_takes_the_picture_that_has_its_name(read, tmp_path):
    for name in ("Owl.png", "Images/old_fox.JPG", "backups/Bat.png", "Rat.png", "rat.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = read(sheet := "Name,Cost / Owl,1 / Old Fox,2 / Bat,3 / Rat,4")
    assert [card.art for card in found.cards] == ["Owl.png", "Images/old_fox.JPG", "", ""]
    assert "Several pictures are named after Rat" in found.warnings[1]
    assert not read(sheet, columns={"art": "none"}).cards[0].art
    assert not read("Name,Art / Owl, / Bat,bat.png").cards[0].art


@pytest.mark.parametrize(
    "cell",
    ['<img src="art/owl.png" width=9>', "![Owl](art/owl.png)", '"C:\\Users\\Me\\owl.png"', "~/owl.png"],
)
def test_a_cell_may_wrap_a_pictures_name_or_give_its_place_on_another_computer(tmp_path, cell):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/owl.png").touch()
    assert ArtFolder(tmp_path).find(cell) == "art/owl.png"
