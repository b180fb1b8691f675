import json
import shutil
import socket
import sys

import psutil
import pytest
from distributed import LocalCluster

from cardwright import InputError, open_box
from cardwright.lab.batches import Job, Workers
from cardwright.lab.simulate import simulation, summary
from cardwright.lab.training import trained
from tests.lab.toys import CRASHING, KUHN, toy
from tests.library.workbench import market

pytestmark = pytest.mark.slow


ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, **ON_LOOPBACK) as running:
        yield running


def test_the_command_gives_the_same_result_on_a_cluster(cluster, cli):
    flags = [
        "--bots",
        "random",
        "--games",
        300,
        "--seed",
        4,
        "--json",
        "--scheduler",
        cluster.scheduler_address,
    ]
    printed = json.loads(cli("simulate", "run-fire", *flags).stdout)
    here = summary(Workers().run(simulation(open_box("run-fire"), ["random"] * 3, 4, range(300))))
    assert {key: printed[key] for key in here} == here


def test_a_rulebook_reaches_the_cluster_without_its_folder(cluster, tmp_path):
    job = simulation(open_box(market(tmp_path / "market")), ["random"] * 3, 4, range(300))
    here = Workers().run(job)
    shutil.rmtree(tmp_path / "market")
    with Workers(scheduler=cluster.scheduler_address) as workers:
        assert workers.run(job) == here


def test_a_playtest_finds_the_same_on_a_cluster(cluster, cli, tmp_path):
    def findings(*where):
        flags = ["--games", 200, "--seed", 4, "--json", "--out", tmp_path]
        return json.loads(cli("playtest", "run-fire", *flags, *where).stdout)["findings"]

    assert findings("--scheduler", cluster.scheduler_address) == findings("--jobs", 1) != []


def test_training_gives_the_same_policy_on_a_cluster(cluster, tmp_path, monkeypatch):
    found = []
    for place, scheduler in enumerate([None, cluster.scheduler_address]):
        monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / str(place)))
        with Workers(scheduler=scheduler) as workers:
            found.append(trained(open_box("run-fire"), workers, budget=1).to_bytes())
    assert found[0] == found[1]


def test_a_worker_killed_on_the_way_changes_nothing(cluster):
    job = simulation(open_box(KUHN), ["equilibrium", "random"], 5, range(5000))
    victims = [psutil.Process(next(iter(cluster.workers.values())).pid)]

    def kill(played, in_all):
        if played > in_all / 4 and victims:
            victims.pop().kill()

    with Workers(scheduler=cluster.scheduler_address) as workers:
        assert workers.run(job, kill) == Workers().run(job)
    assert not victims


def test_workers_run_their_own_copy_of_a_folder_and_a_crash_names_the_real_one(cluster, tmp_path):
    folder = toy(tmp_path, CRASHING)
    box = open_box(folder)
    with Workers(scheduler=cluster.scheduler_address, crashes=tmp_path) as workers:
        (theirs,) = workers.run(Job(lambda box, *_: [box.folder], box, 0, range(1)))
        with pytest.raises(InputError) as crash:
            workers.run(simulation(box, ["random"] * 2, 1, range(100)))
    assert not theirs.is_relative_to(tmp_path)
    assert f"{folder / 'rules.py'}, line" in str(crash.value)
    assert (tmp_path / "crash-toy.json").is_file()


def test_losing_the_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr("cardwright.lab.pools.PATIENCE", 1)
    job = simulation(open_box(KUHN), ["random"] * 2, 5, range(10**6), batch=10)
    with (
        LocalCluster(n_workers=1, processes=False, protocol="tcp://", **ON_LOOPBACK) as doomed,
        pytest.raises(InputError, match="Lost touch"),
        Workers(scheduler=doomed.scheduler_address) as workers,
    ):
        workers.run(job, lambda played, _: played and doomed.close())


def test_a_cluster_with_no_workers_is_reported(monkeypatch):
    monkeypatch.setattr("cardwright.lab.pools.PATIENCE", 1)
    with (
        LocalCluster(n_workers=0, **ON_LOOPBACK) as empty,
        pytest.raises(InputError, match="dask worker tcp"),
    ):
        Workers(scheduler=empty.scheduler_address)


def test_an_address_where_nothing_answers_is_reported(monkeypatch):
    monkeypatch.setattr("cardwright.lab.pools.PATIENCE", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answered"):
            Workers(scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_an_address_that_makes_no_sense_ends_the_command_cleanly(cli):
    assert (
        "No Dask scheduler" in cli("simulate", KUHN, "--scheduler", "nonsense://127.0.0.1:0", status=2).stderr
    )


def test_without_dask_the_flag_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r'pip install "\.\[dask\]"'):
        Workers(scheduler="127.0.0.1:0")
