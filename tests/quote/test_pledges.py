import openpyxl
import pytest

from cardwright.errors import InputError
from cardwright.quote.pledges import SeveralProducts, read_pledges
from tests.terminal import refused

MIXED = "Name,Copies,Product / Ada,2,Gold Hat / Bo,1,Run! Fire! / Cy,4,gold hat"


@pytest.fixture
def read(tmp_path):
    def read(text, *product, **flags):
        (tmp_path / "pledges.csv").write_text(text.replace(" / ", "\n"), "utf-8")
        return read_pledges(tmp_path / "pledges.csv", *product, **flags)

    return read


def counted(found):
    return [(pledge.name, pledge.copies) for pledge in found.pledges]


@pytest.mark.parametrize(
    "text",
    [
        MIXED,
        "Spring pledges /  / Game;Backer;Qty;Amount / Gold Hat;Ada;x2;50 / Gold Hat;Cy;4.0;100",
        "Timestamp,Your name,Which game do you want?,How many copies would you like? / "
        "9:00,Ada,Gold Hat,2 / 9:05,Bo,Other,1 / 9:10,Cy,Gold Hat,4",
        "Name,Run! Fire!,Gold Hat / Ada,,2 / Bo,1, / Cy,3,4",
    ],
)
def test_only_this_products_pledges_count(read, text):
    found = read(text, "gold-hat")
    assert (counted(found), found.warnings) == ([("Ada", 2), ("Cy", 4)], [])


def test_with_several_products_one_must_be_chosen(read):
    with pytest.raises(SeveralProducts) as refusal:
        read(MIXED)
    assert refusal.value.products == ["Gold Hat", "Run! Fire!"]
    with pytest.raises(InputError, match='Did you mean "Gold Hat"'):
        read(MIXED, "Golf Hat")


@pytest.mark.parametrize(
    ("row", "copies", "warning"),
    [
        ("Total,7,", 6, "row 5: a total"),
        (",7,", 6, "row 5: a total"),
        ("Dee,,Gold Hat", 6, "no copies are given"),
        ("Dee,1,Gold Hatt", 6, "misspelt"),
        ("Dee,3,Gold Hat + Run! Fire!", 6, 'row 5: "Gold Hat + Run! Fire!" may include'),
        ("Dee,3,gold hat (deluxe)", 6, "may include"),
        ("Dee,3,Both", 6, "may include"),
        ("Dee,1,", 6, "no product in row 5"),
        ("Dee,1,Gold Hat,refunded", 6, "withdrawn"),
        ("Ada,2,Gold Hat", 8, "more than once"),
        (",1,Gold Hat", 7, "no name in row 5"),
    ],
)
def test_a_row_in_doubt_earns_a_warning(read, row, copies, warning):
    found = read(f"{MIXED.replace('Product', 'Product,Status')} / {row}", "Gold Hat")
    assert sum(pledge.copies for pledge in found.pledges) == copies
    assert [warning in each for each in found.warnings] == [True]


def test_every_bad_row_is_reported_at_once(read):
    with pytest.raises(InputError, match=r'(?s)row 2.*"two".*row 3.*"-1".*row 4 has more cells'):
        read("name,copies / Ada,two / Bo,-1 / Cy, Jr,1")


def test_a_column_that_could_be_money_is_never_guessed_to_be_copies(read):
    with pytest.raises(InputError, match='numbers under "Amount"'):
        read("Name,Amount / Ada,25")
    assert counted(read("Name,Amount / Ada,25", columns={"copies": "Amount"})) == [("Ada", 25)]
    assert counted(read("Name,Amount / Ada,25", columns={"copies": "none"})) == [("Ada", 1)]


def test_a_sheet_with_no_header_needs_its_columns_named(read):
    with refused("--header"):
        read("Ada,2 / Bo,1")
    assert counted(read("Ada,2 / Bo,1", header=["name", "copies"])) == [("Ada", 2), ("Bo", 1)]


def test_a_workbook_may_have_a_tab_for_each_product(tmp_path):
    book = openpyxl.Workbook()
    for product, copies in (("Gold Hat", 2), ("Run Fire", 5)):
        tab = book.create_sheet(product)
        tab.append(["Name", "Copies"])
        tab.append(["Ada", copies])
    book.save(tmp_path / "pledges.xlsx")
    assert counted(read_pledges(tmp_path / "pledges.xlsx", "run-fire")) == [("Ada", 5)]
    with refused("--tab"):
        read_pledges(tmp_path / "pledges.xlsx")


def test_a_column_for_a_bundle_earns_a_warning(read):
    found = read("Name,Gold Hat,Run! Fire!,Both / Ada,2,, / Bo,,1, / Cy,,,3", "Gold Hat")
    assert found.warnings == ['The column "Both" may include "Gold Hat", but was not counted.']


@pytest.mark.parametrize(
    ("header", "cell", "is_counted", "warning"),
    [
        ("Status", "Cancelled by backer", False, "withdrawn"),
        ("Status", "Refunded 3 May", False, "withdrawn"),
        ("Pledged Status", "errored", False, "payment failed"),
        ("Payment", "Card declined", False, "payment failed"),
        ("Refunded?", "yes", False, "withdrawn"),
        ("Notes", "cancelled, moving house", False, "withdrawn"),
        ("Notes", "Her trip was cancelled so post it", True, "were counted"),
        ("Status", "Partially refunded", True, "were counted"),
        ("Status", "not paid", True, "were counted"),
        ("Status", "Paid 3 May", True, ""),
        ("Refunded?", "no", True, ""),
    ],
)
def test_a_pledge_that_fell_through_is_no_sale(read, header, cell, is_counted, warning):
    found = read(f'Backer,Qty,{header} / Total Escape Games,5, / Sum Li,1, / Cy,3,"{cell}"')
    assert sum(pledge.copies for pledge in found.pledges) == 6 + 3 * is_counted
    assert [warning in each for each in found.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    "foot",
    [
        ",11 / Decks to order,15",
        "Total,11 / Buffer,4",
        ",11,so far",
        "Spare copies,4",
        "Total,11 / Print run,15 / Left,4",
    ],
)
def test_the_sums_beneath_the_pledges_are_no_sales(read, foot):
    found = read(f"Name,Copies,Notes / Ada,2 / Bo,1 / Cy,8 / {foot}")
    assert counted(found) == [("Ada", 2), ("Bo", 1), ("Cy", 8)]
    assert all(warning.startswith("Did not count") for warning in found.warnings) and found.warnings


def test_pledges_go_on_beneath_a_subtotal(read):
    assert counted(read("Name,Copies / Ada,2 / Bo,1 / Cy,8 / Subtotal,11 / Dee,4"))[-1] == ("Dee", 4)


@pytest.mark.parametrize(
    "products",
    ["Gold Hat,Run! Fire!", "How many? [Gold Hat],How many? [Run! Fire!]", "Gold Hat qty,Run! Fire! qty"],
)
def test_with_a_column_for_each_product_one_must_be_chosen(read, products):
    text = f"Name,{products},Amount paid / Ada,2,1,45 / Bo,,1,15 / Cy,8,,120"
    with pytest.raises(SeveralProducts) as refusal:
        read(text)
    assert refusal.value.products == ["Gold Hat", "Run! Fire!"]
    assert counted(read(text, "Run! Fire!")) == [("Ada", 1), ("Bo", 1)]
