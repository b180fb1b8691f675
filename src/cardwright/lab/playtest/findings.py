"""What a playtest concludes, and the one rule that it concludes by."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, Literal, NamedTuple

from cardwright.engine.options import Value
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.playtest.tally import Moment
from cardwright.lab.stats import Estimate

Status = Literal["found", "sound", "unsure", "unchecked"]

MINOR, NOTABLE, SERIOUS = 1, 2, 3
SEVERITIES = {MINOR: "minor", NOTABLE: "notable", SERIOUS: "serious"}


def judged(size: Estimate, matters: float, fine: float = 0.0) -> Status:
    """Found if surely above `fine` and probably as big as `matters`; sound if surely smaller than that."""
    if size.low > fine and size.value >= matters:
        return "found"
    return "sound" if size.high < matters else "unsure"


def gravity(size: Estimate, matters: float) -> float:
    """How much an open question deserves more games: a hopeful guess at its size, with 1 for a finding."""
    return (size.value + (min(size.high, 1.0) - size.value) / 4) / matters


class Doubt(NamedTuple):
    """A check's request for more games."""

    experiment: str
    about: Hashable
    gravity: float


@dataclass(frozen=True)
class Bar:
    label: str
    estimate: Estimate
    marked: bool = False
    group: str = ""


@dataclass(frozen=True)
class Chart:
    """Estimates on one scale: shares, or gains and losses in percentage points."""

    title: str
    rows: list[Bar]
    gains: bool = False


@dataclass(frozen=True)
class Example:
    caption: str
    lineup: Lineup
    moment: Moment


@dataclass(frozen=True)
class Verdict:
    status: Status
    kind: str
    subject: str
    summary: str
    size: Estimate | None = None
    unit: str = "share"  # or "gain", in the chance of winning, or "decisions"
    severity: int = MINOR
    headline: str = ""
    advice: str = ""
    chart: Chart | None = None
    example: Example | None = None
    details: dict[str, Any] = field(default_factory=dict)
    caveat: str = ""  # how it might be the bot's weakness, and not the game's
    unproven: bool = False  # it would be sound, had the players been good enough to show it

    def to_json(self) -> dict[str, Any]:
        described: dict[str, Any] = {"kind": self.kind, "subject": self.subject, "summary": self.summary}
        if self.size is not None:
            ends = [end if isfinite(end) else None for end in (self.size.low, self.size.high)]
            described |= {"size": self.size.value, "interval": ends, "unit": self.unit}
        if self.status == "found":
            described |= {"severity": SEVERITIES[self.severity], "advice": self.advice}
            described |= {"caveat": self.caveat} if self.caveat else {}
        return described | self.details


@dataclass(frozen=True)
class Fix:
    """A change to one cell of a card that is out of line, and how far out the card is before and after."""

    card: str  # its key
    before: Estimate
    column: str = ""  # or none was found; or, with an `after`, the other changes were enough
    was: str = ""
    now: str = ""
    after: Estimate | None = None  # on fresh deals, with the bot trained again
    holds: bool = False  # it is in line there, by the best estimate
    confirmed: bool = False  # and beyond doubt

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "before": self.before.to_json(), "after": self.after and self.after.to_json()}


@dataclass(frozen=True)
class OptionFix:
    """A change to one option, and the size of a fault of the whole game before and after."""

    kind: str  # of the finding
    unit: str
    before: Estimate
    option: str = ""  # or none was found
    was: Value = ""
    now: Value = ""
    after: Estimate | None = None  # on fresh deals, with the bot trained again
    holds: bool = False  # the fault is not found there, and nor is a new one
    confirmed: bool = False  # and it is ruled out
    faults: list[str] = field(default_factory=list)  # the headlines of those that were found

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "before": self.before.to_json(), "after": self.after and self.after.to_json()}
