"""How a table in memory stands. `room.py` changes it; bots' turns and outgoing messages only read it."""

import asyncio
from collections import Counter

from cardwright.engine.box import Box
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.web.storage.plan import Plan
from cardwright.web.tables.connection import Connection


class RoomState:
    def __init__(self, id: str, plan: Plan, box: Box, live: LiveGame | None) -> None:
        self.id = id
        self.plan = plan
        self.box = box
        self.live = live
        self.lock = asyncio.Lock()
        self.connections: list[Connection] = []
        self.moves_made: Counter[Seat] = Counter()
        self.warnings: list[str] = []
        self.asked_at = 0.0  # when the turn clock started, by the event loop's time
        self.trouble = ""
        self.stopped = False  # no more moves
        self.closed = False  # no more anything

    @property
    def status(self) -> str:
        return "stopped" if self.stopped else self.plan.status(self.live.questions if self.live else [])

    @property
    def game(self) -> LiveGame:
        if self.live is None or not self.plan.started:
            raise InputError("The game has not begun.")
        return self.live

    def next_number(self, seat: Seat) -> int:
        """A seat's moves are numbered from 1, whoever makes them."""
        return self.moves_made[seat] + 1

    @property
    def attended(self) -> bool:
        return any(self.plan.seat_of(connection.key) >= 0 for connection in self.connections)

    @property
    def clock(self) -> float | None:
        """The seconds left for the people who are being waited for."""
        if not (self.plan.clock and self.status == "playing" and self.attended):
            return None
        if all(self.plan.chairs[question.seat].by_bot for question in self.game.questions):
            return None
        return round(max(0.0, self.asked_at + self.plan.clock - asyncio.get_running_loop().time()), 1)
