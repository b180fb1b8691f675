"""The moves that nobody clicks: bots' moves at a pace to follow, those of the turn clock, and hints."""

import asyncio
from collections.abc import Awaitable, Callable

from cardwright.bots.search import SearchBot
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.web.games import bot_pool, dealer
from cardwright.web.games.guard import RulesFailed, failure_of
from cardwright.web.games.runners import Runners, logged
from cardwright.web.refusal import NotSaved
from cardwright.web.storage.plan import Pace
from cardwright.web.tables.room_state import RoomState

Thought = asyncio.Task[tuple[str, str]]  # a move's name and label

PACES: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.3, "instant": 0.0}
BEAT, FOR_EACH_SIGHT, LONGEST_PAUSE = 1.0, 0.6, 4.0  # seconds
OPENING_PAUSE = 5.0  # for the seating roll and the deal
RETRY_SECONDS = 2.0  # while the disk is full


def pause_after(sights: int) -> float:
    """How long it takes to watch that many things happen, at the normal pace."""
    return min(BEAT + FOR_EACH_SIGHT * sights, LONGEST_PAUSE)


class Autoplay:
    def __init__(
        self,
        room: RoomState,
        runners: Runners,
        play: Callable[[Seat, int, str, bool], Awaitable[None]],
        stop: Callable[[RulesFailed], None],
    ) -> None:
        self._room = room
        self._play = play
        self._stop = stop
        self._runners = runners
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._moving: asyncio.Task[None] | None = None
        self._hints: dict[Seat, tuple[int, Thought]] = {}
        self._moved_at = self._not_before = self._pause = 0.0

    def begin(self) -> None:
        self._moved_at = self._room.asked_at = self._loop.time()
        self._pause = BEAT if self._room.moves_made else OPENING_PAUSE

    def moved(self, sights: int, *, new_questions: bool) -> None:
        self._moved_at, self._pause = self._loop.time(), pause_after(sights)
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

    def hint(self, seat: Seat) -> Thought:
        """The search bot's choice. It thinks for a seat one question at a time, and once for each."""
        room = self._room
        if room.plan.kit.free:
            raise InputError("A hint needs rules, and this game has none yet.")
        if room.status != "playing" or seat not in room.progress.waiting:
            raise InputError("A hint is for when it is your move.")
        asking, thinking = self._hints.get(seat, (0, None))
        if thinking and asking == room.asking and not (thinking.done() and thinking.exception()):
            return thinking
        if thinking and not thinking.done():
            raise InputError("The last hint is still being worked out. Ask again in a moment.")
        thinking = self._think(SearchBot.name, seat)
        self._hints[seat] = room.asking, thinking
        return thinking

    def _think(self, bot: str, seat: Seat) -> Thought:
        """About the game as it stands now."""
        room = self._room
        given = room.session.packed, room.steps, bot, seat, room.plan.names

        async def thought() -> tuple[str, str]:
            decision = await self._runners.think(room.plan.kit.source, bot_pool.think, *given)
            if wants := decision.wants:
                self._runners.train(wants.fingerprint, bot_pool.train, given[0], wants.budget)
            return decision.name, decision.label

        return self._loop.create_task(thought())

    def _due(self) -> list[tuple[float, Seat]]:
        room, plan = self._room, self._room.plan
        if room.status != "playing" or plan.kit.free:
            return []
        due = []
        for seat in room.progress.waiting:
            if plan.chairs[seat].by_bot:
                due.append((self._moved_at + self._pause * PACES[plan.pace], seat))
            elif room.on_the_clock(seat):
                due.append((room.asked_at + plan.clock, seat))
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
                    self._stop(error if isinstance(error, RulesFailed) else logged(failure_of(error)))
        self._moving = None
        self.stir()

    async def _choose_and_play(self, seat: Seat) -> None:
        room = self._room
        async with room.lock:
            if not self._is_due(seat):
                return
            number, asking, chair = room.next_number(seat), room.asking, room.plan.chairs[seat]
            move = await room.session.call(dealer.quick_choice, seat, chair.bot)
            if move is not None:
                await self._play(seat, number, move, not chair.by_bot)
                return
            thinking = self._think(chair.bot, seat)
        move, _ = await thinking
        async with room.lock:
            by_bot = room.plan.chairs[seat].by_bot  # its owner may have taken it back
            if room.asking == asking and not room.stopped and (by_bot or self._is_due(seat)):
                await self._play(seat, number, move, not by_bot)
