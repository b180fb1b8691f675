"""Rows of text as a file that a spreadsheet opens, and that has no formula in it."""

import csv
import io
import re
from collections.abc import Sequence

from cardwright.sheets.grid import unguarded

_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")  # one that a spreadsheet gives back as it was typed


def csv_bytes(rows: Sequence[Sequence[str]], separator: str = ",") -> bytes:
    """UTF-8, with the mark that Excel needs if there is anything but plain letters."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    written = text.getvalue()
    return written.encode("ascii" if written.isascii() else "utf-8-sig", "replace")


def xlsx_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, saved = Workbook(), io.BytesIO()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Cards", "A2"
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            if _WHOLE_NUMBER.fullmatch(text):
                tab.cell(number, place, int(text))
            elif text:
                cell = tab.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", text))
                cell.data_type, cell.number_format = "s", "@"  # text, even after it is edited
    book.save(saved)
    return saved.getvalue()


def _guarded(cell: str) -> str:
    """The reader takes the guard off again."""
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        cell = cell.lstrip()
    elif unguarded(cell) == cell:
        return cell
    return f"'{cell}" if unguarded(f"'{cell}") == cell else f" {cell}"
