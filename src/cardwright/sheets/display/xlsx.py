"""Excel's xlsx, through openpyxl.

Its parts are used one by one. `load_workbook` gives a formula or its result but not both, makes every
cell of a merge however large, and gives up on a whole file for one odd pivot table.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.cell.rich_text import CellRichText
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import COL_TAG, FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from cardwright.sheets.display.shown import LOCAL_DATES, Place, Run, Shown
from cardwright.sheets.grid import MAX_COLUMNS
from cardwright.sheets.values import UNSAVED

TRUE = ("1", "true")
EMU_PER_POINT, EMU_PER_CHARACTER = 12_700, 66_675
_PERCENT = re.compile("[0#] ?%")
_STRICT = {
    "http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS,
    "http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS,
    "http://purl.oclc.org/ooxml/drawingml/": "http://schemas.openxmlformats.org/drawingml/2006/",
    ' conformance="strict"': "",
}


def tabs(data: bytes) -> dict[str, Shown]:
    book = _Book(_transitional(data))
    return {
        sheet.name: book.tab(link.target)
        for sheet, link in book.reader.parser.find_sheets()
        if link.target in book.reader.valid_files
    }


class _Book:
    def __init__(self, data: bytes) -> None:
        self.reader = reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        self._style = cache(self._look_up_style)
        self._in_cells: list[str] = []
        with suppress(LookupError, ValueError):  # most workbooks have none
            self._in_cells = self._pictures_in_cells()

    def tab(self, part: str) -> Shown:
        shown = Shown()
        parser = WorkSheetParser(None, self.reader.shared_strings, data_only=True, rich_text=True)
        heights: dict[int, float] = {}
        widths: dict[int, float] = {}
        for _, element in iterparse(self.reader.archive.open(part)):
            if element.tag == COL_TAG:
                span = range(int(element.get("min", 1)) - 1, min(int(element.get("max", 1)), MAX_COLUMNS))
                widths |= dict.fromkeys(span, width := float(element.get("width", 9)))
                if element.get("hidden") in TRUE or not width:
                    shown.hidden_columns.update(span)
            elif element.tag == ROW_TAG:
                number, cells = parser.parse_row(element)
                heights[number - 1] = float(element.get("ht", 15))
                if element.get("hidden") in TRUE:
                    shown.hidden_rows.add(number - 1)
                for source, cell in zip(element, cells, strict=True):
                    if len(source):
                        self._add(shown, source, cell)
                element.clear()
        for corner, name in self._floating_pictures(part):
            # A picture dropped by hand often starts just inside the cell before its own.
            row = corner.row + (corner.rowOff > 0.7 * heights.get(corner.row, 15) * EMU_PER_POINT)
            column = corner.col + (corner.colOff > 0.7 * widths.get(corner.col, 9) * EMU_PER_CHARACTER)
            shown.add_picture((row, column), name, self.reader.archive.read(name))
        return shown

    def _add(self, shown: Shown, source: Element, cell: dict[str, Any]) -> None:
        place: Place = cell["row"] - 1, cell["column"] - 1
        value, kind = cell["value"], cell["data_type"]
        font, code = self._style(cell["style_id"] or 0)
        shown.reach(*place)
        if kind == "e":
            shown.values[place] = value or "#VALUE!"
            if name := "".join(self._in_cells[int(source.get("vm", 0)) - 1 : int(source.get("vm", 0))]):
                shown.add_picture(place, name, self.reader.archive.read(name))
        elif value is None:
            if source.find(FORMULA_TAG) is not None and (kind != "str" or source.find(VALUE_TAG) is None):
                shown.values[place] = UNSAVED
        elif isinstance(value, CellRichText):
            runs = [
                font._replace(text=run) if isinstance(run, str) else _run(run.font, run.text) for run in value
            ]
            shown.add_text(place, [run._replace(text=unescape(run.text)) for run in runs])
        else:
            shown.add_font(place, font)
        if kind == "n" and value is not None and code:
            shown.add_number(place, value, code, self.reader.wb.epoch.year == 1904)
            if _PERCENT.search(code):
                shown.values[place] = f"{value * 100:.15g}%"

    def _look_up_style(self, index: int) -> tuple[Run, str]:
        book = self.reader.wb
        if index >= len(book._cell_styles):
            return Run(), ""
        style = book._cell_styles[index]
        if (own := style.numFmtId - BUILTIN_FORMATS_MAX_SIZE) >= 0:
            code = book._number_formats[own]
        else:
            code = "" if style.numFmtId in LOCAL_DATES else BUILTIN_FORMATS.get(style.numFmtId, "")
        return _run(book._fonts[style.fontId]), code

    def _links(self, part: str) -> dict[str, Any]:
        if (path := get_rels_path(part)) not in self.reader.valid_files:
            return {}
        links = get_dependents(self.reader.archive, path)
        return {link.Id: link for link in links if link.target in self.reader.valid_files}

    def _floating_pictures(self, part: str) -> Iterator[tuple[Any, str]]:
        """The top left corner of each, and its file in the workbook."""
        for link in self._links(part).values():
            if link.Type == SpreadsheetDrawing._rel_type:
                files, root = self._links(link.target), self._xml(link.target)
                for anchor in list(root):  # one at a time, as openpyxl knows only some shapes
                    root[:] = [anchor]
                    with suppress(TypeError, ValueError, AttributeError, KeyError):
                        for picture in SpreadsheetDrawing.from_tree(root)._blip_rels:
                            yield picture.anchor._from, files[picture.embed].target

    def _pictures_in_cells(self) -> list[str]:
        """Excel's "Place in Cell", which openpyxl does not read: a file, or "", for each `vm` of a cell."""
        part = "xl/richData/richValueRel.xml"
        links = self._links(part)
        files = [links[each.get(f"{{{REL_NS}}}id", "")].target for each in self._xml(part)]
        keys = [[key.get("n") for key in each] for each in self._xml("xl/richData/rdrichvaluestructure.xml")]
        values = [
            dict(zip(keys[int(each.get("s", 0))], each, strict=False)).get("_rvRel:LocalImageIdentifier")
            for each in self._xml("xl/richData/rdrichvalue.xml")
        ]
        metadata = self._xml("xl/metadata.xml")
        blocks = [values[int(each.get("i", 0))] for each in metadata.iterfind(".//{*}rvb")]
        used = [blocks[int(each.get("v", 0))] for each in metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc")]
        return ["" if each is None else files[int(each.text or "")] for each in used]

    def _xml(self, part: str) -> Element:
        return fromstring(self.reader.archive.read(part))


def _run(font: Any, text: str = "") -> Run:
    raised = {"superscript": 1, "subscript": -1}.get(font.vertAlign, 0)
    return Run(text, bool(font.b), bool(font.i), bool(font.u), bool(font.strike), raised)


def _transitional(data: bytes) -> bytes:
    """A workbook saved as "Strict Open XML", in the usual namespaces, which are all that openpyxl knows."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if b"purl.oclc.org" not in archive.read("xl/workbook.xml"):
        return data
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as usual:
        for name in archive.namelist():
            contents = archive.read(name)
            for strict, instead in _STRICT.items() if name.endswith((".xml", ".rels")) else ():
                contents = contents.replace(strict.encode(), instead.encode())
            usual.writestr(name, contents)
    return copy.getvalue()
