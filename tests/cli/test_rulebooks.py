"""Commands, workers and adapters, given a rulebook."""

import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.table import Table
from cardwright.lab.cells import numbers_in, with_number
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
    assert f"rules.txt, line {line_of(rules, 'holds Goose')}: if your Hand holds Goose, gain" in told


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
        "compare --with-set goal=3 --games 40 --jobs 1",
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


def test_a_fault_in_a_does_cell_names_its_row(cli):
    write(market() / "cards.csv", f'Name,Count,Does\nGoose,12,"{LOOP}"\n')
    failure = answer("check", "market", status=1)["failure"]
    assert (failure["file"], failure["line"]) == ("cards", 2)
    assert 'Row 2 (Goose), column "Does"' in cli("replay", failure["record"], status=2).stderr


def test_a_bot_beside_a_rulebook_is_checked_and_blamed():
    bot = "from cardwright import Bot\nclass Clumsy(Bot):\n    name = 'clumsy'\n"
    write(market() / "bots.py", bot + "    def choose(self, view, moves, luck):\n        return moves[99]\n")
    failure = answer("check", "market", "--games", "1", status=1)["failure"]
    assert (failure["kind"], Path(failure["file"]).name, failure["line"]) == ("bot", "bots.py", 5)


def test_cards_shows_what_a_rulebooks_cards_will_say():
    market()
    told = run("cards", "market")
    assert re.search(r"Does +what it does", told) and re.search(r"Goose +Gain 3 Coins\.", told)
    assert answer("cards", "market/cards.csv")["cards"][0]["figures"] == {"Size": "1"}


def test_an_option_may_be_typed_as_the_rulebook_spells_it():
    assert open_box("eights", options={"Most draws": 2}).options["most_draws"] == 2


def test_a_mistake_in_errata_is_not_blamed_on_the_card_list():
    market()
    with refused(r"(?s)Row 2 \(Goose\).*that errata.csv changes goes by its row there"):
        open_box("market", errata=write("errata.csv", "name,does\nGoose,gain 2 Coints\n"))


def test_the_terminal_tells_the_game_in_sentences_and_takes_it_up_without_the_folder(cli):
    rules = market() / "rules.txt"
    edit(rules, "  Coins, starting", "  Busy, yes or no\n  Sales, not shown\n  Coins, starting")
    edit(rules, "  draw 1 card\n", "  draw 1 card\n  you are Busy\n  add 1 to your Sales\n")
    edit(rules, "that card does\n", "that card does\n    Retire, if your Coins is 99: end the game\n")
    told = cli(
        "play", "market", "--seed", 1, "--bots", "random", "--record", "game.json", input="1\nq\n"
    ).stdout
    assert "\nSell a card.\n" in told and "  You sold Turnip.\n  You gained 1 Coin" in told
    assert "Busy · Coins 1" in told and "Sales" not in told
    shutil.rmtree(rules.parent)
    assert " won " in cli("play", "market", "--from", "game.json", "--bots", "random", input="1\n" * 9).stdout


def test_labels_say_where_a_card_lies_only_if_it_has_a_twin_and_teams_go_by_letter():
    def labels(game):
        live, found = LiveGame(open_box(game), [], Seeded(1)), set()
        while live.questions and len(live.steps) < 150:
            question = live.questions[0]
            asked = picture(live.table, question.seat, live.questions, "ABCD")["question"]
            found |= {move["label"] for move in asked["moves"]}
            live.answer(question.seat, question.moves[0].name)
        return "\n".join(found)

    assert re.search(r"(?m)^Move \w+ of \w+ to Column \d$", patience := labels("klondike"))
    assert " at " not in patience
    assert re.search(r"(?m)^Cast [\w ]+ on [\w ]+ \((your|\w's) Garden \d\)$", labels("hedge-wizards"))
    assert "Team B Points" in [counter.name for counter in Table(open_box("spades")).all_counters]


def test_exact_odds_agree_with_a_simulation():
    market()
    flags = "market", "--players", "2", "--set", "goal=3", "--bots", "random"
    exact, played = answer("odds", *flags), answer("simulate", *flags, "--games", "2000", "--seed", "1")
    assert played["mean_scores"] == pytest.approx(exact["mean_scores"], abs=0.15)


def test_tune_finds_the_number_in_a_does_cell_that_meets_a_goal():
    write(market() / "cards.csv", "Name,Count,Does\nHen,30,gain 1 Coins\n")
    edit(Path("market/rules.txt"), "  if the Stall holds Goose, gain 1 Coins\n", "")
    goal = "--goal", "mean_turns=4", "--games", "20", "--bots", "random", "--jobs", "1"
    assert "Change does:Hen from 1 to 3." in run("tune", "market", "--vary", "does:Hen=1..6", *goal)


def test_a_changed_number_changes_what_the_card_says():
    market()
    goose = open_box("market").card("Goose")
    assert with_number(goose, numbers_in(goose, "does")[0], 5).text == "Gain 5 Coins."


def test_workers_play_the_same_games():
    market()
    one, two = (answer("simulate", "market", "--games", "4000", "--seed", "1", "--jobs", n) for n in "12")
    assert one["mean_scores"] == two["mean_scores"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_rulebook_passes_both_adapters_suites():
    import pyspiel
    from pettingzoo.test import api_test

    from cardwright.adapters.openspiel import game
    from cardwright.adapters.pettingzoo import env

    folder = market()
    api_test(env(folder), num_cycles=30)
    pyspiel.random_sim_test(game(folder), num_sims=3, serialize=True, verbose=False)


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
