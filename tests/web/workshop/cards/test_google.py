"""Every connection here is made to a mock on loopback, which stands in for whichever host was asked for."""

import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cardwright.errors import InputError
from cardwright.web.workshop.cards.google import download_address, fetch
from tests.sheets.workbooks import workbook
from tests.web.workshop.cards.sheets import accept, rows_of
from tests.web.workshop.owner import Owner

ID = "1aB-c_" + "x" * 38
SHEETS = "https://docs.google.com/spreadsheets"
LINK = f"{SHEETS}/d/e/2PACX-{ID}/pubhtml"
CONTENT = "https://doc-0s-1c-sheets.googleusercontent.com"


# For a server's process. Its route then makes every connection to the mock.
PRELUDE = """
from functools import partial
from http.client import HTTPConnection
from cardwright.web.workshop.cards import google
google.fetch = partial(google.fetch, connect=lambda _, s: HTTPConnection("127.0.0.1", {port}, timeout=s))
"""


class Mock(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answering)
        self.answers, self.hosts = [], []

    def connect(self, host, seconds):
        self.hosts.append(host)
        return HTTPConnection("127.0.0.1", self.server_port, timeout=seconds)

    def fetch(self, *answers, **limits):
        self.answers[:], self.hosts[:] = answers, []
        return fetch(LINK, self.connect, **limits)


class Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answers.pop(0)
        with suppress(OSError):
            for piece in [answer] if isinstance(answer, bytes) else answer:
                self.wfile.write(piece)


def answer(status, body="", **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.0 {status} x\r\n{lines}\r\n{body}".encode()


def trickling(start):
    yield start
    while not threading.Event().wait(0.02):
        yield b"x"


@pytest.fixture(scope="module")
def google():
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (LINK, f"d/e/2PACX-{ID}/pub?output=xlsx"),
        (f"{SHEETS}/u/1/d/e/{ID}/pubhtml#", f"d/e/{ID}/pub?output=xlsx"),
        (f"{SHEETS}/d/e/{ID}/pub?output=csv", f"d/e/{ID}/pub?output=csv"),
        (f"{SHEETS}/d/e/{ID}/pub?gid=7&single=true&output=tsv", f"d/e/{ID}/pub?output=csv&gid=7&single=true"),
        (
            f'<iframe src="{SHEETS}/d/e/{ID}/pubhtml?gid=7&amp;single=true&amp;widget=true"></iframe>',
            f"d/e/{ID}/pub?output=csv&gid=7&single=true",
        ),
        (f" {SHEETS}/d/{ID}/edit?usp=sharing\n", f"d/{ID}/export?format=xlsx"),
        (f"docs.google.com/spreadsheets/d/{ID}/edit?gid=9#gid=9", f"d/{ID}/export?format=xlsx"),
        (f"http://docs.google.com/a/club.example/spreadsheets/d/{ID}", f"d/{ID}/export?format=xlsx"),
        (f"{SHEETS}/d/{ID}/gviz/tq?tqx=out:csv", f"d/{ID}/export?format=csv"),
    ],
)
def test_the_links_that_people_paste(pasted, address):
    assert download_address(pasted) == f"{SHEETS}/{address}"


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"https://docs.google.com/document/d/{ID}/edit",
        f"https://docs.google.com.other.example/spreadsheets/d/{ID}",
        f"https://other.example/docs.google.com/spreadsheets/d/{ID}",
        f"https://docs.google.com@other.example/spreadsheets/d/{ID}",
    ],
)
def test_any_other_link_is_refused_before_any_connection(google, pasted):
    google.hosts.clear()
    with pytest.raises(InputError, match="not a link to a Google sheet"):
        fetch(pasted, google.connect)
    assert google.hosts == []


def test_a_redirect_to_googles_sheets_is_followed(google):
    fetched = google.fetch(answer(307, Location=f"{CONTENT}/pub/a?output=xlsx"), answer(200, "Name\nOwl"))
    assert fetched == ("Google sheet.xlsx", b"Name\nOwl")
    assert google.hosts == ["docs.google.com", "doc-0s-1c-sheets.googleusercontent.com"]


@pytest.mark.parametrize(
    "elsewhere",
    [
        "https://other.example/a",
        "//other.example/a",
        CONTENT.replace("https", "http") + "/a",
        f"{CONTENT}:8443/a",
        f"{CONTENT}.other.example/a",
        f"{CONTENT}@other.example/a",
        "https://anyone.googleusercontent.com/a",
        "/url?q=a",
    ],
)
def test_no_other_redirect_is(google, elsewhere):
    with pytest.raises(InputError, match="not followed"):
        google.fetch(answer(302, Location=elsewhere))
    assert google.hosts == ["docs.google.com"]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([answer(302, Location="https://accounts.google.com/ServiceLogin")], "not published.*Publish to web"),
        ([answer(401)], "not published"),
        ([answer(200, "<html>", Content_Type="text/html; charset=utf-8")], "not published"),
        ([answer(404)], "no such sheet"),
        ([answer(500)], "error 500"),
        ([answer(302, Location=f"{CONTENT}/a")] * 6, "kept sending"),
        ([answer(200, "x" * 2000)], "past the limit"),
        ([answer(200, Content_Length=10**12)], "past the limit"),
        ([answer(200, "Name", Content_Length=500)], "Only a part"),
        ([b"nonsense"], "could not be fetched"),
    ],
)
def test_what_goes_wrong_is_explained(google, answers, words):
    with pytest.raises(InputError, match=words):
        google.fetch(*answers, largest=1000)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", answer(200)])
def test_an_answer_that_never_ends_is_cut_off(google, start):
    with pytest.raises(InputError, match="took too long"):
        google.fetch(trickling(start), seconds=0.2)


@pytest.mark.slow
def test_a_link_is_imported_and_then_refreshed_from_the_link_that_was_kept(google, serve):
    project = Owner(serve(prelude=PRELUDE.format(port=google.server_port))).start()

    def fetched(link, *answers):
        google.answers[:] = answers
        return project.ask("POST", "cards/links", json={"link": link}).json()

    link = LINK
    for count in ("2", "5"):
        rows = [["Name", "Count"], ["Owl", count]]
        sent = answer(307, Location=f"{CONTENT}/pub"), answer(200) + workbook({"Birds": rows})
        accept(project, fetched(link, *sent) | {"link": link})
        assert rows_of(project) == rows
        link = project.get("cards/source")["link"]
    assert "not published" in fetched(link, answer(403))["error"]
    assert rows_of(project) == rows
