"""Whether each card can be used, and whether using it changes anything.

Random players try everything. Their games are written down, and then run again with one move swapped for
another use of the same card, or left out. If the rest of the game fits and nothing but that card's place
ever differs, the choice made no difference.
"""

from functools import cache, partial
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.driver import Relay
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import move_step
from cardwright.engine.table import Table
from cardwright.errors import RecordError
from cardwright.lab.cells import prices
from cardwright.lab.playtest.offers import Ways
from cardwright.lab.playtest.rerunning import Logger, blanked_table
from cardwright.lab.playtest.tally import Moment, Tally


def try_cards(ways: Ways, box: Box, seed: int, games: range) -> Tally:
    scribe, scratch, tally, costs = _Scribe(box, ways), Table(box), Tally(), prices(box)
    blanked = cache(partial(blanked_table, box))
    for number in games:
        scribe.run(seed, number)
        for card, (turn, seat) in scribe.held.items():
            tally.counts["held", card.id] += 1
            tally.note(("held", card.id), Moment(number, turn, seat))
        tally.counts.update(("offered", card.id, verb) for card, verb in scribe.offered)
        tally.counts.update(("named", card.id) for card in scribe.named)
        tally.counts.update(("choosy", verb) for verb in scribe.choosy)
        for card, changed in scribe.used.items():
            tally.sums["moves a counter", card.id].add(changed)
        for card, swap in scribe.swaps.items():
            matters = all(
                _differs(card, swap, each, scribe, scratch, costs.get(card.id, 0)) for each in swap.edits()
            )
            if not matters and swap.passes:  # it may be worth something without being played
                matters = scribe.ends_differently(blanked(card))
            tally.sums["matters", card.id].add(matters)
    return tally


class _Swap(NamedTuple):
    turn: int
    step: int
    made: str
    instead: Move
    seat: int
    passes: bool  # what is done instead names no card
    reactions: int = 0  # the steps after it in which others declined to react

    def edits(self) -> list[tuple[int, list[str]]]:
        """How many steps to take out, and what to put in. After a pass, the question may not come again."""
        swapped = (1, [move_step(self.seat, self.instead.name)])
        return [swapped, (1 + self.reactions, [])] if self.passes else [swapped]


class _Scribe(Logger):
    def __init__(self, box: Box, ways: Ways) -> None:
        super().__init__(box)
        self._ways = ways
        self._hands = [zone for zone in self.table.all_zones if zone.look == "hand"]

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.held: dict[Card, tuple[int, int]] = {}  # the first turn and seat, when some move named a card
        self.offered: set[tuple[Card, str]] = set()
        self.named: set[Card] = set()  # by any move
        self.choosy: set[str] = set()  # verbs that some cards in a hand had, and others lacked
        self.used: dict[Card, bool] = {}  # whether its first move changed a counter
        self.swaps: dict[Card, _Swap] = {}
        self._verbs: dict[str, tuple[set[str], set[str]]] = {}  # by prompt: for every card, and for any
        self._just_used: dict[Card, list[int]] = {}
        self._just_swapped: Card | None = None

    def step(self) -> None:
        super().step()
        self._follow_up()

    def answer_all(self, questions: list[Question]) -> list[Move]:
        self._follow_up()
        first, self._just_swapped = self._just_swapped, None
        moves = super().answer_all(questions)
        if first is not None and questions[0].passing is not None:
            if all(move is questions[0].passing for move in moves):
                self.swaps[first] = self.swaps[first]._replace(reactions=len(moves))
            else:
                del self.swaps[first]  # what others spend on it is not the card's doing
        return moves

    def answer(self, question: Question) -> Move:
        move, seat, turn = super().answer(question), question.seat, self.table.turn
        self.named.update(card for each in question.moves for card in self.offer(question).cards(each))
        at, card = question.at, move.card
        # Cards that lie elsewhere are being looked through, not held.
        elsewhere = [] if at is None or (at.owner == seat and not at.fleeting) else at.cards
        self._survey(question, [each for each in question.moves if each.card not in elsewhere])
        if card is None or card in elsewhere:
            return move
        self._just_used[card] = self.counts()
        others = [other for other in question.moves if other.card is card and other.verb != move.verb]
        passes = [other for other in question.moves if other.name == other.verb != move.verb]
        if not others and not self._plays(move, question):
            return move
        if (others or passes) and card not in self.swaps:
            instead = (others or passes)[len(self.steps) % len(others or passes)]
            self.swaps[card] = _Swap(
                turn, len(self.steps), move_step(seat, move.name), instead, seat, not others
            )
            self._just_swapped = card
        return move

    def _plays(self, move: Move, question: Question) -> bool:
        """Whether it uses a card in hand for its own sake. Discarding to draw, say, works with any card."""
        held = {card for hand in self._hands if hand.owner == question.seat for card in hand.cards}
        alike = {other.card for other in question.moves if other.verb == move.verb}
        way = self._ways.get(self.offer(question).sort(move))
        return move.card in held and (way == "played" or (way is None and not held <= alike))

    def _follow_up(self) -> None:
        for card, counts in self._just_used.items():
            self.used.setdefault(card, counts != self.counts())
        self._just_used = {}

    def _survey(self, question: Question, moves: list[Move]) -> None:
        by_verb: dict[str, set[Card]] = {}
        for move in moves:
            if move.card is not None:
                by_verb.setdefault(move.verb, set()).add(move.card)
                self.offered.add((move.card, move.verb))
        zones, at = [hand for hand in self._hands if hand.owner == question.seat], question.at
        if at is not None and all(cards <= set(at.cards) for cards in by_verb.values()):
            zones = [at]
        at_hand = {card for zone in zones for card in zone.cards}
        if any(cards & at_hand for cards in by_verb.values()):
            for_all = {verb for verb, cards in by_verb.items() if at_hand <= cards}
            always, ever = self._verbs.get(question.prompt, (for_all, set()))
            always, ever = self._verbs[question.prompt] = always & for_all, ever | set(by_verb)
            self.choosy |= ever - always
            for card in at_hand:
                self.held.setdefault(card, (self.table.turn, question.seat))


class _Passing(Relay):
    """Follows the steps, but passes at a question that the move left out would have closed."""

    def __init__(self, table: Table, swap: _Swap) -> None:
        super().__init__(table.driver)
        self._table, self._swap = table, swap

    def answer_all(self, questions: list[Question]) -> list[Move]:
        try:
            return self.then.answer_all(questions)
        except RecordError:
            swap = self._swap
            if self._table.turn != swap.turn or [question.seat for question in questions] != [swap.seat]:
                raise
            return [questions[0].find(swap.instead.name)]


def _differs(
    card: Card, swap: _Swap, edit: tuple[int, list[str]], played: _Scribe, scratch: Table, price: int
) -> bool:
    def excused(since: int, gaps: list[int]) -> bool:
        """A counter that is set afresh within a round, as of actions left, or the price that was not paid."""
        return swap.passes and (since < len(scratch.seats) or gaps == [price])

    steps = played.steps.copy()
    at = steps.index(swap.made, swap.step)
    steps[at : at + edit[0]] = edit[1]
    played.rewind(scratch, swap.turn, steps)
    if swap.passes:
        scratch.driver = _Passing(scratch, swap)
    return played.goes_differently(scratch, swap.turn, card, excused)
