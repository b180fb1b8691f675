"""What a card is worth, from the experiment that every shuffle runs.

Nobody chooses a draw. So comparing the seats that got a card with those that could have got it at
that moment, and got another, measures what the card causes. Each draw adds, for every card,

    x = (1 if it was drawn, else 0, less its chance) * (1 if the seat won, else 0, less par)
    y = its chance * (1 - its chance)

and sum(x) / sum(y) is the gain in the chance of winning from drawing that card and not another.
"""

from array import array

import numpy as np

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.lab.playtest.tally import Key
from cardwright.lab.stats import Sums

_WAYS = ("dealt", "turned up")  # to a seat's own zone, or to the table on its turn


class Draws:
    def __init__(self, box: Box) -> None:
        self._cards = len(box.cards)
        self._totals = np.zeros((6, len(_WAYS) * self._cards))
        self._left: dict[int, tuple[list[Card], array[int]]] = {}  # by the last draw from each zone
        self._layers = array("q")  # every card that could have come, draw after draw
        self._draws: list[tuple[int, int, int, int]] = []  # the layer's size, the card, the seat and the way

    def note(self, zone: Zone, place: int, to: Zone, table: Table) -> None:
        shared = to.owner is None
        if shared and not table.turn:
            return
        floor = zone.floor()
        layer, left = zone.cards[floor:], self._left.get(zone.place)
        # Most draws follow on from the last, and comparing two lists is far quicker than reading their ids.
        ids = left[1] if left is not None and left[0] == layer else array("q", [card.id for card in layer])
        self._layers.extend(ids)
        seat = table.active if to.owner is None else to.owner
        self._draws.append((len(ids), ids.pop(place - floor), seat, shared))
        del layer[place - floor]
        self._left[zone.place] = layer, ids

    def settle(self, outcomes: list[float]) -> None:
        """Add a finished game's draws, as one observation of each card. `outcomes` are by seat, less par."""
        if not self._draws:
            return
        sizes, drawn, seats, ways = np.array(self._draws).T
        # One entry for each distinct card that each draw could have been.
        pairs = np.repeat(np.arange(len(sizes)) * self._cards, sizes) + np.array(self._layers)
        starts = np.flatnonzero(np.diff(pairs, prepend=-1))  # a layer is sorted, so copies lie together
        draw, card = np.divmod(pairs[starts], self._cards)
        chance = np.diff(starts, append=len(pairs)) / sizes[draw]
        outcome = np.array(outcomes)
        column, width = ways[draw] * self._cards + card, self._totals.shape[1]
        x = np.bincount(column, ((card == drawn[draw]) - chance) * outcome[seats[draw]], width)
        y = np.bincount(column, chance * (1 - chance), width)
        self._totals += (y > 0, x, y, x * x, x * y, y * y)
        self._layers, self._draws = array("q"), []

    def sums(self) -> dict[Key, Sums]:
        return {
            (_WAYS[column // self._cards], column % self._cards): Sums(int(games), *rest)
            for column, (games, *rest) in enumerate(self._totals.T.tolist())
            if games
        }
