"""How a PDF stores a picture: flat colour exactly, and a painting or a photograph as a fine JPEG."""

import io
import zlib
from typing import Any

from pikepdf import Name
from PIL import Image, ImageChops

_EXACT_IF_UNDER = 0.4  # bytes for each pixel
_SMALL = 40_000  # bytes, unpacked: an icon, which is not worth any loss
_QUALITIES = 92, 86, 80  # only grainy art needs the lower ones, and grain hides what they lose
_BLOCK = 8
_TRIES = 5  # at bringing a JPEG back under the ink limit


def stored(picture: Image.Image, budget: float, ink_limit: float = 4) -> tuple[bytes, dict[str, Any]]:
    """A picture's stream, and the entries that say how to read it. The budget is in bytes for each pixel."""
    pixels = picture.tobytes()
    if len(pixels) > _SMALL and not _is_flat(pixels, picture):
        for quality in _QUALITIES:
            data = _jpeg(picture, quality)
            if len(data) <= budget * picture.width * picture.height:
                break
        if picture.mode != "CMYK":
            return data, {"Filter": Name.DCTDecode}
        if within := _within_limit(picture, data, quality, ink_limit):
            return within, {"Filter": Name.DCTDecode, "Decode": [1, 0] * 4}
    return zlib.compress(pixels), {"Filter": Name.FlateDecode}


def _is_flat(pixels: bytes, picture: Image.Image) -> bool:
    """Judged from a few rows in every 32."""
    row = len(pixels) // picture.height
    sample = b"".join(pixels[at : at + 4 * row] for at in range(0, len(pixels), 32 * row))
    return len(zlib.compress(sample, 1)) < _EXACT_IF_UNDER * picture.width * (len(sample) // row)


def _jpeg(picture: Image.Image, quality: int) -> bytes:
    saved = io.BytesIO()
    if picture.mode != "CMYK":
        picture.save(saved, "JPEG", quality=quality, subsampling=0)
        return saved.getvalue()
    # Pillow stores the four inks apart. Adobe's YCCK stores the detail that they share once.
    Image.new("RGB", (1, 1)).save(trial := io.BytesIO(), "JPEG", quality=quality)
    detail, tint = Image.open(trial).quantization.values()  # type: ignore[attr-defined]
    *colours, black = picture.split()
    shared = ImageChops.invert(
        Image.merge("RGB", colours).convert("YCbCr")
    )  # Pillow inverts CMYK as it saves
    planes = Image.merge("CMYK", (*shared.split(), black))
    planes.save(saved, "JPEG", qtables=[detail, tint, tint, detail], subsampling=0, optimize=True)
    data = bytearray(saved.getvalue())
    data[data.index(b"Adobe") + 11] = 2  # the marker's "transform"
    return bytes(data)


def _within_limit(picture: Image.Image, data: bytes, quality: int, limit: float) -> bytes | None:
    """A JPEG rings at sharp edges. Where that passes the ink limit, the block's darkest inks are thinned."""
    import numpy as np

    inks = np.array(picture)
    for _ in range(_TRIES):
        totals = np.einsum("...i->...", np.asarray(Image.open(io.BytesIO(data))), dtype=np.int16)
        over = totals - int(255 * limit) + 3  # decoders differ by a step
        if over.max() <= 0:
            return data
        for y, x in np.unique(np.argwhere(over > 0) // _BLOCK, axis=0) * _BLOCK:
            place = np.s_[y : y + _BLOCK, x : x + _BLOCK]
            block = inks[place].astype(np.float32)
            colours = block[..., :3].sum(axis=2)
            room = block.sum(axis=2).max() - over[place].max() - 12 - block[..., 3]
            inks[place][..., :3] = block[..., :3] * np.clip(room / np.maximum(colours, 1), 0, 1)[..., None]
        data = _jpeg(Image.frombytes("CMYK", picture.size, inks.tobytes()), quality)
    return None
