"""Finding the header row under any titles, and any further headers lower down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardwright.sheets.grid import Row, letter
from cardwright.sheets.headers import fold, meaning
from cardwright.sheets.values import is_number, is_prose, mostly, value

SEARCHED = 40  # rows from the top in which a header may stand


class Table(NamedTuple):
    """A header and the rows under it. The header's row number is 0 if the user supplied it."""

    header: Row
    rows: list[Row]
    guessed: bool = False  # only its shape says that the header is one
    height: int = 1  # of the header, in rows

    @property
    def top(self) -> int:
        return self.header.number - self.height + 1

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in [self.header, *self.rows])

    def label(self, place: int) -> str:
        return " ".join(self.header.at(place).split()) or f"column {letter(place)}"

    def values(self, place: int) -> list[str]:
        return [cell for row in self.rows if (cell := value(row.at(place))) and cell != self.header.at(place)]


def find_table(rows: list[Row], named: Sequence[str] = ()) -> Table | None:
    """The table in a tab, if it has a header. `named` are headers that the user says it has."""
    top = rows[:SEARCHED]
    wanted = {fold(name) for name in named if len(name) > 2}
    for at, row in enumerate(top):
        is_named = len(row.filled) > 1 and any(fold(cell) in wanted for cell in row.filled)
        if is_named or (_is_sure_header(row) and not _only_sounds_like_one(rows, at)):
            return _with_subheader(row, rows[at + 1 :])
    usual = sorted(len(row.filled) for row in top)[len(top) // 2] if top else 0
    for at, row in enumerate(top):
        if len(row.filled) >= min(usual, 2) and (usual > 1 or _kinds(row) or at > 2):
            table = _with_subheader(row, rows[at + 1 :])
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
    start = top + 1 if top is not None and _is_sure_header(rows[top]) else 0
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
        if repeated or (set_apart and _is_sure_header(row) and mostly(_is_known, row.filled)):
            found.append(Table(row, []))
        else:
            found[-1].rows.append(row)
        before = row
    return [each for part in found for each in _side_by_side(part)]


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
            within(table.header, *span), [part for row in table.rows if (part := within(row, *span)).filled]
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
    for place, cell in enumerate(header.cells):
        kind, below = meaning(cell).kind, [row.at(place) for row in table.rows]
        if not _is_known(cell) or cell in below or kind not in ("name", "count", "text", "type", "id"):
            continue
        if kind != "text" or len(header.filled) == 1 or mostly(is_prose, table.values(place), 0.3):
            return True
    return False


def _is_shaped_like_a_header(table: Table) -> bool:
    """Short words all the way along, at least one of them over a column of numbers."""
    cells = table.header.filled
    if len(cells) < 2 or any(is_number(cell) or is_prose(cell) for cell in cells):
        return False
    over = [table.values(place) for place, cell in enumerate(table.header.cells) if len(value(cell)) > 1]
    return any(mostly(is_number, below, 0.8) for below in over)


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
            return Table(lower._replace(cells=joined), rows[1:], height=2)
    return Table(header, rows)
