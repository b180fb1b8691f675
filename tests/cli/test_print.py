import json
from pathlib import Path

import pikepdf
import pytest

from cardwright import open_box
from tests.printing.measuring import box, texts
from tests.printing.pdfx import faults

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("size", "trim"), [("bridge", [9, 9, 171, 261]), ("2x2.5in", [9, 9, 153, 189])])
def test_gold_hat_goes_to_a_print_shop_whole_and_with_no_warnings(cli, tmp_path, size, trim):
    done = cli("print", "gold-hat", "--size", size, "--for", "printer", "--out", tmp_path, "--json")
    result = json.loads(done.stdout)
    assert [Path(file).name for file in result["files"]] == ["cards.pdf", "rules.pdf", "tokens.pdf"]
    assert (result["warnings"], result["cards"]) == ([], 175)
    with pikepdf.open(tmp_path / "cards.pdf") as pdf:
        assert [box(page, "/TrimBox") for page in pdf.pages] == [trim] * 350
    assert [faults(file) for file in result["files"]] == [[]] * 3
    pages = texts(tmp_path / "cards.pdf")
    copies = [card for card in open_box("gold-hat").cards for _ in range(card.count)]
    copies.sort(key=lambda card: card.back != "Desk")
    for card, back, face in zip(copies, pages[::2], pages[1::2], strict=True):
        assert back == card.back
        assert letters_of(card.name) in letters_of(face) and letters_of(card.text) in letters_of(face)
    assert "Credits" in " ".join(texts(tmp_path / "rules.pdf"))


def letters_of(text):
    return "".join(filter(str.isalnum, text))


def test_any_sheet_prints_with_its_columns_overruled_and_its_warnings_shown(cli, tmp_path):
    (tmp_path / "moon base.csv").write_text("Name,Stock,Text,Image,Notes\nRover,3,Roll.,gone.png,Too good?\n")
    done = cli("print", "moon base.csv", "--column", "count=Stock", cwd=tmp_path)
    assert "3 cards at 2.5 x 3.5 in, 1 warning." in done.stdout
    assert 'Not printed: "Notes"' in done.stdout
    assert '"Rover" (row 2): the art "gone.png" is missing' in done.stderr
    assert texts(tmp_path / "printed/cards.pdf") == [
        " ".join([words] * 3) for words in ("Rover Roll.", "Moon Base")
    ]


def test_backs_alone_go_on_any_paper_flipped_either_way(cli, tmp_path):
    flags = "--backs", "only", "--flip", "short", "--back-marks", "--paper", "320x450mm"
    done = cli("print", "run-fire", "--only", "Run", *flags, cwd=tmp_path)
    assert "320 x 450 mm sheets of faces, flipped on the short edge" in done.stdout
    with pikepdf.open(tmp_path / "printed/cards.pdf") as pdf:
        assert box(pdf.pages[0], "/MediaBox") == [0, 0, 907.09, 1275.59]


def test_errata_can_print_only_the_cards_that_they_change(cli, tmp_path):
    (tmp_path / "errata.csv").write_text("name,effect\nThe Smug Ace,start -4\n")
    cli("print", "gold-hat", "--errata", "errata.csv", "--changed-only", "--for", "printer", cwd=tmp_path)
    faces = texts(tmp_path / "printed/cards.pdf")[1::2]
    assert len(faces) == 2 and all("The Smug Ace" in face and "−4" in face for face in faces)
    assert not (tmp_path / "printed/rules.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv"], "gone.csv"),
        (["gone.csv", "--players", "3"], "need a game"),
        (["run-fire", "--only", "Fier"], 'Did you mean "Fire"?'),
        (["run-fire", "--changed-only"], "--errata"),
        (["run-fire", "--for", "printer", "--profile", "gone.icc"], "no profile file gone.icc"),
        (["run-fire", "--for", "printer", "--profile", "SWAP"], 'Did you mean "swop"?'),
    ],
)
def test_a_mistake_is_one_message_and_no_files(cli, tmp_path, arguments, message):
    assert message in cli("print", *arguments, status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []
