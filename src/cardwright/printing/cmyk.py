"""Turns a PDF from Typst into press inks. It works on the PDF, so that it covers art and templates too."""

from __future__ import annotations

import io
import re
import zlib
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import pikepdf
from pikepdf import Array, Dictionary, Name

if TYPE_CHECKING:
    from PIL.ImageFilter import Color3DLUT

INK_LIMIT = 2.38  # print shops allow 240%; rounding to 8 bits must not pass it

# The cyan, magenta and yellow that go into each pure hue, fitted to how coated stock prints.
_PRIMARIES = ((0.05, 1.1, 0.95), (0.8, 0.05, 1.15), (1.0, 0.8, -0.3))  # red, green, blue
_SECONDARIES = ((0.8, -0.1, 0.15), (0.15, 1.0, -0.6), (0.05, 0.0, 1.15))  # cyan, magenta, yellow
_BLACK_DEPTH = 0.88  # solid black ink is only this dark

# Typst names a colour space and then a colour. A PDF that a template places may use the short operators,
# which could as well be words in a string: so strings are matched too, and left alone.
_STRING, _NUMBERS = rb"\([^\\)]*(?:\\.[^\\)]*)*\)", rb"((?:[-\d.]+\s+){1,4})"
_LONG_PAINT = re.compile(rb"/(?!Pattern)\w+\s+(?:cs|CS)\s+" + _NUMBERS + rb"(scn|SCN)\b")
_SHORT_PAINT = re.compile(_STRING + rb"|(?<!\S)" + _NUMBERS + rb"(rg|RG|g|G|k|K)\b", re.DOTALL)
_HAS_SHORT_PAINT = re.compile(rb" (?:rg|RG|[gGkK])\b")

Inks = tuple[float, float, float, float]


def inks_for(*colour: float) -> Inks:
    """Cyan, magenta, yellow and black for a grey, an RGB or a CMYK colour. Greys take black alone."""
    if len(colour) == 4:
        return _limited(*colour)
    low, middle, high = sorted(colour * 3 if len(colour) == 1 else colour)
    if high == low:
        return 0, 0, 0, min(1, (1 - high) / _BLACK_DEPTH)
    primary, secondary = _PRIMARIES[colour.index(high)], _SECONDARIES[colour.index(low)]
    mixed = (
        ((high - middle) * one + (middle - low) * other) / high**1.4
        for one, other in zip(primary, secondary, strict=True)
    )
    purity = (high - low) / high
    black = min(1, (1 - high) ** (1 + 0.35 * purity) / min(1, _BLACK_DEPTH + purity / 2))
    cyan, magenta, yellow = (min(1, max(0, ink)) for ink in mixed)
    return _limited(cyan, magenta, yellow, black)


def _limited(cyan: float, magenta: float, yellow: float, black: float) -> Inks:
    scale = min(1, (INK_LIMIT - black) / (cyan + magenta + yellow or 1))
    return cyan * scale, magenta * scale, yellow * scale, black


def separate(pdf: pikepdf.Pdf) -> list[str]:
    """Converts a PDF where it stands. Returns warnings."""
    separator = _Separator()
    for page in pdf.pages:
        separator.drawing(page.Contents, page.obj)
    if separator.complete:
        return []
    return ["A repeating or conic gradient in the art or template is still RGB. Use a plain one, or a PNG."]


def separated(document: bytes) -> bytes:
    """One of our own documents, which have no gradients to warn of."""
    with pikepdf.open(io.BytesIO(document)) as pdf:
        separate(pdf)
        pdf.save(result := io.BytesIO())
    return result.getvalue()


class _Separator:
    def __init__(self) -> None:
        self.complete = True
        self._seen: set[tuple[int, int]] = set()

    def drawing(self, content: Any, holder: Any) -> None:
        """Converts a page, or anything else made of operators, and all that it uses."""
        if not self._is_new(content):
            return
        operators = content.read_bytes()
        if _HAS_SHORT_PAINT.search(operators):
            operators = _SHORT_PAINT.sub(_repainted, operators)
        content.write(zlib.compress(_LONG_PAINT.sub(_repainted, operators), 1), filter=Name.FlateDecode)
        if "/Group" in holder and "/CS" in holder.Group:
            holder.Group.CS = Name.DeviceCMYK
        resources = holder.get("/Resources", Dictionary())
        if "/ColorSpace" in resources:
            del resources["/ColorSpace"]
        for thing in _members(resources, "/XObject") + _members(resources, "/Pattern"):
            if thing.get("/Subtype") == Name.Image:
                self._image(thing)
            elif "/Shading" in thing:
                self._shading(thing.Shading)
            else:
                self.drawing(thing, thing)
        for shading in _members(resources, "/Shading"):
            self._shading(shading)
        for font in filter(self._is_new, _members(resources, "/Font")):
            for glyph in _members(font, "/CharProcs"):  # coloured emoji
                self.drawing(glyph, font)

    def _image(self, image: Any) -> None:
        if not self._is_new(image):
            return
        # The mask stays as it is, and would only be merged in and dropped again.
        mask = image.get("/SMask")
        if mask is not None:
            del image["/SMask"]
        pixels = pikepdf.PdfImage(image).as_pil_image().convert("RGB").filter(_table())
        image.write(zlib.compress(pixels.tobytes(), 1), filter=Name.FlateDecode)
        image.ColorSpace, image.BitsPerComponent = Name.DeviceCMYK, 8
        if "/Decode" in image:
            del image["/Decode"]
        if mask is not None:
            image.SMask = mask

    def _shading(self, shading: Any) -> None:
        blends = _blends(shading.get("/Function"))
        if blends is None:
            self.complete = False
            return
        shading.ColorSpace = Name.DeviceCMYK
        for blend in blends:
            blend.C0, blend.C1 = (Array(inks_for(*map(float, blend[end]))) for end in ("/C0", "/C1"))
            blend.Range = Array([0, 1] * 4)
        if "/Range" in shading.Function:
            shading.Function.Range = Array([0, 1] * 4)

    def _is_new(self, thing: Any) -> bool:
        new = thing.objgen not in self._seen or not thing.is_indirect
        self._seen.add(thing.objgen)
        return new


def _repainted(found: re.Match[bytes]) -> bytes:
    return _in_inks(*found.groups()) if found[2] else found[0]


@lru_cache(maxsize=1024)
def _in_inks(operands: bytes, operator: bytes) -> bytes:
    inks = inks_for(*map(float, operands.split()))
    return b" %.3f %.3f %.3f %.3f %b" % (*inks, b"k" if operator.islower() else b"K")


def _members(holder: Any, name: str) -> list[Any]:
    return [member for _, member in holder[name].items()] if name in holder else []


def _blends(function: Any) -> list[Any] | None:
    """The two-colour blends that a gradient is made of, or None if it is made some other way."""
    kind = None if function is None else function.get("/FunctionType")
    parts = list(function.Functions) if kind == 3 else [function]
    return parts if kind and all(part.FunctionType == 2 for part in parts) else None


@cache
def _table() -> Color3DLUT:
    from PIL.ImageFilter import Color3DLUT

    return Color3DLUT.generate(21, inks_for, channels=4, target_mode="CMYK")
