"""What to do about an error or a warning, as data. Each front end says how in its own terms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class Remedy:
    """To achieve `purpose`, give a setting these `values`, or any that suit, or `leave_out` the setting."""

    def __init__(self, purpose: str, setting: str, *values: object, leave_out: bool = False) -> None:
        self.purpose = purpose  # the opening of a sentence: "If it is not"
        self.setting = setting
        self.values = [str(value) for value in values]
        self.leave_out = leave_out


# The rest of that sentence; or a colon, and something to paste; or "" from a front end without the setting.
How = Callable[[Remedy], str]


class Notice(str):
    """Words, remedies and other notices or errors, in order. As plain text it is the words alone."""

    notice_parts: tuple[str | Remedy, ...]

    def __new__(cls, *given: object) -> Notice:
        parts = tuple(part for each in given for part in _parts_of(each))
        notice = super().__new__(cls, "".join(part for part in parts if isinstance(part, str)))
        notice.notice_parts = parts
        return notice

    @property
    def remedies(self) -> list[Remedy]:
        return [part for part in self.notice_parts if isinstance(part, Remedy)]


def worded(message: object, how: How) -> str:
    text, parts = "", _parts_of(message)
    for part in parts:
        if isinstance(part, str):
            text += part
        elif way := how(part):
            text += " " * bool(text[-1:].strip()) + part.purpose + (way if way[0] == ":" else f", {way}.")
    return text.rstrip() if isinstance(parts[-1], Remedy) else text


def _parts_of(thing: object) -> tuple[str | Remedy, ...]:
    if isinstance(thing, Remedy):
        return (thing,)
    return getattr(thing, "notice_parts", None) or (str(thing),)


def worded_within(data: Any, how: How) -> Any:
    """Data for JSON, with every notice in it worded."""
    if isinstance(data, dict):
        return {key: worded_within(value, how) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [worded_within(each, how) for each in data]
    return worded(data, how) if isinstance(data, Notice) else data
