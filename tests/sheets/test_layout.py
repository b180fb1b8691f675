import pytest

from cardwright.errors import InputError

HEAD = "Name,Qty,Text / "


def deck(found):
    return ", ".join(f"{card.count} {card.name}" for card in found.cards)


@pytest.mark.parametrize(
    ("contents", "skipped"),
    [
        ("Title,Cave Crawl / Version,3 /  / " + HEAD + "Rope,2,Go on. / Bat,3,Fly off.", [1, 2]),
        ("Name,Cave Crawl /  / " + HEAD + "Rope,2,Go on. / Bat,3,Fly off.", [1]),
        ("Type,Count / Tools,2 /  / " + HEAD + "Rope,2,Go on. / Bat,3,Fly off.", [1, 2]),
        (HEAD + "Tools,, / Rope,2,Go on. / Foes,, / Bat,3,Fly off.", [2, 4]),
        (HEAD + "Rope,2,Go on. / -- foes --,, / Bat,3,Fly off.", [3]),
        (HEAD + "Rope,2,Go on. /  / Foes,, / Bat,3,Fly off. /  / Drawn in May", [4, 7]),
        (HEAD + "Rope,2,Go on. / // Map,1,Look out. / Bat,3,Fly off.", [3]),
        (HEAD + "ALL,5, / Rope,2,Go on. / Bat,3,Fly off.", [2]),
        (HEAD + "Rope,2,Go on. / Subtotal,2, / Bat,3,Fly off. / Total cards:,5,", [3, 5]),
        (HEAD + "Rope,2,Go on. / Bat,3,Fly off. / Cave total,5,", [4]),
        (HEAD + "Rope,2,Go on. / Bat,3,Fly off. / ,5,", [4]),
        (HEAD + "Rope,2,Go on. / Bat,3,Fly off. /  / Guztira,5,", [5]),
        (HEAD + "Rope,2,Go on. / ,1,To be written. / -,1, / Bat,3,Fly off.", [3, 4]),
        (HEAD + "Rope,2,Go on. / " + HEAD + "Bat,3,Fly off.", [3]),
        (HEAD + "Rope,2,Go on. /  / Copies,Effect,Title / 3,Fly off.,Bat", [4]),
        (HEAD + "Rope,2,Go on. / Bat,3,Fly off. /  / Type,Count / Tools,2 / Foes,3", [5, 6, 7]),
        ("Type,Name,Qty / Tools,, / ,Rope,2 / Foes,, / ,Bat,3", [2, 4]),
    ],
)
def test_rows_that_are_not_cards_are_skipped_and_reported(read, contents, skipped):
    found = read(contents)
    assert deck(found) == "2 Rope, 3 Bat"
    assert [row.row for row in found.tabs[0].skipped] == skipped
    assert any(warning.startswith("Skipped") for warning in found.warnings)


def test_a_card_may_be_called_total_or_be_in_capitals(read):
    found = read(HEAD + "Total War,2,Go on. / Sum,3,Add it up. / Total Eclipse,1, / UFO,1,Fly off.")
    assert (deck(found), found.warnings) == ("2 Total War, 3 Sum, 1 Total Eclipse, 1 UFO", [])


def test_a_total_that_disagrees_with_the_cards_earns_a_warning(read):
    found = read(HEAD + "Rope,2,Go on. / Bat,3,Fly off. / Total,7,")
    assert "a total of 7, but the cards above it come to 5" in found.warnings[0]


def test_a_name_alone_among_cards_is_a_card_with_a_warning(read):
    found = read("Name,Text / Rope,Go on. / Blank, / Bat,Fly off.")
    assert deck(found) == "1 Rope, 1 Blank, 1 Bat"
    assert "only a name in row 3" in found.warnings[0]


def test_a_header_of_two_rows_is_joined(read):
    (card,) = read("Name,Stats,,Text / ,Attack,Defence, / Rope,1,2,Go on.").cards
    assert (card.figures, card.text) == ({"Attack": "1", "Defence": "2"}, "Go on.")


def test_lists_side_by_side_are_all_read(read):
    assert deck(read("Qty,Name,,Qty,Name / 2,Rope,,3,Bat / 1,Map")) == "2 Rope, 1 Map, 3 Bat"


def test_a_line_break_in_a_name_becomes_a_space(read):
    assert deck(read('Name,Qty / "Old\r\nRope ",2')) == "2 Old Rope"


def test_copies_on_separate_rows_add_up_in_the_cells_too(read):
    (card,) = read(HEAD + "Rope,2,Go on. / Rope,1,Go on.").cards
    assert (card.count, card["qty"]) == (3, "3")


@pytest.mark.parametrize(
    "contents",
    [
        "Fireball,Attack,Deal 3 damage. / Shield,Defence,Block 2.",
        "Sword,Ability,Deal 3 damage. / Shield,Item,Block 2.",
        "Sword,Item,Deal 3. / Title,Effect,Be a lord. / Shield,Item,Block 2.",
        "Sword,Weapon,X / Shield,Item,2 / Axe,Item,3",
        "Lantern / Rope / Flask / Map / Bat",
        "Thief;3;2;Swap two piles, then pass / Echo;4;X;Copy a card",
    ],
)
def test_a_first_card_is_never_taken_for_the_header(read, contents):
    with pytest.raises(InputError, match="no header row"):
        read(contents)


@pytest.mark.parametrize(
    "total",
    [
        "Cards in deck,5,",
        "Cards in deck,5,keep it under 54",
        "Deck size,6,",
        "Nombre de cartes,5,",
        "Gesamtanzahl,5,",
        "All cards,5,",
        "Deck,5,",
    ],
)
def test_a_total_need_not_say_total(read, total):
    found = read(HEAD + "Rope,2,Go on. / Bat,3,Fly off. / " + total)
    assert deck(found) == "2 Rope, 3 Bat"
    assert found.warnings[-1].startswith("Skipped row 4")


@pytest.mark.parametrize(
    "rows",
    [
        "{} / All tools,,5, / {} / All foes,,5, / Cards in deck,,10,",
        "{} / Tools,,5, / {} / Foes,,5,",
        "Tools,,5, / {} / Foes,,5, / {}",
        "Deck size,,10, /  / {} / {}",
    ],
)
def test_sums_above_or_below_their_sections_are_skipped(read, rows):
    tools, foes = "Rope,Tool,2,Go on. / Map,Tool,3,Look.", "Bat,Foe,4,Fly off. / Rat,Foe,1,Run."
    assert deck(read("Name,Type,Qty,Text / " + rows.format(tools, foes))) == "2 Rope, 3 Map, 4 Bat, 1 Rat"


@pytest.mark.parametrize(
    "rows", ["Blank,5,", "Blank,5, / Map,1,Look.", "Total,5, / Blank,54,", " / Blank,2,"]
)
def test_a_row_that_may_be_a_sum_or_a_card_is_kept_with_a_warning(read, rows):
    found = read(HEAD + "Rope,2,Go on. / Bat,3,Fly off. / " + rows)
    assert found.cards[2].name == "Blank"
    assert "put # and a space before it" in found.warnings[0]


@pytest.mark.parametrize(
    "contents",
    [
        HEAD + "Rope,2,Go on. / Bat,3,Fly off. / All In,5,Bet it all.",
        HEAD + "Rope,2,Go on. / Bat,3,Fly off. / Full Deck,5,Draw 5.",
        "Name,Qty / Rope,2 / Bat,3 / Rat,5",
        "Name,Qty,Cost / Rope,2,1 / Bat,3,1 / Rat,5,2",
    ],
)
def test_a_card_whose_count_happens_to_be_the_sum_is_just_a_card(read, contents):
    found = read(contents)
    assert (found.total, found.warnings) == (10, [])
