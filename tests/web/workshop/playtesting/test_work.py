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
from tests.web.workshop.playtesting.games import MARKET, RACE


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
    monkeypatch.setattr("cardwright.lab.playtest.study.choose_effort", lambda *_: 60)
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
    assert run(tmp_path, RACE, **result["again"]) == result
    assert budgets == [1, 5]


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
