"""Stops Python code that never comes back, on any thread and any system."""

from __future__ import annotations

import ctypes
import sys
import threading
import time
from types import TracebackType

_TICK = 0.1
_TO_UNWIND = 0.5  # seconds before it is stopped again, in case a bare `except:` swallowed the first


class Overrun(BaseException):
    """Raised in the code that is being stopped. Not an `Exception`, so that none catches it by accident."""


class TimedOut(Exception):
    """What an `Overrun` becomes as it leaves its block, with the same traceback."""


class TimeLimit:
    """Stops its block once `seconds` pass with no call to `renew`. The block must not await."""

    def __init__(self, seconds: float) -> None:
        self.seconds = self._left = seconds
        self._thread = threading.get_ident()
        self._overran = False

    def renew(self) -> None:
        self._left = self.seconds

    def __enter__(self) -> TimeLimit:
        global _clock
        with _starting:
            if _clock is None or not _clock.is_alive():  # it does not survive a fork
                _clock = threading.Thread(target=_keep_time, name="time limits", daemon=True)
                _clock.start()
        _running.add(self)
        return self

    def __exit__(self, _: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        _running.discard(self)
        if self._overran and isinstance(error, Overrun):
            raise TimedOut(f"it was still running after {self.seconds:g} seconds").with_traceback(traceback)

    def _tick(self) -> None:
        self._left -= _TICK  # not read from a clock, so that a laptop's sleep is not held against the code
        frame = sys._current_frames().get(self._thread) if self._left < 0 else None
        if frame and frame.f_code is not TimeLimit.__exit__.__code__ and self in _running:
            self._left, self._overran = _TO_UNWIND, True
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread), ctypes.py_object(Overrun)
            )


_running: set[TimeLimit] = set()
_starting = threading.Lock()
_clock: threading.Thread | None = None


def _keep_time() -> None:
    while True:
        time.sleep(_TICK)
        for limit in _running.copy():
            limit._tick()
