"""The routes for jobs: those of the Print and Playtest pages, for the host, and a project's, for the key."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from cardwright.library.folders import plug_ins
from cardwright.printing.order import PROFILES, TARGETS
from cardwright.printing.products import PRODUCTS
from cardwright.printing.sizes import PAPERS, SIZES
from cardwright.web import keys
from cardwright.web.http.access import body_limit, host_only, key_only, key_or_cookie
from cardwright.web.http.responses import STATIC, json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop import uploads
from cardwright.web.workshop.jobs.job import OUT, Job, Work
from cardwright.web.workshop.jobs.records import Record
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.playtesting.tasks import Playtesting
from cardwright.web.workshop.printing.tasks import Printing, Quoting
from cardwright.web.workshop.project_jobs import begun, versions_named, work_on
from cardwright.web.workshop.state import FILE_POLICY, TheProject, TheWorkshop, Workshop

STUDIO = ""  # as the owner of the two pages' jobs
PATIENCE = 0.4  # seconds that a question about a job waits for its end

Task: TypeAlias = Printing | Quoting | Playtesting
TASK: Any = Annotated[Task, Field(discriminator="kind")]


router = APIRouter()
api = APIRouter(prefix="/api/studio", dependencies=[Depends(host_only)])
of_project = APIRouter(prefix="/api/projects/{project}/jobs", dependencies=[Depends(key_only)])


@router.get("/print")
async def print_page() -> Response:
    return FileResponse(STATIC / "workshop" / "print.html")


@router.get("/playtest")
async def playtest_page() -> Response:
    return FileResponse(STATIC / "workshop" / "playtest.html")


@api.get("")
async def overview(workshop: TheWorkshop) -> Response:
    return json_response(
        {
            "sizes": [{"name": name, "words": str(size), **size._asdict()} for name, size in SIZES.items()],
            "products": [{"name": product.name, "size": product.size} for product in PRODUCTS],
            "papers": list(PAPERS),
            "profiles": [{"name": name, "title": profile.title} for name, profile in PROFILES.items()],
            "targets": [{"name": name, "title": target.title} for name, target in TARGETS.items()],
            "largest_upload": uploads.LARGEST,
            "uploads": workshop.uploads.ids,
            "jobs": [job.to_json() for job in workshop.jobs.listed(STUDIO)],
        }
    )


@api.post("/uploads", dependencies=[Depends(body_limit(uploads.LARGEST))])
async def upload(request: Request, workshop: TheWorkshop, name: str) -> Response:
    id = await workshop.uploads.add(name, request.stream())
    return json_response({"id": id, "name": workshop.uploads.use(id).name})


@api.get("/jobs")
async def studio_jobs(workshop: TheWorkshop) -> Response:
    return _listed(workshop.jobs.listed(STUDIO))


@api.post("/jobs")
async def start(request: Request, workshop: TheWorkshop) -> Response:
    task: Task = incoming.read(TASK, await request.body())
    files, title = _files_for(task, workshop), ""
    if versions_named(task) != (None, None):
        raise Refusal(400, "Only a project has versions.")
    if not isinstance(task, Quoting) and task.game:
        game = (await request.app.state.catalogue.find(task.game)).game
        title, files = game.title, replace(files, shelved=game.name if game.name in plug_ins() else game.home)
    elif not isinstance(task, Quoting) and (task.kind not in ("preview", "print") or not task.cards):
        raise Refusal(400, "Choose a game, or a card list to print.")
    return json_response((await workshop.jobs.start(Work(task, files), Record(task.kind, title))).to_json())


@api.get("/jobs/{id}")
async def follow(workshop: TheWorkshop, id: str) -> Response:
    response = await _news(workshop.jobs.find(id, STUDIO))
    # With no path, a browser keeps it for this route's folder, wherever a proxy has put that.
    response.set_cookie(workshop.cookie, workshop.file_key, path=None, httponly=True, samesite="strict")
    return response


@api.delete("/jobs/{id}")
async def discard(workshop: TheWorkshop, id: str) -> Response:
    await workshop.jobs.discard(workshop.jobs.find(id, STUDIO))
    return json_response({"id": id})


@router.get("/api/studio/jobs/{id}/{name}")
async def fetch(request: Request, workshop: TheWorkshop, id: str, name: str) -> Response:
    if not keys.same(request.cookies.get(workshop.cookie, ""), workshop.file_key):
        await host_only(request)
    return _file(workshop.jobs.find(id, STUDIO), name)


@of_project.get("")
async def project_jobs(workshop: TheWorkshop, project: TheProject) -> Response:
    since = await asyncio.to_thread(begun, project)  # a deleted project may have had its name
    return _listed([job for job in workshop.jobs.listed(project.id) if job.record.asked >= since])


@of_project.post("")
async def start_for_project(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    task: Task = incoming.read(TASK, await request.body())
    work, record = await asyncio.to_thread(work_on, project, task, _files_for(task, workshop))
    return json_response((await workshop.jobs.start(work, record)).to_json())


# These do not look the project up, which reads the disk, and a job can be ended though its project has gone.
@of_project.get("/{id}")
async def follow_for_project(workshop: TheWorkshop, project: str, id: str) -> Response:
    return await _news(workshop.jobs.find(id, project))


@of_project.delete("/{id}")
async def discard_for_project(workshop: TheWorkshop, project: str, id: str) -> Response:
    await workshop.jobs.discard(workshop.jobs.find(id, project))
    return json_response({"id": id})


@router.get(f"{of_project.prefix}/{{id}}/{{name}}", dependencies=[Depends(key_or_cookie)])
async def fetch_for_project(workshop: TheWorkshop, project: str, id: str, name: str) -> Response:
    return _file(workshop.jobs.find(id, project), name)


def _files_for(task: Task, workshop: Workshop) -> JobFiles:
    sent = {id: workshop.uploads.use(id) for id in task.uploads if id}
    return JobFiles(workshop.jobs.new_folder(task.kind) / OUT, workshop.data, sent)


def _listed(jobs: list[Job]) -> Response:
    return json_response({"jobs": [job.to_json() for job in jobs]})


async def _news(job: Job) -> Response:
    await job.wait(PATIENCE)
    return json_response(job.to_json())


def _file(job: Job, name: str) -> Response:
    if name not in job.record.files or not (file := job.folder / OUT / name).is_file():
        raise Refusal(404, "That job made no such file, or it has been cleared away.")
    shown = name.endswith((".html", ".png"))
    return FileResponse(
        file, headers={"content-security-policy": FILE_POLICY}, filename=None if shown else name
    )


router.include_router(api)
router.include_router(of_project)
