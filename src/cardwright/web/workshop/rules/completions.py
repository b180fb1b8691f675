"""What could be typed next: the grammar's words and the game's names, the likeliest first."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.names import Tracked
from cardwright.rulebook.checker.pieces import LOOKS, OWNERS
from cardwright.rulebook.interpreter.layout import TABLE, Piece
from cardwright.rulebook.limits import LONGEST_LINE
from cardwright.rulebook.manual.recipes import chapters
from cardwright.rulebook.problems import Line, Mistake
from cardwright.rulebook.reading.front import heading_kind
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import NAMES, could_follow
from cardwright.rulebook.reading.understanding import understand
from cardwright.rulebook.reading.words import Vocabulary, words_of
from cardwright.rulebook.retelling import capital
from cardwright.web.workshop.rules.drafting import entries_of
from cardwright.web.workshop.rules.names import headers_in, names_in
from cardwright.web.workshop.rules.opening import recent_book

MOST = 40
_LONGEST_PHRASE = 6  # words that may be half typed
_CARET = "caret"
_IN_PROSE = re.compile(r"(?i)^note\s*:|(^| )#")
_IN_OWN_WORDS = {
    "INT": "a number",
    "QUOTED": "words in quotes",
    "LABEL": "your own words for the button",
    "TITLE": "the game's name",
    "NEW": "a name of your own",
    "NICKNAME": "a name of your own",
    "NEW_ACTION": "a name for the action",
}
_WANTED_AFTER = {  # the kinds of name that most often follow a word
    **dict.fromkeys(["its", "whose", "highest", "lowest", "total", "same"], ("column", "number")),
    **dict.fromkeys(["your", "their", "'s"], ("place", "number")),
    **dict.fromkeys(["to", "from", "into", "of", "fill", "shuffle"], ("place",)),
    **dict.fromkeys(["0", "gain", "lose", "pay", "set", "most", "in"], ("number", "place")),
}
_HEADINGS = {"table has": "the table has", "game ends": "the game ends"}  # the grammar does without "the"


class Completion(NamedTuple):
    text: str
    typed: str  # what it takes the place of, just before the caret
    kind: str  # of name, or "" for a word of the language
    example: str


def complete(folder: Path, rules: str, before: str, in_cell: bool) -> dict[str, Any]:
    """`before` is the rulebook or the cell, up to the caret. `rules` only gives the names."""
    above, _, written = before.rpartition("\n")
    typed = written.lstrip()
    if len(typed) > LONGEST_LINE or _IN_PROSE.search(typed) or typed.count('"') % 2:
        return {"completions": [], "hints": []}
    book = recent_book(folder, rules)
    names = book.names.vocabulary
    start = _start_of(f"{above}\n{written.removesuffix(typed)}{_CARET}", in_cell, names)
    found: dict[str, tuple[float, Completion]] = {}
    hints: list[str] = []
    for cut in _cuts(typed):
        head, tail = typed[:cut], typed[cut:]
        terminals = _after(head, start, names)
        hints += [] if tail else _hints(terminals, at_start=not head)
        for text, kind in _fitting(terminals, tail, book, is_heading=not head and start == "heading"):
            previous = _stems(head)[-1] if head else start
            example = "" if kind else _example_of(text, previous if head else "")
            shown = capital(text) if not head and start in ("heading", "option") else text
            merit = _name_merit(text, kind, previous, book) if kind else _phrase_merit(text, previous)
            merit += 200 * bool(kind and head and tail[:1].isupper()) + 400 * (" " in tail.strip())
            found.setdefault(text.casefold(), (merit, Completion(shown, tail, kind, example)))
    ranked = sorted(found.values(), key=lambda pair: -pair[0])[:MOST]
    return {"completions": [each._asdict() for _, each in ranked], "hints": list(dict.fromkeys(hints))}


def _start_of(text: str, in_cell: bool, names: Vocabulary) -> str:
    """Which of the grammar's starts reads the last line. That depends on each line that it lies under."""
    entries = entries_of(text)
    if not entries:
        return "line"
    entry, is_first = entries[-1], len(entries) == 1 and not entries[0].under
    start = "line" if in_cell else "title" if is_first else "heading"
    while entry.under:
        is_owner = start == "heading" and heading_kind(entry) in OWNERS
        start = "piece" if is_owner else "option" if _offers_options(entry, start, names) else "line"
        entry = entry.under[-1]
    return start


def _offers_options(entry: Entry, start: str, names: Vocabulary) -> bool:
    try:
        return any(part.kind in ("choose", "react") for part in understand(entry, start, names).walk())
    except Mistake:
        return any(word.stem in ("choose", "react") for word in entry.words) and start != "option"


def _cuts(typed: str) -> list[int]:
    """Where the phrase that is being typed may have begun, the longest first."""
    starts = [found.start() for found in re.finditer(r"[^\s,;:()]+", typed)][-_LONGEST_PHRASE:]
    return starts + [len(typed)] * (not typed or typed[-1] in " (")


def _after(head: str, start: str, names: Vocabulary) -> set[str]:
    try:
        return could_follow(Entry(Line(1, head)).between(0, len(head)), start, names)
    except Mistake:
        return set()


def _hints(terminals: set[str], at_start: bool) -> list[str]:
    """Wherever a name can stand, so can one in quotes, and a line seldom starts with a number."""
    unlikely = {"QUOTED", "INT"} if at_start else {"QUOTED"} if "NAME" in terminals else set()
    return [words for terminal, words in _IN_OWN_WORDS.items() if terminal in terminals - unlikely]


def _fitting(terminals: set[str], tail: str, book: Book, is_heading: bool) -> Iterator[tuple[str, str]]:
    """Each with its kind of name. A Discard pile is not offered as Discard too."""
    kinds, wanted = names_in(book), tail.casefold()
    for terminal in sorted(terminals):
        if terminal in NAMES:
            for text in book.names.vocabulary.spelled.get(terminal, {}).values():
                is_short = kinds.get(text) == "place" and any(f"{text} {look}" in kinds for look in LOOKS)
                if text.casefold().startswith(wanted) and text != tail and not is_short:
                    yield text, kinds.get(text, "")
        for phrase in grammar().phrases.get(terminal, []):
            text = _HEADINGS.get(phrase, phrase) if is_heading else phrase
            if (
                phrase[0].isalnum()
                and wanted != text
                and (text.startswith(wanted) or phrase.startswith(wanted))
            ):
                yield text, ""


def _name_merit(name: str, kind: str, previous: str, book: Book) -> float:
    wanted = _WANTED_AFTER.get(previous, ())
    if kind not in wanted or name in headers_in(book).values():
        return {"card": 0.2, "word": 0.3, "action": 9}.get(kind, 0.9)
    named = next(book.names.declared(name), None)
    piece = named.piece if isinstance(named, Tracked) else named
    is_the_tables = isinstance(piece, Piece) and piece.owner == TABLE
    is_owned = previous in ("your", "their", "'s", "0", "gain", "lose", "pay")
    return 100 - wanted.index(kind) - 5 * (is_the_tables == is_owned)


def _phrase_merit(phrase: str, previous: str) -> float:
    """By how often the recipes and the reference go on that way."""
    stems = [previous, *_stems(phrase)[1:]]
    return min(90, *(_pairs()[pair] for pair in pairwise(stems))) / math.sqrt(len(stems))


def _stems(text: str) -> list[str]:
    """After a blank that stands for the line's start, and with every number as 0."""
    return ["", *("0" if word.kind == "number" else word.stem for word in words_of(text))]


@cache
def _pairs() -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for chapter in chapters():
        for top in entries_of("".join(recipe.rules for recipe in chapter.recipes)):
            for entry in top.and_all_under():
                start = "heading" if entry is top else "piece" if heading_kind(top) in OWNERS else "line"
                counts.update(pairwise([start, *_stems(entry.line.text)[1:]]))
    for example in grammar().examples:
        counts.update(pairwise(_stems(example)))
    return counts


@lru_cache(maxsize=4096)
def _example_of(phrase: str, previous: str) -> str:
    """The reference's first that has it after the same word, or else at the start of a line."""
    words = " ".join([previous or "^", *_stems(phrase)[1:], ""])
    return next((example for stems, example in _examples().items() if f" {words}" in stems), "")


@cache
def _examples() -> dict[str, str]:
    return {f" ^{' '.join(_stems(example))} ": example for example in grammar().examples}
