"""How long the Workshop's Cards view takes to open, and to show an edit in its preview, in a real browser.

    python benchmarks/workshop.py [--cards 500 5000] [--runs 5]

The peer is a bare page in the same browser, from a static server: the same cards as a plain table, in
which typing is copied to a box. Run it from a checkout that has the `dev` extra, on a quiet machine.
"""

import argparse
import html
import random
import sys
import tempfile
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from cardwright.sheets.writing import csv_bytes

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.web.hosting import Server
from tests.web.workshop.owner import Owner
from tools.browser import find_browser

WORDS = ["draw", "discard", "a", "card", "each", "rival", "gains", "**twice**", "{coin}", "the", "turn"]
TYPED = "qzjqxzjqxzjq"  # no card has these letters
PAUSES_MS = (50, 150, 400, 700)  # before a key, so that some meet the page's own saving and rereading

# Both clocks are the page's own, and stop after the frame that first has the words in it.
WATCH = """{
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    window.shows = async (selector, words) => {
        while (!document.querySelector(selector)?.textContent.includes(words)) await painted();
        return performance.now();
    };
    addEventListener("keydown", event => (window.pressed = event.timeStamp), true);
}"""
BARE = """<!doctype html><meta charset="utf-8"><title>Bare</title>
<p id="preview">Card 0</p><table oninput="preview.textContent = event.target.textContent">{rows}</table>"""


class Subject(NamedTuple):
    address: str
    preview: str  # selectors
    cell: str


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def sheet(cards: int) -> list[list[str]]:
    rng = random.Random(1)
    rows = [["Name", "Count", "Type", "Cost", "Power", "Text", "Flavour"]]
    for number in range(cards):
        kind = rng.choice(["Creature", "Spell", "Item", "Place"])
        text = " ".join(rng.choices(WORDS, k=rng.randint(6, 18))).capitalize() + "."
        rows.append(
            [f"Card {number}", "1", kind, *map(str, rng.sample(range(9), 2)), text, "It was ever so."]
        )
    return rows


def bare_page(rows: list[list[str]]) -> str:
    cells = ("".join(f"<td contenteditable>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return BARE.format(rows="".join(f"<tr>{row}</tr>" for row in cells))


def opened(browser: Browser, subject: Subject) -> tuple[Page, float]:
    """With nothing in the browser's cache. Gives the milliseconds until the first card shows."""
    page = browser.new_page(viewport={"width": 1366, "height": 850})
    page.add_init_script(WATCH)
    page.add_init_script(
        f"window.opened = Promise.all([shows({subject.cell!r}, ''), shows({subject.preview!r}, 'Card 0')])"
    )
    page.goto(subject.address, wait_until="commit")
    return page, max(page.evaluate("window.opened"))


def edits(page: Page, subject: Subject) -> list[float]:
    """Milliseconds from each key until its letter is in the preview."""
    page.locator(subject.cell).first.click()
    page.keyboard.press("End" if subject.preview == "#preview" else "F2")
    times = []
    for typed, letter in enumerate(TYPED, 1):
        page.wait_for_timeout(PAUSES_MS[typed % len(PAUSES_MS)])
        page.evaluate("given => { window.shown = shows(...given) }", [subject.preview, TYPED[:typed]])
        page.keyboard.press(letter)
        times.append(page.evaluate("async () => (await window.shown) - window.pressed"))
    return times


def measure(browser: Browser, folder: Path, cards: int, runs: int) -> None:
    rows = sheet(cards)
    (folder / "bare.html").write_text(bare_page(rows), encoding="utf-8")
    files = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=str(folder)))
    threading.Thread(target=files.serve_forever, daemon=True).start()
    with closing(Server(folder)) as server, files:
        project = Owner(server).start(files={"cards.csv": csv_bytes(rows)})
        subjects = [
            Subject(project.address("cards"), ".preview-front", '[aria-rowindex="2"] [data-role="text"]'),
            Subject(f"http://127.0.0.1:{files.server_port}/bare.html", "#preview", "tr + tr td:nth-child(6)"),
        ]
        opens: dict[Subject, list[float]] = {subject: [] for subject in subjects}
        keys = {}
        browser.new_page().close()  # a browser's first page is slow, whatever is in it
        for run in range(runs + 1):  # taking turns spreads any noise over both
            for subject in subjects:
                page, taken = opened(browser, subject)
                opens[subject].append(taken)
                if run == runs:
                    keys[subject] = edits(page, subject)
                page.close()
        files.shutdown()
    for label, figures in {
        "first open, after the server starts": [each[0] for each in opens.values()],
        f"open, median of {runs}": [median(each[1:]) for each in opens.values()],
        f"edit, median of {len(TYPED)} keys": [median(each) for each in keys.values()],
        "edit, slowest": [max(each) for each in keys.values()],
    }.items():
        ours, peer = figures
        print(f"{cards:6,} {label:36} {ours:9.0f} {peer:9.0f} {ours / peer:6.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--runs", type=int, default=5)
    flags = parser.parse_args()
    print(f"{'cards':>6} {'milliseconds':36} {'Workshop':>9} {'bare page':>9} {'ratio':>6}")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=find_browser())) as browser,
    ):
        for cards in flags.cards:
            with tempfile.TemporaryDirectory() as folder:
                measure(browser, Path(folder), cards, flags.runs)


if __name__ == "__main__":
    main()
