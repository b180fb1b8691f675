"""Filling a game's box: its cards, errata, house rules and options."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.table import Table
from cardwright.errors import InputError
from cardwright.library.faults import blaming_designers
from cardwright.library.folders import (
    BUILT_IN,
    ShelvedGame,
    has_rulebook_beside,
    sheet_in,
    sheets_in,
)
from cardwright.library.house_rules import find_house_rules
from cardwright.rulebook.problems import RulebookError
from cardwright.sheets.card_list import CardList, Column, Printed


def fill_box(
    game: ShelvedGame,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    cards: str | Path | list[Card] | None = None,
    *,
    house_rules: str | None = None,
    errata: str | Path | None = None,
    reading: Mapping[str, Any] | None = None,
    data: Path | None = None,
) -> Box:
    """`open_box` for our own use: `reading` goes to the reader, and `data` is where house rules are saved."""
    chosen = house_rules or game.usual_house_rules
    options = {**(find_house_rules(game, chosen, data).options if chosen else {}), **(options or {})}
    listed, absent, folder, warnings = listed_cards(game, cards, errata, reading or {})
    try:
        box = _naming_the_absent(game, listed, absent, players, options)
    except RulebookError as error:
        if not errata or not any(problem.line and problem.line.card for problem in error.args):
            raise
        rows = f"A card that {Path(errata).name} changes goes by its row there."
        raise InputError(f"{error}\n\n{rows}") from None
    if cards is None and (skin := game.manifest.skin):
        dressed = [
            card.but(**cast(dict[str, str], skin.get(card.key, {})), key=card.key) for card in box.cards
        ]
        box = boxed(game, dressed, players, options)
    box.cards_folder = folder
    with blaming_designers():
        box.warnings += [*game.warnings, *warnings, *Table(box).game.warnings()]
    return box


def read_list(path: Path, reading: Mapping[str, Any]) -> CardList:
    """A card list by itself, or that of a folder. Beside a rulebook, its cards say what they do."""
    from cardwright.sheets.reader import read_cards

    sheet = (sheet_in(path, "cards") if os.path.isdir(path) else None) or path  # noqa: PTH112 (it never raises)
    found = read_cards(sheet, **reading, with_rulebook=(is_ruled := has_rulebook_beside(sheet)))
    if is_ruled:
        from cardwright.rulebook.game import with_its_text

        found.cards[:] = map(with_its_text, found.cards)
        found.tabs[:] = [tab._replace(columns=tuple(map(_as_run, tab.columns))) for tab in found.tabs]
    return found


def _as_run(column: Column) -> Column:
    is_run = column.role == "ignore" and column.header.lower() == "does"
    return column._replace(role="does", why="the rulebook carries it out", score="") if is_run else column


def _naming_the_absent(
    game: ShelvedGame,
    cards: list[Card],
    absent: list[Card],
    players: int | None,
    options: Mapping[str, object],
) -> Box:
    """A rulebook may name a card that is banned, or has a count of 0. It then stays, with no copies."""
    try:
        return boxed(game, cards, players, options)
    except RulebookError:
        if not absent:
            raise
    idle = [card.but(count=0, cells=card.cells | {"does": ""}) for card in absent]
    return boxed(game, cards + idle, players, options)


def listed_cards(
    game: ShelvedGame,
    cards: str | Path | list[Card] | None,
    errata: str | Path | None,
    reading: Mapping[str, Any],
) -> tuple[list[Card], list[Card], Path, list[str]]:
    """The cards before the rules have seen them, those left out, the folder of their art, and warnings."""
    from cardwright.faces.look import LOOK_FILE
    from cardwright.sheets.reader import read_cards

    if isinstance(cards, list):
        listed, folder, warnings = cards, game.home, []
        printed: Mapping[str, Printed] = {}
        every = cards
    else:
        sheet = game.sheet() if cards is None else Path(cards)
        known = {"encoding": "utf-8"} if sheet.is_relative_to(BUILT_IN) else {}  # guessing takes 0.1 s
        how = {**known, **how_to_read(game, cards is None, reading)}
        found = read_cards(sheet, **how, with_rulebook=bool(game.rulebook))
        listed, folder, warnings = _named(found.cards), sheet.resolve().parent, [*found.warnings]
        printed, every = found.printed, [*listed, *found.switched_off]
        if cards is None and (unused := [each for each in sheets_in(sheet.parent, "cards") if each != sheet]):
            warnings.append(
                f"The cards come from {sheet.name}, the last saved. {unused[0].name} is not used."
            )
        if cards is None and (game.home / LOOK_FILE).is_file():
            folder = game.home  # an edition may restyle cards that it takes from its base
    for corrections in errata_sheets(game, cards is None, errata):
        listed, doubts = with_errata(listed, printed, corrections)
        warnings = warnings + doubts
    keys = {card.key for card in listed}
    return listed, [card for card in every if card.key not in keys], folder, warnings


def _named(cards: list[Card]) -> list[Card]:
    """A game's log must call each card something, so one with no name goes by its key."""
    are_prompts = not any(card.name for card in cards)
    return [
        card
        if card.name
        else card.but(
            name=card.key, text="" if are_prompts and card.text.split() == card.key.split() else card.text
        )
        for card in cards
    ]


def with_errata(
    cards: list[Card], printed: Mapping[str, Printed], errata: Path
) -> tuple[list[Card], list[str]]:
    """Errata find a card's columns by comparing them with its face, so they are lent the printed cells."""
    from cardwright.sheets.errata import apply_errata

    def relabelled(card: Card, labels: Mapping[str, str]) -> dict[str, str]:
        return {labels.get(label, label): value for label, value in card.figures.items()}

    headers = {label: header for each in printed.values() for label, header in each.headers.items()}
    labels = {header: label for label, header in headers.items()}
    before = {card.key: card.cells for card in cards}
    lent = {
        card.key: {
            header: cell
            for header, (stored, cell) in printed[card.key].cells.items()
            if card.cells[header] == stored
        }
        for card in cards
        if card.key in printed
    }
    corrected = apply_errata(
        [
            card.but(cells=card.cells | lent.get(card.key, {}), figures=relabelled(card, headers))
            for card in cards
        ],
        errata,
    )
    for card in corrected.cards:
        card.figures = relabelled(card, labels)
        card.cells |= {
            header: before[card.key][header]
            for header, cell in lent.get(card.key, {}).items()
            if card.cells[header] == cell
        }
    return corrected.cards, corrected.warnings


def how_to_read(game: ShelvedGame, own_cards: bool, reading: Mapping[str, Any]) -> dict[str, Any]:
    given = {how: value for how, value in reading.items() if value}
    return {**game.manifest.reading.given(), **given} if own_cards else given


def errata_sheets(game: ShelvedGame, own_cards: bool, errata: str | Path | None) -> list[Path]:
    """Those that came in the game's pack, then the one asked for."""
    packed = [game.home / name for name in game.manifest.errata] if own_cards else []
    return list(dict.fromkeys([*packed, *([Path(errata).resolve()] if errata else [])]))


def boxed(game: ShelvedGame, cards: list[Card], players: int | None, options: Mapping[str, object]) -> Box:
    with blaming_designers():
        try:
            box = Box(game.rules_name, game.rules, cards, players, options, game.folder)
        except InputError:
            if game.rulebook:
                game.rules.prepare(cards)  # a mistake in its heading may be why seats or options were refused
            raise
    box.title, box.cards_folder = game.title, game.home
    return box
