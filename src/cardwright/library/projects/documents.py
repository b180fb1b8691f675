"""The three files that are edited in the browser, as the browser has them: rows of cells, or text."""

import re
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple, TypeAlias

from cardwright.errors import InputError
from cardwright.faces.look import LOOK_FILE
from cardwright.rulebook.limits import LARGEST_FILE
from cardwright.rulebook.problems import RULEBOOK
from cardwright.sheets import delimited
from cardwright.sheets.encoding import decode
from cardwright.sheets.grid import MAX_TEXT_FILE, MB, rows_of, unguarded
from cardwright.sheets.writing import csv_bytes
from cardwright.support.toml_files import MOST_BYTES

Rows: TypeAlias = list[list[str]]
Content: TypeAlias = Rows | str

CARDS = "cards.csv"
LARGEST = {CARDS: MAX_TEXT_FILE, RULEBOOK: LARGEST_FILE, LOOK_FILE: MOST_BYTES}  # bytes


class Document(NamedTuple):
    content: Content
    revision: str  # "" if there is no file
    problem: str = ""  # why the file could not be read; the content is then empty
    warnings: tuple[str, ...] = ()


def revision_of(data: bytes) -> str:
    return sha256(data).hexdigest() if data else ""


def parse(name: str, data: bytes) -> Document:
    empty: Content = [] if name == CARDS else ""
    if not data:
        return Document(empty, "")
    try:
        _check_size(name, data)
        text, warnings = _text(data)
        content = _rows(text) if name == CARDS else re.sub(r"\r\n?", "\n", text)
    except InputError as fault:
        return Document(empty, revision_of(data), f"{name} cannot be read. {fault}")
    return Document(content, revision_of(data), warnings=tuple(f"{name}: {each}" for each in warnings))


def serialise(name: str, content: Content, like: bytes = b"") -> bytes:
    """In UTF-8. A sheet keeps the separator of the file that it is `like`, which suits its owner's Excel."""
    if isinstance(content, str) == (name == CARDS):
        raise InputError(f"{name} is {'rows of cells' if name == CARDS else 'text'}.")
    if isinstance(content, str):
        data = content.encode(errors="replace")
    else:
        rows_of(enumerate(content, 1))  # for its limits
        data = csv_bytes(_squared(content), _separator(like))
    _check_size(name, data)
    return data


def _text(data: bytes) -> tuple[str, list[str]]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")):
        raise InputError("It is a workbook or a word processor's file, in spite of its name.")
    return decode(data)


def _rows(text: str) -> Rows:
    lines = list(delimited.records(text.rstrip("\0\x1a"), [])[1])
    rows_of(lines)
    return _squared([[unguarded(cell.replace("\r\n", "\n")) for cell in cells] for _, cells in lines])


def _squared(rows: Rows) -> Rows:
    """All of one width, with no empty row or column at the end."""
    height = max((number for number, row in enumerate(rows, 1) if any(row)), default=0)
    width = max((place for row in rows[:height] for place, cell in enumerate(row, 1) if cell), default=0)
    return [row[:width] + [""] * (width - len(row)) for row in rows[:height]]


def _separator(data: bytes) -> str:
    with suppress(InputError):
        found = delimited.records(data[:20_000].decode("latin-1").removeprefix("ï»¿"), [])[0]
        if found in delimited.SEPARATORS:
            return found
    return ","


def _check_size(name: str, data: bytes) -> None:
    if len(data) > (most := LARGEST[name]):
        raise InputError(
            f"{name} is over the limit of {f'{most // MB} MB' if most >= MB else f'{most // 1000} KB'}."
        )
