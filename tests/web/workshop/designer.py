"""The host at work without a browser, and the files that they bring."""

import io
import zipfile

import openpyxl
from PIL import Image

from tests.web.hosting import until

# Jobs give way to everything else, so on a busy machine they may be slow.
PATIENCE = 200
ENDLESS = {"kind": "compare", "game": "run-fire", "options": {"survive_above": 13}, "games": 100_000_000}
CARDS = b"name,count,text\nLantern,2,Look at the top card.\nRope,1,Move twice.\n"


class Designer:
    def __init__(self, server, headers=None):
        self.server = server
        self.headers = headers or {}

    def ask(self, method, path="", **how):
        answer = self.server.http.request(
            method, f"{self.server.url}api/studio{path}", headers=self.headers, **how
        )
        self.server.http.cookies.clear()  # the client is shared with other people
        return answer

    def upload(self, name, content):
        return self.ask("POST", "/uploads", params={"name": name}, content=content).raise_for_status().json()

    def start(self, **task):
        return self.ask("POST", "/jobs", json=task).raise_for_status().json()

    def news(self, job):
        return self.ask("GET", f"/jobs/{job['id']}").raise_for_status().json()

    def wait(self, job, condition):
        return until(lambda: condition(news := self.news(job)) and news, PATIENCE)

    def run(self, **task):
        return self.wait(self.start(**task), lambda news: news["state"] in ("done", "failed"))

    def fetch(self, job, name):
        return self.ask("GET", f"/jobs/{job['id']}/{name}")


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(**tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(saved)
    return saved.getvalue()


def picture(pixels, colour="teal"):
    saved = io.BytesIO()
    Image.new("RGB", (pixels, pixels), colour).save(saved, "PNG")
    return saved.getvalue()
