"""A connection's life: the greeting, then messages until one end goes."""

import asyncio
import logging
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from cardwright.errors import InputError
from cardwright.web import limits
from cardwright.web.http.handlers import Handlers
from cardwright.web.tables import incoming
from cardwright.web.tables.connection import HUNG_UP, Connection, encode
from cardwright.web.tables.registry import Registry
from cardwright.web.tables.room import Room

router = APIRouter()
log = logging.getLogger(__name__)


@router.websocket("/api/tables/{id}/socket")
async def connect(socket: WebSocket, id: str) -> None:
    registry: Registry = socket.app.state.registry
    registry.connections += 1
    try:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            try:
                await _attend(socket, registry, id)
            except InputError as reason:
                with suppress(*HUNG_UP):
                    await socket.send_text(encode({"type": "end", "reason": str(reason)}))
                    await socket.close()
    finally:
        registry.connections -= 1


async def _attend(socket: WebSocket, registry: Registry, id: str) -> None:
    hello = incoming.read(incoming.Hello, await asyncio.wait_for(_receive(socket), limits.GREETING_SECONDS))
    if registry.connections > limits.MOST_CONNECTIONS:
        raise InputError("This server has as many connections as it can hold. Try again later.")
    connection, room = Connection(hello), await registry.room(id)
    handlers = Handlers(socket.app.state.settings, registry, room, connection)
    async with room.lock:
        await _enter(handlers, hello.claim)
    speaking = asyncio.create_task(connection.deliver(socket))
    listening = asyncio.create_task(_listen(socket, handlers))
    try:
        await asyncio.wait([speaking, listening, connection.cut], return_when=asyncio.FIRST_COMPLETED)
    finally:
        speaking.cancel()
        async with room.lock:  # so that no change is broken off between being made and being saved
            listening.cancel()
            room.leave(connection)
    for outcome in await asyncio.gather(speaking, listening, return_exceptions=True):
        if isinstance(outcome, Exception) and not isinstance(outcome, WebSocketDisconnect):
            log.error("A connection to table %s failed.", id, exc_info=outcome)


async def _enter(handlers: Handlers, claim: str) -> None:
    room, connection = handlers.room, handlers.connection
    if room.closed:
        raise InputError(room.trouble)
    objection = None
    if claim:
        try:
            await handlers.claim(claim)
        except InputError as error:
            objection = error
    _make_space(room, connection)
    await room.enter(connection)
    if objection:
        connection.refuse("claim", objection)


def _make_space(room: Room, connection: Connection) -> None:
    """Spectators can never crowd out a player."""
    members = room.plan.members
    onlookers = sum(other.key not in members for other in room.connections)
    if connection.key not in members and onlookers >= limits.MOST_SPECTATORS:
        raise InputError(f"This table already has {limits.MOST_SPECTATORS} spectators.")
    tabs = [other for other in room.connections if other.key == connection.key]
    if len(tabs) >= limits.MOST_TABS:
        room.connections.remove(tabs[0])
        tabs[0].end("This table is open in too many of your tabs, so the oldest has been closed.")


async def _listen(socket: WebSocket, handlers: Handlers) -> None:
    room, connection, loop = handlers.room, handlers.connection, asyncio.get_running_loop()
    allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    while True:
        text = await _receive(socket)
        await asyncio.sleep(0)  # a burst from one connection must not keep the others waiting
        while wait := allowance.take(loop.time()):
            await asyncio.sleep(wait)
        message = None
        try:
            message = incoming.read(incoming.REQUEST, text)
            if message.type == "ping":
                connection.send({"type": "pong"})
                continue
            async with room.lock:
                if connection in room.connections:
                    await getattr(handlers, f"on_{message.type}")(message)
        except InputError as reason:
            number = {"number": message.number} if isinstance(message, incoming.Move) else {}
            connection.refuse(message.type if message else "message", reason, **number)


async def _receive(socket: WebSocket) -> str | bytes:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | bytes = received.get("text") or received.get("bytes") or ""
    return text
