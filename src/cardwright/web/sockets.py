"""A connection's life: the greeting, then messages until one end goes."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from cardwright.errors import InputError
from cardwright.web import limits, messages
from cardwright.web.hall import Hall
from cardwright.web.line import HUNG_UP, Line, encode
from cardwright.web.room import Room
from cardwright.web.visit import Visit

router = APIRouter()
log = logging.getLogger(__name__)


@router.websocket("/api/tables/{id}/socket")
async def connect(socket: WebSocket, id: str) -> None:
    hall: Hall = socket.app.state.hall
    hall.connections += 1
    try:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            try:
                await _attend(socket, hall, id)
            except InputError as reason:
                with suppress(*HUNG_UP):
                    await socket.send_text(encode({"type": "end", "reason": str(reason)}))
                    await socket.close()
    finally:
        hall.connections -= 1


async def _attend(socket: WebSocket, hall: Hall, id: str) -> None:
    hello = messages.read(messages.HELLO, await asyncio.wait_for(_receive(socket), limits.GREETING_SECONDS))
    if hall.connections > limits.MOST_CONNECTIONS:
        raise InputError("This server has as many connections as it can hold. Try again later.")
    line, room = Line(hello), hall.room(id)
    visit = Visit(socket.app.state.settings, hall, room, line)
    async with room.lock:
        await _enter(visit, hello.claim)
    speaking = asyncio.create_task(line.deliver(socket))
    listening = asyncio.create_task(_listen(socket, visit))
    try:
        await asyncio.wait([speaking, listening, line.cut], return_when=asyncio.FIRST_COMPLETED)
    finally:
        speaking.cancel()
        async with room.lock:  # so that no change is broken off between being made and being saved
            listening.cancel()
            room.leave(line)
    for outcome in await asyncio.gather(speaking, listening, return_exceptions=True):
        if isinstance(outcome, Exception) and not isinstance(outcome, WebSocketDisconnect):
            log.error("A connection to table %s failed.", id, exc_info=outcome)


async def _enter(visit: Visit, claim: str) -> None:
    room, line = visit.room, visit.line
    if room.closed:
        raise InputError(room.trouble)
    objection = None
    if claim:
        try:
            await visit.claim(claim)
        except InputError as error:
            objection = error
    _make_space(room, line)
    room.enter(line)
    if objection:
        line.refuse("claim", objection)


def _make_space(room: Room, line: Line) -> None:
    """Spectators can never crowd out a player."""
    members = room.plan.members
    onlookers = sum(other.key not in members for other in room.lines)
    if line.key not in members and onlookers >= limits.MOST_SPECTATORS:
        raise InputError(f"This table already has {limits.MOST_SPECTATORS} spectators.")
    tabs = [other for other in room.lines if other.key == line.key]
    if len(tabs) >= limits.MOST_TABS:
        room.lines.remove(tabs[0])
        tabs[0].end("This table is open in too many of your tabs, so the oldest has been closed.")


async def _listen(socket: WebSocket, visit: Visit) -> None:
    room, line, loop = visit.room, visit.line, asyncio.get_running_loop()
    allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    while True:
        text = await _receive(socket)
        await asyncio.sleep(0)  # a burst from one connection must not keep the others waiting
        while wait := allowance.take(loop.time()):
            await asyncio.sleep(wait)
        message = None
        try:
            message = messages.read(messages.REQUEST, text)
            if message.type == "ping":
                line.send({"type": "pong"})
                continue
            async with room.lock:
                if line in room.lines:
                    await getattr(visit, f"on_{message.type}")(message)
        except InputError as reason:
            number = {"number": message.number} if isinstance(message, messages.Move) else {}
            line.refuse(message.type if message else "message", reason, **number)


async def _receive(socket: WebSocket) -> str | bytes:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | bytes = received.get("text") or received.get("bytes") or ""
    return text
