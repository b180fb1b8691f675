"""A project's files and settings, as its page reads and saves them."""

import asyncio
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response
from fastapi import Path as InPath
from fastapi.responses import FileResponse
from pydantic import Field, JsonValue

from cardwright.errors import InputError
from cardwright.library.projects import exporting
from cardwright.library.projects.documents import LARGEST, Content
from cardwright.library.projects.finding import manifest_of, rules_of, title_of
from cardwright.library.projects.project import ADDABLE, LARGEST_FILE, Conflict, Project
from cardwright.support.validation import Exact
from cardwright.web.http.access import body_limit, with_cookie
from cardwright.web.http.responses import PICTURE_POLICY, json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop.state import TheProject, TheWorkshop

LARGEST_SAVE = 40_000_000  # bytes: the largest sheet as JSON, twice over
LARGEST_SETTING = 20_000_000  # one holds a copy of the last sheet that was imported

Word = Annotated[str, Field(max_length=64)]
SettingName = Annotated[str, InPath(pattern=r"^[\w.-]{1,60}$")]

router, files_router = APIRouter(), APIRouter()


@dataclass(frozen=True)
class Edit(Exact):
    content: Content
    base: Word
    writer: Word = ""
    number: Annotated[int, Field(ge=0, lt=2**53)] = 0
    aside: Content | None = None


@router.get("")
def whole(request: Request, project: TheProject, afterwards: BackgroundTasks) -> Response:
    about = _about(project, project.stamp())
    documents = {name: project.lend(name)._asdict() for name in LARGEST}
    afterwards.add_task(_notice_changes, project)
    return with_cookie(request, json_response({"about": about, "documents": documents}))


@router.get("/about")
def about(project: TheProject, afterwards: BackgroundTasks, stamp: str = "") -> Response:
    """The page keeps asking, and so learns of what other tabs and other programs have saved."""
    if stamp == (now := project.stamp()):
        return json_response({})
    afterwards.add_task(_notice_changes, project)
    return json_response({"about": _about(project, now), "revisions": project.revisions()})


@router.get("/documents/{name}")
def read(project: TheProject, name: str) -> Response:
    return json_response(project.lend(_document(name))._asdict())


@router.put("/documents/{name}", dependencies=[Depends(body_limit(LARGEST_SAVE))])
async def save(request: Request, project: TheProject, name: str) -> Response:
    def carry_out(body: bytes) -> Response:
        edit = incoming.read(Edit, body)
        done = project.save(_document(name), edit.content, edit.base, (edit.writer, edit.number), edit.aside)
        if isinstance(done, Conflict):
            parts = [part._asdict() if part.clashes else {"agreed": part.mine} for part in done.parts]
            return json_response({"revision": done.revision, "conflict": parts})
        return json_response(done._asdict())

    return await asyncio.to_thread(carry_out, await request.body())


@router.put("/files/{path:path}", dependencies=[Depends(body_limit(LARGEST_FILE))])
async def add_file(request: Request, project: TheProject, path: str) -> Response:
    return json_response({"path": await asyncio.to_thread(project.add_file, path, await request.body())})


@files_router.get("/files/{path:path}")
def picture_or_font(project: TheProject, path: str) -> Response:
    with suppress(OSError, ValueError):
        file = (project.folder / path).resolve()
        if file.is_relative_to(project.folder) and file.suffix.lower() in ADDABLE and file.is_file():
            return FileResponse(file, headers={"content-security-policy": PICTURE_POLICY})
    raise Refusal(404, "The project has no such picture or font.")


@router.get("/settings/{name}")
def setting(project: TheProject, name: SettingName) -> Response:
    return json_response({"value": project.history.setting(name)})


@router.put("/settings/{name}", dependencies=[Depends(body_limit(LARGEST_SETTING))])
async def set_setting(request: Request, project: TheProject, name: SettingName) -> Response:
    def carry_out(body: bytes) -> None:
        project.history.set_setting(name, incoming.read(dict[Literal["value"], JsonValue], body).get("value"))

    await asyncio.to_thread(carry_out, await request.body())
    return json_response({"name": name})


@router.get("/export/{kind}")
async def export(
    workshop: TheWorkshop, project: TheProject, kind: Literal["pack", "zip"], afterwards: BackgroundTasks
) -> Response:
    out = workshop.scratch / "exports" / secrets.token_hex(8)
    make = exporting.as_pack if kind == "pack" else exporting.as_zip
    file = await workshop.quickly("exports", make, project.folder, workshop.data, out)
    afterwards.add_task(shutil.rmtree, out, ignore_errors=True)
    return FileResponse(file, filename=file.name, media_type="application/zip")


def _document(name: str) -> str:
    if name not in LARGEST:
        raise Refusal(404, f"Only these are edited here: {', '.join(LARGEST)}.")
    return name


def _about(project: Project, stamp: str) -> dict[str, Any]:
    """`stamp` is taken first, so that a change made meanwhile is seen next time."""
    return {
        "stamp": stamp,
        "title": title_of(project),
        "folder": str(project.folder),
        "rules": rules_of(project),
        "based_on": manifest_of(project).based_on,
        "sheet": project.sheet,
        "files": list(project.files()),
    }


def _notice_changes(project: Project) -> None:
    """If the history cannot be written, the next save says so."""
    with suppress(InputError):
        project.record("outside")
