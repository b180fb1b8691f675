"""What a chosen card is worth: fork a game at the choice, and force a different card in each branch.

The win rate of those who choose a card flatters the cards that are chosen when ahead. Here every branch
starts from the same position, is played on with the same care, and meets the same luck as far as it can.
"""

from collections import defaultdict
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.state import State
from cardwright.lab.cells import prices
from cardwright.lab.crashes import crashed
from cardwright.lab.playtest.lineups import Lineup, LineupDriver
from cardwright.lab.playtest.offers import Way, Ways
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.yardstick import Yardstick

FORKS_A_GAME = 3
MOST_BRANCHES = 5

# A card is compared with any other on offer, with those that cost as much or more, or as much or less.
Peers = Literal["any", "dearer", "cheaper"]


class Contest(NamedTuple):
    way: Way
    card: int  # its id
    peers: Peers


def try_forks(
    careful: Lineup,
    yardstick: Yardstick,
    ways: Ways,
    contests: tuple[Contest, ...],
    box: Box,
    seed: int,
    games: range,
) -> Tally:
    forker, tally, costs = _Forker(box, careful, ways), Tally(), prices(box)
    wanted: defaultdict[tuple[Way, int], list[Contest]] = defaultdict(list)
    for contest in contests:
        wanted[contest.way, contest.card].append(contest)
    for number in games:
        luck = Random(f"{seed} {number}")
        forker.branch = None
        forker.run(seed, number)
        tally.counts.update(("for sale", card.id) for card in forker.offered)
        tally.counts.update(("on show", card.id) for card in forker.on_show)
        gains: defaultdict[Contest, list[float]] = defaultdict(list)
        forks = 0
        for fork in luck.sample(forker.forks, len(forker.forks)):
            matches = _matches(fork, wanted, costs, luck)
            cards = list(dict.fromkeys(card for mine, peers in matches.values() for card in (mine, *peers)))
            outcomes = {
                card: yardstick.of(forker.follow(_Branch(fork, card, cards), seed, number), fork.seat)
                for card in cards
            }
            for contest, (card, peers) in matches.items():
                gains[contest].append(outcomes[card] - fmean(outcomes[peer] for peer in peers))
            forks += bool(matches)
            if forks == FORKS_A_GAME:
                break
        for contest, found in gains.items():
            tally.sums["chosen", contest].add(sum(found), len(found))
    return tally


class _Fork(NamedTuple):
    state: State  # at the start of its turn
    events: int  # so far, for bots that listen
    question: int  # of the turn, from 1
    seat: Seat
    way: Way
    cards: list[Card]


class _Branch(NamedTuple):
    fork: _Fork
    card: Card
    rivals: list[Card]  # of the other branches, which a pick of several should leave if it can


def _matches(
    fork: _Fork, wanted: dict[tuple[Way, int], list[Contest]], costs: dict[int, int], luck: Random
) -> dict[Contest, tuple[Card, list[Card]]]:
    """Each contest that this fork can serve, with its card and the cards to set against it."""
    if not any((fork.way, card.id) in wanted for card in fork.cards):
        return {}
    cards = luck.sample(fork.cards, min(MOST_BRANCHES, len(fork.cards)))
    matches = {
        contest: (card, peers)
        for card in cards
        for contest in wanted.get((fork.way, card.id), [])
        if (peers := [other for other in cards if other is not card and _is_peer(contest, other.id, costs)])
    }
    if 2 * len(matches) > len(cards):
        return matches
    # One peer at random is as fair as all of them, and is less to play.
    return {contest: (card, [luck.choice(peers)]) for contest, (card, peers) in matches.items()}


def _is_peer(contest: Contest, other: int, costs: dict[int, int]) -> bool:
    if contest.peers == "any" or other not in costs:
        return contest.peers == "any"
    more = costs[other] - costs[contest.card]
    return more >= 0 if contest.peers == "dearer" else more <= 0


class _Forker(LineupDriver):
    """Every turn has luck of its own, so branches that have drifted apart still roll the same dice."""

    def __init__(self, box: Box, lineup: Lineup, ways: Ways) -> None:
        super().__init__(box, lineup)
        self.branch: _Branch | None = None
        self._ways = ways
        self._deal, self._asked = (0, 0), 0
        self._start = self.table.opening, 0
        self._picking = False  # the branch's pick is not yet whole

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self._deal = seed, game
        self.forks: list[_Fork] = []
        self.offered: set[Card] = set()
        self.on_show: set[Card] = set()

    def play(self, seed: int, game: int) -> Result:
        result = super().play(seed, game)
        self._events = self.table.events
        for zone in self.table.all_zones:
            if zone.owner is None and zone.face_up:
                self.on_show.update(zone.cards)
        self.offered.update(
            card for zone in self.table.all_zones if zone.owner is not None for card in zone.cards
        )
        return result

    def follow(self, branch: _Branch, seed: int, game: int) -> Result:
        self.branch = branch
        self.table.load(branch.fork.state)
        self.table.events = self._events[: branch.fork.events]
        try:
            return self.finish()
        except Exception as error:
            raise crashed(self, seed, game, error) from None

    def step(self) -> None:
        table, (seed, game) = self.table, self._deal
        self.reseed(seed + ((table.turn + 2) << 32), game)
        self._asked = 0
        if self.branch is None:
            self._start = table.save(), len(table.events)
        table.advance()

    def answer(self, question: Question) -> Move:
        self._asked += 1
        branch = self.branch
        if branch is None:
            self._note(question)
        elif question.seat == branch.fork.seat:
            here = self._asked == branch.fork.question and self.table.turn == branch.fork.state.turn + 1
            if here or self._picking:
                move = super().answer(self._forced(question, branch, here))
                self._picking = move.open
                return move
        return super().answer(question)

    def _note(self, question: Question) -> None:
        for way, moves in self.offer(question).by_way(self._ways).items():
            self.offered.update(moves)
            if len(moves) > 1 and question.so_far is None:
                self.forks.append(_Fork(*self._start, self._asked, question.seat, way, list(moves)))

    def _forced(self, question: Question, branch: _Branch, first: bool) -> Question:
        offer = self.offer(question)
        moves = offer.by_way(self._ways)[branch.fork.way][branch.card] if first else offer.moves
        others = set(branch.rivals) - {branch.card}
        return offer.only([move for move in moves if others.isdisjoint(offer.cards(move))] or moves)
