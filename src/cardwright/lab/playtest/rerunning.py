"""A random game written down turn by turn, so that it can be run again with one thing changed."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.driver import Driver
from cardwright.engine.replay.steps import Playback, Recording
from cardwright.engine.signals import Paused
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.lab.cells import is_price, numbers_on, with_card, with_number
from cardwright.lab.playtest.lineups import RANDOM, Lineup, LineupDriver

# Whether some differences between counters are nothing, so many turns after the change.
Excuse = Callable[[int, list[int]], bool]


class Turn(NamedTuple):
    state: State  # at its start
    step: int
    counts: list[int]


class Logger(LineupDriver):
    def __init__(self, box: Box) -> None:
        super().__init__(box, Lineup((RANDOM,)))

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.steps: list[str] = []
        self.turns = [Turn(self.table.opening, 0, self.counts())]

    def step(self) -> None:
        table, driver = self.table, self.table.driver
        table.driver = Recording(driver, self.steps)
        try:
            table.advance()
        finally:
            table.driver = driver
        self.turns.append(Turn(table.save(), len(self.steps), self.counts()))

    def counts(self) -> list[int]:
        return [counter.value for counter in self.table.all_counters]

    def rewind(self, scratch: Table, turn: int, steps: list[str] | None = None) -> None:
        """Set another table to follow the game, or these steps, from the start of a turn."""
        scratch.load(self.turns[turn].state)
        scratch.driver = Playback(self.steps if steps is None else steps, Driver(), self.turns[turn].step)

    def goes_differently(
        self, scratch: Table, turn: int, card: Card, excuse: Excuse | None = None, until: int | None = None
    ) -> bool:
        """Play on there from a turn, to the end or to another. Where the card itself lies is no matter."""
        for since, then in enumerate(self.turns[turn + 1 : until]):
            try:
                scratch.advance()
            except (Exception, Paused):
                return True  # the rest of the game no longer fits
            counters = zip(scratch.all_counters, then.counts, strict=True)
            gaps = [counter.value - was for counter, was in counters if counter.value != was]
            if gaps and not (excuse and excuse(since, gaps)):
                return True
            if not _with_counts(scratch.save(), then.counts).same_but_for(card, then.state):
                return True
        return until is None and repr(scratch.result) != repr(self.table.result)

    def ends_differently(self, other: Table | None) -> bool:
        """With the same steps at a table that has other cards."""
        if other is None:
            return False
        other.load(other.opening)
        other.driver = Playback(self.steps, Driver())
        try:
            return repr(other.play()) != repr(self.table.result)
        except (Exception, Paused):
            return True


def blanked_table(box: Box, card: Card) -> Table | None:
    """A table at which the card's numbers are all 0, if it has any and the rules allow that."""
    numbers = [number for number in numbers_on(card) if number.value and not is_price(number.column)]
    for number in numbers:
        card = with_number(card, number, 0)
    with suppress(Exception):
        return Table(with_card(box, card)) if numbers else None
    return None


def _with_counts(state: State, counts: list[int]) -> State:
    return state.with_counts(lambda place, _: counts[place])
