"""Cards as a project's rules complete them, which is how the table and the printer get them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.library.faults import blaming_designers
from cardwright.library.folders import has_rulebook_beside
from cardwright.library.projects.documents import CARDS
from cardwright.library.projects.finding import rules_of
from cardwright.library.projects.project import Project
from cardwright.library.shelf import game_in
from cardwright.rulebook.game import with_its_text
from cardwright.sheets.columns import DOES
from cardwright.sheets.headers import stated_role
from cardwright.sheets.located import located

# How rules in Python name a cell: Card.number does, and so do our own games.
_CELL = re.compile(r'(?i)\brow (\d+)\b.*?, column "([^"]*)"')


class Preparer:
    """A rulebook's mistakes are the Rules view's to show. What Python refuses has no other place."""

    def __init__(self, project: Project, data: Path) -> None:
        self.has_rulebook = has_rulebook_beside(project.folder / CARDS)
        self.problems: list[str] = []
        self._prepare: Callable[[list[Card]], list[Card]] | None = None
        if rules_of(project) == "python":
            try:
                game = game_in(project.folder, data)
            except InputError as mistake:
                self.problems.append(str(mistake))
            else:
                self.has_rulebook = bool(game.rulebook)
                self._prepare = None if game.rulebook else game.rules.prepare

    def prepared(self, cards: Sequence[Card], header: Sequence[str]) -> dict[Card, Card]:
        """If the rules refuse the list, each card that they take by itself is still completed."""
        if self.has_rulebook:
            return {card: with_its_text(card) if DOES in card.cells else card for card in cards}
        done, refusal = self._completed([card for card in cards if card.count])
        if refusal:
            self.problems += _at_their_cells(refusal, header)
            done = {row: each for card in cards for row, each in self._completed([card])[0].items()}
        return {card: done.get(card.row, card) for card in cards}

    def _completed(self, cards: list[Card]) -> tuple[dict[int, Card], str]:
        if not (self._prepare and cards):
            return {}, ""
        try:
            with blaming_designers():
                return {card.row: card for card in self._prepare([card.but() for card in cards])}, ""
        except InputError as refusal:
            return {}, str(refusal)


def _at_their_cells(refusal: str, header: Sequence[str]) -> list[str]:
    places = {stated_role(each)[0].strip().lower(): place for place, each in enumerate(header)}
    found = [
        located(line.strip(), [int(cell[1])], places.get(cell[2].lower()))
        for line in refusal.splitlines()
        if (cell := _CELL.search(line))
    ]
    return found or [refusal]
