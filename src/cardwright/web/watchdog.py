"""Stops rules that never come back, so that one game's endless loop cannot freeze every table."""

from __future__ import annotations

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_TICK = 0.25
_SIGNAL = getattr(signal, "SIGALRM", signal.SIGABRT)  # only simulated, so Windows can have it too

# Counted in ticks, not read from a clock, so that a laptop's sleep is not held against the rules.
_ticks = 0
_deadline: int | None = None


class Overrun(BaseException):
    """Not an `Exception`, so that no rules catch it by accident."""


def start() -> None:
    """Call once, on the main thread, which is the only one that can be stopped."""
    signal.signal(_SIGNAL, _interrupt)
    threading.Thread(target=_keep_watch, name="watchdog", daemon=True).start()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises TimeoutError if the block takes longer. It must not await, or be nested."""
    global _deadline
    try:
        try:
            _deadline = _ticks + round(seconds / _TICK)
            yield
        finally:
            _deadline = None
    except Overrun as overrun:
        raise TimeoutError(f"it was still running after {seconds:g} seconds") from overrun


def _overdue() -> bool:
    deadline = _deadline
    return deadline is not None and _ticks > deadline


def _keep_watch() -> None:
    global _ticks
    while True:
        time.sleep(_TICK)
        _ticks += 1
        if _overdue():
            _thread.interrupt_main(_SIGNAL)


def _interrupt(*_: object) -> None:
    if _overdue():
        raise Overrun
