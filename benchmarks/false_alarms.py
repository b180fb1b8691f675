"""How often does a playtest of a fair game raise a finding?

    python benchmarks/false_alarms.py --seeds 200 --games 300

The game is the tests' planted one with no fault, in which every card is worth exactly the same.
The second figure leaves out the rule that a finding must be big, and so tests the intervals alone.
"""

import argparse
from collections import Counter
from pathlib import Path

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest.study import playtest
from cardwright.lab.stats import quick_share

FAIR = Path(__file__).parents[1] / "tests" / "lab" / "playtest" / "planted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()

    box, kinds = open_box(FAIR, given.players), Counter[str]()
    alarms = misses = 0
    with Workers(given.jobs) as workers:
        for seed in range(given.seeds):
            study = playtest(box, workers, seed, given.games).to_json()
            alarms += bool(study["findings"])
            kinds.update(finding["kind"] for finding in study["findings"])
            gaps = [(card["low"], card["high"]) for card in study["cards"]]
            gaps += [
                verdict["interval"]
                for status in ("findings", "sound", "unsure")
                for verdict in study[status]
                if verdict["kind"] == "seat_advantage"
            ]
            misses += any(not low <= 0 <= high for low, high in gaps)

    for what, count in ("A false finding", alarms), ("A seat's or card's interval without 0", misses):
        rate = quick_share(count, given.seeds)
        print(f"{what}: {count} of {given.seeds} seeds ({rate.low:.1%} to {rate.high:.1%})")
    for kind, count in kinds.most_common():
        print(f"  {kind}: {count}")


if __name__ == "__main__":
    main()
