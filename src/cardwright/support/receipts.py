"""A receipt lists the files that Cardwright wrote in one folder, so that it knows its own again."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import InputError
from cardwright.remedies import Remedy

FORMAT = 1


class Entry(NamedTuple):
    job: str  # the kind of job that wrote it, such as a print target
    checksum: str


Receipt = dict[str, Entry]  # by the file's name


def read_receipt(file: Path, folder: Path) -> Receipt:
    """One that is missing or damaged is empty, and then nothing in `folder` is ours."""
    try:
        receipt = json.loads(file.read_bytes())
        if receipt["format"] <= FORMAT:
            return {name: Entry(*entry) for name, entry in receipt["files"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    raise InputError(
        f"{folder} was written by a newer Cardwright. Upgrade it.",
        Remedy("Or, to write to another folder", "out"),
    )


def to_text(receipt: Receipt) -> str:
    return json.dumps({"format": FORMAT, "files": receipt})


def checksum(file: Path) -> str:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            total = zlib.crc32(block, total)
    return f"{total:08x}"
