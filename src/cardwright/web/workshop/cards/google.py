"""Fetching a sheet that Google has published. Nothing is ever asked of any other host."""

import re
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from html import unescape
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urljoin

from cardwright.errors import InputError
from cardwright.sheets.grid import MAX_WORKBOOK, MB

SECONDS = 45
MOST_REDIRECTS = 5

_LINK = re.compile(
    r"(?:^|[\s\"'<(])(?:https?://)?docs\.google\.com(?:/a/[\w.-]+)?(?:/u/\d+)?/spreadsheets(?:/u/\d+)?"
    r"/d/(?P<published>e/)?(?P<id>[\w-]{20,200})(?P<rest>[/?#][^\s\"'<>]*)?(?![\w-])",
    re.ASCII,
)
# The whole address is matched, so there is no port, user or second reading of it to slip past.
_ALLOWED = re.compile(
    r"https://(?P<host>docs\.google\.com(?=(?:/a/[\w.-]+)?/spreadsheets/)"
    r"|doc(?:-[a-z0-9]{1,8}){1,3}-sheets\.googleusercontent\.com)(?P<path>/[!-~]*)",
    re.ASCII,
)
_SIGN_IN = re.compile(r"https://(accounts\.google\.com/|(www|docs)\.google\.com/.*(?i:login))")
_HOW = "In Google Sheets, choose File, Share, Publish to web, and paste the link that it gives you."
_PRIVATE = f"Google will not show that sheet without a sign-in, so it is not published. {_HOW}"

Connect = Callable[[str, float], HTTPConnection]


class Fetched(NamedTuple):
    name: str
    contents: bytes


def download_address(pasted: str) -> str:
    """Made afresh from the link's id. A workbook keeps bold and italic, but one tab alone comes as CSV."""
    if not (link := _LINK.search(unescape(pasted))):
        raise InputError(f"That is not a link to a Google sheet. {_HOW}")
    rest = link["rest"] or ""
    wanted = "xlsx"
    if re.search(r"[?&](single=true|(output|format)=[ct]sv|tqx=out:csv)", rest):
        tab = re.search(r"[?&#]gid=([0-9]{1,12})", rest)
        wanted = f"csv&gid={tab[1]}&single=true" if tab else "csv"
    if link["published"]:
        return f"https://docs.google.com/spreadsheets/d/e/{link['id']}/pub?output={wanted}"
    how = "pub?output" if rest.startswith("/pub") else "export?format"
    return f"https://docs.google.com/spreadsheets/d/{link['id']}/{how}={wanted}"


def _securely(host: str, seconds: float) -> HTTPConnection:
    return HTTPSConnection(host, timeout=seconds, context=ssl.create_default_context())


def fetch(
    pasted: str, connect: Connect = _securely, seconds: float = SECONDS, largest: int = MAX_WORKBOOK
) -> Fetched:
    address, deadline = download_address(pasted), time.monotonic() + seconds
    name = "Google sheet.xlsx" if address.endswith("xlsx") else "Google sheet.csv"
    for _ in range(MOST_REDIRECTS + 1):
        if not (allowed := _ALLOWED.fullmatch(address)):
            elsewhere = "Google sent that link on to somewhere other than its sheets, so it was not followed."
            raise InputError(_PRIVATE if _SIGN_IN.match(address) else f"{elsewhere} {_HOW}")
        with _asking(connect, allowed["host"], allowed["path"], deadline) as response:
            if response.status not in (301, 302, 303, 307, 308):
                return Fetched(name, _sheet_in(response, largest))
            address = urljoin(address, response.getheader("Location", "")).partition("#")[0]
    raise InputError(f"Google kept sending that link on, and never gave a sheet. {_HOW}")


@contextmanager
def _asking(connect: Connect, host: str, path: str, deadline: float) -> Iterator[HTTPResponse]:
    """A socket's timeout starts again with every byte, so a timer cuts off an answer that only trickles."""
    too_slow = InputError(
        "Google took too long to send the sheet. Try again, or download it and drop it here."
    )
    try:
        with closing(connect(host, max(0.01, deadline - time.monotonic()))) as connection:
            connection.connect()
            timer = threading.Timer(deadline - time.monotonic(), _cut, [connection.sock])
            timer.start()
            try:
                connection.request("GET", path, headers={"User-Agent": "Cardwright"})
                with connection.getresponse() as response:
                    yield response
            finally:
                timer.cancel()
    except ssl.SSLCertVerificationError:
        raise InputError(
            "This computer could not make sure that it was talking to Google. Check its date, and that "
            "Python has its certificates. Or download the sheet and drop it here."
        ) from None
    except (OSError, HTTPException, ValueError) as error:
        if time.monotonic() >= deadline:
            raise too_slow from None
        if isinstance(error, InputError):
            raise
        raise InputError("The sheet could not be fetched from Google. Is this computer online?") from None
    if time.monotonic() >= deadline:  # an answer of no stated length just seems to end
        raise too_slow


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _sheet_in(response: HTTPResponse, largest: int) -> bytes:
    if response.status in (400, 404, 410):
        raise InputError(f"Google has no such sheet, or it is no longer published. {_HOW}")
    is_page = response.status == 200 and response.headers.get_content_type() == "text/html"
    if response.status in (401, 403) or is_page:
        raise InputError(_PRIVATE)
    if response.status != 200:
        raise InputError(f"Google could not send the sheet (error {response.status}). Try again in a while.")
    stated = response.length or 0
    if stated > largest or len(contents := response.read(largest + 1)) > largest:
        raise InputError(
            f"That sheet is past the limit of {largest / MB:g} MB. Publish only the cards' tabs."
        )
    if len(contents) < stated:
        raise InputError("Only a part of the sheet arrived. Try again.")
    return contents
