"""How commands speak: results on standard output, everything else on standard error."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, TextIO

from cardwright.cli.remedies import as_flag
from cardwright.remedies import worded, worded_within

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_kept: list[TextIO] = []


def plain(text: object) -> str:
    """Users' text, less the control characters that a terminal would obey, and with flags for remedies."""
    return _CONTROL.sub("", worded(text, as_flag))


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that a card named [red] prints as typed."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def only_json() -> Iterator[None]:
    """Keeps standard output for `print_json`. A `print` in someone's rules goes to standard error."""
    _kept.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _kept.pop()


def print_json(result: object) -> None:
    print(json.dumps(worded_within(result, as_flag), indent=2), file=_kept[-1] if _kept else sys.stdout)


def warn(message: str) -> None:
    console(stderr=True).print(plain(message), style="yellow", soft_wrap=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A progress bar. Call what this yields with the work done and the work in all."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn(plain(label), markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    errors = console(stderr=True)
    bar = Progress(*columns, console=errors, transient=errors.is_terminal)
    task = bar.add_task("", total=None)
    bar.start()
    errors.show_cursor()  # a command that is stopped would leave it hidden
    try:
        yield lambda done, total: bar.update(task, completed=done, total=total)
    except BaseException:
        bar.live.transient = True  # so that a log holds the error alone
        bar.live.stop()
        raise
    bar.stop()


def grid(*headers: str, left: Sequence[int] = (0,)) -> Table:
    """A table with no lines, aligned to the right but for the columns in `left`."""
    from rich.table import Column, Table

    columns = [
        Column(plain(header), justify="left" if place in left else "right", overflow="fold")
        for place, header in enumerate(headers)
    ]
    return Table(*columns, box=None, pad_edge=False, header_style="dim")
