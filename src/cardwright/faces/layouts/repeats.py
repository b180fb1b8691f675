"""Where the copies of a repeated icon go."""

import math
from typing import NamedTuple

MOST_REPEATS = 20  # any more are shown as a number beside one icon
_PITCH = 1.12  # from one icon to the next, in icons

# A playing card's pips: how far down stand the pairs at the sides, and the single ones between them.
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    1: ((), (1 / 2,)),
    2: ((), (0, 1)),
    3: ((), (0, 1 / 2, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (1 / 2,)),
    6: ((0, 1 / 2, 1), ()),
    7: ((0, 1 / 2, 1), (1 / 4,)),
    8: ((0, 1 / 2, 1), (1 / 4, 3 / 4)),
    9: ((0, 1 / 3, 2 / 3, 1), (1 / 2,)),
    10: ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}
_SHARES = {"left": 0, "start": 0, "top": 0, "right": 1, "end": 1, "bottom": 1}


class Spot(NamedTuple):
    """A square, from the top left corner of its box."""

    x: float
    y: float
    size: float
    upside_down: bool = False


def pips(count: int, width: float, height: float, largest: float) -> list[Spot]:
    if count not in _PIPS:
        return lines(count, width, height, largest, "centre", "middle")
    size = min(largest, width / 2.85, height / 4.3)
    pairs, singles = _PIPS[count]
    places = [*((x, y) for y in pairs for x in (0.0, 1.0)), *((0.5, y) for y in singles)]
    return [Spot(x * (width - size), y * (height - size), size, y > 0.5) for x, y in places]


def lines(count: int, width: float, height: float, largest: float, align: str, valign: str) -> list[Spot]:
    """Rows of icons, as few as let each be as large as it can."""

    def size_in(rows: int) -> float:
        return min(largest, width / _span(math.ceil(count / rows)), height / _span(rows))

    rows = max(range(1, count + 1), key=size_in)
    size, across = size_in(rows), math.ceil(count / rows)
    top = (height - size * _span(rows)) * _SHARES.get(valign, 0.5)
    spots = []
    for row, first in enumerate(range(0, count, across)):
        here = min(across, count - first)
        left = (width - size * _span(here)) * _SHARES.get(align, 0.5)
        spots += [Spot(left + at * size * _PITCH, top + row * size * _PITCH, size) for at in range(here)]
    return spots


def columns(count: int, width: float, height: float, largest: float, align: str, valign: str) -> list[Spot]:
    return [Spot(y, x, size) for x, y, size, _ in lines(count, height, width, largest, valign, align)]


def _span(icons: int) -> float:
    return (icons - 1) * _PITCH + 1
