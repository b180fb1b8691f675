"""What may be playtested or compared."""

from dataclasses import dataclass, field
from typing import Literal

from cardwright.support.validation import Exact


@dataclass(frozen=True)
class Playtesting(Exact):
    """A comparison sets the game as it is on the shelf beside the game with these changes."""

    kind: Literal["playtest", "compare"]
    game: str
    players: int | None = None
    options: dict[str, str | int | bool] = field(default_factory=dict)
    house_rules: str = ""
    cards: str = ""
    errata: str = ""
    bots: str = ""
    effort: Literal["quick", "usual", "thorough"] = "usual"
    games: int | None = None  # overrules the effort
    seed: int | None = None

    @property
    def uploads(self) -> list[str]:
        return [self.cards, self.errata]
