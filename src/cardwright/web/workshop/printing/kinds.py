"""Telling an errata sheet from a card list, which it looks very like."""

from contextlib import suppress
from pathlib import Path

from cardwright.errors import InputError
from cardwright.sheets.errata import ACTIONS
from cardwright.sheets.files import read_tabs
from cardwright.sheets.grid import Tab
from cardwright.sheets.headers import fold
from cardwright.sheets.tables import SEARCHED


def is_errata(path: Path) -> bool:
    """Only by its name, or by a column that errata alone have. Otherwise nobody can tell."""
    with suppress(InputError):
        if path.suffix.lower() != ".zip" and (tabs := [tab for tab in read_tabs(path) if tab.rows]):
            is_named = "errata" in fold(path.stem.replace("_", " ")).split() and len(tabs) == 1
            return is_named or all(fold(tab.name) == "errata" or _has_actions(tab) for tab in tabs)
    return False


def _has_actions(tab: Tab) -> bool:
    for at, row in enumerate(tab.rows[:SEARCHED]):
        for place, header in enumerate(map(fold, row.cells)):
            if header == "new name":
                return True
            if header in ("action", "errata"):
                said = {below.at(place).lower() for below in tab.rows[at + 1 :]}
                return said <= ACTIONS.keys() and (any(said) or "why" in map(fold, row.cells))
    return False
