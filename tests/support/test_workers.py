import os
import time

import pytest

from cardwright.errors import InputError
from cardwright.support.time_limit import TimedOut
from cardwright.support.workers import Worker, WorkerDied, WorkerPool


def counting(last, progress):
    print("This must not be taken for a reply.")
    for done in range(last):
        progress(done, last)
    return os.getpid()


def raising(kind):
    class Unpicklable(Exception):
        pass

    raise (kind or Unpicklable)("No.")


def test_a_call_reports_progress_and_runs_elsewhere():
    told = []
    with Worker() as worker:
        assert worker.call(counting, 2, progress=lambda *counts: told.append(counts)) != os.getpid()
    assert told == [(0, 2), (1, 2)] and not worker.alive


@pytest.mark.parametrize(
    ("kind", "arrives"), [(InputError, InputError), (None, RuntimeError), (SystemExit, RuntimeError)]
)
def test_an_error_comes_back_with_its_traceback_and_the_worker_goes_on(kind, arrives):
    with Worker() as worker:
        with pytest.raises(arrives, match=r"(?s)No\..*in raising"):
            worker.call(raising, kind)
        assert worker.call(abs, -1) == 1


def test_a_call_that_takes_too_long_ends_its_worker():
    with Worker() as worker, pytest.raises(TimedOut):
        worker.call(time.sleep, 600, seconds=0.2)


def test_a_pool_replaces_a_dead_worker_and_closes_while_busy():
    pool = WorkerPool(1)
    assert isinstance(pool.submit(os._exit, 1).exception(), WorkerDied)
    assert pool.submit(abs, -1).result() == 1
    endless = pool.submit(time.sleep, 600)
    pool.close()
    assert endless.cancelled() or isinstance(endless.exception(), WorkerDied)
