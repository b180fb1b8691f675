# mypy: disable-error-code="import-untyped"
"""Excel's old xls, through xlrd, which gives no pictures."""

import io
from itertools import pairwise
from typing import Any

import xlrd

from cardwright.sheets.display.shown import LOCAL_DATES, Run, Shown


def tabs(data: bytes) -> dict[str, Shown]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return {sheet.name: _tab(book, sheet) for sheet in book.sheets()}


def _tab(book: Any, sheet: Any) -> Shown:
    shown = Shown(
        hidden_rows={row for row, info in sheet.rowinfo_map.items() if info.hidden},
        hidden_columns={column for column, info in sheet.colinfo_map.items() if info.hidden},
    )
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.value == "":
                continue
            place, style = (row, column), book.xf_list[cell.xf_index]
            if cell.ctype == xlrd.XL_CELL_ERROR:
                shown.errors[place] = xlrd.error_text_from_code.get(cell.value, "#VALUE!")
            elif (
                cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE) and style.format_key not in LOCAL_DATES
            ):
                code = book.format_map[style.format_key].format_str or "General"
                shown.add_number(place, cell.value, code, from_1904=bool(book.datemode))
            if changes := sheet.rich_text_runlist_map.get(place):
                units = cell.value.encode("utf-16-le")  # which is what the offsets count
                edges = [(0, style.font_index), *changes, (len(units), 0)]
                runs = [
                    _run(book.font_list[font], units[2 * start : 2 * end].decode("utf-16-le", "replace"))
                    for (start, font), (end, _) in pairwise(edges)
                ]
                shown.add_text(place, runs)
            else:
                shown.add_font(place, _run(book.font_list[style.font_index], ""))
    return shown


def _run(font: Any, text: str) -> Run:
    raised = {1: 1, 2: -1}.get(font.escapement, 0)
    return Run(
        text, font.weight > 500, bool(font.italic), bool(font.underline_type), bool(font.struck_out), raised
    )
