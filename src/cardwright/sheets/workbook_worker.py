"""A workbook's cells. `workbook.py` runs this in a worker process.

Calamine gives the values of every kind of workbook. How they are shown comes from `display/`, as do the
errors that calamine reads as empty cells, which would make a broken count into one copy.
"""

import datetime
import io
import sys
import zipfile
from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cardwright.errors import InputError
from cardwright.sheets.display.shown import Place, Shown
from cardwright.sheets.grid import Cell, Picture, Tab, letter, name_rows, rows_of
from cardwright.sheets.values import is_number, value
from cardwright.wording import listed

MEMORY = 1 << 30
AREA = 5_000_000  # cells from A1 to the farthest one
_UNSEEN = (
    "Only the values in this workbook could be read, not its number formats, struck-out text or hidden "
    "columns. Check the cards, or save it as xlsx from a spreadsheet program."
)

Cells = dict[int, dict[int, str]]  # by row, then column


def read(data: bytes, file: str, most_rows: int) -> list[Tab] | None:
    """The tabs, or None if they have too many rows. It limits the memory of its whole process."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    # openpyxl loads NumPy if it can, whose threads would take up that limit on a machine with many cores.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    display = _display(data)
    tabs = []
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            tab = Tab(sheet.name, [], hidden=sheet.visible != SheetVisibleEnum.Visible)
            shown = display.get(sheet.name, Shown())
            try:
                values = _within_reach(book, sheet.name, shown)
                cells = _cells(values, shown)
                if (most_rows := most_rows - len(cells)) < 0:
                    return None
                tab = _filled(tab, cells, shown, values.merged_cell_ranges or shown.merges)
            except InputError as error:
                tab = tab._replace(problem=str(error))
            pictures = [Picture(row + 1, place, f"{file}#{name}") for (row, place), name in shown.pictures]
            warnings = [*tab.warnings, *([] if sheet.name in display else [_UNSEEN])]
            tabs.append(tab._replace(pictures=pictures, warnings=warnings))
    return tabs


def _display(data: bytes) -> dict[str, Shown]:
    kind = "xls"
    if data.startswith(b"PK"):
        kind = "ods" if "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist() else "xlsx"
    reader = import_module(f"cardwright.sheets.display.{kind}")  # each library takes a while to load
    try:
        tabs: dict[str, Shown] = reader.tabs(data)
    except MemoryError:
        raise
    except Exception:  # calamine forgives more than these libraries do, and reads xlsb
        return {}
    return tabs


def _within_reach(book: CalamineWorkbook, name: str, shown: Shown) -> CalamineSheet:
    def check() -> None:
        height, width = shown.end[0] + 1, shown.end[1] + 1
        if height * width > AREA:
            raise InputError(
                f"Its cells reach as far as row {height:,} and column {width:,}, past the limit. "
                "Delete the stray cells far below or to the right of the list."
            )

    check()
    sheet = book.get_sheet_by_name(name)
    shown.reach(*(sheet.end or (0, 0)))
    check()
    return sheet


def _as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # the digits that a spreadsheet keeps
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
    return str(value)


def _cells(sheet: CalamineSheet, shown: Shown) -> Cells:
    cells: Cells = defaultdict(dict)
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        if filled := {column: _as_text(value) for column, value in enumerate(values) if value != ""}:
            cells[row] = filled
    for (row, column), stored in shown.values.items():
        cells[row][column] = stored
    for (row, column), error in shown.errors.items():
        cells[row][column] = Cell(error, stored="")
    return dict(cells)


def _filled(tab: Tab, cells: Cells, shown: Shown, merges: list[tuple[Place, Place]]) -> Tab:
    struck_rows = {row for row in {row for row, _ in shown.struck} if _is_struck_through(row, cells, shown)}
    shown.struck = {place for place in shown.struck if place[0] not in struck_rows}
    for row, column in {*shown.formatted, *shown.texts, *shown.struck}:
        if column in cells.get(row, {}):
            cells[row][column] = _as_shown(cells[row][column], (row, column), shown)
    _stress(cells, shown)
    merged = []
    for (top, column), (bottom, _) in merges:
        for row in range(top + 1, min(bottom, shown.end[0]) + 1):
            if row in cells and column in cells.get(top, {}):
                cells[row][column] = cells[top][column]
                merged.append((row + 1, column))
    lines = ((n + 1, [row.get(at, "") for at in range(max(row) + 1)]) for n, row in sorted(cells.items()))
    rows = [row._replace(width=0) for row in rows_of(lines)]
    warnings = [
        f"Rows that are {how} were read like any other: {name_rows(found)}."
        for how, marked in (("hidden", shown.hidden_rows), ("struck through", struck_rows))
        if (found := [row.number for row in rows if row.number - 1 in marked])
    ]
    if cut := shown.struck | {place for place, text in shown.texts.items() if text.cut}:
        where = listed([f"{letter(column)}{row + 1}" for row, column in sorted(cut)])
        warnings.append(
            f"What is struck out in {where} is not printed. A game's rules read it until you delete it."
        )
    return tab._replace(
        rows=rows, warnings=warnings, merged=merged, hidden_columns=frozenset(shown.hidden_columns)
    )


def _stress(cells: Cells, shown: Shown) -> None:
    for tag, styled in (("b", shown.bold), ("i", shown.italic)):
        for row, column in _set_apart(cells, styled - shown.struck):
            cell = cells[row][column]
            if not isinstance(cell, Cell):
                cell = cells[row][column] = Cell(cell)
            if (row, column) not in shown.formatted and cell.stored and value(cell):
                cell.stressed = f"<{tag}>{cell.stressed or cell.marked}</{tag}>"


def _set_apart(cells: Cells, styled: set[Place]) -> list[Place]:
    """A style over a whole row, or over half of a column, dresses the sheet and stresses nothing."""
    places = [
        (row, column)
        for row, filled in (cells.items() if styled else ())
        if not all((row, column) in styled for column in filled)
        for column in filled
    ]
    balance: Counter[int] = Counter()
    for place in places:
        balance[place[1]] += -1 if place in styled else 1
    return [place for place in places if place in styled and balance[place[1]] > 0]


def _is_struck_through(row: int, cells: Cells, shown: Shown) -> bool:
    """Whether the line is meant for the whole card: it crosses its first cell or words, or most."""
    columns = sorted(cells.get(row, ()))
    worded = [column for column in columns if not is_number(cells[row][column])]
    struck = {column for column in columns if (row, column) in shown.struck}
    return bool(struck & {*columns[:1], *worded[:1]}) or len(struck) > max(1, len(columns) / 2)


def _as_shown(stored: str, place: Place, shown: Shown) -> str:
    if place in shown.struck:
        return Cell(stored, marked="")
    if text := shown.texts.get(place):
        return Cell(text.plain, stored=stored, marked=text.marked)
    return _number(stored, shown.formatted[place])


@lru_cache(maxsize=4096)  # equal cells are then one object, to make and to send
def _number(stored: str, shown: str) -> str:
    return stored if shown == stored else Cell(stored, shown=shown)
