"""The pages, and what they ask about tables over HTTP."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic_core import to_json

from cardwright.engine.seats import REFEREE
from cardwright.errors import InputError
from cardwright.support.names import ascii_slug
from cardwright.web import limits
from cardwright.web.http import display
from cardwright.web.http.access import body_limit, caller, is_host
from cardwright.web.http.responses import STATIC, json_response
from cardwright.web.refusal import Refusal
from cardwright.web.storage.store import Summary
from cardwright.web.tables import create, incoming, outgoing
from cardwright.web.tables.registry import Registry

router = APIRouter()


async def _registry(request: Request) -> Registry:
    registry: Registry = request.app.state.registry
    return registry


TheRegistry = Annotated[Registry, Depends(_registry)]
Caller = Annotated[str, Depends(caller)]


@router.api_route("/", methods=["GET", "HEAD"])
async def home_page() -> Response:
    return FileResponse(STATIC / "home.html")


@router.get("/table")
async def table_page() -> Response:
    return FileResponse(STATIC / "table.html")


@router.get("/replay")
async def replay_page() -> Response:
    return FileResponse(STATIC / "replay.html")


@router.get("/art/{name}")
async def art(request: Request, name: str) -> Response:
    path = request.app.state.gallery.pictures.get(name)
    if path is None or not path.is_file():
        raise Refusal(404, "No card has that picture.")
    # An SVG can hold a script, which must not run as one of our pages.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return FileResponse(path, headers={"content-security-policy": policy})


@router.get("/api/tables")
async def my_tables(registry: TheRegistry, key: Caller) -> Response:
    return json_response(
        {"tables": [_listed(each, key) for each in registry.store.tables_of(key, limits.MOST_LISTED)]}
    )


@router.post("/api/tables", dependencies=[Depends(body_limit(limits.LARGEST_RECORD))])
async def new_table(request: Request, registry: TheRegistry, key: Caller) -> Response:
    create.check_for_space(registry, guest=not is_host(request))
    return json_response(
        await create.new_table(registry, incoming.read(incoming.NewTable, await request.body()), key)
    )


@router.delete("/api/tables/{id}")
async def delete_table(registry: TheRegistry, id: str, key: Caller) -> Response:
    await registry.delete(id, key)
    return json_response({"id": id})


@router.get("/api/tables/{id}/box")
async def box(request: Request, registry: TheRegistry, id: str) -> Response:
    room = registry.room(id)
    return json_response(display.table_box(request.app.state.gallery, room.plan.kit, room.box))


@router.get("/api/tables/{id}/replay")
async def replay(registry: TheRegistry, id: str, seat: int = REFEREE) -> Response:
    room = registry.room(id)
    record = await create.finished_record(room)
    if not REFEREE <= seat < record.spec.players:
        raise InputError(
            f"Ask for a seat from 0 to {record.spec.players - 1}, -1 for none or -2 for all hands."
        )
    frames = [to_json(frame) async for frame in outgoing.frames(room.box, record.steps, seat, record.names)]
    head = to_json({"names": record.names, "seat": seat, "seating": room.plan.seating})
    return Response(b'%s,"frames":[%s]}' % (head[:-1], b",".join(frames)), media_type="application/json")


@router.get("/api/tables/{id}/record")
async def download(registry: TheRegistry, id: str) -> Response:
    record = await create.finished_record(registry.room(id))
    name = f"{ascii_slug(record.spec.game, 'game')}-{id[:6]}"
    saved_as = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(record.to_text(), media_type="application/json", headers=saved_as)


def _listed(table: Summary, key: str) -> dict[str, Any]:
    plan, seat = table.plan, table.plan.seat_of(key)
    return {
        "id": table.id,
        "title": plan.kit.title,
        "status": plan.status(table.waiting),
        "names": plan.names,
        "you": seat,
        "host": plan.host == key,
        "your_move": plan.started and seat in table.waiting and not plan.chairs[seat].by_bot,
        "turn": table.turn,
        "updated": table.updated,
    }
