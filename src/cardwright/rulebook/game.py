"""A rulebook as a `Game`, which every command, bot and page then treats like any other."""

from functools import lru_cache
from typing import ClassVar

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.table import Table
from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.checker.doubts import can_end
from cardwright.rulebook.checker.rules import check
from cardwright.rulebook.interpreter.program import Refereed
from cardwright.rulebook.page import page_of
from cardwright.rulebook.problems import Report
from cardwright.rulebook.reading.front import front_of
from cardwright.rulebook.retelling import card_text
from cardwright.wording import listed

_Row = tuple[str, str, int, str, str, str, str, int, tuple[tuple[str, str], ...]]


class RulebookGame(Refereed):
    is_free: ClassVar[bool] = False  # nobody has a turn, so it is played at the free table

    def __init__(self, table: Table) -> None:
        self._book = _book_of(self.rulebook, table.box)
        chosen = [table.options[option.name] for option in self._book.front.options.values()]
        options = [self._book.words.number(each) if isinstance(each, str) else int(each) for each in chosen]
        super().__init__(table, self._book.program, self._book.lines, options)

    @classmethod
    def prepare(cls, cards: list[Card]) -> list[Card]:
        cards = [with_its_text(card) for card in cards]
        _checked(cls.rulebook, cards).report.raise_any()
        return cards

    @classmethod
    def page(cls, title: str, cards: list[Card]) -> str:
        return page_of(cls.rulebook, title, cards)

    def _ranks(self) -> dict[str, list[int]]:
        ordered = [column for column in self._book.sheet.columns if column.ranks]
        return {each.name.lower(): [each.ranks.get(word, 0) for word in each.values] for each in ordered}

    def warnings(self) -> list[str]:
        doubts = self._book.report.warnings
        rows = {each.line.number for each in doubts if self.is_free and each.line and each.line.card}
        found = [str(each) for each in doubts if not (rows and each.line and each.line.card)]
        if rows:  # players need not read each mistake, since no cell is carried out yet
            where = f"row{'s' * (len(rows) > 1)} {listed(sorted(rows), 6)}"
            found.append(f"The rules do not yet understand the Does column in {where}. Play those by hand.")
        laid_out = {card for zone in self.table.all_zones for card in zone.cards}
        missing = [card.name for card in self.table.box.cards if card.count and card not in laid_out]
        if missing and not (self._book.picks_its_cards or self.is_free):
            found.append(f'No place starts with {listed(missing, 4)}. After a deck, add "holding all cards".')
        return found


@lru_cache(maxsize=32)
def _book_of(text: str, box: Box) -> Book:
    """Every game of a simulation lays out a table, and must not compare the cards again."""
    return _checked(text, box.cards)


@lru_cache(maxsize=64)
def game_from(text: str) -> type[RulebookGame]:
    """Mistakes wait for `prepare`, which has the cards and so can list them all at once."""
    front = front_of(text)
    described = {
        "rulebook": text,
        "title": front.title,
        "summary": front.summary,
        "min_players": front.least_players,
        "max_players": front.most_players,
        "usual_players": front.usual_players,
        "who_starts": front.who_starts,
        "max_turns": front.turn_limit,
        "options": list(front.options.values()),
        "is_free": not front.has_turns,
    }
    return type("RulebookGame", (RulebookGame,), described)


def check_rulebook(text: str, cards: list[Card]) -> Report:
    return _checked(text, cards).report


def has_ending(box: Box) -> bool:
    return can_end(_book_of(box.rulebook, box))


def with_its_text(card: Card) -> Card:
    """With no text of its own, a card says what it does."""
    does = card.cells.get(DOES, "").strip()
    figures = {label: value for label, value in card.figures.items() if label.casefold() != DOES}
    return card.but(text=card.text or card_text(does), figures=figures)


def _checked(text: str, cards: list[Card]) -> Book:
    rows = [
        (c.name, c.key, c.count, c.type, c.text, c.flavour, c.art, c.row, tuple(c.cells.items()))
        for c in cards
    ]
    return _checked_rows(text, tuple(rows))


@lru_cache(maxsize=32)
def _checked_rows(text: str, rows: tuple[_Row, ...]) -> Book:
    cards = [
        Card(
            name, count, key=key, type=sort, text=words, flavour=flavour, art=art, row=row, cells=dict(cells)
        )
        for name, key, count, sort, words, flavour, art, row, cells in rows
    ]
    return check(text, cards)
