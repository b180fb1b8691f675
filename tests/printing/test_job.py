import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from cardwright import Token
from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.printing.delivery import RECEIPT
from cardwright.printing.job import print_cards
from cardwright.printing.order import Contents, Order
from cardwright.printing.sizes import parse_size
from tests.printing.measuring import texts
from tests.terminal import refused


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("Bridge", (2.25, 3.5)),
        ("tarot", (2.75, 4.75)),
        ("mini", (1.75, 2.5)),
        ("2x2.5in", (2, 2.5)),
        ('2" × 2,5"', (2, 2.5)),
        ("63.5 X 88.9 mm", (2.5, 3.5)),
        ("5.08cm x 3in", (2, 3)),
    ],
)
def test_sizes_are_read_as_people_type_them(typed, inches):
    assert [side / 72 for side in parse_size(typed)] == pytest.approx(inches)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"size": "brige"}, 'Did you mean "bridge"'),
        ({"size": "63x88"}, "needs a unit"),
        ({"size": "63x88in"}, "from 1 to 12 in"),
        ({"size": "0x3in"}, "from 1 to 12 in"),
        ({"target": "printers"}, 'Did you mean "printer"'),
        ({"paper": "b5"}, "letter, a4, a3, a5"),
        ({"paper": "13x19"}, "needs a unit"),
        ({"paper": "13x19mm"}, "from 3 to 48 in"),
        ({"paper": "4x6in", "test_page": True}, "does not fit on 4 x 6 in paper"),
        ({"flip": "side"}, "long, short"),
        ({"flip": "short", "backs": "none"}, "has none.*leave out --flip"),
        ({"back_marks": True, "target": "tts"}, "leave out --back-marks"),
        ({"profile": "fogra39"}, "--for printer"),
        ({"profile": "fogra", "target": "printer"}, 'Did you mean "fogra39"'),
        ({"profile": Path("gone.icc"), "target": "printer"}, "no profile file gone.icc"),
        ({"offset": "3"}, "two numbers"),
        ({"offset": "30,0"}, "up to 15"),
        ({"offset": "1,0", "backs": "fold"}, "has none"),
        ({"offset": "1,0", "target": "mpc"}, "leave out --offset.* --for home"),
        ({"gap": float("nan")}, "from 0 to 20"),
        ({"target": "tts", "base_url": "x.test"}, "must start with https://"),
        ({"template": Path("gone.typ")}, "no template"),
    ],
)
def test_a_bad_choice_is_refused_with_its_fix(choices, message):
    with refused(message):
        Order(**choices)


def test_too_many_cards_or_none_are_refused(press):
    with pytest.raises(InputError, match="at most 20,000"):
        press([Card("Ant", 20_001)])
    with pytest.raises(InputError, match="no cards"):
        press([Card("Ant", 0)])


def test_progress_only_rises_and_ends_at_the_total(out):
    told = []
    cards = [Card(f"Card {number}", 2) for number in range(50)]
    print_cards(Contents(cards), Order(), out, lambda *now: told.append(now))
    assert told == sorted(told) and len(set(told)) > 4
    assert (told[0], told[-1]) == ((0, 100), (100, 100))


def test_a_strict_run_that_warns_leaves_earlier_output_as_it_was(press, out):
    press([Card("Ant")])
    before = snapshot(out)
    with pytest.raises(InputError, match=r'(?s)Nothing was written.*"Bee"'):
        press([Card("Bee", art="gone.png")], strict=True)
    assert snapshot(out) == before


def test_an_interrupted_run_leaves_earlier_output_as_it_was(press, out):
    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    press([Card("Ant")], target="mpc", size="mini")
    before = snapshot(out)
    with pytest.raises(KeyboardInterrupt):
        print_cards(Contents([Card("Bee")]), Order("mpc", "mini"), out, interrupt)
    assert snapshot(out) == before


def test_a_file_that_cannot_be_replaced_undoes_those_that_were(press, out):
    press([Card("Ant")])
    (out / "proof.pdf").mkdir()
    before = snapshot(out)
    with pytest.raises(InputError, match="Cannot write to"):
        press([Card("Bee")], proof=True)
    assert snapshot(out) == before


def test_a_reprint_removes_its_own_stale_pictures_and_nothing_else(press, out):
    press([Card("Ant")])
    press([Card("Ant"), Card("Bee"), Card("Cat")], target="mpc", size="mini")
    (out / "mine.png").write_bytes(b"mine")
    (out / "deck-003-cat.png").write_bytes(b"retouched")
    press([Card("Ant")], target="mpc", size="mini")
    kept = ["cards.pdf", "deck-001-ant.png", "deck-003-cat.png", "deck-back.png", "mine.png"]
    assert sorted(path.name for path in out.iterdir()) == [RECEIPT, *kept]


def test_a_receipt_of_the_first_release_is_read_and_a_newer_one_refused(press, out):
    out.mkdir()
    shutil.copy(Path(__file__).parent / "samples" / "receipt-1.json", out / RECEIPT)
    (out / "deck-001-old.png").write_bytes(b"old")
    press([Card("Ant")], target="mpc", size="mini")
    assert not (out / "deck-001-old.png").exists()
    (out / RECEIPT).write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer Cardwright"):
        press([Card("Ant")])


def test_a_card_printed_alone_looks_as_it_does_in_its_deck(tmp_path):
    whole = Contents([Card("Ant", type="Aaa"), Card("Bee", type="Bbb")], rules="# Rules")
    print_cards(whole, Order("mpc", "mini"), tmp_path / "all")
    alone = print_cards(whole.just(["bee"]), Order("mpc", "mini"), tmp_path / "one")
    assert [file.name for file in alone.files] == ["deck-001-bee.png", "deck-back.png"]
    assert Image.open(alone.files[0]).tobytes() == Image.open(tmp_path / "all/deck-002-bee.png").tobytes()


def test_the_rules_sheet_keeps_every_kind_of_markdown_as_text(out):
    rules = (
        "# Title\n\nPay **$2** #panic() <b>x</b> `code`\n\n3. three\n4. four\n   - inner\n\n"
        "> quoted\n\n---\n\n![a map](map.png)\n\n"
        "| Head | |\n|---|---|\n| cell | [site](https://x.test) |\n\n```\nfirst\nsecond\n```"
    )
    printed = print_cards(Contents([Card("Ant")], title="Game", rules=rules), Order(), out)
    (page,) = texts(out / "rules.pdf")
    for words in (
        "Pay $2 #panic() <b>x</b> code",
        "3. three 4. four",
        "inner",
        "quoted",
        "cell",
        "first second",
    ):
        assert words in page
    assert "(https://x.test)" in page
    assert ["map.png" in warning for warning in printed.warnings] == [True]


def test_every_token_is_printed_and_the_tabletop_gets_a_bag_of_them(out):
    tokens = [Token("Gold", "+7", "#d9a521", 150), Token("Life", "heart", "red", 3)]
    print_cards(Contents([Card("Ant", 2)], title="Game", tokens=tokens), Order("tts"), out)
    assert " ".join(texts(out / "tokens.pdf")).count("+7") == 150
    objects = json.loads((out / "game.json").read_text())["ObjectStates"]
    assert [each["Name"] for each in objects] == ["DeckCustom", "Infinite_Bag", "Infinite_Bag"]
