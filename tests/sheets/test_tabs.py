import pytest

from cardwright.sheets.versions import superseded
from tests.sheets.workbooks import workbook
from tests.terminal import said

HEAD = ["Name", "Type", "Text"]
TOYS = [HEAD, ["Kite", "toy", "Fly."], ["Reel", "toy", "Wind in."]]
WINDS = [HEAD, ["Gust", "wind", "Blow."], ["Calm", "wind", "Wait."]]


def used(found):
    return [tab.name for tab in found.tabs if tab.used]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rows", "why"),
    [
        ("Stats", [["Name", "# Cards", "Grand Total"], ["rope", 9, "#VALUE!"]], "suggests notes"),
        ("Printer Settings", [["Copyright", "TextSizeField"], ["Us", "Body text"]], "no header|notes"),
        (
            "Sheet3",
            [["Name", "Qty", "Total cost", "Average cost"], ["Early", 9, 12, 1.3]],
            "sums and averages",
        ),
        ("Sheet4", [["Name", "Qty", "Share"], ["Toy", 2, 50], ["Wind", 2, 50]], "types or columns"),
        ("Everything", TOYS + WINDS[1:], "several other tabs"),
    ],
)
def test_a_tab_that_only_serves_the_others_is_left_out(read, name, rows, why):
    found = read(workbook({name: rows, "Toys": TOYS, "Winds": WINDS}))
    assert used(found) == ["Toys", "Winds"]
    assert any(words in found.warnings[0] for words in why.split("|"))


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Qty"], ["Coin", 20]],
        [["Name", "Attack", "Total health"], ["Ogre", 2, 5]],
        [["Recipe", "Bonus"], ["Net", "Catch one small beast for free"], ["Lamp", "See far ahead at night."]],
        [["Prompt"], ["Name a fruit that is not round."]],
    ],
)
def test_a_plainer_tab_of_cards_is_still_read(read, rows):
    assert used(read(workbook({"Toys": TOYS, "Monster stats": rows}))) == ["Toys", "Monster stats"]


def test_only_the_newest_version_is_read_and_the_scores_say_why(read):
    found = read(workbook({"Version 0.2": TOYS, "Version 0.10": TOYS, "Version 0.1": WINDS}))
    assert used(found) == ["Version 0.10"]
    assert found.warnings == [
        'Each of the tabs "Version 0.2" and "Version 0.1" was left out, '
        'as it is an older version than "Version 0.10".'
    ]
    assert found.tabs[1].score == "+3 a column is headed as a name; +2 it has text"


@pytest.mark.parametrize(
    ("tabs", "older"),
    [
        ("Cards v1|Cards v2|Foes v1", "Cards v1"),
        ("cards_v2b|cards_v2a", "cards_v2a"),
        ("Cards|Cards v2", "Cards"),
        ("Cards|Cards v1", "Cards v1"),
        ("Cards|Cards FINAL", "Cards"),
        ("2025-11-30|2026-01-02", "2025-11-30"),
        ("Deck 3 Feb 2026|Deck 9 Jan 2026", "Deck 9 Jan 2026"),
        ("0.9|1.0", "0.9"),
        ("Age 1|Age 2|Level 3|Rev 1", ""),
        ("Red|Blue", ""),
    ],
)
def test_versions_are_known_by_their_names(tabs, older):
    assert "|".join(superseded({tab: {"kite", "reel"} for tab in tabs.split("|")})) == older


@pytest.mark.parametrize("tabs", ["Act 1.1|Act 1.2", "Promo May 2025|Promo June 2026", "World|New World"])
def test_names_that_might_be_versions_are_not_if_they_share_no_cards(tabs):
    assert superseded({tab: {tab} for tab in tabs.split("|")}) == {}


def test_a_tab_with_no_header_is_read_once_its_columns_are_named(read):
    base = [["Text", "Name", "Count"], ["Look.", "Owl", 5]]
    data = workbook({"Base": base, "More": [["Elk", 2, "Look twice at it."], ["Fox", 3, "Steal it twice."]]})
    assert "--header name,count,text" in said(*read(data).warnings)
    assert read(data, header=["name", "count", "text"]).total == 10
    assert read(data, header=["name", "count", "text"], tabs=["Base", "More"]).total == 10
    assert read(data, columns={"More:name": "A", "More:count": "B"}).total == 10
