"""Writes PDF/X-1a:2003 (ISO 15930-4): PDF 1.4, in ink alone, with no transparency, for a named press."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Iterable
from copy import copy
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pikepdf
from isal import isal_zlib
from pikepdf import Array, Dictionary, Matrix, Name

from cardwright.printing.binder import Binder, headstand, numbers
from cardwright.printing.prepress.inks import INK_LIMIT, Press
from cardwright.printing.prepress.layers import Layer, Splitter, between, blends_of
from cardwright.printing.sizes import Size

if TYPE_CHECKING:
    from cardwright.printing.prepress.flatten import Patch

_GRADIENT_SAMPLES = 64
_BUDGET = 0.5  # bytes for each pixel, at which 175 poker cards painted out to the bleed come to 81 MB


class ShopFile(Binder):
    def __init__(self, title: str, press: Press) -> None:
        super().__init__(title.strip() or "Cards")  # the standard asks for a title
        self._press = press
        self._splitter = Splitter(press)
        self._pictures: dict[bytes, pikepdf.Object] = {}  # by their pixels, so that each is stored once
        del self.pdf.Root.ViewerPreferences  # newer than PDF 1.4
        now = datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ")
        stamps = {"/CreationDate": now, "/ModDate": now, "/GTS_PDFXVersion": "PDF/X-1a:2003"}
        for key, value in {**stamps, "/Producer": "Cardwright", "/Trapped": Name("/False")}.items():
            self.pdf.docinfo[key] = value
        intent = Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFX,
            OutputConditionIdentifier=press.registered or "Custom",
            Info=press.name,
            DestOutputProfile=self._packed(press.profile, N=4),
        )
        if press.registered:
            intent.RegistryName = "http://www.color.org"
        self.pdf.Root.OutputIntents = [self.pdf.make_indirect(intent)]

    def inked(self, source: pikepdf.Pdf, number: int, bleed: float, *, inverted: bool = False) -> Dictionary:
        """A page of one of Typst's documents, ready to be added any number of times."""
        page = source.pages[number].obj
        size = Size(float(page.MediaBox[2]), float(page.MediaBox[3]))
        layers = self._splitter.split(page.Contents.read_bytes(), page.Resources)
        flattened = iter(self._flattened(source, layers, page.Resources, size))
        used: dict[str, dict[str, Any]] = {"/Font": {}, "/Pattern": {}, "/XObject": {}}
        operators = [f"{headstand(size)}\n".encode()] if inverted else []
        for layer in layers:
            if not layer.in_pixels:
                operators += layer.inked
                for name in layer.fonts:
                    used["/Font"][name] = self.pdf.copy_foreign(page.Resources.Font[name])
                for name in layer.gradients:
                    used["/Pattern"][name] = self._gradient(page.Resources.Pattern[name], size, inverted)
            elif patch := next(flattened):
                name, (left, bottom, width, height) = f"/Patch{len(used['/XObject'])}", patch.place
                used["/XObject"][name] = self._picture(patch)
                operators.append(f"q {numbers(width, 0, 0, height, left, bottom)} cm {name} Do Q\n".encode())
        whole = [0, 0, *size]
        return Dictionary(
            Type=Name.Page,
            MediaBox=whole,
            BleedBox=whole,
            TrimBox=[bleed, bleed, size.width - bleed, size.height - bleed],
            Contents=self._packed(b"".join(operators)),
            Resources=self.pdf.make_indirect(Dictionary({kind: each for kind, each in used.items() if each})),
        )

    def add(self, page: Dictionary) -> None:
        self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(copy(page))))

    def save(self, path: Path | io.BytesIO) -> None:
        self.pdf.save(path, force_version="1.4", object_stream_mode=pikepdf.ObjectStreamMode.disable)

    def _packed(self, data: bytes, **entries: Any) -> pikepdf.Object:
        """Compressed now, in a tenth of the time that saving would take over it."""
        return self.pdf.make_stream(isal_zlib.compress(data, 2), Filter=Name.FlateDecode, **entries)

    def _flattened(
        self, source: pikepdf.Pdf, layers: list[Layer], resources: Any, size: Size
    ) -> Iterable[Patch | None]:
        if not any(layer.in_pixels for layer in layers):
            return ()
        from cardwright.printing.prepress.flatten import patches

        return patches(layers, resources if resources.is_indirect else source.make_indirect(resources), size)

    def _picture(self, patch: Patch) -> pikepdf.Object:
        from cardwright.printing.compression import stored

        mask = patch.touched.convert("1").tobytes()
        key = hashlib.sha256(b"%d %b%b" % (patch.picture.width, patch.picture.tobytes(), mask)).digest()
        if key not in self._pictures:
            kind = {"Subtype": Name.Image, "Width": patch.picture.width, "Height": patch.picture.height}
            data, how = stored(self._press.separate(patch.picture), _BUDGET, INK_LIMIT)
            image = self.pdf.make_stream(data, ColorSpace=Name.DeviceCMYK, BitsPerComponent=8, **kind, **how)
            if patch.touched.getextrema() != (255, 255):
                # A stencil is all or nothing at each dot, so it is no transparency.
                image.Mask = self.pdf.make_stream(mask, ImageMask=True, Decode=[1, 0], **kind)
            self._pictures[key] = image
        return self._pictures[key]

    def _gradient(self, pattern: Any, size: Size, inverted: bool) -> Dictionary:
        """Sampled on the way, since the middle of two mixes of ink is not the middle of their colours."""
        blends = blends_of(pattern)
        count = max(2, _GRADIENT_SAMPLES // len(blends))
        sampled = []
        for blend in blends:
            mixes = (self._press.mix(*between(blend, step / (count - 1))) for step in range(count))
            samples = bytes(int(255 * ink) for mix in mixes for ink in mix)
            form = {"FunctionType": 0, "Size": [count], "BitsPerSample": 8}
            sampled.append(self.pdf.make_stream(samples, Domain=[0, 1], Range=[0, 1] * 4, **form))
        function = pattern.Shading.Function
        if function.FunctionType == 3:
            function = _copy(function, "/FunctionType", "/Domain", "/Bounds", "/Encode")
            function.Functions = sampled
        else:
            (function,) = sampled
        shading = _copy(pattern.Shading, "/ShadingType", "/Coords", "/Domain", "/Extend")
        shading.ColorSpace, shading.Function = Name.DeviceCMYK, function
        inked = _copy(pattern, "/PatternType", "/Matrix")
        inked.Shading = shading
        if inverted:  # a pattern does not turn with what it fills
            inked.Matrix = (Matrix(inked.get("/Matrix", Matrix())) @ Matrix(-1, 0, 0, -1, *size)).as_array()
        return inked


def _copy(thing: Any, *keys: str) -> Dictionary:
    """Entries that are numbers, or lists of them."""
    found = {key: thing[key] for key in keys if key in thing}
    return Dictionary(
        {key: list(value) if isinstance(value, Array) else value for key, value in found.items()}
    )


def for_a_shop(document: bytes, title: str, press: Press) -> bytes:
    """One of our own documents, on ordinary paper."""
    with pikepdf.open(io.BytesIO(document)) as source, ShopFile(title, press) as file:
        for number in range(len(source.pages)):
            file.add(file.inked(source, number, bleed=0))
        file.save(saved := io.BytesIO())
    return saved.getvalue()
