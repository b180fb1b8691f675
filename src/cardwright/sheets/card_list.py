"""A card list, with the account of how its file was read."""

from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card


class Column(NamedTuple):
    letter: str
    header: str
    role: str
    why: str
    sample: str


class Skipped(NamedTuple):
    row: int
    text: str
    why: str


class TabAccount(NamedTuple):
    """What became of one tab. A CSV file is one tab with no name."""

    name: str
    why: str = ""  # why it was left out, if it was
    header_row: int = 0
    total: int = 0
    columns: tuple[Column, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def used(self) -> bool:
        return not self.why

    def to_json(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "used": self.used,
            "columns": [column._asdict() for column in self.columns],
            "skipped": [row._asdict() for row in self.skipped],
        }


class CardList(NamedTuple):
    path: Path
    cards: list[Card]
    warnings: list[str]
    tabs: list[TabAccount]

    @property
    def total(self) -> int:
        """The number of cards, counting copies."""
        return sum(card.count for card in self.cards)

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.path.name,
            "total": self.total,
            "cards": [{**card.to_json(), "text": card.text} for card in self.cards],
            "warnings": self.warnings,
            "tabs": [tab.to_json() for tab in self.tabs],
        }
