"""Turns an exception in a designer's files into their line, in place of our traceback."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from cardwright.errors import InputError, RulesError

_theirs: set[Path] = set()


def watch(folder: Path) -> None:
    """Note that the code in this folder is a designer's."""
    _theirs.add(folder)


def is_theirs(file: str) -> bool:
    path = Path(file)
    # A designer may keep a virtual environment, with us in it, inside the game's folder.
    return any(
        path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts
        for folder in _theirs
    )


def explain(error: BaseException) -> str:
    """What went wrong and on which of their lines, or "" if the fault is not theirs."""
    if isinstance(error, SyntaxError) and error.filename and is_theirs(error.filename):
        code = (error.text or "").rstrip()
        indent = len(code) - len(code.lstrip())
        caret = " " * max((error.offset or 1) - 1 - indent, 0) + "^"
        shown = f"\n    {code.lstrip()}\n    {caret}" if code else ""
        return f"Python cannot read this: {error.msg}.\n  {error.filename}, line {error.lineno}:{shown}"
    for frame in reversed(extract_tb(error.__traceback__)):
        if is_theirs(frame.filename):
            return f"{describe(error)}\n  {frame.filename}, line {frame.lineno}:\n    {frame.line}"
    if _theirs and any(frame.name == "_judge" for frame in extract_tb(error.__traceback__)):
        return f"`result` must return None or Result(winners, scores). {describe(error)}"
    return describe(error) if _theirs and isinstance(error, RulesError) else ""


def describe(error: BaseException) -> str:
    if isinstance(error, RulesError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@contextmanager
def blaming_designers() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        if not (explanation := explain(error)):
            raise
        raise InputError(f"There is a mistake in the game's code. {explanation}") from None
