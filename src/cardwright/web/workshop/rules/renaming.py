"""What an unknown name may have become: a renamed card or column is one that no rule speaks of."""

import re
from difflib import get_close_matches

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.problems import Problem
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.words import JOINING_WORDS, in_number_of, key_of, stem
from cardwright.web.workshop.rules.names import columns_in

_MOST_OFFERED = 2
_BEFORE_A_CARD = ("a", "each", "every", "of", "no", "another", "any", "all", "is")
_BEFORE_A_COLUMN = ("its", "'s", "whose", "same", "different")
_BEFORE_A_PIECE = ("to", "from", "in", "into", "onto", "your", "their", "gain", "lose", "pay")


def name_at(text: str) -> re.Match[str] | None:
    """The checker stops at the first word of "Victory Points". "And Tea" and "more Gems" are no names."""
    name = re.match(r"([\w-]+)( (?![a-z\d])[\w-]+)*", text)
    if name is None or name[1].lower() in JOINING_WORDS:
        return None
    return None if name[1].islower() and grammar().keywords.starting(stem(name[1])) else name


def with_new_names(problem: Problem, rules: str, book: Book) -> Problem:
    assert problem.line is not None
    name, before = name_at(problem.line.text[problem.start :]), key_of(problem.line.text[: problem.start])
    if (
        problem.rewordings
        or name is None
        or not before
        or name[0].islower()
        or grammar().keywords.starting(stem(name[0]))
    ):
        return problem
    spoken = f" {' '.join(key_of(rules))} "

    def likest(names: list[str], cutoff: float = 0.0) -> list[str]:
        unspoken = [each for each in names if f" {' '.join(key_of(each))} " not in spoken]
        return get_close_matches(name[0], unspoken, _MOST_OFFERED, cutoff)

    if before[-1] in _BEFORE_A_CARD or before[-1].isdecimal():
        # Of so many, one that is nothing like it is no help, unless its text is now read by no rule.
        unread = [card.key for card in book.sheet.cards if card.text and not card.cells.get(DOES)]
        cards = likest(book.words.texts[1:], 0.5) or likest(unread if before[-1].isalpha() else [])
        offers = [in_number_of(name[0], each) for each in cards]
    elif before[-1] in _BEFORE_A_PIECE and before[-2:] != ("equal", "to"):
        offers = []
    else:
        takes_words = before[-1] in _BEFORE_A_COLUMN and "equal" not in before[-4:]
        # A column whose words the rules use was not needed by name before, either.
        idle = [each.name for each in book.sheet.columns if book.words_used.isdisjoint(each.words)]
        columns = columns_in(book)
        offers = likest(
            columns["number"] + [each for each in columns["word"][:-1] if takes_words and each in idle]
        )
    for meant in offers:
        problem = problem.offering(meant, end=problem.start + name.end())
    return problem
