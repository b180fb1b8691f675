"""A spreadsheet as plain rows of text, whatever kind of file it came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from cardwright.errors import InputError
from cardwright.remedies import Notice, Remedy
from cardwright.wording import listed

MB = 1_000_000
MAX_TEXT_FILE = 10 * MB
MAX_WORKBOOK = 50 * MB
MAX_UNPACKED = 100 * MB
MAX_ROWS = 20_000  # in a file, not counting empty ones
MAX_COLUMNS = 500
MAX_CELLS = 500_000  # on a tab
MAX_CELL = 32_767  # characters, as in Excel

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff]")
# Between words a no-break space has come from a web page. Beside a number or "?" it was meant.
_PASTED_SPACE = re.compile(r"(?<![\d«])\xa0(?=[^\W\d])")
# An apostrophe keeps a spreadsheet from running "+2 Coins". One that is closed, as in '+1', is a quotation.
_GUARD = re.compile(r"'(?='*[=+\-@])(?!\S*[^\s']'(\W|$))")
_RULED = re.compile(r"[-=_:–— ]*|```\w*")


class Cell(str):
    """A cell that is not shown as it is stored. As text it is the value, less what is struck out."""

    stored: str  # what rules read
    shown: str  # in its number format
    marked: str  # and with its bold and italic, as markup
    stressed = ""  # and with a style that covers all of it, if that sets it apart from its neighbours

    def __new__(
        cls, value: str, stored: str | None = None, shown: str | None = None, marked: str | None = None
    ) -> Self:
        cell = super().__new__(cls, tidy(value))
        cell.stored = tidy(value if stored is None else stored)
        cell.shown = tidy(value if shown is None else shown)
        cell.marked = cell.shown if marked is None else tidy(marked)
        return cell


def as_stored(cell: str) -> str:
    return cell.stored if isinstance(cell, Cell) else cell


def as_shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Cell) else cell


def as_marked(cell: str) -> str:
    return cell.marked if isinstance(cell, Cell) else cell


def as_worded(cell: str) -> str:
    """As rules text or flavour. In a name or a figure, a style over the whole cell is only the sheet's."""
    return (cell.stressed or cell.marked) if isinstance(cell, Cell) else cell


class Picture(NamedTuple):
    row: int  # of the cell that it is in or over, or 0
    place: int
    name: str  # as `ArtFolder.find` takes it


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]  # less the empty ones at the end
    width: int = 0  # in a text file, the cells as written, empty ones too

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def summary(self) -> str:
        return brief(", ".join(self.filled))


class Tab(NamedTuple):
    name: str
    rows: list[Row]  # only those with something in them
    separator: str = ""
    hidden: bool = False
    warnings: Sequence[str] = ()
    problem: str = ""  # why its cells could not be read
    merged: Sequence[tuple[int, int]] = ()  # the row number and place of cells that copy the one above
    hidden_columns: frozenset[int] = frozenset()
    pictures: Sequence[Picture] = ()


def check_readable(tab: Tab, file: str) -> None:
    if tab.problem:
        raise InputError(f'Cannot read the tab "{tab.name}" of {file}. {tab.problem}')


def rows_of(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Numbered lines of raw cells, tidied and held to the limits."""
    rows: list[Row] = []
    size = 0
    for number, raw in lines:
        if not any(raw):
            continue
        cells = [cell if not cell or isinstance(cell, Cell) else tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if all(map(_RULED.fullmatch, cells)):  # empty, or a line ruled by hand
            continue
        if len(cells) > MAX_COLUMNS:
            where = f"{letter(len(cells) - 1)}{number}"
            raise InputError(f"Cell {where} is past the limit of {MAX_COLUMNS} columns. Delete it.")
        if max(map(len, cells)) > MAX_CELL:
            raise InputError(f"Row {number} has a cell past the limit of {MAX_CELL:,} characters.")
        if (size := size + len(cells)) > MAX_CELLS:
            raise InputError(f"There are more cells than the limit of {MAX_CELLS:,}. Split the file.")
        if len(rows) == MAX_ROWS:
            raise too_many_rows()
        rows.append(Row(number, cells, len(raw)))
    return rows


def too_many_rows() -> InputError:
    return InputError(f"There are more rows than the limit of {MAX_ROWS:,}. Split the file.")


def tidy(cell: str) -> str:
    """A cell as it looks on screen: no padding, nothing invisible, one kind of line break."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", "\n".join(line.rstrip() for line in cell.splitlines()))
        cell = _PASTED_SPACE.sub(" ", cell)
    cell = unguarded(cell.strip())
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:  # how exports keep 007 as text
        return cell[2:-1]
    return cell if cell.isascii() else unicodedata.normalize("NFC", cell)


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _GUARD.match(cell) else cell


def letter(place: int) -> str:
    """A column's letter: 0 is A, and 26 is AA."""
    before, last = divmod(place, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def brief(text: str, most: int = 60) -> str:
    """Users' text on one short line, for a message."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def name_rows(numbers: Sequence[int]) -> str:
    return f"row{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def refusal(file: str, problems: Sequence[str], *remedies: Remedy) -> InputError:
    """One error for every bad row, so that they can all be mended in one go."""
    lines = [f"  {problem}" for problem in problems[:200]]
    if len(problems) > len(lines):
        lines.append(f"  ...and {len(problems) - len(lines):,} more.")
    return InputError(
        "\n".join([f"{file} cannot be used as it is:", *lines]), *(Notice("\n", each) for each in remedies)
    )
