"""The list of projects: starting, renaming, copying, deleting and bringing back. And the key to them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from cardwright.errors import InputError
from cardwright.library.projects import starting, trash
from cardwright.library.projects.documents import LARGEST
from cardwright.library.projects.finding import title_of
from cardwright.library.projects.project import Project
from cardwright.support.validation import Exact
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.http.game_routes import entry
from cardwright.web.http.responses import json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop.state import TheProject, TheWorkshop, Workshop

LANE = "projects"

router = APIRouter()


@dataclass(frozen=True)
class Start(Exact):
    """From a game on the shelf, from another project, or else from nothing."""

    title: str
    game: str = ""
    copy: str = ""
    empty: bool = False  # with no cards, as a sheet is to follow


@dataclass(frozen=True)
class Rename(Exact):
    title: str


@router.get("/projects")
def listing(workshop: TheWorkshop) -> Response:
    projects = sorted(map(_listed, workshop.projects().values()), key=lambda each: -each["saved"])
    deleted = [
        {"id": id, "title": title_of(project), "deleted": int(id) / 1e9}
        for id, project in trash.in_trash(workshop.data, workshop.here).items()
    ]
    return json_response({"projects": projects, "deleted": deleted})


@router.post("/projects")
async def start(request: Request, workshop: TheWorkshop) -> Response:
    wish = incoming.read(Start, await request.body())
    given = workshop.data, workshop.here, wish.title
    if wish.game:
        source = (await request.app.state.catalogue.find(wish.game)).source
        folder = await workshop.quickly(LANE, starting.start_from_game, *given, source)
    elif wish.copy:
        folder = await workshop.quickly(LANE, starting.copy, *given, wish.copy)
    else:
        folder = await workshop.quickly(LANE, starting.start_afresh, *given, not wish.empty)
    return await _found_at(folder, workshop)


@router.patch("/projects/{project}")
async def rename(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    title = incoming.read(Rename, await request.body()).title
    await workshop.quickly(LANE, starting.rename, project.folder, title)
    return await _found_at(project.folder, workshop)


@router.delete("/projects/{project}")
def delete(workshop: TheWorkshop, project: TheProject) -> Response:
    return json_response({"id": trash.throw_away(project, workshop.data, workshop.here)})


@router.post("/projects/{project}/game")
async def game(request: Request, project: TheProject) -> Response:
    """Its entry on the shelf, once the shelf has it as it was last saved."""
    catalogue: Catalogue = request.app.state.catalogue
    return json_response(entry(catalogue, await catalogue.find_folder(project.folder)))


def _deleted(workshop: TheWorkshop, id: str) -> Project:
    if (found := trash.in_trash(workshop.data, workshop.here).get(id)) is None:
        raise Refusal(404, "That is not among the deleted projects.")
    return found


Deleted = Annotated[Project, Depends(_deleted)]


@router.post("/deleted-projects/{id}")
async def bring_back(workshop: TheWorkshop, project: Deleted) -> Response:
    return await _found_at(await asyncio.to_thread(trash.bring_back, project), workshop)


@router.delete("/deleted-projects/{id}")
def destroy(project: Deleted) -> Response:
    trash.destroy(project)
    return json_response({"id": project.id})


@router.post("/host-key")
def replace_key(request: Request) -> Response:
    key = request.app.state.settings.host_key
    key.replace()
    return json_response({"key": key.secret})


async def _found_at(folder: Path, workshop: Workshop) -> Response:
    def look() -> dict[str, Any]:
        for project in workshop.projects().values():
            if project.folder == folder.resolve():
                return _listed(project)
        raise InputError(f"{folder} has no card list, so it is not a project.")

    return json_response(await asyncio.to_thread(look))


def _listed(project: Project) -> dict[str, Any]:
    saved = [0.0]
    for file in (project.folder, *(project.folder / name for name in (project.sheet, *LARGEST))):
        with suppress(OSError):
            saved.append(file.stat().st_mtime)
    return {"id": project.id, "title": title_of(project), "folder": str(project.folder), "saved": max(saved)}
