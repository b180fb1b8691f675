"""A project's cards, as its table has them. Rules that are half written do not keep them from being read."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.layouts.fields import column_key
from cardwright.library.boxes import fill_box, read_list, with_errata
from cardwright.library.folders import SHEET_SUFFIXES, built_in, sheet_in, shipped
from cardwright.library.manifest import MANIFEST, Manifest
from cardwright.library.opening import find_game
from cardwright.rulebook.problems import RULEBOOK
from cardwright.web import keys

_ROLES = ("name", "type", "text", "flavour", "art")
_STAND_INS = [
    Card(
        "Your First Card",
        type="Spell",
        text="Your rules go here, with **bold** words and {{spark}} icons.",
        flavour="And a line of flavour.",
        figures={"Cost": "3"},
    )
]


class Field(NamedTuple):
    """Something on the cards that a box can show."""

    field: str  # as it is written between braces
    label: str
    sample: str


class Cards(NamedTuple):
    cards: list[Card]
    fields: list[Field]
    why_none: str  # if the one card is a stand-in
    stamp: str


def cards_of(folder: Path, data: Path) -> Cards:
    """They are read again only when a file that they may come from has changed."""
    beside = (file for file in sorted(folder.iterdir()) if file.suffix.lower() in SHEET_SUFFIXES)
    return _read(
        folder, data, stamp_of([*beside, *(folder / name for name in (MANIFEST, RULEBOOK, "rules.py"))])
    )


def stamp_of(files: Iterable[Path]) -> str:
    stats = ((file.name, file.stat()) for file in files if file.exists())
    return keys.digest(ascii([(name, each.st_size, each.st_mtime_ns, each.st_ino) for name, each in stats]))


@lru_cache(maxsize=2)
def _read(folder: Path, data: Path, stamp: str) -> Cards:
    try:
        cards, roles = _as_listed(folder)
        cards = _as_prepared(folder, data) or cards
        why_none = "" if cards else "There are no cards yet."
    except InputError as fault:
        cards, roles, why_none = [], {}, str(fault)
    return Cards(cards or _STAND_INS, _fields(cards or _STAND_INS, roles), why_none, stamp)


def _as_prepared(folder: Path, data: Path) -> list[Card]:
    """Rules borrowed from one of our games may write the cards' text, or lend the cards themselves."""
    manifest = Manifest.read(folder) or Manifest()
    if manifest.based_on in (*built_in(), *shipped()) and not (folder / "rules.py").is_file():
        with suppress(InputError):  # they refuse these cards, which the other views say
            return [card for card in fill_box(find_game(folder, data=data), data=data).cards if card.count]
    return []


def _as_listed(folder: Path) -> tuple[list[Card], dict[str, str]]:
    """With the errata and skin of the pack that they came in, and each column's role by its header."""
    if not (sheet := sheet_in(folder, "cards")):
        return [], {}
    manifest = Manifest.read(folder) or Manifest()
    listed = read_list(sheet, manifest.reading.given())
    cards, skin = listed.cards, cast(dict[str, dict[str, Any]], manifest.skin)
    for errata in manifest.errata:
        cards, _ = with_errata(cards, listed.printed, folder / errata)
    roles = {column.header: column.role for tab in listed.tabs for column in tab.columns}
    return [card.but(**skin[card.key]) if card.key in skin else card for card in cards], roles


def _fields(cards: list[Card], roles: dict[str, str]) -> list[Field]:
    """The parts of a card, then its figures, then the columns that are printed only if a box asks."""
    headers = {role: header for header, role in reversed(roles.items()) if header}
    found: dict[str, Field] = {}
    for role in _ROLES:
        sample = next(filter(None, (getattr(card, role) for card in cards)), "")
        found[role] = Field(role, headers.get(role, role.title()), sample)
    others = [header for header, role in roles.items() if role not in _ROLES]
    for header in dict.fromkeys([*(label for card in cards for label in card.figures), *others]):
        cells = (card.figures.get(header) or card.cells.get(header.lower(), "") for card in cards)
        if header.strip() and not set(header) & set("{|}"):
            found.setdefault(column_key(header), Field(header, header, next(filter(None, cells), "")))
    return [field._replace(sample=field.sample[:80]) for field in found.values()]
