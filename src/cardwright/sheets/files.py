"""Opening a spreadsheet. Its kind is told from its contents, as its name often lies."""

import re
from pathlib import Path

from cardwright.errors import InputError, nearest
from cardwright.sheets import delimited
from cardwright.sheets.encoding import decode
from cardwright.sheets.grid import MAX_TEXT_FILE, MAX_WORKBOOK, MB, Tab

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_NOT_A_TABLE = {
    "a web page or XML": r"(?i)\s*<(\?xml|!doctype|html|table|meta|head)",
    "JSON": r'\s*(\[\s*)?\{\s*"',
    "a PDF": "%PDF-",
    "a word processor's file": r"\{\\rtf",
}
_SAVE_AGAIN = "Save the list as CSV or xlsx from a spreadsheet program."


def read_tabs(path: Path, encoding: str = "") -> list[Tab]:
    """Every tab of a workbook, or a text file as one tab with no name."""
    data = _contents(path)
    try:
        if data.startswith(_WORKBOOK):
            from cardwright.sheets.workbook import read_workbook

            tabs = read_workbook(data, path.name)
        else:
            tabs = [_read_text(data, encoding)]
        return [delimited.spread(tab) for tab in tabs]
    except InputError as error:
        raise InputError(f"Cannot read {path.name}. ", error) from None


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name the spreadsheet inside it.")
        with path.open("rb") as file:
            start = file.read(4)
            limit = MAX_WORKBOOK if start in _WORKBOOK else MAX_TEXT_FILE
            data = start + file.read(limit)
    except FileNotFoundError:
        guess = nearest(path.name, (each.name for each in path.parent.glob("*")), cutoff=0.7)
        hint = f' Did you mean "{guess}"?' if guess else ""
        raise InputError(f"There is no file {path}.{hint}") from None
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(
            f"{path.name} is past the limit of {limit // MB} MB. Save a copy with only the list."
        )
    return data


def _read_text(data: bytes, encoding: str) -> Tab:
    if data.startswith(_PICTURES):
        raise InputError(f"It is a picture, not a spreadsheet. {_SAVE_AGAIN}")
    text, warnings = decode(data, encoding)
    text = text.rstrip("\0\x1a")
    for kind, start in _NOT_A_TABLE.items():
        if re.match(start, text[:200]):
            raise InputError(f"It is {kind}, not a spreadsheet. {_SAVE_AGAIN}")
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:1000])) > 3:
        raise InputError(f"It is not a spreadsheet. {_SAVE_AGAIN}")
    tab = delimited.split(text)
    return tab._replace(warnings=[*warnings, *tab.warnings])
