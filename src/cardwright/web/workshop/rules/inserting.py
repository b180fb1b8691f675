"""A recipe put into a designer's rulebook, with their columns and whatever it takes for granted."""

import re
from collections.abc import Mapping
from pathlib import Path

from cardwright.errors import unknown
from cardwright.rulebook.manual.recipes import Chapter, Recipe, chapters, first_steps, skeleton
from cardwright.rulebook.reading.words import key_of
from cardwright.web.workshop.rules.drafting import (
    PIECES,
    TITLE,
    TURN,
    Clash,
    entries_of,
    part_of,
    piece_name,
    with_rules,
)
from cardwright.web.workshop.rules.opening import book_of


def insert(folder: Path, text: str, name: str, title: str, columns: Mapping[str, str], clash: Clash) -> str:
    """The whole rulebook afterwards. `columns` gives the designer's name for each of the recipe's."""
    steps, others = _by_title(first_steps()), _by_title(chapters())
    if not (recipe := steps.get(name) or others.get(name)):
        raise unknown("recipe", name, [*steps, *others])
    own = {**columns, **_own_word(folder, text, columns.get("Suit", "Suit"))}
    addition = re.sub(r"\w+", lambda word: own.get(word[0], word[0]), recipe.rules)
    text = with_rules(with_rules(text, _heading(title), "keep"), addition, clash)
    if name in others and (missing := _missing_rules(text, addition)):
        text = with_rules(text, missing, "keep")
    return _with_pieces(folder, text, addition)


def _own_word(folder: Path, text: str, column: str) -> dict[str, str]:
    """What stands for the guide's "Something": the last word in that column."""
    book = book_of(folder, text)
    words = next((each.words for each in book.sheet.columns if each.name == column), [])
    if not words:
        return {}
    word = book.words.texts[words[-1]]
    return {"Something": word if word.isalpha() else f'"{word}"'}


def _by_title(book: list[Chapter]) -> dict[str, Recipe]:
    return {recipe.title: recipe for chapter in book for recipe in chapter.recipes}


def _heading(title: str) -> str:
    first, version = skeleton().rules.split("\n")[:2]
    return f"{' '.join(title.replace('#', ' ').split()) or 'My game'},{first.partition(',')[2]}\n{version}\n"


def _missing_rules(text: str, addition: str) -> str:
    """The skeleton's, unless the designer has written a turn, and so has a game of their own."""
    added = {entry.line.text for each in entries_of(addition) for entry in each.and_all_under()}
    have = entries_of(text)
    if any(
        entry.line.text not in added
        for each in have
        if part_of(each) == TURN
        for entry in each.and_all_under()
    ):
        return ""
    parts = {TITLE, PIECES, *map(part_of, have)}
    blocks = skeleton().rules.split("\n\n")
    return "\n".join(block for block in blocks if part_of(entries_of(block)[0]) not in parts)


def _with_pieces(folder: Path, text: str, addition: str) -> str:
    """Those of the skeleton that it names, and those that a step needs, as "draw" does a deck."""

    def declaring(chosen: list[str]) -> str:
        return with_rules(text, "".join(chosen), "keep")

    def mistakes(chosen: list[str]) -> int:
        return len(book_of(folder, declaring(chosen)).report.problems)

    words = set(key_of(addition))
    pieces = {
        f"{holder.line.text}\n  {piece.line.text}\n": piece_name(piece)[0] in words
        for holder in entries_of(skeleton().rules)
        if part_of(holder) == PIECES
        for piece in holder.under
    }
    kept = list(pieces)
    for piece in [piece for piece, is_named in pieces.items() if not is_named]:
        without = [each for each in kept if each != piece]
        kept = without if mistakes(without) <= mistakes(kept) else kept
    return declaring(kept)
