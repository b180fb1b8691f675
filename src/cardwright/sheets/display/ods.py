"""OpenDocument, through odfdo. Such a file stores each cell's text as it was last shown."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from odfdo import Document

from cardwright.sheets.display.shown import Place, Run, Shown
from cardwright.sheets.grid import MAX_COLUMNS, MAX_ROWS
from cardwright.sheets.values import UNSAVED

_ROWS, _COLUMNS = "table:number-rows-repeated", "table:number-columns-repeated"
_NUMBERS = {"float", "percentage", "currency", "date", "time"}
_SPACES = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}


def tabs(data: bytes) -> dict[str, Shown]:
    book = _Book(data)
    return {table.name: book.tab(table) for table in book.document.body.get_elements("table:table")}


class _Book:
    def __init__(self, data: bytes) -> None:
        self.document: Any = Document(io.BytesIO(data))
        self._font = cache(self._look_up_font)

    def tab(self, table: Any) -> Shown:
        shown = Shown()
        styles: dict[int, str] = {}
        for span, column in _spread(table.get_elements(".//table:table-column"), _COLUMNS, MAX_COLUMNS):
            styles |= dict.fromkeys(span, _said(column, "table:default-cell-style-name"))
            if _is_hidden(column):
                shown.hidden_columns.update(span)
        for rows, row in _spread(table.get_elements(".//table:table-row"), _ROWS, MAX_ROWS):
            if _is_hidden(row):
                shown.hidden_rows.update(rows)
            for columns, cell in _spread(row.children, _COLUMNS, MAX_COLUMNS):
                if cell.children or _said(cell, "table:formula"):
                    for place in ((down, across) for down in rows for across in columns):
                        self._add(
                            shown, place, cell, _said(cell, "table:style-name") or styles.get(place[1], "")
                        )
        for picture in table.get_elements("table:shapes//draw:image"):  # tied to the page, not to a cell
            self._add_picture(shown, (-1, -1), picture)
        return shown

    def _add(self, shown: Shown, place: Place, cell: Any, style: str) -> None:
        down, across = (int(_said(cell, f"table:number-{way}-spanned") or 1) for way in ("rows", "columns"))
        if down > 1 or across > 1:
            shown.merges.append((place, (place[0] + down - 1, place[1] + across - 1)))
        font = self._font("table-cell", style, Run())
        runs: list[Run] = []
        for child in cell.children:
            if child.tag == "text:p":
                runs += [font._replace(text="\n" * bool(runs)), *self._runs(child, font)]
            elif child.tag == "draw:frame":
                for picture in child.get_elements("draw:image")[-1:]:
                    self._add_picture(shown, place, picture)
        text = "".join(run.text for run in runs)
        kinds = {_said(cell, "office:value-type"), _said(cell, "calcext:value-type")} - {""}
        if kinds & {"error", "percentage"} and text:
            shown.values[place] = text
        elif _said(cell, "table:formula") and not kinds and not cell.children:
            shown.values[place] = UNSAVED
        if kinds & _NUMBERS and runs:
            shown.formatted[place] = " ".join(text.split())
        shown.add_text(place, runs)

    def _runs(self, element: Any, font: Run) -> Iterator[Run]:
        if element.tag in _SPACES:
            yield font._replace(text=_SPACES[element.tag] * min(int(_said(element, "text:c") or 1), 100))
            return
        if element.tag == "text:span":
            font = self._font("text", _said(element, "text:style-name"), font)
        yield font._replace(text=element.text or "")
        for child in element.children:
            yield from self._runs(child, font)
            yield font._replace(text=child.tail or "")

    def _look_up_font(self, family: str, name: str, around: Run) -> Run:
        if not name or (style := self.document.get_style(family, name)) is None:
            return around
        font = self._font(family, style.parent_style or "", around)
        said = style.get_properties("text") or {}
        for field, key in (
            ("bold", "fo:font-weight"),
            ("italic", "fo:font-style"),
            ("underline", "style:text-underline-style"),
            ("struck", "style:text-line-through-type"),  # LibreOffice may write only one of these
            ("struck", "style:text-line-through-style"),
        ):
            if key in said:
                changed: dict[str, Any] = {field: said[key] not in ("normal", "none", "400")}
                font = font._replace(**changed)
        if position := said.get("style:text-position"):
            raised = 0 if position.startswith("0") else -1 if position.startswith(("sub", "-")) else 1
            font = font._replace(raised=raised)
        return font

    def _add_picture(self, shown: Shown, place: Place, picture: Any) -> None:
        if (name := _said(picture, "xlink:href")).startswith("Pictures/"):
            with suppress(KeyError, ValueError):
                shown.add_picture(place, name, self.document.get_part(name))


def _spread(elements: list[Any], repeats: str, most: int) -> Iterator[tuple[range, Any]]:
    """Each with the places that it fills. odfdo's own way copies an empty row a million times."""
    start = 0
    for element in elements:
        times = int(_said(element, repeats) or 1)
        yield range(start, start + min(times, most)), element
        start += times


def _said(element: Any, attribute: str) -> str:
    return element.get_attribute_string(attribute) or ""


def _is_hidden(element: Any) -> bool:
    return _said(element, "table:visibility") not in ("", "visible")
