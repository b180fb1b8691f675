"""A card: one row of a card list."""

from __future__ import annotations

import re
from typing import Any, Final, final

from cardwright.errors import InputError, unknown

_WHOLE: Final = re.compile(r"([+-]?[0-9]{1,18})([.,]00?)?")  # a spreadsheet may write 2 as 2.0


@final
class Card:
    """One distinct card. Its `count` copies on a table are all this same object, so compare with `is`."""

    def __init__(
        self,
        name: str,
        count: int = 1,
        *,
        type: str = "",
        text: str = "",
        flavour: str = "",
        art: str = "",
        back: str = "",
        figures: dict[str, str] | None = None,
        cells: dict[str, str] | None = None,
        row: int = 0,
        tab: str = "",
        key: str = "",
    ) -> None:
        self.name = name
        self.count = count
        self.type = type
        self.text = text
        self.flavour = flavour
        self.art = art
        self.back = back
        self.figures = figures or {}  # the columns with no role, by their headers, to be printed
        self.cells = cells or {}  # the whole row, by lower-case header, for rules to read
        self.row = row
        self.tab = tab
        self.key = key or name  # unique in a game's box, and how moves and records name the card
        self.id = 0  # its place in the box's list

    def __getitem__(self, column: str) -> str:
        """This card's cell in a column of the sheet."""
        cell = self.cells.get(column)
        if cell is None:
            cell = self.cells.get(column.lower())
        if cell is None:
            raise unknown("column", column, self.cells)
        return cell

    def number(self, column: str) -> int:
        """This card's cell in a column of whole numbers."""
        cell = self[column]
        try:
            return int(cell)
        except ValueError:
            found = _WHOLE.fullmatch(cell.replace("−", "-"))
        if found is None:
            where = f'Row {self.row} ({self.name}), column "{column}"'
            raise InputError(f'{where}: the rules need a whole number, not "{cell}".')
        return int(found[1])

    def __repr__(self) -> str:
        return f"Card({self.key!r})"

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_json(), self.id)

    def but(self, **changes: Any) -> Card:
        """A copy with some fields changed."""
        return Card(**{**self.to_json(), **changes})

    def to_json(self) -> dict[str, Any]:
        """The arguments that make this card again, less the empty ones."""
        optional: dict[str, Any] = {
            "type": self.type,
            "text": self.text,
            "flavour": self.flavour,
            "art": self.art,
            "back": self.back,
            "figures": dict(self.figures),
            "cells": dict(self.cells),
            "row": self.row,
            "tab": self.tab,
            "key": self.key if self.key != self.name else "",
        }
        return {"name": self.name, "count": self.count, **{k: v for k, v in optional.items() if v}}


def _unpickle(fields: dict[str, Any], place: int) -> Card:
    card = Card(**fields)
    card.id = place
    return card


def give_keys(cards: list[Card]) -> None:
    """Tell apart the cards that share a key, in place: "Bat", "Bat #2"."""
    taken = {card.key for card in cards}
    met: dict[str, int] = {}
    for card in cards:
        key = card.key
        met[key] = met.get(key, 0) + 1
        if met[key] > 1:
            while f"{key} #{met[key]}" in taken:
                met[key] += 1
            card.key = f"{key} #{met[key]}"
