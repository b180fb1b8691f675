"""Places in a game's own code."""

from __future__ import annotations

import ast
import inspect
import linecache
from collections.abc import Iterable
from contextlib import suppress
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

from cardwright.engine.box import Box


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"

    @property
    def code(self) -> str:
        linecache.checkcache(self.file)  # it may have been edited since it was last read
        return linecache.getline(self.file, self.line).strip()


class OwnCode:
    """The modules in a game's folder, or the one module of a game that has no folder."""

    def __init__(self, box: Box) -> None:
        self._rules = box.rules
        module = box.rules.__module__
        self._package = (module.rpartition(".")[0] or module) if box.folder else module

    def has(self, module: str) -> bool:
        return module == self._package or module.startswith(f"{self._package}.")

    def runs_in(self, frame: FrameType) -> bool:
        return self.has(frame.f_globals.get("__name__", ""))

    def innermost(self, frames: Iterable[tuple[FrameType, int]]) -> Place | None:
        return next(iter(self._places(frames)), None)

    def raising(self, error: BaseException) -> list[Place]:
        """The game's lines that were running when this was raised, innermost first."""
        return self._places(reversed(list(walk_tb(error.__traceback__))))

    def method(self, name: str) -> Place | None:
        code = getattr(inspect.unwrap(getattr(self._rules, name)), "__code__", None)
        return Place(code.co_filename, code.co_firstlineno) if code else None

    def _places(self, frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
        return [place_of(frame, line) for frame, line in frames if self.runs_in(frame)]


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
