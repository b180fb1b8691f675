"""Remakes the pictures in docs/images from a real game and project: `python tools/screenshots.py`."""

from __future__ import annotations

import io
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import find_browser
from PIL import Image, ImageOps
from playwright.sync_api import Page, sync_playwright

from cardwright.web.keys import HostKey

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PLAN = {"game": "gold-hat", "name": "Ada", "players": 6, "bots": ["random"], "pace": "instant", "skip": 48}
DEALS = 10
LARGEST = 480_000  # bytes


@contextmanager
def serving() -> Iterator[tuple[str, str]]:
    """Gives its address, and the host's key."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "cardwright", "serve", "--port", str(port), "--data", data]
        with subprocess.Popen([*command, "--no-browser"], stdout=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None and not (listening(port) and Path(data, HostKey.FILE).exists()):
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}/", HostKey(Path(data)).secret
            finally:
                server.terminate()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def deal(page: Page, url: str) -> tuple[int, str]:
    """Join a game half way through. Returns how much there is to see at its table, and its address."""
    page.goto(url)
    table = page.evaluate("async plan => (await import('./static/connection.js')).api('tables', plan)", PLAN)
    page.goto(f"{url}table?id={table['id']}")
    page.locator('.prompt[data-mood="asking"], dialog').first.wait_for()
    if not page.locator(".held[data-choice][aria-label*='any match']").count():
        return 0, page.url
    colours = set(page.locator(".held .face-type").all_text_contents())
    return len(colours) + page.locator(".seat .look-row:not(.empty), .track-drag").count(), page.url


def open_project(page: Page, url: str) -> None:
    page.goto(url)
    page.get_by_role("button", name="From a shelf game").click()
    page.get_by_label("Title").fill("Hedge Wizards")
    page.get_by_label("The game to change").select_option("hedge-wizards")
    page.get_by_role("button", name="Start", exact=True).click()
    page.locator(".preview-front .card-face").wait_for()


def shoot(page: Page, name: str, width: int, height: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for bits in (8, 7, 6, 5):
        ImageOps.posterize(picture, bits).save(IMAGES / name, optimize=True)
        if (IMAGES / name).stat().st_size <= LARGEST:
            return


def main() -> None:
    with serving() as (url, key), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page(reduced_motion="reduce")
        _, liveliest = max(deal(page, url) for _ in range(DEALS))
        page.goto(liveliest)
        page.locator(".held[data-choice]").first.wait_for()
        for pace in ("Instant", "Slow"):
            page.get_by_role("button", name=f"Pace: {pace}").click()
        page.mouse.move(0, 0)
        shoot(page, "table.png", 1440, 900)
        page.locator(".held[aria-label*='any match']").last.click()
        page.mouse.move(0, 0)
        shoot(page, "phone.png", 390, 844)
        open_project(page, f"{url}workshop#host={key}")
        shoot(page, "workshop.png", 1440, 760)


if __name__ == "__main__":
    main()
