"""Two versions of a game, side by side on the same deals.

The games are played in blocks, each by both versions. Luck that falls on both cancels in a block's
difference, and how much the blocks' differences vary gives the interval.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from math import log
from operator import add
from typing import Any, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.options import Value
from cardwright.errors import InputError
from cardwright.lab.batches import LARGEST_BATCH, Workers
from cardwright.lab.metrics import Metric, Totals, metrics_for
from cardwright.lab.players import policies_for
from cardwright.lab.simulate import simulation
from cardwright.lab.stats import FALSE_ALARMS, Estimate, Sums, mean
from cardwright.library.unfinished import need_rules
from cardwright.support.workers import Progress
from cardwright.wording import counted

BLOCKS = 40


class Version(NamedTuple):
    box: Box
    bots: Sequence[str]


@dataclass(frozen=True)
class Difference:
    metric: Metric
    first: Estimate
    second: Estimate
    difference: Estimate  # the second less the first

    @property
    def clear(self) -> bool:
        return not self.difference.covers(0)

    def to_json(self) -> dict[str, Any]:
        figures = {"first": self.first, "second": self.second, "difference": self.difference}
        return {**{name: figure.to_json() for name, figure in figures.items()}, "clear": self.clear}


def compare(
    first: Version,
    second: Version,
    seed: int,
    games: int,
    workers: Workers,
    progress: Progress | None = None,
    training: Progress | None = None,
    short_training: bool = False,
) -> list[Difference]:
    """A row for each metric that both have. Each version plays `games` games."""
    for version in (first, second):
        need_rules(version.box, "A comparison")
    if games < BLOCKS:
        raise InputError(f"A comparison needs at least {BLOCKS} games, not {games}.")
    blocks = [range(*ends) for ends in pairwise(games * block // BLOCKS for block in range(BLOCKS + 1))]
    versions = [
        (box, bots, policies_for(box, bots, workers, training, short=short_training))
        for box, bots in (first, second)
    ]
    jobs = [
        simulation(box, bots, seed, block, min(len(block), LARGEST_BATCH), policies)
        for block in blocks
        for box, bots, policies in versions
    ]
    tallies = workers.run_all(jobs, progress)
    theirs = metrics_for(second.box.players)
    pairs = [(mine, theirs[name]) for name, mine in metrics_for(first.box.players).items() if name in theirs]
    return [_row(*pair, tallies[::2], tallies[1::2], FALSE_ALARMS / len(pairs)) for pair in pairs]


def changes(
    first: Version, second: Version, option_words: Callable[[str, Value, Value], str], rules_words: str = ""
) -> list[str]:
    """What differs between them, in a few words each. `option_words` takes a name, the old and the new."""
    old, new = first.box, second.box
    found = [] if old.rules is new.rules else [rules_words or f"the rules in {new.folder}"]
    if old.players != new.players:
        found.append(f"{counted(new.players, 'player')}, not {old.players}")
    if set(first.bots) != set(second.bots) or (old.players == new.players and first.bots != second.bots):
        found.append(f"bots {', '.join(second.bots)}")
    for name, value in new.options.items():
        if old.options.get(name, value) != value:
            found.append(option_words(name, old.options[name], value))
    if cards := changed_cards(old, new):
        found.append(f"changes to {', '.join(cards) if len(cards) <= 3 else f'{len(cards)} cards'}")
    return found


def changed_cards(old: Box, new: Box) -> list[str]:
    """By their keys. Some may be in only one of the two."""

    def contents(card: Card) -> object:
        """A new column changes only the cards that have something in it."""
        return card.count, card.text, {column: cell for column, cell in card.cells.items() if cell}

    before, after = ({card.key: contents(card) for card in box.cards} for box in (old, new))
    return [key for key in {**before, **after} if before.get(key) != after.get(key)]


def _row(
    metric: Metric, theirs: Metric, firsts: list[Totals], seconds: list[Totals], risk: float
) -> Difference:
    whole = reduce(add, firsts)
    first, second = metric.of(whole), theirs.of(reduce(add, seconds))
    change = second.value - first.value
    if not metric.is_mean:
        return Difference(
            metric, first, second, Estimate(change, second.low - first.high, second.high - first.low)
        )
    by_block = Sums()
    for old, new in zip(firsts, seconds, strict=True):
        by_block.add(theirs.of(new).value - metric.of(old).value)
    reach = mean(by_block, risk, step=0).margin
    if metric.is_share:
        reach = max(reach, -log(risk) / whole.games)  # anything rarer than this may not have shown up at all
    return Difference(metric, first, second, Estimate(change, change - reach, change + reach))
