import os
import signal
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import psutil
import pytest

from cardwright import InputError, open_box
from cardwright.lab.batches import Job, Workers
from cardwright.lab.simulate import simulation
from tests.lab.toys import KUHN


class Cancelled(Exception):
    pass


def numbers(box, seed, games):
    return list(games)


def count(box, seed, games):
    return len(games)


def test_any_number_of_workers_gives_the_same_totals():
    boxes = [open_box(KUHN, 3), open_box("run-fire").but(options={"coins": 4})]
    jobs = [simulation(box, ["random"] * 3, 7, range(230)) for box in boxes]
    with Workers(3) as workers:
        shared = workers.run_all(jobs)
    assert shared == Workers(1).run_all(jobs)
    assert shared[0] != Workers(1).run(simulation(boxes[0], ["random"] * 3, 8, range(230)))


def test_every_game_is_played_once_and_added_in_order():
    told = []
    with Workers(2) as workers:
        played = workers.run(Job(numbers, open_box(KUHN), 0, range(5, 1234)), lambda *now: told.append(now))
    assert played == list(range(5, 1234))
    assert told == sorted(told)
    assert (told[0], told[-1]) == ((0, 1229), (1229, 1229))


def test_a_run_of_a_billion_games_holds_only_a_few_batches_and_can_be_cancelled():
    def cancel(played, in_all):
        if played >= 300_000:
            raise Cancelled

    job, before = Job(count, open_box(KUHN), 0, range(10**9)), set(psutil.Process().children())
    tracemalloc.start()
    try:
        with pytest.raises(Cancelled), Workers(2) as workers:
            workers.run(job, cancel)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 500_000
    assert not workers_among(set(psutil.Process().children()) - before)


def test_a_job_of_no_games_is_refused():
    with pytest.raises(InputError, match="Play from 1 to"):
        Workers().run(Job(count, open_box(KUHN), 0, range(0)))


def workers_among(processes):
    found = []
    for process in processes:
        try:
            if "support.workers" in " ".join(process.cmdline()):
                found.append(process)
        except psutil.NoSuchProcess:
            continue
    return found


@pytest.fixture
def long_run():
    """A `simulate` that would go on for hours, and its two workers."""
    command = [
        sys.executable,
        "-m",
        "cardwright",
        "simulate",
        "gold-hat",
        "--games",
        "100000000",
        "--jobs",
        "2",
    ]
    hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job starts with it ignored
    how = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True, "preexec_fn": hearing}
    with psutil.Popen(command, **how) as parent:
        while len(workers := workers_among(parent.children())) < 2:
            assert parent.poll() is None, parent.stderr.read()
            time.sleep(0.02)
        yield parent, workers
        for process in workers_among(workers):
            process.kill()
        if parent.poll() is None:
            parent.kill()


def stopped(parent, workers):
    """What the command said. Its pipe closes only once every worker has gone too."""
    said = parent.communicate(timeout=30)[1]
    assert not workers_among(workers)
    assert "Traceback" not in said
    return said


def test_ctrl_c_leaves_no_workers_even_while_they_start(long_run):
    parent, workers = long_run
    os.killpg(parent.pid, signal.SIGINT)  # as a terminal does
    stopped(parent, workers)
    assert parent.returncode == 130


def test_killing_the_command_leaves_no_workers(long_run):
    parent, workers = long_run
    while min(worker.num_threads() for worker in workers) < 2:
        time.sleep(0.02)
    parent.kill()
    stopped(parent, workers)


def test_a_worker_that_dies_is_reported(long_run):
    parent, workers = long_run
    workers[0].kill()
    assert "A worker process died" in stopped(parent, workers)
    assert parent.returncode == 2


def test_a_worker_for_simulate_imports_nothing_heavy():
    code = "import sys, cardwright.cli.app, cardwright.lab.simulate; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "cardwright.lab.batches" in loaded
    assert not {"numpy", "scipy", "matplotlib", "distributed", "fastapi"} & set(loaded.split())
