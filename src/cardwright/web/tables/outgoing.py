"""What a table sends each connection. All that is said of the game comes from that seat's own view."""

from collections.abc import AsyncIterator
from typing import Any, TypeAlias

from cardwright.engine.box import Box
from cardwright.engine.events import Event
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.replay.live import retell
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.web import keys
from cardwright.web.tables.connection import Connection, encode
from cardwright.web.tables.guard import RulesFailed, guarded, paced
from cardwright.web.tables.room_state import RoomState

Json: TypeAlias = dict[str, Any]


def table(room: RoomState) -> Json:
    """The part that is the same for everyone."""
    plan, kit = room.plan, room.plan.kit
    present = {connection.key for connection in room.connections}
    return {
        "id": room.id,
        "game": kit.game,
        "title": kit.title,
        "box": keys.digest(f"{kit.deck} {kit.players} {kit.options} {kit.art}")[:12],
        "status": room.status,
        "trouble": room.trouble,
        "players": kit.players,
        "options": kit.options,
        "skin": kit.skin,
        "inherited": plan.inherited,
        "warnings": room.warnings,
        "who_starts": "" if plan.inherited else room.box.rules.who_starts,
        "seats": [
            {
                "name": chair.name,
                "person": bool(chair.holder),
                "bot": chair.bot,
                "by_bot": chair.by_bot,
                "away": chair.holder not in present if chair.holder else not chair.by_bot,
                "host": chair.holder == plan.host,
            }
            for chair in plan.chairs
        ],
        "spectators": len(present - {chair.holder for chair in plan.chairs}),
        "pace": plan.pace,
        "clock": plan.clock,
        "seating": plan.seating,
        "rematch": plan.rematch,
    }


def seats(room: RoomState, connection: Connection, table: Json) -> Json:
    free = not room.plan.started and not all(chair.holder for chair in room.plan.chairs)
    you = {
        "seat": connection.seat,
        "host": connection.key == room.plan.host,
        "may_sit": free and connection.seat == SPECTATOR and is_invited(room, connection),
    }
    return {"type": "table", "table": table, "you": you, "clock": room.clock}


def welcome(room: RoomState, connection: Connection, table: Json) -> Json:
    whole: Json = {
        **seats(room, connection, table),
        "type": "welcome",
        "picture": None,
        "reports": [],
        "fresh": False,
    }
    if room.plan.started:
        try:
            whole |= _game(room, connection.seat, room.game.table.events)
        except RulesFailed as failure:
            whole["table"] = {**table, "status": "stopped", "trouble": str(failure)}
        people = [seat for seat, chair in enumerate(room.plan.chairs) if chair.holder]
        early = room.moves_made.total() < len(room.plan.chairs)
        whole["fresh"] = early and not any(room.moves_made[seat] for seat in people)
    return whole


def updates(room: RoomState, events: list[Event]) -> dict[Seat, str]:
    return {
        seat: encode({"type": "update", **_game(room, seat, events), "clock": room.clock})
        for seat in {connection.seat for connection in room.connections}
    }


async def frames(box: Box, steps: list[str], seat: Seat, names: list[str]) -> AsyncIterator[Json]:
    told = 0
    async for live in paced(retell(box, steps)):
        with guarded():
            seen = reports(live.table.events[told:], seat, names)
            frame = {"reports": seen, "picture": picture(live.table, seat, live.questions, names)}
        told = len(live.table.events)
        yield frame


def is_invited(room: RoomState, connection: Connection) -> bool:
    return connection.key in room.plan.members or keys.same(connection.invitation, room.plan.invitation)


def _game(room: RoomState, seat: Seat, events: list[Event]) -> Json:
    live, names = room.game, room.plan.names
    with guarded(excusing=RulesFailed):
        seen = picture(live.table, seat, live.questions, names)
        if seen["question"]:
            seen["question"]["number"] = room.next_number(seat)
        return {"reports": reports(events, seat, names), "picture": seen}
