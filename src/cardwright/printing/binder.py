"""Builds a PDF out of plates."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

import pikepdf
from pikepdf import Dictionary, Name

from cardwright.printing.plates import Plate
from cardwright.printing.sizes import Size


class Binder(ExitStack):
    """However often a plate is drawn, the file holds it once."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.pdf = self.enter_context(pikepdf.new())
        self.pdf.docinfo[Name.Title] = title
        self.pdf.docinfo[Name.Creator] = "Cardwright"
        self.pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"))
        self._sources: dict[Path, list[pikepdf.Page]] = {}
        self._forms: dict[Plate, pikepdf.Object] = {}
        self._used = Dictionary()

    def __enter__(self) -> Self:
        return self

    def source(self, plate: Plate) -> pikepdf.Page:
        if plate.file not in self._sources:
            self._sources[plate.file] = list(self.enter_context(pikepdf.open(plate.file)).pages)
        return self._sources[plate.file][plate.page]

    def draw(self, plate: Plate) -> str:
        """The operator that draws a plate, from the corner of its bleed, on the next page to be added."""
        if plate not in self._forms:
            self._forms[plate] = self.pdf.copy_foreign(self.source(plate).as_form_xobject(False))
        name = f"/Side{self._forms[plate].objgen[0]}"
        self._used[name] = self._forms[plate]
        return f"{name} Do"

    def add_page(self, size: Size, operators: list[str]) -> pikepdf.Page:
        page = self.pdf.add_blank_page(page_size=size)
        page.Contents = self.pdf.make_stream("\n".join(operators).encode())
        page.Resources, self._used = Dictionary(XObject=self._used), Dictionary()
        return page

    def save(self, path: Path) -> None:
        self.pdf.save(path, min_version="1.7", deterministic_id=True)


def numbers(*values: float) -> str:
    return " ".join(f"{value:.3f}" for value in values)
