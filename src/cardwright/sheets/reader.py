"""The one reader of card lists."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cardwright.engine.card import give_keys
from cardwright.errors import InputError, unknown
from cardwright.remedies import Notice, Remedy
from cardwright.sheets.card_list import CardList, TabAccount
from cardwright.sheets.columns import DOES, ROLES, places_named
from cardwright.sheets.files import read_tabs
from cardwright.sheets.grid import Row, Tab, as_shown, brief, check_readable, letter, refusal
from cardwright.sheets.headers import fold
from cardwright.sheets.pictures import give_namesakes
from cardwright.sheets.rows import MAX_CARDS, TabReading
from cardwright.sheets.scores import Score
from cardwright.sheets.tables import Table, find_table, is_sideways, with_header
from cardwright.sheets.tabs import best, named_tabs, overlaps, score_tabs, why_set_aside
from cardwright.sheets.values import is_count, is_error, is_picture, is_prose, mostly
from cardwright.wording import listed

__all__ = ["ROLES", "SUFFIXES", "preview", "read_cards"]

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_ALSO_SPELT = {"flavor": "flavour", "figure": "figures", "image": "art", "qty": "count"}
_EMPTY, _NOT_CHOSEN, _NO_HEADER = "it is empty", "you chose other tabs", "it has no header row"
_SIDEWAYS = "its headers run down the side"


def read_cards(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    tabs: Sequence[str] = (),
    header: Sequence[str] = (),
    encoding: str = "",
    with_rulebook: bool = False,
) -> CardList:
    """Read a card list. The keywords overrule its guesses, as docs/card-sheets.md says.

    `with_rulebook` leaves the Does column to the rules.
    """
    every_tab = read_tabs(path, encoding)
    wanted = named_tabs(every_tab, tabs) or every_tab
    choices = _choices(columns or {}, every_tab)
    left_out = {tab.name: _NOT_CHOSEN for tab in every_tab if tab not in wanted}
    # Where only some tabs lack a header, the user's is for those.
    is_headed = [bool(header and find_table(tab.rows)) for tab in wanted if tab.rows]
    overrules = len(wanted) == 1 or (bool(tabs) and all(is_headed))
    readings = []
    for tab in wanted:
        if tabs or len(wanted) == 1 or not why_set_aside(tab):
            check_readable(tab, path.name)
        chosen = {**choices.get("", {}), **choices.get(tab.name, {})}
        chosen = leaving_does(chosen) if with_rulebook else chosen
        is_described = bool(tab.name) and tab.name in choices
        table = _table(tab, chosen, header, overrules=overrules)
        if is_described and tab.rows and not table and _are_letters(choices[tab.name]):
            table = Table(Row(0, [""] * max(len(row.cells) for row in tab.rows)), tab.rows)
        if table:
            readings.append(TabReading(tab, table, chosen, is_described))
        else:
            left_out[tab.name] = _why_no_table(tab)
    if not readings or (tabs and any(left_out.get(tab.name, _EMPTY) != _EMPTY for tab in wanted)):
        raise _no_table(path, [tab for tab in wanted if tab.name in left_out])
    _check_choices(choices, readings)
    scores = score_tabs(readings) if not tabs and len(readings) > 1 else {}
    for name in scores.keys() - best(scores) if scores else ():
        left_out[name] = scores[name].why or "no column is headed as a name or as text"
    return _gather(path, every_tab, readings, left_out, scores)


def preview(path: Path, encoding: str = "") -> dict[str, Any]:
    """A file's tabs, headers and first rows, so that a person can correct a read that was refused."""

    def show(tab: Tab) -> dict[str, Any]:
        table = find_table(tab.rows) or with_header(tab.rows, [])
        places = range(table.width)
        pictured = {(each.row, each.place) for each in tab.pictures}

        def seen(row: Row, place: int) -> str:
            cell = as_shown(row.at(place))
            is_bare = not cell or is_error(cell)
            return "(a picture)" if is_bare and (row.number, place) in pictured else brief(cell, 200)

        return {
            "name": tab.name,
            "hidden": tab.hidden,
            "header_row": table.header.number,
            "headers": [table.header.at(place) for place in places],
            "letters": [letter(place) for place in places],
            "rows": [
                {"row": row.number, "cells": [seen(row, place) for place in places]} for row in table.rows[:8]
            ],
        }

    return {"file": path.name, "tabs": [show(tab) for tab in read_tabs(path, encoding)]}


def _choices(columns: Mapping[str, str], tabs: list[Tab]) -> dict[str, dict[str, str]]:
    """The user's columns for each role, by tab; under "" are those for every tab."""
    choices: dict[str, dict[str, str]] = {}
    for key, wanted in columns.items():
        tab, _, typed = key.rpartition(":")
        role = _ALSO_SPELT.get(typed.strip().lower(), typed.strip().lower())
        if role not in ROLES:
            raise unknown("role", typed, ROLES)
        scope = named_tabs(tabs, [tab])[0].name if tab else ""
        choices.setdefault(scope, {})[role] = wanted.strip() or "none"
    return choices


def leaving_does(chosen: dict[str, str]) -> dict[str, str]:
    if any(fold(part) == DOES for wanted in chosen.values() for part in wanted.split("+")):
        return chosen
    return {**chosen, "ignore": "+".join(filter(None, [chosen.get("ignore"), DOES]))}


def _check_choices(choices: dict[str, dict[str, str]], readings: list[TabReading]) -> None:
    """Every column that the user names must be on some tab."""
    for scope, chosen in choices.items():
        tables = [table for each in readings if scope in ("", each.tab.name) for table in each.tables]
        for wanted in chosen.values():
            is_one_header = any(wanted in table.header.cells for table in tables)
            for part in [wanted] if is_one_header else [part.strip() for part in wanted.split("+")]:
                if tables and part.lower() != "none" and not any(places_named(t, part) for t in tables):
                    raise unknown("column", part, dict.fromkeys(h for t in tables for h in t.header.filled))


def _table(tab: Tab, chosen: Mapping[str, str], header: Sequence[str], overrules: bool) -> Table | None:
    if not tab.rows:
        return None
    if header and overrules:
        return with_header(tab.rows, header)
    if is_sideways(tab.rows):
        return None
    found = find_table(tab.rows, [chosen[role] for role in ("name", "count", "text") if role in chosen])
    return with_header(tab.rows, header) if header and (not found or found.guessed) else found


def _are_letters(chosen: Mapping[str, str]) -> bool:
    return all(re.fullmatch(r"(?i)[a-z]{1,2}(\+[a-z]{1,2})*|none", wanted) for wanted in chosen.values())


def _why_no_table(tab: Tab) -> str:
    if not tab.rows:
        return why_set_aside(tab) if tab.problem else _EMPTY
    return _SIDEWAYS if is_sideways(tab.rows) else _NO_HEADER


def _no_table(path: Path, tabs: list[Tab]) -> InputError:
    tab = max(tabs, key=lambda tab: len(tab.rows), default=None)
    if tab is None or not tab.rows:
        return InputError(
            f"{path.name} is empty. It needs a header row, such as name,count,text, then cards."
        )
    where = f'The tab "{tab.name}" of {path.name}' if tab.name else path.name
    if is_sideways(tab.rows):
        return InputError(
            f"{where} has its headers down the side. Give each card a row: copy the cells, "
            "then use Paste Special with Transpose."
        )
    return InputError(
        f'{where} has no header row that names its columns: it starts "{tab.rows[0].summary}". Add one.',
        Remedy("Or, to name the columns in order", "header", _likely_header(tab)),
        Remedy("If that row is the header, and one column holds the names", "column", "name", "HEADER"),
    )


def _likely_header(tab: Tab) -> str:
    """A suggestion only: the user confirms it by typing it."""
    table = with_header(tab.rows, [])
    columns = [table.values(place) for place in range(min(table.width, 12))]
    tests = {"count": is_count, "art": is_picture, "text": is_prose}
    names = [next((role for role, test in tests.items() if mostly(test, cells)), "") for cells in columns]
    worded = [place for place, name in enumerate(names) if not name and columns[place]]
    by_variety = sorted(worded, key=lambda place: -len(set(columns[place])))
    for place, role in zip(by_variety, ("name", "type"), strict=False):
        names[place] = role
    return ",".join(name if name and names.count(name) == 1 else letter(at) for at, name in enumerate(names))


def _of_tabs_left_out(tabs: list[Tab], left_out: dict[str, str]) -> list[str]:
    """One warning for each reason."""
    by_reason = defaultdict(list)
    for tab in tabs:
        if (why := left_out.get(tab.name, _EMPTY)) not in (_EMPTY, _NOT_CHOSEN):
            by_reason[why].append(tab)
    warnings: list[str] = []
    for why, alike in by_reason.items():
        names = listed([f'"{tab.name}"' for tab in alike], most=40)
        subject = "Each of the tabs" if alike[1:] else "The tab"
        remedies = [Remedy("To choose the tabs yourself", "tab")]
        header = _likely_header(alike[0]) if why == _NO_HEADER else ""
        if {"name"} < set(header.split(",")) & {"name", "count", "text"}:
            remedies.append(Remedy("To name its columns in order", "header", header))
        warnings.append(Notice(f"{subject} {names} was left out, as {why}.", *remedies))
    return warnings


def _gather(
    path: Path,
    tabs: list[Tab],
    readings: list[TabReading],
    left_out: dict[str, str],
    scores: dict[str, Score],
) -> CardList:
    used = [reading for reading in readings if reading.tab.name not in left_out]

    def placed(reading: TabReading, message: str) -> str:
        return Notice(f'Tab "{reading.tab.name}": ', message) if len(tabs) > 1 else message

    if problems := [placed(reading, problem) for reading in used for problem in reading.problems]:
        raise refusal(path.name, problems, Remedy("If a column was taken for the wrong thing", "column"))
    cards = [card for reading in used for card in reading.cards]
    give_keys(cards)
    warnings = [placed(reading, warning) for reading in used for warning in dict.fromkeys(reading.warnings)]
    warnings += overlaps(used)
    warnings += _of_tabs_left_out(tabs, left_out)
    warnings += give_namesakes([card for reading in used for card in reading.without_art], path.parent)
    read = {
        reading.tab.name: reading.account(
            scores.get(reading.tab.name, Score()), left_out.get(reading.tab.name, "")
        )
        for reading in readings
    }
    accounts = [read.get(tab.name) or TabAccount(tab.name, left_out[tab.name]) for tab in tabs]
    printed = {card.key: each for reading in used for card, each in reading.printed.items()}
    switched_off = tuple(card for reading in used for card in reading.switched_off)
    origins = tuple(origin for reading in used for origin in reading.origins)
    found = CardList(path, cards, warnings, accounts, printed, switched_off, origins)
    if not cards:
        why = warnings[:5] or ["Every row under the header is empty or has a count of 0."]
        raise InputError(f"{path.name} has no cards.", *(Notice(" ", each) for each in why))
    if found.total > MAX_CARDS:
        raise InputError(
            f"{path.name} comes to {found.total} cards; the limit is {MAX_CARDS:,}. Split the list."
        )
    return found
