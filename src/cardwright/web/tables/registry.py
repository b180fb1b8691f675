"""The tables that are in memory. Each is read from the store when it is wanted, and let go when idle."""

import asyncio
import gc

from cardwright.web import keys, limits
from cardwright.web.games.boxes import Packed
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.games.session import Session
from cardwright.web.refusal import Refusal
from cardwright.web.storage.store import Store, damaged, removal_writes
from cardwright.web.tables.room import Room


class Registry:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self.store = store
        self.catalogue = catalogue
        self.runners = catalogue.runners
        self.rooms: dict[str, Room] = {}
        self.connections = 0
        self.guests_tables = limits.Allowance(limits.TABLES_A_SECOND, limits.TABLE_BURST)
        self._opening: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()  # since the last sweep
        self._collecting: asyncio.TimerHandle | None = None

    async def room(self, id: str) -> Room:
        """A long game takes a while to open, and goes on opening if whoever asked gives up."""
        if id not in self.rooms:
            if len(self.rooms) >= limits.MOST_OPEN_TABLES:
                self._let_go(keep=set())
            if len(self.rooms) >= limits.MOST_OPEN_TABLES:
                raise Refusal(503, "This server has as many tables in play as it can hold. Try again later.")
            self.rooms[id] = self._read(id)
            self._opening[id] = asyncio.create_task(self._open(self.rooms[id]))
        room = self.rooms[id]
        self._wanted.add(id)
        if id in self._opening:
            await asyncio.shield(self._opening[id])
        return room

    async def delete(self, id: str, key: str) -> None:
        if self.store.plan(id).host != key:
            raise Refusal(403, "Only a table's host can delete it.")
        async with self.rooms[id].lock if id in self.rooms else asyncio.Lock():
            await self.store.save(removal_writes(id))
            self.store.tables -= 1
            if room := self.rooms.pop(id, None):
                room.close("The host has deleted this table.")
        self._wanted.discard(id)
        self._collect_soon()
        for earlier in [room for room in self.rooms.values() if room.plan.rematch == id]:
            async with earlier.lock:
                earlier.plan.rematch = None  # as `_read` would find
                await earlier.welcome(earlier.connections)

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(limits.IDLE_SECONDS)
            before = len(self.rooms)
            self._let_go(keep=self._wanted)
            if len(self.rooms) < before:
                self._collect()
            self._wanted = {id for id, room in self.rooms.items() if room.connections}
            self.runners.retire_idle()

    def close(self) -> None:
        for room in self.rooms.values():
            room.stopped = room.closed = True
        self.catalogue.close()
        self.store.close()

    def _let_go(self, keep: set[str]) -> None:
        for id, room in list(self.rooms.items()):
            if not (id in keep or id in self._opening or room.connections or room.lock.locked()):
                self.rooms.pop(id).close("This table was put away. Reload the page to open it again.")

    def _collect_soon(self) -> None:
        """A collection takes longer with more tables, so then it is put off for longer."""
        if self._collecting is None:
            self._collecting = asyncio.get_running_loop().call_later(1 + len(self.rooms) / 4, self._collect)

    def _collect(self) -> None:
        self._collecting = None
        gc.collect()  # a table and its zones refer to each other

    def _read(self, id: str) -> Room:
        plan, steps = self.store.plan(id), self.store.steps(id)
        deck = self.store.deck(plan.kit.deck)
        if keys.digest(deck) != plan.kit.deck:
            raise damaged("its cards have been altered")
        if len(plan.chairs) != plan.kit.players:
            raise damaged("part of it is missing")
        if plan.rematch and not self.store.has(plan.rematch):
            plan.rematch = None
        dealt = plan.started or plan.inherited
        session = Session(self.runners, Packed.from_store(plan.kit, deck), steps if dealt else None)
        return Room(id, plan, session, self.store, self.runners)

    async def _open(self, room: Room) -> None:
        try:
            async with room.lock:
                await room.open()
        except Exception as refusal:
            self.rooms.pop(room.id, None)
            room.close(str(refusal))
            raise
        finally:
            del self._opening[room.id]
            self._wanted.add(room.id)  # whoever asked for it is still waiting
