"""Lines, each with those that are indented under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from cardwright.rulebook.limits import DEEPEST, LONGEST_LINE, MOST_LINES
from cardwright.rulebook.problems import Line, Problem, Report
from cardwright.rulebook.reading.words import Word, words_of

_LEAD = re.compile(r"(\s*)(?:[-*•–]\s+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x00"))
_NEWLINE = re.compile(r"\r\n|[\n\r\x0b\u2028\u2029]")
_COMMENTED = re.compile(r'((?:[^"“”«»]|["“«][^"“”«»]*["”»])*?) # ')
_NOTE = re.compile(r"#|note\s*:\s*(.*)", re.IGNORECASE)


@dataclass(eq=False)
class Entry:
    line: Line
    under: list["Entry"] = field(default_factory=list)

    @cached_property
    def words(self) -> list[Word]:
        words = words_of(self.line.text)
        while words and words[-1].stem in (";", ":"):
            words = words[:-1]
        return words

    def between(self, start: int, end: int) -> "Entry":
        """Some of its letters, as a line of their own."""
        part = Entry(self.line)
        words = words_of(self.line.text[start:end])
        part.words = [word._replace(start=word.start + start, end=word.end + start) for word in words]
        return part

    def and_all_under(self) -> Iterator["Entry"]:
        yield self
        for entry in self.under:
            yield from entry.and_all_under()


def outline(text: str, report: Report, row: int = 0, card: str = "") -> list[Entry]:
    """Any deeper indent goes under the line above. A tab is four spaces."""
    top: list[Entry] = []
    open_entries: list[tuple[int, Entry]] = []
    lines = _NEWLINE.split(text.translate(_INVISIBLE))
    if len(lines) > MOST_LINES:
        report.problems.append(Problem(f"It has {len(lines):,} lines, and the limit is {MOST_LINES:,}."))
        return []
    for number, written in enumerate(lines, 1):
        lead = _LEAD.match(written)
        words = written[lead.end() if lead else 0 :].rstrip()
        if " # " in words and (commented := _COMMENTED.match(words[: LONGEST_LINE + 1])):
            words = commented[1].rstrip()
        if lead is None or not words or _NOTE.match(words):
            continue
        line, width = (
            Line(row or number, words[: LONGEST_LINE + 1], card, lead.end()),
            len(lead[1].expandtabs(4)),
        )
        if len(words) > LONGEST_LINE:
            report.problems.append(
                Problem(f"A line can have {LONGEST_LINE:,} letters. Split this one.", line)
            )
            continue
        closed = 0
        while open_entries and open_entries[-1][0] >= width:
            closed = open_entries.pop()[0]
        if closed > width and len(open_entries) > 1:
            above = open_entries[-1][1].line.text
            inside = f'It lines up with no line above it, and was read as part of "{above}".'
            report.warnings.append(Problem(inside, line))
        if len(open_entries) >= DEEPEST:
            report.problems.append(
                Problem(f"Lines can be indented {DEEPEST} deep. Give a part a name.", line)
            )
            continue
        entry = Entry(line)
        if entry.words:
            (open_entries[-1][1].under if open_entries else top).append(entry)
            open_entries.append((width, entry))
    return top


def notes(text: str) -> list[Line]:
    """What is written for people, after "Note:". A line that starts with # is for the designer alone."""
    found = []
    for number, written in enumerate(_NEWLINE.split(text.translate(_INVISIBLE)), 1):
        lead = _LEAD.match(written)
        if lead and (note := _NOTE.match(written, lead.end())) and note[1]:
            found.append(Line(number, note[1].rstrip(), indent=len(lead[1])))
    return found
