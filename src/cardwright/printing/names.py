"""File names made from users' words, safe on every system and in a web address."""

from __future__ import annotations

import re
import unicodedata

from cardwright.printing.plates import Deck


def slug(words: str, otherwise: str) -> str:
    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().replace("'", "")
    return re.sub(r"[^a-z0-9]+", "-", letters.lower())[:40].strip("-") or otherwise


def deck_slugs(decks: list[Deck]) -> list[str]:
    """A different one for each deck."""
    slugs = [slug(deck.name, "deck") for deck in decks]
    if len(set(slugs)) == len(slugs):
        return slugs
    return [f"{place}-{name}" for place, name in enumerate(slugs, 1)]
