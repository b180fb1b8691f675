"""What may be playtested or compared."""

from dataclasses import dataclass, field
from typing import Literal

from cardwright.support.validation import Exact


@dataclass(frozen=True)
class Playtesting(Exact):
    """Of a `game` on the shelf, or of a project: the `version` named, or else as it stands.

    A comparison sets this beside the version that it is `against`, or else beside the same game without
    these options, house rules, cards and errata.
    """

    kind: Literal["playtest", "compare"]
    game: str = ""
    version: int | None = None
    against: int | None = None
    players: int | None = None
    players_before: int | None = None  # in a comparison, if they differ
    options: dict[str, str | int | bool] = field(default_factory=dict)
    house_rules: str = ""
    cards: str = ""
    errata: str = ""
    bots: str = ""
    effort: Literal["quick", "usual", "thorough"] = "usual"
    games: int | None = None  # overrules the effort
    seed: int | None = None
    short_training: bool | None = None  # unless told, a quick run has one if it would wait for the full one
    fixes: bool = False  # look for them, as a thorough playtest does anyway

    @property
    def uploads(self) -> list[str]:
        return [self.cards, self.errata]


@dataclass(frozen=True)
class CellChange(Exact):
    card: str  # its key
    column: str
    was: str
    now: str


@dataclass(frozen=True)
class OptionChange(Exact):
    option: str
    was: bool | int | str
    now: bool | int | str


@dataclass(frozen=True)
class Changes(Exact):
    """The fixes of a report, to be worked out as edits."""

    changes: list[CellChange | OptionChange]
