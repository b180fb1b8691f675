"""What could be typed next: the grammar's words and the game's names, the likeliest first."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.rulebook.checker.pieces import OWNERS
from cardwright.rulebook.limits import LONGEST_LINE
from cardwright.rulebook.manual.recipes import chapters
from cardwright.rulebook.problems import Line, Mistake
from cardwright.rulebook.reading.front import heading_kind
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import NAMES, could_follow
from cardwright.rulebook.reading.understanding import understand
from cardwright.rulebook.reading.words import Vocabulary, key_of, words_of
from cardwright.web.workshop.rules.drafting import entries_of
from cardwright.web.workshop.rules.names import names_in
from cardwright.web.workshop.rules.opening import book_of

MOST = 40
_LONGEST_PHRASE = 6  # words that may be half typed
_CARET = "caret"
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
_HEADINGS = {  # as people write them, since the grammar does without "the" and capitals
    "table has": "The table has",
    "game ends": "The game ends",
}


class Completion(NamedTuple):
    text: str
    typed: str  # what it takes the place of, just before the caret
    kind: str  # of name, or "" for a word of the language
    example: str = ""


def complete(folder: Path, rules: str, before: str, in_cell: bool) -> dict[str, Any]:
    """`before` is the rulebook or the cell, up to the caret. `rules` only gives the names."""
    above, _, written = before.rpartition("\n")
    typed = written.lstrip()
    if len(typed) > LONGEST_LINE or re.search(r'(?i)^note\s*:|(^| )#|^[^"]*("[^"]*"[^"]*)*"[^"]*$', typed):
        return {"completions": [], "hints": []}
    book = book_of(folder, rules)
    vocabulary, kinds = book.names.vocabulary, names_in(book)
    start = _start_of(f"{above}\n{written[: len(written) - len(typed)]}{_CARET}", in_cell, vocabulary)
    found: dict[str, tuple[float, Completion]] = {}
    hints: list[str] = []
    for cut in _cuts(typed):
        head, tail = typed[:cut], typed[cut:]
        terminals = _after(head, start, vocabulary)
        hints += [words for each, words in _IN_OWN_WORDS.items() if each in terminals and not tail]
        for each in _fitting(terminals, tail, vocabulary, kinds):
            if not head and start in ("heading", "option"):
                each = each._replace(text=_HEADINGS.get(each.text, each.text[0].upper() + each.text[1:]))
            found.setdefault(each.text.casefold(), (_merit(each, head, start), each))
    ranked = [each for _, each in sorted(found.values(), key=lambda pair: (-pair[0], pair[1].text))[:MOST]]
    shown = [each._replace(example="" if each.kind else _example_of(each.text))._asdict() for each in ranked]
    return {"completions": shown, "hints": list(dict.fromkeys(hints))}


def _start_of(text: str, in_cell: bool, names: Vocabulary) -> str:
    """Which of the grammar's starts reads the last line. That depends on each line that it lies under."""
    entries = entries_of(text)
    if not entries:
        return "line"
    start, entry = (
        "line" if in_cell else "heading" if entries[1:] or entries[0].under else "title",
        entries[-1],
    )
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


def _fitting(
    terminals: set[str], tail: str, names: Vocabulary, kinds: dict[str, str]
) -> Iterator[Completion]:
    wanted = tail.casefold()
    for terminal in sorted(terminals):
        is_name = terminal in NAMES
        for text in (
            names.spelled.get(terminal, {}).values() if is_name else grammar().phrases.get(terminal, [])
        ):
            spelled = [text.casefold(), _HEADINGS.get(text, "").casefold()]
            if text[0].isalnum() and wanted not in spelled[:1] and any(s.startswith(wanted) for s in spelled):
                yield Completion(text, tail, kinds.get(text, ""))


def _merit(completion: Completion, head: str, start: str) -> float:
    """By how often our own rulebooks go on that way. What continues more of the typing comes first."""
    previous = _stems(head)[-1] if head.strip() else start
    typed = 1000 * completion.typed.count(" ")
    if completion.kind:
        wanted = _WANTED_AFTER.get(previous, ())
        usual = {"card": 0.2, "word": 0.3, "action": 9}.get(completion.kind, 2)
        capital = 200 * (bool(head) and completion.typed[:1].isupper())
        return typed + capital + (100 - wanted.index(completion.kind) if completion.kind in wanted else usual)
    stems = [previous, *_stems(completion.text)[1:]]
    return typed + min(99, *(_pairs()[pair] for pair in pairwise(stems)), 99) / len(stems) ** 0.5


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


@cache
def _example_of(phrase: str) -> str:
    """The reference's first that starts with it, or else its shortest that has it."""
    words = f" {' '.join(key_of(phrase))} "
    spelled = {example: f" {' '.join(key_of(example))} " for example in grammar().examples}
    having = [example for example, stems in spelled.items() if words in stems and words != stems]
    starting = [example for example in having if spelled[example].startswith(words)]
    return "" if len(phrase) < 3 else next(iter(starting), min(having, key=len, default=""))
