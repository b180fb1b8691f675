"""Excel and OpenDocument workbooks.

They are opened in a process of their own. Calamine sets aside memory for every cell up to the farthest
one, and aborts when it cannot, so a file of 2 kB could otherwise end a server with games in progress.
"""

import io
import subprocess
import zipfile

from cardwright.errors import InputError
from cardwright.sheets.grid import MAX_ROWS, MAX_UNPACKED, Tab, too_many_rows
from cardwright.sheets.workbook_worker import read
from cardwright.support.time_limit import TimedOut
from cardwright.support.workers import Worker
from cardwright.support.zips import ZIP_DAMAGE, Limits, check_contents

SECONDS = 30
# Calamine does not say which.
_DAMAGED = "It is damaged, has a password, or has too many cells. Save a plain xlsx copy with only the list."


def read_workbook(data: bytes, file: str) -> list[Tab]:
    if data.startswith(b"PK"):
        _check_zip(data)
    try:
        with Worker(output=subprocess.DEVNULL) as worker:
            found = worker.call(read, data, file, MAX_ROWS, seconds=SECONDS)
    except TimedOut:
        raise InputError(f"It took over {SECONDS} seconds to open. Save a copy with only the list.") from None
    except Exception:
        raise InputError(_DAMAGED) from None
    if found is None:
        raise too_many_rows()
    return found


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
