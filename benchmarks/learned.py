"""How strong and how quick `learned` is, and what its training costs. See docs/benchmarks.md."""

import argparse
import os
import resource
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from cardwright import open_box
from cardwright.bots.seated import Seated
from cardwright.lab.stats import Sums, mean, share
from cardwright.library.folders import shipped
from cardwright.library.policies import policy_for
from cardwright.library.roster import bots_of, make_bot

PROOF = Path(__file__).parents[1] / "tests" / "proof"
GAMES = {
    "gold-hat": ("gold-hat", 5),
    "barony": (PROOF / "workarounds" / "barony", 2),
    **{folder.name: (folder, None) for folder in sorted((PROOF / "games").iterdir())},
    **{name: (name, None) for name in shipped()},
}
RISK = 0.05


def contest(box, ours, theirs, games):
    """One side's wins and scores. The side moves round the table from game to game."""
    seated, wins, scores = Seated(box, [ours, theirs]), 0, Sums()
    for game in range(games):
        seat = game % box.players
        seated.bots = [ours if other in seated.table.team(seat) else theirs for other in range(box.players)]
        result = seated.play(1, game)
        wins += seat in result.winners
        scores.add(result.scores[seat])
    won, score = share(Sums.of(wins, games), RISK), mean(scores, RISK)
    return (
        f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%}), "
        f"score {score.value:.1f} ({score.low:.1f} to {score.high:.1f})"
    )


def decisions_a_second(seated, seconds):
    before, started = seated.decisions, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        seated.play(2, seated.decisions)
    return (seated.decisions - before) / spent


def measure(name, budget, games):
    box = open_box(*GAMES[name])
    started = time.process_time()
    policy = policy_for(box, budget=budget)
    spent, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name}: {policy.games:,} games in {spent:.0f} CPU seconds; {peak:.0f} MB at most, so far")
    learned, random = make_bot(box, "learned", policy), make_bot(box, "random")
    print("  random  against random  ", contest(box, random, random, games))
    for rival in ("random", "sensible"):
        if rival in bots_of(box):
            print(f"  learned against {rival:8}", contest(box, learned, make_bot(box, rival), games))
    tables = [Seated(box, [bot] * box.players) for bot in (learned, random)]
    rates = [[decisions_a_second(table, 0.2) for table in tables] for _ in range(5)]
    ratio = median(ours / theirs for ours, theirs in rates)
    print(f"  {median(ours for ours, _ in rates):,.0f} decisions a second, {ratio:.2f} of random", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=int, help="of each training, if not the usual")
    parser.add_argument("--games", type=int, default=2000, help="in each contest")
    parser.add_argument("--cache", help="a folder to keep the policies in, and to take them from")
    parser.add_argument("names", nargs="*", default=list(GAMES))
    given = parser.parse_args()
    with TemporaryDirectory() as empty:
        os.environ["CARDWRIGHT_DATA"] = given.cache or empty
        for name in given.names:
            measure(name, given.budget, given.games)


if __name__ == "__main__":
    main()
