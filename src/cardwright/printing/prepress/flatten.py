"""Flattens transparency: draws a page's layers of pixels as opaque patches, each with what lies beneath it.

A patch covers only the dots that its layer touches. So text and shapes stay sharp and keep their own inks,
even under the clear middle of a frame.
"""

import io
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pikepdf
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageFilter

from cardwright.printing.prepress.layers import Layer
from cardwright.printing.sizes import INCH, Size

DPI = 300
_FINE_DPI = 600  # for a placed drawing, whose lines and lettering would show at 300
_MOST_FINE_PIXELS = 16_000_000
_TILE = 16  # pixels: a whole number of JPEG's blocks
_WORTH_BLANKING = 0.2  # of a patch


class Patch(NamedTuple):
    picture: Image.Image  # RGB
    touched: Image.Image  # white where it is drawn, else black
    place: tuple[float, float, float, float]  # left, bottom, width and height, in points


def patches(layers: list[Layer], resources: Any, size: Size) -> Iterator[Patch | None]:
    """One for each layer of pixels, or None if it draws nothing."""
    last = max(place for place, layer in enumerate(layers) if layer.in_pixels)
    across, down = _pixels(resources, size)
    drawn = list(_draw(layers[: last + 1], resources, size, (across, down)))
    for place, (box, picture, touched) in enumerate(drawn):
        if not box:
            yield None
            continue
        seen = touched.copy()
        for later, _, over in drawn[place + 1 :]:
            if later:
                seen.paste(0, (later[0] - box[0], later[1] - box[1]), over)
        left, _, _, bottom = box
        x, y = size.width / across, size.height / down
        where = left * x, (down - bottom) * y, picture.width * x, picture.height * y
        yield Patch(_blanked(picture, seen), touched, where)


def _pixels(resources: Any, size: Size) -> tuple[int, int]:
    kinds = {str(thing.Subtype) for _, thing in resources.get("/XObject", {}).items()}
    fine = kinds == {"/Form"} and size.width * size.height * (_FINE_DPI / INCH) ** 2 <= _MOST_FINE_PIXELS
    return size.pixels(_FINE_DPI if fine else DPI)


def _draw(
    layers: list[Layer], resources: Any, size: Size, pixels: tuple[int, int]
) -> Iterator[tuple[tuple[int, int, int, int] | None, Image.Image, Image.Image]]:
    """For each layer of pixels: the box that it touches, the page so far within it, and the dots touched."""
    # Without an alpha channel, PDFium would blend a layer with bare paper and not with the page so far.
    page, alone = (pdfium.PdfBitmap.new_native(*pixels, pdfium.raw.FPDFBitmap_BGRA) for _ in range(2))
    page.fill_rect((255, 255, 255, 255), 0, 0, *pixels)
    with pdfium.PdfDocument(_as_pages(layers, resources, size)) as document:
        for number, layer in enumerate(layers):
            with closing(document[number]) as source:
                pdfium.raw.FPDF_RenderPageBitmap(page, source, 0, 0, *pixels, 0, 0)
                if not layer.in_pixels:
                    continue
                alone.fill_rect((0, 0, 0, 0), 0, 0, *pixels)
                pdfium.raw.FPDF_RenderPageBitmap(alone, source, 0, 0, *pixels, 0, 0)
            opacity = Image.frombuffer("RGBA", pixels, alone.buffer, "raw", "RGBA", 0, 1).getchannel("A")
            box = opacity.getbbox()
            so_far = Image.frombuffer("RGBX", pixels, page.buffer, "raw", "RGBX", 0, 1).crop(box)
            picture = Image.merge("RGB", so_far.split()[2::-1])
            yield box, picture, opacity.crop(box).point([0] + [255] * 255)


def _as_pages(layers: list[Layer], resources: Any, size: Size) -> bytes:
    with pikepdf.new() as pdf:
        shared = pdf.copy_foreign(resources)
        for layer in layers:
            page = pdf.add_blank_page(page_size=size)
            page.Contents, page.Resources = pdf.make_stream(b"".join(layer.drawn)), shared
        pdf.save(
            saved := io.BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none
        )
    return saved.getvalue()


def _blanked(picture: Image.Image, seen: Image.Image) -> Image.Image:
    """White where it will never be seen, which takes no room. A margin stays, so that no edge shows."""
    tiles = seen.convert("F").reduce(_TILE).point(lambda mean: mean * 255).convert("L")
    hidden = ImageChops.invert(tiles.point([0] + [255] * 255).filter(ImageFilter.MaxFilter(3)))
    if hidden.histogram()[255] >= _WORTH_BLANKING * tiles.width * tiles.height:
        whole = hidden.resize((tiles.width * _TILE, tiles.height * _TILE), Image.Resampling.NEAREST)
        picture.paste("white", mask=whole.crop((0, 0, *picture.size)))
    return picture
