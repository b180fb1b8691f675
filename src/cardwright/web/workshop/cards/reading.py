"""What the grid shows beside its cells: each column's role, the reader's doubts, and the cards as drawn.

It runs in a worker, on rows that may not be saved yet.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import Field
from pydantic_core import to_json

from cardwright.errors import InputError
from cardwright.faces.face import Designer
from cardwright.faces.marks import MARKS
from cardwright.faces.markup import parse, unknown_icons
from cardwright.faces.served import with_files
from cardwright.library.game_files import files_in
from cardwright.library.projects.documents import CARDS
from cardwright.library.projects.finding import title_of
from cardwright.library.projects.project import Project
from cardwright.remedies import Remedy, worded
from cardwright.sheets.columns import DOES
from cardwright.sheets.draft import read_draft
from cardwright.sheets.grid import brief, letter
from cardwright.sheets.located import Located, located
from cardwright.support.validation import Exact
from cardwright.web.tables import incoming
from cardwright.web.workshop.cards.preparing import Preparer

MOST_DRAWN = 200  # in one answer

_MAY_NAME_AN_ICON = re.compile(r"[{\[<]")


@dataclass(frozen=True)
class Question(Exact):
    rows: list[list[str]]
    draw: Annotated[list[int], Field(max_length=MOST_DRAWN)] = field(default_factory=list)  # rows' numbers
    account: bool = True  # whether to say how the whole sheet is read


def answer(body: bytes, id: str, folder: Path, data: Path) -> str:
    question, project = incoming.read(Question, body), Project(id, folder)
    sheet = _read(tuple(map(tuple, question.rows)), folder, data, _stamp(project))
    files_url = f"api/projects/{quote(id, safe='')}/files/"
    drawn = {number: sides for number in question.draw if (sides := sheet.draw(number))}
    found = {"drawn": drawn, **({"account": sheet.account, "icons": sheet.icons} if question.account else {})}
    for part in found.keys() - {"account"}:
        found[part] = with_files(found[part], lambda _, path: files_url + quote(path))
    return to_json(found).decode()


def warm_up() -> None:
    """Being called is enough: the worker starts, and imports this module."""


class _Sheet:
    def __init__(self, rows: Sequence[Sequence[str]], project: Project, data: Path) -> None:
        self._rules = Preparer(project, data)
        folder, title = project.folder, title_of(project)
        self._draft = read_draft(rows, folder, self._rules.has_rulebook)
        self._width = max(map(len, rows), default=0)
        cards = dict.fromkeys([*self._draft.cards, *(origin.card for origin in self._draft.origins)])
        self._shown = self._rules.prepared(list(cards), rows[0] if rows else [])
        self._origins = {origin.row.number: origin for origin in self._draft.origins}
        self._of_the_look: list[str] = []
        try:
            self._designer = Designer(list(self._shown.values()), folder, title)
        except InputError as mistake:
            self._of_the_look.append(
                f"The cards are drawn without their look until this is mended. {mistake}"
            )
            self._designer = Designer(list(self._shown.values()), None, title)

    def draw(self, number: int) -> dict[str, Any] | None:
        if number not in self._origins:
            return None
        try:
            face = self._designer.face(self._shown[self._origins[number].card])
            return {"face": face, "back": self._backs[face["back"]]}
        except InputError as mistake:
            return {"problem": str(mistake)}

    @cached_property
    def _backs(self) -> dict[str, Any]:
        return self._designer.backs()

    @property
    def icons(self) -> list[dict[str, str]]:
        """The designer's own first."""
        icons = self._designer.look.icons
        return [{"word": word, "icon": icons.get(word, word)} for word in dict.fromkeys([*icons, *MARKS])]

    @cached_property
    def account(self) -> dict[str, Any]:
        draft = self._draft
        columns = {column.letter: column for column in draft.columns}
        art = {name: self._designer.art.find(name) for name in {card.art for card in self._shown}}
        problems = [*draft.problems, *self._rules.problems, *self._of_the_look]
        doubts = [*draft.warnings, *self._of_icons(), *([] if self._of_the_look else self._of_art(art))]
        return {
            "header_row": draft.header_row,
            "columns": [
                self._column(found.header, found.role, found.why) if found else None
                for found in map(columns.get, map(letter, range(self._width)))
            ],
            "cards": {
                number: {"key": origin.card.key, "copies": origin.copies, "art": art[origin.card.art]}
                for number, origin in self._origins.items()
            },
            "skipped": {row.row: row.why for row in draft.skipped},
            "notes": [
                *(_note(each, is_error=True) for each in problems),
                *(_note(each, is_error=False) for each in doubts),
            ],
        }

    def _column(self, header: str, role: str, why: str) -> dict[str, str]:
        if self._rules.has_rulebook and role == "ignore" and header.lower() == DOES:
            role, why = DOES, "the rulebook carries it out"
        return {"role": role, "why": why}

    def _of_art(self, found: dict[str, str]) -> list[str]:
        rows = defaultdict(list)
        for number, origin in self._origins.items():
            for place, heading in enumerate(origin.headings):
                if heading.role == "art" and origin.card.art and not found[origin.card.art]:
                    rows[origin.card.art, place].append(number)
        return [
            located(
                f'There is no picture "{brief(name)}" in the project. Drop it on its card.', numbers, place
            )
            for (name, place), numbers in rows.items()
        ]

    def _of_icons(self) -> list[str]:
        rows = defaultdict(list)
        for number, origin in self._origins.items():
            for place, (heading, cell) in enumerate(zip(origin.headings, origin.row.cells, strict=False)):
                if heading.role in ("text", "flavour", "figures") and _MAY_NAME_AN_ICON.search(cell):
                    for typed in self._unknown_icons(cell):
                        rows[typed, place].append(number)
        return [
            located(
                f"{typed} is not an icon yet, so it prints as typed. Give it one in Look.", numbers, place
            )
            for (typed, place), numbers in rows.items()
        ]

    def _unknown_icons(self, cell: str) -> set[str]:
        return set(unknown_icons(parse(cell, self._designer.look.icon_for)))


@lru_cache(maxsize=2)
def _read(rows: tuple[tuple[str, ...], ...], folder: Path, data: Path, stamp: object) -> _Sheet:
    """The gallery asks for the same sheet's cards a screenful at a time."""
    return _Sheet(rows, Project(folder.name, folder), data)


def _stamp(project: Project) -> object:
    """It changes with the art, the look or the rules, but not each time that these very rows are saved."""
    try:
        return tuple(
            (path, file.stat().st_mtime_ns)
            for path, file in files_in(project.folder).items()
            if path != CARDS
        )
    except FileNotFoundError:
        return object()


def _note(message: str, is_error: bool) -> dict[str, Any]:
    rows, place = (message.rows, message.place) if isinstance(message, Located) else ((), None)
    text = worded(message, _in_the_grid)
    return {"text": text[:1].upper() + text[1:], "is_error": is_error, "rows": rows, "place": place}


def _in_the_grid(remedy: Remedy) -> str:
    if remedy.setting == "header":
        return "put a row of headers above it"
    if remedy.values == ["art", "none"]:
        return ""
    return "use the menu in a column's header" if remedy.setting == "column" else ""
