"""Stopping a command at any moment, with one line and no litter.

The process tidies up and exits inside the signal's handler. An exception would have to unwind through
other people's code, where a bare `except:` swallows it, an import disguises it and C++ aborts on it.
This is loaded before all else, so it imports little.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import FrameType

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
INTERRUPTED = 128 + signal.SIGINT

_chores: list[Callable[[], object]] = []
_lock = threading.RLock()  # held by the thread that must not be stopped just now
_put_off: dict[int, list[Callable[[], object]]] = {}  # by that thread
_ctrl_c_raises = False


def is_the_command() -> bool:
    """As opposed to someone's program that imports Cardwright, whose signals are its own."""
    program = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else "".join(sys.argv[:1])
    name = os.path.basename(program).removeprefix("-m").removesuffix(".exe")  # noqa: PTH119 (slow to import)
    return name == "cardwright" and threading.current_thread() is threading.main_thread()


def stop_on_signals() -> None:
    """A signal that was being ignored, as under `nohup`, still is."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _on_signal)


def stop(why: str = "Stopped.", status: int = INTERRUPTED) -> None:
    """Tidy up, say why and exit, as soon as that is safe. A negative status is a signal to die of."""
    if _postponed(partial(stop, why, status)):
        return
    _lock.acquire()
    _put_off[threading.get_ident()] = []  # for good: a second signal must not cut the tidying short
    for chore in _chores[::-1]:
        with suppress(Exception):
            chore()
    with suppress(OSError):  # past `sys.stderr`, which may be in the middle of a write
        os.write(2, b"\n" * os.isatty(2) + f"cardwright: {why}\n".encode(errors="replace"))
    if status < 0 and sys.platform != "win32":
        signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status if status > 0 else 128 - status)


@contextmanager
def if_stopped(chore: Callable[[], object]) -> Iterator[None]:
    """What to do first, should the process be stopped during this block. The innermost is done first."""
    _chores.append(chore)
    try:
        yield
    finally:
        _chores.remove(chore)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A stop waits until the end of this block, which must be brief."""
    thread = threading.get_ident()
    if thread in _put_off:
        yield
        return
    with _lock:
        _put_off[thread] = []
        try:
            yield
        finally:
            for action in _put_off.pop(thread):
                action()


@contextmanager
def quitting_by_ctrl_c() -> Iterator[None]:
    """For code to which Ctrl-C is an ordinary way to end: here it raises `KeyboardInterrupt` as usual."""
    global _ctrl_c_raises
    _ctrl_c_raises = True
    try:
        yield
    finally:
        _ctrl_c_raises = False


def _on_signal(number: int, frame: FrameType | None) -> None:
    if number != signal.SIGINT:
        stop(status=-number)
    elif not _ctrl_c_raises or _importing(frame):
        stop()
    elif not _postponed(partial(_on_signal, number, None)):
        raise KeyboardInterrupt


def _postponed(action: Callable[[], object]) -> bool:
    waiting = _put_off.get(threading.get_ident())
    if waiting is not None:
        waiting.append(action)
    return waiting is not None


def _importing(frame: FrameType | None) -> bool:
    while frame and "importlib._bootstrap" not in frame.f_code.co_filename:
        frame = frame.f_back
    return frame is not None
