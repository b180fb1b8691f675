from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.web.workshop.cards.reconciling import reconcile


def table(text):
    return [line.split(",") for line in text.split(" / ")]


BASE = table("Name,Cost,Text / Owl,1,Draw a card. / Ox,2,Pull a cart. / Bat,3,Squeak loudly.")
WITH_DOES = table(
    "Name,Cost,Text,Does / Owl,1,Draw a card.,draw / Ox,2,Pull a cart.,pull / Bat,3,Squeak loudly.,"
)


def sides(found):
    return [(each.card, each.column, each.mine, each.theirs, each.clashes) for each in found.choices]


def test_a_column_made_here_follows_its_cards_through_a_sorted_and_renamed_sheet():
    newer = table(
        "Text,Name,Price / Squeak loudly.,Bat,3 / Pull a cart.,Bull,2 / Draw a card.,Owl,1 / Hop.,Hare,1"
    )
    assert reconcile(BASE, WITH_DOES, newer, {}).rows == table(
        "Text,Does,Name,Price / Squeak loudly.,,Bat,3 / Pull a cart.,pull,Bull,2 / "
        "Draw a card.,draw,Owl,1 / Hop.,,Hare,1"
    )


def test_an_edit_here_is_kept_and_shown_and_a_clash_comes_first():
    mine = table("Name,Cost,Text / Owl,5,Draw a card. / Ox,6,Pull a cart. / Bat,3,Squeak loudly.")
    newer = table("Name,Cost,Text / Owl,1,Draw two. / Ox,7,Pull a cart. / Bat,8,Squeak loudly.")
    found = reconcile(BASE, mine, newer, {})
    assert found.rows == table("Name,Cost,Text / Owl,5,Draw two. / Ox,6,Pull a cart. / Bat,8,Squeak loudly.")
    assert sides(found) == [("Ox", "Cost", "6", "7", True), ("Owl", "Cost", "5", "1", False)]
    assert reconcile(BASE, mine, newer, {found.choices[0].id: False}).rows[2][1] == "7"


def test_a_card_that_the_sheet_dropped_goes_unless_it_was_worked_on_here():
    found = reconcile(BASE, WITH_DOES, BASE[:2], {})
    assert [row[0] for row in found.rows] == ["Name", "Owl", "Ox"]
    assert sides(found)[0] == ("Ox", "", "Ox, 2, Pull a cart., pull", "Deleted", True)


def test_what_was_deleted_renamed_or_added_here_stays_so():
    mine = table("Name,Words / Barn Owl,Draw a card. / Elk,Bellow. / Ox,Pull a cart.")
    assert reconcile(BASE, mine, BASE, {}).rows == mine


def test_with_no_earlier_import_the_sheet_wins_but_every_loss_is_shown_and_columns_stay():
    found = reconcile(None, WITH_DOES, table("name,Cost,Text / Owl,9, / Hare,1,Hop."), {})
    assert found.rows == table("Name,Cost,Text,Does / Owl,9,Draw a card.,draw / Hare,1,Hop.,")
    assert {(each.card, each.column) for each in found.choices if not each.kept} == {
        ("Ox", ""),
        ("Bat", ""),
        ("Owl", "Cost"),
    }


def test_columns_with_the_same_role_are_one_column_whatever_their_headers():
    mine, newer = table("Name,Count / Owl,1"), table("Qty,Card name / 2,Owl / 3,Ox")
    assert reconcile(None, mine, newer, {}).rows == table("Count,Name / 2,Owl / 3,Ox")


def test_namesakes_are_told_apart_by_their_cells():
    base = table("Name,Text / Bat,Squeak. / Bat,Bite.")
    mine = table("Name,Text,Does / Bat,Squeak.,a / Bat,Bite.,b")
    assert reconcile(base, mine, table("Name,Text / Bat,Bite. / Bat,Squeak."), {}).rows == [
        mine[0],
        mine[2],
        mine[1],
    ]


@st.composite
def sheets(draw):
    header = ["Name", *draw(st.lists(st.sampled_from(["Cost", "Text", "Does"]), unique=True))]
    cells = st.lists(
        st.sampled_from(["", "1", "a long cell"]), min_size=len(header) - 1, max_size=len(header) - 1
    )
    names = draw(st.lists(st.sampled_from(["Owl", "Ox", "Bat"]), min_size=1, max_size=4))
    return [header, *([name, *draw(cells)] for name in names)]


def contents(rows):
    return sorted(
        sorted((header, cell) for header, cell in zip(rows[0], row, strict=True)) for row in rows[1:]
    )


@settings(max_examples=100, deadline=None, derandomize=True)
@given(sheets(), sheets(), sheets())
def test_an_unchanged_side_gives_way_and_taking_all_from_the_sheet_gives_the_sheet(base, mine, theirs):
    assert contents(reconcile(base, base, theirs, {}).rows) == contents(theirs)
    assert contents(reconcile(base, mine, base, {}).rows) == contents(mine)
    wishes = {}
    while fresh := [
        each.id for each in reconcile(base, mine, theirs, wishes).choices if each.id not in wishes
    ]:
        wishes |= dict.fromkeys(fresh, False)
    assert contents(reconcile(base, mine, theirs, wishes).rows) == contents(theirs)
