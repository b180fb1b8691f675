"""Whether a card that is bought or drafted does anything, where there is no other way to use it.

It may act at once, which shows in the events that follow the choice. Or it may act by being kept, which
shows when a random game is run again with the card taken out of its owner's hands.
"""

from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.lab.cells import prices
from cardwright.lab.playtest.offers import GAINING, Ways
from cardwright.lab.playtest.rerunning import Logger
from cardwright.lab.playtest.tally import Key, Moment, Tally

SELDOM = 0.05  # of the times that a card is got
MORE_OFTEN = 0.3  # than after some other card, for what follows to be this card's doing
FEWEST = 10  # times, for a card to be compared with


def try_keeping(ways: Ways, box: Box, seed: int, games: range) -> Tally:
    keeper, scratch, tally = _Keeper(box, ways), Table(box), Tally()
    for number in games:
        keeper.run(seed, number)
        for card, got in keeper.got.items():
            if got.turn + 2 >= len(keeper.turns):
                continue  # the game was over before the card could be taken away
            tally.counts.update(("follows", card.id, sign) for sign in got.signs)
            tally.sums["lasts", card.id].add(_lasts(card, got, keeper, scratch))
            tally.note(("held", card.id), Moment(number, got.turn, got.seat))
    return tally


def acting_at_once(tally: Tally) -> set[int]:
    """The ids of the cards after which something happens that does not happen after every card."""
    times = {key[1]: sums.games for key, sums in tally.sums.items() if key[0] == "lasts" and sums.games}
    known = [card for card, count in times.items() if count >= FEWEST]

    def rate(card: int, sign: Key) -> float:
        return tally.counts["follows", card, sign] / times[card]

    return {
        card
        for _, card, sign in tally.counts
        for least in [min((rate(other, sign) for other in known), default=0)]
        if rate(card, sign) > (least + MORE_OFTEN if least else SELDOM)
    }


class _Got(NamedTuple):
    turn: int
    seat: Seat
    signs: set[Key]  # of what happened next


class _Keeper(Logger):
    def __init__(self, box: Box, ways: Ways) -> None:
        super().__init__(box)
        self._gaining, self._prices = {sort for sort, way in ways.items() if way in GAINING}, prices(box)

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.table.listening = True
        self.got: dict[Card, _Got] = {}  # the first time for each
        self._watched: dict[Card, _Got] = {}

    def step(self) -> None:
        super().step()
        table = self.table
        for got in self._watched.values():
            got.signs.add(("next", table.up_next == table.left(table.active)))
        self._watched = {}

    def answer(self, question: Question) -> Move:
        move, offer = super().answer(question), self.offer(question)
        if offer.sort(move) in self._gaining and len(question.moves) > 1:
            for card in offer.cards(move):
                if card not in self.got:
                    self.got[card] = self._watched[card] = _Got(self.table.turn, question.seat, set())
        return move

    def hear(self, event: Event) -> None:
        """To the end of the turn, since an effect may wait for a question or two."""
        if event.kind in ("say", "announce", "answer"):
            return
        (source, _, owner), to = event.source.partition(":"), event.to.partition(":")[0]
        for card, got in self._watched.items():
            amount = event.amount if event.kind == "count" else None
            if event.card is not card and (amount is None or -amount != self._prices.get(card.id)):
                got.signs.add((event.kind, source, owner == str(got.seat), to, amount))


def _lasts(card: Card, got: _Got, played: _Keeper, scratch: Table) -> bool:
    played.rewind(scratch, got.turn + 1)
    # It goes to a zone that the rules know nothing of. One copy, since others may be there to be passed on.
    holders = [zone for zone in scratch.all_zones if zone.owner == got.seat and card in zone.cards]
    if holders:
        kept = min(holders, key=lambda zone: zone.look in ("hand", "deck"))
        kept.give(card, to=Zone(scratch, "", "pile", None, [], None, 0, False))
    return played.goes_differently(scratch, got.turn + 1, card)
