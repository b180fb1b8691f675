"""Deleting with a way back. A project waits, history and all, in a hidden folder beside where it was."""

import os
import time
from contextlib import suppress
from pathlib import Path

from cardwright.errors import InputError
from cardwright.library.projects.project import Project
from cardwright.library.shelf import shelf_folder
from cardwright.support.files import remove_whole, writing
from cardwright.support.names import numbered

TRASH = ".cardwright-trash"


def throw_away(project: Project, data: Path, here: Path) -> str:
    """Returns its id in the trash, which is the time in nanoseconds."""
    if project.folder.parent not in _homes(data, here) or data.is_relative_to(project.folder):
        raise InputError(
            f"Cardwright was started in {project.folder}, or only links to it. Delete it yourself."
        )
    slot = project.folder.parent / TRASH / str(time.time_ns())
    with project.lock, writing(slot):
        slot.mkdir(parents=True)
        (slot.parent / ".gitignore").write_text("*\n", encoding="utf-8")
        project.folder.rename(slot / project.folder.name)
    return slot.name


def in_trash(data: Path, here: Path) -> dict[str, Project]:
    """Newest first."""
    folders = [folder for home in _homes(data, here) for folder in (home / TRASH).glob("[0-9]*/*/")]
    found = {folder.parent.name: Project(folder.parent.name, folder) for folder in folders}
    return {id: found[id] for id in sorted(found, reverse=True) if id.isdecimal()}


def bring_back(project: Project) -> Path:
    """Under another name, if its own has been taken since."""
    home, name = project.folder.parents[2], project.folder.name
    places = (home / each for each in numbered(name))
    free = next(place for place in places if not os.path.lexists(place))
    with writing(free):
        project.folder.rename(free)
    with suppress(OSError):
        project.folder.parent.rmdir()
    return free


def destroy(project: Project) -> None:
    with writing(project.folder):
        remove_whole(project.folder.parent)


def _homes(data: Path, here: Path) -> set[Path]:
    return {shelf_folder(data).resolve(), here.resolve()}
