"""Time limits on a game's code, which may be anybody's, and what is said when it fails."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cardwright
from cardwright.errors import InputError
from cardwright.library.faults import Fault, explain
from cardwright.rulebook.problems import RULEBOOK, FaultInPlay
from cardwright.support.blame import Place, loop_around
from cardwright.support.time_limit import TimedOut, TimeLimit
from cardwright.support.workers import deadline
from cardwright.web import limits
from cardwright.web.refusal import Refusal

ENDLESS = "went on without end"


class RulesFailed(Refusal):
    """Players are told only the kind of failure. Its `details` might name a hidden card."""

    def __init__(self, reason: str, details: str) -> None:
        super().__init__(409, reason)
        self.details = details


def failed(what: str, details: str) -> RulesFailed:
    reason = f"The game's own code {what}. The details are in the host's terminal."
    return RulesFailed(reason, f"The game's own code {what}. {details}".strip())


class RulebookFailed(RulesFailed):
    """Its table keeps the rulebook that it was dealt with, so no edit will mend it."""


def failure_of(error: BaseException) -> RulesFailed:
    if isinstance(error, FaultInPlay):
        line = error.args[1]
        where = "a card's Does cell" if line.card else line  # whose row would give the card away
        reason = f"The rulebook could not go on, at {where}. The details are in the host's terminal."
        return RulebookFailed(reason, f"The rulebook could not go on. {explain(error)}")
    what = ENDLESS if isinstance(error, TimedOut) else f"failed ({type(error).__name__})"
    return failed(what, explain(error) or "".join(traceback.format_exception(error)))


def stuck_at(stacks: str) -> RulesFailed:
    """For code that had to be killed, from the stacks that `WorkerStuck` carries."""
    found = re.findall(r'File "(.+)", line (\d+) in', stacks)
    places = [Place(_unescaped(file), int(line)) for file, line in found]
    place = loop_around([place for place in places if _is_a_designers(Path(place.file))])
    return failed(
        ENDLESS, Fault("endless", "This loop needs a way out.", place).with_its_line() if place else ""
    )


@contextmanager
def guarded(seconds: float = 0, *, excusing: type[Exception] = InputError) -> Iterator[None]:
    """Any failure in the block, or its taking too long, becomes RulesFailed. Blocks must not nest.

    It is asked to stop first, which spares the other tables in its process.
    """
    seconds = seconds or limits.RULES_SECONDS
    try:
        with deadline(seconds + limits.GRACE_SECONDS), TimeLimit(seconds):
            yield
    except (excusing, RulesFailed):
        raise
    except (Exception, SystemExit) as error:
        raise failure_of(error) from error


def _is_a_designers(file: Path) -> bool:
    """Whether it lies in a game's folder, or a package just inside one."""
    ours = file.is_relative_to(Path(cardwright.__file__).parent)
    return not ours and any(
        (folder / rules).is_file()
        for folder in file.parents[:2]
        if file.is_absolute()
        for rules in ("rules.py", RULEBOOK)
    )


def _unescaped(file: str) -> str:
    """`faulthandler` writes only ASCII."""
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), file)
