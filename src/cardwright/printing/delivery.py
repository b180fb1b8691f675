"""Puts a job's files in the output folder: all of them, or none."""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardwright.errors import InputError
from cardwright.remedies import Remedy

# Lists what earlier jobs wrote, so that the picture of a card since removed is not left to be uploaded.
RECEIPT = ".cardwright-print.json"
FORMAT = 1
_ELSEWHERE = Remedy("Or, to write to another folder", "out")


@contextmanager
def delivery(out: Path, target: str) -> Iterator[Path]:
    """Yields a folder to write in. If all goes well, its files replace those of the target's last job."""
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    try:
        receipt = _read_receipt(out)
        out.mkdir(parents=True, exist_ok=True)
        # Inside the output folder, so that moving a file is a rename and cannot half happen.
        scratch = Path(tempfile.mkdtemp(prefix=".printing-", dir=out))
        try:
            new, old = scratch / "new", scratch / "old"
            new.mkdir()
            old.mkdir()
            yield new
            _swap(out, new, old, _update_receipt(out, new, target, receipt))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"Cannot write to {out}: {error.strerror or error}. Close any of its files that are open.",
            _ELSEWHERE,
        ) from None
    finally:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()  # only if it is still empty


def _read_receipt(out: Path) -> dict[str, list[str]]:
    """For each file, the target that it was made for and its checksum."""
    try:
        receipt = json.loads((out / RECEIPT).read_bytes())
        newer = receipt["format"] > FORMAT
        files = {} if newer else {name: list(entry) for name, entry in receipt["files"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}  # with no receipt, nothing is removed
    if newer:
        raise InputError(f"{out} was written by a newer Cardwright. Upgrade it.", _ELSEWHERE)
    return files


def _update_receipt(out: Path, new: Path, target: str, receipt: dict[str, list[str]]) -> list[str]:
    """Adds the receipt to the new files. Returns the stale ones: ours, unchanged, and not made again."""
    written = {file.name: [target, _checksum(file)] for file in new.iterdir()}
    earlier = {file.name: file for file in out.iterdir() if file.name in receipt and file.is_file()}
    stale = [
        name
        for name, file in earlier.items()
        if name not in written and receipt[name] == [target, _checksum(file)]
    ]
    kept = {name: receipt[name] for name in earlier if name not in stale}
    (new / RECEIPT).write_text(json.dumps({"format": FORMAT, "files": kept | written}), encoding="utf-8")
    return stale


def _swap(out: Path, new: Path, old: Path, stale: list[str]) -> None:
    names = sorted(file.name for file in new.iterdir())
    moves = [(out / name, old / name) for name in names + stale if (out / name).is_file()]
    moves += [(new / name, out / name) for name in names]
    done = 0
    try:
        for source, destination in moves:
            source.replace(destination)
            done += 1
    except BaseException:
        for source, destination in reversed(moves[:done]):
            destination.replace(source)
        raise


def _checksum(file: Path) -> str:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"
