"""The checker's advice as edits, which a designer can make in one press."""

import re
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.problems import Problem
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.words import key_of, stem, words_of
from cardwright.rulebook.retelling import capital
from cardwright.web.workshop.rules.drafting import with_rules
from cardwright.web.workshop.rules.places import Place, Places
from cardwright.web.workshop.rules.renaming import name_at, with_new_names

_NEW_PIECES = {
    "a number that each player has": "Each player has\n  {}, starting at 0",
    "a row that each player has": "Each player has\n  a {}, in a row",
    "a row on the table": "The table has\n  a {}, in a row",
}
_UNKNOWN_NAME = re.compile(r'is understood, but (nothing is called|not) "')
_OWN_NAME_MEANT = re.compile(r'Did you mean "[^a-z]')
_MISSING_LINE = re.compile(r'[Aa]dd (?:the|a) line (?:such as )?"((?:Rulebook|Players form) [^"]+)"')
_ENDINGS = r'"(face down|face up|in a row|as a hand|starting at 0)"'


class Fix(NamedTuple):
    """From line `line` of the rulebook, or of a row's Does cell, `remove` lines give way to `lines`."""

    label: str
    row: int
    line: int
    remove: int
    lines: list[str]


def fixes_for(problem: Problem, text: str, book: Book, places: Places) -> Iterator[Fix]:
    message = problem.message
    if problem.line is not None and _UNKNOWN_NAME.search(message) and not _OWN_NAME_MEANT.search(message):
        problem = with_new_names(problem, text, book)
    if problem.line is not None:
        place = places.of(problem.line)
        lines = (places.cell(place.row) if place.row else text).split("\n")
        yield from _of_one_line(problem, place, lines[: place.line])
    if problem.line is not None and _UNKNOWN_NAME.search(message):
        yield from _new_pieces(problem.line.text[: problem.start], problem.line.text[problem.start :], text)
    elif line := _MISSING_LINE.search(message):
        yield _adding(f'Add "{line[1]}"', text, line[1])
    elif under := re.search(r'Add "([^"]+)", with "([^"]+)" indented under it', message):
        yield _adding(f'Add "{under[2]}"', text, f"{under[1]}\n  {under[2]}")


def _of_one_line(problem: Problem, place: Place, so_far: list[str]) -> Iterator[Fix]:
    assert problem.line is not None
    written, words, message = so_far[-1], problem.line.text, problem.message

    def reworded(label: str, new: str) -> Fix:
        return Fix(label, *place, 1, [written.replace(words, new, 1)])

    if words not in written:  # it has letters that the checker passes over
        return
    indent = written[: len(written) - len(written.lstrip())]
    for label, text in problem.rewordings:
        first, *under = text.split("\n")
        lines = [written.replace(words, first, 1), *(indent + each for each in under)]
        yield Fix(f'Change to "{label}"', *place, 1, lines)
    guess = re.search(r'Did you mean "(.+?)"\?', message)
    if guess and all(key_of(each.label) != key_of(guess[1]) for each in problem.rewordings):
        typed = [word for word in words_of(words) if word.start >= problem.start][: guess[1].count(" ") + 1]
        meant = guess[1].lower() if not problem.start and words[0].islower() else guess[1]
        yield reworded(f'Change to "{meant}"', words[: problem.start] + meant + words[typed[-1].end :])
    elif message.startswith("Say how the cards of"):
        for ending in re.findall(_ENDINGS, message):
            yield reworded(f'Add "{ending}"', f"{words.rstrip('.,;')}, {ending}")
    elif message == "Take the indent off this line.":
        yield Fix("Take the indent off", *place, 1, [written.lstrip()])
    elif parent := re.match(r'This is indented under "(.*)", which takes no lines', message):
        above = next((each for each in reversed(so_far[:-1]) if parent[1] in each), None)
        if above is not None:
            indent = above[: len(above) - len(above.lstrip())]
            yield Fix("Line it up", *place, 1, [indent + written.lstrip()])


def _new_pieces(before: str, rest: str, text: str) -> Iterator[Fix]:
    """The word before a name tells what it might be."""
    name, (*_, last) = name_at(rest), words_of(before)
    if name is None or grammar().keywords.starting(stem(name[0])) or last.stem in ("its", "whose"):
        return
    is_counted = last.kind == "number" or last.stem in ("gain", "lose", "pay", "most")
    if name[0].islower() and not (is_counted or last.stem in ("your", "their", "to", "from")):
        return
    for what, piece in _NEW_PIECES.items():
        if "number" in what if is_counted else not ("table" in what and last.stem in ("your", "their")):
            yield _adding(f"Add {capital(name[0])}, {what}", text, piece.format(capital(name[0])))


def _shared(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(bool, map(eq, one, other))))


def _adding(label: str, text: str, addition: str) -> Fix:
    old, new = text.split("\n"), with_rules(text, addition, "keep").split("\n")
    first = _shared(old, new)
    last = _shared(old[first:][::-1], new[first:][::-1])
    return Fix(label, 0, first + 1, len(old) - first - last, new[first : len(new) - last])
