"""Counters: every number on the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, final

from cardwright.engine.events import Event
from cardwright.engine.seats import EVERYONE, Seat

if TYPE_CHECKING:
    from cardwright.engine.table import Table


class Token(NamedTuple):
    """A piece that stands for one point of a counter, on the screen and in a printed box."""

    name: str
    face: str
    colour: str
    copies: int


class Track(NamedTuple):
    """Shows a counter as a place between -`reach` and +`reach`, less whatever `pull`s a seat down."""

    reach: int
    pull: Callable[[Seat], int] | None = None
    pull_name: str = ""


@final
class Counter:
    def __init__(
        self,
        table: Table,
        name: str,
        owner: Seat | None,
        value: int,
        tokens: list[Token],
        track: Track | None,
        words: list[str],
        fleeting: bool,
        viewers: int = EVERYONE,
    ) -> None:
        self._table = table
        self.id = name if owner is None else f"{name}:{owner}"
        self.name = name
        self.owner = owner
        self.value = value
        self.tokens = tokens  # one for plus points, and perhaps a second for minus
        self.track = track
        self.words = words  # shown in place of the values 1, 2, 3...
        self.fleeting = fleeting
        self.viewers = viewers
        self.drawn = True  # one that only keeps the books is no secret, but is left off the table

    def __repr__(self) -> str:
        return f"<Counter {self.id}: {self.value}>"

    def add(self, amount: int) -> None:
        self.value += amount
        if self._table.listening and amount and self.drawn:
            self._table.tell(
                Event(
                    "count",
                    source=self.id,
                    amount=amount,
                    total=self.value,
                    witnesses=self.viewers,
                    private=True,
                )
            )

    def set(self, value: int) -> None:
        self.add(value - self.value)

    def pay(self, amount: int, to: Counter) -> None:
        self.add(-amount)
        to.add(amount)
