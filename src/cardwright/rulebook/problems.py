"""What is wrong with a rulebook, and where."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardwright.errors import InputError, RulesError
from cardwright.wording import counted

RULEBOOK = "rules.txt"


class Line(NamedTuple):
    """A line of the rulebook or, with a `card`, of the Does cell in that row of the sheet."""

    number: int
    text: str
    card: str = ""
    indent: int = 0  # letters before `text`, for an editor

    def __str__(self) -> str:
        return (
            f'Row {self.number} ({self.card}), column "Does"'
            if self.card
            else f"{RULEBOOK}, line {self.number}"
        )


class Rewording(NamedTuple):
    """What a line could say instead. Any further lines of `text` are indented from the first."""

    label: str
    text: str


@dataclass(frozen=True)
class Problem:
    message: str
    line: Line | None = None
    start: int = 0  # the letters of the line that it is about
    end: int = 0
    rewordings: tuple[Rewording, ...] = ()

    def offering(self, words: str, start: int | None = None, end: int | None = None) -> "Problem":
        """With these words on offer in place of those that it is about, or of some others."""
        assert self.line is not None
        text = self.line.text
        new = text[: self.start if start is None else start] + words + text[end or self.end :]
        return replace(self, rewordings=(*self.rewordings, Rewording(words, new)))

    def __str__(self) -> str:
        if self.line is None:
            return f"{RULEBOOK}: {self.message}"
        skipped = max(0, self.start - 60)
        shown = ("…" if skipped else "") + self.line.text[skipped : skipped + 120]
        marks = " " * (self.start - skipped + bool(skipped)) + "^" * min(self.end - self.start, 60)
        return f"{self.line}: {self.message}\n    {shown}\n    {marks}".rstrip()

    @property
    def order(self) -> tuple[bool, int, int]:
        return (True, 10**9, 0) if self.line is None else (bool(self.line.card), self.line.number, self.start)


@dataclass
class Report:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def raise_any(self) -> None:
        if self.problems:
            raise RulebookError(*sorted(dict.fromkeys(self.problems), key=lambda problem: problem.order))


class RulebookError(InputError):
    """Its arguments are every `Problem` that was found."""

    def __str__(self) -> str:
        heading = f"The rulebook has {counted(len(self.args), 'mistake')}."
        return "\n\n".join([heading, *map(str, self.args)])


class Mistake(Exception):
    """Ends the checking of one line. With no problem, the cause has been reported already."""

    def __init__(self, problem: Problem | None = None) -> None:
        self.problem = problem


class FaultInPlay(RulesError):
    """Its arguments are what went wrong, and the `Line` that was being carried out."""

    def __str__(self) -> str:
        message, line = self.args
        return f"{message}\n  {line}:\n    {line.text}"
