"""CSV and its relatives: finding the separator, and coping with quotation marks typed by hand."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cardwright.errors import InputError
from cardwright.sheets.grid import MAX_CELL, Row, Tab, name_rows, rows_of, too_many_rows
from cardwright.sheets.headers import meaning

SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"
_LAST_ROW = 1_048_577  # Excel sometimes saves every empty row that it has
_DECLARED = re.compile(r'(?i)"?sep=(.)"?[,;\t]*(\r\n|\r|\n)')


def split(text: str) -> Tab:
    mended: list[int] = []
    separator, lines = records(text, mended)
    rows = rows_of(lines)
    warnings = []
    if mended and separator != "\t":  # tab-separated files seldom quote at all
        warnings.append(f"The quotation marks in {name_rows(mended)} break the rules of CSV. Check them.")
    if swollen := [row.number for row in rows if _has_swallowed_rows(row, separator)]:
        warnings.append(f"A stray quotation mark in {name_rows(swollen)} seems to hide the rows below it.")
    return Tab("", rows, separator, warnings=warnings)


def records(text: str, mended: list[int]) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """The separator, and each row's number and untidied cells. Rows that break the rules go in `mended`."""
    if declared := _DECLARED.match(text):  # Excel obeys this line and does not show it
        text = text[declared.end() :]
    separator = declared[1] if declared and declared[1] not in '"\r ' else _likeliest_separator(text)
    return separator, _records(text.replace("\r\r\n", "\r\n"), separator, mended)


def spread(tab: Tab) -> Tab:
    """A tab with its columns parted, if a CSV file was once opened with the wrong separator and saved."""
    if not tab.rows or any(len(row.cells) > 1 for row in tab.rows):
        return tab
    if sum(meaning(part).exact for part in re.split(f"[{SEPARATORS}]", tab.rows[0].cells[0])[:20]) < 2:
        return tab
    lines = {row.number: row.cells[0] for row in tab.rows}
    parted = split("\n".join(lines.get(number, "") for number in range(1, max(lines) + 1)))
    return tab._replace(
        rows=parted.rows, separator=parted.separator, warnings=[*tab.warnings, *parted.warnings]
    )


def _likeliest_separator(text: str) -> str:
    """The one that brings out known headers, or failing that the most even rows."""

    def merit(separator: str) -> tuple[int, float, int]:
        lines = csv.reader(io.StringIO(text[:65_000], newline=""), delimiter=separator, skipinitialspace=True)
        rows = list(islice((line for line in lines if "".join(line).strip()), 40))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0, 0, 0
        width, alike = widths.most_common(1)[0]
        known = max(sum(meaning(cell).exact for cell in row[:30]) * (len(row) > 1) for row in rows[:10])
        if known < 2 and len(rows[0]) == 1 and alike <= len(rows) / 2:
            return 0, 0, 0
        return known if known > 1 else 0, alike / len(rows), width

    present = [separator for separator in SEPARATORS if separator in text]
    merits = {_ONE_COLUMN: (0, 0.0, 0)} | {separator: merit(separator) for separator in present}
    return max(merits, key=merits.__getitem__)


def _records(text: str, separator: str, mended: list[int]) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while (start := lines.tell()) < len(text):
        number += 1
        if number > _LAST_ROW:
            raise too_many_rows()
        try:
            yield number, next(reader)
        except csv.Error:
            lines.seek(start)
            mended.append(number)
            yield number, _split_by_hand(lines.readline().rstrip("\r\n"), separator, number)


def _split_by_hand(line: str, separator: str, number: int) -> list[str]:
    """One line that strict CSV refuses. Marks that do not wrap a whole cell are part of its text."""
    if len(line) > MAX_CELL:
        raise InputError(f"Row {number} is too long for a row of a spreadsheet.")
    cells: list[str] = []
    for piece in line.replace('\\"', '""').split(separator):
        if cells and _is_open(cells[-1]):
            cells[-1] += separator + piece
        else:
            cells.append(piece)
    if _is_open(cells[-1]):
        raise InputError(f'Row {number} opens a quotation mark (") and never closes it. Close or delete it.')
    cells = [cell.strip() for cell in cells]
    return [cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell for cell in cells]


def _is_open(cell: str) -> bool:
    return cell.lstrip().startswith('"') and cell.count('"') % 2 == 1


def _has_swallowed_rows(row: Row, separator: str) -> bool:
    """Whether the lines within a cell look like rows: two stray marks make valid CSV."""
    for place, cell in enumerate(row.cells):
        if place and "\n" in cell:
            later = cell.split("\n")[1:]
            if all(line.count(separator) - line.count(separator + " ") >= place for line in later):
                return True
    return False
