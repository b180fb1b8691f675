"""One browser tab's connection to a table."""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.web import keys, limits
from cardwright.web.tables.incoming import Hello

# Sending raises the second if uvicorn has just closed the socket itself, as it does to a phone gone quiet.
HUNG_UP = (WebSocketDisconnect, RuntimeError)


def encode(message: dict[str, Any]) -> str:
    return to_json(message).decode()


class Connection:
    """Sending never waits. A tab that falls too far behind is cut off, and catches up when it reconnects."""

    def __init__(self, hello: Hello) -> None:
        self.key = keys.digest(hello.key)
        self.invitation = hello.invite
        self.base = hello.base
        self.seat: Seat = SPECTATOR
        self.cut = asyncio.get_running_loop().create_future()
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: dict[str, Any] | str) -> None:
        if self._unsent.qsize() < limits.MOST_UNSENT:
            self._unsent.put_nowait(message if isinstance(message, str) else encode(message))
        elif not self.cut.done():
            self.cut.set_result(None)

    def refuse(self, kind: str, reason: object, **more: object) -> None:
        self.send({"type": "refused", "of": kind, "reason": str(reason), **more})

    def end(self, reason: object) -> None:
        """Say why, and hang up. The page does not call back."""
        self.send({"type": "end", "reason": str(reason)})
        self._unsent.put_nowait(None)

    async def deliver(self, socket: WebSocket) -> None:
        with suppress(*HUNG_UP):
            while (text := await self._unsent.get()) is not None and not self.cut.done():
                await socket.send_text(text)
            await socket.close()
