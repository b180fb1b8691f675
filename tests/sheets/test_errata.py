import openpyxl
import pytest

from cardwright.errors import InputError
from cardwright.sheets.errata import apply_errata, changed_cards
from cardwright.sheets.reader import read_cards

SHEET = """Title,Type,Qty,Passive,Effect,Cost,Tags
Lantern,tool,3,Glows.,Look around.,1,
Rope,tool,2,,Move twice.,2,
Bat,foe,4,,Lose 1.,,
Bat,boss,1,,Lose 3.,,
"""


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "cards.csv").write_text(SHEET)
    return read_cards(tmp_path / "cards.csv").cards


@pytest.fixture
def correct(cards, tmp_path):
    def correct(*lines):
        (tmp_path / "errata.csv").write_text("\n".join(lines))
        return apply_errata(cards, tmp_path / "errata.csv")

    return correct


def deck(cards):
    return ", ".join(f"{card.count} {card.key}" for card in cards)


def test_errata_change_add_and_ban_and_leave_the_original_alone(cards, correct):
    before = [card.to_json() for card in cards]
    corrected = correct(
        "name,action,count,effect,why",
        "lantern,,,Look twice.,too weak",
        "Rope,ban,,,",
        "Map,add,2,Draw 1.,",
        "Bat #2,,0,,",
    )
    assert deck(corrected.cards) == "3 Lantern, 4 Bat, 2 Map"
    assert corrected.changes == [
        'Changed Lantern: effect from "Look around." to "Look twice.".',
        "Banned Rope.",
        "Added Map (×2).",
        "Banned Bat.",
    ]
    assert [card.to_json() for card in cards] == before


def test_the_result_is_what_editing_the_sheet_would_give(correct, tmp_path):
    corrected = correct(
        "Title,action,Qty,Passive,Effect,Cost,Tags,Type",
        "Lantern,,5,-,,-,light,",
        "Rope,,,Is long.,,0,,gear",
        "Map,add,,,Draw 1.,3,,tool",
    )
    edited = SHEET.replace("3,Glows.,Look around.,1,", "5,,Look around.,,light")
    edited = (
        edited.replace("tool,2,,Move twice.,2", "gear,2,Is long.,Move twice.,0") + "Map,tool,1,,Draw 1.,3,"
    )
    (tmp_path / "edited.csv").write_text(edited)
    expected = read_cards(tmp_path / "edited.csv").cards
    assert [card.but(row=0).to_json() for card in corrected.cards] == [
        c.but(row=0).to_json() for c in expected
    ]


def test_a_renamed_card_keeps_its_key_and_can_gain_flavour(correct):
    card = correct("name,new name,flavour", "Rope,Cord,Frayed.").cards[1]
    assert (card.name, card["title"], card.key, card.flavour) == ("Cord", "Cord", "Rope", "Frayed.")


def test_every_bad_row_is_reported_at_once(correct):
    with pytest.raises(InputError) as refusal:
        correct(
            "name,action,count",
            "Lantren,,2",
            "Bat,ban,",
            "Rope,add,",
            "Rope,nerf,",
            "Rope,,lots",
            "Lantern,,1",
            "Lantern,ban,",
            ",,3",
        )
    causes = {
        2: 'nearest is "Lantern"',
        3: '"Bat #1" (row 4) and "Bat #2" (row 5)',
        4: "already in the list",
        5: 'no action "nerf"',
        6: "not a count",
        8: "already in row 7",
        9: "names no card",
    }
    for line, (row, cause) in zip(str(refusal.value).splitlines()[1:], causes.items(), strict=True):
        assert f"row {row}: " in line and cause in line


def test_errata_for_another_game_get_a_short_error_from_little_work(correct, monkeypatch):
    searches = []
    monkeypatch.setattr("cardwright.sheets.errata.nearest", lambda name, _: searches.append(name) or "Rope")
    with pytest.raises(InputError) as refusal:
        correct("name,qty", *(f"Stranger {number}{' long' * 200},1" for number in range(175)))
    said = str(refusal.value)
    assert len(said) < 2000 and len(searches) == 10
    assert "165 more, in rows 12, 13" in said and "175 of its names" in said


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["name,efect", "Rope,Go."], 'Did you mean "effect"'),
        (["name,text", "Rope,Go."], 'no column "text"'),
        (["Rope,ban"], "needs a header row"),
        (["name,count", "Rope,99999"], "10,000"),
    ],
)
def test_a_mistaken_sheet_is_refused(correct, lines, cause):
    with pytest.raises(InputError, match=cause):
        correct(*lines)


def test_a_row_that_changes_nothing_earns_a_warning(correct):
    assert "changes nothing" in correct("name,cost", "Rope,2").warnings[0]


def test_errata_can_be_a_tab_of_a_workbook(cards, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "count"])
    for row in (["Spring changes"], ["name", "count"], ["Bat #1", 1, "seems fair"]):
        (book["Errata"] if "Errata" in book else book.create_sheet("Errata")).append(row)
    book.save(tmp_path / "game.xlsx")
    corrected = apply_errata(cards, tmp_path / "game.xlsx")
    assert deck(corrected.cards) == "3 Lantern, 2 Rope, 1 Bat, 1 Bat #2"
    assert "no header" in corrected.warnings[0]


def test_only_changed_cards_and_extra_copies_need_printing(cards, correct):
    after = correct("name,action,count,cost", "Lantern,,5,", "Rope,,,3", "Bat #1,,1,", "Map,add,,").cards
    assert deck(changed_cards(cards, after)) == "2 Lantern, 2 Rope, 1 Map"
    assert deck(changed_cards(after, cards)) == "2 Rope, 3 Bat"
    assert changed_cards(cards, cards) == []
