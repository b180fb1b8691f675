"""What is wrong with a side, short of whether its words fit, which only setting them can tell."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from cardwright.faces.layouts.placing import Area, Surface
from cardwright.faces.markup import unknown_icons
from cardwright.faces.sides import Drawing, Piece, Side
from cardwright.web.workshop.look.easel import Easel

_SLACK = 1.6  # in a layout's units: words seldom reach an edge that they are not set against
_HAIR = 0.3  # points


class Fault(NamedTuple):
    kind: Literal["unsafe", "left_off", "missing", "icon"]
    about: str  # the box, the column, the picture or the icon


def faults_of(easel: Easel, side: Side) -> list[Fault]:
    words: Mapping[str, Any] = side  # a back has none
    found = [
        Fault("icon", typed) for typed in unknown_icons([*words.get("text", ()), *words.get("flavour", ())])
    ]
    if drawing := side.get("drawing"):
        found += [Fault("unsafe", box) for box in unsafe_boxes(drawing, Surface(drawing["shape"], easel.cut))]
        found += [Fault("missing", name) for name in drawing["missing"]]
        found += [
            Fault("left_off", part) for part in drawing["left_off"] if part.casefold() not in easel.look.hide
        ]
    return list(dict.fromkeys(found))


def unsafe_boxes(drawing: Drawing, surface: Surface) -> Iterator[str]:
    """Those whose words or icons a bad cut may reach. Grounds and pictures are meant to run over."""
    safe = Area(0, 0, surface.width, surface.height).inset(surface.ruler.safe - _HAIR)
    for piece in drawing["pieces"]:
        if piece["kind"] == "text" or (piece["kind"] == "icon" and not piece["icon"].startswith("seals/")):
            corners = _inked(piece, _SLACK * surface.ruler.unit)
            if drawing["shape"] == "round":
                middle = complex(surface.width, surface.height) / 2
                is_safe = all(abs(corner - middle) <= safe.width / 2 for corner in corners)
            else:
                is_safe = all(safe.covers(Area(corner.real, corner.imag, 0, 0)) for corner in corners)
            if not is_safe:
                yield piece["box"]


def _inked(piece: Piece, slack: float) -> list[complex]:
    """The corners of what a piece is likely to cover."""
    across, down = piece["width"] / 2, piece["height"] / 2
    if piece["kind"] == "text":
        across -= slack if piece["align"] == "center" else 0
        down -= max(piece["size"] / 4, slack if piece["valign"] == "middle" else 0)
    middle = complex(piece["x"] + piece["width"] / 2, piece["y"] + piece["height"] / 2)
    spin = 1j ** (piece["turn"] // 90)
    return [middle + complex(x * across, y * down) * spin for x in (-1, 1) for y in (-1, 1)]
