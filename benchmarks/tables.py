"""Measures a real server process over real sockets, all on this computer. See docs/benchmarks.md.

python benchmarks/tables.py                    speed and memory
python benchmarks/tables.py --kills 5 --json   what survives kill -9
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import random
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

SEATS = 4
USUAL_MOVES = 110  # in a whole game
Json = dict[str, Any]


class Server:
    def __init__(self, data: Path) -> None:
        data.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "cardwright", "serve", "--no-browser", "--port=0", f"--data={data}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=data)
        assert self.process.stdout
        self.url = re.findall(r"http://\S+", self.process.stdout.readline())[0]
        self.ask("games", secrets.token_hex(24))
        self.start_up = self.cpu()

    def ask(self, path: str, key: str, body: Json | None = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}api/{path}", content, {"Authorization": f"Bearer {key}"})
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)

    def cpu(self) -> float:
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    def close(self) -> None:
        """As kill -9 does."""
        with self.process:
            self.process.kill()


class Table:
    """Four clients at one game of Gold Hat, who move at random and start again when it ends."""

    def __init__(self) -> None:
        self.id = ""
        self.keys = [secrets.token_hex(24) for _ in range(SEATS)]
        self.sockets: list[ClientConnection] = []
        self.pictures: list[Json] = []
        self.acknowledged: dict[str, list[tuple[int, int, str]]] = {}  # by table: seat, number, move

    async def make(self, server: Server) -> None:
        wishes = {"game": "gold-hat", "players": SEATS, "lobby": True}
        self.id = (await asyncio.to_thread(server.ask, "tables", self.keys[0], wishes))["id"]
        host = await self._dial(server, self.keys[0])
        invite = (await _request(host, "link", type="invite"))["url"].partition("#invite=")[2]
        for key in self.keys[1:]:
            async with await self._dial(server, key, invite=invite) as guest:
                await _request(guest, "welcome", type="sit", name="Guest")
                await _request(guest, "pong", type="ping")
        await _request(host, "welcome", type="start")
        await host.close()

    async def join(self, server: Server) -> None:
        await self.leave()
        sockets = [await self._dial(server, key) for key in self.keys]
        welcomes = [await _next(socket, "welcome") for socket in sockets]
        order = sorted(range(SEATS), key=lambda place: welcomes[place]["you"]["seat"])
        self.sockets = [sockets[place] for place in order]
        self.pictures = [welcomes[place]["picture"] for place in order]

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def move(self, server: Server) -> float:
        """The seconds from sending a move until all four seats have its update."""
        if self.pictures[0]["result"]:
            await self.sockets[0].send('{"type": "rematch"}')
            while not (rematch := (await _next(self.sockets[0], "table"))["table"]["rematch"]):
                pass
            self.id = rematch
            await self.join(server)
        seat = self.pictures[0]["waiting"][0]
        question = self.pictures[seat]["question"]
        number, move = question["number"], random.choice(question["moves"])["name"]
        sent = time.perf_counter()
        await self.sockets[seat].send(json.dumps({"type": "move", "number": number, "move": move}))
        self.pictures = [(await _next(socket, "update"))["picture"] for socket in self.sockets]
        took = time.perf_counter() - sent
        await _next(self.sockets[seat], "ack")
        self.acknowledged.setdefault(self.id, []).append((seat, number, move))
        return took

    async def play_on(self, server: Server, moves: int) -> None:
        for _ in range(moves):
            await self.move(server)

    async def _dial(self, server: Server, key: str, **hello: str) -> ClientConnection:
        address = f"{server.url.replace('http', 'ws')}api/tables/{self.id}/socket"
        socket = await connect(address, max_size=None, max_queue=None, proxy=None, open_timeout=120)
        await socket.send(json.dumps({"type": "hello", "key": key, **hello}))
        return socket


class Refused(Exception):
    pass


async def _next(socket: ClientConnection, kind: str) -> Json:
    while (message := json.loads(await socket.recv()))["type"] != kind:
        if message["type"] in ("refused", "end"):
            raise Refused(message["reason"])
    return dict(message)


async def _request(socket: ClientConnection, reply: str, **message: object) -> Json:
    await socket.send(json.dumps(message))
    return await _next(socket, reply)


async def seated(server: Server, count: int) -> list[Table]:
    tables = [Table() for _ in range(count)]
    await asyncio.gather(*(table.make(server) for table in tables))
    await asyncio.gather(*(table.join(server) for table in tables))
    return tables


async def load(server: Server, tables: list[Table], seconds: float, rate: float | None) -> Json:
    """Moves fall due at random, `rate` a second in all. With no rate, each table moves as soon as it can."""
    waits: list[float] = []
    cpu, began = server.cpu(), time.perf_counter()

    async def play(table: Table) -> None:
        due = began
        while True:
            due = due + random.expovariate(rate / len(tables)) if rate else time.perf_counter()
            if due > began + seconds:
                return
            await asyncio.sleep(due - time.perf_counter())
            waits.append(await table.move(server))

    gc.disable()  # the clients' own pauses are not the server's
    await asyncio.gather(*map(play, tables))
    gc.enable()
    waits.sort()
    return {
        "moves_a_second": round(len(waits) / max(seconds, time.perf_counter() - began)),
        "median_ms": round(1000 * waits[len(waits) // 2], 1),
        "p99_ms": round(1000 * waits[int(0.99 * len(waits))], 1),
        "cpu_ms_a_move": round(1000 * (server.cpu() - cpu) / len(waits), 2),
        "megabytes": round(server.megabytes()),
        "start_up_cpu_s": round(server.start_up, 2),
    }


def copy_tables(data: Path, copies: int) -> None:
    """Store that many more of each table, moves and all, under new ids."""
    with closing(sqlite3.connect(data / "tables.sqlite")) as db, db:
        for table in ("tables", "members", "moves"):
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            more = ((f"{id}-{copy}", *rest) for id, *rest in rows for copy in range(copies))
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", more)


async def speed(data: Path, count: int, seconds: float, rate: float) -> Json:
    """Each run has a new server, and takes up the same games part of the way through."""
    with closing(Server(data / "begun")) as server:
        tables = await seated(server, count)
        await asyncio.gather(*(table.play_on(server, random.randrange(USUAL_MOVES)) for table in tables))
    ids = [table.id for table in tables]
    figures = {}
    for stored, copies in ("", 0), ("_10x_stored", 9):
        for run, pace in ("steady", rate), ("flat_out", None):
            folder = shutil.copytree(data / "begun", data / f"{run}{stored}")
            copy_tables(folder, copies)
            for table, id in zip(tables, ids, strict=True):
                table.id = id
            with closing(Server(folder)) as server:
                await asyncio.gather(*(table.join(server) for table in tables))
                figures[run + stored] = await load(server, tables, seconds, pace)
    return figures


async def kills(data: Path, count: int, times: int) -> Json:
    """Kill the server while every table is moving, then look for each move that it acknowledged."""
    unopenable: set[str] = set()

    async def reopen(table: Table) -> None:
        try:
            await table.join(server)
        except Refused:
            unopenable.add(table.id)

    async def play(table: Table) -> None:
        with suppress(ConnectionClosed, InvalidMessage, OSError, EOFError):  # however the kill finds it
            while table.id not in unopenable:
                await table.move(server)

    server = Server(data)
    try:
        tables = await seated(server, count)
        for _ in range(times):
            playing = asyncio.gather(*map(play, tables))
            await asyncio.sleep(random.uniform(0.5, 1.5))
            server.close()
            await playing
            server = Server(data)
            await asyncio.gather(*map(reopen, tables))
    finally:
        server.close()
    moves = {(id, *move) for table in tables for id, made in table.acknowledged.items() for move in made}
    lost = moves - stored_moves(data)
    return {"kills": times, "acknowledged": len(moves), "lost": len(lost), "unopenable": len(unopenable)}


def stored_moves(data: Path) -> set[tuple[str, int, int, str]]:
    found, numbers = set(), Counter[tuple[str, int]]()
    with closing(sqlite3.connect(data / "tables.sqlite")) as db:
        for id, steps in db.execute("SELECT table_id, steps FROM moves ORDER BY table_id, place"):
            for who, _, move in (step.partition(": ") for step in json.loads(steps)):
                if who.isdecimal():
                    numbers[id, int(who)] += 1
                    found.add((id, int(who), numbers[id, int(who)], move))
    return found


def show(figures: Json) -> None:
    from rich import print as pretty
    from rich.table import Table as Grid

    runs = figures if "steady" in figures else {"": figures}
    grid = Grid("", *(run.replace("_", " ") for run in runs))
    for name in next(iter(runs.values())):
        grid.add_row(name.replace("_", " "), *(str(run[name]) for run in runs.values()))
    pretty(grid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, help="200 for speed and 50 for kills, unless given")
    parser.add_argument("--seconds", type=float, default=15, help="for each of the four runs")
    parser.add_argument("--rate", type=float, default=100, help="moves a second in the steady runs")
    parser.add_argument("--kills", type=int, default=0, help="test this many kills instead of speed")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as folder:
        if args.kills:
            figures = asyncio.run(kills(Path(folder), args.tables or 50, args.kills))
        else:
            figures = asyncio.run(speed(Path(folder), args.tables or 200, args.seconds, args.rate))
    if args.json:
        print(json.dumps(figures, indent=2))
    else:
        show(figures)
    sys.exit(1 if figures.get("lost") or figures.get("unopenable") else 0)


if __name__ == "__main__":
    main()
