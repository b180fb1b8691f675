"""The routes and the worker processes, on a real server."""

import io
import zipfile
from urllib.parse import quote

import psutil
import pytest
from PIL import Image

from cardwright.web.workshop.job_routes import api
from cardwright.web.workshop.jobs import queue
from cardwright.web.workshop.jobs.job import INTERRUPTED
from cardwright.web.workshop.state import RESULTS, SCRATCH
from tests.web.clients import Player
from tests.web.hosting import Server, until
from tests.web.workshop.designer import CARDS, ENDLESS, PATIENCE, Designer, picture, zipped

pytestmark = pytest.mark.slow


LOW_LIMITS = """
from cardwright.web.workshop import uploads
from cardwright.web.workshop.jobs import queue
queue.LANES = [queue.Lane(("print",), at_once=1, kept=1, minutes=0.0001, lasting=True), *queue.LANES]
uploads.LARGEST = 2000
"""
FAULTY_RULES = """
from cardwright import Game

class Faulty(Game):
    title = "Faulty"
    min_players = max_players = 2

    def setup(self):
        print("A designer's own note, which is no part of the answer.")

    def turn(self, seat):
        return 1 / 0

    def result(self):
        return None
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """The host of a server that is open to guests, has a faulty game on its shelf, and has low limits."""
    folder = tmp_path_factory.mktemp("studio")
    (folder / "faulty").mkdir()
    (folder / "faulty" / "rules.py").write_text(FAULTY_RULES)
    (folder / "faulty" / "cards.csv").write_bytes(CARDS)
    server = Server(folder, "--url", "http://localhost/cards/", prelude=LOW_LIMITS)
    yield Designer(server, {"X-Host-Key": server.host_key})
    server.close()


def workers_of(server):
    """Every process that a job has started, the worker first."""
    for child in psutil.Process(server.process.pid).children():
        if "support.workers" in " ".join(child.cmdline()):
            return [child, *child.children(recursive=True)]
    return []


def have_ended(processes):
    def has_ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def under_way(designer):
    job = designer.start(**ENDLESS)
    designer.wait(job, lambda news: news.get("done"))
    workers = workers_of(designer.server)
    assert workers
    return job, workers


def every_request(job, file):
    yield "GET", f"/jobs/{job['id']}/{file}"
    for route in api.routes:
        for method in route.methods:
            yield method, route.path.removeprefix(api.prefix).format(id=job["id"])


def test_a_guest_at_a_table_is_refused_on_every_route(host):
    server = host.server
    job = host.run(kind="preview", game="run-fire")
    seated = Player(server).create("run-fire")
    guest = Designer(server, {"Authorization": f"Bearer {seated.key}", "X-Host-Key": "guess"})
    assert [guest.ask(*request).status_code for request in every_request(job, "0.png")] == [403] * 7

    name, _, rest = host.ask("GET", f"/jobs/{job['id']}").headers["set-cookie"].partition("=")
    framed = Designer(server, {"Cookie": f"{name}={rest.partition(';')[0]}"})
    assert [framed.ask(*request).status_code for request in every_request(job, "0.png")] == [200] + [403] * 6
    assert Designer(server, {"Cookie": f"{name}=guess"}).fetch(job, "0.png").status_code == 403


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via", "X-Real-IP"])
def test_whoever_comes_through_a_proxy_is_a_guest_even_from_loopback(server, header):
    relayed = Designer(server, {header: "127.0.0.1"})
    assert {relayed.ask(*request).status_code for request in every_request({"id": "a"}, "b")} == {403}


def test_a_table_plays_on_during_a_job_and_cancelling_leaves_nothing(host):
    designer, server = host, host.server
    job, workers = under_way(designer)
    assert Player(server).create("run-fire", bots=["random"]).play_out().table["status"] == "finished"
    assert designer.news(job)["state"] == "running"
    low = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", min(psutil.Process().nice() + 10, 19))
    assert {worker.nice() for worker in workers} == {low}

    queued = [designer.start(**ENDLESS) for _ in range(queue.MOST_WAITING)]
    assert {each["state"] for each in queued} == {"waiting"}
    assert designer.ask("POST", "/jobs", json=ENDLESS).status_code == 429

    for each in [*queued, job]:
        designer.ask("DELETE", f"/jobs/{each['id']}").raise_for_status()
        assert not (server.data / RESULTS / each["id"]).exists()
    until(lambda: have_ended(workers), PATIENCE)
    assert designer.ask("GET", f"/jobs/{job['id']}").status_code == 404


def test_results_outlast_the_server_and_no_worker_does_however_it_ends(serve):
    server = serve()
    designer, scratch = Designer(server), server.data / SCRATCH
    designer.run(kind="quote", price="10", deck_cost="4")
    printed = designer.run(kind="print", cards=designer.upload("cards.csv", CARDS)["id"])
    made = designer.fetch(printed, printed["result"]["download"]).content
    killed, workers = under_way(designer)
    server.kill()
    until(lambda: have_ended(workers), PATIENCE)

    assert scratch.exists()
    server.start()
    interrupted, kept = designer.ask("GET").json()["jobs"]
    assert (kept, scratch.exists()) == (printed, False)
    assert designer.fetch(kept, kept["result"]["download"]).content == made
    assert (interrupted["id"], interrupted["error"]) == (killed["id"], INTERRUPTED)
    assert [path.name for path in (server.data / RESULTS / killed["id"]).iterdir()] == ["job.json"]

    designer.start(**ENDLESS)
    workers = until(lambda: workers_of(server))
    server.process.terminate()
    server.process.wait()
    until(lambda: have_ended(workers), PATIENCE)


def test_a_crash_in_the_rules_names_their_line_and_leaves_a_record(host):
    games = host.server.get("api/games").json()["games"]
    game = next(game["id"] for game in games if game["title"] == "Faulty")
    crashed = host.run(kind="compare", game=game, cards=host.upload("b.csv", b"name\nBat")["id"])
    assert "return 1 / 0" in crashed["error"]
    assert crashed["error"].endswith("download its record.")
    assert host.fetch(crashed, crashed["files"][0]).json()["players"] == 2


def test_a_worker_that_is_killed_fails_its_job(host):
    doomed = host.start(**ENDLESS)
    until(lambda: workers_of(host.server))[0].kill()
    assert "stopped unexpectedly" in host.wait(doomed, lambda news: news["state"] == "failed")["error"]


def test_a_job_that_overruns_is_stopped_and_old_jobs_are_cleared_away(host):
    first, second = (host.run(kind="print", game="gold-hat") for _ in range(2))
    assert "took more than" in second["error"]
    assert not (host.server.data / RESULTS / first["id"]).exists()


def test_an_upload_past_the_limit_is_refused_and_not_kept(host):
    for too_much in (b"x" * 2001, iter([b"x" * 1500] * 2)):
        refused = host.ask("POST", "/uploads", params={"name": "big.csv"}, content=too_much)
        assert (refused.status_code, refused.json()["error"][-18:]) == (413, "the limit is 2 KB.")
    assert not list(host.server.data.rglob("big.csv"))


def test_a_zip_runs_nothing_and_its_art_comes_only_from_itself(server, tmp_path):
    designer, marker, private = Designer(server), tmp_path / "ran", tmp_path / "private.png"
    private.write_bytes(picture(900, "magenta"))
    other = designer.upload("other.png", picture(900, "magenta"))
    art = {"Own": "own.png", "Whole": private, "Other": f"../../{other['id']}/sent/other.png"}
    code = f"import cardwright\nopen({str(marker)!r}, 'w')"
    files = {
        "cards.csv": "name,art\n" + "".join(f"{name},{path}\n" for name, path in art.items()),
        "own.png": picture(900, "cyan"),
        **dict.fromkeys(["rules.py", "json.py", "sitecustomize.py"], code),
        **dict.fromkeys(["template.typ", "card.typ"], '#panic("ran")'),
    }
    sent = designer.upload('<b>"box"\r\nX-Added: yes.zip', zipped(files))
    job = designer.run(kind="print", cards=sent["id"], title='Łódź"\r\nX-Added: yes', order={"target": "mpc"})

    assert [card["card"] for card in job["result"]["flagged"]] == ['"Whole" (row 3)', '"Other" (row 4)']
    download = designer.fetch(job, job["result"]["download"])
    name = quote("łódź-x-added-yes-mpc.zip")
    assert download.headers["content-disposition"] == f"attachment; filename*=utf-8''{name}"
    with zipfile.ZipFile(io.BytesIO(download.content)) as archive:
        assert archive.namelist() == job["result"]["holds"]
        images = [Image.open(archive.open(name)) for name in archive.namelist()]
        colours = {colour for image in images for _, colour in image.getcolors(2**24)}
    assert (0, 255, 255) in colours
    assert (255, 0, 255) not in colours
    assert not marker.exists()
    assert {path.name for path in (server.data / RESULTS / job["id"]).iterdir()} == {"out", "job.json"}
    assert designer.fetch(job, "..%5Cout").status_code == 404


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        ({"kind": "print", "game": "run-fire", "order": {"template": "card.typ"}}, 'called "template"'),
        ({"kind": "print", "game": "examples/kuhn_poker"}, "There is no game"),
        ({"kind": "print", "cards": "../cards.csv"}, "no longer has that file"),
        ({"kind": "print"}, "Choose a game"),
        ({"kind": "playtest", "game": ""}, "Choose a game"),
        ({"kind": "compare", "game": "run-fire", "against": 1}, "Only a project has versions"),
        ({"kind": "check"}, "cannot be read"),
    ],
)
def test_a_task_names_only_uploads_and_games_on_the_shelf(server, task, reason):
    assert reason in Designer(server).ask("POST", "/jobs", json=task).json()["error"]
