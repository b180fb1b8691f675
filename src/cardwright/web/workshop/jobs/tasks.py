"""What the pages may ask for. The server checks each task, and a worker process carries it out.

No field holds a path: a file is named by the id of its upload, and a game by its id on the shelf.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import find_game

Outcome: TypeAlias = dict[str, Any]


class Task(Protocol):
    """For a project, it may also have a `version` to be run on, and one to be set `against`."""

    @property
    def kind(self) -> str: ...


class Stages(Protocol):
    """A `Progress` that can also be told, in a few words, what is being done."""

    def __call__(self, done: int, total: int, /, stage: str = "") -> None: ...


@dataclass(frozen=True)
class JobFiles:
    """Where a worker finds what its task names, and where it leaves its files."""

    out: Path
    data: Path
    uploads: dict[str, Path]
    shelved: str | Path = ""  # a plug-in's name, or the folder of a game or of a project's version
    against: Path | None = None  # the folder of the version that the task is set against

    def game(self) -> ShelvedGame:
        return find_game(self.shelved, data=self.data)
