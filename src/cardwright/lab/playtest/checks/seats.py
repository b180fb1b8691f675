"""Is one seat better than the others?"""

from collections.abc import Iterator
from typing import NamedTuple

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence, Level
from cardwright.lab.playtest.findings import NOTABLE, SERIOUS, Bar, Chart, Verdict, judged
from cardwright.lab.playtest.yardstick import Side
from cardwright.lab.stats import Estimate, difference, mean, share, turned_round

KIND = "seat_advantage"
# The gap between a seat's wins and the other seats', in even chances: 0.2 is 55% to 45% for two players.
MATTERS, GLARING = 0.2, 0.6


class _Edge(NamedTuple):
    level: Level
    seat: int  # among the sides, which are the teams if there are any
    side: Side
    wins: Estimate
    score: Estimate

    @property
    def name(self) -> str:
        return f"{'the team of ' * (len(self.side) > 1)}{words.side(self.side)}"

    @property
    def ahead(self) -> bool:
        return self.wins.value > 0

    @property
    def size(self) -> Estimate:
        return self.wins if self.ahead else turned_round(self.wins)


def check_seats(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    sides, levels = evidence.plan.sides, evidence.levels
    players = len(sides)
    if players == 1:
        return
    risk /= len(levels) * (1 if players == 2 else players) * 2  # of two seats, each mirrors the other
    edges = [
        _Edge(
            level, seat, side, difference(sums["seat edge", seat], risk), mean(sums["seat score", seat], risk)
        )
        for level in levels
        for sums in [level.tally.sums]
        for seat, side in enumerate(sides)
    ]
    found = [edge for edge in edges if judged(edge.size, MATTERS / players) == "found"]
    if found:
        worst = max(found, key=lambda edge: (edge.level.skilled, round(edge.size.value, 9), edge.ahead))
        yield _finding(worst, edges, risk, worst.size.value >= GLARING / players)
        return
    for level in [level for level in levels if level.skilled] or levels:
        widest = max((edge for edge in edges if edge.level == level), key=lambda edge: edge.size.high)
        status = judged(widest.size, MATTERS / players)
        gap = f"{words.figure(widest.size.high)} percentage points"
        summary = (
            f"The seats are fair among {level.players}: none is more than {gap} from the rest."
            if status == "sound"
            else f"Whether the seats are fair among {level.players}: one may be up to {gap} from the rest."
        )
        yield Verdict(status, KIND, level.players, summary, widest.size, "gain")


def _finding(worst: _Edge, edges: list[_Edge], risk: float, glaring: bool) -> Verdict:
    name, team = words.side(worst.side), len(worst.side) > 1
    same_seat = [edge for edge in edges if edge.seat == worst.seat]
    elsewhere = [_compared(edge, worst) for edge in same_seat if edge is not worst]
    reverses = any(reversed_there for reversed_there, _ in elsewhere)
    summary = (
        f"Among {worst.level.players}, {worst.name} wins {'more' if worst.ahead else 'less'} often than the "
        f"other {'side' if team else 'seats'}, by {words.points(worst.size)}."
    )
    rows = [
        Bar(words.side(edge.side), wins, edge.seat == worst.seat, words.opening(edge.level.players))
        for edge in edges
        for wins in [share(edge.level.tally.sums["seat wins", edge.seat], risk)]
    ]
    return Verdict(
        "found",
        KIND,
        name,
        " ".join([summary, *(sentence for _, sentence in elsewhere)]),
        worst.size,
        "gain",
        SERIOUS if glaring and not reverses else NOTABLE,
        "The best seat depends on skill: take turns to go first"
        if reverses
        else f"{words.opening(worst.name)} has {'an edge' if worst.ahead else 'it harder'}: even it up",
        "A bonus for one seat would help at one level of skill and hurt at another. Have everyone "
        "go first equally often."
        if reverses
        else "Give the weaker seats a small head start, or play until everyone has gone first equally often.",
        Chart("Games won from each seat. Player 1 goes first.", rows),
        details={"seat": worst.side[0], "reverses": reverses, "ahead": worst.ahead},
    )


def _compared(edge: _Edge, worst: _Edge) -> tuple[bool, str]:
    """Whether the advantage reverses at this other level of skill, and a sentence about it."""
    wins, score = (each if worst.ahead else turned_round(each) for each in (edge.wins, edge.score))
    among, name = f"among {edge.level.players}", edge.name
    less = "less" if worst.ahead else "more"
    if wins.high < 0:
        return True, f"It reverses {among}: {name} wins {less} often, by {words.points(turned_round(wins))}."
    if score.high < 0:
        gap = f"{-score.value:.2f} a game ({-score.high:.2f} to {-score.low:.2f})"
        return True, f"In score it reverses {among}: {name} scores {less} than the others, by {gap}."
    if wins.low > 0:
        return False, f"{words.opening(among)} the gap is {words.points(wins)}."
    return False, f"{words.opening(among)} no gap shows ({words.span(edge.wins, signed=True)})."
