"""Printing beside protograf, in CPU time of the whole process, and then at ten times the cards.
Or the size and memory of a deck in which a different painting fills every face.

    python benchmarks/printing.py --peer PYTHON
    python benchmarks/printing.py --art [FOLDER]

PYTHON is an interpreter (3.13 or later) that has protograf. The paintings are cut from the JPEG files in
FOLDER, or else made of noise. Runs on Linux and macOS.
"""

from __future__ import annotations

import argparse
import csv
import io
import os
import random
import statistics
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pikepdf
from PIL import Image, ImageCms, ImageOps

from cardwright.printing.prepress.inks import Press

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

# The worst case for size: art out to the bleed, under a half-clear panel that must be flattened.
ART_TEMPLATE = """
#let face(card) = {
  let past = card.bleed
  place(dx: -past, dy: -past, (card.art)(card.width + 2 * past, card.height + 2 * past))
  place(top + center, dy: card.safe, text(14pt, white, card.name))
  place(bottom, pad(card.safe, block(width: 100%, inset: 6pt, fill: rgb("#fffc"), text(8pt, card.text))))
}
"""
ART_PIXELS = 825, 1125
BARE = (100, 150, 725, 600)  # a part of the face that shows only art


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_cards(path: Path, count: int, art: str = "") -> None:
    """Every card is different, so that neither program gains by drawing a copy once."""
    chance = random.Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(["name", "type", "cost", "text", "flavour", *["art"] * bool(art)])
        for number in range(count):
            name = f"{' '.join(chance.choices(WORDS, k=2)).title()} {number}"
            text, flavour = (
                " ".join(chance.choices(WORDS, k=chance.randint(6, most))) + "." for most in (30, 10)
            )
            kind = chance.choice(["Spell", "Item", "Creature", "Event"])
            sheet.writerow([name, kind, number % 7, text, flavour, *[art.format(number)] * bool(art)])


def painting(number: int, sources: list[Path]) -> Image.Image:
    chance = np.random.default_rng(number)
    if sources:
        with Image.open(sources[number % len(sources)]) as source:
            part = ImageOps.crop(source.convert("RGB"), number // len(sources))
            return ImageOps.fit(part, ART_PIXELS, Image.Resampling.LANCZOS, centering=(chance.random(), 0.5))
    levels = np.full((*ART_PIXELS[::-1], 3), 128.0)
    for blotch, strength, colours in ((200, 60, 3), (40, 30, 3), (8, 24, 1), (2, 12, 1)):
        noise = chance.integers(0, 256, (ART_PIXELS[1] // blotch, ART_PIXELS[0] // blotch, colours), np.uint8)
        smooth = Image.fromarray(noise.repeat(3 // colours, axis=2)).resize(ART_PIXELS)
        levels += (np.asarray(smooth) / 128 - 1) * strength
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def loss(file: Path, page: int, art: Image.Image) -> float:
    """The mean difference in colour (CIE76) between a picture as it is stored and as it would be exactly."""
    press = Press("swop")
    with pikepdf.open(file) as pdf:
        stored = Image.open(io.BytesIO(pdf.pages[page].Resources.XObject.Patch0.read_raw_bytes()))
    pair, profile = (stored, press.separate(art)), ImageCms.ImageCmsProfile(io.BytesIO(press.profile))
    lab = ImageCms.createProfile("LAB")
    seen = (ImageCms.profileToProfile(each.crop(BARE), profile, lab, 1, "LAB") for each in pair)
    one, other = (np.stack([np.asarray(band, float) for band in each.split()], -1) for each in seen)
    return float(np.linalg.norm((one - other) / [2.55, 1, 1], axis=2).mean())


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


def illustrated(sources: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "full.typ").write_text(ART_TEMPLATE, encoding="utf-8")
        for number in range(CARDS):
            art = painting(number, sources)
            art.save(folder / f"{number}.png", compress_level=1)
            art.save(folder / f"{number}.jpg", quality=95)
        print(f"{CARDS} paintings   CPU seconds  file MB  peak MB  worst mean CIE76 of 12")
        for kind, target in product(("png", "jpg"), ("printer", "home")):
            write_cards(folder / "art.csv", CARDS, "{}." + kind)
            spent = cost([*ours("art.csv", target), "--template", "full.typ"], folder)
            file = folder / target / "cards.pdf"
            megabytes = file.stat().st_size / 1e6
            worst = (
                max(loss(file, 2 * n + 1, Image.open(folder / f"{n}.{kind}")) for n in range(12))
                if target == "printer"
                else 0
            )
            print(
                f"{kind} {target:11} {spent.seconds:11.1f} {megabytes:8.0f} {spent.megabytes:8.0f}",
                f"{worst:8.1f}" if worst else "",
            )


def beside(peer: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_cards(folder / "cards.csv", CARDS)
        write_cards(folder / "many.csv", 10 * CARDS)
        (folder / "peer.py").write_text(PEER_SCRIPT, encoding="utf-8")
        kinds = {"home": "pdf", "printer": "pdf", "gamecrafter": "png"}
        commands = {kind: [peer, "peer.py", kind] for kind in kinds.values()}
        commands |= {target: ours("cards.csv", target) for target in kinds}
        # Taking turns spreads a busy machine's noise over both. The first round only warms the caches.
        rounds = [{name: cost(each, folder) for name, each in commands.items()} for _ in range(runs + 1)]
        assert len(list(folder.glob("*.png"))) >= CARDS, "protograf did not draw every card"
        seconds = {name: statistics.median(each[name].seconds for each in rounds[1:]) for name in commands}
        print(
            f"{'CPU seconds':12} {CARDS:>6} cards  protograf  ratio  {10 * CARDS:>6} cards  growth  peak MB"
        )
        for target, kind in kinds.items():
            few, theirs, many = seconds[target], seconds[kind], cost(ours("many.csv", target), folder)
            print(
                f"{target:12} {few:12.2f} {theirs:10.2f} {theirs / few:6.1f} "
                f"{many.seconds:13.2f} {many.seconds / few:7.1f} {many.megabytes:8.0f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--peer", metavar="PYTHON", type=lambda path: str(Path(path).absolute()))
    which.add_argument("--art", metavar="FOLDER", nargs="?", const="")
    parser.add_argument("--runs", type=int, default=3)
    flags = parser.parse_args()
    if flags.peer:
        beside(flags.peer, flags.runs)
    else:
        illustrated(sorted(Path(flags.art).glob("*.jpg")) if flags.art else [])


if __name__ == "__main__":
    main()
