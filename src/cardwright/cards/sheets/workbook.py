"""Excel and OpenDocument workbooks.

They are opened in a process of their own. Calamine sets aside memory for every cell up to the farthest
one, and aborts when it cannot, so a file of 2 kB could otherwise end a server with games in progress.
"""

from __future__ import annotations

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from cardwright.cards.sheets.grid import MAX_ROWS, MAX_UNPACKED, Tab, name_rows, rows_of, too_many_rows
from cardwright.cards.unpack import ZIP_DAMAGE, Limits, check_contents
from cardwright.errors import InputError

SECONDS = 30
_WORKER = Path(__file__).with_name("workbook_worker.py")
_DAMAGED = "It is damaged, or is not a workbook. Open it in a spreadsheet program and save it as xlsx."
_ERRORS = {"password": "It has a password. Save a copy without one.", "damaged": _DAMAGED}
_TOO_SPREAD = "Delete the stray cells far below or to the right of the list."


def read_workbook(data: bytes) -> list[Tab]:
    if data.startswith(b"PK"):
        _check_zip(data)
    command = [sys.executable, "-P", str(_WORKER), str(MAX_ROWS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise InputError(f"It took over {SECONDS} seconds to open. Save a copy with only the list.") from None
    if done.returncode:
        raise InputError(f"It is damaged, or needs too much memory to open. {_TOO_SPREAD}")
    found = json.loads(done.stdout)
    if found == "long":
        raise too_many_rows()
    if isinstance(found, str):
        raise InputError(_ERRORS[found])
    return [_tab(sheet) for sheet in found]


def _check_zip(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as opened:
            check_contents(opened, "It", len(data), Limits(files=10_000, size=MAX_UNPACKED, ratio=1000))
            names = opened.namelist()
    except ZIP_DAMAGE:
        raise InputError(_DAMAGED) from None
    if any(name.endswith(".iwa") for name in names):
        raise InputError("It is a Numbers file. In Numbers, choose File, Export To, Excel.")
    if not any(name == "content.xml" or "workbook." in name.lower() for name in names):
        raise InputError("It is a zip of other files, not a workbook. Unzip it and name the spreadsheet.")


def _tab(sheet: dict[str, Any]) -> Tab:
    tab = Tab(sheet["name"], [], hidden=sheet["hidden"])
    if "far" in sheet:
        return tab._replace(
            problem=f"Its cells reach as far as {sheet['far']}, past the limit. {_TOO_SPREAD}"
        )
    try:
        rows = rows_of(sheet["rows"])
    except InputError as error:
        return tab._replace(problem=str(error))
    hidden = sorted(set(sheet["hidden_rows"]) & {row.number for row in rows})
    warnings = [f"Hidden rows are read like any other: {name_rows(hidden)}."] if hidden else []
    return tab._replace(rows=rows, warnings=warnings, merged=[(row, place) for row, place in sheet["merged"]])
