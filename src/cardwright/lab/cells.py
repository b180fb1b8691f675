"""The numbers in a card's cells: finding them, changing one, and telling which is its price."""

import re
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.lab.plurals import agreeing
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.retelling import card_text
from cardwright.sheets.headers import fold, meaning, phrases, words_of

_NUMBER = re.compile(r"(?:(?<!\w)[-−])?(?<![\w.,])[0-9]{1,9}(?![0-9]|[.,][0-9])")
_SPREADSHEET_ZERO = re.compile(r"^([-+−]?[0-9]+)[.,]00?$")  # as in 2.0
_PRICES = "cost, price, mana, kosten, preis, coût, prix, coste, costo, precio, prezzo, custo, preço, prijs"
_NOT_FOR_PLAY = ("name", "count", "flavour", "art", "back", "id", "note")


class Number(NamedTuple):
    """One whole number on a card: a cell such as "3", or a part of one such as "gain 3 Coins"."""

    card: str  # its key
    column: str
    place: int  # among the cell's numbers, from 0
    value: int

    def cell(self, card: Card, value: int, rulebook: str = "") -> str:
        """The cell, with this number changed. Rules in Python may depend on its very words."""
        cell = _SPREADSHEET_ZERO.sub(r"\1", card.cells[self.column])
        start, end = list(_NUMBER.finditer(cell))[self.place].span()
        rest = agreeing(cell[end:], value, rulebook) if rulebook and self.column == DOES else cell[end:]
        return f"{cell[:start].removesuffix('+') if value < 0 else cell[:start]}{value}{rest}"


def numbers_in(card: Card, column: str) -> list[Number]:
    found = _NUMBER.findall(_SPREADSHEET_ZERO.sub(r"\1", card.cells.get(column, "")))
    return [Number(card.key, column, place, int(text.replace("−", "-"))) for place, text in enumerate(found)]


def numbers_on(card: Card) -> list[Number]:
    """Those that rules might read."""
    columns = [column for column in card.cells if meaning(column).kind not in _NOT_FOR_PLAY]
    return [number for column in columns for number in numbers_in(card, column)]


def with_number(card: Card, number: Number, value: int, rulebook: str = "") -> Card:
    was, cell = card.cells[number.column], number.cell(card, value, rulebook)
    return card.but(
        cells=card.cells | {number.column: cell},
        figures={
            label: cell if label.lower() == number.column else old for label, old in card.figures.items()
        },
        text={card_text(was): card_text(cell), was: cell}.get(card.text, card.text),
    )


def with_card(box: Box, card: Card) -> Box:
    """The box with this card in place of the one that has its key."""
    return box.but(cards=[card if each.key == card.key else each for each in box.cards])


def prices(box: Box) -> dict[int, int]:
    """By the card's id, from the first column of costs in which they differ. Some cards may have none."""
    columns = dict.fromkeys(column for card in box.cards for column in card.cells)
    for column in filter(is_price, columns):
        found = {card.id: numbers_in(card, column) for card in box.cards}
        costs = {card: sum(each.value for each in numbers) for card, numbers in found.items() if numbers}
        if len(set(costs.values())) > 1:
            return costs
    return {}


def is_price(column: str) -> bool:
    return any(fold(word) in phrases(_PRICES) for word in words_of(column))
