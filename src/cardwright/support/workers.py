"""Worker processes that die with their parent.

A worker reads calls on its standard input and exits when that closes, which it does however the parent
stops. Unlike those of `multiprocessing`, one can be killed alone, and none imports the parent's script.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedReader
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar, cast

from cardwright.support.time_limit import TimedOut

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # told the work done, and the work in all


_replies: IO[bytes] | None = None  # in a worker, the pipe to its parent


class WorkerDied(Exception):
    """It was killed, crashed or ran out of memory."""


class WorkerStuck(WorkerDied):
    """It passed a `deadline`. Its argument is every thread's stack, as `faulthandler` writes them."""


class Worker:
    """What it prints goes to `output`, or else to this process's standard error.

    It starts in the `serve` of the module `main`, which must end by calling this module's.
    """

    def __init__(
        self,
        niceness: int = 0,
        output: IO[Any] | int | None = None,
        variables: Mapping[str, str] = {},
        main: str = __name__,
    ) -> None:
        # A group of its own keeps Ctrl-C from it. A session would get its own share of the CPU from Linux.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {main} import serve; serve({niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path)), **variables},
            **apart,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        """From any thread. A call in progress raises `WorkerDied`."""
        self._process.kill()

    def call(
        self,
        work: Callable[..., Result],
        *given: object,
        progress: Progress | None = None,
        seconds: float = 0,
    ) -> Result:
        """`work` is a module's function. If there is `progress`, it is given one as its last argument."""
        assert self._process.stdin and self._process.stdout
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            self.kill()

        timer = threading.Timer(seconds, stop)
        if seconds:
            timer.start()
        try:
            _send(self._process.stdin, (work, given, progress is not None))
            while (reply := _receive(cast(BufferedReader, self._process.stdout)))[
                0
            ] == "progress" and progress:
                progress(*reply[1])
        except WorkerStuck:
            self._process.wait()
            raise
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            self._process.wait()  # so that nobody takes it to be alive
            raise (TimedOut if overdue.is_set() else WorkerDied) from None
        finally:
            timer.cancel()
        if reply[0] == "raised":
            raise reply[1]
        result: Result = reply[1]
        return result


class WorkerPool:
    """Up to `size` workers, each started when it is first needed, and again if it has died."""

    def __init__(self, size: int, niceness: int = 0, main: str = __name__) -> None:
        self._start = partial(Worker, niceness, main=main)
        self._threads = ThreadPoolExecutor(size, "worker")
        self._workers: dict[int, Worker] = {}  # by the thread that waits on it
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, work: Callable[..., Result], *given: object) -> Future[Result]:
        return self._threads.submit(lambda: self._own_worker().call(work, *given))

    def close(self) -> None:
        """Stops every worker, busy or not."""
        with self._lock:
            self._closed = True
        for worker in self._workers.values():
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.__exit__()

    def _own_worker(self) -> Worker:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise WorkerDied
            if thread in self._workers and not self._workers[thread].alive:
                self._workers.pop(thread).__exit__()
            if thread not in self._workers:
                self._workers[thread] = self._start()
            return self._workers[thread]


class SharedPool:
    """Workers for jobs that belong to different owners, none of whom can keep the others waiting.

    An owner has at most `each` jobs running. A job takes an idle worker, or starts another once the
    last job to begin has had `gap` seconds, so a burst of quick jobs is done by few workers.
    """

    def __init__(self, each: int, most: int, gap: float = 0, niceness: int = 0, main: str = __name__) -> None:
        self._each, self._most, self._gap = each, most, gap
        self._start = partial(Worker, niceness, main=main)
        self._queues: dict[Hashable, ThreadPoolExecutor] = {}
        self._idle: dict[Worker, float] = {}  # since when
        self._busy: dict[Worker, float] = {}
        self._changed = threading.Condition()
        self._closed = False

    def submit(self, owner: Hashable, work: Callable[..., Result], *given: object) -> Future[Result]:
        with self._changed:
            if owner not in self._queues:
                self._queues[owner] = ThreadPoolExecutor(self._each, "worker")
            return self._queues[owner].submit(self._run, work, *given)

    def retire(self, idle_for: float) -> None:
        with self._changed:
            for worker, since in list(self._idle.items()):
                if time.monotonic() - since >= idle_for:
                    del self._idle[worker]
                    worker.__exit__()

    def close(self) -> None:
        """Stops every worker, busy or not."""
        with self._changed:
            self._closed = True
            for worker in self._busy:
                worker.kill()
            self._changed.notify_all()
        for queue in list(self._queues.values()):
            queue.shutdown(cancel_futures=True)
        self.retire(0)

    def _run(self, work: Callable[..., Result], *given: object) -> Result:
        worker = self._take()
        try:
            return worker.call(work, *given)
        except WorkerDied:
            worker.__exit__()
            raise
        finally:
            with self._changed:
                del self._busy[worker]
                if worker.alive:
                    self._idle[worker] = time.monotonic()
                self._changed.notify_all()

    def _take(self) -> Worker:
        with self._changed:
            while not (self._closed or self._idle or self._may_grow()):
                self._changed.wait(0.1)
            if self._closed:
                raise WorkerDied
            worker = self._idle.popitem()[0] if self._idle else self._start()
            self._busy[worker] = time.monotonic()
            return worker

    def _may_grow(self) -> bool:
        overdue = all(time.monotonic() - began >= self._gap for began in self._busy.values())
        return overdue and len(self._busy) < self._most


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """In a worker, ends the process if the block takes this long, whatever it catches and even inside C.

    The call then raises `WorkerStuck`. Anywhere else this does nothing. Deadlines do not nest.
    """
    if _replies is None:
        yield
        return
    faulthandler.dump_traceback_later(seconds, file=_replies, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def cores() -> int:
    """How many cores this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(pickle.dumps(message), pipe)  # twice, so that one which cannot be read spoils no other
    pipe.flush()


def _receive(pipe: BufferedReader) -> Any:
    if pipe.peek(1)[:1] not in (pickle.PROTO, b""):  # not a reply, but what `deadline` wrote
        raise WorkerStuck(pipe.read().decode("ascii", "replace"))
    return pickle.loads(pickle.load(pipe))


def serve(niceness: int) -> None:
    """The worker's side. Its pipes are moved out of the way of any `print` or `input` in the work."""
    global _replies
    if sys.platform != "win32":
        os.nice(niceness)
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _replies = replies
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    calls: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                calls.put(pickle.load(orders))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            try:
                work, given, reporting = pickle.loads(calls.get())
                progress = [lambda *counts: _send(replies, ("progress", counts))] if reporting else []
                _send(replies, ("returned", work(*given, *progress)))
            except BaseException as error:
                _send(replies, ("raised", _portable(error)))
    os._exit(0)


def _portable(error: BaseException) -> Exception:
    """The error with its traceback as a note, or a stand-in if it cannot be raised in the parent."""
    portable: Exception = RuntimeError(f"{type(error).__name__}: {error}")
    if isinstance(error, Exception):
        with suppress(Exception):
            portable = pickle.loads(pickle.dumps(error))
    portable.add_note("In the worker:\n" + "".join(traceback.format_exception(error)))
    return portable
