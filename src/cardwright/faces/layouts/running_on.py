"""Splits long text between a card's two faces.

Paper and screen must split it at the same word, so neither can be asked to measure. This estimate is made for
a size well above the smallest, and the shrinking that every box does takes up its error.
"""

import math
import re
import unicodedata
from collections.abc import Iterator

from cardwright.faces.markup import Span
from cardwright.faces.sides import Paragraphs, Piece, plain

CONTINUED: Span = {"text": "continued on the back", "icon": "turn"}
_COMFORTABLE = 0.9  # of the box's own size
_LETTER, _LINE, _GAP = 0.5, 1.2, 0.35  # in ems
_WORD = re.compile(r"[^\s。！？]*[\s。！？]*")
_SENTENCE_END = re.compile(r"[.!?。！？؟][\"”»')]*\s*$")

_Word = tuple[int, Span]  # with the number of its paragraph


def split(text: Paragraphs, box: Piece) -> tuple[Paragraphs, Paragraphs] | None:
    """What stays in the box that shows the text, and what goes to the back. None if all of the box fits."""
    size = _COMFORTABLE * box["size"]
    width, height = max(box["width"] / size, 1), box["height"] / size
    shown = [runs for block in box["blocks"] for runs in block.get("paragraphs", ())]
    chips = sum(len(each["label"]) + 6 for block in box["blocks"] for each in block.get("figures", ()))
    height -= 1.6 * math.ceil(chips * _LETTER / width)
    if _height(shown, width) <= height:
        return None
    words = list(_words(text))
    fitting = 0
    while fitting < len(words) and _height(_joined(words[: fitting + 1]), width) <= height:
        fitting += 1
    ends = (
        at
        for at in range(fitting, fitting // 2, -1)
        if at == len(words)
        or words[at][0] != words[at - 1][0]
        or _SENTENCE_END.search(words[at - 1][1]["text"])
    )
    at = next(ends, max(fitting, 1))
    return _joined(words[:at]), _joined(words[at:])


def _words(text: Paragraphs) -> Iterator[_Word]:
    for number, runs in enumerate(text):
        for run in runs:
            for word in [run["text"]] if "icon" in run else filter(None, _WORD.findall(run["text"])):
                yield number, {**run, "text": word}


def _joined(words: list[_Word]) -> Paragraphs:
    paragraphs: dict[int, list[Span]] = {}
    for number, word in words:
        runs = paragraphs.setdefault(number, [])
        if runs and "icon" not in word and {**runs[-1], "text": ""} == {**word, "text": ""}:
            runs[-1]["text"] += word["text"]
        else:
            runs.append(word.copy())
    return list(paragraphs.values())


def _height(paragraphs: Paragraphs, width: float) -> float:
    lines = (math.ceil(_width(runs) / (0.92 * width)) for runs in paragraphs)  # few lines are full
    return sum(count * _LINE + _GAP for count in lines) - _GAP


def _width(runs: list[Span]) -> float:
    words = plain([[run for run in runs if "icon" not in run]])
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return (len(words) - wide) * _LETTER + wide + sum("icon" in run for run in runs)
