"""What is on a side of a card, as plain data. The browser and the press both draw from it, so they match."""

from typing import Any, NotRequired, TypedDict

from cardwright.faces.colours import Inks
from cardwright.faces.markup import Span

Paragraphs = list[list[Span]]
Piece = dict[str, Any]  # one thing to draw: see layouts/drawing.py


class Figure(TypedDict):
    label: str
    value: list[Span]
    header: NotRequired[str]  # its column's, where the label is tidier
    prose: NotRequired[bool]  # it is set as a paragraph, after the rules


class Drawing(TypedDict):
    """A layout filled in for one card at one size. Lengths are in points from the cut's top left corner."""

    layout: str
    shape: str
    width: float
    height: float
    pieces: list[Piece]  # from the bottom up
    left_off: list[str]  # what the card has, and no box shows
    missing: list[str]  # the pictures and icons that a box asked for in vain


class FontFile(TypedDict):
    file: str
    bold: bool
    italic: bool


class Side(TypedDict):
    """What a face and a back have in common. A back has no more."""

    name: str
    colours: Inks
    emblem: str  # the icon in the seal. Any icon is the name of one of ours, or the path of a picture.
    seal: str
    pattern: str
    art: str  # a path from the list's folder, or ""
    fonts: dict[str, str]
    font_files: NotRequired[dict[str, list[FontFile]]]  # by the keys of `fonts`
    rtl: bool  # whether its figures run from right to left. Each paragraph has its own direction.
    language: str
    hyphenate: bool  # at any line's end, and not only where a word is wider than its box
    drawing: NotRequired[Drawing]  # absent from the classic layout, which adapts as it is drawn


class Face(Side):
    type: str
    mark: str  # the icon on the band
    headline: str  # takes the emblem's place
    headline_label: str
    figures: list[Figure]
    text: Paragraphs
    flavour: Paragraphs
    cutout: bool
    back: str
    reverse: NotRequired["Face"]  # a second face, in place of the deck's back


class Faces(TypedDict):
    faces: dict[str, Face]
    backs: dict[str, Side]


def plain(paragraphs: Paragraphs) -> str:
    return "\n".join("".join(run["text"] for run in runs) for runs in paragraphs)
