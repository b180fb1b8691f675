"""What the Workshop's routes share while the server runs."""

import shutil
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from cardwright.web import keys
from cardwright.web.workshop import uploads
from cardwright.web.workshop.jobs.queue import Jobs

SCRATCH = ".studio-scratch"  # in the data folder, which only one server uses at a time

# A report runs its own script, but as a stranger to this site, and can fetch nothing.
FILE_POLICY = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


class Workshop:
    def __init__(self, data: Path, port: int) -> None:
        self.data = data.resolve()
        self.scratch = self.data / SCRATCH
        self.uploads = uploads.Uploads(self.scratch / "uploads")
        self.jobs = Jobs(self.scratch / "jobs")
        # A picture, a frame or a link cannot send the host's key, so the host gets a cookie for those.
        self.cookie, self.file_key = f"cardwright-files-{port}", keys.new_secret()

    def sweep(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)


async def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


TheWorkshop = Annotated[Workshop, Depends(_workshop)]
