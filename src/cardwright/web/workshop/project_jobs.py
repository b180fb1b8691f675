"""A task as work on a project. It runs on a copy of one version, which edits meanwhile do not disturb."""

import time
from dataclasses import replace
from functools import partial

from cardwright.errors import InputError
from cardwright.library.projects.finding import title_of
from cardwright.library.projects.project import Project
from cardwright.web.workshop.jobs.job import TEMP, Work
from cardwright.web.workshop.jobs.queue import lane_of
from cardwright.web.workshop.jobs.records import Record
from cardwright.web.workshop.jobs.tasks import JobFiles, Task
from cardwright.web.workshop.playtesting import reports


def versions_named(task: Task) -> tuple[int | None, int | None]:
    """The one to be run on, and the one to be set against."""
    return getattr(task, "version", None), getattr(task, "against", None)


def begun(project: Project) -> float:
    """When its history did. It reads the disk."""
    return project.history.version(1).began if project.history.versions(1) else time.time()


def work_on(project: Project, task: Task, files: JobFiles) -> tuple[Work, Record]:
    """It reads the disk. Previews and quotes seal no version: they read the folder as it stands."""
    if getattr(task, "game", ""):
        raise InputError("A project's job is about that project. Leave out the game.")
    number, against = versions_named(task)
    if number is None and lane_of(task.kind).lasting:
        number = project.keep().number
    temp = files.out.with_name(TEMP)
    sides = {"this": number, "against": against}
    # Asked for now, so that a version which does not exist is refused at once.
    copies = {side: project.history.seal(each) for side, each in sides.items() if each is not None}
    folders = {side: temp / side / project.folder.name for side in copies}

    def check_out() -> None:
        for side, version in copies.items():
            project.check_out(version.number, temp / side)

    files = replace(files, shelved=folders.get("this", project.folder), against=folders.get("against"))
    work = Work(task, files, check_out)
    if task.kind in reports.KINDS:
        work = work._replace(after=partial(reports.store, project, copies["this"], task.kind, files.out))
    return work, Record(task.kind, title_of(project), project.id, number)
