"""How a card stands to other cards: of their group or not, higher or lower, next in a run."""

from typing import Final, final

from cardwright.bots.learned.tokens import Lexicon, Token, Verb
from cardwright.bots.learned.traits import BLANK
from cardwright.engine.card import Card

_FAR: Final = 3  # differences beyond this are all alike
_MANY: Final = 6


@final
class Pairing:
    """Compares a card with one other. With `across`, each of its numbers meets each of the other's."""

    def __init__(self, lexicon: Lexicon, name: str, across: bool = False) -> None:
        sheet = lexicon.sheet
        self._groups = sheet.groups
        self._alike = lexicon.slot(f"like {name}")
        numbers = sheet.numbers if across else sheet.numbers[:1]
        self._own = [own for own in numbers for _ in numbers]
        self._others = [other for _ in numbers for other in numbers]
        self._gaps = [
            lexicon.slot(f"{own.name} over {other.name} of {name}") for own in numbers for other in numbers
        ]

    def tell(self, card: Card, other: Card, verb: Verb, tokens: list[Token]) -> None:
        alike = 0
        for column in self._groups:
            alike = 2 * alike + int(column.values[card.id] == column.values[other.id])
        if alike:
            tokens.append(self._alike.of(verb).code(alike))
        for place, slot in enumerate(self._gaps):
            own, theirs = self._own[place].values[card.id], self._others[place].values[other.id]
            if own != BLANK and theirs != BLANK:
                tokens.append(slot.of(verb).number(max(-_FAR, min(_FAR, own - theirs))))


@final
class Company:
    """Compares a card with several, such as a hand or a trick, which it may be one of."""

    def __init__(self, lexicon: Lexicon, name: str) -> None:
        sheet = lexicon.sheet
        self._groups = sheet.groups
        self._ranks = sheet.numbers[:1]
        self._alike = [lexicon.slot(f"same {column.name} in {name}") for column in sheet.groups]
        self._copies = lexicon.slot(f"copies in {name}")
        self._equals = lexicon.slot(f"equals in {name}")
        self._standing = lexicon.slot(f"standing in {name}")
        self._in_group = lexicon.slot(f"standing in its group in {name}")
        self._run = lexicon.slot(f"run in {name}")

    def tell(self, card: Card, cards: tuple[Card, ...], verb: Verb, tokens: list[Token]) -> None:
        copies = 0
        for other in cards:
            copies += int(other is card)
        if copies > 1:
            tokens.append(self._copies.of(verb).number(min(_MANY, copies)))
        for place, column in enumerate(self._groups):
            values, alike = column.values, 0
            own = values[card.id]
            for other in cards:
                alike += int(values[other.id] == own)
            if alike:
                tokens.append(self._alike[place].of(verb).number(min(_MANY, alike)))
        for column in self._ranks:
            if column.values[card.id] != BLANK:
                self._rank(card, cards, column.values, verb, tokens)

    def _rank(
        self, card: Card, cards: tuple[Card, ...], ranks: list[int], verb: Verb, tokens: list[Token]
    ) -> None:
        groups = self._groups[0].values if self._groups else None
        equals = higher = lower = higher_alike = lower_alike = run = 0
        for other in cards:
            if ranks[other.id] == BLANK:
                continue
            gap = ranks[other.id] - ranks[card.id]
            alike = groups is None or groups[other.id] == groups[card.id]
            equals += int(gap == 0)
            higher += int(gap > 0)
            lower += int(gap < 0)
            higher_alike += int(alike and gap > 0)
            lower_alike += int(alike and gap < 0)
            if gap == 1 or gap == -1:
                run |= (1 if gap > 0 else 2) * (4 if alike else 1)
        tokens.append(self._standing.of(verb).code(3 * min(2, higher) + min(2, lower)))
        if groups is not None and higher_alike + lower_alike:
            tokens.append(self._in_group.of(verb).code(3 * min(2, higher_alike) + min(2, lower_alike)))
        if equals:
            tokens.append(self._equals.of(verb).number(min(_MANY, equals)))
        if run:
            tokens.append(self._run.of(verb).code(run))
