"""Whatever the command line can correct in a reading, the page can, and is told how in its own terms."""

import pytest

from cardwright.errors import InputError
from cardwright.remedies import Notice, worded, worded_within
from cardwright.support.names import safe_name
from cardwright.web.remedies import by_editing, with_controls
from cardwright.web.workshop.corrections import Corrections
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.jobs.work import carry_out
from cardwright.web.workshop.playtesting.tasks import Playtesting
from cardwright.web.workshop.printing.tasks import Quoting
from cardwright.web.workshop.printing.work import work_out_quote
from cardwright.web.workshop.sheets import Upload
from tests.web.workshop.designer import CARDS, workbook, zipped

NO_HEADER = b"2,tool,Lantern,Look at the top card.\n3,tool,Rope,Move twice.\n"
BAT = [["Name", "Qty"], ["Bat", 4]]


@pytest.fixture
def send(tmp_path):
    def keep(content, name="cards.csv"):
        (tmp_path / "sent").mkdir(exist_ok=True)
        (tmp_path / "sent" / name).write_bytes(content)
        return tmp_path / "sent" / name

    return keep


def read(path, **corrections):
    """The cards as (name, count, text), or None if the file is refused, and what the page is told."""
    upload = Upload(path, Corrections(**corrections))
    try:
        found = upload.read()
    except InputError as refusal:
        return None, worded_within(upload.account(None, Notice(refusal)), with_controls)
    return [(card.name, card.count, card.text) for card in found.cards], worded_within(
        upload.account(found), with_controls
    )


def roles(tab):
    return [column["role"] for column in tab["columns"]]


def test_a_list_with_no_header_is_shown_and_then_read_by_its_columns_letters(send):
    path = send(NO_HEADER)
    cards, told = read(path)
    assert cards is None
    assert roles(told["tabs"][0]) == ["", "", "", ""]
    assert [row["cells"][2] for row in told["tabs"][0]["rows"]] == ["Lantern", "Rope"]

    cards, told = read(path, roles={"": {"A": "count", "C": "name", "D": "text"}})
    assert cards == [("Lantern", 2, "Look at the top card."), ("Rope", 3, "Move twice.")]
    assert roles(told["tabs"][0]) == ["count", "ignore", "name", "text"]


def test_a_header_in_unknown_words_is_taken_once_the_user_says_it_is_one(send):
    path = send(b"Nimike,Vaikutus\nLyhty,Katso\nLepakko,Pure\n")
    assert read(path)[0] is None
    cards, told = read(path, headed=True, roles={"": {"A": "name", "B": "text"}})
    assert cards == [("Lyhty", 1, "Katso"), ("Lepakko", 1, "Pure")]
    assert [row["row"] for row in told["tabs"][0]["rows"]] == [2, 3]


def test_a_card_that_was_taken_for_a_header_is_given_back(send):
    path = send(b"Lantern,many\nRope,2\nFlask,3\n")
    cards, told = read(path)
    assert (len(cards), "header" in told["in_doubt"]) == (2, True)
    cards, told = read(path, headed=False, roles={"": {"A": "name", "B": "ignore"}})
    assert [name for name, _, _ in cards] == ["Lantern", "Rope", "Flask"]
    assert told["tabs"][0]["rows"][0]["cells"] == ["Lantern", "many"]


def test_a_column_of_bad_counts_can_be_set_aside(send):
    path = send(b"name,count,text\nLantern,lots,Look.\n")
    assert read(path)[0] is None
    assert read(path, roles={"": {"B": "ignore"}})[0] == [("Lantern", 1, "Look.")]


def test_a_header_that_is_another_columns_letter_does_not_mislead(send):
    path = send(b"name,count,D,other\nLantern,2,wrong,right\n")
    chosen = {"A": "name", "B": "count", "C": "ignore", "D": "text"}
    assert read(path, roles={"": chosen})[0] == [("Lantern", 2, "right")]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (b"Name,Qty,Text\nBat,2,Bite\n\nText,Name,Qty\nClimb,Rope,1\n", ["", ""]),
        (b"Name,Qty,Text,,Name,Qty,Text\nBat,2,Bite,,Rope,1,Climb\n", ["", "Climb"]),
    ],
    ids=["stacked", "side by side"],
)
def test_correcting_one_column_leaves_the_rest_of_a_second_list_as_it_was(send, content, texts):
    path = send(content)
    shown = {column["letter"]: column["role"] for column in read(path)[1]["tabs"][0]["columns"]}
    cards, _ = read(path, roles={"": shown | {"C": "flavour"}})
    assert cards == [("Bat", 2, texts[0]), ("Rope", 1, texts[1])]


def test_tabs_are_chosen_and_each_has_its_own_columns(send):
    path = send(workbook(Foes=BAT, Tools=[["Name", "Qty"], ["Rope", 2]], Old=[["Name"], ["Axe"]]), "a.xlsx")
    cards, told = read(path, tabs=["Foes", "Tools"], roles={"Tools": {"A": "name", "B": "figures"}})
    assert cards == [("Bat", 4, ""), ("Rope", 1, "")]
    assert [tab["used"] for tab in told["tabs"]] == [True, True, False]


def test_an_encoding_can_be_chosen(send):
    path = send("name,count\nŁódź,1\n".encode("cp1250"))
    assert read(path, encoding="cp1250")[0] == [("Łódź", 1, "")]


def test_the_likeliest_list_in_a_zip_is_read_and_another_can_be_chosen(send):
    path = send(zipped({"about.txt": "Hello", "box/cards.csv": CARDS, "bats.csv": "name\nBat"}), "box.zip")
    cards, told = read(path)
    assert (cards[0][0], told["sheets"]) == ("Lantern", ["box/cards.csv", "bats.csv", "about.txt"])
    assert read(path, sheet="bats.csv")[0] == [("Bat", 1, "")]
    with pytest.raises(InputError, match="There is no spreadsheet"):
        read(path, sheet="../sent/box.zip")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("art.zip", zipped({"bat.png": ""}), "holds no spreadsheet"),
        ("cut.zip", zipped({"cards.csv": CARDS})[:40], "is damaged"),
        ("out.zip", zipped({"../cards.csv": CARDS}), "could land outside its folder"),
        ("ferry.cardwright", b"", "Open it on the home page"),
    ],
    ids=["no list", "damaged", "escaping", "pack"],
)
def test_a_zip_that_cannot_be_used_says_why(send, name, content, reason):
    with pytest.raises(InputError, match=reason):
        read(send(content, name))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (NO_HEADER, "say below what each column holds."),
        (b"name,count\nBat,lots\n", "change it under Columns."),
        (b"name,xyz\nBat,2\nRat,3\n", "set it to Copies under Columns."),
        (
            b"name,notes\nBat,It flies at you and bites you very hard.\n",
            "set it to Rules text under Columns.",
        ),
        (b"Lantern,many\nRope,2\nFlask,3\n", 'untick "The first row names the columns"'),
        (b"Lantern,many\nRope,2\nFlask,3\n", "set it to Name under Columns."),
        ("name,text\nCafé,Très bon\n".encode("cp1252"), "choose its encoding"),
        (workbook(Foes=BAT, Notes=[["buy milk"]]), "under Tabs"),
    ],
    ids=["no header", "bad count", "count", "text", "header", "name", "encoding", "tab"],
)
def test_advice_names_the_pages_controls_and_no_flag(send, content, advice):
    _, told = read(send(content))
    said = " ".join([told["problem"], *told["warnings"]])
    assert advice in said
    assert "--" not in said


@pytest.mark.parametrize(
    ("typed", "pledges", "advice"),
    [
        ({}, b"", "a cost a deck or a card."),
        ({"card_cost": "1"}, b"", "the number of cards in the deck."),
        ({"deck_cost": "1"}, b"Ann,2\nBo,3\n", "Add one."),
        ({"deck_cost": "1"}, b"name,xyz\nAnn,2\n", 'head it "Copies"'),
    ],
)
def test_a_quote_is_refused_in_the_forms_terms(send, tmp_path, typed, pledges, advice):
    files = JobFiles(tmp_path, tmp_path, {"sheet": send(pledges)})
    with pytest.raises(InputError) as refusal:
        work_out_quote(Quoting("quote", "10", pledges="sheet" if pledges else "", **typed), files, None)
    said = worded(refusal.value, by_editing)
    assert advice in said
    assert "--" not in said


def test_a_playtest_has_no_columns_to_correct_and_so_asks_for_a_better_sheet(send, tmp_path):
    files = JobFiles(tmp_path, tmp_path, {"sheet": send(NO_HEADER)}, "run-fire")
    error = carry_out(Playtesting("compare", "run-fire", cards="sheet"), files, None)["error"]
    assert "Add one." in error and error.endswith('head it "Name".')


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Łódź cards (2).csv", "Łódź cards (2).csv"),
        ("../../cards.csv", "cards.csv"),
        ("C:\\Games\\cards.csv", "cards.csv"),
        ('a"b\r\n:c.csv', "a_b___c.csv"),
        ("NUL.csv", "_NUL.csv"),
        ("..", "cards"),
        ("é" * 300 + ".csv", "é" * 98 + ".csv"),
    ],
)
def test_an_upload_keeps_as_much_of_its_name_as_is_safe(given, kept):
    assert safe_name(given, "cards") == kept


@pytest.mark.slow
def test_a_tab_with_no_header_joins_one_that_has_one_once_its_columns_are_named(send):
    path = send(workbook(Base=BAT, More=[["Elk", 2], ["Fox", 3]]), "cards.xlsx")
    assert read(path, tabs=["Base", "More"])[0] is None
    cards, told = read(path, tabs=["Base", "More"], roles={"More": {"A": "name", "B": "count"}})
    assert cards == [("Bat", 4, ""), ("Elk", 2, ""), ("Fox", 3, "")]
    assert [roles(tab) for tab in told["tabs"]] == [["name", "count"]] * 2


def test_corrections_follow_their_columns_into_an_edited_sheet(send):
    (tab,) = read(send(b"name,blurb,old\nBat,Bite,Nip\n"))[1]["tabs"]
    made = {"roles": {"": {"A": "name", "B": "text", "C": "ignore"}}, "headers": {"": tab["headers"]}}
    cards, told = read(send(b"Qty,Old,Name,Blurb\n3,Nip,Bat,Bite\n"), **made)
    assert (cards, roles(told["tabs"][0])) == ([("Bat", 3, "Bite")], ["count", "ignore", "name", "text"])
    assert read(send(b"name,count,text\nBat,2,Bite\n"), **made)[0] == [("Bat", 2, "Bite")]


def test_a_tab_or_a_sheet_that_was_chosen_may_have_gone_or_moved(send):
    assert read(send(CARDS), tabs=["Foes"], sheet="box/foes.xlsx")[0][0][0] == "Lantern"
    path = send(zipped({"v2/cards.csv": CARDS, "v2/bats.csv": "name\nBat"}), "box.zip")
    assert read(path, sheet="v1/bats.csv")[0] == [("Bat", 1, "")]
