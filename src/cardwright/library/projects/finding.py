"""Which folders are projects, and what can be said of one without running any of it."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from cardwright.errors import InputError
from cardwright.library.folders import BUILT_IN, sheet_in
from cardwright.library.manifest import MANIFEST, Manifest
from cardwright.library.projects.history import HIDDEN
from cardwright.library.projects.project import Project
from cardwright.library.shelf import shelf_folder, shelf_name
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.names import title_for

HEADING = re.compile(r"(?im)\A(?:\s*#.*\n)*\s*([^\s#].*)[,，]\s*for\b")


def all_projects(data: Path, here: Path) -> dict[str, Project]:
    """Those in the data folder, then `here` and the folders in it. An id is the name on the shelf."""
    found: dict[str, Project] = {}
    for folder in dict.fromkeys([*_within(shelf_folder(data)), here.resolve(), *_within(here)]):
        if _is_project(folder):
            id = shelf_name(folder.name)
            if id in found:
                id += f"~{sha256(os.fsencode(folder)).hexdigest()[:6]}"
            found[id] = Project(id, folder)
    return found


def title_of(project: Project) -> str:
    with suppress(InputError):
        if title := manifest_of(project).title:
            return title
        if rules_of(project) == "rulebook" and (
            heading := HEADING.match(str(project.read(RULEBOOK).content))
        ):
            return heading[1].strip()
    return title_for(project.folder.name)


def rules_of(project: Project) -> Literal["python", "rulebook", "none"]:
    if (project.folder / "rules.py").is_file() or manifest_of(project).based_on:
        return "python"
    return "rulebook" if (project.folder / RULEBOOK).is_file() else "none"


def manifest_of(project: Project) -> Manifest:
    """A damaged one is reported by whatever opens the game."""
    with suppress(InputError):
        return Manifest.read(project.folder) or Manifest()
    return Manifest()


def _within(parent: Path) -> list[Path]:
    with suppress(OSError):
        return [each.resolve() for each in sorted(parent.iterdir()) if not each.name.startswith(".")]
    return []


def _is_project(folder: Path) -> bool:
    with suppress(OSError):
        marked = (folder / HIDDEN).is_dir() or (folder / MANIFEST).is_file() or sheet_in(folder, "cards")
        return bool(marked) and not folder.is_relative_to(BUILT_IN)
    return False
