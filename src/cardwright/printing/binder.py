"""Builds a PDF out of plates."""

import io
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import Any, Self

import pikepdf
from pikepdf import Dictionary, Name

from cardwright.printing.plates import Plate
from cardwright.printing.sizes import Size
from cardwright.support.files import failing_late

_ARC = 0.4477  # how far from a corner the handles of a quarter circle lie, as a share of its radius
_BUDGET = 0.4  # bytes for each pixel of a picture


class Binder(ExitStack):
    """However often a plate is drawn, the file holds it once."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.pdf = self.enter_context(pikepdf.new())
        self.pdf.docinfo[Name.Title] = title
        self.pdf.docinfo[Name.Creator] = "Cardwright"
        self.pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"))
        self._forms: dict[Plate, pikepdf.Object] = {}
        self._used = Dictionary()

    def __enter__(self) -> Self:
        return self

    def draw(self, plate: Plate) -> str:
        """The operator that draws a plate, from the corner of its bleed, on the next page to be added."""
        if plate not in self._forms:
            self._take(plate.file)
        name = f"/Side{self._forms[plate].objgen[0]}"
        self._used[name] = self._forms[plate]
        return f"{name} Do"

    def add_page(self, size: Size, operators: list[str]) -> pikepdf.Page:
        page = self.pdf.add_blank_page(page_size=size)
        page.Contents = self.pdf.make_stream("\n".join(operators).encode())
        page.Resources, self._used = Dictionary(XObject=self._used), Dictionary()
        return page

    def save(self, path: Path | io.BytesIO) -> None:
        with failing_late(path) if isinstance(path, Path) else nullcontext(path) as file:
            self.pdf.save(file, min_version="1.7", deterministic_id=True)

    def _take(self, file: Path) -> None:
        """All of a file's plates at once: an illustrated deck has more files than may be open together."""
        with pikepdf.open(file) as source:
            for number, page in enumerate(source.pages):
                for _, thing in page.Resources.get("/XObject", Dictionary()).items():
                    _lighten(thing)
                self._forms[Plate(file, number)] = self.pdf.copy_foreign(page.as_form_xobject(False))


def _lighten(image: Any) -> None:
    """Typst stores a painting as it came, which for a PNG is five times the room that print needs."""
    if image.Subtype != Name.Image or image.get("/BitsPerComponent") != 8 or "/Decode" in image:
        return
    size, was = (int(image.Width), int(image.Height)), len(image.read_raw_bytes())
    if was > _BUDGET * size[0] * size[1] and image.get("/Filter") in (Name.FlateDecode, Name.DCTDecode):
        from PIL import Image

        from cardwright.printing.compression import stored

        pixels = image.read_bytes(pikepdf.StreamDecodeLevel.all)
        if mode := {1: "L", 3: "RGB"}.get(len(pixels) // (size[0] * size[1])):
            data, how = stored(Image.frombytes(mode, size, pixels), _BUDGET)
            if len(data) < was:
                image.write(data, filter=how["Filter"])


def numbers(*values: float) -> str:
    return " ".join(f"{value:.3f}" for value in values)


def headstand(size: Size) -> str:
    """The operator that turns a page of this size upside down."""
    return f"-1 0 0 -1 {numbers(*size)} cm"


def rounded(middle: tuple[float, float], size: Size, radius: float) -> str:
    """The path of a rectangle with round corners, which at the largest radius is a circle."""
    left, bottom = middle[0] - size.width / 2, middle[1] - size.height / 2
    right, top = left + size.width, bottom + size.height
    path = [f"{numbers(left + radius, bottom)} m"]
    # Each corner, and the ways that the outline comes into it and goes out.
    for x, y, (in_x, in_y), (out_x, out_y) in (
        (right, bottom, (1, 0), (0, 1)),
        (right, top, (0, 1), (-1, 0)),
        (left, top, (-1, 0), (0, -1)),
        (left, bottom, (0, -1), (1, 0)),
    ):
        before = [(x - in_x * radius * share, y - in_y * radius * share) for share in (1, _ARC)]
        after = [(x + out_x * radius * share, y + out_y * radius * share) for share in (_ARC, 1)]
        path.append(f"{numbers(*before[0])} l {numbers(*before[1], *after[0], *after[1])} c")
    return " ".join(path) + " h"
