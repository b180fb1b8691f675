"""Measures a real server process over real sockets, all on this computer. See docs/benchmarks.md.

python benchmarks/tables.py                      speed and memory
python benchmarks/tables.py --against CHECKOUT   CPU and waits, side by side with another version's
python benchmarks/tables.py --kills 100 --json   what survives kill -9
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import os
import random
import re
import secrets
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

SEATS = 4
ROUNDS = 3  # side by side, of which the median is given
USUAL_MOVES = 110  # in a whole game
CHECKOUT = Path(__file__).parents[1]
KILLED = {"gold-hat": 4, "crazy-eights": 4, "run-fire": 3, "kuhn-poker": 2, "snail-derby": 3}  # and seats
Json = dict[str, Any]


class Server:
    """It offers any games that are in its data folder. `checkout` is whose code it runs."""

    def __init__(self, data: Path, checkout: Path = CHECKOUT, wait: bool = True) -> None:
        data.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "cardwright", "serve", "--no-browser", "--port=0", f"--data={data}"]
        variables = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=data, env=variables)
        if wait:
            assert self.process.stdout
            self.url = re.findall(r"http://\S+", self.process.stdout.readline())[0]
            self.ask("games", secrets.token_hex(24))
            self.start_up = self.cpu()

    def ask(self, path: str, key: str, body: Json | None = None, method: str | None = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {key}"}
        asking = Request(f"{self.url}api/{path}", content, headers, method=method)
        with build_opener(ProxyHandler({})).open(asking) as response:
            return json.load(response)

    def processes(self) -> list[psutil.Process]:
        """The server, then its workers."""
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def cpu(self) -> float:
        return float(sum(sum(each.cpu_times()[:4]) for each in self.processes()))

    def megabytes(self) -> float:
        return float(sum(each.memory_info().rss for each in self.processes()) / 1e6)

    def close(self) -> None:
        """As kill -9 does."""
        with self.process:
            self.process.kill()


class Table:
    """Clients in every seat of one game, who move at random and start again when it ends."""

    def __init__(self, game: str = "gold-hat", seats: int = SEATS) -> None:
        self.game = game
        self.id = ""
        self.keys = [secrets.token_hex(24) for _ in range(seats)]
        self.sockets: list[ClientConnection] = []
        self.pictures: list[Json] = []
        self.acknowledged: dict[str, list[tuple[int, int, str]]] = {}  # by table: seat, number, move

    def twin(self) -> Table:
        """The same clients, for a copy of this table on another server."""
        twin = Table(self.game)
        twin.id, twin.keys = self.id, self.keys
        return twin

    async def make(self, server: Server) -> None:
        wishes = {"game": self.game, "players": len(self.keys), "lobby": True}
        self.id = (await asyncio.to_thread(server.ask, "tables", self.keys[0], wishes))["id"]
        host = await self.dial(server, self.keys[0])
        invite = (await request(host, "link", type="invite"))["url"].partition("#invite=")[2]
        for key in self.keys[1:]:
            async with await self.dial(server, key, invite=invite) as guest:
                await request(guest, "welcome", type="sit", name="Guest")
                await request(guest, "pong", type="ping")
        await request(host, "welcome", type="start")
        await host.close()

    async def join(self, server: Server) -> None:
        await self.leave()
        sockets = [await self.dial(server, key) for key in self.keys]
        welcomes = [await _next(socket, "welcome") for socket in sockets]
        for welcome in welcomes:
            if welcome["table"]["status"] == "stopped":
                raise Refused(welcome["table"]["trouble"])
        order = sorted(range(len(sockets)), key=lambda place: welcomes[place]["you"]["seat"])
        self.sockets = [sockets[place] for place in order]
        self.pictures = [welcomes[place]["picture"] for place in order]

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def move(self, server: Server) -> float:
        """The seconds from sending a move until every seat has its update."""
        while self.pictures[0]["result"]:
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

    async def dial(self, server: Server, key: str, **hello: str) -> ClientConnection:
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


async def request(socket: ClientConnection, reply: str, **message: object) -> Json:
    await socket.send(json.dumps(message))
    return await _next(socket, reply)


async def seated(server: Server, count: int, games: dict[str, int] | None = None) -> list[Table]:
    tables = [Table(*game) for game in islice(cycle((games or {"gold-hat": SEATS}).items()), count)]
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


async def side_by_side(data: Path, count: int, seconds: float, rate: float, other: Path) -> Json:
    """Two servers take up the same games and play at once, so that whatever else runs slows both alike."""
    with closing(Server(data / "begun", other)) as server:
        tables = await seated(server, count)
        await asyncio.gather(*(table.play_on(server, random.randrange(USUAL_MOVES)) for table in tables))
        await asyncio.gather(*(table.leave() for table in tables))
    runs: dict[str, list[Json]] = {"other": [], "this": []}
    for round in range(ROUNDS):
        with ExitStack() as running:
            loads = []
            for name, checkout in ("other", other), ("this", CHECKOUT):
                folder = shutil.copytree(data / "begun", data / f"{name}{round}")
                server = running.enter_context(closing(Server(folder, checkout)))
                twins = [table.twin() for table in tables]
                await asyncio.gather(*(table.join(server) for table in twins))
                loads.append(load(server, twins, seconds, rate))
            for name, figures in zip(runs, await asyncio.gather(*loads), strict=True):
                runs[name].append(figures)
    shown = "median_ms", "p99_ms", "cpu_ms_a_move", "megabytes"
    medians = {name: {k: statistics.median(run[k] for run in runs[name]) for k in shown} for name in runs}
    return {**medians, "ratio": {k: float(f"{medians['this'][k] / medians['other'][k]:.2f}") for k in shown}}


async def kills(data: Path, count: int, times: int) -> Json:
    """Kill the server at random moments, then look for each move that it acknowledged.

    Three tables in five play designers' games, in workers. A kill may fall while the server starts, while
    tables are being opened again or in the thick of play, and half of them follow the kill of a worker.
    """
    unopenable: set[str] = set()
    for example in (CHECKOUT / "examples").glob("*/rules.py"):
        shutil.copytree(example.parent, data / example.parent.name)

    async def play(table: Table) -> None:
        with suppress(ConnectionClosed, InvalidMessage, OSError, EOFError):  # however the kill finds it
            try:
                await table.join(server)
                while True:
                    await table.move(server)
            except Refused as reason:
                print(f"Table {table.id}: {reason}", file=sys.stderr)
                unopenable.add(table.id)

    server = Server(data)
    try:
        tables = await seated(server, count, KILLED)
        for kill in range(times):
            if kill and random.random() < 0.1:
                server.close()
                server = Server(data, wait=False)
                await asyncio.sleep(random.uniform(0, 1))
                continue
            if kill:
                server.close()
                server = Server(data)
            playing = asyncio.gather(*map(play, tables))
            await asyncio.sleep(random.uniform(0, 1.5))
            if random.random() < 0.5 and (workers := server.processes()[1:]):
                random.choice(workers).kill()
            await asyncio.sleep(random.uniform(0 if kill else 1, 2.5))
            server.process.kill()
            await playing
        server.close()
        server = Server(data)
        stored = await open_every_table(server, data, unopenable)
    finally:
        server.close()
    moves = [
        (table.game, (id, *move))
        for table in tables
        for id, made in table.acknowledged.items()
        for move in made
    ]
    return {
        "kills": times,
        "acknowledged": len(moves),
        "in_designers_games": sum(game not in ("gold-hat", "run-fire") for game, _ in moves),
        "lost": len({move for _, move in moves} - stored_moves(data)),
        "tables": stored,
        "unopenable": len(unopenable),
    }


async def open_every_table(server: Server, data: Path, unopenable: set[str]) -> int:
    """Finished ones too, which must play through to their endings."""
    with closing(sqlite3.connect(data / "tables.sqlite")) as db:
        ids = [id for (id,) in db.execute("SELECT id FROM tables")]
    for id in ids:
        visitor = Table()
        visitor.id = id
        async with await visitor.dial(server, visitor.keys[0]) as socket:
            said = json.loads(await socket.recv())
        if not said.get("picture") or said["table"]["trouble"] or said["table"]["rules_changed"]:
            unopenable.add(id)
    return len(ids)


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

    runs = figures if figures.keys() & {"steady", "ratio"} else {"": figures}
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
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare with its server")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as folder:
        if args.kills:
            figures = asyncio.run(kills(Path(folder), args.tables or 50, args.kills))
        elif args.against:
            given = Path(folder), args.tables or 200, args.seconds, args.rate, args.against
            figures = asyncio.run(side_by_side(*given))
        else:
            figures = asyncio.run(speed(Path(folder), args.tables or 200, args.seconds, args.rate))
    if args.json:
        print(json.dumps(figures, indent=2))
    else:
        show(figures)
    sys.exit(1 if figures.get("lost") or figures.get("unopenable") else 0)


if __name__ == "__main__":
    main()
