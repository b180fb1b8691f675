"""The shelf: the games that can be opened by name, and the game that a folder holds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import InputError
from cardwright.library.data_folder import data_folder
from cardwright.library.folders import (
    BUILT_IN,
    ShelvedGame,
    built_in,
    has_only_cards,
    load_folder,
    load_plug_in,
    plug_ins,
    sheet_in,
    shipped,
)
from cardwright.library.groups import in_order
from cardwright.library.manifest import MANIFEST, Manifest
from cardwright.remedies import Notice, Remedy


class Shelf(NamedTuple):
    games: list[ShelvedGame]  # no two with the same name
    problems: list[str]  # a message for each that would not open


def shelf_folder(data: Path | None = None) -> Path:
    """Where the packs that a player has added are kept, a folder each."""
    return data_folder(data) / "games"


def shelved_names(data: Path | None = None) -> list[str]:
    """The games that can be opened by name from anywhere."""
    return list(dict.fromkeys([*taken_names(data), *in_order(shipped())]))


def taken_names(data: Path | None = None) -> list[str]:
    """Those of them that a new game cannot have."""
    return list(dict.fromkeys([*built_in(), *plug_ins(), *_added(data)]))


def all_games(data: Path | None = None, here: Path | None = None) -> Shelf:
    """Every shelved game, and any that is the folder `here` or lies directly in it."""
    games: dict[str, ShelvedGame] = {}
    problems: list[str] = []
    for source in sources(data, here):
        try:
            game = game_from(source, data)
            if games.setdefault(game.name, game).home != game.home:
                raise name_taken(game.name, game.home)
        except InputError as mistake:
            problems.append(Notice(f"{Path(source).name}: ", mistake))
    return Shelf(list(games.values()), problems)


def sources(
    data: Path | None = None, here: Path | None = None, also: Sequence[str | Path] = ()
) -> list[str | Path]:
    """Where `all_games` finds each, as a name or a folder. This runs nobody's code."""
    nearby = [] if here is None else [*filter(_is_game, [here]), *game_folders(here)]
    found = [*taken_names(data), *(folder.resolve() for folder in nearby), *also]
    bare = [source for source in found if isinstance(source, Path) and _is_bare(source)]
    taken = {_name_of(source) for source in found if source not in bare}
    ours = [name for name in in_order(shipped()) if name not in taken]
    # The first to have a name keeps it, and a mere card list never takes one from a game with rules.
    shadowing = [folder for folder in bare if _name_of(folder) in {*taken, *ours}]
    return list(dict.fromkeys([*(each for each in found if each not in shadowing), *ours, *shadowing]))


def _name_of(source: str | Path) -> str:
    return Path(source).name.replace("_", "-")


def _is_bare(folder: Path) -> bool:
    return has_only_cards(folder) and not (folder / MANIFEST).is_file()


def game_from(source: str | Path, data: Path | None = None) -> ShelvedGame:
    return by_name(source, data) if isinstance(source, str) else game_in(source, data)


def home_of(source: str | Path, data: Path | None = None) -> Path | None:
    """The game's own folder, where that can be told without importing it."""
    if isinstance(source, Path):
        return source
    if source in built_in():
        return BUILT_IN / source.replace("-", "_")
    return None if source in plug_ins() else _added(data).get(source) or shipped().get(source)


def name_taken(name: str, home: Path) -> InputError:
    return InputError(f'Another game is called "{name}". Rename the folder {home}.')


def game_in(folder: Path, data: Path | None = None) -> ShelvedGame:
    """The game in a folder. An edition takes its rules from the shelf, by name: never from a path."""
    manifest = Manifest.read(folder)
    if manifest is None or not manifest.based_on:
        game = load_folder(folder)
        return replace(game, title=manifest.title or game.title, manifest=manifest) if manifest else game
    if shelf_name(manifest.based_on) not in taken_names(data):  # a pack of a shipped rulebook holds a copy
        raise InputError(
            f'"{manifest.title or manifest.name}" is played by the rules of "{manifest.based_on}", '
            "which is not on your shelf. Add that game's pack first.",
            Remedy("To add a pack", "shelf"),
        )
    base = by_name(manifest.based_on, data, editions=False)
    title = manifest.title or base.title
    return ShelvedGame(folder.name, base.folder, base.rules, folder, title, base, manifest, base.warnings)


def shelf_name(typed: str) -> str:
    return typed.strip().lower().replace("_", "-")


def by_name(typed: str, data: Path | None, editions: bool = True) -> ShelvedGame:
    name = shelf_name(typed)
    if name in built_in():
        return load_folder(BUILT_IN / name.replace("-", "_"))
    if name in plug_ins():
        return load_plug_in(name)
    folder = _added(data).get(name) or shipped()[name]
    manifest = Manifest.read(folder)
    if manifest and manifest.based_on and not editions:
        raise InputError(f'A pack cannot be based on "{name}", which has no rules of its own.')
    return game_in(folder, data)


def _added(data: Path | None) -> dict[str, Path]:
    named = {shelf_name(folder.name): folder for folder in game_folders(shelf_folder(data))}
    return {name: folder for name, folder in named.items() if not (name in shipped() and _is_bare(folder))}


def game_folders(parent: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in parent.iterdir() if not path.name.startswith(".") and _is_game(path))
    return []


def _is_game(folder: Path) -> bool:
    """Judged without running anything: other programs have a rules.py too."""
    with suppress(OSError):
        if (folder / "rules.py").is_file():
            return bool(sheet_in(folder, "cards")) and b"cardwright" in (folder / "rules.py").read_bytes()
        if (folder / MANIFEST).is_file() and b"based_on" in (folder / MANIFEST).read_bytes():
            return True
        return bool(sheet_in(folder, "cards"))
    return False
