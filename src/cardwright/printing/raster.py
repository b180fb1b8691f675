"""Plates as pixels, and pixels as PNG files."""

import ctypes
import io
import struct
from contextlib import ExitStack, closing
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import pypdfium2 as pdfium
from isal import isal_zlib  # six times as fast as zlib, which took half the time of a PNG

from cardwright.printing.plates import Plate
from cardwright.printing.sizes import Size

if TYPE_CHECKING:
    from PIL import Image

Pixels = tuple[int, int]


class View(NamedTuple):
    """The middle of a plate."""

    plate: Plate
    window: Size  # once it is turned
    turns: int = 0  # quarter turns clockwise


class Canvas:
    """An RGB picture, held as a PNG holds it: each row after a zero, which means that it has no filter."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = width, height = pixels
        self.stride = 1 + 3 * width
        white = b"\0".ljust(self.stride, b"\xff")
        self.memory = bytearray(white) * (height + 1)  # PDFium wants a whole last row, wherever it starts
        self._rows = memoryview(self.memory)[: self.stride * height]

    def png(self, dpi: int) -> bytes:
        """Pillow tries several filters on each row, which on flat colour is far slower and no smaller."""
        per_metre = round(dpi / 0.0254)
        chunks = {
            b"IHDR": struct.pack(">2I5B", *self.pixels, 8, 2, 0, 0, 0),
            b"pHYs": struct.pack(">2IB", per_metre, per_metre, 1),
            b"IDAT": isal_zlib.compress(self._rows, 2),
            b"IEND": b"",
        }
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
            for name, data in chunks.items()
        )

    def cut_png(self, dpi: int, radius: float) -> bytes:
        """With clear corners, rounded by this many pixels."""
        from PIL import Image

        picture = Image.frombytes("RGB", self.pixels, bytes(self.memory[1:]), "raw", "RGB", self.stride)
        picture.putalpha(_die(self.pixels, radius))
        picture.save(saved := io.BytesIO(), "PNG", compress_level=1, dpi=(dpi, dpi))
        return saved.getvalue()


class Renderer(ExitStack):
    """Keeps the last few files open, since plates are mostly drawn in order."""

    _KEPT = 2

    def __init__(self) -> None:
        super().__init__()
        self._open: dict[Path, pdfium.PdfDocument] = {}
        self.callback(self._keep, 0)

    def __enter__(self) -> Self:
        return self

    def picture(self, view: View, pixels: Pixels) -> Canvas:
        canvas = Canvas(pixels)
        self.draw(view, canvas, (0, 0), pixels)
        return canvas

    def draw(self, view: View, canvas: Canvas, corner: Pixels, pixels: Pixels) -> None:
        file = view.plate.file
        self._open[file] = self._open.pop(file) if file in self._open else pdfium.PdfDocument(file)
        self._keep(self._KEPT)
        start = ctypes.c_ubyte.from_buffer(canvas.memory, corner[1] * canvas.stride + 1 + 3 * corner[0])
        raw = pdfium.raw
        with closing(self._open[file][view.plate.page]) as page:
            whole = Size(*page.get_size()).turned() if view.turns % 2 else Size(*page.get_size())
            # `page.render` takes one scale and rounds the size up, where print shops count every pixel.
            sides = zip(pixels, whole, view.window, strict=True)
            left, top = (round(dots * (side - shown) / 2 / shown) for dots, side, shown in sides)
            place = -left, -top, pixels[0] + 2 * left, pixels[1] + 2 * top
            bitmap = raw.FPDFBitmap_CreateEx(*pixels, raw.FPDFBitmap_BGR, ctypes.byref(start), canvas.stride)
            raw.FPDF_RenderPageBitmap(bitmap, page, *place, view.turns % 4, raw.FPDF_REVERSE_BYTE_ORDER)
            raw.FPDFBitmap_Destroy(bitmap)

    def _keep(self, count: int) -> None:
        while len(self._open) > count:
            self._open.pop(next(iter(self._open))).close()


@lru_cache(maxsize=4)
def _die(pixels: Pixels, radius: float) -> "Image.Image":
    """A rounded rectangle, drawn large and shrunk so that its edge is smooth."""
    from PIL import Image, ImageDraw

    fine = 4
    die = Image.new("L", (fine * pixels[0], fine * pixels[1]))
    ImageDraw.Draw(die).rounded_rectangle((0, 0, die.width - 1, die.height - 1), fine * radius, fill=255)
    return die.reduce(fine)
