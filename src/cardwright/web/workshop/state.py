"""What the Workshop's routes share while the server runs."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from cardwright.library.projects.finding import all_projects
from cardwright.library.projects.project import Project
from cardwright.web import keys
from cardwright.web.refusal import Refusal
from cardwright.web.workshop import uploads
from cardwright.web.workshop.jobs.queue import Jobs
from cardwright.web.workshop.lanes import Lanes

Result = TypeVar("Result")

SCRATCH = ".studio-scratch"  # in the data folder, which only one server uses at a time
RESULTS = "results"  # there too: the jobs that outlast a restart

# A report runs its own script, but as a stranger to this site, and can fetch nothing.
FILE_POLICY = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


class Workshop:
    def __init__(self, data: Path, here: Path, port: int) -> None:
        self.data, self.here = data.resolve(), here.resolve()
        self.lanes = Lanes()
        self.scratch = self.data / SCRATCH
        self.uploads = uploads.Uploads(self.data)
        self.jobs = Jobs(self.scratch / "jobs", self.data / RESULTS)
        # A picture, a frame or a link cannot send the host's key, so the host gets a cookie for those.
        self.cookie, self.file_key = f"cardwright-files-{port}", keys.new_secret()

    def projects(self) -> dict[str, Project]:
        """It reads the disk."""
        return all_projects(self.data, self.here)

    async def quickly(self, lane: str, work: Callable[..., Result], *given: object) -> Result:
        """`work` is a module's function. It runs in a worker that stays warm, after others of its lane."""
        return await self.lanes.run(lane, work, *given)

    def sweep(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)


async def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


TheWorkshop = Annotated[Workshop, Depends(_workshop)]


def _project(workshop: TheWorkshop, project: str) -> Project:
    if (found := workshop.projects().get(project)) is None:
        raise Refusal(404, f'There is no project "{project}". Its folder may have been moved or deleted.')
    return found


TheProject = Annotated[Project, Depends(_project)]
