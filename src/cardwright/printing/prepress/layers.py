"""Splits one of Typst's pages into layers, from the bottom up: shapes and text in ink, and all the rest.

A colour or a plain gradient has an exact twin in ink. Anything else (a picture, transparency, a tiling,
a placed PDF, a coloured emoji) is left for `flatten` to draw as pixels. So nothing that PDF/X-1a forbids
can get through, whatever it is.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pikepdf import Array, Name

from cardwright.printing.prepress.inks import Press

# Passes over the points of paths, which are most of a page: a full parse would add a third to a job's time.
# Strings occur only in text, where Typst escapes their line breaks.
_PATH_PAINTS = frozenset(b"f f* S s B B* b b*".split())
_SETTINGS = b"q Q cm w j J M d n gs cs CS scn SCN g G rg RG k K".split()
_WORDS = (
    rb"%b(?<=\s%b)" % (word, word) for word in map(re.escape, (*_PATH_PAINTS, *_SETTINGS, b"Do", b"sh"))
)
_OPERATOR = re.compile(rb"(?:BT\s.*?\nET|%b)(?![\w*])" % b"|".join(_WORDS), re.DOTALL)
_NAME = re.compile(rb"/[\w.]+")
_NUMBER = re.compile(rb"-?[\d.]+")
_FONT = re.compile(rb"(/[\w.]+) [\d.]+ Tf")
_DEVICE_INKS = {b"g": 1, b"rg": 3, b"k": 4}
_GROUND = 9, 72  # a shape at least this many points each way is a ground, and not a mark

Colour = tuple[float, ...]


@dataclass
class Layer:
    """Operators that stand alone: each layer sets up its own state, and puts it back."""

    in_pixels: bool
    drawn: list[bytes]  # as Typst wrote them
    inked: list[bytes]  # their twins in ink, unless `in_pixels`
    fonts: set[str] = field(default_factory=set)
    gradients: set[str] = field(default_factory=set)


class _State(NamedTuple):
    # Each paint is a colour, the name of a plain gradient, or None if it has no twin in ink.
    fill: Colour | str | None = (0,)
    stroke: Colour | str | None = (0,)
    fill_space: str = ""
    stroke_space: str = ""
    veiled: bool = False  # by opacity, a blend mode or a soft mask
    scale: float = 1


class Splitter:
    """For the pages of one PDF."""

    def __init__(self, press: Press) -> None:
        self._press = press
        self._inked: dict[tuple[Colour, bool], bytes] = {}

    def split(self, operators: bytes, resources: Any) -> list[Layer]:
        named = _Resources(resources)
        state, saved = _State(), list[tuple[_State, int]]()
        setting: list[tuple[bytes, bytes]] = []  # the operators that made the present state, and their twins
        layers = [Layer(False, [], [])]
        operators, start = b"\n" + operators, 0
        for found in _OPERATOR.finditer(operators):
            piece, operator, start = operators[start : found.end()], found[0], found.end()
            if operator == b"Q":
                state, depth = saved.pop()
                del setting[depth:]
                twin: bytes | None = piece
            elif operator in _PATH_PAINTS or operator in (b"Do", b"sh") or operator.startswith(b"BT"):
                fonts = {name.decode() for name in _FONT.findall(operator)}
                twin = self._painted(piece, operator, state) if fonts <= named.plain_fonts else None
                if (twin is None) != layers[-1].in_pixels:
                    _close(layers[-1], len(saved))
                    layers.append(
                        Layer(twin is None, [was for was, _ in setting], [now for _, now in setting])
                    )
                layers[-1].fonts |= fonts
                layers[-1].gradients |= {each for each in state[:2] if isinstance(each, str)}
            else:
                if operator == b"q":
                    saved.append((state, len(setting)))
                    twin = piece
                else:
                    state, twin = _set(state, piece, operator, named)
                setting.append((piece, twin))
            layers[-1].drawn.append(piece)
            layers[-1].inked.append(twin or b"")
        _close(layers[-1], len(saved))
        return layers

    def _painted(self, piece: bytes, operator: bytes, state: _State) -> bytes | None:
        """A path or a run of text, after the inks that it needs."""
        text = operator.startswith(b"BT")
        fills = operator not in (b"S", b"s")
        strokes = not operator.startswith(b"BT 0 Tr") if text else not operator.startswith(b"f")
        if state.veiled or operator in (b"Do", b"sh"):
            return None
        inks = b""
        for paint, used, stroking in ((state.fill, fills, False), (state.stroke, strokes, True)):
            if not used:
                continue
            if paint is None:
                return None
            if isinstance(paint, str):
                inks += (b" /Pattern CS %b SCN" if stroking else b" /Pattern cs %b scn") % paint.encode()
            else:
                # A grey ground is mixed as pictures are, or their edges would show against it.
                ground = not text and not stroking and _is_grey(paint) and _is_ground(piece, state.scale)
                inks += self._ink(paint, ground) + (b"K" if stroking else b"k")
        return inks + b" " + piece

    def _ink(self, colour: Colour, ground: bool) -> bytes:
        if (colour, ground) not in self._inked:
            inks = self._press.mix(*colour) if ground else self._press.plain(*colour)
            self._inked[colour, ground] = b" %.3f %.3f %.3f %.3f " % inks
        return self._inked[colour, ground]


def _close(layer: Layer, depth: int) -> None:
    for operators in (layer.drawn, layer.inked):
        operators.insert(0, b"q ")
        operators.append(b"\nQ" * (depth + 1) + b"\n")


def _set(state: _State, piece: bytes, operator: bytes, named: "_Resources") -> tuple[_State, bytes]:
    """The state after an operator that paints nothing, and its twin. Inks are set only as they are used."""
    which, kind = "fill" if operator.islower() else "stroke", operator.lower()
    change: dict[str, Any]
    if kind == b"cs":
        change = {f"{which}_space": _last_name(piece)}
    elif kind == b"scn":
        change = {which: named.paint(getattr(state, f"{which}_space"), piece)}
    elif kind in _DEVICE_INKS:
        change = {which: _numbers(piece)[-_DEVICE_INKS[kind] :]}
    elif operator == b"gs":
        change = {"veiled": state.veiled or named.veils(_last_name(piece))}
    elif operator == b"cm":
        a, b, c, d, _, _ = _numbers(piece)[-6:]
        return state._replace(scale=state.scale * abs(a * d - b * c) ** 0.5), piece
    else:
        return state, piece
    return state._replace(**change), b""


class _Resources:
    """What the names on a page stand for."""

    def __init__(self, resources: Any) -> None:
        self._resources = resources
        fonts: Mapping[str, Any] = resources.get("/Font", {})
        self.plain_fonts = {name for name, font in fonts.items() if font.Subtype != Name.Type3}
        spaces: Mapping[str, Any] = resources.get("/ColorSpace", {})
        self._plain_spaces = {name for name, space in spaces.items() if _is_plain(space)}

    def veils(self, name: str) -> bool:
        opaque = {"/Type": Name.ExtGState, "/ca": 1, "/CA": 1, "/BM": Name.Normal}
        return any(opaque.get(key) != value for key, value in self._resources.ExtGState[name].items())

    def paint(self, space: str, piece: bytes) -> Colour | str | None:
        if space in self._plain_spaces:
            return _numbers(piece)
        if space == "/Pattern":
            name = _last_name(piece)
            return name if blends_of(self._resources.Pattern[name]) else None
        described = self._resources.ColorSpace[space]
        if described[0] == Name.Separation and _is_plain(described[2]) and described[3].FunctionType == 2:
            return between(described[3], *_numbers(piece))  # a spot colour: card printers have no fifth ink
        return None


def blends_of(pattern: Any) -> list[Any]:
    """The two-colour blends that a plain gradient is made of. Any other pattern has none."""
    shading = pattern.get("/Shading", {})
    if shading.get("/ShadingType") not in (2, 3) or not _is_plain(shading.ColorSpace):
        return []
    parts = list(shading.Function.get("/Functions", [shading.Function]))
    return parts if all(part.FunctionType == 2 for part in parts) else []


def between(blend: Any, share: float) -> Colour:
    ends = zip(blend.C0, blend.C1, strict=True)
    return tuple(float(one) + (float(two) - float(one)) * share ** float(blend.N) for one, two in ends)


def _is_plain(space: Any) -> bool:
    """Whether its numbers are a grey, an sRGB or a CMYK colour, as in the profiles that Typst embeds."""
    if isinstance(space, Array):
        return bool(space[0] == Name.ICCBased)
    return space in (Name.DeviceGray, Name.DeviceRGB, Name.DeviceCMYK)


def _is_grey(colour: Colour) -> bool:
    return len(colour) < 4 and min(colour) == max(colour) < 1


def _is_ground(path: bytes, scale: float) -> bool:
    points = _numbers(path)
    sides = sorted(scale * (max(each) - min(each)) for each in (points[::2], points[1::2]))
    return sides[0] >= _GROUND[0] and sides[1] >= _GROUND[1]


@lru_cache(maxsize=4096)  # cards share most of their colours and places
def _numbers(piece: bytes) -> Colour:
    return tuple(map(float, _NUMBER.findall(piece)))


def _last_name(piece: bytes) -> str:
    name: bytes = _NAME.findall(piece)[-1]
    return name.decode()
