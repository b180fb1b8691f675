"""The card sheet as rules see it: columns of numbers, of words, or of yes and no."""

from collections import Counter
from dataclasses import dataclass, field

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.rulebook.limits import LARGEST_NUMBER, LONGEST_NAME
from cardwright.rulebook.reading.words import Key, key_of

DOES = "does"
_YES, _NO = {"yes", "y", "x", "true", "✓", "✔"}, {"", "no", "n", "false"}


class Words:
    """Every word that a game can hold, numbered from 1. Spellings that read alike are one word."""

    def __init__(self) -> None:
        self.texts = [""]
        self._numbers: dict[Key, int] = {(): 0}
        self._met: dict[str, int] = {}

    def number(self, text: str) -> int:
        if text not in self._met:
            self._met[text] = self._numbers.setdefault(key_of(text), len(self.texts))
            if self._met[text] == len(self.texts):
                self.texts.append(text)
        return self._met[text]


@dataclass(eq=False)
class SheetColumn:
    name: str
    values: list[int]  # by card
    words: list[int] = field(default_factory=list)  # each once; a column of numbers has none
    is_flag: bool = False
    odd_cell: str = ""  # where the first cell is that is no number
    ranks: dict[int, int] = field(default_factory=dict)  # of its words, once a rule puts them in order


class Sheet:
    def __init__(self, cards: list[Card], words: Words) -> None:
        self.cards = cards
        self.words = words
        names = [words.number(card.key) for card in cards]
        self.names = SheetColumn("Name", names, list(dict.fromkeys(names)))
        self.columns = [self.names]
        self.descriptions = [[name] for name in names]  # by card: each word that picks it out
        for header in dict.fromkeys(header for card in cards for header in card.cells):
            cells = [card.cells.get(header, "").strip() for card in cards]
            if header not in (DOES, "name") and not _is_prose(cards, cells):
                self.columns.append(self._column(header.capitalize(), cells))
        if any(card.type for card in cards) and not any(each.name == "Type" for each in self.columns):
            self.columns.append(self._column("Type", [card.type for card in cards]))

    def show_new_names(self) -> None:
        """After a skin or errata, rules know a card by its old name, and players by its new one."""
        bearers = Counter(card.name for card in self.cards)
        shared = {word for column in self.columns[1:] for word in column.words}
        for card, word in zip(self.cards, self.names.values, strict=True):
            if word and bearers[card.name] == 1 and word not in shared:
                self.words.texts[word] = card.name

    def _column(self, name: str, cells: list[str]) -> SheetColumn:
        numbers = [_number_in(cell) for cell in cells]
        if None not in numbers:
            return SheetColumn(name, [number or 0 for number in numbers])
        if {cell.casefold() for cell in cells} <= _YES | _NO:
            return SheetColumn(name, [int(cell.casefold() in _YES) for cell in cells], is_flag=True)
        odd = numbers.index(None)
        column = SheetColumn(name, [self.words.number(cell) for cell in cells])
        column.odd_cell = f'row {self.cards[odd].row} ({self.cards[odd].name}) has "{cells[odd][:40]}"'
        parts: list[int] = []
        for described, cell, whole in zip(self.descriptions, cells, column.values, strict=True):
            listed = [self.words.number(part.strip()) for part in cell.split(",")] if "," in cell else [whole]
            described += [word for word in dict.fromkeys([whole, *listed]) if word]
            parts += listed
        column.words = [word for word in dict.fromkeys(parts) if word]
        return column


def _is_prose(cards: list[Card], cells: list[str]) -> bool:
    filled = [(card, cell) for card, cell in zip(cards, cells, strict=True) if cell]
    printed = all(cell in (card.text, card.flavour, card.art) for card, cell in filled)
    return bool(filled) and (printed or any(cell.count(" ") > 2 * LONGEST_NAME for cell in cells))


def _number_in(cell: str) -> int | None:
    if cell in ("", "-", "–", "—"):
        return 0
    try:
        number = Card("", cells={"": cell}).number("") if cell[-1].isdigit() else None
    except InputError:
        return None
    return number if number is None or abs(number) <= LARGEST_NUMBER else None
