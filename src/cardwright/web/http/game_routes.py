"""The games on offer: listing them, and the host's adding to them."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Depends, Request
from starlette.concurrency import run_in_threadpool

from cardwright.errors import InputError
from cardwright.library.house_rules import save_house_rules
from cardwright.remedies import Notice, worded, worded_within
from cardwright.web import limits
from cardwright.web.http import display
from cardwright.web.http.access import body_limit, host_only, is_host
from cardwright.web.refusal import NotSaved
from cardwright.web.remedies import by_editing
from cardwright.web.tables import incoming
from cardwright.web.tables.catalogue import Catalogue

router = APIRouter(prefix="/api")


@router.get("/games")
async def games(request: Request) -> dict[str, Any]:
    catalogue: Catalogue = request.app.state.catalogue
    offers, entries = catalogue.offers, []
    problems = list(catalogue.problems)
    for offer in offers.values():
        try:
            entries.append(display.shelf_entry(request.app.state.gallery, catalogue, offer))
        except InputError as mistake:
            problems.append(Notice(f"{offer.id}: ", mistake))
    host = is_host(request)
    return {"host": host, "games": entries, "problems": worded_within(problems if host else [], by_editing)}


@router.get("/games/{game}/rules")
async def rules(request: Request, game: str) -> dict[str, str]:
    return {"html": display.rules_html(request.app.state.catalogue[game].box)}


@router.post("/games/{game}/house-rules", dependencies=[Depends(host_only)])
async def keep_house_rules(request: Request, game: str) -> dict[str, Any]:
    catalogue: Catalogue = request.app.state.catalogue
    new = incoming.read(incoming.HouseRules, await request.body())
    return save_house_rules(
        catalogue[game].game, new.name, new.options, new.summary, catalogue.data
    ).to_json()


@router.post("/packs", dependencies=[Depends(host_only), Depends(body_limit(limits.LARGEST_PACK))])
async def add_pack(request: Request) -> dict[str, str]:
    """A pack with code in it is always refused here: only the command line can consent to that."""
    from cardwright.library.packs.installing import shelve_pack
    from cardwright.library.packs.reading import HoldsCode

    catalogue: Catalogue = request.app.state.catalogue
    try:
        with TemporaryDirectory() as folder:
            pack = Path(folder, "The file")  # as errors will call it
            with pack.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
            game = await run_in_threadpool(shelve_pack, pack, catalogue.data)
    except HoldsCode as refusal:
        raise InputError(worded(refusal, request.app.state.settings.how)) from None
    except OSError as error:
        raise NotSaved(f"The pack could not be saved: {error.strerror}.") from None
    catalogue.refresh()
    return {"id": game.name, "title": game.title}
