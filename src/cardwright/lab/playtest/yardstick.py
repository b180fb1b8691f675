"""What counts as doing well in a game: winning it, or, against the game itself, a good score."""

from collections import Counter
from dataclasses import dataclass

from cardwright.engine.game import Result
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table

Side = tuple[Seat, ...]
Ending = tuple[bool, int]  # whether it was won, and its score
TELLING = (0.3, 0.7)  # shares of games won. Outside them, a change in play seldom changes the result.


@dataclass(frozen=True)
class Yardstick:
    """With a `usual` ending, a game counts if it is better than that. So the sizes that matter carry over."""

    usual: Ending | None = None
    level: float = 0.0  # what the usual ending itself counts for, so that half of all games count

    @classmethod
    def among(cls, endings: Counter[Ending]) -> "Yardstick":
        """For a solo or co-operative game, from how some games of it ended."""
        games = endings.total()
        wins = sum(times for (won, _), times in endings.items() if won) / games
        if TELLING[0] <= wins <= TELLING[1] or len({score for _, score in endings}) < 3:
            return cls()
        better = 0
        for ending in sorted(endings, reverse=True):
            if 2 * (better + endings[ending]) > games:
                break
            better += endings[ending]
        return cls(ending, (games / 2 - better) / endings[ending])

    def of(self, result: Result, seat: Seat) -> float:
        won = seat in result.winners
        if self.usual is None or result.unfinished:
            return float(won)
        ending = won, result.scores[seat]
        return self.level if ending == self.usual else float(ending > self.usual)

    @property
    def chance(self) -> str:
        return "chance of winning" if self.usual is None else "chance of beating the usual score"

    @property
    def games(self) -> str:
        return "Games won" if self.usual is None else "Games that beat the usual score"


def sides_at(table: Table) -> list[Side]:
    """Those who win or lose together: the teams, or each seat alone."""
    return sorted(tuple(sorted(team)) for team in table.teams) or [(seat,) for seat in table.seats]
