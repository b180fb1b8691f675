"""What changed from one version to another: in the cards, in the texts, and among the other files."""

from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from cardwright.errors import InputError
from cardwright.library.projects.documents import CARDS, LARGEST, Rows, parse
from cardwright.library.projects.history import Version
from cardwright.library.projects.project import Project
from cardwright.sheets.headers import meaning, stated_role
from cardwright.sheets.reader import read_cards
from cardwright.support.files import scratch_in

CONTEXT = 2  # unchanged lines on each side of a change
MOST_PAIRED = 200  # rows that are looked at for a new name, each against each

Cells = dict[str, str]  # by header


def version_changes(folder: Path, first: int, second: int) -> dict[str, Any]:
    project = Project(folder.name, folder)
    old, new = map(project.history.version, (first, second))
    changed = sorted(path for path in {*old.files, *new.files} if old.files.get(path) != new.files.get(path))
    texts = {
        name: line_changes(*(str(parse(name, project.file_of(each, name)).content) for each in (old, new)))
        for name in changed
        if name in LARGEST and name != CARDS
    }
    shown = {*texts, old.sheet, new.sheet}
    try:
        cards = card_changes(_rows(project, old), _rows(project, new))
    except InputError:
        cards, shown = card_changes([], []), {*texts}
    files = {
        path: "added" if path not in old.files else "removed" if path not in new.files else "changed"
        for path in changed
        if path not in shown
    }
    return {"cards": cards, "texts": texts, "files": files}


def card_changes(before: Rows, after: Rows) -> dict[str, Any]:
    """Cards are matched by name, then by likeness. Sorting rows or moving columns changes no card.

    A card has a `name`, a `row` and `cells`: the `column`, `before` and `after` of each that differs.
    """
    (old_headers, old), (new_headers, new) = _cards(before), _cards(after)
    pairs = {key: key for key in new if key in old}
    gone, come = [key for key in old if key not in new], [key for key in new if key not in old]
    for key in come if max(len(gone), len(come)) <= MOST_PAIRED else ():
        alike = {was: _likeness(old[was][1], new[key][1]) for was in gone}
        if alike and max(alike.values()) > 0.5:
            pairs[key] = max(alike, key=alike.__getitem__)
            gone.remove(pairs[key])
    headers = list(dict.fromkeys([*new_headers, *old_headers]))

    def card(name: str, row: int, was: Cells, now: Cells) -> dict[str, Any]:
        cells = [
            {"column": each, "before": was.get(each, ""), "after": now.get(each, "")} for each in headers
        ]
        return {
            "name": name,
            "row": row,
            "cells": [cell for cell in cells if cell["before"] != cell["after"]],
        }

    both = [card(key[0], row, old[pairs[key]][1], now) for key, (row, now) in new.items() if key in pairs]
    return {
        "added": [card(key[0], row, {}, now) for key, (row, now) in new.items() if key not in pairs],
        "removed": [card(key[0], old[key][0], old[key][1], {}) for key in gone],
        "changed": [each for each in both if each["cells"]],
        "columns": {
            "added": [each for each in new_headers if each not in old_headers] if before else [],
            "removed": [each for each in old_headers if each not in new_headers] if after else [],
        },
        "roles": {
            header: role for header, role in _roles(after).items() if _roles(before).get(header, role) != role
        },
    }


def _roles(rows: Rows) -> dict[str, str]:
    """The role that each header states, or ""."""
    return dict(map(stated_role, rows[0] if rows else []))


def line_changes(before: str, after: str) -> list[list[dict[str, Any]]]:
    """Runs of lines. Each has its `text`, its `number`, and a `change` of "added", "removed" or ""."""
    old, new = before.splitlines(), after.splitlines()

    def lines(text: list[str], start: int, end: int, change: str) -> list[dict[str, Any]]:
        return [{"text": text[at], "number": at + 1, "change": change} for at in range(start, end)]

    return [
        [
            line
            for kind, was, was_end, now, now_end in run
            for line in (
                lines(new, now, now_end, "")
                if kind == "equal"
                else lines(old, was, was_end, "removed") + lines(new, now, now_end, "added")
            )
        ]
        for run in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT)
    ]


def _cards(rows: Rows) -> tuple[list[str], dict[tuple[str, int], tuple[int, Cells]]]:
    """The headers, and each card's row and cells by its name and its place among its namesakes."""
    met: Counter[str] = Counter()
    headers = []
    for place, header in enumerate(rows[0] if rows else [], 1):
        header = stated_role(header)[0]
        met[header] += 1
        headers.append(header if header and met[header] == 1 else f"{header} (column {place})".strip())
    naming = next((at for at, each in enumerate(rows[0] if rows else []) if meaning(each).kind == "name"), 0)
    met.clear()
    cards = {}
    for number, row in enumerate(rows[1:], 2):
        if any(row):
            name = row[naming] if naming < len(row) else ""
            met[name] += 1
            cards[name, met[name]] = number, dict(zip(headers, row, strict=False))
    return headers, cards


def _likeness(was: Cells, now: Cells) -> float:
    """The share of their text that is in equal cells."""
    pairs = [(was.get(header, ""), now.get(header, "")) for header in {*was, *now}]
    return sum(len(old) for old, new in pairs if old == new) / max(
        1, sum(max(map(len, each)) for each in pairs)
    )


def _rows(project: Project, version: Version) -> Rows:
    data = project.file_of(version, version.sheet)
    if version.sheet in ("", CARDS):
        content, _, problem, _ = parse(CARDS, data)
        if problem or isinstance(content, str):
            raise InputError(problem)
        return content
    with scratch_in() as scratch:
        (sheet := scratch / Path(version.sheet).name).write_bytes(data)
        cards = read_cards(sheet).cards
    headers = list(dict.fromkeys(header for card in cards for header in card.cells))
    return [
        [each.title() for each in headers],
        *([card.cells.get(each, "") for each in headers] for card in cards),
    ]
