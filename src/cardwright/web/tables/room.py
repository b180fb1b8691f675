"""A table in memory. Every change takes the lock, is saved, and only then is told."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from cardwright.engine.box import Box
from cardwright.engine.events import Event
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.replay.steps import read_move
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.errors import IllegalMove
from cardwright.support.files import NotWritten
from cardwright.web.refusal import NotSaved, Refusal
from cardwright.web.storage.plan import Plan
from cardwright.web.storage.store import Store, Write, move_writes, plan_writes
from cardwright.web.tables import outgoing
from cardwright.web.tables.autoplay import Autoplay
from cardwright.web.tables.bot_pool import BotPool
from cardwright.web.tables.connection import Connection
from cardwright.web.tables.guard import RulesFailed, guarded
from cardwright.web.tables.room_state import RoomState

log = logging.getLogger(__name__)


class Room(RoomState):
    def __init__(
        self, id: str, plan: Plan, box: Box, live: LiveGame | None, store: Store, bot_pool: BotPool
    ) -> None:
        super().__init__(id, plan, box, live)
        self.autoplay = Autoplay(self, bot_pool, self.play, self.stop)
        self._store = store
        self._set_out(box, live)

    def enter(self, connection: Connection) -> None:
        self.autoplay.someone_comes()
        self.connections.append(connection)
        self.announce(welcoming=[connection])

    def leave(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self.announce()

    async def change(
        self,
        plan: Plan,
        *,
        box: Box | None = None,
        live: LiveGame | None = None,
        also: Sequence[Write] = (),
    ) -> None:
        """Take on a new plan, and with it perhaps another box or a game just dealt."""
        dealt = move_writes(self.id, live, 0) if live else []
        await self._store.save([*plan_writes(self.id, plan), *dealt, *also])
        begins = plan.started and not self.plan.started
        self.plan = plan
        if box or live or begins:
            self._set_out(box or self.box, live or self.live)
        self.announce(welcoming=self.connections if begins else [])

    async def play(self, seat: Seat, number: int, move: str) -> None:
        """The one path for a move, a person's or a bot's. One that has been made already has no effect."""
        if number < self.next_number(seat):
            return
        if self.stopped:
            raise Refusal(409, self.trouble)
        live = self.game
        question = live.question(seat)
        if question is None or number > self.next_number(seat):
            raise IllegalMove("It is not your move." if live.questions else "The game is over.")
        question.find(move)
        saved, was_last_awaited = len(live.steps), len(live.questions) == 1
        try:
            with guarded(excusing=RulesFailed):
                events = live.answer(seat, move)
            await self._store.save(move_writes(self.id, live, saved))
        except RulesFailed as failure:
            self.stop(failure, saved)
            raise
        except NotSaved as failure:
            self._go_back(saved)
            self._report(str(failure))
            raise
        self.moves_made[seat] += 1
        self.autoplay.moved(events, new_questions=was_last_awaited)
        self._tell(events)

    def stop(self, failure: RulesFailed, saved: int) -> None:
        """Nothing of this is stored, so the table goes on from its last move once the code is mended."""
        path = self._store.folder / "crashes" / f"{self.id}.json"
        with suppress(NotWritten):
            Record.of(self.box, self.game.steps, self.plan.names).save(path)
            log.error("Table %s has stopped. This record of it leads to the failure: %s", self.id, path)
        self.stopped = True
        self._go_back(saved)
        self._report(f"This table has stopped, and every move so far is saved. {failure}")

    def announce(self, welcoming: Sequence[Connection] = ()) -> None:
        """Tell everyone how the seats stand. Whoever's seat has changed is told the whole game afresh."""
        self.autoplay.stir()
        table = outgoing.table(self)
        for connection in self.connections:
            seat, connection.seat = connection.seat, self.plan.seat_of(connection.key)
            whole = connection in welcoming or (self.plan.started and seat != connection.seat)
            connection.send(
                outgoing.welcome(self, connection, table)
                if whole
                else outgoing.seats(self, connection, table)
            )

    def close(self, reason: str) -> None:
        self.stopped = self.closed = True
        self.trouble = reason
        self.autoplay.stir()
        for connection in self.connections:
            connection.end(reason)
        self.connections = []

    def _set_out(self, box: Box, live: LiveGame | None) -> None:
        with guarded():
            self.warnings = (live.table if live else Table(box)).game.warnings()
        self.box = box
        self.live = live
        self.moves_made = Counter(move[0] for move in map(read_move, live.steps if live else ()) if move)
        self.autoplay.begin()

    def _go_back(self, saved: int) -> None:
        steps, self.live = self.game.steps[:saved], None
        try:
            with guarded(excusing=RulesFailed):
                self.live = LiveGame(self.box, steps)
        except RulesFailed as failure:
            self.close(f"This table has stopped. {failure}")

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble and not self.closed:
            self.trouble = trouble
            self.announce()

    def _tell(self, events: list[Event]) -> None:
        try:
            updates = outgoing.updates(self, events)
        except RulesFailed as failure:
            self.stop(failure, len(self.game.steps))
            return
        for connection in self.connections:
            connection.send(updates[connection.seat])
        if self.trouble or not self.game.questions:
            self.trouble = ""
            self.announce()
