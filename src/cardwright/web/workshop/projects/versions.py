"""A project's versions, and the reports that stay with them."""

import asyncio
import mimetypes
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardwright.library.projects.differences import version_changes
from cardwright.library.projects.history import Version
from cardwright.support.validation import Exact
from cardwright.web.http.responses import json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop.state import FILE_POLICY, TheProject, TheWorkshop

router, files_router = APIRouter(), APIRouter()


@dataclass(frozen=True)
class Naming(Exact):
    name: Annotated[str, Field(max_length=80)]


@router.get("/versions")
def listing(project: TheProject) -> Response:
    project.record("outside")
    versions, reports = project.history.versions(), project.history.reports()
    return json_response(
        {
            "versions": [
                {
                    **_described(version),
                    "changed": _changed(version, earlier),
                    "reports": [report for report in reports if report["version"] == version.number],
                }
                for version, earlier in zip(versions, [*versions[1:], versions[-1]], strict=True)
            ]
        }
    )


@router.post("/versions")
async def keep(request: Request, project: TheProject) -> Response:
    name = incoming.read(Naming, await request.body()).name.strip()
    return json_response(_described(await asyncio.to_thread(project.keep, name)))


@router.patch("/versions/{number}")
async def rename(request: Request, project: TheProject, number: int) -> Response:
    name = incoming.read(Naming, await request.body()).name.strip()
    return json_response(_described(await asyncio.to_thread(project.history.seal, number, name)))


@router.get("/versions/{number}/since/{earlier}")
async def changes(workshop: TheWorkshop, project: TheProject, number: int, earlier: int) -> Response:
    return json_response(await workshop.quickly("projects", version_changes, project.folder, earlier, number))


@router.post("/versions/{number}/restore")
def restore(project: TheProject, number: int) -> Response:
    return json_response({"workbook": project.restore(number)})


@files_router.get("/reports/{id}/{name}")
def report_file(project: TheProject, id: int, name: str) -> Response:
    if (content := project.history.report_file(id, name)) is None:
        raise Refusal(404, "That report has no such file.")
    headers = {"content-security-policy": FILE_POLICY}
    if not name.endswith((".html", ".png")):
        headers["content-disposition"] = f"attachment; filename*=utf-8''{quote(name, safe='')}"
    return Response(content, headers=headers, media_type=mimetypes.guess_type(name)[0] or "text/plain")


def _described(version: Version) -> dict[str, Any]:
    return {field: getattr(version, field) for field in ("number", "name", "cause", "saved", "restored")}


def _changed(version: Version, earlier: Version) -> list[str]:
    """A few of the files that differ, those at the top of the folder first."""
    paths = {path for path, _ in version.files.items() ^ earlier.files.items()}
    return sorted(paths, key=lambda path: ("/" in path, path))[:10]
