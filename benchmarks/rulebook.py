"""How fast a rulebook plays and is checked: python benchmarks/rulebook.py

Play is measured as in simulation.py, beside OpenSpiel in the same run. All times are CPU times.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from simulation import EIGHTS, openspiel_evaluate_bots, openspiel_loop, ours, rate

from cardwright import Card, compiled, open_box
from cardwright.library.folders import BUILT_IN
from cardwright.rulebook.checker.rules import check

ACTION = """
To brew number{n} with a card
  pay its Cost in Sap
  for each Creature in your Garden whose Power is more than {n}
    if its Wounds is 0 and your Pride is at least {n}, draw 1 card
    otherwise each rival loses Pride equal to its Power
"""


def duel_of(lines, size):
    """Hedge Wizards with more actions and more cards, no two of which do the same."""
    box = open_box("hedge-wizards")
    text, doing = box.rules.rulebook, box.cards
    for number in range((lines - text.count("\n")) // ACTION.count("\n") + 1):
        text += ACTION.format(n=number)
    cards = [
        Card(f"{model.name} {row}", type=model.type, row=row, cells={**model.cells, "does": does})
        for row in range(size)
        if (model := doing[row % len(doing)]) and (does := f"gain {row} Sap; {model.cells['does']}")
    ]
    return text, cards


def checking(lines, size):
    """At first, and then after edits that move every line and add a name."""
    (text, cards), times = duel_of(lines, size), []
    for edit in range(6):
        start = time.process_time()
        check("\n" * edit + f"{text}\nEdit{edit} means 1", cards).report.raise_any()
        times.append(time.process_time() - start)
    return times[0], median(times[1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each contestant in each round")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only-ours", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = ours(shutil.copytree(BUILT_IN / "eights", Path(folder) / "my_eights"), "random")
    if arguments.only_ours:
        print(median(rate(copy, arguments.seconds) for _ in range(3)))
        return
    contestants = {
        "a user's copy of eights": copy,
        "OpenSpiel crazy_eights, Python loop": openspiel_loop(),
        "OpenSpiel crazy_eights, evaluate_bots": openspiel_evaluate_bots(),
        "the same game as a user's Python": ours(EIGHTS, "random"),
    }
    tries = [
        {name: rate(work, arguments.seconds) for name, work in contestants.items()}
        for _ in range(arguments.rounds)
    ]
    rates = {name: median(each[name] for each in tries) for name in contestants}
    command = [sys.executable, __file__, "--only-ours", "--seconds", str(arguments.seconds)]
    rates["eights on the pure Python engine"] = float(
        subprocess.check_output(command, env={**os.environ, "CARDWRIGHT_PURE": "1"})
    )
    print(f"The engine is {'compiled' if compiled.in_use() else 'pure Python'}.\n")
    first, loop = list(rates.values())[:2]
    for name, value in rates.items():
        print(f"{name:40}{value:10,.0f} a second{value / loop:7.2f} of the loop; eights {first / value:.2f}")
    print()
    for lines, size in ((200, 500), (2000, 5000)):
        print(
            "Checking {} lines and {} cards: {:.3f} s at first, then {:.3f} s".format(
                lines, size, *checking(lines, size)
            )
        )


if __name__ == "__main__":
    main()
