"""All of the server's jobs: waiting, running and finished, each with a folder."""

import asyncio
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from cardwright.web.refusal import Refusal
from cardwright.web.workshop.jobs.job import INTERRUPTED, OUT, TEMP, Job, Lane, Work
from cardwright.web.workshop.jobs.records import Record

LANES = (
    Lane(("preview",), at_once=2, kept=12, minutes=2),
    Lane(("quote",), at_once=1, kept=3, minutes=2),
    Lane(("print",), at_once=1, kept=3, minutes=60, lasting=True),
    Lane(("playtest", "compare"), at_once=1, kept=20, minutes=24 * 60, lasting=True),
)
MOST_WAITING = 4  # in each lane
MOST_OWNERS = 5  # whose results a lane keeps, besides the pages' own: those who used it last


def lane_of(kind: str) -> Lane:
    return next(lane for lane in LANES if kind in lane.kinds)


class Jobs:
    """Those that outlast a restart have their folders in `lasting`, and the rest in `scratch`."""

    def __init__(self, scratch: Path, lasting: Path) -> None:
        self._scratch, self._lasting = scratch, lasting
        self._pools = {lane: ThreadPoolExecutor(lane.at_once, "workshop") for lane in LANES}
        self._starting = asyncio.Lock()  # or a burst of requests could all find room in a lane
        self._jobs = {job.id: job for job in _left_in(lasting)}

    def find(self, id: str, owner: str) -> Job:
        if id not in self._jobs or self._jobs[id].record.owner != owner:
            raise Refusal(404, "That is no longer here: it was cancelled or cleared away. Start it again.")
        return self._jobs[id]

    def listed(self, owner: str) -> list[Job]:
        """Newest first, without the previews and quotes."""
        return [
            job for job in reversed(self._jobs.values()) if job.record.owner == owner and job.lane.lasting
        ]

    def new_folder(self, kind: str) -> Path:
        return (self._lasting if lane_of(kind).lasting else self._scratch) / secrets.token_hex(12)

    async def start(self, work: Work, record: Record) -> Job:
        """The work's `out` is the folder `OUT` of a `new_folder`."""
        lane = lane_of(record.kind)
        async with self._starting:
            others = [job for job in reversed(self._jobs.values()) if job.lane is lane]
            if sum(not job.finished for job in others) >= lane.at_once + MOST_WAITING:
                raise Refusal(
                    429, f"{MOST_WAITING} are already waiting their turn. Let one finish, or cancel one."
                )
            job = Job(work.files.out.parent, record, lane)
            if lane.lasting:
                await asyncio.to_thread(
                    record.save, job.folder
                )  # so that a restart can say what became of it
            job.start(work, self._pools[lane])
            self._jobs[job.id] = job
        for old in _surplus(job, others):
            await self.discard(old)
        return job

    async def discard(self, job: Job) -> None:
        """When this returns, its process has ended and its files are gone."""
        self._jobs.pop(job.id, None)
        job.stop()
        await job.wait()
        await asyncio.to_thread(shutil.rmtree, job.folder, ignore_errors=True)

    def close(self) -> None:
        for job in reversed(self._jobs.values()):
            job.stop(INTERRUPTED)
        for pool in self._pools.values():
            pool.shutdown()


def _surplus(new: Job, others: list[Job]) -> list[Job]:
    """Of the finished jobs in its lane, which come newest first, those that the new one displaces."""
    owners = dict.fromkeys(job.record.owner for job in (new, *others) if job.record.owner)
    stale = list(owners)[MOST_OWNERS:]
    finished = [job for job in others if job.finished]
    own = [job for job in finished if job.record.owner == new.record.owner]
    return own[new.lane.kept - 1 :] + [job for job in finished if job.record.owner in stale]


def _left_in(folder: Path) -> list[Job]:
    """What earlier servers left, oldest first. A folder that cannot be read is left alone."""
    jobs, kinds = [], {kind for lane in LANES for kind in lane.kinds}
    with suppress(OSError):
        for each in folder.iterdir():
            if (record := Record.load(each)) and record.kind in kinds:
                for unfinished in (TEMP,) if record.outcome else (TEMP, OUT):
                    shutil.rmtree(each / unfinished, ignore_errors=True)
                jobs.append(Job(each, record, lane_of(record.kind)))
    return sorted(jobs, key=lambda job: job.record.asked)
