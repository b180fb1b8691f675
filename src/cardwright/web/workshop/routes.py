"""All of the Workshop's routes. Those under a project are given their guard here, so none can lack it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.responses import FileResponse

from cardwright.web.http.access import key_only, key_or_cookie
from cardwright.web.http.responses import STATIC
from cardwright.web.workshop import job_routes
from cardwright.web.workshop.cards import routes as cards
from cardwright.web.workshop.look import routes as look
from cardwright.web.workshop.playtesting import routes as playtesting
from cardwright.web.workshop.printing import routes as printing
from cardwright.web.workshop.projects import editing, keeping, versions
from cardwright.web.workshop.rules import routes as rules
from cardwright.web.workshop.state import Workshop


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    settings = app.state.settings
    workshop = app.state.workshop = Workshop(settings.data, app.state.catalogue.here, settings.port)
    await asyncio.to_thread(workshop.sweep)  # what a killed server left
    retiring = asyncio.create_task(workshop.lanes.retire_idle())
    try:
        yield
    finally:
        retiring.cancel()
        workshop.lanes.close()
        workshop.jobs.close()
        workshop.sweep()


router = APIRouter(lifespan=_lifespan)


@router.get("/workshop")
async def workshop_page() -> Response:
    return FileResponse(STATIC / "workshop" / "workshop.html")


router.include_router(job_routes.router)
router.include_router(keeping.router, prefix="/api", dependencies=[Depends(key_only)])
for _part in (editing, versions, cards, look, rules, playtesting, printing):
    for _name, _guard in (("router", key_only), ("files_router", key_or_cookie)):
        if _routes := getattr(_part, _name, None):
            router.include_router(_routes, prefix="/api/projects/{project}", dependencies=[Depends(_guard)])
