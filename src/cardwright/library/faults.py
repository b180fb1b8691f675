"""Turns an exception in a designer's files into their line, in place of our traceback."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from traceback import extract_tb

from cardwright.errors import InputError, RulesError
from cardwright.support.blame import Place, loop_around
from cardwright.support.time_limit import Patience, Stuck

PATIENCE = 20.0  # seconds; a bot may import a large library

_theirs: set[Path] = set()


def watch(folder: Path) -> None:
    """Note that the code in this folder is a designer's."""
    _theirs.add(folder)


def is_theirs(file: str) -> bool:
    path = Path(file)
    # A designer may keep a virtual environment, with us in it, inside the game's folder.
    return any(
        path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts
        for folder in tuple(_theirs)
    )


def explain(error: BaseException) -> str:
    """What went wrong and on which of their lines, or "" if the fault is not theirs."""
    if isinstance(error, SyntaxError) and error.filename and is_theirs(error.filename):
        code = (error.text or "").rstrip()
        indent = len(code) - len(code.lstrip())
        caret = " " * max((error.offset or 1) - 1 - indent, 0) + "^"
        shown = f"\n    {code.lstrip()}\n    {caret}" if code else ""
        return f"Python cannot read this: {error.msg}.\n  {error.filename}, line {error.lineno}:{shown}"
    if lines := _their_lines(error):
        return describe(error) + _shown(lines[0])
    if _theirs and any(frame.name == "_judge" for frame in extract_tb(error.__traceback__)):
        return f"`result` must return None or Result(winners, scores). {describe(error)}"
    return describe(error) if _theirs and isinstance(error, RulesError) else ""


def describe(error: BaseException) -> str:
    if isinstance(error, RulesError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@contextmanager
def blaming_designers() -> Iterator[None]:
    """For opening a game, which should be quick: code that loops for ever is stopped too."""
    try:
        with Patience(PATIENCE) if _theirs else nullcontext():
            yield
    except InputError:
        raise
    except Stuck as stuck:
        loop = loop_around(_their_lines(stuck))
        where = f" This loop needs a way out.{_shown(loop)}" if loop else ""
        raise InputError(
            f"The game had not opened after {PATIENCE:g} seconds, and was stopped.{where}"
        ) from None
    except (Exception, SystemExit) as error:
        if not (explanation := explain(error)):
            raise
        raise InputError(f"There is a mistake in the game's code. {explanation}") from None


def _their_lines(error: BaseException) -> list[Place]:
    """Innermost first."""
    frames = reversed(extract_tb(error.__traceback__))
    return [Place(frame.filename, frame.lineno or 1) for frame in frames if is_theirs(frame.filename)]


def _shown(place: Place) -> str:
    return f"\n  {place}:\n    {place.code}"
