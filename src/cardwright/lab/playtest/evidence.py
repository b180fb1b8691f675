"""Everything that the experiments have brought back."""

from dataclasses import dataclass, field

from cardwright.engine.box import Box
from cardwright.lab.playtest import words
from cardwright.lab.playtest.findings import Example
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.playtest.plan import Experiment, Plan
from cardwright.lab.playtest.tally import Key, Tally
from cardwright.lab.playtest.trials import Charge

LOOKS = 3  # at a question that is left open. Its risk is shared among them, so stopping early is no cheat.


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
        return not self.lineup.careless

    def example(self, key: Key, caption: str) -> Example | None:
        moment = self.tally.moments.get(key)
        return None if moment is None else Example(caption, self.lineup, moment)


@dataclass
class Evidence:
    plan: Plan
    seed: int
    games: int  # in the main run, before any second look
    experiments: dict[str, Experiment] = field(default_factory=dict)
    deals: dict[str, int] = field(default_factory=dict)
    tallies: dict[str, Tally] = field(default_factory=dict)
    charges: tuple[Charge, ...] = ()

    def add(self, name: str, experiment: Experiment, deals: int, tally: Tally) -> None:
        self.experiments.setdefault(name, experiment)
        self.deals[name] = self.deals.get(name, 0) + deals
        self.tallies[name] = self.tally(name) + tally

    def tally(self, name: str) -> Tally:
        return self.tallies.get(name) or Tally()

    @property
    def box(self) -> Box:
        return self.plan.box

    @property
    def main(self) -> Level:
        return self._level("main")

    @property
    def levels(self) -> list[Level]:
        """The main one first."""
        return [self._level(name) for name in ("main", "searching", "careless") if name in self.tallies]

    @property
    def at_random(self) -> Tally:
        return self.tally("main" if self.plan.careful.careless else "careless")

    def _level(self, name: str) -> Level:
        return Level(self.experiments[name].lineup, self.deals[name], self.tallies[name])
