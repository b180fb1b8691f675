"""Finding the line of someone else's code that an error came from."""

import ast
import inspect
import linecache
import os
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int
    # For a line that is not Python, and may not be on disk: what to call it, and what it says.
    label: str = ""
    text: str = ""

    def __str__(self) -> str:
        return self.label or f"{self.file}, line {self.line}"

    @property
    def code(self) -> str:
        if self.label:
            return self.text
        linecache.checkcache(self.file)  # it may have been edited since it was last read
        return linecache.getline(self.file, self.line).strip()


class OwnCode(NamedTuple):
    """A module or package, and any other file in its folder."""

    package: str
    folder: Path | None = None

    def has(self, module: str) -> bool:
        return module == self.package or module.startswith(f"{self.package}.")

    def holds(self, file: str) -> bool:
        # The folder may have a virtual environment in it, and that may have us.
        inside = f"{self.folder}{os.sep}"
        return file.startswith(inside) and "site-packages" not in file[len(inside) :]

    def runs_in(self, frame: FrameType) -> bool:
        return self.has(frame.f_globals.get("__name__", "")) or self.holds(frame.f_code.co_filename)


def places_in(frames: Iterable[tuple[FrameType, int]], owners: Collection[OwnCode]) -> list[Place]:
    return [place_of(frame, line) for frame, line in frames if any(own.runs_in(frame) for own in owners)]


def places_raising(error: BaseException, owners: Collection[OwnCode]) -> list[Place]:
    """Their lines that were running when this was raised, innermost first."""
    return places_in(reversed(list(walk_tb(error.__traceback__))), owners)


def place_of_function(function: Callable[..., object]) -> Place | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else None


def place_of(frame: FrameType, line: int | None) -> Place:
    return Place(frame.f_code.co_filename, line or frame.f_code.co_firstlineno)


def loop_around(places: list[Place]) -> Place | None:
    """The `while` that these lines, innermost first, were going round in; failing that, the first line."""
    for place in places:
        with suppress(SyntaxError, ValueError):
            tree = ast.parse("".join(linecache.getlines(place.file)))
            loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
            if around := [
                loop.lineno for loop in loops if loop.lineno <= place.line <= (loop.end_lineno or 0)
            ]:
                return Place(place.file, max(around))
    return next(iter(places), None)
