import pytest


def deck(found):
    return ", ".join(f"{card.count} {card.name}" for card in found.cards)


@pytest.mark.parametrize(
    "form",
    ["{} (x{})", "{} [{}x]", "{} ({} copies)", "{} x{}", "{} × {}", "{1}x {0}", "{1} x {0}", "x{1} {0}"],
)
def test_counts_in_the_names_are_read_and_reported(read, form):
    guard, priest = form.format("Guard", 5), form.format("High Priest", 2)
    found = read(f"Card,Effect / {guard},Guess it. / {priest},Look at it. / King,Swap it.")
    assert deck(found) == "5 Guard, 2 High Priest, 1 King"
    assert found.cards[0]["card"] == "Guard"
    assert ["Counts were read from the names in rows 2 and 3" in each for each in found.warnings] == [True]


@pytest.mark.parametrize(
    "names",
    [["Go", "Damage x2", "Stop"], ["Score x2", "Score x3"], ["Guard (5)", "King (1)"], ["4 Imp", "2 Elf"]],
)
def test_a_number_that_may_belong_to_the_name_stays_there_with_a_warning(read, names):
    found = read("Name,Text / " + " / ".join(f"{name},Go on." for name in names))
    assert [(card.name, card.count) for card in found.cards] == [(name, 1) for name in names]
    assert "may hold a count" in found.warnings[0]


@pytest.mark.parametrize(
    ("contents", "flags"),
    [
        ("Name,Qty / Guard (x5),1 / Priest (x2),1", {}),
        ("Name,Text / Guard (x5),Go on. / Priest (x2),Go on.", {"columns": {"count": "none"}}),
        ("Name,Text / 2 of Cups,Go on. / 3 of Cups,Go on.", {}),
        ("Name,Text / Box 2,Go on. / Sword (+1),Go on.", {}),
    ],
)
def test_names_are_otherwise_left_alone(read, contents, flags):
    found = read(contents, **flags)
    assert [card.name for card in found.cards] == [row.split(",")[0] for row in contents.split(" / ")[1:]]
    assert (found.total, found.warnings) == (2, [])


@pytest.mark.parametrize("row", ["Guard,Guess it. (5 copies),", "Guard,Guess it.,x5"])
def test_counts_in_the_text_or_the_notes_earn_a_warning(read, row):
    assert "may hold counts" in read(f"Name,Text,Notes / {row} / King,Swap it.,").warnings[0]


@pytest.mark.parametrize(
    "contents",
    [
        "Name,Qty,Status / Rope,2,final / Axe,1,CUT",
        "Name,Qty,Notes / Rope,2, / Axe,1,Removed in v3: too strong",
        "Name,Qty,Statut / Rope,2,ok / Axe,1,supprimée",
        "Name,Qty / Rope,2 / Axe (cut),1",
        "Name,Qty,Version / Axe,2,1 / Axe,1,2",
        "Name,Qty,Active / Rope,2,TRUE / Axe,1,FALSE",
        "Name,Qty,Include in print? / Rope,2,Y / Axe,1,N",
        "Name,Qty,Text / Rope,2,Go on. /  / Cut cards,, / Axe,1,Chop it.",
    ],
)
def test_a_card_marked_as_cut_is_read_with_a_warning(read, contents):
    found = read(contents)
    assert found.total == 3
    assert "A count of 0 leaves a card out" in found.warnings[0]


@pytest.mark.parametrize(
    "contents",
    [
        "Name,Qty,Status / Rope,2,final / Axe,0,CUT",
        "Name,Qty,Notes / Rope,2,cut the cost to 2 / Axe,1,removed its bonus",
        "Name,Qty,Type,Damage / Cut,2,Cut,Cut / Old Axe,1,Blunt,Bash",
    ],
)
def test_other_talk_of_cutting_earns_no_warning(read, contents):
    assert read(contents).warnings == []


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("Base set,6,,6,", "its count is the sum"),
        ("Sheets needed,1,,,", "if it is a sum"),
        ("Cards per page,9,,,", "if it is a sum"),
        ("TBD,1,Tool,2,Go on.", "placeholder in row 5"),
        ("New card 2,1,Tool,2,Go on.", "placeholder in row 5"),
        ("???,1,Tool,2,Go on.", "placeholder in row 5"),
        ("Adze,1,〃,2,Go on.", '"Type" seems to point to the row above in row 5'),
        ("Adze,1,Tool,2,Same as above.", '"Text" seems to point to the row above in row 5'),
        ("Copper,4,,,", ""),
        ("New Card Smell,1,Tool,2,As above so below.", ""),
    ],
)
def test_a_row_that_may_not_mean_what_it_says_is_never_read_in_silence(read, last, words):
    tools = "Axe,2,Tool,3,Chop it. / Rope,3,Tool,1,Climb it. / Saw,1,Tool,2,Cut it."
    found = read(f"Name,Count,Type,Cost,Text / {tools} / {last}")
    assert len(found.cards) == 4
    assert [words in warning for warning in found.warnings] == ([True] if words else [])


def test_a_type_written_once_for_each_group_earns_a_warning(read):
    (warning,) = read("Name,Type,Count / Axe,Tool,2 / Rope,,1 / Imp,Foe,4 / Elf,,1").warnings
    assert '"Type" is empty in rows 3 and 5' in warning
