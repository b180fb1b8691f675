"""An uploaded card list: finding it in a zip, reading it as the page asks, and saying how it was read."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.remedies import Notice
from cardwright.sheets.card_list import CardList, TabAccount
from cardwright.sheets.reader import SUFFIXES, preview, read_cards
from cardwright.support.files import NotWritten, whole
from cardwright.support.zips import unpack
from cardwright.web.workshop.corrections import Corrections

ROWS_SHOWN = 4

Grid = dict[str, Any]  # a tab, as `preview` gives it
Roles = dict[str, str]  # by column letter


def sheets_in(upload: Path) -> dict[str, Path]:
    """The spreadsheets that were sent, by name, the likeliest card list first."""
    if upload.suffix.lower() == ".cardwright":
        raise InputError(f"{upload.name} is a pack. Open it on the home page, and then choose its game here.")
    if upload.suffix.lower() != ".zip":
        return {upload.name: upload}
    folder = _unpacked(upload)
    found = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")) and path.is_file()
    ]
    if not found:
        raise InputError(f"{upload.name} holds no spreadsheet. Zip the card list together with its art.")
    found.sort(
        key=lambda path: (path.suffix == ".txt", "card" not in path.stem.lower(), len(path.parts), path)
    )
    return {path.relative_to(folder).as_posix(): path for path in found}


def _unpacked(upload: Path) -> Path:
    """Unpacked once, and whole or not at all, though the job be killed or another be doing the same."""
    folder = upload.parent.with_name("unpacked")
    if not folder.exists():
        with suppress(NotWritten), whole(folder) as draft:  # the other may get there first
            draft.mkdir()
            unpack(upload, draft)
    return folder


def _namesake(name: str, sheets: Collection[str]) -> str:
    """A newer zip may hold the same sheet in another folder, and a sheet sent alone leaves no choice."""
    alike = [each for each in sheets if len(sheets) == 1 or PurePath(each).name == PurePath(name).name]
    return alike[0] if name not in sheets and len(alike) == 1 else name


class Upload:
    def __init__(self, upload: Path, corrections: Corrections) -> None:
        self._corrections = corrections
        self._sheets = sheets_in(upload)
        self._name = (
            _namesake(corrections.sheet, self._sheets) if corrections.sheet else next(iter(self._sheets))
        )
        if self._name not in self._sheets:
            raise unknown("spreadsheet", self._name, self._sheets)
        self._path = self._sheets[self._name]
        self._grids: list[Grid] = []

    def read(self) -> CardList:
        self._grids = preview(self._path, self._corrections.encoding)["tabs"]
        wanted = self._corrections = self._refitted()
        in_use = [
            grid for grid in self._grids if grid["rows"] and grid["name"] in (wanted.tabs or [grid["name"]])
        ]
        unheaded = any(wanted.roles.values()) and not any(any(self._headers(grid)) for grid in in_use)
        width = max((len(grid["letters"]) for grid in in_use), default=0)
        header = [""] * width if unheaded or wanted.headed is False else []
        read = partial(read_cards, self._path, tabs=wanted.tabs, header=header, encoding=wanted.encoding)
        guessed: dict[str, Roles] = {}
        if wanted.roles and not header:
            with suppress(InputError):
                guessed = {tab.name: {each.letter: each.role for each in tab.columns} for tab in read().tabs}
        columns: dict[str, str] = {}
        for grid in in_use:
            columns |= self._columns(grid, guessed.get(grid["name"], {}))
        return read(columns=columns)

    def account(self, found: CardList | None, problem: str = "") -> dict[str, Any]:
        """What the page shows of the reading. A refused file still has its grids, to be corrected."""
        messages = found.warnings if found else [problem]
        read = {tab.name: tab for tab in found.tabs} if found else {}
        settings = {remedy.setting for remedy in Notice(*messages).remedies}
        return {
            "sheet": self._name,
            "sheets": list(self._sheets),
            "problem": problem,
            "warnings": found.warnings if found else [],
            "in_doubt": [control for control in ("column", "header", "encoding") if control in settings],
            "tabs": [self._tab(grid, read.get(grid["name"])) for grid in self._grids if grid["rows"]],
        }

    def _refitted(self) -> Corrections:
        """They may have been made for an earlier file. A role follows its header, and goes if that has."""
        made, grids = self._corrections, {grid["name"]: grid for grid in self._grids}
        roles = {tab: chosen for tab, chosen in made.roles.items() if tab in grids}
        for tab in roles.keys() & made.headers.keys():
            now = dict(zip(grids[tab]["letters"], self._headers(grids[tab]), strict=True))
            places: dict[str, str] = {}
            for letter, header in made.headers[tab].items():
                free = [each for each in now if each not in places.values()]
                alike = [each for each in free if now[each].casefold() == header.casefold()]
                if letter in alike or (header and alike):
                    places[letter] = letter if letter in alike else alike[0]
            roles[tab] = {places[letter]: role for letter, role in roles[tab].items() if letter in places}
        return replace(made, tabs=[tab for tab in made.tabs if tab in grids], roles=roles, headers={})

    def _columns(self, grid: Grid, guessed: Roles) -> dict[str, str]:
        """The reader's `columns` for one tab: only the roles that change, as a tab may hold more lists."""
        asked = self._corrections.roles.get(grid["name"], {})
        chosen = {letter: asked[letter] for letter in grid["letters"] if letter in asked}
        unlisted = "ignore" if guessed else ""
        changed = [letter for letter, role in chosen.items() if role != guessed.get(letter, unlisted)]
        touched = {chosen[letter] for letter in changed}
        touched |= {guessed[letter] for letter in changed if letter in guessed} - {"figures", "ignore"}
        roles = guessed | chosen
        names = self._names(grid)
        scope = f"{grid['name']}:" if grid["name"] else ""
        columns = {}
        for role in sorted(touched):
            holders = [
                letter for letter in (changed if role == "ignore" else names) if roles.get(letter) == role
            ]
            if holders or role != "name":
                columns[scope + role] = "+".join(dict.fromkeys(map(names.__getitem__, holders))) or "none"
        return columns

    def _names(self, grid: Grid) -> dict[str, str]:
        """What to call each column. A header finds it in a second list too, where its letter may differ."""
        headers = dict(zip(grid["letters"], self._headers(grid), strict=True))

        def will_do(header: str) -> bool:
            namesakes = [letter for letter, each in headers.items() if each.casefold() == header.casefold()]
            return header.lower() not in ("", "none") and "+" not in header and len(namesakes) == 1

        return {letter: header if will_do(header) else letter for letter, header in headers.items()}

    def _headers(self, grid: Grid) -> list[str]:
        if self._corrections.headed is False:
            return [""] * len(grid["letters"])
        if self._corrections.headed and not grid["header_row"] and grid["rows"]:
            return list(grid["rows"][0]["cells"])
        return list(grid["headers"])

    def _tab(self, grid: Grid, read: TabAccount | None) -> dict[str, Any]:
        """`read` is None if the file was refused. Then the only roles known are those that were chosen."""
        headers, rows = self._headers(grid), grid["rows"]
        if grid["header_row"] and not any(headers):
            rows = [{"row": grid["header_row"], "cells": grid["headers"]}, *rows]
        elif any(headers) and not grid["header_row"]:
            rows = rows[1:]
        skipped = {row.row for row in read.skipped} if read else set()
        known = {column.letter: column for column in read.columns} if read else {}
        chosen = self._corrections.roles.get(grid["name"], {})
        columns = [
            known[letter]._asdict()
            if letter in known
            else {"letter": letter, "header": header, "role": chosen.get(letter, "ignore" if read else "")}
            for letter, header in zip(grid["letters"], headers, strict=True)
        ]
        wanted = self._corrections.tabs
        unread = {"used": grid["name"] in wanted if wanted else not grid["hidden"], "skipped": []}
        return {
            **(read.to_json() if read else unread),
            "name": grid["name"],
            "headed": any(headers),
            "headers": dict(zip(grid["letters"], headers, strict=True)),
            "columns": columns,
            "rows": [row for row in rows if row["row"] not in skipped][:ROWS_SHOWN],
        }
