"""The shelf: finds a game by name, folder or pack, and opens its box."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.replay.record import Record
from cardwright.engine.table import Table
from cardwright.errors import InputError, RecordError, unknown
from cardwright.library.data_folder import data_folder
from cardwright.library.faults import blaming_designers
from cardwright.library.folders import (
    BUILT_IN,
    ShelvedGame,
    built_in,
    defined_in,
    load_folder,
    load_plug_in,
    module_of,
    plug_ins,
    sheet_in,
    sheets_in,
)
from cardwright.library.house_rules import find_house_rules
from cardwright.library.manifest import MANIFEST, Manifest

if TYPE_CHECKING:
    from cardwright.sheets.skins import StandIn

__all__ = ["ShelvedGame", "built_in", "defined_in", "find_game", "module_of", "open_box", "reopen"]

PLAYING_CARDS = "playing-cards"


class Shelf(NamedTuple):
    games: list[ShelvedGame]  # no two with the same name
    problems: list[str]  # a message for each that would not open


def shelf_folder(data: Path | None = None) -> Path:
    """Where the packs that a player has added are kept, a folder each."""
    return data_folder(data) / "games"


def shelved_names(data: Path | None = None) -> list[str]:
    """The games that can be opened by name from anywhere."""
    return list(dict.fromkeys([*built_in(), *plug_ins(), *_added(data)]))


def all_games(data: Path | None = None, here: Path | None = None) -> Shelf:
    """Every shelved game, then any that is the folder `here` or lies directly in it."""
    nearby = [] if here is None else [*filter(_is_game, [here]), *_game_folders(here)]
    games: dict[str, ShelvedGame] = {}
    problems = []
    sources: list[str | Path] = [*shelved_names(data), *nearby]
    for source in sources:
        try:
            game = _by_name(source, data) if isinstance(source, str) else game_in(source.resolve(), data)
            if games.setdefault(game.name, game).home != game.home:
                raise InputError(f'Another game is called "{game.name}". Rename the folder {game.home}.')
        except InputError as mistake:
            problems.append(f"{Path(source).name}: {mistake}")
    return Shelf(list(games.values()), problems)


def find_game(
    game: str | Path | ShelvedGame, *, trust: bool = False, data: Path | None = None
) -> ShelvedGame:
    """A game by its name, its folder or its pack. A pack with code in it needs `trust`."""
    from cardwright.library.packs import reading

    if isinstance(game, ShelvedGame):
        return game
    if isinstance(game, str) and _name(game) in built_in():
        return _by_name(game, data)
    path = Path(os.path.expanduser(game))  # noqa: PTH111 (it leaves an unknown ~name alone)
    if reading.is_pack(path):
        return game_in(reading.borrowed(path, trust, data), data)
    if path.name == "rules.py":
        path = path.parent
    if any(os.path.isfile(path / name) for name in ("rules.py", MANIFEST)):  # noqa: PTH113 (it never raises)
        return game_in(path.resolve(), data)
    if _name(str(game)) in shelved_names(data):
        return _by_name(str(game), data)
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{game} is not a game's folder: it has no rules.py.")
    nearby = [folder.name for folder in _game_folders(Path())]
    missing = unknown("game", str(game), dict.fromkeys([*shelved_names(data), *nearby]))
    raise InputError(f"{missing} Or give the path of a game's folder or pack.")


def game_in(folder: Path, data: Path | None = None) -> ShelvedGame:
    """The game in a folder. An edition takes its rules from the shelf, by name: never from a path."""
    manifest = Manifest.read(folder)
    if manifest is None or not manifest.based_on:
        game = load_folder(folder)
        return replace(game, title=manifest.title or game.title, manifest=manifest) if manifest else game
    if _name(manifest.based_on) not in shelved_names(data):
        raise InputError(
            f'"{manifest.title or manifest.name}" is played by the rules of "{manifest.based_on}", '
            "which is not on your shelf. Add that game's pack first, with `cardwright unpack --shelf`."
        )
    base = _by_name(manifest.based_on, data, editions=False)
    title = manifest.title or base.title
    return ShelvedGame(folder.name, base.folder, base.rules, folder, title, base, manifest)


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
    listed, folder, warnings = _cards(game, cards, errata, reading or {})
    box = _boxed(game, listed, players, options)
    if cards is None and (skin := game.manifest.skin):
        dressed = [card.but(**skin.get(card.key, {}), key=card.key) for card in box.cards]
        box = _boxed(game, dressed, players, options)
    box.cards_folder = folder
    with blaming_designers():
        box.warnings += [*warnings, *Table(box).game.warnings()]
    return box


def _cards(
    game: ShelvedGame,
    cards: str | Path | list[Card] | None,
    errata: str | Path | None,
    reading: Mapping[str, Any],
) -> tuple[list[Card], Path, list[str]]:
    """The cards before the rules have seen them, the folder of their art, and the warnings."""
    from cardwright.faces.look import LOOK_FILE
    from cardwright.sheets.errata import apply_errata
    from cardwright.sheets.reader import read_cards

    if isinstance(cards, list):
        listed, folder, warnings = cards, game.home, []
    else:
        sheet = game.sheet() if cards is None else Path(cards)
        found = read_cards(sheet, **how_to_read(game, cards is None, reading))
        listed, folder, warnings = found.cards, sheet.resolve().parent, [*found.warnings]
        if cards is None and (unused := [each for each in sheets_in(sheet.parent, "cards") if each != sheet]):
            warnings.append(
                f"The cards come from {sheet.name}, the last saved. {unused[0].name} is not used."
            )
        if cards is None and (game.home / LOOK_FILE).is_file():
            folder = game.home  # an edition may restyle cards that it takes from its base
    for corrections in errata_sheets(game, cards is None, errata):
        corrected = apply_errata(listed, corrections)
        listed, warnings = corrected.cards, warnings + corrected.warnings
    return listed, folder, warnings


def how_to_read(game: ShelvedGame, own_cards: bool, reading: Mapping[str, Any]) -> dict[str, Any]:
    given = {how: value for how, value in reading.items() if value}
    return {**game.manifest.reading, **given} if own_cards else given


def errata_sheets(game: ShelvedGame, own_cards: bool, errata: str | Path | None) -> list[Path]:
    """Those that came in the game's pack, then the one asked for."""
    packed = [game.home / name for name in game.manifest.errata] if own_cards else []
    return list(dict.fromkeys([*packed, *([Path(errata).resolve()] if errata else [])]))


def dress(box: Box, skin: str | Path | ShelvedGame, trust: bool = False) -> tuple[Box, list[StandIn]]:
    """The box with the names and art of a sheet, of another game or of playing cards, and which is which."""
    from cardwright.sheets.reader import SUFFIXES, read_cards
    from cardwright.sheets.skins import playing_cards, reskin

    folder, warnings = box.cards_folder, []
    if isinstance(skin, str) and _name(skin) == PLAYING_CARDS:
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


def reopen(record: Record, game: str | Path | ShelvedGame | None = None) -> Box:
    """The box that a record was played from. A record never chooses a folder to run: only `game` does."""
    if game is None and record.game not in built_in() and record.game not in shelved_names():
        raise RecordError(f'This is a record of "{record.game}", which is not built in. Give --game FOLDER.')
    shelved = _by_name(record.game, None) if game is None else find_game(game)
    if shelved.rules.version != record.rules_version:
        raise RecordError(
            f"This game was played by version {record.rules_version} of the rules of {record.game}, "
            f"and these are version {shelved.rules.version}."
        )
    return _boxed(shelved, record.cards, record.players, record.options)


def _boxed(game: ShelvedGame, cards: list[Card], players: int | None, options: Mapping[str, object]) -> Box:
    with blaming_designers():
        box = Box(game.rules_name, game.rules, cards, players, options, game.folder)
    box.title, box.cards_folder = game.title, game.home
    return box


def _name(typed: str) -> str:
    return typed.strip().lower().replace("_", "-")


def _by_name(typed: str, data: Path | None, editions: bool = True) -> ShelvedGame:
    name = _name(typed)
    if name in built_in():
        return load_folder(BUILT_IN / name.replace("-", "_"))
    if name in plug_ins():
        return load_plug_in(name)
    folder = _added(data)[name]
    manifest = Manifest.read(folder)
    if manifest and manifest.based_on and not editions:
        raise InputError(f'A pack cannot be based on "{name}", which has no rules of its own.')
    return game_in(folder, data)


def _added(data: Path | None) -> dict[str, Path]:
    return {_name(folder.name): folder for folder in _game_folders(shelf_folder(data))}


def _game_folders(parent: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in parent.iterdir() if not path.name.startswith(".") and _is_game(path))
    return []


def _is_game(folder: Path) -> bool:
    """Judged without running anything: other programs have a rules.py too."""
    with suppress(OSError):
        if (folder / MANIFEST).is_file() and not (folder / "rules.py").is_file():
            return b"based_on" in (folder / MANIFEST).read_bytes()
        return bool(sheet_in(folder, "cards")) and b"cardwright" in (folder / "rules.py").read_bytes()
    return False
