"""One table that any number of positions take turns on. Laying a table out costs far more than a turn."""

import threading

from cardwright.engine.box import Box
from cardwright.engine.events import Event
from cardwright.engine.seats import Seat
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.view import View


class Stage(threading.local):
    """Each thread gets a table of its own."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.table = Table(box, listening=True)

    def view(self, state: State, active: Seat, seat: Seat) -> View:
        """Good until the stage is next used."""
        self.table.load(state)
        self.table.active = active
        return View(self.table, seat)

    def history(self, events: list[Event], seat: Seat) -> list[Event]:
        self.table.events = events.copy()
        return View(self.table, seat).history()
