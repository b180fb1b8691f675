"""What a table sends each connection. What it says of the game itself comes from `games/dealer.py`."""

from typing import Any, TypeAlias

from cardwright.engine.seats import SPECTATOR
from cardwright.web import keys
from cardwright.web.games.display import merged
from cardwright.web.games.guard import RulebookFailed, RulesFailed
from cardwright.web.games.replaying import Misfit
from cardwright.web.tables.connection import Connection
from cardwright.web.tables.room_state import RoomState
from cardwright.web.tables.seating import open_seats

Json: TypeAlias = dict[str, Any]


def table(room: RoomState) -> Json:
    """The part that is the same for everyone."""
    plan, kit = room.plan, room.plan.kit
    present = {connection.key for connection in room.connections}
    return {
        "id": room.id,
        "game": kit.game,
        "title": kit.title,
        "box": keys.digest(f"{kit.deck} {kit.players} {kit.options} {kit.art} {room.code}")[:12],
        "status": room.status,
        "trouble": room.trouble,
        "rules_changed": room.rules_changed,
        "free": kit.free,
        "players": kit.players,
        "options": kit.options,
        "skin": kit.skin,
        "inherited": plan.inherited,
        "warnings": room.warnings,
        "who_starts": "" if plan.inherited else room.who_starts,
        "seats": [
            {
                "name": chair.name,
                "person": bool(chair.holder),
                "who": chair.who,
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
    free = bool(open_seats(room.plan)) and room.status != "finished"
    you = {
        "seat": connection.seat,
        "host": connection.key == room.plan.host,
        "may_sit": free and connection.seat == SPECTATOR and is_invited(room, connection),
        "notice": room.plan.notices.get(connection.key),
    }
    return {"type": "table", "table": table, "you": you, "clock": room.clock}


def welcome(room: RoomState, connection: Connection, table: Json, view: str | None) -> str:
    people = [seat for seat, chair in enumerate(room.plan.chairs) if chair.holder]
    early = bool(view) and room.moves_made.total() < len(room.plan.chairs)
    fresh = early and not any(room.moves_made[seat] for seat in people)
    whole = {**seats(room, connection, table), "type": "welcome", "fresh": fresh}
    return merged(whole, view or {"picture": None, "reports": []})


def why_stopped(room: RoomState, failure: RulesFailed) -> str:
    cause, cure = str(failure), "the rules are mended"
    if isinstance(failure, Misfit) and failure.code == room.plan.kit.code:
        cause = (
            "The game's code is as it was, but does not play the same way twice. "
            "It may use chance or memory of its own, which `cardwright check` can find."
        )
    elif isinstance(failure, Misfit):
        cause, cure = f"The game's rules have been changed since it was dealt. {failure}", "they are put back"
    watched = f" It goes on as soon as {cure}." if room.session.stamps else ""
    if isinstance(failure, RulebookFailed):
        watched = " A table keeps the rulebook that it was dealt with, so deal a new game once it is mended."
    return f"This table has stopped, and every move so far is saved. {cause}{watched}"


def is_invited(room: RoomState, connection: Connection) -> bool:
    return connection.key in room.plan.members or keys.same(connection.invitation, room.plan.invitation)
