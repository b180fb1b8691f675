"""Plays a game again a line at a time, to see which line changes something that it should not."""

import random
import sys
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from types import FrameType, FunctionType
from typing import Any

from cardwright.engine.table import Table
from cardwright.library.faults import own_code
from cardwright.support.blame import OwnCode, Place, place_of

RANDOM = "Python's random numbers"
_DEEPEST = 6
_MOST_SUSPECTS = 3

Watch = Callable[[], object]


def kept_outside(new_table: Callable[[], Table], turns: int) -> dict[str, Place | None]:
    """What changes in play though it is no zone or counter, by name, with the first line to change each."""
    table = new_table()
    own = own_code(table.box)
    before = {name: watch() for name, watch in _watches(table, own).items()}
    changed: dict[str, bool] = {}
    for _ in range(turns + 1):
        _advance(table, 1)
        for name, watch in _watches(table, own).items():
            if (now := watch()) != before.get(name):
                changed[name] = changed.get(name, True) and _only_grew(before.get(name), now)
    # A dictionary that only gains entries is probably a harmless cache.
    suspects = [name for name, grew in changed.items() if not grew] or list(changed)
    return {name: _first_to_change(name, new_table(), turns) for name in suspects[:_MOST_SUSPECTS]}


def line_that_changes(watch: Watch, table: Table, turns: int) -> Place | None:
    own, before = own_code(table.box), watch()
    last: Place | None = None
    found: list[Place] = []

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal last
        if found or not own.runs_in(frame):
            return None
        if last and watch() != before:
            found.append(last)
        # After a return it is the caller's line that goes on.
        running = frame.f_back if event == "return" and frame.f_back and own.runs_in(frame.f_back) else frame
        last = place_of(running, running.f_lineno)
        return trace

    debugger = sys.gettrace()
    sys.settrace(trace)
    try:
        _advance(table, turns + 1)
    finally:
        sys.settrace(debugger)
    return next(iter(found), None)


def _first_to_change(name: str, table: Table, turns: int) -> Place | None:
    def unset() -> object:
        return name in {f"self.{attribute}" for attribute in getattr(table.game, "__dict__", {})}

    return line_that_changes(_watches(table, own_code(table.box)).get(name, unset), table, turns)


def _advance(table: Table, turns: int) -> None:
    with suppress(Exception):  # rules that keep state outside may well trip over it
        for _ in range(turns):
            if table.result is None:
                table.advance()


def _watches(table: Table, own: OwnCode) -> dict[str, Watch]:
    holders: list[tuple[str, Any]] = [("self.", getattr(table.game, "__dict__", {}))]
    holders += [
        (f"{each.__name__}.", vars(each)) for each in type(table.game).__mro__ if own.has(each.__module__)
    ]
    holders += [("", vars(module)) for name, module in list(sys.modules.items()) if own.has(name)]

    def watch(holder: Any, name: str) -> Watch:
        return lambda: _frozen(holder.get(name), own, _DEEPEST)

    watches = {
        prefix + name: watch(holder, name)
        for prefix, holder in holders
        for name, value in holder.items()
        if not name.startswith("__") and not isinstance(value, type | FunctionType)
    }
    return {**watches, RANDOM: random.getstate}


def _frozen(value: Any, own: OwnCode, depth: int) -> object:
    """A copy to compare with later. The table's own things count by identity alone."""
    if isinstance(value, random.Random):
        return value.getstate()
    if depth and isinstance(value, dict):
        return {key: _frozen(each, own, depth - 1) for key, each in value.items()}
    if depth and isinstance(value, list | tuple | deque):
        return [_frozen(each, own, depth - 1) for each in value]
    if isinstance(value, set):
        return frozenset(value)
    if depth and own.has(type(value).__module__) and hasattr(value, "__dict__"):
        return [_frozen(vars(value), own, depth - 1)]
    return value if isinstance(value, Hashable) else id(value)


def _only_grew(before: object, now: object) -> bool:
    return isinstance(before, dict) and isinstance(now, dict) and before.items() <= now.items()
