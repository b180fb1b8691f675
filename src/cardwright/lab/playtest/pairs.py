"""Whether two cards are far better together: one deal is played with both, with each, and with neither."""

from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.moves import Move, Question
from cardwright.engine.zones import Zone
from cardwright.lab.playtest.lineups import Lineup, LineupDriver
from cardwright.lab.playtest.offers import GAINING, Ways
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.yardstick import Yardstick

ARMS = ((False, False), (True, False), (False, True), (True, True))  # whether it gets the first, the second


class Pair(NamedTuple):
    first: int  # the cards' ids
    second: int


def try_pairs(
    careful: Lineup,
    yardstick: Yardstick,
    ways: Ways,
    chosen: frozenset[int],
    pairs: tuple[Pair, ...],
    box: Box,
    seed: int,
    games: range,
) -> Tally:
    """The cards in `chosen` are got by choice, and the rest by the deal."""
    driver, tally = _Stacker(box, careful, ways, chosen), Tally()
    for number in games:
        for pair in pairs:
            outcomes = []
            for arm in ARMS:
                driver.gets = {box.cards[card]: gets for card, gets in zip(pair, arm, strict=True)}
                outcomes.append(yardstick.of(driver.run(seed, number), driver.subject))
            neither, first, second, both = outcomes
            # A deal on which both cannot be had shows no more than chance, and does not count as a try.
            tally.sums["together", pair].add(both - first - second + neither, not driver.owed)
            for arm, outcome in zip(ARMS, outcomes if not driver.owed else (), strict=False):
                tally.sums["wins with", pair, arm].add(outcome)
    return tally


class _Stacker(LineupDriver):
    """Gives the subject some cards at the first chance, and keeps others from it all game."""

    def __init__(self, box: Box, lineup: Lineup, ways: Ways, chosen: frozenset[int]) -> None:
        super().__init__(box, lineup)
        self.gets: dict[Card, bool] = {}
        self._ways, self._chosen = {sort: way for sort, way in ways.items() if way in GAINING}, chosen

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.owed = [card for card, gets in self.gets.items() if gets]
        self._barred = {card for card, gets in self.gets.items() if not gets}

    def draw(self, zone: Zone, to: Zone) -> int:
        place = super().draw(zone, to)
        if to.owner != self.subject or to is zone:
            return place
        floor, cards = zone.floor(), zone.cards
        for card in self.owed:
            if card.id not in self._chosen and card in cards[floor:]:
                self.owed.remove(card)
                return cards.index(card, floor)
        if cards[place] in self._barred and cards[place].id not in self._chosen:
            others = [at for at in range(floor, len(cards)) if cards[at] not in self._barred]
            return others[self.luck_of(self.subject).below(len(others))] if others else place
        return place

    def answer(self, question: Question) -> Move:
        if question.seat != self.subject or not self._ways:
            return super().answer(question)
        offer, moves = self.offer(question), question.moves
        for naming in offer.by_way(self._ways).values():
            barred = [move for card in self._barred for move in naming.get(card, [])]
            moves = [move for move in moves if move not in barred] or moves
            for card in self.owed:
                if card in naming:
                    moves = [move for move in naming[card] if move in moves] or naming[card]
                    move = super().answer(offer.only(moves))
                    self.owed = [each for each in self.owed if each not in offer.cards(move)]
                    return move
        return super().answer(offer.only(moves))
