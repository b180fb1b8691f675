"""Rules text as designers type it: **bold**, *italic*, <b>, <i>, <br>, a typed \\n, {{FIRE}} and :fire:.

Whatever is not certainly markup stays as typed, so "2 * 3", "cost <3" and "{{x}}" print unharmed.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import NotRequired, TypedDict


class Run(TypedDict):
    """A stretch of one style. An icon's `text` is its name, for those who cannot see it."""

    text: str
    bold: NotRequired[bool]
    italic: NotRequired[bool]
    icon: NotRequired[str]


_BREAK = re.compile(r"\r\n?|\\n|<br\s*/?>|[\v\f\x85\u2028\u2029]", re.IGNORECASE)
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_STARS = re.compile(r"(?<![*\w])(\*{1,3})(?=[^\s*])|(?<=[^\s*])(\*{1,3})(?![*\w])|(\*\*)")
_TAG = re.compile(r"<(/?)(b|strong|i|em)>", re.IGNORECASE)
_ICON = re.compile(r"\{\{\s*([\w -]{1,40}?)\s*\}\}|:([^\W\d][\w-]{0,39}):")
_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "*": "i", "**": "b", "***": "bi"}

# While parsing, a control character stands for each edge of a style. `clean` has removed the user's own.
_EDGES = {"b": "\x01\x02", "i": "\x03\x04"}


def clean(text: str) -> str:
    """Text with real line breaks, composed accents and no control characters."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", _BREAK.sub("\n", text))).replace("\t", " ").strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def parse(text: str, icon_for: Callable[[str], str]) -> list[list[Run]]:
    """Paragraphs of runs. `icon_for` gives the icon that a word means, or "" for none."""
    depth = {"b": 0, "i": 0}
    paragraphs = []
    for line in _mark_tags("\n".join(map(_mark_stars, clean(text).split("\n")))).split("\n"):
        runs: list[Run] = []
        for piece in re.split("([\x01-\x04])", line.strip()):
            if len(piece) == 1 and piece <= "\x04":
                style = "b" if piece in _EDGES["b"] else "i"
                depth[style] += 1 if piece == _EDGES[style][0] else -1
                continue
            for run in _with_icons(piece, icon_for):
                if depth["b"]:
                    run["bold"] = True
                if depth["i"]:
                    run["italic"] = True
                runs.append(run)
        if runs:
            paragraphs.append(runs)
    return paragraphs


def unknown_icons(paragraphs: list[list[Run]]) -> list[str]:
    """The {{WORDS}} that named no icon and were left as typed."""
    return [
        found[0] for runs in paragraphs for run in runs for found in _ICON.finditer(run["text"]) if found[1]
    ]


def _mark_stars(line: str) -> str:
    marks = [(m, m[0], not m[2], not m[1]) for m in _STARS.finditer(line)]
    return _mark_pairs(line, marks)


def _mark_tags(text: str) -> str:
    return _mark_pairs(text, [(m, m[2].lower(), not m[1], bool(m[1])) for m in _TAG.finditer(text)])


def _mark_pairs(text: str, marks: list[tuple[re.Match[str], str, bool, bool]]) -> str:
    """Turns each mark that has a partner into an edge. A mark is (where, kind, may open, may close)."""
    waiting: dict[str, re.Match[str]] = {}
    edges: list[tuple[int, int, str]] = []
    for mark, kind, opens, closes in marks:
        if closes and kind in waiting:
            for side, end in enumerate((waiting.pop(kind), mark)):
                edges.append((*end.span(), "".join(_EDGES[style][side] for style in _STYLES[kind])))
        elif opens:
            waiting[kind] = mark
    pieces, at = [], 0
    for start, stop, edge in sorted(edges):
        pieces += [text[at:start], edge]
        at = stop
    return "".join(pieces) + text[at:]


def _with_icons(text: str, icon_for: Callable[[str], str]) -> list[Run]:
    runs: list[Run] = []
    at = 0
    for found in _ICON.finditer(text):
        word = found[1] or found[2]
        if icon := icon_for(word):
            runs += [{"text": text[at : found.start()]}, {"text": word.lower(), "icon": icon}]
            at = found.end()
    return [run for run in (*runs, Run(text=text[at:])) if run["text"]]
