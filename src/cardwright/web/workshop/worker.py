"""The process that carries out one task. It reads the task on standard input, and answers in JSON lines."""

from __future__ import annotations

import json
import os
import pickle
import signal
import sys
import threading
from importlib import import_module
from typing import IO, Any, NoReturn

from cardwright.errors import InputError
from cardwright.web.remedies import for_the_page
from cardwright.web.workshop.tasks import JobFiles, Outcome, Progress, Task

NICENESS = 10  # below the tables, and below the bots that think for them

# Each is imported only when asked for: a quote should not wait for SciPy.
WORK = {
    "preview": "printing.show_cards",
    "print": "printing.make_files",
    "quote": "printing.work_out_quote",
    "playtest": "playtesting.run_playtest",
    "compare": "playtesting.run_comparison",
}


def main() -> NoReturn:
    if sys.platform != "win32":
        os.nice(NICENESS)
    orders, answers = _own_pipes()
    task, files = pickle.load(orders)
    threading.Thread(target=_die_with_the_server, args=(orders,), daemon=True).start()

    def answer(**news: Any) -> None:
        print(json.dumps(news), file=answers, flush=True)

    try:
        answer(result=_carry_out(task, files, lambda done, total: answer(done=done, total=total)))
    except InputError as mistake:
        answer(error=for_the_page(str(mistake)))
    _die()


def _carry_out(task: Task, files: JobFiles, progress: Progress) -> Outcome:
    module, _, function = WORK[task.kind].partition(".")
    try:
        outcome: Outcome = getattr(import_module(f"{__package__}.{module}"), function)(task, files, progress)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        from cardwright.library.faults import explain

        if explanation := explain(error):
            raise InputError(f"There is a mistake in the game's code. {explanation}") from None
        if isinstance(error, OSError):
            raise InputError(f"A file could not be read or written: {error.strerror or error}.") from None
        raise
    return outcome


def _own_pipes() -> tuple[IO[bytes], IO[str]]:
    """Moved out of the way of a `print` or an `input` in a designer's rules."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _die_with_the_server(orders: IO[bytes]) -> None:
    """The system closes the pipe's other end, even if the server is killed outright."""
    os.read(orders.fileno(), 1)
    _die()


def _die() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGTERM)  # this process, and all that it started
    os._exit(0)


if __name__ == "__main__":
    main()
