"""What a job's worker process runs."""

import os
from importlib import import_module
from pathlib import Path

from cardwright.errors import InputError
from cardwright.library.faults import as_mistake
from cardwright.remedies import Notice, worded_within
from cardwright.support.workers import Progress
from cardwright.web.remedies import by_editing, with_controls
from cardwright.web.workshop.jobs.blame import links_for
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome, Task

# Each is imported only when asked for: a quote should not wait for SciPy.
WORK = {
    "preview": ("printing", "show_cards"),
    "print": ("printing", "make_files"),
    "quote": ("printing", "work_out_quote"),
    "playtest": ("playtesting", "run_playtest"),
    "compare": ("playtesting", "run_comparison"),
}


def carry_out(task: Task, files: JobFiles, progress: Progress) -> Outcome:
    """A "result" or an "error", in the words of the page that asked."""
    module, function = WORK[task.kind]
    outcome: Outcome
    try:
        outcome = {
            "result": getattr(import_module(f"cardwright.web.workshop.{module}.work"), function)(
                task, files, progress
            )
        }
    except (Exception, SystemExit) as error:
        mistake = as_mistake(error)
        if mistake is None and isinstance(error, OSError):
            mistake = InputError(f"A file could not be read or written: {error.strerror or error}.")
        if mistake is None:
            raise
        outcome = {"error": Notice(mistake), "links": links_for(error)}
    how = with_controls if task.kind in ("preview", "print") else by_editing
    outcome = dict(worded_within(outcome, how))
    if "error" in outcome and isinstance(files.shelved, Path) and files.out.parent in files.shelved.parents:
        # A version's folder is gone by the time that this is read.
        for folder in filter(None, (files.shelved, files.against)):
            outcome["error"] = (
                outcome["error"].replace(f"{folder}{os.sep}", "").replace(str(folder), folder.name)
            )
    return outcome
