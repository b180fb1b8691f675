import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.library.projects.merging import joined, merge

HEADER = ["Name", "Cost", "Text"]
BAT, CAT, DOG, EEL = ([name, "1", f"A {name}"] for name in ("Bat", "Cat", "Dog", "Eel"))
BASE = [HEADER, BAT, CAT, DOG]


def merged(base, mine, theirs):
    parts = merge(base, mine, theirs)
    return None if any(part.clashes for part in parts) else joined(parts, mine)


def cost(row, value):
    return [row[0], value, *row[2:]]


def with_column(rows, name, *cells):
    return [[*row, cell] for row, cell in zip(rows, [name, *cells], strict=True)]


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ([HEADER, cost(BAT, "2"), CAT, DOG], [*BASE, EEL], [HEADER, cost(BAT, "2"), CAT, DOG, EEL]),
        (
            [HEADER, cost(BAT, "2"), CAT, DOG],
            [HEADER, BAT, cost(CAT, "3"), DOG],
            [HEADER, cost(BAT, "2"), cost(CAT, "3"), DOG],
        ),
        (
            [HEADER, cost(BAT, "2"), CAT, DOG],
            [HEADER, ["Bat", "1", "Flies"], CAT, DOG],
            [HEADER, ["Bat", "2", "Flies"], CAT, DOG],
        ),
        (
            with_column(BASE, "Does", "draw", "", ""),
            [*BASE, EEL],
            with_column([*BASE, EEL], "Does", "draw", "", "", ""),
        ),
        (
            with_column(BASE, "Does", "draw", "", ""),
            with_column(BASE, "Art", "", "", "dog.png"),
            with_column(with_column(BASE, "Does", "draw", "", ""), "Art", "", "", "dog.png"),
        ),
        (
            [["Name", "Price", "Text"], BAT, CAT, DOG],
            [*BASE, EEL],
            [["Name", "Price", "Text"], BAT, CAT, DOG, EEL],
        ),
    ],
)
def test_edits_to_different_cells_both_stand(mine, theirs, both):
    assert merged(BASE, mine, theirs) == both


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([HEADER, cost(BAT, "2"), CAT, DOG], [HEADER, cost(BAT, "3"), CAT, DOG]),
        ([HEADER, cost(BAT, "2"), CAT, DOG], [HEADER, CAT, DOG]),
        ([*BASE, EEL], [*BASE, ["Fox", "1", ""]]),
        ([[row[0], row[2]] for row in BASE], [*BASE, EEL]),
    ],
)
def test_edits_to_the_same_place_clash_and_each_side_is_given_whole(mine, theirs):
    parts = merge(BASE, mine, theirs)
    assert any(part.clashes for part in parts)
    assert [[cell for cell in row if cell] for part in parts for row in part.mine] == mine
    assert [[cell for cell in row if cell] for part in parts for row in part.theirs] == [
        [cell for cell in row if cell] for row in theirs
    ]


@given(st.permutations([BAT, CAT, DOG, EEL]), st.integers(0, 3), st.booleans())
def test_an_edit_never_lands_on_another_card_when_the_rows_were_sorted(order, edited, swapped):
    cards = [BAT, CAT, DOG, EEL]
    changed = [cost(card, "9") if place == edited else card for place, card in enumerate(cards)]
    sides = [[HEADER, *changed], [HEADER, *order]]
    both = merged([HEADER, *cards], *(sides[::-1] if swapped else sides))
    assert both is None or sorted(both[1:]) == changed


TEXT = st.lists(st.sampled_from(["a", "b", "c", ""]), max_size=8).map("\n".join)


@given(TEXT, TEXT)
def test_an_edit_by_one_side_or_by_both_alike_is_the_result(base, edited):
    assert merged(base, edited, base) == merged(base, base, edited) == merged(base, edited, edited) == edited


def test_lines_far_apart_merge():
    assert merged("a\nb\nc\n", "A\nb\nc\n", "a\nb\nc\nd\n") == "A\nb\nc\nd\n"
