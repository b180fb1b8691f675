"""The Cards view's routes: reading the grid, importing a sheet, and exporting one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, cast

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response

from cardwright.errors import InputError
from cardwright.library.projects.documents import CARDS, Rows
from cardwright.sheets.grid import MAX_TEXT_FILE
from cardwright.sheets.writing import csv_bytes, xlsx_bytes
from cardwright.support.names import ascii_slug
from cardwright.support.validation import Exact
from cardwright.web.http.access import body_limit
from cardwright.web.http.responses import json_response, json_text
from cardwright.web.tables import incoming
from cardwright.web.workshop import uploads
from cardwright.web.workshop.cards import adopting, following, google, importing, reading
from cardwright.web.workshop.cards.importing import LastImport, Link, Proposal, Wish
from cardwright.web.workshop.state import TheProject, TheWorkshop

LARGEST_GRID = 2 * MAX_TEXT_FILE  # bytes, as JSON
LIGHT_GRID = 40_000  # a larger one is read in another lane, so that the card being typed need not wait

_MEDIA = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

router = APIRouter(prefix="/cards")


@dataclass(frozen=True)
class Published(Exact):
    link: Link


@router.post("/reading", dependencies=[Depends(body_limit(LARGEST_GRID))])
async def read(
    request: Request, workshop: TheWorkshop, project: TheProject, afterwards: BackgroundTasks
) -> Response:
    body = await request.body()
    lane = "cards" if len(body) <= LIGHT_GRID else "sheets"
    if lane != "cards":
        afterwards.add_task(workshop.quickly, "cards", reading.warm_up)  # for the first key
    return json_text(
        await workshop.quickly(lane, reading.answer, body, project.id, project.folder, workshop.data)
    )


@router.post("/renames", dependencies=[Depends(body_limit(2 * LARGEST_GRID))])
async def follow_renames(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    return json_response(await workshop.quickly("sheets", following.answer, await request.body()))


@router.get("/source")
async def source(workshop: TheWorkshop, project: TheProject) -> Response:
    """Where the cards come from. If that is not cards.csv alone, `rows` are the cards that the game has."""
    why, last = await asyncio.to_thread(lambda: (adopting.why_overruled(project), LastImport.of(project)))
    found: dict[str, Any] = {"overruled": why, "name": last.name, "link": last.link, "rows": None}
    if why:
        with suppress(InputError):  # the import that is offered will say what is wrong
            found["rows"] = (await _propose(workshop, project, Wish())).arrival.rows
    return json_response(found)


@router.post("/uploads", dependencies=[Depends(body_limit(uploads.LARGEST))])
async def upload(request: Request, workshop: TheWorkshop, project: TheProject, name: str) -> Response:
    return json_response({"upload": await workshop.uploads.add(name, request.stream())})


@router.post("/links")
async def fetch(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    link = incoming.read(Published, await request.body()).link
    name, contents = await asyncio.to_thread(google.fetch, link)

    async def whole() -> AsyncIterator[bytes]:
        yield contents

    return json_response({"upload": await workshop.uploads.add(name, whole())})


@router.post("/import/{step}", dependencies=[Depends(body_limit(LARGEST_GRID))])
async def take_in(
    request: Request, workshop: TheWorkshop, project: TheProject, step: Literal["preview", "accept"]
) -> Response:
    wish = await asyncio.to_thread(incoming.read, Wish, await request.body())
    proposal = await _propose(workshop, project, wish)
    if step == "accept":
        await asyncio.to_thread(importing.carry_out, project, proposal, wish)
    return await asyncio.to_thread(json_response, proposal.shown)


@router.get("/export/{kind}")
async def export(workshop: TheWorkshop, project: TheProject, kind: Literal["csv", "xlsx"]) -> Response:
    if await asyncio.to_thread(adopting.why_overruled, project):
        rows = (await _propose(workshop, project, Wish())).arrival.rows
    else:
        document = await asyncio.to_thread(project.read, CARDS)
        rows = cast(Rows, document.content)
    if not rows:
        raise InputError("There are no cards to export yet.")
    contents = await workshop.quickly("sheets", csv_bytes if kind == "csv" else xlsx_bytes, rows)
    saved_as = f'attachment; filename="{ascii_slug(project.id, "game")}-cards.{kind}"'
    return Response(contents, media_type=_MEDIA[kind], headers={"content-disposition": saved_as})


async def _propose(workshop: TheWorkshop, project: TheProject, wish: Wish) -> Proposal:
    sent = workshop.uploads.use(wish.upload) if wish.upload else None
    return await workshop.quickly("sheets", importing.propose, project.folder, workshop.data, sent, wish)
