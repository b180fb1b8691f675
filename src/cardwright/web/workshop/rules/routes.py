"""The Rules view's routes. None writes anything: the page saves the rulebook as it does any document."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from cardwright.rulebook.limits import LARGEST_FILE
from cardwright.web.http.access import body_limit
from cardwright.web.http.responses import json_response
from cardwright.web.tables import incoming
from cardwright.web.tables.incoming import Message, Word
from cardwright.web.workshop.rules.completions import complete
from cardwright.web.workshop.rules.drafting import Clash
from cardwright.web.workshop.rules.inserting import insert
from cardwright.web.workshop.rules.lessons import lessons
from cardwright.web.workshop.rules.review import players_page, review
from cardwright.web.workshop.rules.table import Deal, deal
from cardwright.web.workshop.state import TheProject, TheWorkshop

# A game that will not stop holds up only the second.
WRITING, PLAYING = "rules", "rules table"

Text = Annotated[str, Field(max_length=LARGEST_FILE)]

router = APIRouter(prefix="/rules", dependencies=[Depends(body_limit(4 * LARGEST_FILE))])


class Draft(Message):
    rules: Text


class Caret(Draft):
    before: Text
    in_cell: bool = False


class Insertion(Draft):
    recipe: Word
    title: Word = ""
    columns: dict[Word, Word] = {}
    clash: Clash = "replace"


@router.post("/review")
async def review_draft(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    draft = incoming.read(Draft, await request.body())
    return json_response(await workshop.quickly(WRITING, review, project.folder, draft.rules))


@router.post("/completions")
async def completions(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    caret = incoming.read(Caret, await request.body())
    given = project.folder, caret.rules, caret.before, caret.in_cell
    return json_response(await workshop.quickly(WRITING, complete, *given))


@router.post("/insert")
async def insert_recipe(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    wish = incoming.read(Insertion, await request.body())
    given = project.folder, wish.rules, wish.recipe, wish.title, wish.columns, wish.clash
    return json_response({"rules": await workshop.quickly(WRITING, insert, *given)})


@router.get("/lessons")
async def all_lessons(workshop: TheWorkshop, _: TheProject) -> Response:
    return json_response(await workshop.quickly(WRITING, lessons))


@router.get("/page")
async def page(workshop: TheWorkshop, project: TheProject) -> Response:
    return json_response(await workshop.quickly(PLAYING, players_page, project.folder, workshop.data))


@router.post("/table")
async def table(request: Request, workshop: TheWorkshop, project: TheProject) -> Response:
    asked = incoming.read(Deal, await request.body())
    files = f"api/projects/{quote(project.id, safe='')}/files/"
    return json_response(await workshop.quickly(PLAYING, deal, project.folder, workshop.data, files, asked))
