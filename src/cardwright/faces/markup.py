"""Rules text as designers type it: **bold**, *italic*, <b>, <i>, <br>, a typed \\n, {{FIRE}} and :fire:.

Whatever is not certainly markup stays as typed, so "2 * 3", "cost <3" and "{{x}}" print unharmed.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple, NotRequired, TypedDict


class Span(TypedDict):
    """A stretch of one style. An icon's `text` is its name, for those who cannot see it."""

    text: str
    bold: NotRequired[bool]
    italic: NotRequired[bool]
    icon: NotRequired[str]


_BREAK = re.compile(r"\r\n?|\\n|<br\s*/?>|[\v\f\x85\u2028\u2029]", re.IGNORECASE)
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_STARS = re.compile(r"(?<![*\w])(\*{1,3})(?=[^\s*/])|(?<=[^\s*])(\*{1,3})(?![*\w])|(\*\*)")
_TAG = re.compile(r"<(/?)(b|strong|i|em)>", re.IGNORECASE | re.ASCII)
_ICON = re.compile(r"\{\{\s*([\w -]{1,40}?)\s*\}\}|:([^\W\d][\w-]{0,39}):")
_TAGS = {"b": "b", "strong": "b", "i": "i", "em": "i"}

# While parsing, a control character stands for each edge of a style. `clean` has removed the user's own.
_EDGES = {"b": "\x01\x02", "i": "\x03\x04"}


def clean(text: str) -> str:
    """Text with real line breaks, composed accents and no control characters."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", _BREAK.sub("\n", text))).replace("\t", " ").strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def parse(text: str, icon_for: Callable[[str], str]) -> list[list[Span]]:
    """Paragraphs of runs. `icon_for` gives the icon that a word means, or "" for none."""
    depth = {"b": 0, "i": 0}
    paragraphs = []
    for line in _mark_tags("\n".join(map(_mark_stars, clean(text).split("\n")))).split("\n"):
        runs: list[Span] = []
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


def unknown_icons(paragraphs: list[list[Span]]) -> list[str]:
    """The {{WORDS}} that named no icon and were left as typed."""
    return [
        found[0] for runs in paragraphs for run in runs for found in _ICON.finditer(run["text"]) if found[1]
    ]


class _Mark(NamedTuple):
    start: int
    stop: int
    style: str
    may_open: bool
    may_close: bool


def _mark_stars(line: str) -> str:
    marks = []
    for found in _STARS.finditer(line):
        start, stop = found.span()
        roles = not found[2], not found[1]
        if len(found[0]) > 1:
            marks.append(_Mark(start, start + 2, "b", *roles))
        if len(found[0]) != 2:
            marks.append(_Mark(stop - 1, stop, "i", *roles))
    return _mark_pairs(line, marks)


def _mark_tags(text: str) -> str:
    tags = _TAG.finditer(text)
    return _mark_pairs(
        text, [_Mark(*tag.span(), _TAGS[tag[2].lower()], not tag[1], bool(tag[1])) for tag in tags]
    )


def _mark_pairs(text: str, marks: list[_Mark]) -> str:
    """Turns each mark that has a partner into an edge."""
    waiting: dict[str, _Mark] = {}
    edges: list[tuple[_Mark, str]] = []
    for mark in marks:
        if mark.may_close and mark.style in waiting:
            edges += zip((waiting.pop(mark.style), mark), _EDGES[mark.style], strict=True)
        elif mark.may_open:
            waiting[mark.style] = mark
    pieces, at = [], 0
    for mark, edge in sorted(edges):
        pieces += [text[at : mark.start], edge]
        at = mark.stop
    return "".join(pieces) + text[at:]


def _with_icons(text: str, icon_for: Callable[[str], str]) -> list[Span]:
    runs: list[Span] = []
    done = searched = 0
    while found := _ICON.search(text, searched):
        word = found[1] or found[2]
        searched = found.start() + 1
        if icon := icon_for(word):
            runs += [{"text": text[done : found.start()]}, {"text": word.lower(), "icon": icon}]
            done = searched = found.end()
    return [run for run in (*runs, Span(text=text[done:])) if run["text"]]
