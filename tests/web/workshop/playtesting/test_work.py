"""Playtests and comparisons, as their worker runs them."""

import pytest

from cardwright import open_box
from cardwright.bots.learned import training
from cardwright.lab.batches import Workers
from cardwright.lab.playtest.lineups import Lineup, LineupDriver
from cardwright.lab.playtest.plan import make_plan
from cardwright.library.policies import policy_for
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.playtesting import work
from cardwright.web.workshop.playtesting.tasks import Playtesting
from tests.web.workshop.playtesting.games import BRIEF, CARDS, MARKET, RACE, RULES


@pytest.fixture
def budgets(monkeypatch, tmp_path):
    """Of each training that takes place. The usual one is 5, and all is done in this process."""
    given, train, policies = [], training.train, []

    def counting(box, seed, budget, *how):
        given.append(budget)
        policies[:] = policies or [train(box, seed, 1, *how)]  # once is enough: it plays with any options
        return policies[0]

    monkeypatch.setenv("CARDWRIGHT_TRAINING", "5")
    monkeypatch.setattr("cardwright.library.policies.data_folder", lambda: tmp_path)
    monkeypatch.setattr(work, "Workers", lambda _, crashes: Workers(crashes=crashes))
    monkeypatch.setattr(training, "train", counting)
    return given


def written(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def run(tmp_path, game, before=None, /, **task):
    against = before and written(tmp_path / "before", before)
    files = JobFiles(written(tmp_path / "out", {}), tmp_path, {}, written(tmp_path / "game", game), against)
    runner = work.run_playtest if task["kind"] == "playtest" else work.run_comparison
    return runner(Playtesting(**task), files, lambda *_: None)


@pytest.mark.slow
def test_a_quick_playtest_trains_briefly_proves_little_and_can_be_repeated(tmp_path, budgets, monkeypatch):
    monkeypatch.setattr("cardwright.lab.playtest.study.choose_effort", lambda *_: 200)
    monkeypatch.setattr("cardwright.lab.playtest.plan.SPARE_STEPS", 1_000)
    result = run(tmp_path, RACE, kind="playtest", effort="quick", seed=1)
    assert budgets == [1]
    assert result["coverage"].startswith("Its players had only a short training.")
    assert result["unproven"]
    assert {each.partition(":")[0] for each in result["sound"]} <= {
        "Skill counts",
        "Winning is not too hard",
        "All 3 cards that players choose are alive",
    }
    page = (tmp_path / "out" / result["report"]).read_text(encoding="utf-8")
    assert "short training" in page
    assert "Looked fine, but not proved" in page

    policy_for(open_box(tmp_path / "game"))
    fixed = run(tmp_path, RACE, **result["again"] | {"fixes": True})
    same = ("verdict", "sound", "unproven", "unsure")
    assert [fixed[part] for part in same] == [result[part] for part in same]
    assert budgets == [1, 5, 1]
    offered = [fix for finding in fixed["findings"] for fix in finding["fixes"] if fix["change"]]
    assert {fix["confirmed"] for fix in offered} == {False}


@pytest.mark.slow
def test_a_quick_comparison_uses_full_training_only_if_both_sides_have_had_it(tmp_path, budgets, monkeypatch):
    monkeypatch.setitem(work.DEALS, "quick", 40)
    task = {"kind": "compare", "effort": "quick", "bots": "learned", "options": {"goal": 3}}
    box = open_box(written(tmp_path / "game", MARKET))
    policy_for(box)
    assert run(tmp_path, MARKET, **task)["again"]["short_training"]
    policy_for(box.but(options={"goal": 3}))
    assert not run(tmp_path, MARKET, **task)["again"]["short_training"]
    assert budgets == [5, 1, 1, 5]


def test_neither_random_players_nor_the_searchers_beside_them_are_trained(tmp_path, budgets):
    box = open_box(written(tmp_path / "game", RACE))
    searchers = make_plan(box, Workers(), 1, "random", lambda *_: None).opening()["searching"].lineup
    assert searchers == Lineup(("search:24",))
    assert LineupDriver(box, searchers).run(1, 0).winners
    assert budgets == []


def compared(tmp_path, game, before=None, **task):
    return run(tmp_path, game, before, kind="compare", **BRIEF | {"games": 80} | task)


def test_what_the_form_sets_is_not_put_down_to_a_version(tmp_path, budgets):
    edited = {
        "rules.txt": RULES.replace("usually 2, from", "usually 3, from"),
        "cards.csv": CARDS + "Fox,1,\n",
    }
    result = compared(tmp_path, edited, MARKET, options={"goal": 5}, players=3, players_before=2)
    assert result["edits"] == ["other rules", "goal 3, not 2", "changes to Fox"]
    assert result["settings"] == ["3 players, not 2", "goal 5, not 3"]
    assert result["cards"] == ["Fox"]


def test_a_teams_win_rate_comes_first_and_once(tmp_path, budgets):
    rules = RULES.replace("The table has", "Players form 1 team\nThe table has\n  Takings")
    rules = rules.replace("gain 1 Coin", "add 1 to the Takings").partition("The game ends")[0]
    rules += "The game ends when the Takings is Goal or more\n  everyone wins\n"
    rules += "The game ends after 4 turns\n  everyone loses\n"
    result = compared(tmp_path, MARKET | {"rules.txt": rules}, options={"goal": 4}, players=3)
    assert [row["label"] for row in result["rows"]] == ["The team wins", "Turns in a game"]
    assert result["summary"] == "2 differences are too big to be luck."


def test_partners_share_a_row_and_rivals_do_not(tmp_path, budgets):
    def labels(rules):
        result = compared(tmp_path, RACE | {"rules.txt": rules}, options={"goal": 4}, players=4)
        return [row["label"] for row in result["rows"] if row["label"].startswith("Seat") and row["share"]]

    assert labels(RACE["rules.txt"]) == [f"Seat {seat} wins" for seat in (1, 2, 3, 4)]
    paired = RACE["rules.txt"].replace("The table has", "Players form 2 teams\nThe table has")
    assert labels(paired) == ["Seats 1 and 3 each win", "Seats 2 and 4 each win"]
