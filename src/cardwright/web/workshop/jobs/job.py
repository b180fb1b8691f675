"""One job: a task in a low-priority process of its own, so that no table waits for it."""

import asyncio
import logging
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple

from cardwright.errors import InputError
from cardwright.support.files import reason
from cardwright.support.time_limit import TimedOut
from cardwright.support.workers import Worker
from cardwright.web.workshop.jobs.records import Record
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome, Task
from cardwright.web.workshop.jobs.work import carry_out

OUT, TEMP = "out", "temp"  # in a job's folder: what it makes, and what goes when it ends
NICENESS = 10  # below the tables, and below the bots that think for them
INTERRUPTED = "Cardwright was closed before this was finished. Start it again."

log = logging.getLogger(__name__)


class Lane(NamedTuple):
    """Jobs queue only behind those of their own lane, so a preview never waits for a playtest."""

    kinds: tuple[str, ...]
    at_once: int
    kept: int  # finished jobs of each owner, whose files can still be fetched
    minutes: float  # for each
    lasting: bool = False  # whether they outlast a restart


class Work(NamedTuple):
    """`before` and `after` run in the job's thread. `after` is given a result, and adds to the outcome."""

    task: Task
    files: JobFiles
    before: Callable[[], object] = lambda: None
    after: Callable[[Outcome], Outcome] = lambda _: {}


class Job:
    def __init__(self, folder: Path, record: Record, lane: Lane) -> None:
        self.id, self.folder, self.record, self.lane = folder.name, folder, record, lane
        self._progress: Outcome = {"done": 0, "total": 0, "stage": ""}
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._stopped = ""  # why
        self._future: Future[None] | None = None

    def start(self, work: Work, pool: Executor) -> None:
        self._future = pool.submit(self._run, work)
        self._ended = asyncio.wrap_future(self._future)

    @property
    def finished(self) -> bool:
        return self._future is None or self._future.done()

    def to_json(self) -> Outcome:
        # Asked in this order, so that a job ending now is taken neither for waiting nor for interrupted.
        running = self._future is not None and self._future.running()
        finished, record = self.finished, self.record
        described: Outcome = {
            "id": self.id,
            "kind": record.kind,
            "title": record.title,
            "asked": record.asked,
        }
        if record.owner:
            described["version"] = record.version
        if finished:
            outcome = record.outcome or {"error": self._stopped or INTERRUPTED}
            state = "done" if "result" in outcome else "failed"
            return {**described, "state": state, **outcome, "files": record.files}
        return (
            {**described, "state": "running", **self._progress}
            if running
            else described | {"state": "waiting"}
        )

    async def wait(self, seconds: float | None = None) -> None:
        if not self.finished:
            await asyncio.wait([self._ended], timeout=seconds)

    def stop(self, why: str = "It was cancelled.") -> None:
        with self._lock:
            self._stopped = self._stopped or why
            if self._future:
                self._future.cancel()
            if self._worker:
                self._worker.kill()

    def _run(self, work: Work) -> None:
        temp, out, files = self.folder / TEMP, self.folder / OUT, []
        try:
            temp.mkdir(parents=True)
            out.mkdir()
            work.before()
            with (temp / "output.txt").open("w+", encoding="utf-8", errors="replace") as output:
                outcome = self._call(work, output)
            files = sorted(file.name for file in out.iterdir())
            if "result" in outcome and not self._stopped:
                outcome |= work.after(outcome["result"])
        except OSError as error:
            outcome = {"error": f"It could not be started: {reason(error)}."}
        except InputError as mistake:
            outcome = {"error": str(mistake)}
        except Exception:
            log.exception("A %s job failed outside its worker.", self.record.kind)
            outcome = {"error": "It stopped unexpectedly."}
        finally:
            shutil.rmtree(temp, ignore_errors=True)
        self.record = replace(self.record, outcome=outcome, files=files)
        if self.lane.lasting:
            self.record.save(self.folder)

    def _call(self, work: Work, output: IO[str]) -> Outcome:
        def note(done: int, total: int, stage: str = "") -> None:
            self._progress = {"done": done, "total": total, "stage": stage}

        # Its temporary files go in the job's folder, so that killing it leaves none elsewhere.
        variables = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.folder / TEMP))
        with self._lock:
            if self._stopped:
                return {"error": self._stopped}
            worker = self._worker = Worker(NICENESS, output, variables)
        try:
            with worker:
                seconds = self.lane.minutes * 60
                return worker.call(carry_out, work.task, work.files, progress=note, seconds=seconds)
        except TimedOut:
            return {"error": f"It was stopped, as it took more than {self.lane.minutes:g} minutes."}
        except Exception:
            if not self._stopped:
                output.seek(0)
                log.exception("A %s job stopped unexpectedly.\n%s", self.record.kind, output.read(100_000))
            return {"error": self._stopped or "It stopped unexpectedly. It may have run out of memory."}
