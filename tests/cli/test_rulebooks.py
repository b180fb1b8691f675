"""Commands, workers and adapters, given a rulebook."""

import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import open_box
from tests.library.workbench import LOOP, answer, bench, edit, line_of, market, run, write  # noqa: F401
from tests.terminal import refused

pytestmark = pytest.mark.slow


def test_check_lists_every_mistake_at_once(cli):
    folder = market()
    edit(folder / "rules.txt", "draw 1 card", "drew 1 card")
    edit(folder / "cards.csv", "gain 2 Coins", "gain 2 Coints")
    told = cli("check", "market", status=2).stderr
    assert f"rules.txt, line {line_of(folder / 'rules.txt', 'drew')}" in told
    assert 'Row 3 (Cheese), column "Does"' in told


def test_check_lists_each_disclosure_with_its_line():
    rules = market() / "rules.txt"
    edit(rules, "if the Stall holds Goose", "if your Hand holds Goose")
    told = run("check", "market", "--games", "3")
    assert told.startswith("Market Day passed.")
    assert f"rules.txt, line {line_of(rules, 'holds Goose')}" in told


def test_check_says_in_a_rulebooks_terms_that_a_game_never_ends():
    rules = market() / "rules.txt"
    edit(rules, "the Deck is empty or a player's Coins is at least Goal", "Goal is 1000")
    edit(rules, "that card to the Stall", "that card to the Deck")
    told = run("check", "market", "--games", "1", status=1)
    assert "it never ends" in told
    assert "`" not in told


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "play --skip 99",
        "simulate --games 4 --jobs 1",
        "simulate --games 4000 --jobs 2",
        "odds",
        "playtest --jobs 1",
        "compare --with-set goal=3 --games 4 --jobs 1",
    ],
)
def test_a_fault_in_play_names_the_line_and_gives_a_record_that_needs_no_folder(cli, command):
    folder = market(endless=True)
    line = f"rules.txt, line {line_of(folder / 'rules.txt', LOOP)}:\n    {LOOP}"
    verb, *flags = command.split()
    done = cli(verb, "market", *flags, status=1 if verb == "check" else 2)
    assert line in done.stdout + done.stderr
    record = re.search(r"replay (\S+\.json)$", done.stdout + done.stderr, re.MULTILINE)[1]
    shutil.rmtree(folder)
    assert line in cli("replay", record, status=2).stderr


def test_a_fault_in_a_does_cell_names_its_row():
    write(market() / "cards.csv", f'Name,Count,Does\nGoose,12,"{LOOP}"\n')
    failure = answer("check", "market", status=1)["failure"]
    assert (failure["file"], failure["line"]) == ("cards", 2)
    with refused(r'Row 2 \(Goose\), column "Does"'):
        run("replay", failure["record"])


def test_a_bot_beside_a_rulebook_is_checked_and_blamed():
    bot = "from cardwright import Bot\nclass Clumsy(Bot):\n    name = 'clumsy'\n"
    write(market() / "bots.py", bot + "    def choose(self, view, moves, luck):\n        return moves[99]\n")
    failure = answer("check", "market", "--games", "1", status=1)["failure"]
    assert (failure["kind"], Path(failure["file"]).name, failure["line"]) == ("bot", "bots.py", 5)


def test_workers_play_the_same_games():
    market()
    one, two = (answer("simulate", "market", "--games", "4000", "--seed", "1", "--jobs", n) for n in "12")
    assert one["mean_scores"] == two["mean_scores"]


def test_the_adapters_pickles_open_in_another_process_once_the_folder_is_gone():
    from cardwright.adapters.openspiel import game
    from cardwright.adapters.pettingzoo import env

    folder = market()
    zoo, state = env("market"), game(open_box("market")).new_initial_state()
    zoo.reset(seed=1)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    Path("both.pickle").write_bytes(pickle.dumps((zoo, state)))
    shutil.rmtree(folder)
    program = "import pickle; z, s = pickle.load(open('both.pickle', 'rb')); print(z.last()[4], s)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == f"{zoo.last()[4]} {state}\n"


def test_printing_gives_cards_that_say_what_they_do_and_a_rules_sheet():
    import pypdfium2

    market()
    run("print", "market/rules.txt")
    cards, rules = (
        " ".join(
            page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(f"printed/{name}.pdf")
        )
        for name in ("cards", "rules")
    )
    assert cards.lower().count("gain 3 coins") == 2
    assert "does" not in cards.lower()
    assert "On your turn" in rules and "Sell a card from your Hand" in rules
