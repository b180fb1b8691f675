"""Which of the many moves and pairs of cards deserve an experiment of their own.

A lead proves nothing. It is picked as the best of many, so the experiment plays fresh deals.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log, sqrt

import numpy as np

from cardwright.engine.moves import Move
from cardwright.engine.seats import Seat
from cardwright.lab.playtest.offers import Offer
from cardwright.lab.playtest.pairs import Pair
from cardwright.lab.playtest.restrictions import Habit, details_of, verb_of
from cardwright.lab.playtest.tally import Hand, Tally

STANDS_OUT = 3.5  # standard errors
MOST_MOVES, MOST_PAIRS = 4, 3
MOST_CARDS = 150  # the commonest, among which pairs are sought
FEWEST_HANDS = 100


class Gambles:
    """Random players choose by lot, so their moves can be weighed just as `draws` weighs cards."""

    def __init__(self) -> None:
        self._surprise: defaultdict[tuple[Habit, Seat], float] = defaultdict(float)

    def note(self, offer: Offer, made: Move) -> None:
        moves: Counter[Habit] = Counter()
        mine: list[Habit] = []
        for move in offer.moves:
            verb = verb_of(move)
            habits = [
                Habit(trait, verb, True, detail) for trait, detail in [("verb", ""), *details_of(move, offer)]
            ]
            moves.update(habits)
            if move is made:
                mine = habits
        for habit, count in moves.items():
            if count < len(offer.moves):
                self._surprise[habit, offer.seat] += (habit in mine) - count / len(offer.moves)

    def settle(self, outcomes: list[float], tally: Tally) -> None:
        """`outcomes` has each seat's, less the usual."""
        gains: defaultdict[Habit, float] = defaultdict(float)
        for (habit, seat), surprise in self._surprise.items():
            gains[habit] += surprise * outcomes[seat]
        for habit, gain in gains.items():
            tally.sums["gamble", habit].add(gain)
        self._surprise.clear()


def gambles(tally: Tally) -> dict[Habit, float]:
    """How surely each move pays among random players, in standard errors."""
    return {
        key[1]: sums.x / sqrt(sums.xx) for key, sums in tally.sums.items() if key[0] == "gamble" and sums.xx
    }


def promising_moves(tally: Tally, known: Iterable[Habit]) -> list[Habit]:
    sureness, tried = gambles(tally), set(known)
    bar = min(STANDS_OUT, sqrt(2 * log(2 + len(sureness))))  # about what the best of so many reaches by luck
    found = [habit for habit, sure in sureness.items() if sure > bar and habit not in tried]
    return sorted(found, key=lambda habit: (-sureness[habit], habit))[:MOST_MOVES]


def promising_pairs(tallies: Iterable[Tally]) -> list[Pair]:
    sureness: dict[Pair, float] = {}
    for tally in tallies:
        for pair, sure in _interactions(tally.hands).items():
            sureness[pair] = max(sure, sureness.get(pair, 0))
    return sorted(sureness, key=lambda pair: (-sureness[pair], pair))[:MOST_PAIRS]


def _interactions(hands: list[Hand]) -> dict[Pair, float]:
    """The pairs whose holders do better than a least-squares fit to single cards says they should."""
    cards = sorted(
        card for card, _ in Counter(c for hand in hands for c in hand.cards).most_common(MOST_CARDS)
    )
    if len(hands) < FEWEST_HANDS or len(cards) < 2:
        return {}
    column = {card: place for place, card in enumerate(cards)}
    held = np.zeros((len(hands), len(cards)))
    for row, hand in enumerate(hands):
        np.add.at(held[row], [column[card] for card in hand.cards if card in column], 1)
    held -= held.mean(axis=0)
    outcomes = np.array([(hand.success, hand.margin) for hand in hands], float)
    outcome = ((outcomes - outcomes.mean(axis=0)) / (outcomes.std(axis=0) + 1e-9)).sum(axis=1)
    left = outcome - held @ np.linalg.solve(held.T @ held + np.eye(len(cards)), held.T @ outcome)
    weighed = held * left[:, None]
    sureness = (weighed.T @ held) / np.sqrt((weighed**2).T @ held**2 + 1e-9)
    return {
        Pair(cards[first], cards[second]): round(float(sureness[first, second]), 6)
        for first, second in np.argwhere(np.triu(sureness, 1) > STANDS_OUT)
    }
