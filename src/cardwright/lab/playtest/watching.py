"""The main experiment: watch ordinary games, and note who won, how long it took and what came up."""

from statistics import median

from cardwright.engine.box import Box
from cardwright.engine.game import Game, Result
from cardwright.engine.zones import Zone
from cardwright.lab.playtest.draws import Draws
from cardwright.lab.playtest.lineups import Lineup, LineupDriver
from cardwright.lab.playtest.tally import Moment, Tally

FEWEST_ROUNDS = 3  # for a game to have an early lead
FAR_BEHIND = 0.5  # in `standing`, where 1 is about a win


def watch(lineup: Lineup, par: float | None, box: Box, seed: int, games: range) -> Tally:
    """With `par`, the usual chance of winning, each card's worth is measured too."""
    watcher, tally = _Watcher(box, lineup, par), Tally()
    for number in games:
        before = watcher.decisions
        result = watcher.run(seed, number)
        turns = watcher.table.turn
        tally.sums["decisions",].add(watcher.decisions - before)
        tally.sums["turns",].add(turns)
        tally.counts["turns", turns] += 1
        tally.note(("turns", turns), Moment(number))
        _count_winners(tally, result, number)
        for text, turn in watcher.rulings.items():
            tally.counts["ruling", text] += 1
            tally.counts["ruling turns", text] += len(turn)
            tally.note(("ruling", text), Moment(number, min(turn)))
        if not result.unfinished and turns >= FEWEST_ROUNDS * box.players and watcher.standings:
            _count_leader(tally, result, watcher.standings, number)
            _count_stragglers(tally, result, watcher.standings, number)
        if watcher.draws is not None:
            watcher.draws.settle(result)
    if watcher.draws is not None:
        tally.sums.update(watcher.draws.sums())
    return tally


def has_standing(box: Box) -> bool:
    return box.rules.standing is not Game.standing


class _Watcher(LineupDriver):
    def __init__(self, box: Box, lineup: Lineup, par: float | None) -> None:
        super().__init__(box, lineup)
        self.draws = None if par is None else Draws(box, par)
        self.rulings: dict[str, set[int]] = {}  # the turns in which each came up
        self.standings: list[list[float]] = []  # after each round of the table
        self._round = box.players if par is not None and has_standing(box) else 0
        self._sign = -1 if box.losers_win else 1

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.rulings, self.standings = {}, []

    def step(self) -> None:
        table = self.table
        table.advance()
        if self._round and table.turn and table.turn % self._round == 0:
            self.standings.append([self._sign * table.game.standing(seat) for seat in table.seats])

    def draw(self, zone: Zone, to: Zone) -> int:
        place = super().draw(zone, to)
        if self.draws is not None:
            self.draws.note(zone, place, to, self.table)
        return place

    def ruling(self, text: str) -> None:
        self.rulings.setdefault(text, set()).add(self.table.turn)


def _count_winners(tally: Tally, result: Result, number: int) -> None:
    tally.sums["stall",].add(result.unfinished)
    if result.unfinished:
        tally.note(("stall",), Moment(number))
        return
    winners, players, total = set(result.winners), len(result.scores), sum(result.scores)
    tally.counts["winners", len(winners)] += 1
    tally.note(("winners", len(winners)), Moment(number))
    tally.sums["win",].add(len(winners) / players)
    tally.sums["someone wins",].add(bool(winners))
    for seat, score in enumerate(result.scores if players > 1 else []):
        won = seat in winners
        tally.sums["seat wins", seat].add(won)
        tally.sums["seat edge", seat].add(won - (len(winners) - won) / (players - 1))
        tally.sums["seat score", seat].add(score - (total - score) / (players - 1))


def _count_leader(tally: Tally, result: Result, standings: list[list[float]], number: int) -> None:
    """Who led alone after each sixth of the game, and whether they won."""
    players = len(result.scores)
    if not 0 < len(result.winners) < players:
        return
    for sixth in range(1, 6):
        rounds = max(1, round(len(standings) * sixth / 6))
        standing = standings[rounds - 1]
        if standing.count(max(standing)) == 1:
            leader = standing.index(max(standing))
            tally.sums["leader wins", sixth].add(leader in result.winners)
            tally.sums["anyone wins", sixth].add(len(result.winners) / players)
            if leader in result.winners:
                tally.note(("leader wins", sixth), Moment(number, rounds * players, leader))


def _count_stragglers(tally: Tally, result: Result, standings: list[list[float]], number: int) -> None:
    """The first player to fall far behind the middle of the others in the first half, and their fate."""
    players = len(result.scores)
    for rounds, standing in enumerate(standings[: len(standings) // 2] if players > 1 else [], start=1):
        last, *others = sorted(standing)
        if median(others) - last >= FAR_BEHIND:
            seat = standing.index(last)
            tally.sums["straggler",].add(1)
            tally.sums["straggler wins",].add(seat in result.winners)
            if seat not in result.winners:
                tally.note(("straggler",), Moment(number, rounds * players, seat))
            return
    tally.sums["straggler",].add(0)
