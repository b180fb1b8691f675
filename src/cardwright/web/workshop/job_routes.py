"""The two pages, and the routes behind them. All that does or shows anything is for the host alone."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from cardwright.library.folders import plug_ins
from cardwright.printing.order import PROFILES, TARGETS
from cardwright.printing.products import PRODUCTS
from cardwright.printing.sizes import PAPERS, SIZES
from cardwright.web import keys
from cardwright.web.http.access import body_limit, host_only
from cardwright.web.http.responses import STATIC, json_response
from cardwright.web.refusal import Refusal
from cardwright.web.tables import incoming
from cardwright.web.workshop import uploads
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.playtesting.tasks import Playtesting
from cardwright.web.workshop.printing.tasks import Printing, Quoting
from cardwright.web.workshop.state import FILE_POLICY, TheWorkshop

PATIENCE = 0.4  # seconds that a question about a job waits for its end

Task: TypeAlias = Printing | Quoting | Playtesting
TASK: Any = Annotated[Task, Field(discriminator="kind")]


router = APIRouter()
api = APIRouter(prefix="/api/studio", dependencies=[Depends(host_only)])


@router.get("/print")
async def print_page() -> Response:
    return FileResponse(STATIC / "workshop" / "print.html")


@router.get("/playtest")
async def playtest_page() -> Response:
    return FileResponse(STATIC / "workshop" / "playtest.html")


@api.get("")
async def overview(workshop: TheWorkshop) -> Response:
    jobs = [
        job.to_json() for job in workshop.jobs.newest_first() if job.task.kind not in ("preview", "quote")
    ]
    return json_response(
        {
            "sizes": [{"name": name, "words": str(size), **size._asdict()} for name, size in SIZES.items()],
            "products": [{"name": product.name, "size": product.size} for product in PRODUCTS],
            "papers": list(PAPERS),
            "profiles": [{"name": name, "title": profile.title} for name, profile in PROFILES.items()],
            "targets": [{"name": name, "title": target.title} for name, target in TARGETS.items()],
            "largest_upload": uploads.LARGEST,
            "uploads": workshop.uploads.ids,
            "jobs": jobs,
        }
    )


@api.post("/uploads", dependencies=[Depends(body_limit(uploads.LARGEST))])
async def upload(request: Request, workshop: TheWorkshop, name: str) -> Response:
    id = await workshop.uploads.add(name, request.stream())
    return json_response({"id": id, "name": workshop.uploads.use(id).name})


@api.post("/jobs")
async def start(request: Request, workshop: TheWorkshop) -> Response:
    task: Task = incoming.read(TASK, await request.body())
    sent = {id: workshop.uploads.use(id) for id in task.uploads if id}
    title, shelved = "", Path()
    if not isinstance(task, Quoting) and task.game:
        game = (await request.app.state.catalogue.find(task.game)).game
        title, shelved = game.title, game.name if game.name in plug_ins() else game.home
    elif not isinstance(task, Quoting) and (task.kind not in ("preview", "print") or not task.cards):
        raise Refusal(400, "Choose a game, or a card list to print.")
    files = JobFiles(workshop.jobs.new_folder(), workshop.data, sent, shelved)
    return json_response((await workshop.jobs.start(task, files, title)).to_json())


@api.get("/jobs/{id}")
async def follow(workshop: TheWorkshop, id: str) -> Response:
    job = workshop.jobs[id]
    await job.wait(PATIENCE)
    response = json_response(job.to_json())
    # With no path, a browser keeps it for this route's folder, wherever a proxy has put that.
    response.set_cookie(workshop.cookie, workshop.file_key, path=None, httponly=True, samesite="strict")
    return response


@api.delete("/jobs/{id}")
async def discard(workshop: TheWorkshop, id: str) -> Response:
    await workshop.jobs.discard(workshop.jobs[id])
    return json_response({"id": id})


@router.get("/api/studio/jobs/{id}/{name}")
async def fetch(request: Request, workshop: TheWorkshop, id: str, name: str) -> Response:
    if not keys.same(request.cookies.get(workshop.cookie, ""), workshop.file_key):
        await host_only(request)
    job = workshop.jobs[id]
    if name not in job.files:
        raise Refusal(404, "That job made no such file.")
    shown = name.endswith((".html", ".png"))
    policy = {"content-security-policy": FILE_POLICY}
    return FileResponse(job.place.out / name, headers=policy, filename=None if shown else name)


router.include_router(api)
