"""Runs the real command, and has something go wrong at a chosen moment.

A moment is one of the command's dealings with a file. Each run is forked from a process that has done the
importing, so that hundreds take seconds.
"""

import multiprocessing
import os
import re
import resource
import signal
import sys
import tempfile
import threading
import time
from multiprocessing import forkserver
from pathlib import Path
from typing import NamedTuple

from cardwright.cli.app import COMMANDS, main

_DEALINGS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"}
_SLOW_TO_IMPORT = [
    "pytest",
    "rich.markdown",
    "rich.progress",
    "scipy.special",
    "cardwright.lab.playtest.report",
    "cardwright.printing.job",
    "cardwright.printing.targets.home",
    "cardwright.web.server",
    *(f"cardwright.cli.{name.replace('-', '_')}" for names in COMMANDS.values() for name in names),
]
_BAR = re.compile(r"\d+/[\d?]+ +(\d:\d\d:\d\d|-:--:--)? *$")
_FAR = 1 << 30  # bytes

_forks = multiprocessing.get_context("forkserver")


class Ran(NamedTuple):
    status: int
    shown: str
    said: list[str]  # on standard error, less the progress bars
    moments: list[str]  # the kind of each


def run(place, arguments, mishap="", moment=0, typing=""):
    """In `place`, the command stands in work/, and has data/ and temp/."""
    forkserver.set_forkserver_preload(_SLOW_TO_IMPORT)
    (out, err, log), ends = zip(*(_forks.Pipe(duplex=False) for _ in range(3)), strict=True)
    if mishap == "closed pipe":
        out.close()
    process = _forks.Process(target=_command, args=(place, arguments, mishap, moment, typing, ends))
    process.start()
    for end in ends:
        end.close()
    try:
        shown, said, moments = (_read(pipe) for pipe in (out, err, log))
        process.join()
    finally:
        process.kill()
    lines = [line for line in said.splitlines() if line and not _BAR.search(line)]
    return Ran(process.exitcode, shown, lines, moments.split())


def _read(pipe):
    if pipe.closed:
        return ""
    with pipe, open(pipe.fileno(), encoding="utf-8", closefd=False) as stream:
        return stream.read()


def _command(place, arguments, mishap, moment, typing, ends):
    os.chdir(place / "work")
    os.environ.update(CARDWRIGHT_DATA=str(place / "data"), TMPDIR=str(place / "temp"))
    tempfile.tempdir, sys.dont_write_bytecode, sys.argv = None, True, ["cardwright", *arguments]
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)  # a background job starts with some ignored
    keys, typist = os.pipe()
    os.write(typist, typing.encode())
    os.close(typist)
    for source, stream in ((keys, 0), (ends[0].fileno(), 1), (ends[1].fileno(), 2)):
        os.dup2(source, stream)
    if mishap == "full output":
        os.dup2(os.open(place / "output", os.O_WRONLY | os.O_CREAT), 1)
        os.lseek(1, _FAR, os.SEEK_SET)
        _limit_files(_FAR)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, encoding="utf-8", closefd=False) for number, mode in enumerate("rww")
    )
    sys.stderr.reconfigure(line_buffering=True)
    if arguments[0] == "serve":
        threading.Thread(target=_quit_once_serving, daemon=True).start()
    sys.addaudithook(_Saboteur(place, mishap, moment, ends[2].fileno()))
    main()


class _Saboteur:
    def __init__(self, place, mishap, moment, log):
        self.place, self.mishap, self.left, self.log = place, mishap, moment, log

    def __call__(self, event, details):
        if event in _DEALINGS and isinstance(path := details[0], str | Path) and self.is_here(path):
            drafting = event == "open" and details[2] & os.O_CREAT and "temp" not in Path(path).parts
            os.write(self.log, f"{'write' if drafting else event}\n".encode())
            self.left -= 1
            if self.left == -1 and self.mishap == "full disk":
                _limit_files(0)
            elif self.left == -1 and self.mishap.startswith("SIG"):
                signal.raise_signal(signal.Signals[self.mishap])

    def is_here(self, path):
        return not Path(path).is_absolute() or Path(path).is_relative_to(self.place)


def _limit_files(size):
    """Past this size, every write by every library fails, as it does on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def _quit_once_serving():
    while "uvicorn" not in getattr(signal.getsignal(signal.SIGINT), "__module__", ""):
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
