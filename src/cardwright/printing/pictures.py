"""Gets art ready for the press: checked, upright, in sRGB and no larger than a card can show."""

import io
import shutil
from pathlib import Path
from typing import TypedDict

import typst
from PIL import Image, ImageCms, ImageOps

from cardwright.faces.art import UnusableArt, open_picture
from cardwright.printing.sizes import INCH, Size
from cardwright.printing.typesetter import Typesetter

MAX_MEGABYTES = 100
_KEPT_DPI = 360
_PIXELS_A_DOCUMENT = 450_000  # so that about two batches of art stay in memory, and not ten


class Picture(TypedDict):
    file: str  # in the typesetter's package
    pixels: tuple[int, int] | None  # None for a drawing, which is never too coarse


def prepare(source: Path, name: str, room: Size, typesetter: Typesetter) -> Picture:
    try:
        if source.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise UnusableArt(f"is over the limit of {MAX_MEGABYTES} MB")
        if source.suffix.lower() == ".svg":
            shutil.copyfile(source, typesetter.package / f"{name}.svg")
            typesetter.document("trial", {"file": f"{name}.svg"})
            return {"file": f"{name}.svg", "pixels": None}
        picture = _prepare_pixels(source, typesetter.package / name, room)
        _make_room(picture, typesetter)
        return picture
    except typst.TypstError as error:
        raise UnusableArt(f"cannot be drawn: {error.message}") from None
    except OSError as error:
        raise UnusableArt(f"cannot be read: {error.strerror}") from None


def _make_room(picture: Picture, typesetter: Typesetter) -> None:
    """Typst keeps what its last ten documents used, and has no way to empty that but more documents."""
    across, down = picture["pixels"] or (0, 0)
    for _ in range(min(10, across * down // _PIXELS_A_DOCUMENT)):
        typesetter.document("trial", {"file": "icons/circle.svg"})


def _prepare_pixels(source: Path, copy: Path, room: Size) -> Picture:
    enough = round(max(room) / INCH * _KEPT_DPI)
    with open_picture(source) as opened:
        opened.draft(None, (enough, enough))
        photo = opened.format in ("JPEG", "MPO")
        picture = _in_srgb(ImageOps.exif_transpose(opened))
    scale = max(room.width / picture.width, room.height / picture.height) / INCH * _KEPT_DPI
    if scale < 0.9:
        size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    copy = copy.with_suffix(".jpg" if photo else ".png")
    picture.save(copy, quality=92, subsampling=0, compress_level=1, icc_profile=None)
    return {"file": copy.name, "pixels": picture.size}


def _in_srgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit greys, which a plain conversion would turn white
        picture = picture.point(lambda grey: grey / 257).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if profile := picture.info.get("icc_profile"):
        # The profile describes the colours alone, so a palette is spelt out and the opacity set aside.
        colours = picture.convert({"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB"))
        try:
            own, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
        except (ImageCms.PyCMSError, OSError):
            converted = colours.convert(
                "RGB"
            )  # a profile that does not suit its picture is ignored, as viewers do
        if mode == "RGBA":
            converted.putalpha(picture.convert("RGBA").getchannel("A"))
        return converted
    return picture.convert(mode)
