"""What each message from a page does, and who may send it."""

import asyncio
import logging
from functools import partial

from cardwright.engine.present.picture import picture
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.errors import InputError
from cardwright.web import keys
from cardwright.web.http import links
from cardwright.web.settings import Settings
from cardwright.web.storage.plan import Plan
from cardwright.web.storage.store import deck_writes
from cardwright.web.tables import boxes, create, incoming, outgoing, seating
from cardwright.web.tables.connection import Connection
from cardwright.web.tables.guard import guarded
from cardwright.web.tables.registry import Registry
from cardwright.web.tables.room import Room

log = logging.getLogger(__name__)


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

    async def on_move(self, message: incoming.Move) -> None:
        await self.room.play(self._seat(), message.number, message.move)
        self.connection.send({"type": "ack", "number": message.number})

    async def on_hint(self, _: incoming.Plain) -> None:
        room, seat = self.room, self._seat()
        thinking = room.autoplay.hint(seat)
        with guarded():
            moves = picture(room.game.table, seat, room.game.questions, room.plan.names)["question"]["moves"]
        labels = {move["name"]: move["label"] for move in moves}
        thinking.add_done_callback(partial(self._give_hint, room.next_number(seat), labels))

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
        self._send_link("invite", f"invite={self.room.plan.invitation}")

    async def on_move_seat(self, _: incoming.Plain) -> None:
        await self._offer_seat("move", self._seat())

    async def on_pace(self, message: incoming.SetPace) -> None:
        self._must_belong()
        await self.room.change(self.room.plan.model_copy(update={"pace": message.pace}))

    async def on_rematch(self, _: incoming.Plain) -> None:
        self._must_belong()
        await create.rematch(self.registry, self.room)

    async def on_set_up(self, message: incoming.SetUp) -> None:
        self._must_host()
        plan, box, writes = self._lobby(), self.room.box, []
        if message.model_fields_set - {"type", "bots"}:
            if plan.inherited:
                raise InputError("This table takes over an earlier game, so only its bots can change.")
            catalogue = self.registry.catalogue
            plan.kit, cards, box = boxes.choose(catalogue, catalogue[plan.kit.game], message, plan.kit)
            writes = deck_writes(plan.kit.deck, cards)
        seating.lay_chairs(plan, boxes.bots_for(box, message.bots, [chair.bot for chair in plan.chairs]))
        await self.room.change(plan, box=box, also=writes)

    async def on_start(self, message: incoming.Start) -> None:
        self._must_host()
        plan, live = self._lobby(), None
        plan.started = True
        if not plan.inherited:
            seating.choose_first(plan, self.room.box, message.first)
            live = await create.deal(self.room.box, plan.skip)
        await self.room.change(plan, live=live)

    async def on_clock(self, message: incoming.SetClock) -> None:
        self._must_host()
        self.room.autoplay.wind_clock()
        await self.room.change(self.room.plan.model_copy(update={"clock": message.seconds}))

    async def on_hand_to_bot(self, message: incoming.AboutSeat) -> None:
        self._must_host_or_hold(message.seat)
        plan = self._draft()
        chair = seating.chair_at(plan, message.seat)
        chair.bot = boxes.bots_for(self.room.box, [message.bot or chair.bot], [chair.bot])[0]
        chair.lent = bool(chair.holder or chair.claim)
        await self.room.change(plan)

    async def on_take_back(self, message: incoming.AboutSeat) -> None:
        self._must_host_or_hold(message.seat)
        plan = self._draft()
        chair = seating.chair_at(plan, message.seat)
        if not chair.holder:
            raise InputError("Nobody holds that seat. Reissue it to get a link that gives it to someone.")
        if chair.lent:
            chair.lent = False
            self.room.autoplay.wind_clock()
            await self.room.change(plan)

    async def on_reissue(self, message: incoming.AboutSeat) -> None:
        self._must_host()
        if self.room.plan.started:
            await self._offer_seat("reissue", message.seat)
        else:
            plan = self._draft()
            seating.vacate(plan, message.seat)
            await self.room.change(plan)

    async def _offer_seat(self, purpose: str, seat: Seat) -> None:
        plan, secret = self._draft(), keys.new_secret()
        seating.offer(plan, seat, secret, evict=purpose == "reissue")
        await self.room.change(plan)
        self._send_link(purpose, f"claim={secret}", seat)

    def _send_link(self, purpose: str, fragment: str, seat: Seat | None = None) -> None:
        # A browser sends no fragment to any server, so the secret reaches no log.
        link = links.link(self.settings, self.connection.base, f"table?id={self.room.id}#{fragment}")
        self.connection.send({**link, "purpose": purpose, "seat": seat})

    def _give_hint(self, number: int, labels: dict[str, str], thinking: asyncio.Task[str]) -> None:
        if thinking.cancelled():
            return
        if error := thinking.exception():
            log.error("The search bot could not give a hint.", exc_info=error)
            self.connection.refuse("hint", "The bot could not work out a hint for this move.")
        else:
            move = thinking.result()
            self.connection.send(
                {"type": "hint", "number": number, "move": move, "label": labels.get(move, move)}
            )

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
