"""Reads one line by Lark's table for the grammar.

Any word may be a keyword, a name or part of a longer phrase, so words become terminals as the table asks
for them. The longest reading is tried first and the next only if that leads nowhere: one line, one reading.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardwright.rulebook.limits import DEEPEST_PHRASE
from cardwright.rulebook.problems import Mistake, Problem
from cardwright.rulebook.reading.free_text import ENDS
from cardwright.rulebook.reading.grammar import Reduction, grammar
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.words import Key, Vocabulary, Word, key_of

NAMES = ("ACTION", "FLAG", "MARK", "NAME")
END = "$END"
_LAST_RESORT = "_LISTED"  # "and" joins amounts only in a line that has no other reading
_MOST_TRIES = 4_000
_MOST_KEPT = 10_000  # lines

Stack: TypeAlias = tuple[int, "Phrase | None", "Stack | None"]


@dataclass(slots=True, eq=False)
class Phrase:
    """A rule of the grammar and its parts, or a terminal, whose `kind` is in capitals."""

    kind: str
    parts: list[Phrase]
    entry: Entry
    first: int  # of the line's words
    last: int  # one past
    depth: int = 0

    @property
    def words(self) -> list[Word]:
        return self.entry.words[self.first : self.last]

    @property
    def text(self) -> str:
        words = self.words
        text = self.entry.line.text[words[0].start : words[-1].end] if words else ""
        return text[1:-1] if self.kind == "QUOTED" else text

    @property
    def text_with_article(self) -> str:
        """With any "the" before it, which is no word of the line."""
        start = self.entry.words[self.first - 1].end if self.first else 0
        return self.entry.line.text[start : self.words[-1].end].strip() if self.words else ""

    @property
    def key(self) -> Key:
        return key_of(self.text) if self.kind == "QUOTED" else tuple(word.stem for word in self.words)

    @property
    def number(self) -> int:
        return int(self.entry.words[self.first].stem)

    def part(self, *kinds: str) -> Phrase | None:
        return next((part for part in self.parts if part.kind in kinds), None)

    def walk(self) -> Iterator[Phrase]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def problem(self, message: str) -> Problem:
        words = self.words or self.entry.words
        return Problem(message, self.entry.line, words[0].start, words[-1].end)

    def mistake(self, message: str) -> Mistake:
        return Mistake(self.problem(message))


@dataclass
class Stuck(Exception):
    """No reading got past word `at`. `could_come` are the terminals that would have."""

    entry: Entry
    at: int
    could_come: set[str]


_parsed: dict[tuple[object, ...], Phrase] = {}


def parse(entry: Entry, start: str, names: Vocabulary) -> Phrase:
    """An editor checks at every pause, and most lines and the names in them are then as they were."""
    known = [
        (key, *terminals) for word in entry.words for key, terminals in names.starting(word.stem).items()
    ]
    key = (entry.line, entry.words[0], len(entry.words), start, *known)
    phrase = _parsed.get(key)
    if phrase is None:
        if len(_parsed) >= _MOST_KEPT:
            _parsed.clear()
        phrase = _parsed[key] = _Reading(entry, start, names).read()
    return phrase


def could_follow(entry: Entry, start: str, names: Vocabulary) -> set[str]:
    """The terminals that may come after these words, for an editor to offer."""
    reading = _Reading(entry, start, names, to_the_end=False)
    try:
        reading.read()
    except Stuck as stuck:
        return stuck.could_come if stuck.at == len(entry.words) else set()
    return set()


class _Reading:
    def __init__(self, entry: Entry, start: str, names: Vocabulary, to_the_end: bool = True) -> None:
        self.entry = entry
        self.words = entry.words
        self.stems = [word.stem for word in self.words]
        self.grammar = grammar()
        self.start = start
        self.names = names
        self.to_the_end = to_the_end
        self._known: dict[int, list[tuple[str, int]]] = {}

    def read(self) -> Phrase:
        size = len(self.words)
        open_ways: list[tuple[Stack, int, str, int]] = []
        stack: Stack | None = (self.grammar.starts[self.start], None, None)
        at, furthest, stopped = 0, 0, list[Stack]()
        for _ in range(_MOST_TRIES):
            if stack is not None:
                if at == size and self.to_the_end and (whole := self._take(stack, END, at, at)) and whole[1]:
                    return whole[1]
                if at >= furthest:
                    furthest, stopped = at, [*stopped, stack] if at == furthest else [stack]
                if at < size:
                    ways = [(stack, at, *way) for way in reversed(self._ways(stack[0], at))]
                    open_ways[:0] = [way for way in ways if way[2] == _LAST_RESORT]
                    open_ways += [way for way in ways if way[2] != _LAST_RESORT]
            if not open_ways:
                break
            before, start, terminal, at = open_ways.pop()
            stack = self._take(before, terminal, start, at)
        could_come = {
            terminal
            for each in stopped[:20]
            for terminal in self.grammar.rows[each[0]]
            if terminal.upper() == terminal and self._take(each, terminal, furthest, furthest)
        }
        raise Stuck(self.entry, furthest, could_come)

    def _ways(self, state: int, at: int) -> list[tuple[str, int]]:
        """The terminals that the words from here could be, and where each would end, best first."""
        row = self.grammar.rows[state]
        if at not in self._known:
            self._known[at] = self._matches(at)
        ways = [way for way in self._known[at] if way[0] in row]
        for terminal, ending in ENDS.items():
            if terminal in row and (end := ending(self.words, at, self.names)) > at:
                ways.insert(0 if terminal == "MEANT" else len(ways), (terminal, end))
        return ways

    def _matches(self, at: int) -> list[tuple[str, int]]:
        word, stems, priorities = self.words[at], self.stems, self.grammar.priorities
        if word.kind == "quoted":
            return [("QUOTED", at + 1)]
        ranked = [((False, -at - 1, -2), "INT", at + 1)] if word.kind == "number" else []
        names_first = at > 0 and word.text[0].isupper()
        for key, terminals in self.names.starting(word.stem).items():
            if tuple(stems[at : at + len(key)]) == key:
                end = at + len(key)
                rank = {
                    "ACTION": -12,
                    "MARK": -12,
                    "FLAG": -11 if names_first else 1,
                    "NAME": -10 if names_first else 2,
                }
                ranked += [((False, -end, rank[each]), each, end) for each in terminals if each in rank]
        for skipped in (False, True) if word.stem == "a" and at + 1 < len(stems) else (False,):
            for key, terminals in self.grammar.keywords.starting(stems[at + skipped]).items():
                if end := _end_of(key, stems, at + skipped):
                    late = skipped and len(key) == 1
                    ranked += [((late, -end, -priorities[each]), each, end) for each in terminals]
        return [(terminal, end) for _, terminal, end in sorted(ranked)]

    def _take(self, stack: Stack, terminal: str, first: int, last: int) -> Stack | None:
        """Stacks share their tails, so going back to an earlier one costs nothing."""
        rows = self.grammar.rows
        while (state := rows[stack[0]].get(terminal)) is not None:
            if state >= 0:
                return state, Phrase(terminal, [], self.entry, first, last), stack
            action, below = self.grammar.reductions[~state], stack[2]
            if action.size == 1 and action.passes_through and below is not None:
                phrase = stack[1]
            else:
                phrase, below = self._reduced(stack, action, first)
            state = rows[below[0]][action.origin]
            stack = (state, phrase, below)
            if terminal == END and state == self.grammar.ends[self.start]:
                return stack
        return None

    def _reduced(self, stack: Any, reduction: Reduction, at: int) -> tuple[Phrase, Stack]:
        parts: list[Phrase] = []
        first, last = at, stack[1].last if reduction.size else at
        for _ in range(reduction.size):
            _, part, stack = stack
            first = part.first
            if part.kind in _KEPT or (part.kind[0] != "_" and part.kind.islower()):
                parts.insert(0, part)
            elif part.kind[0] == "_":
                parts[:0] = part.parts
        depth = 1 + max([part.depth for part in parts], default=0)
        if depth > DEEPEST_PHRASE:
            raise Mistake(Problem("This sentence has too many parts. Give some a name.", self.entry.line))
        return Phrase(reduction.kind, parts, self.entry, first, last, depth), stack


_KEPT = {"INT", "QUOTED", "JOINT", *NAMES, *ENDS}


def _end_of(key: Key, stems: list[str], at: int) -> int:
    """Where a keyword ends, if it is here. An "a" in the middle of one may be left out."""
    for index, wanted in enumerate(key):
        at += index > 0 and at < len(stems) and stems[at] == "a"
        if at >= len(stems) or stems[at] != wanted:
            return 0
        at += 1
    return at
