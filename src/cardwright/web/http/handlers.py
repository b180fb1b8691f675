"""What each message from a page does, and who may send it."""

import asyncio
from contextlib import suppress
from functools import partial

from cardwright.engine.replay.steps import read_move
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.errors import InputError
from cardwright.web import keys
from cardwright.web.games import dealer
from cardwright.web.http import links
from cardwright.web.settings import Settings
from cardwright.web.storage.plan import Plan
from cardwright.web.tables import create, incoming, outgoing, seating
from cardwright.web.tables.autoplay import Thought
from cardwright.web.tables.connection import Connection
from cardwright.web.tables.registry import Registry
from cardwright.web.tables.room import Room, box_writes


class Handlers:
    """One connection at one table. Each `on_` method answers a message, with the table's lock held."""

    def __init__(self, settings: Settings, registry: Registry, room: Room, connection: Connection) -> None:
        self.settings = settings
        self.registry = registry
        self.room = room
        self.connection = connection

    async def claim(self, secret: str) -> None:
        plan = self._draft()
        seating.claim(plan, self.connection.key, secret)
        await self.room.change(plan)
        with suppress(InputError):
            while plan.rematch:  # which has kept the seat for them too
                later = await self.registry.room(plan.rematch)
                async with later.lock:
                    plan = later.plan.model_copy(deep=True)
                    seating.claim(plan, self.connection.key, secret)
                    await later.change(plan)

    async def on_move(self, message: incoming.Move) -> None:
        room, seat, number = self.room, self._seat(), message.number
        ack = {"type": "ack", "number": number}
        if number < room.next_number(seat):
            made = [move[1] for move in map(read_move, room.steps) if move and move[0] == seat]
            ack |= {"dropped": True} if made[number - 1] != message.move else {}
        elif message.asked not in (None, room.moves_made.total()):
            raise InputError("Someone else answered first.")
        await room.play(seat, number, message.move)
        self.connection.send(ack)

    async def on_hint(self, _: incoming.Plain) -> None:
        room, seat = self.room, self._seat()
        room.autoplay.hint(seat).add_done_callback(partial(self._give_hint, room.next_number(seat)))

    async def on_sit(self, message: incoming.Sit) -> None:
        if not outgoing.is_invited(self.room, self.connection):
            raise InputError("You need the host's invitation link to take a seat.")
        plan = self._draft()
        seating.sit(plan, self.connection.key, message.name, message.seat)
        await self.room.change(plan)

    async def on_stand(self, _: incoming.Plain) -> None:
        plan = self._lobby()
        seating.vacate(plan, self._seat())
        await self.room.change(plan)

    async def on_invite(self, _: incoming.Plain) -> None:
        self._must_belong()
        await self._send_link("invite", f"invite={self.room.plan.invitation}")

    async def on_move_seat(self, _: incoming.Plain) -> None:
        await self._offer_seat("move", self._seat(), evict=False)

    async def on_pace(self, message: incoming.SetPace) -> None:
        self._must_belong()
        await self.room.change(self.room.plan.model_copy(update={"pace": message.pace}))

    async def on_rematch(self, _: incoming.Plain) -> None:
        self._must_belong()
        await create.rematch(self.registry, self.room)

    async def on_set_up(self, message: incoming.SetUp) -> None:
        self._must_host()
        plan, room, catalogue = self._lobby(), self.room, self.registry.catalogue
        usual = [chair.bot for chair in plan.chairs]
        if not message.model_fields_set - {"type", "bots"}:
            seating.lay_chairs(plan, await room.session.call(dealer.bots_for, message.bots, usual))
            await room.change(plan)
            return
        if plan.inherited:
            raise InputError("This table takes over an earlier game, so only its bots can change.")
        offer = await catalogue.find(plan.kit.game)
        packed, bots, _ = await create.choose(catalogue, offer, message, usual, plan.kit)
        plan.kit = packed.kit
        seating.lay_chairs(plan, bots)
        await room.change(plan, packed=packed, also=box_writes(packed))

    async def on_start(self, message: incoming.Start) -> None:
        self._must_host()
        plan, dealt = self._lobby(), None
        if self.room.stopped:
            raise InputError(self.room.trouble)
        plan.started = True
        if not plan.inherited:
            seating.choose_first(plan, self.room.who_starts, message.first)
            dealt = await create.deal(self.registry.runners, self.room.session.packed, plan.skip)
        await self.room.change(plan, dealt=dealt)

    async def on_clock(self, message: incoming.SetClock) -> None:
        self._must_host()
        self.room.autoplay.wind_clock()
        await self.room.change(self.room.plan.model_copy(update={"clock": message.seconds}))

    async def on_hand_to_bot(self, message: incoming.AboutSeat) -> None:
        self._must_host_or_hold(message.seat)
        plan = self._draft()
        chair = seating.chair_at(plan, message.seat)
        if message.bot:
            chair.bot, *_ = await self.room.session.call(dealer.bots_for, [message.bot], [chair.bot])
        seating.lend(plan, message.seat, True, by=self.connection.key)
        await self.room.change(plan)

    async def on_take_back(self, message: incoming.AboutSeat) -> None:
        self._must_host_or_hold(message.seat)
        plan = self._draft()
        chair = seating.chair_at(plan, message.seat)
        if not chair.holder:
            raise InputError("Nobody holds that seat. Reissue it to get a link that gives it to someone.")
        if chair.lent:
            seating.lend(plan, message.seat, False, by=self.connection.key)
            self.room.autoplay.wind_clock()
            await self.room.change(plan)

    async def on_reissue(self, message: incoming.AboutSeat) -> None:
        self._must_host()
        if self.room.plan.started:
            await self._offer_seat("reissue", message.seat, evict=not message.keep)
        else:
            plan = self._draft()
            seating.remove(plan, message.seat, by=self.connection.key)
            await self.room.change(plan)

    async def on_hand_on(self, message: incoming.AboutSeat) -> None:
        self._must_host()
        plan = self._draft()
        seating.hand_on(plan, message.seat)
        await self.room.change(plan)

    async def _offer_seat(self, purpose: str, seat: Seat, *, evict: bool) -> None:
        plan, secret = self._draft(), keys.new_secret()
        seating.offer(plan, seat, secret, evict=evict)
        await self.room.change(plan)
        await self._send_link(purpose, f"claim={secret}", seat)

    async def _send_link(self, purpose: str, fragment: str, seat: Seat | None = None) -> None:
        # A browser sends no fragment to any server, so the secret reaches no log.
        path = f"table?id={self.room.id}#{fragment}"
        link = await asyncio.to_thread(links.link, self.settings, self.connection.base, path)
        self.connection.send({**link, "purpose": purpose, "seat": seat})

    def _give_hint(self, number: int, thinking: Thought) -> None:
        if thinking.cancelled():
            return
        if thinking.exception():
            self.connection.refuse("hint", "The bot could not work out a hint for this move.")
        else:
            move, label = thinking.result()
            self.connection.send({"type": "hint", "number": number, "move": move, "label": label})

    def _draft(self) -> Plan:
        return self.room.plan.model_copy(deep=True)

    def _lobby(self) -> Plan:
        if self.room.plan.started:
            raise InputError("The game has already begun.")
        return self._draft()

    def _seat(self) -> Seat:
        if self.connection.seat == SPECTATOR:
            raise InputError("You are watching this table, and have no seat at it.")
        return self.connection.seat

    def _must_belong(self) -> None:
        if self.connection.key not in self.room.plan.members:
            raise InputError("Only the host and the players can do that.")

    def _must_host(self) -> None:
        if self.connection.key != self.room.plan.host:
            raise InputError("Only the table's host can do that.")

    def _must_host_or_hold(self, seat: Seat) -> None:
        if seat != self.connection.seat:
            self._must_host()
