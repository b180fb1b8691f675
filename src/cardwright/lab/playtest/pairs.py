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
    """Gives the subject some cards at the first chance, and keeps others from it all game.

    In a draft the chance would seldom come, and a last pick could force the wrong card on it. So there one
    copy of each is dealt, at once and to different hands, and the rivals leave it until the subject has
    seen it. That is the same whichever of them it is to get.
    """

    def __init__(self, box: Box, lineup: Lineup, ways: Ways, chosen: frozenset[int]) -> None:
        super().__init__(box, lineup)
        self.gets: dict[Card, bool] = {}
        self._ways, self._chosen = {sort: way for sort, way in ways.items() if way in GAINING}, chosen
        self._drafts = "drafted" in ways.values()

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.owed = [card for card, gets in self.gets.items() if gets]
        self._barred = {card for card, gets in self.gets.items() if not gets}
        self._undealt = [card for card in self.gets if self._drafts and card.id in self._chosen]
        self._stacking, self._reserved = set(self._undealt), set(self._undealt)
        self._stacked: list[Zone] = []

    def draw(self, zone: Zone, to: Zone) -> int:
        place = super().draw(zone, to)
        floor, cards = zone.floor(), zone.cards
        if self._stacking and zone.owner is None and to.owner is not None:
            for card in self._undealt if to not in self._stacked else ():
                if card in cards[floor:]:
                    self._undealt.remove(card)
                    self._stacked.append(to)
                    return cards.index(card, floor)
            if cards[place] in self._stacking:
                return self._other_than(self._stacking, zone, place)
        if to.owner != self.subject or to is zone:
            return place
        for card in self.owed:
            if card.id not in self._chosen and card in cards[floor:]:
                self.owed.remove(card)
                return cards.index(card, floor)
        if cards[place] in self._barred and cards[place].id not in self._chosen:
            return self._other_than(self._barred, zone, place)
        return place

    def _other_than(self, unwanted: set[Card], zone: Zone, place: int) -> int:
        others = [at for at in range(zone.floor(), len(zone.cards)) if zone.cards[at] not in unwanted]
        return others[self.luck_of(self.subject).below(len(others))] if others else place

    def answer(self, question: Question) -> Move:
        mine = question.seat == self.subject
        if not self._ways or not (mine or self._reserved):
            return super().answer(question)
        offer, moves = self.offer(question), question.moves
        for naming in offer.by_way(self._ways).values():
            barred = [
                move for card in (self._barred if mine else self._reserved) for move in naming.get(card, [])
            ]
            moves = [move for move in moves if move not in barred] or moves
            if not mine:
                continue
            self._reserved -= set(naming)
            for card in self.owed:
                if card in naming:
                    moves = [move for move in naming[card] if move in moves] or naming[card]
                    move = super().answer(offer.only(moves))
                    self.owed = [each for each in self.owed if each not in offer.cards(move)]
                    return move
        return super().answer(offer.only(moves))
