"""Simulation speed beside OpenSpiel and RLCard, in one run: python benchmarks/simulation.py

Rates are a CPU second on one core. Both sides count only questions with more than one answer.
The contestants take many short turns and each keeps its median, so that a busy moment counts
against nobody. The peers come with `pip install ".[bench]"`.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from rlcard.games.uno.game import UnoGame

from cardwright import compiled, open_box
from cardwright.bots.seated import Seated
from cardwright.library.roster import make_bot

CHECKOUT = Path(__file__).resolve().parent.parent
EIGHTS = CHECKOUT / "examples" / "crazy_eights"
SIMULATIONS = 400  # for each of the peer's decisions, as for ours
RUNS = 3  # of each whole command
DEAL_AND_PASS = 1 + 52 + 12  # the moves of hearts before its first trick


def rate(work, seconds):
    """`work` does a little, and returns how much."""
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def ours(game, bot):
    box = open_box(game, 5)
    seated = Seated(box, [make_bot(box, bot) for _ in range(5)])
    numbers = iter(range(10**9))

    def work():
        before = seated.decisions
        for _ in range(10):
            seated.play(1, next(numbers))
        return seated.decisions - before

    return work


def our_search():
    box = open_box("gold-hat", 5)
    search = make_bot(box, "search")
    seated = Seated(box, [search, *(make_bot(box, "sensible") for _ in range(4))])
    numbers = iter(range(10**9))

    def work():
        before = search.simulations
        seated.play(1, next(numbers))
        return search.simulations - before

    return work


def openspiel_loop():
    """As tight as Python allows. It treats deals as uniform, which in this game they are."""
    game, draw = pyspiel.load_game("crazy_eights"), random.Random(1).random

    def work():
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            legal = state.legal_actions()
            decisions += len(legal) > 1 and not state.is_chance_node()
            state.apply_action(legal[int(draw() * len(legal))])
        return decisions

    return work


def openspiel_evaluate_bots():
    """Its loop is in C++, so decisions are counted as games times the mean of the same random play."""
    game, counting = pyspiel.load_game("crazy_eights"), openspiel_loop()
    each = sum(counting() for _ in range(2000)) / 2000
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(5)]
    seeds = iter(range(10**9))

    def work():
        pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return each

    return work


def rlcard_uno():
    game, choose = UnoGame(), random.Random(1).choice
    game.np_random.seed(1)

    def work():
        state, _ = game.init_game()
        decisions = 0
        while not game.is_over():
            decisions += len(set(state["legal_actions"])) > 1
            state, _ = game.step(choose(state["legal_actions"]))
        return decisions

    return work


def openspiel_search(in_python):
    """Hearts, from positions spread over the tricks. Its resampling breaks while cards are being passed."""
    game, luck = pyspiel.load_game("hearts"), random.Random(1)
    state, positions = game.new_initial_state(), []
    while not state.is_terminal():
        if len(state.history()) >= DEAL_AND_PASS and len(state.legal_actions()) > 1:
            positions.append(state.clone())
        state.apply_action(luck.choice(state.legal_actions()))
    if in_python:
        rollouts = mcts.RandomRolloutEvaluator(1, np.random.RandomState(1))
        bot = ismcts.ISMCTSBot(game, rollouts, 2.0, SIMULATIONS)
    else:
        bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS)

    def work():
        return sum(SIMULATIONS for position in positions[3::7] if bot.step(position) is not None)

    return work


def pure_eights(seconds):
    command = [sys.executable, __file__, "--only-eights", "--seconds", str(seconds)]
    return float(subprocess.check_output(command, env={**os.environ, "CARDWRIGHT_PURE": "1"}))


def wall_time(*commands):
    """Of these commands, all run at once."""
    start = time.perf_counter()
    running = [
        subprocess.Popen(each, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for each in commands
    ]
    if {process.wait() for process in running} != {0}:
        sys.exit(f"This failed: {commands}")
    return time.perf_counter() - start


def measure(seconds, rounds):
    contestants = {
        "Gold Hat, random": ours("gold-hat", "random"),
        "Gold Hat, sensible": ours("gold-hat", "sensible"),
        "our Crazy Eights": ours(EIGHTS, "random"),
        "OpenSpiel crazy_eights, Python loop": openspiel_loop(),
        "OpenSpiel crazy_eights, evaluate_bots": openspiel_evaluate_bots(),
        "RLCard UNO": rlcard_uno(),
        "search": our_search(),
        "OpenSpiel ISMCTS, Python": openspiel_search(in_python=True),
        "OpenSpiel ISMCTS, C++": openspiel_search(in_python=False),
    }
    tries = [{name: rate(work, seconds) for name, work in contestants.items()} for _ in range(rounds)]
    rates = {name: median(each[name] for each in tries) for name in contestants}
    rates["our Crazy Eights, pure engine"] = median(pure_eights(seconds) for _ in range(RUNS))

    cardwright = [sys.executable, "-m", "cardwright"]
    games = round(rates["Gold Hat, random"] / 8)  # about fifteen seconds' work

    def simulate(games, jobs):
        flags = f"--players 5 --bots random --games {games} --jobs {jobs}"
        return [*cardwright, "simulate", "gold-hat", *flags.split()]

    starts = {
        "import typer": [[sys.executable, "-c", "import typer"]],
        "--help": [[*cardwright, "--help"]],
        "./run games": [[str(CHECKOUT / "run"), "games"]],
    }
    runs = {
        "--jobs 1": [simulate(games, 1)],
        "--jobs 2": [simulate(games, 2)],
        "two separate halves": [simulate(games // 2, 1)] * 2,  # the most that this machine's cores can give
    }
    times = {}
    for commands, turns in ((starts, 3 * RUNS), (runs, RUNS)):
        tries = [{name: wall_time(*each) for name, each in commands.items()} for _ in range(turns)]
        times |= {name: median(each[name] for each in tries) for name in commands}
    return rates, times


# What is divided by what, and the target for the ratio.
RATIOS = [
    ("Gold Hat, random", "OpenSpiel crazy_eights, Python loop", "at least 1.5"),
    ("Gold Hat, random", "OpenSpiel crazy_eights, evaluate_bots", ""),
    ("Gold Hat, sensible", "Gold Hat, random", "at least 0.33"),
    ("our Crazy Eights", "RLCard UNO", "at least 1"),
    ("our Crazy Eights", "OpenSpiel crazy_eights, Python loop", ""),
    ("our Crazy Eights, pure engine", "OpenSpiel crazy_eights, Python loop", ""),
    ("search", "OpenSpiel ISMCTS, Python", "at least 5"),
    ("search", "OpenSpiel ISMCTS, C++", ""),
    ("--jobs 1", "--jobs 2", "at least 1.8"),
    ("--jobs 1", "two separate halves", ""),
    ("--help", "import typer", "under 5"),
    ("./run games", "import typer", "under 5"),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each contestant in each round")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only-eights", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only_eights:
        print(rate(ours(EIGHTS, "random"), arguments.seconds))
        return
    rates, times = measure(arguments.seconds, arguments.rounds)
    figures = {**rates, **times}
    ratios = {f"{top} / {bottom}": (figures[top] / figures[bottom], aim) for top, bottom, aim in RATIOS}
    if arguments.json:
        ratio_values = {name: ratio for name, (ratio, _) in ratios.items()}
        print(
            json.dumps(
                {"compiled": compiled.in_use(), "rates": rates, "seconds": times, "ratios": ratio_values}
            )
        )
        return
    print(f"The engine is {'compiled' if compiled.in_use() else 'pure Python'}.\n")
    for name, value in rates.items():
        print(f"{name:72}{value:12,.0f} a second")
    for name, value in times.items():
        print(f"{name:72}{value:12.3f} s")
    print()
    for name, (ratio, aim) in ratios.items():
        print(f"{name:72}{ratio:12.2f} {aim}")


if __name__ == "__main__":
    main()
