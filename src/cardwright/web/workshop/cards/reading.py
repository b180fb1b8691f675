"""What the grid shows beside its cells: each column's role, the reader's doubts, and the cards as drawn.

It runs in a worker, on rows that may not be saved yet.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, cast
from urllib.parse import quote

from pydantic import Field
from pydantic_core import to_json

from cardwright.errors import InputError
from cardwright.faces.face import Designer
from cardwright.faces.layouts.fields import column_key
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
from cardwright.web.workshop.cards.agreeing import Edit, against_does, left_behind
from cardwright.web.workshop.cards.preparing import Preparer

MOST_DRAWN = 200  # in one answer
MOST_EDITS = 200

_MAY_NAME_AN_ICON = re.compile(r"[{\[<]")
_IN_BRACES = re.compile(r"(?<!\{)\{([^{}]{1,80})\}")


@dataclass(frozen=True)
class Question(Exact):
    rows: list[list[str]]
    draw: Annotated[list[int], Field(max_length=MOST_DRAWN)] = field(default_factory=list)  # rows' numbers
    account: bool = True  # whether to say how the whole sheet is read
    edits: Annotated[list[Edit], Field(max_length=MOST_EDITS)] = field(default_factory=list)


def answer(body: bytes, id: str, folder: Path, data: Path) -> str:
    question, project = incoming.read(Question, body), Project(id, folder)
    sheet = _read(tuple(map(tuple, question.rows)), folder, data, _stamp(project))
    files_url = f"api/projects/{quote(id, safe='')}/files/"
    drawn = {number: sides for number in question.draw if (sides := sheet.draw(number))}
    found: dict[str, Any] = {"drawn": drawn}
    if question.account:
        found |= {"account": sheet.account_after(question.edits), "icons": sheet.icons}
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

    def account_after(self, edits: Sequence[Edit]) -> dict[str, Any]:
        stale = [
            _note(each, is_error=False) | {"edit": asdict(edit)}
            for edit in dict.fromkeys(edits)
            for each in left_behind(edit, self._draft.origins)
        ]
        return self._account | {"notes": [*self._account["notes"], *stale]}

    @cached_property
    def _account(self) -> dict[str, Any]:
        draft = self._draft
        columns = {column.letter: column for column in draft.columns}
        art = {name: self._designer.art.find(name) for name in {card.art for card in self._shown}}
        problems = [*draft.problems, *self._rules.problems, *self._of_the_look]
        doubts = [*draft.warnings, *self._of_icons(), *([] if self._of_the_look else self._of_art(art))]
        doubts += [each for origin in draft.origins for each in against_does(origin)]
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
                    for doubt in self._icon_doubts(cell):
                        rows[doubt, place].append(number)
        return [located(doubt, numbers, place) for (doubt, place), numbers in rows.items()]

    def _icon_doubts(self, cell: str) -> list[str]:
        """In a box of the look {Cost} is a column, so designers expect the same of it in a cell."""
        look = self._designer.look
        doubts = {
            typed: f"{typed} is not an icon yet, so it prints as typed. Give it one in Look."
            for typed in unknown_icons(parse(cell, look.icon_for))
        }
        headers = {column_key(column.header): column.header for column in self._draft.columns}
        for found in _IN_BRACES.finditer(cell):
            typed, word = found[0], found[1]
            if not (header := headers.get(column_key(word))):
                continue
            limit = f'A cell cannot show the column "{header}": type its value, or give it a box in Look.'
            if not look.icon_for(word.lower()):
                doubts[typed] = f"{typed} is not an icon, so it prints as typed. {limit}"
            elif word[0].isupper() and not word.isupper() and word.casefold() not in look.icons:
                doubts[typed] = (
                    f"{typed} draws an icon. {limit} If you meant the icon, write {typed.lower()}."
                )
        return list(doubts.values())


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
    where = message if isinstance(message, Located) else cast(Located, located(message))
    text = worded(message, _in_the_grid)
    return {
        "text": text[:1].upper() + text[1:],
        "is_error": is_error,
        "rows": where.rows,
        "place": where.place,
        "guessed": where.guessed,
    }


def _in_the_grid(remedy: Remedy) -> str:
    if remedy.setting == "header":
        return "put a row of headers above it"
    if remedy.values == ["art", "none"]:
        return ""
    return "use the menu in a column's header" if remedy.setting == "column" else ""
