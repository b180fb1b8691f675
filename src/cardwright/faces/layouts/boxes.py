"""What a layout is made of, and the values that each of its settings may take."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.faces.colours import BLACK, NAMED, READABLE, WHITE, Inks, contrast, no_colour, parse_colour
from cardwright.faces.layouts.lengths import parse_length
from cardwright.faces.marks import FIELDS, SEALS
from cardwright.support.validation import Exact, setting

Condition = dict[str, list[str]]  # each column must have one of its values

FIELD = re.compile(r"\{\{[^{}]*\}\}|\{([^{}]+)\}")  # {Cost}, but not the icon {{coin}}
AXES = (("left", "right", "width"), ("top", "bottom", "height"))
LENGTHS = (*AXES[0], *AXES[1], "padding", "radius", "border_width", "size", "bleed")
SHAPES = ("upright", "sideways", "square", "round")
INKS = (*Inks.__annotations__, "strong")
_CHOICES = {
    "align": ("centre", "center", "left", "right", "start", "end"),
    "valign": ("middle", "top", "bottom"),
    "fit": ("fill", "whole", "stretch"),
    "arrange": ("row", "column", "pips"),
    "shape": SEALS,
    "pattern": FIELDS,
}
_MAY_NAME_COLUMNS = ("shape", "pattern", "fill", "border", "colour")


@dataclass(frozen=True)
class Box(Exact):
    """Its ground is drawn first, then its pattern, picture, border, icon and text."""

    left: str = ""
    right: str = ""
    width: str = ""
    top: str = ""
    bottom: str = ""
    height: str = ""
    turn: int = 0
    under: str = ""
    padding: str = "0"

    fill: str = ""
    opacity: float = 1
    border: str = ""
    border_width: str = "0.6"
    radius: str = "0"
    shape: str = ""
    pattern: str = ""

    picture: str = ""
    fit: str = ""
    bleed: str = ""

    icon: str = ""
    repeat: str = ""
    arrange: str = "row"

    text: str = ""
    font: str = "text"
    size: str = ""
    colour: str = ""
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    align: str = "centre"
    valign: str = "middle"

    hidden: bool = False
    when: Condition = field(default_factory=dict)
    unless: Condition = field(default_factory=dict)
    styles: list[dict[str, Any]] = field(default_factory=list)  # other settings, each with its condition


@dataclass(frozen=True)
class Layout(Exact):
    about: str = ""
    based_on: str = ""
    shape: str = "upright"
    reverse: str = ""  # the layout of a card's second face, if not this one
    boxes: dict[str, Box] = field(default_factory=dict)


def restyled(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A box's settings with some changed. Two measures fix a box on an axis, so an old third gives way."""
    merged = {**settings, **changes}
    for near, far, extent in AXES:
        old = [key for key in (far, near, extent) if key not in changes]
        if old and all(merged.get(key) for key in (near, far, extent)):
            merged[old[0]] = ""
    return merged


def colour_in(word: str, inks: Mapping[str, Any]) -> str:
    """One of the card's own inks, a colour's name or a code, as #rrggbb. Otherwise ""."""
    word = word.strip().lower()
    if word == "strong":  # the card's colour, if that can be read on its paper
        word = "main" if contrast(inks["main"], inks["paper"]) >= READABLE else "deep"
    return inks.get(word) or {"white": WHITE, "black": BLACK}.get(word) or parse_colour(word)


def fields_in(settings: Mapping[str, Any]) -> Iterator[str]:
    """What a box's settings read from a card, each perhaps a choice such as "Attack|Power"."""
    for key, value in settings.items():
        if key in ("when", "unless"):
            yield from value
        elif key == "styles":
            for style in value:
                yield from fields_in(style)
        elif isinstance(value, str):
            yield from filter(None, FIELD.findall(value))


def check(settings: Mapping[str, Any], check_file: Callable[[str, str], None]) -> None:
    """Refuses a value that no card could make sense of. The error starts with the setting's name."""
    for axis in AXES:
        if all(settings.get(key) for key in axis):
            raise InputError(f"{axis[2]}: give at most two of {axis[0]}, {axis[1]} and {axis[2]}.")
    for key, value in settings.items():
        with setting(key):
            _check(key, value, check_file)


def _check(key: str, value: Any, check_file: Callable[[str, str], None]) -> None:
    if value == "":
        return
    if key in LENGTHS:
        if all(amount <= 0 for amount, _ in parse_length(value)) and key in ("width", "height", "size"):
            raise InputError("It must be more than 0.")
    elif key in (*_MAY_NAME_COLUMNS, "picture", "icon", "repeat") and any(FIELD.findall(value)):
        return
    elif key in _CHOICES and value not in _CHOICES[key]:
        raise unknown("value", value, _CHOICES[key])
    elif key in ("fill", "border", "colour") and value not in INKS and not parse_colour(value):
        raise no_colour(value, [*INKS, *NAMED])
    elif key in ("picture", "icon", "font"):
        check_file(key, value)
    elif key == "repeat" and not value.isdecimal():
        raise InputError('It must be a whole number, or a column such as "{Cost}".')
    elif key == "opacity" and not 0 <= value <= 1:
        raise InputError("It must be from 0 to 1.")
    elif key == "turn" and value % 90:
        raise InputError("It must be 0, 90, 180 or 270 degrees.")
