"""A workbook's cells. `workbook.py` runs this in a worker process.

Calamine gives the values. It shows an error, or a formula with no saved result, as an empty cell, which
would make a broken count into one copy. So the XML is also surveyed for what calamine leaves out.
"""

import datetime
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cardwright.sheets.values import UNSAVED

MEMORY = 1 << 30
AREA = 5_000_000  # cells from A1 to the farthest one
TRUE = ("1", "true")

Place = tuple[int, int]  # row and column, from 0


class Survey:
    """What one tab's XML says beyond its values."""

    def __init__(self) -> None:
        self.shown: dict[Place, str] = {}
        self.merges: list[tuple[Place, Place]] = []
        self.marked: dict[str, list[int]] = {"hidden": [], "struck through": []}  # row numbers
        self.end: Place = (0, 0)

    def reach(self, row: int, column: int) -> None:
        self.end = max(self.end[0], row), max(self.end[1], column)


def attribute(element: Element, name: str, default: str = "") -> str:
    """An attribute in any namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), default)


def place_of(address: str) -> Place:
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, sum(
        26**i * (ord(c) - 64) for i, c in enumerate(letters[::-1])
    ) - 1


def survey_xlsx(archive: zipfile.ZipFile) -> dict[str, Survey]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    percent, struck = telling_styles(archive)
    surveys = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        survey = surveys[sheet.get("name", "")] = Survey()
        row = -1
        for _, element in iterparse(archive.open("xl/" + parts[attribute(sheet, "id")])):
            if element.tag.endswith("}row"):
                row = int(element.get("r", row + 2)) - 1
                survey_xlsx_row(survey, element, row, percent, struck)
                element.clear()
    return surveys


def survey_xlsx_row(survey: Survey, cells: Element, row: int, percent: set[str], struck: set[str]) -> None:
    if cells.get("hidden") in TRUE:
        survey.marked["hidden"].append(row + 1)
    written = [cell.get("s") for cell in cells if len(cell)]
    if written and written[0] in struck:
        survey.marked["struck through"].append(row + 1)
    column = -1
    for cell in cells:
        column = place_of(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        if not len(cell):
            continue
        survey.reach(row, column)
        value, kind = cell.findtext("{*}v"), cell.get("t", "n")
        if kind == "e":
            survey.shown[row, column] = value or "#VALUE!"
        elif cell.find("{*}f") is not None and not value and (kind != "str" or value is None):
            survey.shown[row, column] = UNSAVED
        elif value and kind == "n" and cell.get("s") in percent:
            survey.shown[row, column] = as_text(float(value) * 100) + "%"


def telling_styles(archive: zipfile.ZipFile) -> tuple[set[str], set[str]]:
    """The styles that show a number as a percentage, and those that strike text through."""
    if "xl/styles.xml" not in archive.namelist():
        return set(), set()
    styles = fromstring(archive.read("xl/styles.xml"))
    custom = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind(".//{*}numFmt")}
    percent = {"9", "10"} | {key for key, code in custom.items() if re.search("[0#] ?%", code)}
    strikes = [font.find("{*}strike") for font in styles.iterfind("{*}fonts/{*}font")]
    struck = {str(n) for n, line in enumerate(strikes) if line is not None and line.get("val", "1") in TRUE}
    used = {str(n): style for n, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))}
    return (
        {key for key, style in used.items() if style.get("numFmtId") in percent},
        {key for key, style in used.items() if style.get("fontId") in struck},
    )


def survey_ods(archive: zipfile.ZipFile) -> dict[str, Survey]:
    surveys = {}
    for table in fromstring(archive.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        survey = surveys[attribute(table, "name")] = Survey()
        for row, cells, _ in repeated(table.iterfind(".//{*}table-row"), "number-rows-repeated"):
            if attribute(cells, "visibility", "visible") != "visible":
                survey.marked["hidden"].append(row + 1)
            for column, cell, times in repeated(iter(cells), "number-columns-repeated"):
                if (down := int(attribute(cell, "number-rows-spanned", "1"))) > 1:
                    survey.merges.append(((row, column), (row + down - 1, column)))
                if shown := shown_in_ods(cell):
                    survey.shown.update({(row, column + more): shown for more in range(times)})
    return surveys


def repeated(elements: Iterator[Element], repeats: str) -> Iterator[tuple[int, Element, int]]:
    start = 0
    for element in elements:
        times = int(attribute(element, repeats, "1"))
        yield start, element, times
        start += times


def shown_in_ods(cell: Element) -> str:
    kinds = {value for key, value in cell.items() if key.endswith("}value-type")}
    if kinds & {"error", "percentage"}:
        return "".join("".join(line.itertext()) for line in cell.iterfind("{*}p"))
    return UNSAVED if attribute(cell, "formula") and not kinds and not len(cell) else ""


def survey_all(data: bytes) -> dict[str, Survey]:
    if not data.startswith(b"PK"):
        return {}
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" in archive.namelist():
        with suppress(KeyError):  # calamine forgives odd names for the parts
            return survey_xlsx(archive)
    return survey_ods(archive) if "content.xml" in archive.namelist() else {}


def as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # the digits that a spreadsheet shows
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
    return str(value)


def cells_of(book: CalamineWorkbook, name: str, survey: Survey) -> dict[str, Any]:
    def too_far() -> dict[str, str]:
        height, width = survey.end[0] + 1, survey.end[1] + 1
        return {"far": f"row {height:,} and column {width:,}"} if height * width > AREA else {}

    if far := too_far():
        return far
    sheet = book.get_sheet_by_name(name)
    survey.reach(*(sheet.end or (0, 0)))
    if far := too_far():
        return far
    rows: dict[int, dict[int, str]] = {}
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        if filled := {column: as_text(value) for column, value in enumerate(values) if value != ""}:
            rows[row] = filled
    for (row, column), shown in survey.shown.items():
        rows.setdefault(row, {})[column] = shown
    merged = []
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or survey.merges:
        for row in range(top + 1, min(bottom, survey.end[0]) + 1):
            if row in rows and column in rows.get(top, {}):
                rows[row][column] = rows[top][column]
                merged.append((row + 1, column))
    lines = [(n + 1, [row.get(at, "") for at in range(max(row) + 1)]) for n, row in sorted(rows.items())]
    return {"rows": lines, "merged": merged, "marked": survey.marked}


def read(data: bytes, most_rows: int) -> list[dict[str, Any]] | None:
    """The tabs, or None if they have too many rows. It limits the memory of its whole process."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    surveys = survey_all(data)
    tabs = []
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            cells = cells_of(book, sheet.name, surveys.get(sheet.name, Survey()))
            tabs.append({"name": sheet.name, "hidden": sheet.visible != SheetVisibleEnum.Visible, **cells})
            most_rows -= len(cells.get("rows", ()))
            if most_rows < 0:
                return None
    return tabs
