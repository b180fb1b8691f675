"""A fault in a designer's code or rulebook, with their line in place of our traceback."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from traceback import extract_tb

from cardwright.engine.box import Box
from cardwright.engine.replay.record import Record
from cardwright.errors import InputError, RulesError, lacking_library
from cardwright.library.modules import package_of
from cardwright.rulebook.problems import RULEBOOK, FaultInPlay, Line
from cardwright.support.blame import OwnCode, Place, loop_around, places_raising
from cardwright.support.time_limit import Overrun, TimedOut, TimeLimit

PATIENCE = 20.0  # seconds to open a game; a bot may import a large library
BAD_RESULT = "`result` must return None or Result(winners, scores)."

designers: set[OwnCode] = set()  # every game loaded so far that is not built in


class Fault(Exception):
    """Plain data, so that it can come back from any worker. `record` replays up to it."""

    def __init__(
        self, kind: str, message: str, place: Place | None = None, record: Record | None = None
    ) -> None:
        super().__init__(kind, message, place, record)
        self.kind = kind  # crash, endless, cards, moves, words, replay, state, leak, bot or test
        self.message = message
        self.place = place
        self.record = record
        self.where = str(place or "")

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    @classmethod
    def of(cls, error: BaseException, owners: Collection[OwnCode] | None = None) -> Fault:
        if isinstance(error, FaultInPlay):
            return cls("crash", error.args[0], place_in_rulebook(error.args[1]))
        places = places_raising(error, designers.copy() if owners is None else owners)
        if isinstance(error, Overrun | TimedOut):
            return cls("endless", "This loop needs a way out." if places else "", loop_around(places))
        message = describe(error)
        if not places and raised_within(error, "_judge"):
            message = f"{BAD_RESULT} {message}"
        return cls("crash", message, next(iter(places), None))

    def with_its_line(self) -> str:
        return f"{self.message}\n  {self.place}:\n    {self.place.code}" if self.place else self.message


def own_code(box: Box) -> OwnCode:
    """The modules in a game's folder, or the one module of a game that has no folder."""
    package = package_of(box) if box.folder or box.rulebook else ""
    return OwnCode(package or box.rules.__module__, box.folder)


def place_in_rulebook(line: Line) -> Place:
    """A Does cell is in the card list, whatever its file, and has its row for a line."""
    return Place("cards" if line.card else RULEBOOK, line.number, str(line), line.text)


def raised_within(error: BaseException, *functions: str) -> bool:
    return any(frame.name in functions for frame in extract_tb(error.__traceback__))


def describe(error: BaseException) -> str:
    if isinstance(error, RulesError | InputError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def explain(error: BaseException) -> str:
    """What went wrong and on which of a designer's lines, or "" if the fault is not theirs."""
    if isinstance(error, SyntaxError) and any(own.holds(error.filename or "") for own in designers.copy()):
        code = (error.text or "").rstrip()
        indent = len(code) - len(code.lstrip())
        caret = " " * max((error.offset or 1) - 1 - indent, 0) + "^"
        shown = f"\n    {code.lstrip()}\n    {caret}" if code else ""
        return f"Python cannot read this: {error.msg}.\n  {error.filename}, line {error.lineno}:{shown}"
    fault = Fault.of(error)
    misused_the_table = isinstance(error, RulesError) or fault.message.startswith(BAD_RESULT)
    return fault.with_its_line() if fault.place or (designers and misused_the_table) else ""


def as_mistake(error: BaseException) -> InputError | None:
    """What to tell the user of an error, unless it is our own fault."""
    if isinstance(error, InputError):
        return error
    if lacking := lacking_library(error):
        return lacking
    explanation = explain(error)
    where = "rulebook" if isinstance(error, FaultInPlay) else "game's code"
    return InputError(f"There is a mistake in the {where}. {explanation}") if explanation else None


@contextmanager
def blaming_designers() -> Iterator[None]:
    """For opening a game, which should be quick: code that loops for ever is stopped too."""
    try:
        with TimeLimit(PATIENCE) if designers else nullcontext():
            yield
    except TimedOut as error:
        stopped = f"The game had not opened after {PATIENCE:g} seconds, and was stopped. {explain(error)}"
        raise InputError(stopped.strip()) from None
    except (Exception, SystemExit) as error:
        if not (mistake := as_mistake(error)):
            raise
        raise mistake from None
