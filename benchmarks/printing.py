"""Printing beside protograf, in CPU time of the whole process, and then at ten times the cards.

    python benchmarks/printing.py --peer PYTHON

PYTHON is an interpreter (3.13 or later) that has protograf. Runs on Linux and macOS.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

CARDS = 175
WORDS = ["draw", "discard", "card", "player", "turn", "each", "gain", "lose", "point", "rival", "the", "a"]

# The plainest card that shows the same five columns: no fitting, pattern, seal, icon or back.
PEER_SCRIPT = """
import sys
from protograf import *

pictures = sys.argv.pop() == "png"
Create(filename="peer.pdf", paper="Letter", margin=0.6)
Data(filename="cards.csv")
Deck(card_size="poker", grid_marks=True)
Card("*", rectangle(x=0, y=0, width=6.35, height=1.6, fill="navy"))
Card("*", text(text=T("{{name}}"), x=3.2, y=1, font_size=13, stroke="white"))
Card("*", text(text=T("{{type}}, cost {{cost}}"), x=3.2, y=2.4, font_size=9))
rules = T("<p>{{text}}</p><p><i>{{flavour}}</i></p>")
Card("*", text(text=rules, html=True, x=0.4, y=3, width=5.5, height=5.4, font_size=10))
Save(cards=pictures, dpi=300)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_cards(path: Path, count: int) -> None:
    """Every card is different, so that neither program gains by drawing a copy once."""
    chance = random.Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(["name", "type", "cost", "text", "flavour"])
        for number in range(count):
            name = f"{' '.join(chance.choices(WORDS, k=2)).title()} {number}"
            text, flavour = (
                " ".join(chance.choices(WORDS, k=chance.randint(6, most))) + "." for most in (30, 10)
            )
            sheet.writerow(
                [name, chance.choice(["Spell", "Item", "Creature", "Event"]), number % 7, text, flavour]
            )


def cost(command: list[str], folder: Path) -> Cost:
    # Both programs run from cached bytecode, as installed programs do.
    environment = {
        **os.environ,
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{(folder / 'log').read_text()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def ours(sheet: str, target: str) -> list[str]:
    return [sys.executable, "-m", "cardwright", "print", sheet, "--for", target, "--out", target, "--strict"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", required=True, metavar="PYTHON", type=lambda path: str(Path(path).absolute())
    )
    parser.add_argument("--runs", type=int, default=3)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_cards(folder / "cards.csv", CARDS)
        write_cards(folder / "many.csv", 10 * CARDS)
        (folder / "peer.py").write_text(PEER_SCRIPT, encoding="utf-8")
        kinds = {"home": "pdf", "printer": "pdf", "gamecrafter": "png"}
        commands = {kind: [flags.peer, "peer.py", kind] for kind in kinds.values()}
        commands |= {target: ours("cards.csv", target) for target in kinds}
        # Taking turns spreads a busy machine's noise over both. The first round only warms the caches.
        rounds = [
            {name: cost(each, folder) for name, each in commands.items()} for _ in range(flags.runs + 1)
        ]
        assert len(list(folder.glob("*.png"))) >= CARDS, "protograf did not draw every card"
        seconds = {name: statistics.median(each[name].seconds for each in rounds[1:]) for name in commands}
        print(
            f"{'CPU seconds':12} {CARDS:>6} cards  protograf  ratio  {10 * CARDS:>6} cards  growth  peak MB"
        )
        for target, kind in kinds.items():
            few, peer, many = seconds[target], seconds[kind], cost(ours("many.csv", target), folder)
            print(
                f"{target:12} {few:12.2f} {peer:10.2f} {peer / few:6.1f} "
                f"{many.seconds:13.2f} {many.seconds / few:7.1f} {many.megabytes:8.0f}"
            )


if __name__ == "__main__":
    main()
