"""Moves a box by changing its measures, so that it still suits every size of card and each of its styles.

A box at "safe + 2" that goes 3 to the right is at "safe + 5". Its place in each style goes as far.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardwright.faces.layouts.boxes import AXES, Box, restyled
from cardwright.faces.layouts.lengths import Ruler
from cardwright.faces.layouts.placing import Area, Surface

Measures = dict[str, str]  # some of one axis's three

_UNMOVED = 0.03  # points: less than this is rounding
_LEAST = "1"  # what is left of a box that was made smaller on a card where it was larger


class Shift(NamedTuple):
    """How far a box's two edges go along one axis, in points."""

    axis: tuple[str, str, str]
    near: float
    far: float
    whole: float  # the card's length along it
    ruler: Ruler

    def measures(self, settings: Mapping[str, Any]) -> Measures:
        return {key: settings[key] for key in self.axis if settings.get(key)}

    def of_box(self, settings: Mapping[str, Any]) -> Measures:
        """All that places the box afterwards."""
        near, far, size = self.axis
        given = self.measures(settings)
        if size not in given:
            moved = self._shifted({near: "0", far: "0"} | given)
            return {key: length for key, length in moved.items() if key in given or length != "0"}
        if len(given) == 1 and abs(self.near + self.far) > _UNMOVED:  # it was centred
            given[near] = self.ruler.lengthened("50%", -self._points(given[size]) / 2)
        return self._shifted(given)

    def of_style(self, style: Mapping[str, Any], box: Mapping[str, Any]) -> Measures:
        """A style that gave only a size would be held by another edge, once the box has gained one."""
        given = self.measures(style)
        if given.keys() == {self.axis[2]} and self.of_box(box).keys() != self.measures(box).keys():
            return self.of_box(restyled(box, given))
        return self._shifted(given)

    def anchored(self, measures: Measures) -> Measures:
        """Held by whichever of the cut, the safe line and the middle it now touches, at any size of card."""
        near, far, size = self.axis
        if size not in measures:
            return measures
        length = self._points(measures[size])
        spare = self.whole - length
        before = spare - self._points(measures[far]) if far in measures else spare / 2
        before = self._points(measures[near]) if near in measures else before
        lines = {near: self._line(before), far: self._line(spare - before)}
        if all(lines.values()):
            return lines
        if abs(before - spare / 2) < _UNMOVED:
            return {size: measures[size]}
        held = {key: line for key, line in lines.items() if line}
        return {**held, size: measures[size]} if held else measures

    def _shifted(self, measures: Measures) -> Measures:
        near, far, size = self.axis
        by = {near: self.near, far: -self.far, size: self.far - self.near}
        moved = dict(measures)
        for key, length in measures.items():
            if abs(by[key]) > _UNMOVED:
                points, moved[key] = self._points(length) + by[key], self.ruler.lengthened(length, by[key])
                if key != size:
                    moved[key] = self._line(points) or moved[key]
                elif points < self.ruler.unit / 2:
                    moved[key] = _LEAST
        return moved

    def _line(self, points: float) -> str:
        lines = {"0": 0, "safe": self.ruler.safe}
        return next((name for name, at in lines.items() if abs(points - at) < _UNMOVED), "")

    def _points(self, length: str) -> float:
        return self.ruler.points(length, self.whole)


def shifts(surface: Surface, box: Box, to: Area) -> Sequence[Shift]:
    """What takes a box, as it is on one card, to that place. An axis on which it stays is left out."""
    now = surface.area(box)
    if max(abs(now.width - to.width), abs(now.height - to.height)) > _UNMOVED:
        now = surface.room(box)  # a seal that is sized gives up the room around it
    both = (
        Shift(AXES[0], to.x - now.x, to.x + to.width - now.x - now.width, surface.width, surface.ruler),
        Shift(AXES[1], to.y - now.y, to.y + to.height - now.y - now.height, surface.height, surface.ruler),
    )
    return [shift for shift in both if max(abs(shift.near), abs(shift.far)) > _UNMOVED]
