"""All of the Workshop's routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from cardwright.web.workshop import job_routes
from cardwright.web.workshop.state import Workshop


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    workshop = app.state.workshop = Workshop(app.state.settings.data, app.state.settings.port)
    await asyncio.to_thread(workshop.sweep)  # what a killed server left
    try:
        yield
    finally:
        workshop.jobs.close()
        workshop.sweep()


router = APIRouter(lifespan=_lifespan)
router.include_router(job_routes.router)
