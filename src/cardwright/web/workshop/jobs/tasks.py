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
    @property
    def kind(self) -> str: ...


@dataclass(frozen=True)
class JobFiles:
    """Where a worker finds what its task names, and where it leaves its files."""

    out: Path
    data: Path
    uploads: dict[str, Path]
    shelved: str | Path = ""  # a plug-in's name, or a game's folder

    def game(self) -> ShelvedGame:

        return find_game(self.shelved, data=self.data)
