"""Whether each card can be used, and whether using it changes anything.

Random players try everything. Their games are written down, and then run again with one move
swapped for another use of the same card. If the rest of the game fits and nothing but that card's
place ever differs, the choice made no difference.
"""

from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.driver import Driver
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import Playback, Recording, move_step
from cardwright.engine.signals import Paused
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.lab.playtest.lineups import RANDOM, Lineup, LineupDriver
from cardwright.lab.playtest.tally import Moment, Tally


def try_cards(box: Box, seed: int, games: range) -> Tally:
    scribe, scratch, tally = _Scribe(box), Table(box), Tally()
    for number in games:
        scribe.run(seed, number)
        for card, (turn, seat) in scribe.held.items():
            tally.counts["held", card.id] += 1
            tally.note(("held", card.id), Moment(number, turn, seat))
        tally.counts.update(("offered", card.id, verb) for card, verb in scribe.offered)
        tally.counts.update(("choosy", verb) for verb in scribe.choosy)
        for card, changed in scribe.used.items():
            tally.sums["moves a counter", card.id].add(changed)
        for card, swap in scribe.swaps.items():
            tally.sums["matters", card.id].add(_matters(card, swap, scribe, scratch))
    return tally


class _Turn(NamedTuple):
    state: State  # at its start
    step: int


class _Swap(NamedTuple):
    turn: int
    made: str
    instead: str
    step: int


class _Scribe(LineupDriver):
    def __init__(self, box: Box) -> None:
        super().__init__(box, Lineup((RANDOM,)))
        self._hands = [zone for zone in self.table.all_zones if zone.look == "hand"]

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.steps: list[str] = []
        self.turns = [_Turn(self.table.opening, 0)]
        self.held: dict[Card, tuple[int, int]] = {}  # the first turn and seat, when some move named a card
        self.offered: set[tuple[Card, str]] = set()
        self.choosy: set[str] = set()  # verbs that some cards in a hand had, and others lacked
        self.used: dict[Card, bool] = {}  # whether its first move changed a counter
        self.swaps: dict[Card, _Swap] = {}
        self._verbs: dict[str, tuple[set[str], set[str]]] = {}  # by prompt: for every card, and for any
        self._just_used: dict[Card, list[int]] = {}

    def step(self) -> None:
        table = self.table
        table.driver = Recording(self, self.steps)
        table.advance()
        self._follow_up()
        self.turns.append(_Turn(table.save(), len(self.steps)))

    def answer_all(self, questions: list[Question]) -> list[Move]:
        self._follow_up()
        return super().answer_all(questions)

    def answer(self, question: Question) -> Move:
        move, seat, turn = super().answer(question), question.seat, self.table.turn
        if question.at is not None and (question.at.owner != seat or question.at.fleeting):
            return move  # the cards are being looked through, not held
        self._survey(question)
        card = move.card
        if card is None:
            return move
        self._just_used[card] = self._counts()
        others = [other for other in question.moves if other.card is card and other.verb != move.verb]
        if others and card not in self.swaps:
            instead = others[len(self.steps) % len(others)]
            self.swaps[card] = _Swap(
                turn, move_step(seat, move.name), move_step(seat, instead.name), len(self.steps)
            )
        return move

    def _counts(self) -> list[int]:
        return [counter.value for counter in self.table.all_counters]

    def _follow_up(self) -> None:
        for card, counts in self._just_used.items():
            self.used.setdefault(card, counts != self._counts())
        self._just_used = {}

    def _survey(self, question: Question) -> None:
        by_verb: dict[str, set[Card]] = {}
        for move in question.moves:
            if move.card is not None:
                by_verb.setdefault(move.verb, set()).add(move.card)
                self.offered.add((move.card, move.verb))
        zones = [hand for hand in self._hands if hand.owner == question.seat]
        at_hand = {card for zone in (zones if question.at is None else [question.at]) for card in zone.cards}
        if any(cards & at_hand for cards in by_verb.values()):
            for_all = {verb for verb, cards in by_verb.items() if at_hand <= cards}
            always, ever = self._verbs.get(question.prompt, (for_all, set()))
            always, ever = self._verbs[question.prompt] = always & for_all, ever | set(by_verb)
            self.choosy |= ever - always
            for card in at_hand:
                self.held.setdefault(card, (self.table.turn, question.seat))


def _matters(card: Card, swap: _Swap, played: _Scribe, scratch: Table) -> bool:
    steps = played.steps.copy()
    steps[steps.index(swap.made, swap.step)] = swap.instead
    start = played.turns[swap.turn]
    scratch.load(start.state)
    scratch.driver = Playback(steps, Driver(), start.step)
    for turn in played.turns[swap.turn + 1 :]:
        try:
            scratch.advance()
        except (Exception, Paused):
            return True  # the rest of the game no longer fits
        if not scratch.save().same_but_for(card, turn.state):
            return True
    return repr(scratch.result) != repr(played.table.result)
