"""The Test view's routes, under a project's address. Its runs are jobs, which have routes of their own."""

import asyncio
from dataclasses import asdict

from fastapi import APIRouter, Request, Response

from cardwright.web.http.responses import json_response
from cardwright.web.tables import incoming
from cardwright.web.workshop.playtesting import reports
from cardwright.web.workshop.playtesting.choices import choices_in, choices_then
from cardwright.web.workshop.playtesting.edits import edits_for
from cardwright.web.workshop.playtesting.tasks import Changes
from cardwright.web.workshop.state import TheProject, TheWorkshop

LANE = "test"

router = APIRouter(prefix="/test")


@router.get("/choices")
async def choices(workshop: TheWorkshop, project: TheProject) -> Response:
    return json_response(await workshop.quickly(LANE, choices_in, project.folder, workshop.data))


@router.get("/choices/{version}")
async def earlier_choices(workshop: TheWorkshop, project: TheProject, version: int) -> Response:
    return json_response(await workshop.quickly(LANE, choices_then, project.folder, workshop.data, version))


@router.get("/reports")
async def stored_reports(project: TheProject) -> Response:
    return json_response({"reports": await asyncio.to_thread(reports.listed, project)})


@router.get("/reports/{id}")
async def stored_result(project: TheProject, id: int) -> Response:
    return json_response(await asyncio.to_thread(reports.result_of, project, id))


@router.post("/edits")
async def edits(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    """It changes nothing."""
    changes = [asdict(each) for each in incoming.read(Changes, await request.body()).changes]
    return json_response({"edits": await workshop.quickly(LANE, edits_for, project.folder, changes)})
