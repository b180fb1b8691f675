"""What one game can do to the other tables, and to the server's memory. See docs/benchmarks.md.

python benchmarks/stalls.py                  the longest wait for another table's ping, in each case
python benchmarks/stalls.py --deleted 1000   memory and disk, before and after that many tables
"""

import argparse
import asyncio
import json
import random
import secrets
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError

from PIL import Image
from tables import CHECKOUT, Json, Refused, Server, Table, request, show

KEY = secrets.token_hex(24)
MOST_SECONDS = 0.25

RULES = """
import time
from cardwright import Game, Move, Result

class Count(Game):
    usual_players = min_players = 1

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)

    def setup(self):
        pass  # setup

    def turn(self, seat):
        self.table.ask(seat, [Move("left"), Move("right")])
        pass  # turn

    def result(self):
        return Result([0], [1]) if self.table.turn == 301 else None
"""
CLINGING = "while True:\n    try:\n        while True: pass\n    except: pass"
TWENTY_MS = "until = time.process_time() + 0.02\nwhile time.process_time() < until: pass"


def write_game(folder: Path, where: str = "turn", code: str = "pass") -> None:
    folder.mkdir()
    (folder / "cards.csv").write_text("name\nQueen\n")
    inside = RULES.replace(f"pass  # {where}", code.replace("\n", "\n" + " " * 8))
    (folder / "rules.py").write_text(RULES + code if where == "import" else inside)


async def ask(server: Server, path: str, body: Json | None = None, method: str | None = None) -> Any:
    with suppress(HTTPError):
        return await asyncio.to_thread(server.ask, path, KEY, body, method)
    return None


async def listed(server: Server, name: str) -> None:
    """Until the game is on offer, or has been given up on."""
    while True:
        shelf = await ask(server, "games")
        if name in [*(game["id"] for game in shelf["games"]), *(p.split(":")[0] for p in shelf["problems"])]:
            return
        await asyncio.sleep(0.2)


async def seated_at(server: Server, name: str) -> Table:
    await listed(server, name)
    table = Table(name, 1)
    await table.make(server)
    await table.join(server)
    return table


def cases(data: Path, slow: Table) -> dict[str, Callable[[Server], Awaitable[object]]]:
    async def forty_pictures(server: Server) -> None:
        (data / ".art").rename(data / "art")
        await ask(server, f"tables/{(await seated_at(server, 'art')).id}/box")

    async def loop_at_import(server: Server) -> None:
        write_game(data / "at-import", "import", CLINGING)
        await listed(server, "at-import")

    async def loop_in_setup(server: Server) -> None:
        write_game(data / "in-setup", "setup", "while True: pass")
        await listed(server, "in-setup")
        await asyncio.gather(*(ask(server, "tables", {"game": "in-setup"}) for _ in range(2)))

    def loop_in_a_move(name: str, code: str) -> Callable[[Server], Awaitable[None]]:
        async def case(server: Server) -> None:
            write_game(data / name, "turn", code)
            with suppress(Refused):
                await (await seated_at(server, name)).move(server)

        return case

    async def huge_record(server: Server) -> None:
        await ask(server, f"tables/{(await ask(server, 'tables', {'record': record(5_000, 0)}))['id']}/box")

    async def long_game(server: Server) -> None:
        await slow.join(server)
        await slow.move(server)
        await ask(server, f"tables/{slow.id}/replay")

    return {
        "40 PNGs of 1500 x 2100": forty_pictures,
        "A record of 5,000 cards of one name": huge_record,
        "Reopening and replaying 300 moves of 20 ms": long_game,
        "A loop at import, under a bare except": loop_at_import,
        "A loop in setup": loop_in_setup,
        "A loop in a move": loop_in_a_move("plain-loop", "while True: pass"),
        "The same, under a bare except": loop_in_a_move("clinging", CLINGING),
        "The same, inside C": loop_in_a_move("inside-c", "sum(range(10**15))"),
    }


def record(cards: int, number: int) -> Json:
    """Of the game "plain", with a card list that no other number has."""
    listed = [{"name": "Queen", "text": f"Card {place} of list {number}. " * 8} for place in range(cards)]
    head = {"format": "cardwright-record", "version": 1, "game": "plain", "rules_version": 1}
    return {**head, "players": 1, "options": {}, "steps": [], "cards": listed}


async def stalls(data: Path, checkout: Path) -> Json:
    write_game(data / "plain")
    write_game(data / "slow", "turn", TWENTY_MS)
    write_game(data / ".art")
    Image.frombytes("RGBA", (1500, 2100), random.randbytes(1500 * 2100 * 4)).save(data / ".art" / "0.png")
    for number in range(1, 40):
        shutil.copy(data / ".art" / "0.png", data / ".art" / f"{number}.png")
    (data / ".art" / "cards.csv").write_text("name,art\n" + "".join(f"C{n},{n}.png\n" for n in range(40)))
    with closing(Server(data, checkout)) as server:
        slow = await seated_at(server, "slow")
        await slow.play_on(server, 300)

    figures = {}
    with closing(Server(data, checkout)) as server:
        bystander = Table()
        await bystander.make(server)
        await bystander.join(server)
        for name, case in cases(data, slow).items():
            running, longest, began = asyncio.ensure_future(case(server)), 0.0, time.perf_counter()
            while not running.done():
                sent = time.perf_counter()
                await request(bystander.sockets[0], "pong", type="ping")
                longest = max(longest, time.perf_counter() - sent)
                await asyncio.sleep(0.02)
            await running
            figures[name] = {"lasted_s": round(time.perf_counter() - began, 1), "ping_s": round(longest, 3)}
    return figures


async def deleted(data: Path, checkout: Path, count: int) -> Json:
    """Each table has a card list of its own, and is opened and drawn. Half are of a built-in game."""
    write_game(data / "plain")
    with closing(Server(data, checkout)) as server:
        table = Table("run-fire", 3)
        await table.make(server)
        await table.join(server)
        while not table.pictures[0]["result"]:
            await table.move(server)
        built_in = await ask(server, f"tables/{table.id}/record")

        async def measure(first: int, last: int) -> Json:
            for number in range(first, last):
                built_in["cards"][0]["flavour"] = f"Tale {number}. " * 2_000
                made = await ask(
                    server, "tables", {"record": built_in if number % 2 else record(100, number)}
                )
                await ask(server, f"tables/{made['id']}/box")
                await ask(server, f"tables/{made['id']}", method="DELETE")
            await asyncio.sleep(3)
            return {
                "server_mb": round(server.processes()[0].memory_info().rss / 1e6),
                "with_workers_mb": round(server.megabytes()),
                "disk_mb": round((data / "tables.sqlite").stat().st_size / 1e6, 1),
            }

        return {"After 20": await measure(0, 20), f"After {count:,} more": await measure(20, 20 + count)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deleted", type=int, default=0, help="make and delete this many tables instead")
    parser.add_argument("--checkout", type=Path, default=CHECKOUT, help="run its server, not this one's")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder), args.checkout
        figures = asyncio.run(deleted(*given, args.deleted) if args.deleted else stalls(*given))
    if args.json:
        print(json.dumps(figures, indent=2))
    else:
        show({name: ", ".join(f"{k} {v}" for k, v in each.items()) for name, each in figures.items()})
    raise SystemExit(any(each.get("ping_s", 0) > MOST_SECONDS for each in figures.values()))


if __name__ == "__main__":
    main()
