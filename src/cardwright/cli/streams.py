"""Standard output and standard error, when the disk is full or nobody is listening."""

import errno
import io
import sys
from collections.abc import Callable
from typing import Any, TextIO

from cardwright.support.files import reason
from cardwright.support.stopping import stop


class _Guarded:
    """A stream whose failures go to one place, whichever library or designer's line was writing."""

    def __init__(self, stream: TextIO, failed: Callable[[OSError], None]) -> None:
        self._stream, self._failed = stream, failed

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            self._failed(error)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._failed(error)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def guard_streams() -> None:
    """Losing its results stops a command. Losing its progress bar and warnings does not."""
    for name, failed in (("stdout", _results_lost), ("stderr", lambda error: None)):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a card's letters still gets the rest
            setattr(sys, name, _Guarded(stream, failed))


def _results_lost(error: OSError) -> None:
    if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
        stop("Stopped, because whatever was reading the output has closed.", 1)
    else:
        stop(f"Cannot write the output: {reason(error)}.", 2)
