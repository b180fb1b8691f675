"""The main experiment: watch ordinary games, and note who won, how long it took and what came up."""

from statistics import fmean, median
from typing import NamedTuple

from cardwright.bots.learned.bot import LearnedBot
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.zones import Zone
from cardwright.lab.playtest.draws import Draws
from cardwright.lab.playtest.leads import Gambles
from cardwright.lab.playtest.lineups import Lineup, LineupDriver
from cardwright.lab.playtest.offers import GAINING, Ways
from cardwright.lab.playtest.tally import Hand, Moment, Tally
from cardwright.lab.playtest.yardstick import Side, Yardstick, sides_at

FEWEST_ROUNDS = 3  # for a game to have an early lead
FAR_BEHIND = 0.5  # in `standing`, where 1 is about a win
# Many who are far behind come back, and would hide the few who never can. So those are counted apart.
DEPTHS = ("far", "hopeless")
NO_HOPE = 0.2  # over the square of the number of sides: a chance that few reach so soon in a fair race


class Brief(NamedTuple):
    """What to watch for, beyond how games end."""

    yardstick: Yardstick
    par: float  # what a game usually counts for, by that
    ways: Ways
    closely: bool  # each draw, and who is ahead
    has_standing: bool  # the rules' own, which was seen to tell the seats apart


def watch(lineup: Lineup, brief: Brief | None, box: Box, seed: int, games: range) -> Tally:
    watcher, tally = _Watcher(box, lineup, brief), Tally()
    sides = watcher.sides
    for number in games:
        before = watcher.decisions
        result = watcher.run(seed, number)
        turns = watcher.table.turn
        tally.sums["decisions",].add(watcher.decisions - before)
        tally.sums["turns",].add(turns)
        tally.counts["turns", turns] += 1
        tally.note(("turns", turns), Moment(number))
        _count_winners(tally, result, sides, number)
        for text, turn in watcher.rulings.items():
            tally.counts["ruling", text] += 1
            tally.counts["ruling turns", text] += len(turn)
            tally.note(("ruling", text), Moment(number, min(turn)))
        if not result.unfinished and turns >= FEWEST_ROUNDS * box.players and watcher.standings:
            _count_leader(tally, result, sides, watcher.standings, number)
            for depth, fallen in zip(DEPTHS, watcher.stragglers(), strict=True):
                _count_straggler(tally, result, sides, depth, fallen, number)
        if brief is not None:
            watcher.settle(result, brief, tally)
    if watcher.draws is not None:
        tally.sums.update(watcher.draws.sums())
    return tally


class _Fallen(NamedTuple):
    rounds: int
    side: int


class _Watcher(LineupDriver):
    def __init__(self, box: Box, lineup: Lineup, brief: Brief | None) -> None:
        super().__init__(box, lineup)
        closely, ways = brief is not None and brief.closely, brief.ways if brief else {}
        self.sides = sides_at(self.table)
        self.draws = Draws(box) if closely else None
        self.rulings: dict[str, set[int]] = {}  # the turns in which each came up
        self.standings: list[list[float]] = []  # of each side, after each round of the table
        self._gambles = Gambles() if brief and lineup.careless else None
        self._gaining = {sort for sort, way in ways.items() if way in GAINING}
        self._keeps_deals = brief is not None and "drafted" not in ways.values()
        self._has_standing = brief is not None and brief.has_standing
        policy = next(iter(lineup.policies.values()), None)
        self._judge = None if policy is None else LearnedBot(box, policy)
        ranked = closely and len(self.sides) > 1 and (self._has_standing or self._judge is not None)
        self._round = box.players if ranked else 0
        self._sign = -1 if box.losers_win else 1

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.rulings, self.standings = {}, []
        self._least_chances: list[float] = []  # of the last side after each round, by the bot's estimate
        self._got: list[list[int]] = [[] for _ in self.table.seats]

    def step(self) -> None:
        table = self.table
        table.advance()
        if self._round and table.turn and table.turn % self._round == 0:
            self.standings.append([fmean([self._standing(seat) for seat in side]) for side in self.sides])
            if self._judge is not None:
                last = self.sides[self.standings[-1].index(min(self.standings[-1]))]
                self._least_chances.append(fmean([self._judge.value(self.views[seat]) for seat in last]))

    def draw(self, zone: Zone, to: Zone) -> int:
        place = super().draw(zone, to)
        if self.draws is not None:
            self.draws.note(zone, place, to, self.table)
        # A card that was bought is drawn again and again from its owner's deck, but was got only once.
        if self._keeps_deals and to.owner is not None and not (self._gaining and zone.owner == to.owner):
            self._got[to.owner].append(zone.cards[place].id)
        return place

    def answer(self, question: Question) -> Move:
        move = super().answer(question)
        if self._gaining or self._gambles:
            offer = self.offer(question)
            if offer.sort(move) in self._gaining:
                self._got[question.seat] += [card.id for card in offer.cards(move)]
            if self._gambles and len(question.moves) > 1:
                self._gambles.note(offer, move)
        return move

    def ruling(self, text: str) -> None:
        self.rulings.setdefault(text, set()).add(self.table.turn)

    def settle(self, result: Result, brief: Brief, tally: Tally) -> None:
        successes = [brief.yardstick.of(result, seat) for seat in self.table.seats]
        tally.sums["success",].add(fmean(successes))
        surprises = [success - brief.par for success in successes]
        if self.draws is not None:
            self.draws.settle(surprises)
        if self._gambles is not None:
            self._gambles.settle(surprises, tally)
        usual = fmean(result.scores) if len(self.sides) > 1 else 0
        for cards, success, score in zip(self._got, successes, result.scores, strict=True):
            if cards and not result.unfinished:
                tally.hands.append(Hand(tuple(cards), success, score - usual))

    def stragglers(self) -> list[_Fallen | None]:
        """The first side to fall behind the middle of the others in the first half, for each of `DEPTHS`."""
        early = self.standings[: len(self.standings) // 2]
        gaps = [median(others) - last for last, *others in map(sorted, early)]
        hopeless = [gap >= 2 * FAR_BEHIND for gap in gaps]
        # A `standing` may be on any scale, and never show such a gap. The bot's estimate is a chance.
        for at, chance in enumerate(self._least_chances[: min(len(early), max(1, len(self.standings) // 3))]):
            hopeless[at] |= chance <= NO_HOPE / len(self.sides) ** 2
        return [
            next(
                (_Fallen(at + 1, early[at].index(min(early[at]))) for at, is_so in enumerate(each) if is_so),
                None,
            )
            for each in ([gap >= FAR_BEHIND for gap in gaps], hopeless)
        ]

    def _standing(self, seat: Seat) -> float:
        if self._judge is not None and not self._has_standing:
            return self._judge.prospects(self.views[seat])
        return self._sign * self.table.game.standing(seat)


def _won(result: Result, sides: list[Side]) -> list[bool]:
    return [any(seat in result.winners for seat in side) for side in sides]


def _count_winners(tally: Tally, result: Result, sides: list[Side], number: int) -> None:
    tally.sums["stall",].add(result.unfinished)
    if len(sides) == 1:
        tally.counts["ending", (0 in result.winners, result.scores[0])] += 1
    if result.unfinished:
        tally.note(("stall",), Moment(number))
        return
    winners = set(result.winners)
    tally.counts["winners", len(winners)] += 1
    tally.note(("winners", len(winners)), Moment(number))
    tally.sums["win",].add(len(winners) / len(result.scores))
    tally.sums["someone wins",].add(bool(winners))
    wins, scores = _won(result, sides), [fmean([result.scores[seat] for seat in side]) for side in sides]
    tally.sums["score",].add(fmean(scores))
    rivals = len(sides) - 1
    tally.counts["tie",] += bool(rivals) and all(wins) and len(set(scores)) == 1
    for side, (won, score) in enumerate(zip(wins, scores, strict=True) if rivals else ()):
        tally.sums["seat wins", side].add(won)
        tally.sums["seat edge", side].add(won - (sum(wins) - won) / rivals)
        tally.sums["seat score", side].add(score - (sum(scores) - score) / rivals)


def _count_leader(
    tally: Tally, result: Result, sides: list[Side], standings: list[list[float]], number: int
) -> None:
    """Who led alone after each sixth of the game, and whether they won."""
    wins = _won(result, sides)
    if all(wins) or not any(wins):
        return
    for sixth in range(1, 6):
        rounds = max(1, round(len(standings) * sixth / 6))
        standing = standings[rounds - 1]
        if standing.count(max(standing)) == 1:
            leader = standing.index(max(standing))
            tally.sums["leader wins", sixth].add(wins[leader])
            tally.sums["anyone wins", sixth].add(fmean(wins))
            if wins[leader]:
                moment = Moment(number, rounds * len(result.scores), sides[leader][0])
                tally.note(("leader wins", sixth), moment)


def _count_straggler(
    tally: Tally, result: Result, sides: list[Side], depth: str, fallen: _Fallen | None, number: int
) -> None:
    tally.sums["straggler", depth].add(fallen is not None)
    if fallen is not None:
        won = _won(result, sides)[fallen.side]
        tally.sums["straggler wins", depth].add(won)
        if not won:
            turn = fallen.rounds * len(result.scores)
            tally.note(("straggler", depth), Moment(number, turn, sides[fallen.side][0]))
