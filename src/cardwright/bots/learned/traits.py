"""What a card sheet says of each card, as named numbers. No column has a meaning known in advance."""

import re
from collections import Counter
from math import log, sqrt
from typing import Final, TypeAlias, final

from cardwright.engine.card import Card

Traits: TypeAlias = list[tuple[str, float]]

BLANK: Final = -(10**12)  # in a `Column`
_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]+)?")
_PHRASE_END: Final = re.compile(r"[;\n]|[.,] ")
_MOST_PHRASES: Final = 6  # in one cell
_MOST_GROUPS: Final = 16  # in a column that sorts the cards, as suits do
_MOST_SUITS: Final = 5  # so few words sort the cards into groups, even if they have an order
_COMPARED: Final = 3  # columns of each kind


@final
class Column:
    """A column by which two cards can be compared: each card's number, or the number of its group."""

    def __init__(self, name: str, values: list[int]) -> None:
        self.name = name
        self.values = values


@final
class Sheet:
    def __init__(self, cards: list[Card], ranks: dict[str, list[int]]) -> None:
        """`ranks` are those that the rules give to columns of words."""
        rows = [_cells(card) for card in cards]
        self.words = [{cell.lower() for cell in row.values()} for row in rows]
        for name in dict.fromkeys([name for row in rows for name in row]):
            places = ranks.get(name.lower()) or _as_listed([row.get(name, "") for row in rows])
            if len(set(places)) > _MOST_SUITS:
                for row, place in zip(rows, places, strict=True):
                    row[name] = str(place) if place else ""
        self.traits = _shared(cards, [_traits(row) for row in rows])
        self.groups: list[Column] = []
        self.numbers: list[Column] = []
        for name in dict.fromkeys([name for row in rows for name in row if name != "back"]):
            self._add_column(name, [row.get(name, "") for row in rows])
        self.groups = sorted(self.groups, key=_variety, reverse=True)[:_COMPARED]
        self.numbers = sorted(self.numbers, key=_variety, reverse=True)[:_COMPARED]

    def _add_column(self, name: str, cells: list[str]) -> None:
        filled = [cell for cell in cells if cell]
        kinds = {cell: place for place, cell in enumerate(dict.fromkeys(filled))}
        if len(kinds) < 2:
            return
        if all(_NUMBER.fullmatch(cell) for cell in filled):
            values, columns = [round(float(cell)) if cell else BLANK for cell in cells], self.numbers
        elif len(kinds) <= _MOST_GROUPS and 2 * len(kinds) <= len(filled) and 2 * len(filled) > len(cells):
            values, columns = [kinds.get(cell, BLANK) for cell in cells], self.groups
        else:
            return
        if all(column.values != values for column in columns):
            columns.append(Column(name, values))


def _cells(card: Card) -> dict[str, str]:
    """Those that may bear on play."""
    cells = {**card.cells, "type": card.type, "back": card.back}
    idle = ("", card.name, card.flavour, card.art)
    return {
        name: cell.replace("−", "-") for name, cell in cells.items() if cell not in idle and name != "count"
    }


def _as_listed(cells: list[str]) -> list[int]:
    """Rising numbers with a few words among them, such as 2 to 10, J, Q and K, rank in the sheet's order."""
    kinds = [cell for cell in dict.fromkeys(cells) if cell]
    numbers = [float(cell) for cell in kinds if _NUMBER.fullmatch(cell)]
    if not len(numbers) < len(kinds) <= 2 * len(numbers) or numbers != sorted(numbers):
        return []
    places = {cell: place + 1 for place, cell in enumerate(kinds)}
    return [places.get(cell, 0) for cell in cells]


def _traits(row: dict[str, str]) -> dict[str, float]:
    """Each whole cell, and its phrases: "Draw 2; gain 1" has `draw #` and `gain #`, and their numbers."""
    traits: dict[str, float] = {}
    for name, cell in row.items():
        if not cell:
            continue
        traits[f"{name}={cell[:80]}"] = 1.0
        for phrase in _PHRASE_END.split(cell.lower())[:_MOST_PHRASES]:
            shape = f"{name}~{_NUMBER.sub('#', phrase).strip(' .')[:40]}"
            traits[shape] = 1.0
            numbers = [float(number) for number in _NUMBER.findall(phrase)]
            if numbers:
                traits[f"{shape} n"] = sum(numbers) / len(numbers)
    return traits


def _shared(cards: list[Card], found: list[dict[str, float]]) -> list[Traits]:
    """Each card's own name, and the traits that it has in common with some others, scaled to about 1."""
    holders: dict[str, list[tuple[int, float]]] = {}
    for place, traits in enumerate(found):
        for name, value in traits.items():
            if value:
                holders.setdefault(name, []).append((place, value))
    shared: list[Traits] = [[(f"[{card.key}]", 0.5)] for card in cards]
    met: set[tuple[tuple[int, float], ...]] = set()
    for name, held in holders.items():
        values = [value for _, value in held]
        mean = sum(values) / len(values) if len(held) == len(cards) else 0.0
        spread = sqrt(sum([(value - mean) ** 2 for value in values]) / len(values))
        if len(held) > 1 and spread > 1e-9 and tuple(held) not in met:
            met.add(tuple(held))
            for place, value in held:
                shared[place].append((name, (value - mean) / spread * (1.0 if name.endswith(" n") else 0.6)))
    return shared


def _variety(column: Column) -> float:
    """Its entropy."""
    shares = [count / len(column.values) for count in Counter(column.values).values()]
    return round(-sum([share * log(share) for share in shares]), 9)
