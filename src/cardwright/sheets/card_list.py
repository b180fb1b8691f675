"""A card list, with the account of how its file was read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.sheets.grid import Row
from cardwright.wording import listed


class Column(NamedTuple):
    letter: str
    header: str
    role: str
    why: str
    sample: str
    score: str = ""  # the signs that decided it, with their points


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
    score: str = ""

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


class Printed(NamedTuple):
    """Where a card's face and its cells part ways."""

    cells: dict[str, tuple[str, str]]  # as stored and as printed, by lower-case header
    headers: dict[str, str]  # of the figures that have another label, by that label


class Heading(NamedTuple):
    label: str  # unlike any other in its table
    header: str
    role: str


class Origin(NamedTuple):
    """A row that made a card, added copies to one, or would have but for its count."""

    card: Card
    copies: int
    tab: str
    row: Row
    headings: tuple[Heading, ...]  # one for each place in the row


class CardList(NamedTuple):
    path: Path
    cards: list[Card]
    warnings: list[str]
    tabs: list[TabAccount]
    printed: Mapping[str, Printed] = {}  # by key, for the cards that do not print their cells as they stand
    switched_off: tuple[Card, ...] = ()  # by a count of 0; they have only a name and cells
    origins: tuple[Origin, ...] = ()

    @property
    def total(self) -> int:
        """The number of cards, counting copies."""
        return sum(card.count for card in self.cards)

    @property
    def left_off(self) -> str:
        """A sentence that names each column that has something in it and is on no card, or ""."""
        found = {
            f'"{" ".join(column.header.split())}" ({column.why})': None
            for tab in self.tabs
            for column in tab.columns
            if tab.used and column.role == "ignore" and column.header and column.sample
        }
        return f"Not printed: {listed(list(found), most=30)}." if found else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.path.name,
            "total": self.total,
            "cards": [{**card.to_json(), "text": card.text} for card in self.cards],
            "warnings": self.warnings,
            "tabs": [tab.to_json() for tab in self.tabs],
        }
