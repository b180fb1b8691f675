import json
import shlex
from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest import effort, plan, study
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.stats import Sums

pytestmark = pytest.mark.slow


PLANTED = Path(__file__).parent / "planted"


def test_the_command_that_a_report_prints_gives_it_again_on_any_number_of_workers(cli, tmp_path):
    flags = ["--set", "fault=easy", "--games=60", "--jobs", 2, "--json"]
    first = json.loads(cli("playtest", PLANTED, *flags, "--out", tmp_path / "a").stdout)
    assert {"kind": "too_easy", "subject": "sensible players"}.items() <= first["findings"][0].items()

    shown = cli(*shlex.split(first["command"])[1:], "--jobs", 1, cwd=tmp_path).stdout
    assert first["verdict"] in " ".join(shown.split())
    assert "Nearly everyone wins" in shown
    assert (tmp_path / "report.html").read_bytes() == Path(first["report"]).read_bytes()


def test_a_report_names_the_errata_and_options_that_it_was_made_with(cli, tmp_path):
    (tmp_path / "second thoughts.csv").write_text("name,fine\nAcorn,1\n", encoding="utf-8")
    flags = ["--errata", "second thoughts.csv", "--set", "fault=seat", "--games", 5, "--bots", "random"]
    printed = json.loads(cli("playtest", PLANTED, *flags, "--jobs", 1, "--json", cwd=tmp_path).stdout)
    assert printed["sources"] == {"errata": "second thoughts.csv"}
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(
        fact in page for fact in ("errata: second thoughts.csv", "fault = seat", "among random players")
    )


def test_a_crash_in_the_rules_gives_their_line_and_a_record(cli, tmp_path):
    done = cli("playtest", PLANTED, "--set", "fault=crash", "--jobs", 1, "--out", tmp_path, status=2)
    assert 'raise KeyError("six")' in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["crash-planted.json"]


def test_a_pilot_chooses_the_effort_and_does_not_change_the_result(planted, study_of, monkeypatch):
    monkeypatch.setattr(study, "SECONDS", 0.3)
    monkeypatch.setattr(effort, "PILOT_SECONDS", 0.01)
    told = []
    chosen = study_of(planted(), None, progress=lambda *work: told.append(work))
    assert chosen.games in effort.EFFORTS
    assert chosen.to_json() == study_of(planted(), chosen.games).to_json()
    assert told == sorted(told)
    assert told[-1][0] == told[-1][1] > 0


def test_too_little_time_for_the_other_experiments_does_not_starve_the_main_run(planted, monkeypatch):
    def timed(play, box, seed, games):
        return Tally({("seconds",): Sums(1, 0.001, 1)})

    monkeypatch.setattr(effort, "_timed", timed)
    made = plan.make_plan(planted(), Workers(), 1, None, lambda *_: None)
    assert effort.choose_effort(made, Workers(), 1, 1, 0, lambda *_: None) >= 200


@pytest.mark.parametrize("players", [1, 3])
def test_even_one_game_gives_a_report_in_strict_json(planted, study_of, players):
    described = study_of(planted("gap", players=players), 1, side=1).to_json()
    assert json.loads(json.dumps(described, allow_nan=False))["unsure"]


def test_a_game_with_no_bot_is_played_by_one_that_teaches_itself(planted, study_of, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "2")
    box = planted("toll")
    box.folder = None  # where its bots would be found
    described = study_of(box, 200, side=300).to_json()
    assert (described["bots"], described["better_than_random"]) == (["learned"], True)
    found = {each["subject"]: each for each in described["findings"]}
    assert "bot" in found["more than the least amount for “tip”"]["caveat"]


def test_a_blank_card_added_to_gold_hat_is_its_only_dead_one(study_of, monkeypatch):
    monkeypatch.setattr(
        plan.Plan, "deals", lambda _, among, games: {"main": 20, "uses": 200} if "careless" in among else {}
    )
    box = open_box("gold-hat")
    tactic = next(card for card in box.cards if card.type == "tactic")
    blank = tactic.but(name="Blank", count=6, cells={**tactic.cells, "effect": "each turn 0"})
    found = study_of(box.but(cards=[*box.cards, blank])).findings
    assert [finding.subject for finding in found if finding.kind == "dead_card"] == ["Blank"]


def test_with_no_careful_player_a_habit_that_pays_is_a_lead_and_not_a_finding(planted, study_of):
    found = study_of(planted("toll"), 30, side=250, bots="random")
    assert found.verdict.startswith("Planted could not be judged. Only random players played it.")
    assert found.having("sound") == []
    assert "the least amount for “tip”" in [verdict.subject for verdict in found.having("unchecked")]
