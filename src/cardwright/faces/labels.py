"""How a column with no role is shown: under what label, and whether as a figure or as prose."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cardwright.engine.card import Card

_PROSE_LETTERS, _PROSE_WORDS = 50, 8
_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2}|\d)")


@lru_cache(maxsize=1024)
def label_for(header: str) -> str:
    """A header written for a program, such as buyCost or bonus1_type, as words. Any other as it is."""
    if " " in header or not re.search(r"[^\W_]_+[^\W_]|^[a-z]{2,}[A-Z]", header):
        return header
    words = " ".join(word if word.isupper() else word.lower() for word in _JOINT.split(header) if word)
    return words[0].upper() + words[1:]


def prose_columns(cards: Iterable[Card]) -> set[str]:
    """The headers of the figures that are sentences on some card."""
    return {
        header
        for card in cards
        for header, value in card.figures.items()
        if len(value) >= _PROSE_LETTERS and (len(value.split()) >= _PROSE_WORDS or "。" in value)
    }
