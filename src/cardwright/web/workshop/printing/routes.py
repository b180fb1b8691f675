"""The view's routes, under a project's address. Its previews, files and quotes are jobs."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter, Request, Response

from cardwright.library.projects.project import Project
from cardwright.printing.order import TARGETS
from cardwright.support.validation import Exact
from cardwright.web.http.responses import json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop.jobs.tasks import Outcome
from cardwright.web.workshop.state import TheProject, TheWorkshop
from cardwright.wording import counted

LARGEST_ERRATA = 5_000_000  # that are kept with a printing

router = APIRouter()


@dataclass(frozen=True)
class Downloaded(Exact):
    job: str


@router.post("/print/printings")
async def record(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    job = workshop.jobs.find(incoming.read(Downloaded, await request.body()).job, project.id)
    made, version = job.record.outcome.get("result"), job.record.version
    if job.record.kind != "print" or not made or version is None:
        raise Refusal(409, "That job has printed nothing.")
    errata = workshop.uploads.use(made["errata"]) if made["errata"] else None
    return json_response({"id": await asyncio.to_thread(_record, project, version, job.id, made, errata)})


def _record(project: Project, version: int, job: str, made: Outcome, errata: Path | None) -> int:
    """Once, however often it is downloaded. Its errata go with it, as they are part of what is in the box."""
    if errata and errata.stat().st_size > LARGEST_ERRATA:
        raise Refusal(
            413, f"{errata.name} is over {LARGEST_ERRATA // 10**6} MB, and too big to keep with it."
        )
    words = [f"{counted(made['cards'], 'card')} at {made['size']}", TARGETS[made["target"]].title]
    about = {
        "kind": "print",
        "title": f"Printed what changed since {made['since']}" if made["since"] else "Printed",
        "summary": " · ".join([*words, *([f"with {errata.name}"] if errata else [])]),
        "job": job,
        "size": made["size"],
        "target": made["target"],
        "errata": errata.name if errata else "",
    }
    with project.lock:
        for report in project.history.reports():
            if report.get("job") == job and report["kind"] == "print":
                return int(report["id"])
        return project.history.add_report(
            version, about, {errata.name: errata.read_bytes()} if errata else {}
        )
