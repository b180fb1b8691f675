"""What lies on a free table. None of it is ever changed in place, so an undo only has to keep the old one."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from cardwright.engine.card import Card
from cardwright.engine.seats import EVERYONE, NOBODY, Seat, eyes

Backs: TypeAlias = Mapping[Card, str]  # the name of the back that each card is printed with
Glimpses: TypeAlias = Mapping[Seat, Counter[Card]]


class Copy(NamedTuple):
    """One piece of cardboard. Pages know it by an `id`, which changes wherever an eye would lose it."""

    card: Card
    id: int
    trail: int  # by which an undo follows it through a hand. Only a shuffle changes it.
    up: bool = False
    knowers: int = NOBODY
    turned: int = 0  # quarters, clockwise
    marks: tuple[tuple[str, int], ...] = ()


class Pile(NamedTuple):
    """Cards in one place, from the bottom or the left. One with no name goes with its last card."""

    id: int
    name: str
    owner: Seat | None = None
    spread: bool = False
    up: bool = True  # how a card is laid here, unless its mover says
    is_hand: bool = False
    viewers: int = EVERYONE  # of the cards that are face up
    is_fixed: bool = False  # it came with the table
    group: str = ""  # of piles that are drawn together
    columns: int = 0  # of its group, if that is a grid
    cards: tuple[Copy, ...] = ()
    glimpses: Glimpses = MappingProxyType({})  # what each outsider knows to be somewhere in it

    @property
    def is_private(self) -> bool:
        return self.viewers != EVERYONE

    @property
    def handlers(self) -> int:
        """Who can tell its cards apart. Everyone else is an outsider."""
        return self.viewers if self.owner is None else self.viewers | eyes(self.owner)


class Number(NamedTuple):
    """A counter of the table's or of a seat's."""

    id: int
    name: str
    owner: Seat | None
    value: int
    viewers: int = EVERYONE
    words: tuple[str, ...] = ()  # shown in place of 1, 2, 3...


class State(NamedTuple):
    piles: Mapping[int, Pile]  # in the order that they lie
    numbers: Mapping[int, Number]
