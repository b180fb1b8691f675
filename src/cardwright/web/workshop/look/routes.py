"""The Look view's routes, under a project's address. None of them writes: the page saves the text it gets."""

import asyncio
import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse

from cardwright.faces.embedded import cache_folder
from cardwright.library.projects.finding import title_of
from cardwright.library.projects.project import Project
from cardwright.support.toml_files import MOST_BYTES
from cardwright.web.http.access import body_limit
from cardwright.web.http.responses import PICTURE_POLICY, json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop.look import messages, work
from cardwright.web.workshop.look.easel import Home
from cardwright.web.workshop.state import TheProject, TheWorkshop, Workshop

LANE = "look"

Asked = TypeVar("Asked", bound=messages.Draft)

router = APIRouter(prefix="/look", dependencies=[Depends(body_limit(3 * MOST_BYTES))])
files_router = APIRouter(prefix="/look")


@router.get("/materials")
async def materials(workshop: TheWorkshop, project: TheProject) -> Response:
    return json_response(await workshop.quickly(LANE, work.materials, await _home(workshop, project)))


@router.post("/preview")
async def preview(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    return await _answer(request, workshop, project, messages.Editing, work.preview)


@router.post("/gallery")
async def gallery(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    return await _answer(request, workshop, project, messages.Viewing, work.gallery)


@router.post("/check")
async def check(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    return await _answer(request, workshop, project, messages.Checking, work.check)


@files_router.get("/embedded/{name}")
def embedded_picture(name: str) -> Response:
    """One from inside a workbook, which has no path in the project."""
    if not (re.fullmatch(r"[0-9a-f]{32}\.[a-z]{3,4}", name) and (file := cache_folder() / name).is_file()):
        raise Refusal(404, "The project has no such picture.")
    return FileResponse(file, headers={"content-security-policy": PICTURE_POLICY})


async def _answer(
    request: Request,
    workshop: Workshop,
    project: Project,
    kind: type[Asked],
    answer: Callable[[Home, Asked], work.Json],
) -> Response:
    asked = incoming.read(kind, await request.body())
    return json_response(await workshop.quickly(LANE, answer, await _home(workshop, project), asked))


async def _home(workshop: Workshop, project: Project) -> Home:
    title = await asyncio.to_thread(title_of, project)
    return Home(project.folder, title, f"api/projects/{quote(project.id, safe='')}/", workshop.data)
