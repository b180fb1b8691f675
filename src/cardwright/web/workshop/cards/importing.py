"""An import: worked out in a worker as a proposal, and then carried out if it is accepted."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

from pydantic import Field

from cardwright.errors import InputError, too_new
from cardwright.library.projects.differences import card_changes
from cardwright.library.projects.documents import CARDS, Rows, serialise
from cardwright.library.projects.project import Project
from cardwright.library.projects.starting import FIRST_CARDS
from cardwright.remedies import worded_within
from cardwright.support.files import whole, writing
from cardwright.support.validation import Exact, from_data
from cardwright.web.refusal import Refusal
from cardwright.web.remedies import with_controls
from cardwright.web.workshop.cards import adopting, arrivals
from cardwright.web.workshop.cards.reconciling import Reconciled, reconcile
from cardwright.web.workshop.corrections import Corrections

SETTING, FORMAT = "cards-import", 1

_QUOTED_ROW = re.compile(r'\d+(?= \(")')

Link = Annotated[str, Field(max_length=2000)]


@dataclass(frozen=True)
class LastImport(Exact):
    """Kept in the project's settings."""

    name: str = ""
    link: Link = ""
    corrections: Corrections = field(default_factory=Corrections)
    rows: Rows | None = None
    doubts: list[str] = field(default_factory=list)  # that were accepted with it

    @classmethod
    def of(cls, project: Project) -> "LastImport":
        stored = dict(project.history.setting(SETTING) or {"format": FORMAT})
        if (version := stored.pop("format", None)) != FORMAT:
            raise InputError(too_new("The record of this project's last import", version, FORMAT))
        return from_data(cls, stored)


@dataclass(frozen=True)
class Wish(Exact):
    upload: str = ""  # with none, the cards are those that the game has now
    link: Link = ""  # that the upload was fetched from
    corrections: Corrections | None = None  # with none, those of the last import
    keep: dict[str, bool] = field(default_factory=dict)  # by a choice's id: the Workshop's side, or not
    revision: str | None = None  # of the cards.csv that the proposal was shown against


class Proposal(NamedTuple):
    arrival: arrivals.Arrival
    rows: Rows
    revision: str
    shown: dict[str, Any]  # to the page


def propose(folder: Path, data: Path, upload: Path | None, wish: Wish) -> Proposal:
    project = Project(folder.name, folder)
    last, (content, revision, problem, _) = LastImport.of(project), project.read(CARDS)
    corrections, mine = wish.corrections or last.corrections, cast(Rows, content)
    is_fresh = not problem and mine in ([], FIRST_CARDS, FIRST_CARDS[:1])
    if upload:
        if adopting.why_overruled(project):
            raise Refusal(
                409, "Bring this game's own cards into the Workshop first, to compare the sheet with."
            )
        arrival = _from_upload(project, upload, corrections, are_old=wish.corrections is None)
        arrivals.type_by_tab(arrival, [] if is_fresh else mine)
    else:
        arrival = adopting.from_folder(project, data, corrections)
    is_retold = arrival.baseline is None
    rows, choices = (
        Reconciled(arrival.rows, [])
        if is_fresh or is_retold or not (mine and arrival.rows)
        else reconcile(last.rows, mine, arrival.rows, wish.keep)
    )
    serialise(CARDS, rows)  # for its limits
    doubts = arrival.reading["warnings"] if arrival.reading else []
    accepted = set(map(_gist, last.doubts))
    shown = {
        "name": arrival.name,
        "revision": revision,
        "reading": arrival.reading,
        "doubts": list(map(str, doubts)),
        "new_doubts": [each for each in doubts if _gist(each) not in accepted],
        "old_doubts": [each for each in doubts if _gist(each) in accepted],
        "corrections": _set_in(arrival.corrections),
        "cards": max(0, len(arrival.rows) - 1),
        "is_harmless": bool(rows) and (is_fresh or is_retold),
        "is_first": last.rows is None,
        "changes": card_changes(mine, rows) if rows else None,
        "choices": [choice._asdict() for choice in choices],
        "files": [*arrival.documents, *arrival.files],
        "notes": [
            *arrival.notes,
            *([f"{problem} It will be replaced, and kept in Versions."] if problem else []),
        ],
    }
    return Proposal(arrival, rows, revision, worded_within(shown, with_controls))


def _gist(doubt: str) -> str:
    """A row that is quoted is the same row wherever it has moved to."""
    return _QUOTED_ROW.sub("", doubt)


def _from_upload(project: Project, upload: Path, corrections: Corrections, are_old: bool) -> arrivals.Arrival:
    """Corrections that were made for an earlier file must not shut a newer one out."""
    if not are_old or corrections == Corrections():
        return arrivals.from_upload(project, upload, corrections)
    with suppress(InputError):
        if (arrival := arrivals.from_upload(project, upload, corrections)).rows:
            return arrival
    arrival = arrivals.from_upload(project, upload, Corrections())
    arrival.notes.append(
        "This sheet cannot be read with your corrections to the last, so they are set aside."
    )
    return arrival


def carry_out(project: Project, proposal: Proposal, wish: Wish) -> None:
    """The cards go after what they need, so a failure on the way leaves the game as it was."""
    arrival = proposal.arrival
    if not proposal.rows:
        raise InputError(proposal.shown["reading"]["problem"])
    with project.lock:
        if project.revisions()[CARDS] != proposal.revision or wish.revision not in (None, proposal.revision):
            raise Refusal(409, "The cards were edited meanwhile. Look at the changes again.")
        last = LastImport.of(project)
        project.keep()
        for path, file in arrival.files.items():
            _copy_in(project, path, file)
        for name, text in arrival.documents.items():
            project.save(name, text, project.revisions()[name])
        project.save(CARDS, proposal.rows, proposal.revision)
        _make_newest(project)
        adopting.stop_overruling(project)
        if arrival.baseline is not None:
            link, doubts = wish.link or last.link, proposal.shown["doubts"]
            record = LastImport(arrival.name, link, arrival.corrections, arrival.baseline, doubts)
            project.history.set_setting(SETTING, {"format": FORMAT, **asdict(record)})
        project.record("edit")


def _copy_in(project: Project, path: str, file: Path) -> None:
    """`Project.add_file` records a version each time, which for a zip of art would take minutes."""
    target = project.folder / path
    if os.path.lexists(target) or not target.resolve().is_relative_to(project.folder):
        raise Refusal(409, f"{path} cannot be added, as something else in the project has that place.")
    with whole(target) as draft:
        shutil.copyfile(file, draft)


def _make_newest(project: Project) -> None:
    """A game takes the sheet that was saved last, and a workbook may be dated in the future."""
    if project.sheet != CARDS:
        saved = (project.folder / project.sheet).stat().st_mtime
        with writing(CARDS):
            os.utime(project.folder / CARDS, (saved, saved))


def _set_in(corrections: Corrections) -> dict[str, Any]:
    """The controls take a correction that is present for one that was made."""
    usual = asdict(Corrections())
    return {name: value for name, value in asdict(corrections).items() if value != usual[name]}
