"""Writing a file or folder so that it appears whole or not at all."""

import errno
import io
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, BinaryIO

from cardwright.errors import InputError
from cardwright.support.stopping import if_stopped, uninterrupted

_SCRATCH = ".cardwright-draft-"
_ABANDONED_AFTER = 7 * 24 * 3600  # seconds
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT}


class NotWritten(InputError):
    """The disk refused, and whatever was there before still is."""


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yields where to make it. It replaces a file, or an empty folder, only if the block ends well.

    This is for new folders and for Cardwright's own files. Among a user's files, use `outputs`.
    """
    with writing(path), scratch_in(path.parent) as scratch:
        draft = scratch / path.name
        yield draft
        if draft.is_dir() and path.is_dir() and os.name == "nt":  # elsewhere a rename replaces it
            path.rmdir()
        draft.replace(path)


def write_whole(path: Path, text: str) -> None:
    with whole(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


class _Uncomplaining(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.error: OSError | None = None

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            if not self.error:
                self._file.write(data)
        except OSError as error:
            self.error = error
        return len(data)


@contextmanager
def failing_late(path: Path) -> Iterator[Any]:
    """A stream whose error waits for the end of the block. qpdf aborts the process if a write fails."""
    with path.open("wb") as file:
        yield (stream := _Uncomplaining(file))
        if stream.error:
            raise stream.error


def remove_whole(folder: Path) -> None:
    """Out of sight first, so that nobody ever finds half of it."""
    going = folder.with_name(_scratch_name())
    with uninterrupted():
        folder.rename(going)
        if going.is_symlink() or going.is_file():
            going.unlink()
        shutil.rmtree(going, ignore_errors=True)


@contextmanager
def writing(what: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotWritten(f"Cannot write {what}: {reason(error)}.") from None


def reason(error: OSError) -> str:
    """Why a file could not be used, in a few words."""
    if error.errno in _NO_ROOM:
        return "the disk is full (No space left on device)"
    if isinstance(error, shutil.Error) and isinstance(error.args[0], list):  # a failure for each file
        number, _, words = str(error.args[0][0][-1]).removeprefix("[Errno ").partition("] ")
        if number.isdecimal():
            return reason(OSError(int(number), os.strerror(int(number))))
        return words or number
    if str(error.strerror).startswith("No usable temporary directory"):
        return "there is no room for temporary files, so the disk may be full"
    return str(error.strerror or error)


@contextmanager
def scratch_in(folder: Path | None = None) -> Iterator[Path]:
    """A folder for drafts, by default among the system's temporary files.

    However the block ends it goes, and so do any folders that were made to hold it and are still empty.
    """
    with uninterrupted():  # `tempfile` finds its folder by writing a file there
        folder = folder or Path(tempfile.gettempdir())
    made = list(takewhile(lambda each: not os.path.lexists(each), (folder, *folder.parents)))
    scratch = folder / _scratch_name()

    def remove() -> None:
        for _ in range(3):  # another thread may still be adding to it
            if os.path.lexists(scratch):
                shutil.rmtree(scratch, ignore_errors=True)
        for each in made:
            with suppress(OSError):
                each.rmdir()

    with if_stopped(remove):
        try:
            # On Windows, what is made in a private folder stays private wherever it is moved.
            scratch.mkdir(0o777 if os.name == "nt" else 0o700, parents=True)
            yield scratch
        finally:
            with uninterrupted():
                remove()


def sweep(folder: Path) -> None:
    """Remove the drafts that a power cut or a hard kill left here long ago."""
    with suppress(OSError):
        for scratch in folder.glob(f"{_SCRATCH}*"):
            if scratch.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                shutil.rmtree(scratch, ignore_errors=True)


def _scratch_name() -> str:
    return f"{_SCRATCH}{os.urandom(6).hex()}"
