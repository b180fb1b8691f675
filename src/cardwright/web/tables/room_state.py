"""How a table in memory stands. `room.py` changes it; bots' turns and outgoing messages only read it."""

import asyncio
from collections import Counter
from pathlib import Path

from cardwright.engine.seats import Seat
from cardwright.web.games.display import Drawn
from cardwright.web.games.ending import Ending
from cardwright.web.games.session import Session
from cardwright.web.storage.plan import Plan, Progress
from cardwright.web.tables.connection import Connection


class RoomState:
    def __init__(self, id: str, plan: Plan, session: Session) -> None:
        self.id = id
        self.plan = plan
        self.session = session
        self.lock = asyncio.Lock()
        self.connections: list[Connection] = []
        self.progress = Progress(0, [])
        self.moves_made: Counter[Seat] = Counter()
        self.warnings: list[str] = []
        self.who_starts = ""
        self.art: Path | None = None
        self.drawn: Drawn | None = None  # held so that the gallery keeps it
        self.code = ""  # the stamp of the rules in use
        self.sealed: Ending | None = None  # all that can be shown, once the rules no longer lead to it
        self.asking = 0  # goes up whenever the questions are new ones
        self.asked_at = 0.0  # when the turn clock started, by the event loop's time
        self.trouble = ""
        self.stopped = False  # no more moves, until the rules are mended
        self.closed = False  # no more anything

    @property
    def status(self) -> str:
        return "stopped" if self.stopped else self.plan.status(self.progress.waiting)

    @property
    def steps(self) -> list[str]:
        return self.session.steps or []

    @property
    def rules_changed(self) -> bool:
        return bool(self.sealed or (self.plan.kit.code and self.code and self.plan.kit.code != self.code))

    def next_number(self, seat: Seat) -> int:
        """A seat's moves are numbered from 1, whoever makes them."""
        return self.moves_made[seat] + 1

    @property
    def attended(self) -> bool:
        return any(self.plan.seat_of(connection.key) >= 0 for connection in self.connections)

    def on_the_clock(self, seat: Seat) -> bool:
        chair = self.plan.chairs[seat]
        is_timed = bool(self.plan.clock) and not self.plan.kit.free
        return is_timed and not (chair.by_bot or chair.expected) and self.attended

    @property
    def clock(self) -> float | None:
        """The seconds left for the people who are being waited for."""
        if self.status != "playing" or not any(map(self.on_the_clock, self.progress.waiting)):
            return None
        return round(max(0.0, self.asked_at + self.plan.clock - asyncio.get_running_loop().time()), 1)
