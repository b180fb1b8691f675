"""Puts a job's files in the output folder: all of them, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardwright.remedies import Remedy
from cardwright.support.files import NotWritten, reason
from cardwright.support.outputs import outputs

# Lists what earlier jobs wrote, so that the picture of a card since removed is not left to be uploaded.
RECEIPT = ".cardwright-print.json"


@contextmanager
def delivery(out: Path, target: str) -> Iterator[Path]:
    """Yields a folder to write in. If all goes well, its files replace those of the target's last job."""
    try:
        with outputs(out, target, RECEIPT) as folder:
            yield folder
    except OSError as error:
        in_use = " Close any of its files that are open." * isinstance(error, PermissionError)
        raise NotWritten(
            f"Cannot write to {out}: {reason(error)}.{in_use}", Remedy("To write to another folder", "out")
        ) from None
