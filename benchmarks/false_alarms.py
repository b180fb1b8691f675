"""How often does a playtest of a fair game raise a finding?

    python benchmarks/false_alarms.py --seeds 40 --games 1000
    python benchmarks/false_alarms.py planted --bots sensible

In each game the seats are alike, and no card is worth more than another that costs as much.
The second figure leaves out the rule that a finding must be big, and so tests the intervals alone.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest.study import playtest
from cardwright.lab.stats import quick_share

TESTS = Path(__file__).parents[1] / "tests" / "lab" / "playtest"
FAIR = {
    "bazaar": TESTS / "games" / "bazaar",  # cards are bought
    "picnic": TESTS / "games" / "picnic",  # drafted
    "relay": TESTS / "games" / "relay",  # played, by partners against the game
    "planted": TESTS / "planted",  # dealt
}


def misses(report: dict[str, Any]) -> bool:
    """Whether any seat's or card's interval leaves out the truth, which is 0."""
    gaps = [(card["low"], card["high"]) for card in report["cards"]]
    gaps += [
        verdict["interval"]
        for status in ("findings", "sound", "unsure")
        for verdict in report[status]
        if verdict["kind"] == "seat_advantage"
    ]
    return any(not low <= 0 <= high for low, high in gaps)


def show(name: str, reports: list[dict[str, Any]]) -> None:
    print(name)
    for what, count in {
        "A false finding": sum(bool(report["findings"]) for report in reports),
        "A seat's or card's interval without 0": sum(map(misses, reports)),
        "Players shown to beat random ones": sum(report["better_than_random"] for report in reports),
    }.items():
        rate = quick_share(count, len(reports))
        print(f"  {what}: {count} of {len(reports)} seeds ({rate.low:.1%} to {rate.high:.1%})", flush=True)
    found = Counter(f"{each['kind']}, {each['subject']}" for report in reports for each in report["findings"])
    for finding, count in found.most_common():
        print(f"  {finding}: {count}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(FAIR), metavar="GAME", help=", ".join(FAIR))
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--bots", default="learned")
    parser.add_argument("--players", type=int)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()

    every = []
    with Workers(given.jobs) as workers:
        for name in given.names:
            box = open_box(FAIR[name], given.players)
            reports = [
                playtest(box, workers, seed, given.games, given.bots).to_json() for seed in range(given.seeds)
            ]
            show(name, reports)
            every += reports
    show("In all", every)


if __name__ == "__main__":
    main()
