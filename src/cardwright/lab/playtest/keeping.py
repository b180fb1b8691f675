"""Whether a card that is bought, drafted or played does anything, where there is no other way to use it.

It may act at once, which shows in the events that follow the choice. Or it may act by being kept, which
shows when a random game is run again with the card taken out of its owner's hands, or from where it
was played.
"""

from functools import cache, partial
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
from cardwright.lab.playtest.rerunning import Logger, blanked_table
from cardwright.lab.playtest.tally import Key, Moment, Tally

SELDOM = 0.05  # of the times that a card is got
MORE_OFTEN = 0.3  # than after some other card, for what follows to be this card's doing
MOSTLY = 0.6  # of the times that a card is played, for what follows to be plainly its effect
FEWEST = 10  # times, for a card to be compared with


def try_keeping(ways: Ways, box: Box, seed: int, games: range) -> Tally:
    keeper, scratch, tally = _Keeper(box, ways), Table(box), Tally()
    blanked = cache(partial(blanked_table, box))
    for number in games:
        keeper.run(seed, number)
        for card, got in keeper.got.items():
            if got.turn + 2 >= len(keeper.turns):
                continue  # the game was over before the card could be taken away
            tally.counts.update(("follows", card.id, sign) for sign in got.signs)
            tally.sums["lasts", card.id].add(_lasts(card, got, keeper, scratch))
            tally.note(("held", card.id), Moment(number, got.turn, got.seat))
        for card, got in keeper.played.items():
            if got.turn + 2 < len(keeper.turns):
                tally.counts.update(("follows its play", card.id, sign) for sign in got.signs)
                lingers = _lingers(card, got, keeper, scratch) or keeper.ends_differently(blanked(card))
                tally.sums["lingers", card.id].add(lingers)
                tally.note(("held", card.id), Moment(number, got.turn, got.seat))
    return tally


def acting_at_once(tally: Tally) -> set[int]:
    """The ids of the cards after which something happens that does not happen after every card."""
    return _acting(_signs(tally, "lasts", "follows"))


def played_to_no_effect(tally: Tally) -> set[int]:
    """The ids of the cards that do nothing at once, where most of the others plainly do something.

    A low card in a trick does little either, but then few cards have an effect that is theirs for sure.
    """
    signs = _signs(tally, "lingers", "follows its play")

    def outdone(card: int, by: int) -> bool:
        return any(rate > MOSTLY and signs[card].get(sign, 0) < SELDOM for sign, rate in signs[by].items())

    idle = signs.keys() - _acting(signs)
    return {card for card in idle if 2 * sum(outdone(card, other) for other in signs) > len(signs)}


def _signs(tally: Tally, tried: str, follows: str) -> dict[int, dict[Key, float]]:
    """For each card that came up enough, how often each thing followed it."""
    times = {key[1]: sums.games for key, sums in tally.sums.items() if key[0] == tried}
    signs: dict[int, dict[Key, float]] = {card: {} for card, count in times.items() if count >= FEWEST}
    for (name, card, sign), count in tally.counts.items():
        if name == follows and card in signs:
            signs[card][sign] = count / times[card]
    return signs


def _acting(signs: dict[int, dict[Key, float]]) -> set[int]:
    return {
        card
        for card, rates in signs.items()
        for sign, rate in rates.items()
        for least in [min(other.get(sign, 0) for other in signs.values())]
        if rate > (least + MORE_OFTEN if least else SELDOM)
    }


class _Got(NamedTuple):
    turn: int
    seat: Seat
    signs: set[Key]  # of what happened next
    went: list[str]  # the zones that the card was moved to in that turn


class _Keeper(Logger):
    def __init__(self, box: Box, ways: Ways) -> None:
        super().__init__(box)
        self._ways, self._prices = ways, prices(box)

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.table.listening = True
        self.got: dict[Card, _Got] = {}  # the first time for each
        self.played: dict[Card, _Got] = {}
        self._watched: list[tuple[Card, _Got]] = []

    def step(self) -> None:
        super().step()
        table = self.table
        for _, got in self._watched:
            got.signs.add(("next", table.up_next == table.left(table.active)))
        self._watched = []

    def answer(self, question: Question) -> Move:
        move, offer = super().answer(question), self.offer(question)
        if (way := self._ways.get(offer.sort(move))) and len(question.moves) > 1:
            firsts = self.got if way in GAINING else self.played
            for card in offer.cards(move):
                if card not in firsts:
                    firsts[card] = _Got(self.table.turn, question.seat, set(), [])
                    self._watched.append((card, firsts[card]))
        return move

    def hear(self, event: Event) -> None:
        """To the end of the turn, since an effect may wait for a question or two."""
        if event.kind in ("say", "announce", "answer"):
            return
        (source, _, owner), to = event.source.partition(":"), event.to.partition(":")[0]
        for card, got in self._watched:
            if event.card is card and event.kind == "give":
                got.went.append(event.to)
            amount = event.amount if event.kind == "count" else None
            if event.card is not card and (amount is None or -amount != self._prices.get(card.id)):
                got.signs.add((event.kind, source, owner == str(got.seat), to, amount))


def _lasts(card: Card, got: _Got, played: _Keeper, scratch: Table) -> bool:
    played.rewind(scratch, got.turn + 1)
    # One copy, since others may be there to be passed on.
    holders = [zone for zone in scratch.all_zones if zone.owner == got.seat and card in zone.cards]
    if holders:
        kept = min(holders, key=lambda zone: zone.look in ("hand", "deck"))
        _take_away(card, kept, scratch)
    return played.goes_differently(scratch, got.turn + 1, card)


def _lingers(card: Card, got: _Got, played: _Keeper, scratch: Table) -> bool:
    """Whether it counts for anything where it was played to, before it is moved on from there."""
    played.rewind(scratch, got.turn + 1)
    zone = next((zone for zone in scratch.all_zones if [zone.id] == got.went[-1:]), None)
    if zone is None or card not in zone.cards:
        return zone is None
    copies = [turn.state.cards[zone.place].count(card) for turn in played.turns]
    until = next((at for at in range(got.turn + 2, len(copies)) if copies[at] < copies[at - 1]), None)
    _take_away(card, zone, scratch)
    # Having no time to count shows nothing, and so must not make it dead.
    return (until == got.turn + 2 and zone.look != "pile") or played.goes_differently(
        scratch, got.turn + 1, card, until=until
    )


def _take_away(card: Card, zone: Zone, scratch: Table) -> None:
    """It goes to a zone that the rules know nothing of."""
    zone.give(card, to=Zone(scratch, "", "pile", None, [], None, 0, False))
