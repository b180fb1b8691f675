import csv
import io
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardwright.errors import InputError
from cardwright.sheets.reader import read_cards

shares_its_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)


def names(found):
    return [card.name for card in found.cards]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_with_or_without_its_mark(read, encoding):
    found = read("名前\t枚数\n剣\t2\nŁódź\t1\n".encode(encoding))
    assert (names(found), found.total, found.warnings) == (["剣", "Łódź"], 3, [])


def test_letters_garbled_before_saving_earn_a_warning(read):
    assert "garbled" in read("name,count / CafÃ©,1").warnings[0]


@pytest.mark.parametrize(
    "contents",
    [
        "sep=; / name;count;text / Rope;2;Move, then stop.",
        "name\tcount\ttext\rRope\t2\tMove, then stop.\r",
        "name;count;text\r\r\nRope;2;Move, then stop.\r\r\n\x1a",
        'name, count, text / Rope , 2, "Move, then stop."',
        "``` / | name | count | text | / |---|:-:|---| / | Rope | 2 | Move, then stop. | / ```",
        '"name;count;text" / "Rope;2;Move, then stop."',
        ',,,, / ,name,count,text, / ,\u200bRope\xa0,="2","Move,\xa0then stop.", / ,,,,',
    ],
)
def test_however_it_is_saved_it_reads_like_a_clean_file(read, contents):
    found = read(contents, name="wrongly-named.xls")
    assert [(card.name, card.count, card.text) for card in found.cards] == [("Rope", 2, "Move, then stop.")]
    assert found.warnings == []


def test_a_single_column_keeps_its_commas(read):
    assert names(read("Name / Lantern / Rope, frayed / Flask")) == ["Lantern", "Rope, frayed", "Flask"]


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("Rope,Move, then stop.,2", "Move, then stop."),
        ('Rope,"Mine," he said.,2', '"Mine," he said.'),
        ('Rope,"Say \\"no\\", then go.",2', 'Say "no", then go.'),
    ],
)
def test_a_row_typed_by_hand_is_mended_with_a_warning(read, row, text):
    found = read(f"name,text,count / {row} / Map,Look.,1")
    assert [(card.text, card.count) for card in found.cards] == [(text, 2), ("Look.", 1)]
    assert "row 2" in found.warnings[0]


def test_two_stray_quotation_marks_that_hide_rows_earn_a_warning(read):
    found = read('name,count,text / Rope,1,"Move. / Map,2,Look. / Bat,1,Fly 6"')
    assert "stray quotation mark in row 2" in found.warnings[0]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ('name,text / Rope,"Move. / Map,"Look."', "Row 2 opens a quotation mark"),
        ("", "is empty"),
        ("name,count", "has no cards"),
        ("<html><table><tr><td>name", "web page"),
        ('[{"name": "Rope"}]', "JSON"),
        ("%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06", "not a spreadsheet|cut short"),
        ("name,Rope,Map / cost,1,2 / text,Move it.,Look at it.", "down the side"),
    ],
)
def test_what_is_not_a_card_list_is_refused_with_the_cause(read, contents, cause):
    with pytest.raises(InputError, match=cause):
        read(contents)


def test_a_missing_file_gets_the_nearest_name(tmp_path):
    (tmp_path / "cards.csv").touch()
    with pytest.raises(InputError, match='Did you mean "cards'):
        read_cards(tmp_path / "card.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_cards(tmp_path)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "name,text\n" + "x" * 10_000_000, "10 MB"),
        (lambda: "name,count\n" + "Rope,0\n" * 20_000, "20,000"),
        (lambda: "name,count\nRope,1" + "," * 500 + "x", "500 columns"),
        (lambda: "name,count\n" + ("Rope" + ",1" * 499 + "\n") * 1000, "500,000"),
        (lambda: "name,text\nRope," + "x" * 40_000, "32,767"),
        (lambda: "name,count\nRope,6000\nMap,4001", "10,000"),
    ],
)
def test_past_a_limit_the_refusal_states_it(read, make, limit):
    with pytest.raises(InputError, match=limit):
        read(make())


def test_a_list_at_the_limit_is_read(read):
    assert read("name,count / Rope,6000 / Map,4000").total == 10_000


sentences = st.text("ab ,;|\t\"'\né剣", max_size=20).map(lambda middle: f"Draw{middle}it.")


@shares_its_folder
@given(st.lists(st.tuples(st.integers(1, 9), sentences), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_spreadsheet_program_writes_is_read_back(read, cards, separator):
    saved = io.StringIO()
    rows = [(f"Card {n}", count, text) for n, (count, text) in enumerate(cards)]
    csv.writer(saved, delimiter=separator).writerows([("name", "count", "text"), *rows])
    found = read(saved.getvalue().encode())
    assert [(card.count, card.text.split()) for card in found.cards] == [
        (n, text.split()) for n, text in cards
    ]


PIECES = [
    *',,,;\t\n\n\n"#-',
    "name",
    "count",
    "text",
    "number",
    "Total",
    "Rope",
    "1",
    "20",
    "\xe9",
    "\0",
    "Go on.",
]


@shares_its_folder
@given(
    st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["", "name,count,text\n", "no,type\n"])
)
def test_any_jumble_gives_sound_cards_or_a_clear_refusal(read, pieces, header):
    with suppress(InputError):
        cards = read((header + "".join(pieces)).encode("latin-1")).cards
        assert all(card.name and card.count > 0 for card in cards)
        assert len({card.key for card in cards}) == len(cards) > 0
