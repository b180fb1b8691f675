"""From what a user calls a game, be it a name, a folder or a pack, to its box."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.errors import InputError, unknown
from cardwright.library.boxes import fill_box
from cardwright.library.faults import blaming_designers
from cardwright.library.folders import (
    ShelvedGame,
    built_in,
    has_only_cards,
    may_have_rulebook,
    no_cards_in,
)
from cardwright.library.manifest import MANIFEST
from cardwright.library.rulebooks import no_rules_in
from cardwright.library.shelf import by_name, game_folders, game_in, shelf_name, shelved_names
from cardwright.rulebook.problems import RULEBOOK

if TYPE_CHECKING:
    from cardwright.sheets.skins import StandIn

PLAYING_CARDS = "playing-cards"


def find_game(
    game: str | Path | ShelvedGame, *, trust: bool = False, data: Path | None = None
) -> ShelvedGame:
    """A game by its name, its folder or its pack. A pack with code in it needs `trust`."""
    from cardwright.library.packs import reading

    if isinstance(game, ShelvedGame):
        return game
    if isinstance(game, str) and shelf_name(game) in built_in():
        return by_name(game, data)
    path = Path(os.path.expanduser(game))  # noqa: PTH111 (it leaves an unknown ~name alone)
    if reading.is_pack(path):
        return game_in(reading.borrowed(path, trust, data), data)
    if path.name in ("rules.py", RULEBOOK):
        path = path.parent
    if _has_rules(path):
        return game_in(path.resolve(), data)
    if shelf_name(str(game)) in shelved_names(data):
        return by_name(str(game), data)
    if os.path.isdir(path):  # noqa: PTH112
        if os.path.isfile(path / RULEBOOK):  # noqa: PTH113
            raise no_cards_in(path)
        with suppress(PermissionError):
            if has_only_cards(path):
                return game_in(path.resolve(), data)
        raise no_rules_in(path)
    nearby = [folder.name for folder in game_folders(Path())]
    missing = unknown("game", str(game), dict.fromkeys([*shelved_names(data), *nearby]))
    raise InputError(f"{missing} Or give the path of a game's folder or pack.")


def _has_rules(folder: Path) -> bool:
    with suppress(OSError, ValueError):  # what was typed may be no path at all
        if any((folder / name).is_file() for name in ("rules.py", MANIFEST)):
            return True
        return may_have_rulebook(folder)
    return False


def open_box(
    game: str | Path | ShelvedGame,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    cards: str | Path | list[Card] | None = None,
    *,
    house_rules: str | None = None,
    errata: str | Path | None = None,
    skin: str | Path | None = None,
) -> Box:
    """A game ready to play. `options` overrule `house_rules`; `errata`, then `skin`, change the cards."""
    box = fill_box(find_game(game), players, options, cards, house_rules=house_rules, errata=errata)
    return box if skin is None else dress(box, skin)[0]


def dress(box: Box, skin: str | Path | ShelvedGame, trust: bool = False) -> tuple[Box, list[StandIn]]:
    """The box with the names and art of a sheet, of another game or of playing cards, and which is which."""
    from cardwright.sheets.reader import SUFFIXES, read_cards
    from cardwright.sheets.skins import playing_cards, reskin

    folder, warnings = box.cards_folder, []
    if isinstance(skin, str) and shelf_name(skin) == PLAYING_CARDS:
        dressed = playing_cards(box.cards)
    else:
        if not isinstance(skin, ShelvedGame) and Path(skin).suffix.lower() in SUFFIXES:
            found = read_cards(Path(skin))
            cards, folder, warnings = found.cards, Path(skin).resolve().parent, found.warnings
        else:
            lender = fill_box(find_game(skin, trust=trust))
            cards, folder = lender.cards, lender.cards_folder
        # Art is now sought in the skin's folder, where a card that it leaves alone has none.
        dressed = reskin(
            box.cards if folder == box.cards_folder else [c.but(art="") for c in box.cards], cards
        )
    with blaming_designers():
        new = box.but(cards=dressed.cards)
    new.title, new.cards_folder = box.title, folder
    new.warnings = [*box.warnings, *warnings, *dressed.warnings]
    return new, dressed.legend
