"""The pages, and what they ask about tables over HTTP."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse

from cardwright.engine.replay.record import Record
from cardwright.engine.seats import REFEREE, Seat
from cardwright.errors import InputError
from cardwright.support.names import ascii_slug
from cardwright.web import limits
from cardwright.web.games import dealer, dealing
from cardwright.web.games.display import as_json, merged
from cardwright.web.games.ending import Ending
from cardwright.web.games.guard import RulesFailed
from cardwright.web.http.access import body_limit, caller, caller_if_any, host_only, is_host
from cardwright.web.http.responses import PICTURE_POLICY, STATIC, json_response, json_text
from cardwright.web.refusal import Refusal
from cardwright.web.storage.plan import Plan
from cardwright.web.storage.store import Summary
from cardwright.web.tables import create, seating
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
async def art(registry: TheRegistry, name: str) -> Response:
    path = registry.catalogue.gallery.files.get(name)
    if path is None or not path.is_file():
        raise Refusal(404, "No card has that picture.")
    return FileResponse(path, headers={"content-security-policy": PICTURE_POLICY})


@router.get("/api/tables")
async def my_tables(request: Request, registry: TheRegistry, key: Caller) -> Response:
    tables = registry.store.tables_of(key, limits.MOST_LISTED)
    return json_response({"tables": [_listed(each, key) for each in tables], "host": is_host(request)})


@router.get("/api/other-tables", dependencies=[Depends(host_only)])
async def other_tables(registry: TheRegistry, key: Caller) -> Response:
    tables = registry.store.others_tables(key, limits.MOST_LISTED)
    return json_response({"tables": [_listed(each, key) for each in tables]})


@router.post("/api/tables", dependencies=[Depends(body_limit(limits.LARGEST_RECORD))])
async def new_table(request: Request, registry: TheRegistry, key: Caller) -> Response:
    create.check_for_space(registry, guest=not is_host(request))
    return json_response(await create.new_table(registry, await request.body(), key, is_host(request)))


@router.post("/api/tables/{id}/host", dependencies=[Depends(host_only)])
async def rescue(registry: TheRegistry, id: str, key: Caller) -> Response:
    """The server's owner becomes the table's host. That shows them nobody's cards."""
    room = await registry.room(id)
    async with room.lock:
        if room.closed:
            raise Refusal(404, room.trouble)
        plan = room.plan.model_copy(deep=True)
        seating.rescue(plan, key)
        await room.change(plan)
    return json_response({"id": id})


@router.delete("/api/tables/{id}")
async def delete_table(registry: TheRegistry, id: str, key: Caller) -> Response:
    await registry.delete(id, key)
    return json_response({"id": id})


@router.get("/api/tables/{id}/box")
async def box(registry: TheRegistry, id: str) -> Response:
    room = await registry.room(id)
    async with room.lock:
        if room.closed:
            raise Refusal(404, room.trouble)
        packed, kit = room.session.packed, room.plan.kit
        if room.sealed:
            offer = registry.catalogue.offers.get(kit.game)
            fixtures = as_json({"layout": room.sealed.layout, "rules": offer.rules_html if offer else ""})
        else:
            fixtures = await room.session.call(dealer.fixtures)
    drawn = room.drawn = await registry.catalogue.gallery.faces(packed, room.art)
    about = {"game": kit.game, "title": kit.title, "options": kit.options, "legend": kit.legend}
    return json_text(merged(about, fixtures, drawn.json))


@router.get("/api/tables/{id}/replay")
async def replay(request: Request, registry: TheRegistry, id: str, seat: int = REFEREE) -> Response:
    room = await registry.room(id)
    record, plan = await create.finished_record(room), room.plan
    if not REFEREE <= seat < record.spec.players:
        raise InputError(
            f"Ask for a seat from 0 to {record.spec.players - 1}, -1 for none or -2 for all hands."
        )
    ending, frames = registry.store.ending(id), ""
    if not room.sealed:
        with suppress(*[RulesFailed] if ending else []):
            given = room.session.packed, record.steps, seat, record.names, ending
            frames = await registry.runners.chore(plan.kit.source, dealing.frames, *given)
    about = {"names": record.names, "seat": seat, "seating": plan.seating, "rules_changed": not frames}
    if not frames:
        frames = as_json([{"reports": [], "picture": Ending.model_validate_json(ending).pictures[seat]}])
    yours = {"likely_seat": _likely_seat(plan, caller_if_any(request))}
    return json_text(merged(about, yours, f'{{"frames":{frames}}}'))


@router.get("/api/tables/{id}/record")
async def download(registry: TheRegistry, id: str) -> Response:
    room = await registry.room(id)
    record = await create.finished_record(room)
    light = len(record.spec.cards) <= limits.LIGHT_DECK
    text = await registry.runners.chore("records", Record.to_text, record, light=light)
    name = f"{ascii_slug(record.spec.game, 'game')}-{id[:6]}"
    saved_as = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(text, media_type="application/json", headers=saved_as)


def _likely_seat(plan: Plan, key: str) -> Seat:
    """For taking over: one's own, or else a person's. In a record, only their names tell them from bots."""
    return min(
        range(len(plan.chairs)),
        key=lambda seat: (
            not key or plan.chairs[seat].holder != key,
            not plan.chairs[seat].holder,
            plan.chairs[seat].name in seating.BOT_NAMES,
        ),
    )


def _listed(table: Summary, key: str) -> dict[str, Any]:
    plan, seat = table.plan, table.plan.seat_of(key)
    is_asked = plan.started and seat in table.waiting
    return {
        "id": table.id,
        "game": plan.kit.game,
        "title": plan.kit.title,
        "status": plan.status(table.waiting),
        "names": plan.names,
        "you": seat,
        "host": plan.host == key,
        "your_move": is_asked and not (plan.chairs[seat].by_bot or plan.kit.free),
        "free": plan.kit.free,
        "turn": table.turn,
        "updated": table.updated,
    }
