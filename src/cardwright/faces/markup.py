"""Rules text as designers type it: Markdown, HTML, BBCode, a typed \\n, and icons such as {{FIRE}} or [fire].

Whatever is not certainly markup stays as typed, so "2 * 3", "cost <3" and "[Action]" print unharmed.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5
from itertools import count, groupby
from pathlib import PurePosixPath
from typing import NamedTuple, NotRequired, TypedDict

from cardwright.faces.marks import mark_for
from cardwright.support.small_digits import raised


class Span(TypedDict):
    """A stretch of one style. An icon's `text` is its name, for those who cannot see it."""

    text: str
    bold: NotRequired[bool]
    italic: NotRequired[bool]
    icon: NotRequired[str]


_BREAK = re.compile(r"\r\n?|\\n|<br\s*/?>|[\v\f\x85\u2028\u2029]", re.IGNORECASE)
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_STARS = re.compile(r"(?<![*\w])(\*{1,3})(?=[^\s*/])|(?<=[^\s*])(\*{1,3})(?![*\w])|(\*\*)")
_UNDERSCORES = re.compile(r"(?<!\w)(__?)([^\W_](?:[^_\n]{0,300}[^\s_])?)\1(?!\w)")
_TAG = re.compile(r"(?ai)<(/?)(b|strong|i|em|u)>|\[(/?)([biu])\]")
_TAGS = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "i"}  # as in print, underlining becomes italic
_STRUCK = re.compile(
    r"(?i)( ?)(?:~~[^\s~][^~\n]{0,1000}~~|<(s|del|strike)>.{0,1000}?</\2>|\[s\].{0,1000}?\[/s\])( ?)(?=(.?))"
)
_BLOCK = re.compile(r"(?ai)</?(p|div|center|h[1-6])( [^<>]{0,200})?>|<hr ?/?>")
_DRESS = re.compile(r"(?ai)<(span|font) [^<>]{0,200}>|<(span|small|big)>|</(span|font|small|big)>")
_LIST = re.compile(r"(?is)<([ou])l>(.{0,5000}?)</\1l>")
_ITEM = re.compile(r"(?i)\s*<li>\s*")
_BULLET = re.compile(r"\s*[-*] +(?![\d{\[:])")  # before a number or an icon, a dash may be a minus
_SMALL = re.compile(r"(?i)<(su[pb])>([-+\d]{1,9})</\1>")
_ENTITY = re.compile(r"&#?\w{1,12};")
_WORD = r"[^\W\d][\w-]{0,39}"
_ICON = re.compile(
    rf"\{{\{{\s*(?P<double>[\w -]{{1,40}}?)\s*\}}\}}|:(?P<colons>{_WORD}):"
    r"|(?<!\{)\{(?P<braces>\w[\w/-]{0,39})\}"
    rf"|\[(?P<brackets>{_WORD})\]|<(?P<angles>{_WORD})>"
    r"""|(?i:<img [^<>]{0,200}?src=["']?(?P<file>[^"'<>]{1,200}?)["']?(?: \w+=[^<>]{0,200})? ?/?>)"""
    r"|!\[[^\]]{0,80}\]\((?P<link>[^()]{1,200})\)"
)
_RINGED = dict(zip(map(str, range(1, 11)), "①②③④⑤⑥⑦⑧⑨⑩", strict=True))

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
    for line in _mark_tags("\n".join(map(_mark_stars, _lines(clean(text))))).split("\n"):
        runs: list[Span] = []
        for piece in re.split("([\x01-\x04])", line.strip()):
            if len(piece) == 1 and piece <= "\x04":
                style = "b" if piece in _EDGES["b"] else "i"
                depth[style] += 1 if piece == _EDGES[style][0] else -1
                continue
            for run in _with_icons(piece, icon_for):
                run["text"] = _ENTITY.sub(_character, run["text"])
                if depth["b"]:
                    run["bold"] = True
                if depth["i"]:
                    run["italic"] = True
                runs.append(run)
        if runs:
            paragraphs.append(runs)
    return paragraphs


def starred(text: str) -> str:
    """With stars for its <b>, <i> and <u>, as one would type it, if that reads the same."""
    typed = re.sub("</?[iu]>", "*", re.sub("</?b>", "**", text))
    return typed if parse(typed, lambda _: "") == parse(text, lambda _: "") else text


def unknown_icons(paragraphs: list[list[Span]]) -> list[str]:
    """What was surely meant as an icon, but named none and was left as typed."""
    return [
        found[0]
        for runs in paragraphs
        for run in runs
        for found in _ICON.finditer(run["text"])
        if found.lastgroup not in ("colons", "angles", "brackets") or (found["brackets"] or "").islower()
    ]


def _lines(text: str) -> list[str]:
    """With lists and paragraphs each on their own lines, and without what is struck out."""
    text = _STRUCK.sub(lambda found: " " * bool((found[1] or found[3]) and found[4] not in ".,;:!?)"), text)
    text = _SMALL.sub(lambda found: raised(found[2], 1 if found[1].lower() == "sup" else -1), text)
    text = _BLOCK.sub("\n", _DRESS.sub("", _LIST.sub(_listed, text)))
    lines = []
    for is_item, alike in groupby(text.split("\n"), lambda line: bool(_BULLET.match(line))):
        group = list(alike)
        lines += [_BULLET.sub("• ", line, count=1) for line in group] if is_item and group[1:] else group
    return lines


def _listed(found: re.Match[str]) -> str:
    numbers = count(1)
    items = _ITEM.sub(lambda _: f"\n{next(numbers)}. " if found[1] in "oO" else "\n• ", found[2])
    return re.sub("(?i)</li>", "", items) + "\n"


def _character(entity: re.Match[str]) -> str:
    if entity[0][1] != "#" and entity[0][1:] not in html5:
        return entity[0]
    return _BREAK.sub(" ", _UNSEEN.sub("", html.unescape(entity[0]))).replace("\n", " ")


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
    marked = _mark_pairs(line, marks)
    return _UNDERSCORES.sub(lambda found: found[2].join(_EDGES["b" if found[1] == "__" else "i"]), marked)


def _mark_tags(text: str) -> str:
    """One spelling at a time, so that an underline within italic does not end it."""
    for spelling, style in _TAGS.items():
        marks = [
            _Mark(*tag.span(), style, not (tag[1] or tag[3]), bool(tag[1] or tag[3]))
            for tag in _TAG.finditer(text)
            if (tag[2] or tag[4]).lower() == spelling
        ]
        text = _mark_pairs(text, marks)
    return text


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
        searched = found.start() + 1
        if span := _icon(found, icon_for):
            runs += [{"text": text[done : found.start()]}, span]
            done = searched = found.end()
    return [run for run in (*runs, Span(text=text[done:])) if run["text"]]


def _icon(found: re.Match[str], icon_for: Callable[[str], str]) -> Span | None:
    form = found.lastgroup or ""
    word = PurePosixPath(found[form]).stem if form in ("file", "link") else found[form]
    may_be_keyword = form in ("brackets", "angles") and not word.islower()
    icon = icon_for(found[form]) or icon_for(word if may_be_keyword else word.lower())
    if not icon:
        return {"text": _RINGED[word]} if form == "braces" and word in _RINGED else None
    # "[Action]" is a keyword, though we have an icon for actions. "[Fire]" is that icon's own name.
    is_keyword = may_be_keyword and icon == mark_for(word) != word.lower()
    return None if is_keyword else {"text": word.lower(), "icon": icon}
