"""The tables that are in memory. Each is read from the store when it is wanted, and let go when idle."""

import asyncio
import gc
import logging

from cardwright.engine.replay.live import LiveGame
from cardwright.errors import InputError, RecordError
from cardwright.web import limits
from cardwright.web.refusal import Refusal
from cardwright.web.storage.store import Store, damaged, removal_writes
from cardwright.web.tables import boxes
from cardwright.web.tables.bot_pool import BotPool
from cardwright.web.tables.catalogue import Catalogue
from cardwright.web.tables.guard import guarded
from cardwright.web.tables.room import Room

log = logging.getLogger(__name__)


class Registry:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self.store = store
        self.catalogue = catalogue
        self.bot_pool = BotPool()
        self.rooms: dict[str, Room] = {}
        self.connections = 0
        self.guests_tables = limits.Allowance(limits.TABLES_A_SECOND, limits.TABLE_BURST)
        self._wanted: set[str] = set()  # since the last sweep

    def room(self, id: str) -> Room:
        if id not in self.rooms:
            if len(self.rooms) >= limits.MOST_OPEN_TABLES:
                self._let_go(keep=set())
            if len(self.rooms) >= limits.MOST_OPEN_TABLES:
                raise Refusal(503, "This server has as many tables in play as it can hold. Try again later.")
            self.rooms[id] = self._load(id)
        self._wanted.add(id)
        return self.rooms[id]

    async def delete(self, id: str, key: str) -> None:
        if self.store.plan(id).host != key:
            raise Refusal(403, "Only a table's host can delete it.")
        async with self.rooms[id].lock if id in self.rooms else asyncio.Lock():
            await self.store.save(removal_writes(id))
            self.store.tables -= 1
            if room := self.rooms.pop(id, None):
                room.close("The host has deleted this table.")

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(limits.IDLE_SECONDS)
            before = len(self.rooms)
            self._let_go(keep=self._wanted)
            if len(self.rooms) < before:
                gc.collect()  # a table and its zones refer to each other
            self._wanted = {id for id, room in self.rooms.items() if room.connections}

    def close(self) -> None:
        for room in self.rooms.values():
            room.stopped = True
        self.bot_pool.close()
        self.store.close()

    def _let_go(self, keep: set[str]) -> None:
        for id, room in list(self.rooms.items()):
            if not (id in keep or room.connections or room.lock.locked()):
                self.rooms.pop(id).close("This table was put away. Reload the page to open it again.")

    def _load(self, id: str) -> Room:
        plan, steps = self.store.plan(id), self.store.steps(id)
        try:
            box = boxes.restore(plan.kit, self.store).box
        except Refusal:
            raise
        except InputError as error:
            log.error("Table %s cannot be opened: %s", id, error)
            raise Refusal(409, f"This table is saved, but its game cannot be opened. {error}") from None
        try:
            with guarded():
                live = LiveGame(box, steps) if plan.started or plan.inherited else None
        except RecordError as error:
            # The step that does not fit may name a hidden card.
            log.error("Table %s cannot be opened: %s", id, error)
            raise damaged("its moves do not fit the game's rules") from None
        if len(plan.chairs) != box.players or (live and len(live.steps) != len(steps)):
            raise damaged("part of it is missing")
        return Room(id, plan, box, live, self.store, self.bot_pool)
