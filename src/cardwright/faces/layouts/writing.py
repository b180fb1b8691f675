"""Boxes as a designer would write them, and the designs that a layout of one's own may start from."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from cardwright.faces.layouts.boxes import LENGTHS, Box
from cardwright.faces.markup import one_line
from cardwright.support.names import numbered

# These are copied into a look, so their names take nothing from its own layouts.
STARTERS = Path(__file__).parent / "starters"
BLANK, USUAL_BACK = "blank", "emblem"
BACKS = (USUAL_BACK, "pattern", "title", "picture")

_PLAIN = vars(Box())
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{0,8}[1-9])?")


def starter(name: str) -> dict[str, Any]:
    return tomllib.loads((STARTERS / f"{name}.toml").read_text(encoding="utf-8"))


def settings_of(box: Box) -> dict[str, Any]:
    """Those that it would not have anyway."""
    return {key: value for key, value in vars(box).items() if value != _PLAIN[key]}


def as_written(key: str, value: Any) -> Any:
    """A setting as it was read, in the shortest way to write it."""
    if key == "styles" and isinstance(value, list):
        return [{name: as_written(name, each) for name, each in style.items()} for style in value]
    if key in ("when", "unless") and isinstance(value, dict):
        return _condition(value)
    return _number(value) if key in (*LENGTHS, "repeat") else value


def free_name(wanted: str, taken: Collection[str]) -> str:
    """As short as a name in a heading should be. "Cost" gives "cost", or else "cost-2"."""
    stem = re.sub(r"[\W_]+", "-", one_line(wanted).casefold())[:40].strip("-") or "mine"
    return next(name for name in numbered(stem) if name not in taken)


def _condition(tests: Mapping[str, list[str]]) -> Any:
    if list(tests.values()) == [["true"]]:
        return next(iter(tests))
    return {
        column: _number(wanted[0]) if len(wanted) == 1 else [_number(each) for each in wanted]
        for column, wanted in tests.items()
    }


def _number(text: Any) -> Any:
    if not (isinstance(text, str) and (found := _NUMBER.fullmatch(text))):
        return text
    return float(text) if found[2] else int(text)
