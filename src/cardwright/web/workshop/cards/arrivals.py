"""A sheet on its way into a project: its cards as plain rows, and the files that come with them."""

import filecmp
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.art import MAX_DEPTH, ArtFolder
from cardwright.faces.look import LOOK_FILE
from cardwright.faces.markup import starred
from cardwright.library.projects.documents import Rows, parse
from cardwright.library.projects.project import ADDABLE, LARGEST_FILE, Project
from cardwright.remedies import Notice
from cardwright.rulebook.problems import RULEBOOK
from cardwright.sheets.card_list import Origin
from cardwright.sheets.columns import TAB
from cardwright.sheets.flattening import flatten
from cardwright.sheets.headers import STATED, meaning, stated_role
from cardwright.support.names import file_slug, safe_name
from cardwright.web.workshop.corrections import Corrections
from cardwright.web.workshop.sheets import Upload, sheets_in
from cardwright.wording import listed

_WRITTEN = re.compile(r"(?m)^\s*[^#\s]")


@dataclass
class Arrival:
    name: str
    rows: Rows = field(default_factory=list)  # none, if it could not be read
    baseline: Rows | None = None  # to compare the next sheet with; None if this is the project's own, retold
    reading: dict[str, Any] | None = None  # for the controls that correct it
    corrections: Corrections = field(default_factory=Corrections)
    files: dict[str, Path] = field(default_factory=dict)  # pictures and fonts, by their paths in the project
    documents: dict[str, str] = field(default_factory=dict)  # rules.txt and look.toml
    notes: list[str] = field(default_factory=list)


class Luggage:
    """Chooses where in the project each file will go. None takes the place of a different one."""

    def __init__(self, project: Project, source: Path) -> None:
        self.files: dict[str, Path] = {}
        self.renamed: dict[str, str] = {}
        self._folder = project.folder
        self._ours, self._theirs = ArtFolder(project.folder), ArtFolder(source)
        self._source = source

    def take(self, file: Path, wanted: str) -> str:
        """The same picture always gets the same name, so importing twice changes nothing."""
        *folders, name = (safe_name(part, "art") for part in PurePosixPath(wanted).parts)
        path = PurePosixPath(*folders[:MAX_DEPTH], name)
        holder = self.files.get(str(path), self._folder / path)
        if holder != file and holder.exists() and not _are_alike(holder, file):
            path = path.with_stem(f"{path.stem}-{sha256(file.read_bytes()).hexdigest()[:6]}")
            self.renamed[wanted] = str(path)
        if not (self._folder / path).exists():
            self.files[str(path)] = file
        return str(path)

    def with_art(self, origins: Sequence[Origin]) -> list[Origin]:
        """Each card's art, as its path in the project."""
        moved = {card: card.but(art=self._art_of(card)) for card in dict.fromkeys(o.card for o in origins)}
        return [origin._replace(card=moved[origin.card]) for origin in origins]

    def _art_of(self, card: Card) -> str:
        if not (found := self._theirs.find(card.art)):
            return self._ours.find(card.art) or card.art
        file = self._source / found
        was_embedded = Path(found).is_absolute()
        return self.take(
            file, f"art/{file_slug(card.name, 'picture')}{file.suffix}" if was_embedded else found
        )


def from_upload(project: Project, upload: Path, corrections: Corrections) -> Arrival:
    arrival, origins = read_with(upload, corrections)
    if origins and arrival.reading:
        name = arrival.reading["sheet"]
        sheet = sheets_in(upload)[name]
        luggage = Luggage(project, sheet.parent)
        arrival.rows, arrival.notes = flatten(luggage.with_art(origins), restyle=starred)
        if sheet != upload:
            _unpack(arrival, project, luggage, sheet, sheet.parents[len(PurePosixPath(name).parts) - 1])
        arrival.baseline, arrival.files = arrival.rows, luggage.files
    return arrival


def type_by_tab(arrival: Arrival, mine: Rows) -> None:
    """Where nothing else gives the cards a type, here or in the sheet, the names of its tabs do."""
    header, *body = arrival.rows or [[]]
    used = [tab for tab in (arrival.reading or {}).get("tabs", ()) if tab["used"]]
    own = [each for each in (mine or [[]])[0] if meaning(each).kind == "type"]
    if (
        TAB.capitalize() not in header
        or any(column["role"] == "type" for tab in used for column in tab["columns"])
        or any(stated_role(each)[0].lower() != TAB for each in own)
    ):
        return
    place = header.index(TAB.capitalize())
    tabs = list(dict.fromkeys(row[place] for row in body))
    if len({re.sub(r"[\d\s]", "", tab) for tab in tabs}) > 1:  # Sheet1 and Sheet2 say nothing
        typed = [*header[:place], f"{header[place]} {STATED['type']}", *header[place + 1 :]]
        arrival.rows = arrival.baseline = [typed, *body]
        if not any(stated_role(each)[0].lower() == TAB for each in (mine or [[]])[0]):
            arrival.notes.append(
                f"No column gives a type, so each card's type is its tab: {listed(tabs)}. "
                f'To change that, use the menu of the column "{header[place]}".'
            )


def read_with(file: Path, corrections: Corrections) -> tuple[Arrival, Sequence[Origin]]:
    """A file that is refused has no cards, and its reading says why."""
    upload = Upload(file, corrections)
    try:
        found = upload.read()
    except InputError as problem:
        return Arrival(file.name, reading=upload.account(None, Notice(problem)), corrections=corrections), ()
    return Arrival(file.name, reading=upload.account(found), corrections=corrections), found.origins


def _unpack(arrival: Arrival, project: Project, luggage: Luggage, sheet: Path, root: Path) -> None:
    """The rest of a zip: data alone, and no rules or look over the project's own."""
    in_art_cells, unwanted, outranked = set(luggage.renamed), [], []
    for file in sorted(each for each in root.rglob("*") if each.is_file() and each != sheet):
        path = file.relative_to(sheet.parent if file.is_relative_to(sheet.parent) else root).as_posix()
        if any(part.startswith(".") for part in file.relative_to(root).parts):
            continue
        if file.suffix.lower() in ADDABLE and 0 < file.stat().st_size <= LARGEST_FILE:
            luggage.take(file, path)
        elif path in (RULEBOOK, LOOK_FILE):
            sent, own = parse(path, file.read_bytes()), project.read(path)
            if sent.problem:
                arrival.notes.append(sent.problem)
            elif not own.problem and len(_WRITTEN.findall(str(own.content))) <= (path == RULEBOOK):
                arrival.documents[path] = str(sent.content)
            elif sent.content != own.content:
                outranked.append(path)
        else:
            unwanted.append(path)
    if unwanted:
        arrival.notes.append(
            f"Left out: {listed(unwanted, most=20)}. Only the sheet, pictures, fonts, {RULEBOOK} and "
            f"{LOOK_FILE} are taken from a zip."
        )
    if outranked:
        arrival.notes.append(f"Left out, as the project has its own: {listed(outranked)}.")
    if apart := [f"{old} as {new}" for old, new in luggage.renamed.items() if old not in in_art_cells]:
        arrival.notes.append(
            f"These differ from files that the project has, and still uses, so they are added beside them: "
            f"{listed(apart)}."
        )


def _are_alike(one: Path, other: Path) -> bool:
    return one.is_file() and filecmp.cmp(one, other, shallow=False)
