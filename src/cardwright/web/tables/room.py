"""A table in memory. Every change takes the lock, is saved, and only then is told."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from cardwright.engine.replay.record import Record
from cardwright.engine.replay.steps import read_move
from cardwright.engine.seats import Seat
from cardwright.errors import IllegalMove, InputError
from cardwright.support.files import NotWritten
from cardwright.web.games import dealer
from cardwright.web.games.boxes import Packed
from cardwright.web.games.dealer import Audience, Moved
from cardwright.web.games.dealing import Dealt
from cardwright.web.games.display import as_json, merged
from cardwright.web.games.ending import Ending
from cardwright.web.games.guard import RulesFailed
from cardwright.web.games.replaying import Misfit, Unopenable
from cardwright.web.games.runners import Runners
from cardwright.web.games.session import Session
from cardwright.web.games.stamps import Stamp, all_hold
from cardwright.web.refusal import NotSaved, Refusal
from cardwright.web.storage.plan import Plan, Progress
from cardwright.web.storage.store import (
    Store,
    Write,
    damaged,
    deck_writes,
    ending_writes,
    move_writes,
    plan_writes,
)
from cardwright.web.tables import outgoing
from cardwright.web.tables.autoplay import Autoplay
from cardwright.web.tables.connection import Connection
from cardwright.web.tables.room_state import RoomState

WATCH_SECONDS = 0.5  # between looks at the rules of a table that has stopped

log = logging.getLogger(__name__)


class Room(RoomState):
    def __init__(self, id: str, plan: Plan, session: Session, store: Store, runners: Runners) -> None:
        super().__init__(id, plan, session)
        self.autoplay = Autoplay(self, runners, self.play, self.stop)
        self._store = store
        self._runners = runners
        self._watching: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Make the game again from its steps. If its rules will not do, the table waits until they will."""
        self.moves_made = Counter(move[0] for move in map(read_move, self.steps) if move)
        kept = self._kept_ending()
        try:
            opened = await self.session.open()
        except RulesFailed as failure:
            if kept:
                self._seal(kept)
            elif isinstance(failure, Misfit) and failure.code == "":  # built in, and so not edited
                raise damaged("its moves do not fit the game's rules") from None
            else:
                self._pause(failure, just_tried=True)
            return
        if kept and not (opened.ending and kept.agrees_with(Ending.model_validate_json(opened.ending))):
            self._seal(kept)
            return
        self.progress, self.art, self.code = opened.progress, opened.art, opened.code
        self.warnings, self.who_starts = opened.warnings, opened.who_starts
        self.stopped, self.trouble = self.closed, ""
        self.asking += 1
        self.autoplay.begin()
        if opened.ending and not kept:  # it finished before endings were stored
            with suppress(NotSaved):
                await self._store.save(ending_writes(self.id, opened.ending))

    async def enter(self, connection: Connection) -> None:
        seat = self.plan.seat_of(connection.key)
        if seat >= 0 and self.plan.chairs[seat].expected:
            plan = self.plan.model_copy(deep=True)
            plan.chairs[seat].expected = False
            with suppress(NotSaved):
                await self._store.save(plan_writes(self.id, plan))
            self.plan = plan
            if seat in self.progress.waiting:
                self.autoplay.wind_clock()
        self.autoplay.someone_comes()
        self.connections.append(connection)
        await self.welcome([connection])

    def leave(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self.announce()

    async def change(
        self,
        plan: Plan,
        *,
        packed: Packed | None = None,
        dealt: Dealt | None = None,
        also: Sequence[Write] = (),
    ) -> None:
        """Take on a new plan, and with it perhaps another box or a game just dealt."""
        await self._store.save([*table_writes(self.id, plan, dealt), *also])
        begins = plan.started and not self.plan.started
        self.plan = plan
        if packed or dealt:
            self.session.forget()
            steps = dealt.steps if dealt else None
            self.session = Session(self._runners, packed or self.session.packed, steps)
            await self.open()
        elif begins:
            self.autoplay.begin()
        moved = [each for each in self.connections if plan.started and each.seat != plan.seat_of(each.key)]
        await self.welcome(self.connections if begins else moved)

    async def play(self, seat: Seat, number: int, move: str, by_the_clock: bool = False) -> None:
        """The one path for a move, a person's or a bot's. One that has been made already has no effect."""
        if number < self.next_number(seat):
            return
        if self.stopped:
            raise Refusal(409, self.trouble)
        if not self.plan.started:
            raise InputError("The game has not begun.")
        if seat not in self.progress.waiting or number > self.next_number(seat):
            raise IllegalMove("It is not your move." if self.progress.waiting else "The game is over.")
        numbers = {each.seat: self.next_number(each.seat) + (each.seat == seat) for each in self.connections}
        audience = Audience(self.plan.names, numbers, self.moves_made.total() + 1)
        try:
            moved = await self.session.call(dealer.answer, seat, move, audience, by_the_clock)
            plan = _after_timeout(self.plan, seat, moved) if by_the_clock else self.plan
            await self._store.save(
                move_writes(self.id, len(self.steps), moved.steps, moved.progress)
                + ending_writes(self.id, moved.ending)
                + (plan_writes(self.id, plan) if by_the_clock else [])
            )
        except RulesFailed as failure:
            self.stop(failure, f"{seat}: {move}")
            raise
        except NotSaved as failure:
            self.session.forget()
            self._report(str(failure))
            raise
        self.plan = plan
        self._tell(seat, moved)
        if self.trouble or by_the_clock or not self.progress.waiting:
            self.trouble = ""
            self.announce()

    def stop(self, failure: RulesFailed, *unsaved: str) -> None:
        """Nothing of this is stored, so the table goes on from its last move once the code is mended."""
        if not isinstance(failure, Unopenable):
            path = self._store.folder / "crashes" / f"{self.id}.json"
            with suppress(NotWritten):
                self.record(*unsaved).save(path)
                log.error("Table %s has stopped. This record of it leads to the failure: %s", self.id, path)
        self.session.forget()
        self._pause(failure)
        self.announce()

    def record(self, *more: str) -> Record:
        packed = self.session.packed
        spec = replace(packed.spec, game=packed.kit.rules_name, source="")
        return Record(spec, [*self.steps, *more], self.plan.names)

    def announce(self) -> None:
        """Tell everyone how the seats stand."""
        self._send_seats({}, ())

    async def welcome(self, welcoming: Collection[Connection]) -> None:
        """The same, but these are told the whole game afresh."""
        seats = {self.plan.seat_of(connection.key) for connection in welcoming}
        self._send_seats(await self._views(seats) if seats and self.plan.started else {}, welcoming)

    def close(self, reason: str) -> None:
        self.stopped = self.closed = True
        self.trouble = reason
        self.autoplay.stir()
        if self._watching:
            self._watching.cancel()
        self.session.forget()
        for connection in self.connections:
            connection.end(reason)
        self.connections = []

    async def _views(self, seats: set[Seat]) -> dict[Seat, str]:
        if self.sealed:
            return {seat: as_json({"reports": [], "picture": self.sealed.pictures[seat]}) for seat in seats}
        audience = Audience(
            self.plan.names, {seat: self.next_number(seat) for seat in seats}, self.moves_made.total()
        )
        try:
            return await self.session.call(dealer.views, audience, self.plan.timeouts)
        except RulesFailed as failure:
            if kept := self._kept_ending():
                self._seal(kept)
                return await self._views(seats)
            if not self.stopped:
                self._pause(failure)
            return {}

    def _send_seats(self, views: dict[Seat, str], welcoming: Collection[Connection]) -> None:
        self.autoplay.stir()
        table = outgoing.table(self)
        for connection in self.connections:
            connection.seat = self.plan.seat_of(connection.key)
            if connection in welcoming:
                connection.send(outgoing.welcome(self, connection, table, views.get(connection.seat)))
            else:
                connection.send(outgoing.seats(self, connection, table))

    def _tell(self, seat: Seat, moved: Moved) -> None:
        new_questions = moved.was_race or len(self.progress.waiting) == 1
        self.asking += new_questions
        self.session.steps = self.steps + moved.steps
        self.progress = moved.progress
        self.moves_made[seat] += 1
        self.autoplay.moved(moved.sights, new_questions=new_questions)
        clock = as_json({"clock": self.clock})
        for connection in self.connections:
            connection.send(merged('{"type":"update"}', moved.views[connection.seat], clock))

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble and not self.closed:
            self.trouble = trouble
            self.announce()

    def _kept_ending(self) -> Ending | None:
        with suppress(ValidationError):  # if it is damaged, the steps may yet lead to the end
            return Ending.model_validate_json(self._store.ending(self.id))
        return None

    def _seal(self, ending: Ending) -> None:
        self.session.forget()
        self.sealed, self.art, self.progress = ending, ending.art, Progress(ending.turn, [])

    def _pause(self, failure: RulesFailed, just_tried: bool = False) -> None:
        # Rules that would not open elsewhere may be whole again already, and just as they were.
        stamps = None if isinstance(failure, Unopenable) and not just_tried else self.session.stamps
        self.stopped = True
        self.trouble = outgoing.why_stopped(self, failure)
        if not (self.closed or self._watching):
            self._watching = asyncio.create_task(self._go_on_once_changed(stamps))

    async def _go_on_once_changed(self, stamps: list[Stamp] | None) -> None:
        await asyncio.sleep(WATCH_SECONDS)
        while stamps is not None and await asyncio.to_thread(all_hold, stamps):
            await asyncio.sleep(WATCH_SECONDS)
        async with self.lock:
            self._watching = None
            with suppress(Refusal):  # it stays stopped
                await self.open()
            await self.welcome(() if self.stopped else self.connections)


def box_writes(packed: Packed) -> list[Write]:
    return deck_writes(packed.kit.deck, packed.deck, bool(packed.rulebook))


def table_writes(id: str, plan: Plan, dealt: Dealt | None) -> list[Write]:
    if dealt is None:
        return plan_writes(id, plan)
    plan.kit.code = dealt.code
    return (
        plan_writes(id, plan)
        + move_writes(id, 0, dealt.steps, dealt.progress)
        + ending_writes(id, dealt.ending)
    )


def _after_timeout(before: Plan, seat: Seat, moved: Moved) -> Plan:
    plan = before.model_copy(deep=True)
    plan.timeouts.append((moved.events_before, seat))
    if holder := plan.chairs[seat].holder:
        plan.tell(holder, "Your time ran out, so a bot made a move for you.")
    return plan
