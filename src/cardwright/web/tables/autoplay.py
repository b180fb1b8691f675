"""The moves that nobody clicks: bots' moves at a pace to follow, those of the turn clock, and hints."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from cardwright.bots.search import SearchBot
from cardwright.engine.events import Event
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.library.roster import bots_of, make_bot
from cardwright.web.refusal import NotSaved
from cardwright.web.storage.plan import Pace
from cardwright.web.tables.bot_pool import BotPool, decide
from cardwright.web.tables.guard import RulesFailed, guarded
from cardwright.web.tables.room_state import RoomState

PACES: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.3, "instant": 0.0}
BEAT, FOR_EACH_SIGHT, LONGEST_PAUSE = 1.0, 0.6, 4.0  # seconds
OPENING_PAUSE = 5.0  # for the seating roll and the deal
RETRY_SECONDS = 2.0  # while the disk is full


def pause_after(events: Sequence[Event]) -> float:
    """How long it takes to watch these, at the normal pace."""
    sights = sum(event.kind in ("say", "announce", "roll", "flip") for event in events)
    return min(BEAT + FOR_EACH_SIGHT * sights, LONGEST_PAUSE)


class Autoplay:
    def __init__(
        self,
        room: RoomState,
        bot_pool: BotPool,
        play: Callable[[Seat, int, str], Awaitable[None]],
        stop: Callable[[RulesFailed, int], None],
    ) -> None:
        self._room = room
        self._play = play
        self._stop = stop
        self._bot_pool = bot_pool
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._moving: asyncio.Task[None] | None = None
        self._hints: dict[Seat, tuple[int, asyncio.Task[str]]] = {}
        self._moved_at = self._not_before = self._pause = 0.0

    def begin(self) -> None:
        self._moved_at = self._room.asked_at = self._loop.time()
        self._pause = BEAT if self._room.moves_made else OPENING_PAUSE

    def moved(self, events: Sequence[Event], *, new_questions: bool) -> None:
        self._moved_at, self._pause = self._loop.time(), pause_after(events)
        if new_questions:
            self.wind_clock()
        self.stir()

    def wind_clock(self) -> None:
        self._room.asked_at = self._loop.time()

    def someone_comes(self) -> None:
        """The clock stands still at an empty table, and starts afresh for the first person back."""
        if not self._room.attended:
            self.wind_clock()

    def stir(self) -> None:
        """Look again at whose move is due, and when. Call after any change."""
        if self._timer:
            self._timer.cancel()
        due = None if self._moving else min(self._due(), default=None)
        self._timer = due and self._loop.call_at(due[0], self._start, due[1])

    def hint(self, seat: Seat) -> asyncio.Task[str]:
        """The search bot's choice. It thinks for a seat one question at a time, and once for each."""
        room = self._room
        number, thinking = self._hints.get(seat, (0, None))
        if thinking and number == room.next_number(seat):
            return thinking
        if room.status != "playing" or room.game.question(seat) is None:
            raise InputError("A hint is for when it is your move.")
        if thinking and not thinking.done():
            raise InputError("The last hint is still being worked out. Ask again in a moment.")
        thinking = self._bot_pool.decide(SearchBot.name, room.game, seat)
        self._hints[seat] = room.next_number(seat), thinking
        return thinking

    def _due(self) -> list[tuple[float, Seat]]:
        room, plan = self._room, self._room.plan
        if room.status != "playing":
            return []
        due = []
        for question in room.game.questions:
            if plan.chairs[question.seat].by_bot:
                due.append((self._moved_at + self._pause * PACES[plan.pace], question.seat))
            elif plan.clock and self._room.attended:
                due.append((self._room.asked_at + plan.clock, question.seat))
        return [(max(time, self._not_before), seat) for time, seat in due]

    def _is_due(self, seat: Seat) -> bool:
        return any(who == seat and time <= self._loop.time() + 0.05 for time, who in self._due())

    def _start(self, seat: Seat) -> None:
        self._moving = self._loop.create_task(self._move(seat))

    async def _move(self, seat: Seat) -> None:
        room = self._room
        try:
            await self._choose_and_play(seat)
        except NotSaved:
            self._not_before = self._loop.time() + RETRY_SECONDS
        except Exception as error:
            async with room.lock:
                if not room.stopped:
                    failure = error if isinstance(error, RulesFailed) else RulesFailed(error)
                    self._stop(failure, len(room.game.steps))
        self._moving = None
        self.stir()

    async def _choose_and_play(self, seat: Seat) -> None:
        room = self._room
        async with room.lock:
            if not self._is_due(seat):
                return
            number, kind = room.next_number(seat), room.plan.chairs[seat].bot
            question = room.game.question(seat)
            if not (question and len(question.moves) > 1 and bots_of(room.box)[kind.split(":")[0]].listens):
                with guarded(excusing=RulesFailed):
                    move = decide(make_bot(room.box, kind), room.game, seat)
                await self._play(seat, number, move)
                return
            thinking = self._bot_pool.decide(kind, room.game, seat)
        move = await thinking
        async with room.lock:
            if room.plan.chairs[seat].by_bot or self._is_due(seat):  # or its owner has taken it back
                await self._play(seat, number, move)
