"""Stops code that never comes back, on any thread and any system."""

from __future__ import annotations

import ctypes
import threading

_TICK = 0.1


class Stuck(BaseException):
    """Not an `Exception`, so that no rules catch it by accident."""


class Patience:
    """Raises `Stuck` inside its block once `seconds` pass with no call to `renew`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._waited = 0  # in ticks, not from a clock, so that a laptop's sleep is not held against the rules
        self._over = threading.Event()

    def renew(self) -> None:
        self._waited = 0

    def __enter__(self) -> Patience:
        self._watcher = threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._watcher.join()

    def _watch(self, thread: int) -> None:
        while not self._over.wait(_TICK):
            self._waited += 1
            if self._waited * _TICK > self.seconds:
                self._waited -= 5  # time to unwind; then again, in case a bare `except:` swallowed it
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stuck))
