"""Plates as pixels, and pixels as PNG files."""

import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import pypdfium2 as pdfium

from cardwright.printing.plates import Plate

Rows = list[bytes]  # a picture from the top down, in RGB


def render(plates: Iterable[Plate], pixels: tuple[int, int], crop: float = 0) -> Iterator[Rows]:
    """Each plate at exactly this size, less `crop` points all round."""
    width, height = pixels
    bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR, rev_byteorder=True)
    memory = memoryview(bitmap.buffer).cast("B")
    white = b"\xff" * len(memory)
    for file, group in groupby(plates, key=lambda plate: plate.file):
        with pdfium.PdfDocument(file) as document:
            for plate in group:
                page = document[plate.page]
                memory[:] = white
                # `page.render` takes one scale and rounds the size up, where print shops count every pixel.
                sides = zip(pixels, page.get_size(), strict=True)
                left, top = (round(crop * dots / (side - 2 * crop)) for dots, side in sides)
                place = -left, -top, width + 2 * left, height + 2 * top
                pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, *place, 0, pdfium.raw.FPDF_REVERSE_BYTE_ORDER)
                page.close()
                yield [bytes(memory[at : at + 3 * width]) for at in range(0, len(memory), bitmap.stride)]


def png(rows: Sequence[bytes], dpi: int) -> bytes:
    """Pillow tries several filters on each row, which on flat colour doubles the time and saves nothing."""
    per_metre = round(dpi / 0.0254)
    chunks = {
        b"IHDR": struct.pack(">2I5B", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0),
        b"pHYs": struct.pack(">2IB", per_metre, per_metre, 1),
        b"IDAT": zlib.compress(b"\0".join([b"", *rows]), 1),  # each row starts with its filter: none
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )
