"""When the cards are not simply what cards.csv says: finding that out, and making them so."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.look import LOOK_FILE
from cardwright.faces.markup import starred
from cardwright.library.boxes import with_errata
from cardwright.library.folders import has_rulebook_beside
from cardwright.library.game_files import look_files
from cardwright.library.manifest import MANIFEST, Manifest, Reading, Skin
from cardwright.library.projects.documents import CARDS
from cardwright.library.projects.finding import manifest_of
from cardwright.library.projects.project import Project
from cardwright.library.shelf import game_in
from cardwright.sheets.card_list import CardList, Origin
from cardwright.sheets.columns import KEY
from cardwright.sheets.flattening import flatten
from cardwright.sheets.grid import Row
from cardwright.sheets.reader import read_cards
from cardwright.support.files import write_whole
from cardwright.web.workshop.cards.arrivals import Arrival, Luggage, read_with
from cardwright.web.workshop.corrections import Corrections
from cardwright.wording import listed


def why_overruled(project: Project) -> str:
    """Why an edit in the grid would not be the last word on a card, or ""."""
    manifest = manifest_of(project)
    if project.sheet not in ("", CARDS):
        since = f", which was saved after {CARDS}" if (project.folder / CARDS).is_file() else ""
        return f"These cards come from {project.sheet}{since}. The Workshop never rewrites that file."
    if not project.sheet:
        return f'These cards are borrowed from the game "{manifest.based_on}".' if manifest.based_on else ""
    parts = {"errata": manifest.errata, "a skin": manifest.skin, "a reading": manifest.reading.given()}
    held = [words for words, part in parts.items() if part]
    return f"This game's {MANIFEST} has {listed(held)}, which would overrule your edits." if held else ""


def from_folder(project: Project, data: Path, corrections: Corrections) -> Arrival:
    """The cards as the game has them now."""
    manifest = manifest_of(project)
    if not (project.sheet or manifest.based_on):
        raise InputError("This project has no sheet yet.")
    sheet = project.folder / project.sheet if project.sheet else game_in(project.folder, data).sheet()
    is_ruled, is_workbook = has_rulebook_beside(sheet), project.sheet not in ("", CARDS)
    origins: Sequence[Origin]
    if is_workbook and _plain(manifest) == manifest:
        arrival, origins = read_with(sheet, corrections)
        revised, is_ruled = origins, False
        if not origins:
            return arrival
    else:
        found = read_cards(sheet, **manifest.reading.given(), with_rulebook=is_ruled)
        arrival = Arrival(sheet.name, corrections=_as_corrections(manifest.reading, found))
        origins = found.origins
        revised = _reskinned(
            _corrected(found, [project.folder / each for each in manifest.errata]), manifest.skin
        )
        arrival.notes += map(str, found.warnings)
    home = project.folder if (project.folder / LOOK_FILE).is_file() else sheet.parent
    luggage = Luggage(project, home)
    arrival.rows, notes = flatten(luggage.with_art(revised), is_ruled, starred)
    arrival.notes += notes
    if is_workbook:  # errata and skin will count as the Workshop's edits, and so outlast the next import
        arrival.baseline = flatten(luggage.with_art(origins), is_ruled, starred).rows
    for path, file in (
        look_files([each.card for each in revised], home).items() if home != project.folder else ()
    ):
        if path == LOOK_FILE:
            arrival.documents[path] = file.read_text(encoding="utf-8")
        else:
            luggage.take(file, path)
    arrival.files = luggage.files
    return arrival


def stop_overruling(project: Project) -> None:
    """Once cards.csv holds all that they said. The errata's own files stay."""
    manifest = manifest_of(project)
    if _plain(manifest) != manifest:
        write_whole(project.folder / MANIFEST, _plain(manifest).to_text(with_rulebook=not manifest.based_on))


def _plain(manifest: Manifest) -> Manifest:
    return replace(manifest, errata=[], skin={}, reading=Reading())


def _as_corrections(reading: Reading, found: CardList) -> Corrections:
    """So that a newer copy of the sheet is read as this one was."""
    tabs = [tab for tab in found.tabs if tab.used and (reading.columns or reading.header)]
    return Corrections(
        tabs=reading.tabs,
        roles={tab.name: {each.letter: each.role for each in tab.columns} for tab in tabs},
        headers={
            tab.name: {each.letter: each.header for each in tab.columns} for tab in tabs if tab.header_row
        },
        encoding=reading.encoding,
    )


def _corrected(found: CardList, sheets: list[Path]) -> list[Origin]:
    """A card that is banned stays, with no copies, since the rules may name it."""
    cards = found.cards
    for sheet in sheets:
        cards, _ = with_errata(cards, found.printed, sheet)
    left = {card.key: card for card in cards}
    now = {card: left.pop(card.key, card.but(count=0)) for card in found.cards}
    headings = {origin.card.tab: origin.headings for origin in found.origins}
    return [
        *(origin._replace(card=now.get(origin.card, origin.card)) for origin in found.origins),
        *(Origin(card, card.count, card.tab, Row(0, []), headings[card.tab]) for card in left.values()),
    ]


def _reskinned(origins: list[Origin], skin: Skin) -> list[Origin]:
    """The rules go on knowing a card by the name that it had."""

    def dressed(card: Card) -> Card:
        changes = {str(part): words for part, words in skin.get(card.key, {}).items()}
        is_renamed = changes.get("name", card.name) != card.name
        return card.but(**changes, key=card.key, cells=card.cells | ({KEY: card.key} if is_renamed else {}))

    cards = {origin.card: dressed(origin.card) for origin in origins}
    return [origin._replace(card=cards[origin.card]) for origin in origins]
