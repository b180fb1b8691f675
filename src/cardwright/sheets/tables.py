"""Finding the header row under any titles, and any further headers lower down."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardwright.sheets.grid import Row, letter
from cardwright.sheets.headers import fold, meaning, stated_role
from cardwright.sheets.values import is_number, is_picture, is_prose, mostly, value

SEARCHED = 40  # rows from the top in which a header may stand
_NAME_OF = ("name of ", "name de", "nom d", "nombre de", "nome d", "nazwa ", "naam van ")


class Table(NamedTuple):
    """A header and the rows under it. The header's row number is 0 if the user supplied it."""

    header: Row
    rows: list[Row]
    guessed: bool = False  # only its shape says that the header is one
    height: int = 1  # of the header, in rows
    hidden: frozenset[int] = frozenset()  # the places of hidden columns
    over: Sequence[str] = ()  # the row above the header, which may group its columns
    stated: Mapping[int, str] = {}  # by place, the roles that were taken off the ends of headers

    @property
    def top(self) -> int:
        return self.header.number - self.height + 1

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in [self.header, *self.rows])

    def label(self, place: int) -> str:
        return " ".join(self.header.at(place).split()) or f"column {letter(place)}"

    def groups(self) -> dict[int, str]:
        """The heading over each column, where only "Costs" and "Gives" tell one "Wood" from another."""
        found, group = {}, ""
        for place, header in enumerate(self.header.cells):
            group = self.over[place] or group if place < len(self.over) else group
            if not header or group == header:
                group = ""
            elif group:
                found[place] = " ".join(group.split())
        pairs = {(group, fold(self.header.at(place))) for place, group in found.items()}
        headers = [fold(header) for header in self.header.filled]
        repeated = {header for _, header in pairs if headers.count(header) > 1}
        if len(pairs) < len(found) or not repeated:
            return {}
        ends = {group: place for place, group in found.items() if fold(self.header.at(place)) in repeated}
        if len(ends) < 2 and found.get(0):  # a title
            return {}
        # A heading's merge is not in a CSV file, so the last group is taken to be no wider than the others.
        starts = {group: place for place, group in reversed(found.items())}
        last = found[max(found)]
        widest = max((list(found.values()).count(group) for group in ends if group != last), default=0)
        limit = max(ends.get(last, 0) + 1, starts[last] + widest)
        return {place: group for place, group in found.items() if group in ends and place < limit}

    def values(self, place: int) -> list[str]:
        return [cell for row in self.rows if (cell := value(row.at(place))) and cell != self.header.at(place)]


def find_table(rows: list[Row], named: Sequence[str] = ()) -> Table | None:
    """The table in a tab, if it has a header. `named` are headers that the user says it has."""
    top = rows[:SEARCHED]
    wanted = {fold(name) for name in named if len(name) > 2}
    for at, row in enumerate(top):
        is_named = len(row.filled) > 1 and any(fold(cell) in wanted for cell in row.filled)
        if is_named or (_is_sure_header(row) and not _only_sounds_like_one(rows, at)):
            return _headed_at(rows, at)
    usual = sorted(len(row.filled) for row in top)[len(top) // 2] if top else 0
    for at, row in enumerate(top):
        if len(row.filled) >= min(usual, 2) and (usual > 1 or _kinds(row) or at > 2):
            table = _headed_at(rows, at)
            if _is_likely_header(table):
                return table
            if _is_shaped_like_a_header(table):
                return table._replace(guessed=True)
            if len(row.filled) >= usual:
                break
    return None


def with_header(rows: list[Row], names: Sequence[str]) -> Table:
    """The rows under the user's own names for the columns, which replace a header that is plainly one."""
    top = next((at for at, row in enumerate(rows) if len(row.filled) > 1), None)
    is_headed = top is not None and (_is_sure_header(rows[top]) or _is_phrased_like_one(rows[top]))
    start = top + 1 if top is not None and is_headed else 0
    return Table(Row(0, list(names)), rows[start:])


def parts(table: Table) -> list[Table]:
    """A table cut wherever another header begins, below the first or beside it."""
    found = [table._replace(rows=[])]
    before = table.header
    for row in table.rows:
        set_apart = row.number > before.number + 1 or len(before.filled) == 1
        repeated = len(row.filled) > 1 and [c.lower() for c in row.cells] == [
            c.lower() for c in table.header.cells
        ]
        is_sure = set_apart and _is_sure_header(row) and mostly(_is_known, row.filled)
        if repeated or is_sure or _echoes(row, table.header):
            found.append(Table(row, [], hidden=table.hidden))
        else:
            found[-1].rows.append(row)
        before = row
    return [_with_bare_headers(each) for part in found for each in _side_by_side(part)]


def _with_bare_headers(table: Table) -> Table:
    split = [stated_role(cell) for cell in table.header.cells]
    return table._replace(
        header=table.header._replace(cells=[bare for bare, _ in split]),
        stated={place: role for place, (_, role) in enumerate(split) if role},
    )


def _echoes(row: Row, header: Row) -> bool:
    """Whether a row repeats some of the header in place, and has a header of its own for the names."""
    if not any(cell and cell.lower() == header.at(place).lower() for place, cell in enumerate(row.cells)):
        return False
    names = [place for place, cell in enumerate(row.cells) if meaning(cell).kind == "name"]
    return (
        len(row.filled) > 1
        and _is_all_labels(row)
        and any(meaning(header.at(at)).kind == "name" for at in names)
    )


def _side_by_side(table: Table) -> list[Table]:
    """The lists that stand beside each other, known by a name header that comes again."""
    cells = [cell.lower() for cell in table.header.cells]
    name = next((cell for cell in cells if meaning(cell).kind == "name" and _is_known(cell)), None)
    names = [place for place, cell in enumerate(cells) if cell == name]
    if len(names) < 2:
        return [table]
    lead = names[0] - next(place for place, cell in enumerate(cells) if cell)
    starts = [0, *(place - lead for place in names[1:]), table.width]
    if any(cells[start - 1] and cells[start] != cells[names[0] - lead] for start in starts[1:-1]):
        return [table]
    if any(len(list(filter(None, cells[start:end]))) < 2 for start, end in pairwise(starts)):
        return [table]

    def within(row: Row, start: int, end: int) -> Row:
        return Row(row.number, [""] * start + row.cells[start:end])

    return [
        Table(
            within(table.header, *span),
            [part for row in table.rows if (part := within(row, *span)).filled],
            hidden=table.hidden,
        )
        for span in pairwise(starts)
    ]


def is_sideways(rows: list[Row]) -> bool:
    """Whether the headers run down the first column, with a card in each of the others."""
    side = Row(0, [row.at(0) for row in rows[:SEARCHED]])
    if not (_is_sure_header(side) and len(_kinds(side)) > 2 and mostly(_is_known, side.filled)):
        return False
    return all(len(_kinds(row)) < 2 for row in rows[:SEARCHED])


def _is_known(cell: str) -> bool:
    return meaning(cell).exact and not is_number(cell)


def _kinds(row: Row) -> list[str]:
    return [meaning(cell).kind for cell in dict.fromkeys(row.filled) if _is_known(cell)]


def _is_sure_header(row: Row) -> bool:
    kinds = _kinds(row)
    if len(kinds) < 2:
        return False
    data = sum(is_number(cell) or (is_prose(cell) and not meaning(cell).kind) for cell in row.filled)
    if "name" in kinds:
        return data < len(kinds)
    return not data and bool({"count", "text", "type", "id"} & set(kinds))


def _is_all_labels(row: Row) -> bool:
    return not any(is_number(cell) or is_prose(cell) or is_picture(cell) for cell in row.filled)


def _is_phrased_like_one(row: Row) -> bool:
    """As in "Name of the hero, Special ability", where no header is a known phrase but several hold one."""
    kinds = [kind for cell in row.filled if (kind := meaning(cell).kind)]
    return "name" in kinds and len(set(kinds)) > 1 and _is_all_labels(row)


def _only_sounds_like_one(rows: list[Row], at: int) -> bool:
    """Whether a row of known words is better explained as a card, or as a summary above the list."""
    row, above = rows[at], rows[at - 1]
    continues = at > 0 and above.number + 1 == row.number and len(above.filled) >= len(row.filled)
    if "name" in _kinds(row):
        return continues and any(is_prose(cell) or is_number(cell) for cell in row.filled)
    return continues or any("name" in _kinds(each) and _is_sure_header(each) for each in rows[at:SEARCHED])


def _is_likely_header(table: Table) -> bool:
    """One known word is enough in a top row, unless it is a card's type, such as "Ability"."""
    header = table.header
    if any(is_number(cell) or is_prose(cell) for cell in header.filled):
        return False
    if _is_phrased_like_one(header) and not any(
        cell == row.at(at) and not _echoes(row, header)
        for row in table.rows
        for at, cell in enumerate(header.cells)
        if cell
    ):
        return True
    for place, cell in enumerate(header.cells):
        kind, below = meaning(cell).kind, [row.at(place) for row in table.rows]
        if kind == "art" and mostly(is_picture, table.values(place)):
            return True
        if not _is_known(cell) or cell in below or kind not in ("name", "count", "text", "type", "id"):
            continue
        if kind != "text" or len(header.filled) == 1 or mostly(is_prose, table.values(place), 0.3):
            return True
    return False


def _is_shaped_like_a_header(table: Table) -> bool:
    """Short words all the way along, one of them for a name or over numbers, pictures or sentences."""
    cells = table.header.filled
    if len(cells) < 2 or not _is_all_labels(table.header):
        return False
    if any(fold(cell).startswith(_NAME_OF) or fold(cell).endswith(" name") for cell in cells):
        return True
    over = [table.values(place) for place, cell in enumerate(table.header.cells) if len(value(cell)) > 1]
    tests = [is_number, is_picture]
    if len(table.rows) > 1 and all(cell.count(" ") < 2 and not cell.endswith((".", "!")) for cell in cells):
        tests.append(is_prose)
    return any(mostly(test, below, 0.8) for below in over for test in tests)


def _headed_at(rows: list[Row], at: int) -> Table:
    table = _with_subheader(rows[at], rows[at + 1 :])
    if table.height == 1 and at and rows[at - 1].number + 1 == rows[at].number:
        grouped = table._replace(over=rows[at - 1].cells, height=2)
        return grouped if grouped.groups() else table
    return table


def _with_subheader(header: Row, rows: list[Row]) -> Table:
    """Joins a header of two rows, where "Stats" stands over "Attack" and "Defence"."""
    if rows and rows[0].number == header.number + 1:
        lower = rows[0]
        names = [at for at, cell in enumerate(header.cells) if meaning(cell).kind == "name"]
        fills_a_gap = any(cell and not header.at(at) for at, cell in enumerate(lower.cells))
        no_name = names and lower.at(names[0]) in ("", header.at(names[0]))
        is_wordy = len(lower.filled) > 1 and not any(is_number(c) or is_prose(c) for c in lower.filled)
        if fills_a_gap and no_name and is_wordy:
            width = max(len(header.cells), len(lower.cells))
            joined = [lower.at(at) or header.at(at) for at in range(width)]
            return Table(lower._replace(cells=joined), rows[1:], height=2, over=header.cells)
    return Table(header, rows)
