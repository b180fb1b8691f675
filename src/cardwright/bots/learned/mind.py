"""A policy at work in one box: from a view and its moves to numbers."""

from functools import lru_cache
from math import exp
from typing import Final, final

from cardwright.bots.learned.network import Network
from cardwright.bots.learned.offers import Offers, Verbs
from cardwright.bots.learned.policy import Policy
from cardwright.bots.learned.position import Position
from cardwright.bots.learned.tokens import Lexicon
from cardwright.bots.learned.traits import Sheet
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.moves import Move
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.view import View

_SCORE_SHARE: Final = 0.4  # of a payoff. Scores teach more quickly than wins, which may be rare.


@final
class Reader:
    def __init__(self, position: Position, offers: Offers) -> None:
        self.position = position
        self.offers = offers


@final
class Mind:
    def __init__(self, box: Box, policy: Policy) -> None:
        self.network = Network(policy, box.players)
        sheet, self._supplies = _studied(box)
        self._lexicon = Lexicon(sheet, self.network.embed)
        self._verbs = Verbs()
        self._readers: list[Reader | None] = [None] * box.players
        self._usual_score = policy.usual_score
        self._score_spread = policy.score_spread

    def reader(self, view: View) -> Reader:
        reader = self._readers[view.seat]
        if reader is None or not reader.position.view.shares_table_with(view):
            position = Position(self._lexicon, view)
            reader = Reader(position, Offers(self._lexicon, self._verbs, position, self._supplies))
            self._readers[view.seat] = reader
        return reader

    def logits(self, view: View, moves: list[Move]) -> list[float]:
        reader = self.reader(view)
        return self.network.logits(reader.position.read(), reader.offers.read(moves))

    def weights(self, view: View, moves: list[Move], sharpness: float) -> list[float]:
        return softened(self.logits(view, moves), sharpness)

    def outlook(self, view: View) -> list[float]:
        """The payoff that the seat can expect, and its chance of winning."""
        return [sigmoid(logit) for logit in self.network.outlook(self.reader(view).position.read())]

    def payoff(self, result: Result, seat: Seat, team: list[Seat]) -> float:
        """From 0 to 1. A game that never ends is worth nothing, so that nobody learns to stall."""
        if result.unfinished:
            return 0.0
        score = sigmoid((lead(result, seat, team) - self._usual_score) / self._score_spread)
        return (1 - _SCORE_SHARE) * float(seat in result.winners) + _SCORE_SHARE * score


def lead(result: Result, seat: Seat, team: list[Seat]) -> float:
    """Over the rivals' mean score. With no rivals, it is the score itself."""
    rivals = [score for other, score in enumerate(result.scores) if other not in team]
    return float(result.scores[seat] - (sum(rivals) / len(rivals) if rivals else 0))


def sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(-50.0, logit)))


def softened(logits: list[float], sharpness: float) -> list[float]:
    """Softmax, but for the division."""
    best = logits[0]
    for logit in logits:
        best = max(best, logit)
    return [exp(sharpness * (logit - best)) for logit in logits]


@lru_cache(maxsize=8)
def _studied(box: Box) -> tuple[Sheet, set[str]]:
    """Its cards, and the piles that start as copies of one card, with which nothing is worth comparing."""
    table = Table(box)
    zones = View(table, 0).zones()
    supplies = {zone.id for zone in zones if zone.look == "pile" and len(set(zone.cards())) == 1}
    return Sheet(box.cards, table.game._ranks()), supplies
