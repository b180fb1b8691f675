"""Sizes of cards and paper. Lengths are in points, 72 to the inch."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardwright.errors import InputError, nearest

INCH = 72.0
MM = INCH / 25.4
_UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "mm": MM, "cm": 10 * MM}
_LENGTH = rf"(\d{{0,4}}[.,]?\d{{1,6}})({'|'.join(_UNITS)})"


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> Size:
        return Size(self.height, self.width)

    def grown(self, margin: float) -> Size:
        return Size(self.width + 2 * margin, self.height + 2 * margin)

    def pixels(self, dpi: float) -> tuple[int, int]:
        return round(self.width / INCH * dpi), round(self.height / INCH * dpi)

    @property
    def is_wide(self) -> bool:
        return self.width > self.height

    def __str__(self) -> str:
        if all(round(side / INCH * 40, 6).is_integer() for side in self):
            return f"{self.width / INCH:g} x {self.height / INCH:g} in"
        return f"{self.width / MM:.4g} x {self.height / MM:.4g} mm"


SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
}
PAPERS = {
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a4": Size(210 * MM, 297 * MM),
    "a3": Size(297 * MM, 420 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "legal": Size(8.5 * INCH, 14 * INCH),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
MAX_OFFSET_MM = 15


def parse_size(typed: str) -> Size:
    """A name such as bridge, or a width and height such as 2x2.5in or 63 x 88 mm."""
    size = _named_or_measured(typed, "card size", SIZES, "2x2.5in or 63x88mm")
    if not _within(size, 1, 12):
        raise InputError(f"A card cannot be {size}. Each side must be from 1 to 12 in (25 to 305 mm).")
    return size


def parse_paper(typed: str) -> Size:
    """Upright, whichever way it was typed."""
    size = _named_or_measured(typed, "paper", PAPERS, "13x19in or 320x450mm")
    if not _within(size, 3, 48):
        raise InputError(f"Paper cannot be {size}. Each side must be from 3 to 48 in (76 to 1,219 mm).")
    return Size(*sorted(size))


def _named_or_measured(typed: str, what: str, named: dict[str, Size], examples: str) -> Size:
    text = "".join(typed.lower().split())
    if text in named:
        return named[text]
    found = re.fullmatch(rf"{_LENGTH}?[x×*]{_LENGTH}?", text)
    if not found:
        guess = nearest(text, named, cutoff=0.6)
        hint = f' Did you mean "{guess}"?' if guess else ""
        raise InputError(
            f'There is no {what} "{typed}".{hint} Choose from {", ".join(named)}, '
            f"or give a width and height such as {examples}."
        )
    width, width_unit, height, height_unit = found.groups()
    if not height_unit:
        raise InputError(f'The size "{typed}" needs a unit at the end, as in {examples}.')
    return Size(_number(width) * _UNITS[width_unit or height_unit], _number(height) * _UNITS[height_unit])


def _within(size: Size, fewest_inches: float, most_inches: float) -> bool:
    return min(size) >= fewest_inches * INCH - MM / 2 and max(size) <= most_inches * INCH + MM / 2


def parse_offset(typed: str) -> tuple[float, float]:
    """Millimetres right and down, such as 2,-1.5."""
    number = r"([-+]?\d{0,4}\.?\d{1,4})(?:mm)?"
    found = re.fullmatch(rf"{number}[,;]{number}", "".join(typed.lower().replace("−", "-").split()))
    if not found or any(abs(float(part)) > MAX_OFFSET_MM for part in found.groups()):
        raise InputError(
            f'The offset "{typed}" must be two numbers of millimetres, right and down, such as 2,-1.5. '
            f"Each may be up to {MAX_OFFSET_MM}."
        )
    return float(found[1]) * MM, float(found[2]) * MM


def _number(text: str) -> float:
    return float(text.replace(",", "."))
