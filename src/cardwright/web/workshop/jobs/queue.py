"""Jobs: each is a task in a low-priority process of its own, so that no table waits for it."""

import asyncio
import logging
import secrets
import shutil
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, NamedTuple

from cardwright.support.time_limit import TimedOut
from cardwright.support.workers import Worker
from cardwright.web.refusal import Refusal
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome, Task
from cardwright.web.workshop.jobs.work import carry_out


class Lane(NamedTuple):
    """Jobs queue only behind those of their own lane, so a preview never waits for a playtest."""

    kinds: tuple[str, ...]
    at_once: int
    kept: int  # finished jobs, whose files can still be fetched
    minutes: float  # for each


LANES = (
    Lane(("preview",), at_once=2, kept=12, minutes=2),
    Lane(("quote",), at_once=1, kept=3, minutes=2),
    Lane(("print",), at_once=1, kept=3, minutes=60),
    Lane(("playtest", "compare"), at_once=1, kept=20, minutes=24 * 60),
)
MOST_WAITING = 4  # in each lane

NICENESS = 10  # below the tables, and below the bots that think for them
log = logging.getLogger(__name__)


class Job:
    def __init__(self, task: Task, files: JobFiles, title: str, lane: Lane, pool: ThreadPoolExecutor) -> None:
        self.task, self.place, self.title, self.lane = task, files, title, lane
        self.folder = files.out.parent
        self.id = self.folder.name
        self.files: list[str] = []
        self._asked = time.time()
        self._outcome: dict[str, Any] = {"done": 0, "total": 0}
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._stopped = ""  # why
        with self._lock:
            self._future: Future[None] = pool.submit(self._run)
        self._ended = asyncio.wrap_future(self._future)

    @property
    def finished(self) -> bool:
        return self._future.done()

    def to_json(self) -> Outcome:
        described = {"id": self.id, "kind": self.task.kind, "title": self.title, "asked": self._asked}
        running = self._future.running()  # asked first, so that a job ending now is not taken for waiting
        if self.finished:
            state = "done" if "result" in self._outcome else "failed"
            return {**described, "state": state, **self._outcome, "files": self.files}
        if not running:
            return {**described, "state": "waiting"}
        progress = {"done": self._outcome["done"], "total": self._outcome["total"]}
        return {**described, "state": "running", **progress}

    async def wait(self, seconds: float | None = None) -> None:
        await asyncio.wait([self._ended], timeout=seconds)

    def stop(self, why: str = "It was cancelled.") -> None:
        with self._lock:
            self._stopped = self._stopped or why
            if self._future.cancel():
                self._outcome["error"] = why
            if self._worker:
                self._worker.kill()

    def _run(self) -> None:
        temp = self.folder / "temp"
        try:
            temp.mkdir(parents=True)
            self.place.out.mkdir()
            with (temp / "output.txt").open("w+", encoding="utf-8", errors="replace") as output:
                outcome = self._work(temp, output)
            self.files = sorted(file.name for file in self.place.out.iterdir())
        except OSError as error:
            outcome = {"error": f"It could not be started: {error.strerror or error}."}
        finally:
            shutil.rmtree(temp, ignore_errors=True)
        self._outcome = self._outcome | outcome

    def _work(self, temp: Path, output: IO[str]) -> Outcome:
        def note(done: int, total: int) -> None:
            self._outcome = {"done": done, "total": total}

        with self._lock:
            if self._stopped:
                return {"error": self._stopped}
            # Its temporary files go in the job's folder, so that killing it leaves none elsewhere.
            worker = self._worker = Worker(
                NICENESS, output, dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temp))
            )
        try:
            with worker:
                return worker.call(
                    carry_out, self.task, self.place, progress=note, seconds=self.lane.minutes * 60
                )
        except TimedOut:
            return {"error": f"It was stopped, as it took more than {self.lane.minutes:g} minutes."}
        except Exception:
            if not self._stopped:
                output.seek(0)
                log.exception("A %s job stopped unexpectedly.\n%s", self.task.kind, output.read(100_000))
            return {"error": self._stopped or "It stopped unexpectedly. It may have run out of memory."}


class Jobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pools = {lane: ThreadPoolExecutor(lane.at_once, "workshop") for lane in LANES}
        self._jobs: dict[str, Job] = {}

    def __getitem__(self, id: str) -> Job:
        if id not in self._jobs:
            raise Refusal(404, "That is no longer here: it was cancelled or cleared away. Start it again.")
        return self._jobs[id]

    def newest_first(self) -> list[Job]:
        return list(reversed(self._jobs.values()))

    def new_folder(self) -> Path:
        return self._folder / secrets.token_hex(12) / "out"

    async def start(self, task: Task, files: JobFiles, title: str) -> Job:
        lane = next(lane for lane in LANES if task.kind in lane.kinds)
        others = [job for job in self.newest_first() if job.lane is lane]
        if sum(not job.finished for job in others) >= lane.at_once + MOST_WAITING:
            raise Refusal(
                429, f"{MOST_WAITING} are already waiting their turn. Let one finish, or cancel one."
            )
        job = Job(task, files, title, lane, self._pools[lane])
        self._jobs[job.id] = job
        for old in [each for each in others if each.finished][lane.kept - 1 :]:
            await self.discard(old)
        return job

    async def discard(self, job: Job) -> None:
        """When this returns, its process has ended and its files are gone."""
        self._jobs.pop(job.id, None)
        job.stop()
        await job.wait()
        await asyncio.to_thread(shutil.rmtree, job.folder, ignore_errors=True)

    def close(self) -> None:
        for job in self.newest_first():
            job.stop()
        for pool in self._pools.values():
            pool.shutdown()
