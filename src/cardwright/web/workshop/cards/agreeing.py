"""Notes on a card that may print one thing and play another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cardwright.rulebook.reading.words import words_of
from cardwright.sheets.card_list import Origin
from cardwright.sheets.columns import DOES
from cardwright.sheets.grid import brief
from cardwright.sheets.located import located
from cardwright.support.validation import Exact

_MARKUP = re.compile(r"</?\w+>|[*_{}\[\]]")
_JOINING = {"or", "and", "of", "to", "from", "for", "if", "in", "on", "more", "less", "fewer", "time", "then"}


@dataclass(frozen=True)
class Edit(Exact):
    """A number that was typed over."""

    card: str
    column: str
    was: str


def against_does(origin: Origin) -> Iterator[str]:
    """Only amounts of the same thing are compared, since a text may well say more or less than its rule."""
    if not (does := origin.card.cells.get(DOES)):
        return
    played = _amounts(does)
    for place, text in _texts(origin):
        for thing, printed in _amounts(text).items():
            if thing in played and not printed.keys() & played[thing].keys():
                says, means = (brief(next(iter(each.values()))) for each in (printed, played[thing]))
                message = f'The text says "{says}", but Does says "{means}", and that is what is played.'
                yield located(message, [origin.row.number], place)
                break


def left_behind(edit: Edit, origins: Sequence[Origin]) -> Iterator[str]:
    """A text that has a column's old number, and not its new one."""
    for origin in origins:
        if origin.card.name != edit.card:
            continue
        now = origin.card.cells.get(edit.column.lower(), "")
        for place, text in _texts(origin) if _numbers(now) else ():
            if _numbers(edit.was) & _numbers(text) and not _numbers(now) & _numbers(text):
                message = f"{edit.column} went from {edit.was} to {now}, but the text still says {edit.was}."
                yield located(message, [origin.row.number], place)


def _texts(origin: Origin) -> list[tuple[int, str]]:
    return [
        (place, _MARKUP.sub(" ", origin.row.at(place)).replace("\\n", "\n").lower())
        for place, heading in enumerate(origin.headings)
        if heading.role == "text"
    ]


def _numbers(text: str) -> set[int]:
    return {abs(int(word.stem)) for word in words_of(text) if word.kind == "number"}


def _amounts(text: str) -> dict[tuple[str, ...], dict[int, str]]:
    """Each number and its words, by what it counts. "A card" is one, but only to the same verb."""
    found: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    words = words_of(text.lower())
    for at, (amount, thing) in enumerate(pairwise(words)):
        is_number = amount.kind == "number"
        if (is_number or amount.stem == "a") and thing.kind == "word" and thing.stem not in _JOINING:
            number, said = abs(int(amount.stem)) if is_number else 1, f"{amount.text} {thing.text}"
            if at and words[at - 1].kind == "word":
                found[words[at - 1].stem, thing.stem][number] = said
            if is_number:
                found[thing.stem,][number] = said
    return found
