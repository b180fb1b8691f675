# mypy: disable-error-code="import-untyped"
"""How one tab looks on screen, whatever kind of file it came from."""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from xlfmt import format_value

from cardwright.support.small_digits import raised

Place = tuple[int, int]  # row and column, from 0

LOCAL_DATES = (14, 22)  # Excel's formats that differ from one computer to the next


class Run(NamedTuple):
    """A stretch of a cell's text in one font."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    struck: bool = False
    raised: int = 0  # 1 for a superscript, -1 for a subscript


class Text(NamedTuple):
    plain: str
    marked: str  # the same, with <b>, <i> and <u>
    cut: bool = False  # some of it was struck out, and is not here


@dataclass
class Shown:
    values: dict[Place, str] = field(default_factory=dict)  # for rules, in place of calamine's
    errors: dict[Place, str] = field(default_factory=dict)  # that rules read as empty cells
    formatted: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, Text] = field(default_factory=dict)
    bold: set[Place] = field(default_factory=set)  # from end to end, as are the next two
    italic: set[Place] = field(default_factory=set)
    struck: set[Place] = field(default_factory=set)
    pictures: list[tuple[Place, str]] = field(default_factory=list)
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    end: Place = (0, 0)

    def reach(self, row: int, column: int) -> None:
        self.end = max(self.end[0], row), max(self.end[1], column)

    def add_number(self, place: Place, number: float, code: str, from_1904: bool) -> None:
        if (text := _formatted(number, code, from_1904)) is not None:
            self.formatted[place] = text

    def add_text(self, place: Place, runs: Sequence[Run]) -> None:
        worded = [run for run in runs if run.text.strip()]
        if worded and all(run.struck for run in worded):
            self.struck.add(place)
        elif len({run._replace(text="") for run in worded}) > 1:
            self.texts[place] = _text_of(runs)
        elif worded:
            self.add_font(place, worded[0])

    def add_font(self, place: Place, font: Run) -> None:
        """That of a whole cell."""
        if font.struck:
            self.struck.add(place)
        if font.bold:
            self.bold.add(place)
        if font.italic:
            self.italic.add(place)

    def add_picture(self, place: Place, name: str, contents: bytes) -> None:
        """Known by its checksum, which outlasts the numbers that each saving gives to pictures."""
        self.pictures.append((place, f"{zlib.crc32(contents):08x}{PurePosixPath(name).suffix.lower()}"))


@lru_cache(maxsize=4096)  # a list has few different numbers, and formatting one is slow
def _formatted(number: float, code: str, from_1904: bool) -> str | None:
    """None if the number is shown as it is stored."""
    if over := re.fullmatch(r"[?#0]+/([1-9]\d*)", code):  # xlfmt would drop the whole part
        return f"{round(number * int(over[1]))}/{over[1]}"
    if code.lower() != "general" or abs(number) % 1 > 0.001:
        with suppress(ValueError, ArithmeticError, LookupError):
            return " ".join(format_value(number, code, date1904=from_1904).split())
    return None


def _text_of(runs: Sequence[Run]) -> Text:
    kept = _without_struck(runs)
    worded = [run for run in kept if run.text.strip()]
    # A style that covers the whole cell dresses the sheet, and stresses nothing.
    tags = {style: style[0] for style in ("bold", "italic", "underline")}
    tags = {style: tag for style, tag in tags.items() if not all(getattr(run, style) for run in worded)}
    plain = marked = ""
    for its_tags, alike in groupby(kept, lambda run: [tags[style] for style in tags if getattr(run, style)]):
        text = "".join(raised(run.text, run.raised) for run in alike)
        plain += text
        words = dressed = text.strip()
        for tag in its_tags if words else ():
            dressed = f"<{tag}>{dressed}</{tag}>"
        marked += text.replace(words, dressed, 1)
    return Text(plain, marked, cut=any(run.struck and run.text.strip() for run in runs))


def _without_struck(runs: Sequence[Run]) -> list[Run]:
    """The words on either side close up, with one space between them if they had any."""
    kept: list[Run] = []
    gap = None
    for run in runs:
        if run.struck:
            gap = (gap or "") + run.text
        elif run.text:
            text = run.text
            if gap is not None and kept:
                before = kept[-1].text
                is_spaced = " " in (before[-1:], text[0], gap[:1], gap[-1:])
                text = text.lstrip(" ")
                kept[-1] = kept[-1]._replace(text=before.rstrip(" "))
                if is_spaced and not text.startswith((*".,;:!?)", "\n")) and not before.endswith(("\n", "(")):
                    text = " " + text
            kept.append(run._replace(text=text))
            gap = None
    return kept
