"""Where a line is, as the editor counts: in the rulebook, or within the Does cell of a row."""

from collections.abc import Iterable
from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.problems import Line


class Place(NamedTuple):
    row: int  # of the card list, or 0 for the rulebook
    line: int


class Places:
    def __init__(self, cards: Iterable[Card]) -> None:
        self._cells = {card.row or 1: card.cells.get(DOES, "") for card in cards}

    def cell(self, row: int) -> str:
        return self._cells.get(row, "")

    def of(self, line: Line) -> Place:
        """A cell's lines all bear its row's number, so they are told apart by their words."""
        if not line.card:
            return Place(0, line.number)
        written = [each[line.indent :] for each in self.cell(line.number).split("\n")]
        alike = [at for at, each in enumerate(written, 1) if each.startswith(line.text)]
        return Place(line.number, min(alike, key=lambda at: len(written[at - 1]), default=1))
