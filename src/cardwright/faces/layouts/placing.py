"""Where a layout's boxes lie on a card of some size. Lengths are in points from the cut's top left corner."""

from __future__ import annotations

from typing import NamedTuple

from cardwright.faces.layouts.boxes import Box, restyled
from cardwright.faces.layouts.fields import Fields
from cardwright.faces.layouts.lengths import Cut, Ruler


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def short(self) -> float:
        return min(self.width, self.height)

    def inset(self, by: float) -> Area:
        by = min(by, self.short / 2)
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def squared(self) -> Area:
        return self.resized(self.short, self.short)

    def resized(self, width: float, height: float) -> Area:
        return Area(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def covers(self, other: Area) -> bool:
        x, y = other.x + other.width / 2, other.y + other.height / 2
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


class Surface:
    """What a layout of some shape has to fill, the right way up for its reader."""

    def __init__(self, shape: str, cut: Cut) -> None:
        short, long = sorted((cut.width, cut.height))
        sizes = {"sideways": (long, short), "round": (short, short), "square": (short, short)}
        self.width, self.height = sizes.get(shape, (cut.width, cut.height))
        if shape == "square" and cut.bleed:  # on paper it takes the card that was ordered
            self.width, self.height = cut.width, cut.height
        across = short if shape in ("round", "square") else min(short, long / 1.35)
        self.ruler = Ruler(across / 100, cut.safe)

    def area(self, box: Box) -> Area:
        """A seal is as wide as it is high, in the middle of the room that it is given."""
        return self.room(box).squared() if box.shape else self.room(box)

    def room(self, box: Box) -> Area:
        x, width = self._extent(box.left, box.right, box.width, self.width)
        y, height = self._extent(box.top, box.bottom, box.height, self.height)
        return Area(x, y, width, height)

    def _extent(self, near: str, far: str, size: str, whole: float) -> tuple[float, float]:
        start, end, length = (self.ruler.points(each or "0", whole) for each in (near, far, size))
        if not size:
            return start, whole - start - end
        return (start if near else whole - end - length if far else (whole - length) / 2), length


def styles_met(box: Box, fields: Fields) -> list[int]:
    """The places of the box's styles whose conditions this card meets."""
    conditions = ((style.get("when", {}), style.get("unless", {})) for style in box.styles)
    return [place for place, condition in enumerate(conditions) if fields.meets(*condition)]


def styled(box: Box, fields: Fields) -> Box:
    """The box as it is on this card."""
    for style in [box.styles[place] for place in styles_met(box, fields)]:
        changes = {key: value for key, value in style.items() if key not in ("when", "unless")}
        box = Box(**restyled(vars(box), changes))
    return box
