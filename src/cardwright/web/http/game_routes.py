"""The games on offer: listing them, and the host's adding to them."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from cardwright.errors import InputError
from cardwright.remedies import worded, worded_within
from cardwright.web import limits
from cardwright.web.games import offers
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.games.offers import Offer
from cardwright.web.http.access import body_limit, host_only, is_host
from cardwright.web.http.responses import json_response
from cardwright.web.refusal import NotSaved
from cardwright.web.remedies import by_editing
from cardwright.web.tables import create, incoming

router = APIRouter(prefix="/api")


async def _catalogue(request: Request) -> Catalogue:
    catalogue: Catalogue = request.app.state.catalogue
    return catalogue


TheCatalogue = Annotated[Catalogue, Depends(_catalogue)]


@router.get("/games")
async def games(request: Request, catalogue: TheCatalogue) -> Response:
    await catalogue.refresh()
    host = is_host(request)
    return json_response(
        {
            "host": host,
            "games": [entry(catalogue, offer) for offer in catalogue.offers.values()],
            "problems": worded_within(catalogue.problems if host else [], by_editing),
            "opening": catalogue.opening,
        }
    )


@router.get("/games/{game}/rules")
async def rules(catalogue: TheCatalogue, game: str) -> dict[str, str]:
    return {"html": (await catalogue.find(game)).rules_html}


@router.post("/games/{game}/warnings")
async def warnings(request: Request, catalogue: TheCatalogue, game: str) -> dict[str, list[str]]:
    """What a table that was set up this way would be warned of. It makes none."""
    choices, offer = incoming.read(incoming.Choices, await request.body()), await catalogue.find(game)
    prepared = await create.choose(catalogue, offer, choices, offer.bots)
    return {"warnings": [*offer.sheet_warnings, *prepared.warnings]}


@router.post("/games/{game}/house-rules", dependencies=[Depends(host_only)])
async def keep_house_rules(request: Request, catalogue: TheCatalogue, game: str) -> dict[str, Any]:
    new, source = (
        incoming.read(incoming.HouseRules, await request.body()),
        (await catalogue.find(game)).source,
    )
    given = source, catalogue.data, new.name, new.summary, new.options, new.replace
    saved = await catalogue.runners.chore("house rules", offers.save_house_rules, *given)
    await catalogue.refresh(now=True)
    return saved.to_json()


@router.delete("/games/{game}/house-rules", dependencies=[Depends(host_only)])
async def drop_house_rules(catalogue: TheCatalogue, game: str, name: str) -> dict[str, str]:
    source = (await catalogue.find(game)).source
    await catalogue.runners.chore("house rules", offers.delete_house_rules, source, catalogue.data, name)
    await catalogue.refresh(now=True)
    return {"name": name}


@router.post("/packs", dependencies=[Depends(host_only), Depends(body_limit(limits.LARGEST_PACK))])
async def add_pack(request: Request, catalogue: TheCatalogue) -> dict[str, str]:
    from cardwright.library.packs.reading import HoldsCode

    try:
        with TemporaryDirectory() as folder:
            pack = Path(folder, "The file")  # as errors will call it
            with pack.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
            name, title = await catalogue.runners.chore("packs", offers.add_pack, pack, catalogue.data)
    except HoldsCode as refusal:
        raise InputError(worded(refusal, request.app.state.settings.how)) from None
    except OSError as error:
        raise NotSaved(f"The pack could not be saved: {error.strerror}.") from None
    await catalogue.refresh(now=True)
    return {"id": name, "title": title}


def entry(catalogue: Catalogue, offer: Offer) -> dict[str, Any]:
    skins = [{"id": skin, "title": title} for skin, title in catalogue.skins_for(offer).items()]
    return {"id": offer.id, **offer.entry, "skins": skins}
