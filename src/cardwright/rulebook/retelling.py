"""A rulebook's lines for the rules page or a card, less what only the screen needs."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardwright.rulebook.problems import Report
from cardwright.rulebook.reading.outline import Entry, outline

_QUOTED = r'["“„«][^"“”«»]*["”“»]'
_SAY = rf"say\s*{_QUOTED}(?=\s*(?:[;.]|$))"
_FOR_THE_SCREEN = re.compile(
    rf"(?i),\s*(?:asking|saying)\s*{_QUOTED}|,\s*(?:not shown|shown only when used)\b"
    rf"|(?:;|,? and)\s+{_SAY}|^{_SAY}[;.]?\s*"
)
_ONLY_SAYS = re.compile(rf"(?i)(?:if|otherwise)\b[^;]*?\b{_SAY}\.?")
_RULING = re.compile(rf"(?i)\bruling\s*:?\s*({_QUOTED})")
_BLANK = re.compile(r"\{([^{}]*)\}")


class Told(NamedTuple):
    words: str  # with no mark at the end, unless it is the designer's own ! or ?
    number: int  # of its line
    under: list["Told"]


def retold(entries: list[Entry]) -> list[Told]:
    told: list[Told] = []
    for entry in reversed(entries):
        words, under = _FOR_THE_SCREEN.sub("", entry.line.text), retold(entry.under)
        is_idle = not words or (not under if entry.under else _ONLY_SAYS.fullmatch(words))
        is_a_test = re.match(r"(?i)(if|otherwise|for e)", words)
        leads_on = told and told[-1].words.lower().startswith("otherwise")
        if words and (leads_on or not (is_idle and is_a_test)):
            words = _RULING.sub(lambda found: f"Ruling: {found[1][1:-1]}", words)
            words = _BLANK.sub(r"(\1)", words).rstrip(" .,:;")
            nothing = ", nothing happens" if is_idle and is_a_test and entry.under else ""
            told.append(Told(words + nothing, entry.line.number, under))
    return told[::-1]


@lru_cache(maxsize=4096)
def card_text(cell: str) -> str:
    """A Does cell. Lines that are indented once get a bullet, and brackets stand for deeper ones."""
    lines = []
    for each in retold(outline(cell, Report())):
        lines.append(f"{capital(each.words)}:" if each.under else sentence(each.words))
        lines += [f"• {sentence(in_a_line([step]))}" for step in each.under]
    return "\n".join(lines)


def in_a_line(lines: list[Told]) -> str:
    return "; ".join(f"{words} ({in_a_line(under)})" if under else words for words, _, under in lines)


def sentence(words: str) -> str:
    return capital(words) + "." * (words[-1:] not in "!?")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
