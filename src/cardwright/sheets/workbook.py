"""Excel and OpenDocument workbooks.

They are opened in a process of their own. Calamine sets aside memory for every cell up to the farthest
one, and aborts when it cannot, so a file of 2 kB could otherwise end a server with games in progress.
"""

import io
import subprocess
import zipfile
from typing import Any

from cardwright.errors import InputError
from cardwright.sheets.grid import MAX_ROWS, MAX_UNPACKED, Tab, name_rows, rows_of, too_many_rows
from cardwright.sheets.workbook_worker import read
from cardwright.support.time_limit import TimedOut
from cardwright.support.workers import Worker
from cardwright.support.zips import ZIP_DAMAGE, Limits, check_contents

SECONDS = 30
# Calamine does not say which.
_DAMAGED = "It is damaged, has a password, or has too many cells. Save a plain xlsx copy with only the list."
_TOO_SPREAD = "Delete the stray cells far below or to the right of the list."


def read_workbook(data: bytes) -> list[Tab]:
    if data.startswith(b"PK"):
        _check_zip(data)
    try:
        with Worker(output=subprocess.DEVNULL) as worker:
            found = worker.call(read, data, MAX_ROWS, seconds=SECONDS)
    except TimedOut:
        raise InputError(f"It took over {SECONDS} seconds to open. Save a copy with only the list.") from None
    except Exception:
        raise InputError(_DAMAGED) from None
    if found is None:
        raise too_many_rows()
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
        rows = [row._replace(width=0) for row in rows_of(sheet["rows"])]
    except InputError as error:
        return tab._replace(problem=str(error))
    filled = {row.number for row in rows}
    warnings = [
        f"Rows that are {how} were read like any other: {name_rows(sorted(found))}."
        for how, numbers in sheet["marked"].items()
        if (found := filled.intersection(numbers))
    ]
    return tab._replace(rows=rows, warnings=warnings, merged=[(row, place) for row, place in sheet["merged"]])
