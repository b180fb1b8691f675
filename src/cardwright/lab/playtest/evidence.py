"""Everything that the experiments brought back."""

from dataclasses import dataclass

from cardwright.engine.box import Box
from cardwright.lab.playtest import words
from cardwright.lab.playtest.findings import Example
from cardwright.lab.playtest.lineups import RANDOM, Lineup
from cardwright.lab.playtest.plan import Plan
from cardwright.lab.playtest.tally import Key, Tally


@dataclass(frozen=True)
class Level:
    """Ordinary games at one level of skill."""

    lineup: Lineup
    games: int
    tally: Tally

    @property
    def players(self) -> str:
        return words.players(self.lineup)

    @property
    def skilled(self) -> bool:
        return self.lineup.bots != (RANDOM,)

    def example(self, key: Key, caption: str) -> Example | None:
        moment = self.tally.moments.get(key)
        return None if moment is None else Example(caption, self.lineup, moment)


@dataclass(frozen=True)
class Evidence:
    box: Box
    seed: int
    plan: Plan
    deals: dict[str, int]
    tallies: dict[str, Tally]

    @property
    def main(self) -> Level:
        return self._level("main")

    @property
    def levels(self) -> list[Level]:
        """The main one first."""
        return [self._level(name) for name in ("main", "searching", "careless") if name in self.tallies]

    def _level(self, name: str) -> Level:
        return Level(self.plan.experiments[name].lineup, self.deals[name], self.tallies[name])
