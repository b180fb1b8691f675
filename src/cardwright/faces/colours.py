"""A card's inks, all mixed from one colour so that every pairing of text and ground is readable."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TypedDict

from cardwright.errors import InputError, unknown

WHITE, BLACK = "#ffffff", "#000000"
READABLE = 4.5  # the contrast that WCAG AA asks of small text

# In the order that types with no colour of their own take them: neighbours differ most.
NAMED = {
    "blue": "#1f5fa8",
    "red": "#b8302a",
    "green": "#2b7342",
    "purple": "#6a449c",
    "orange": "#b4500e",
    "teal": "#0f7078",
    "pink": "#ad3370",
    "gold": "#e3ac2b",
    "brown": "#7a5233",
    "navy": "#2a3a6e",
    "olive": "#666d1e",
    "grey": "#5b6570",
    "black": "#2d2d2d",
    "yellow": "#f2cf3c",
    "white": "#ece7da",
}
_ALSO = {"gray": "grey", "violet": "purple", "silver": "grey", "cyan": "teal", "magenta": "pink"}


class Inks(TypedDict):
    main: str  # the ground of the title and the picture
    ink: str  # text on `main`
    weave: str  # the pattern on `main`
    deep: str  # the band, under white text; also marks and figures on `paper`
    wash: str  # the ground of a figure
    paper: str  # the ground of the rules


def parse_colour(text: str) -> str:
    """A colour's name or hex code as #rrggbb, or "" if it is neither."""
    text = text.strip().lower()
    if re.fullmatch(r"#[0-9a-f]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    return text if re.fullmatch(r"#[0-9a-f]{6}", text) else NAMED.get(_ALSO.get(text, text), "")


def no_colour(word: str, names: Iterable[str]) -> InputError:
    return InputError(f'{unknown("colour", word, names)} Or give a code such as "#1f5fa8".')


@cache
def inks(main: str) -> Inks:
    ink = WHITE if contrast(main, WHITE) >= READABLE else BLACK
    deep = mix(main, BLACK, 0.4)
    while contrast(deep, WHITE) < 7:
        deep = mix(deep, BLACK, 0.1)
    return {
        "main": main,
        "ink": ink,
        "weave": mix(main, WHITE, 0.12 if ink == WHITE else 0.3),
        "deep": deep,
        "wash": mix(main, WHITE, 0.85),
        "paper": "#fffcf5",
    }


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def contrast(one: str, other: str) -> float:
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
