"""What every command runs within, so that none loses a user's file or leaves litter."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from cardwright.cli.output import warn
from cardwright.cli.streams import guard_streams
from cardwright.library.data_folder import data_folder
from cardwright.support.files import scratch_in
from cardwright.support.outputs import Run, during
from cardwright.support.stopping import INTERRUPTED, quitting_by_ctrl_c, stop, stop_on_signals


@contextmanager
def safeguards(serving: bool) -> Iterator[None]:
    """A server is left to itself: it writes only in the data folder, and may run for months."""
    stop_on_signals()
    guard_streams()
    with ExitStack() as stack:
        if serving:
            stack.enter_context(quitting_by_ctrl_c())
        else:
            run = Run(tell=warn, receipts=lambda: data_folder() / "receipts")
            run.inputs.watch()
            stack.enter_context(during(run))
            with suppress(OSError):  # a command that needs no temporary files works on a full disk
                _gather_temporary_files(str(stack.enter_context(scratch_in())))
        if sys.stdout:
            stack.callback(sys.stdout.flush)
        try:
            yield
        except SystemExit as ending:
            if ending.code == INTERRUPTED:  # Typer has met a KeyboardInterrupt, and said nothing
                stop()
            raise


def _gather_temporary_files(folder: str) -> None:
    """Those of every library and worker too, so that removing one folder removes them all."""
    tempfile.tempdir = folder
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), folder))
