"""A project's jobs and stored reports, on a real server."""

import json

import pytest

from cardwright.library.projects.project import Project
from cardwright.web.workshop.playtesting import reports
from tests.web.workshop.designer import Designer, picture
from tests.web.workshop.playtesting.games import BRIEF, CARDS, MARKET, RULES, SAMPLE, ended, start


@pytest.mark.slow
def test_a_comparison_plays_both_versions_as_they_were_and_is_stored_out_of_the_studios_sight(owner, server):
    project = owner.start(files=MARKET)
    first = project.keep()
    project.write("rules.txt", RULES.replace("Goal, usually 2", "Goal, usually 4"))
    project.write("cards.csv", CARDS.replace("gain 9", "gain 3"))
    job = start(project, kind="compare", against=first, players=4, players_before=2, **BRIEF)
    project.write("rules.txt", "Broken while it runs, for 2 players\nOn your turn\n  dance\n")

    keyless, path = Designer(server), f"api/projects/{project.id}/jobs"
    assert job["id"] not in keyless.ask("GET").text
    assert {keyless.ask(how, f"/jobs/{job['id']}").status_code for how in ("GET", "DELETE")} == {404}
    assert {server.get(path + rest).status_code for rest in ("", f"/{job['id']}", f"/{job['id']}/a")} == {403}

    job = ended(project, job)
    result = project.get(f"test/reports/{job['report']}")
    assert result["changes"] == ["other rules", "4 players, not 2", "goal 4, not 2", "changes to Goose"]
    wins = result["rows"][0]
    assert (wins["first"]["value"], wins["second"]["value"], wins["clear"]) == (1, 0, True)
    [stored] = project.get("test/reports")["reports"]
    assert (stored["kind"], stored["title"]) == ("compare", f"Comparison with version {first}")
    assert (stored["version"], stored["changed"]) == (first + 1, ["rules"])
    assert "problem" in project.get("test/choices")
    assert project.get(f"test/choices/{first}")["game"]["options"][0]["default"] == 2


def test_a_job_that_names_no_such_version_or_another_game_is_refused_at_once(owner):
    project = owner.start(files=MARKET)
    refusals = [
        project.ask("POST", "jobs", json={"kind": "compare", **how})
        for how in ({"against": 99}, {"game": "hearts"})
    ]
    assert [each.json()["error"][:23] for each in refusals] == [
        "There is no version 99.",
        "A project's job is abou",
    ]
    assert project.get("jobs") == {"jobs": []}


@pytest.fixture
def project(tmp_path):
    for name, text in MARKET.items():
        (tmp_path / name).write_text(text)
    return Project("market", tmp_path)


def store(project, version):
    (out := project.folder / ".out").mkdir(exist_ok=True)
    return reports.store(project, version, "playtest", out, json.loads(SAMPLE.read_bytes()))


def test_a_report_says_what_has_changed_since_but_not_how_the_cards_look(project):
    def changed():
        return reports.listed(project)[0]["changed"]

    id = store(project, project.keep())["report"]
    assert reports.result_of(project, id)["findings"][0]["fixes"][0]["change"]["option"] == "goal"
    project.add_file("art/goose.png", picture(8))
    project.save("look.toml", "version = 1", "")
    assert changed() == []
    (project.folder / "cards.csv").write_text(CARDS + "Fox,1,\n")
    assert changed() == ["cards"]
    (project.folder / "cards.csv").write_text(CARDS)
    assert changed() == []


def test_a_report_is_not_filed_with_another_project_that_has_taken_its_name(project):
    version = project.keep()
    project.history.file.unlink()
    project.keep()
    assert store(project, version) == {"unstored": "Its project has been deleted."}
    assert reports.listed(project) == []
