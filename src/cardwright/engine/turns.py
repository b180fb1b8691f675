"""The shape of a game, as pieces to borrow: who is still in and who is next, and rounds with their phases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.errors import RulesError


@final
class Turns:
    """Passes over seats that are "Out" or have "Turns to miss", and gives "Extra turns"."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._out = table.counters("Out", words=["yes"], fleeting=True)
        self._extra = table.counters("Extra turns", fleeting=True)
        self._missed = table.counters("Turns to miss", fleeting=True)
        self._reversed = table.counter("Order of play", words=["reversed"], fleeting=True)
        table.before_turn, table.after_turn = self._point_on, self._choose_next

    def is_out(self, seat: Seat) -> bool:
        return bool(self._out[self._table._checked(seat)].value)

    def playing(self, after: Seat | None = None) -> list[Seat]:
        """The seats still in: in seat order, or in order of play from the left of `after`."""
        seats = self._table.seats if after is None else self._table.left_of(after)
        if after is not None and self._reversed.value:
            seats = [*seats[-2::-1], after]
        return [seat for seat in seats if not self.is_out(seat)]

    def after(self, seat: Seat) -> Seat:
        """The next seat in order of play, whether or not it is still in."""
        if self._reversed.value:
            return self._table.left_of(seat)[-2 % len(self._table.seats)]
        return self._table.left(seat)

    def reverse(self) -> None:
        """From now on play passes the other way."""
        self._reversed.set(1 - self._reversed.value)
        self._point_on()

    def put_out(self, seat: Seat, out: bool = True) -> None:
        self._out[self._table._checked(seat)].set(int(out))
        self._extra[seat].set(0)
        self._missed[seat].set(0)

    def extra(self, seat: Seat, turns: int = 1) -> None:
        """They follow straight on from the seat's present turn, or from its next."""
        self._extra[self._table._checked(seat)].add(turns)

    def miss(self, seat: Seat, turns: int = 1) -> None:
        self._missed[self._table._checked(seat)].add(turns)

    def _will_miss(self, seat: Seat) -> bool:
        return self._missed[seat].value > 0

    def _point_on(self) -> None:
        self._table.up_next = self.after(self._table.active)

    def _choose_next(self) -> None:
        table = self._table
        if self._extra[table.active].value > 0 and not self.is_out(table.active):
            self._extra[table.active].add(-1)
            table.up_next = table.active
            return
        seat = table._checked(table.up_next)
        while self.playing() and (self.is_out(seat) or self._missed[seat].value > 0):
            if not self.is_out(seat):
                self._missed[seat].add(-1)
                table.say("{seat} missed a turn.", seat)
            seat = self.after(seat)
        table.up_next = seat


@final
class Rounds:
    """Shows the "Round", from 1, and its "Phase"."""

    def __init__(self, table: Table, phases: Sequence[str] = ()) -> None:
        if isinstance(phases, str):
            raise RulesError('The phases are a list, such as ["Bid", "Play"].')
        self._table = table
        self._phases = list(phases)
        self._round = table.counter("Round", 1)
        self._phase = table.counter("Phase", 1 if phases else 0, words=phases, fleeting=True)

    @property
    def number(self) -> int:
        return self._round.value

    @property
    def phase(self) -> str:
        return self._phases[self._phase.value - 1] if self._phases else ""

    def advance(self) -> None:
        """To the next phase, or after the last to the next round."""
        if self._phase.value < len(self._phases):
            self._phase.add(1)
        else:
            self._phase.set(1 if self._phases else 0)
            self._round.add(1)
