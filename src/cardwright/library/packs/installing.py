"""Putting a pack's game in a folder or on the shelf, and taking it off again."""

from pathlib import Path

from cardwright.errors import InputError, unknown
from cardwright.faces.look import read_look
from cardwright.library.boxes import fill_box
from cardwright.library.folders import ShelvedGame
from cardwright.library.house_rules import find_house_rules, shipped
from cardwright.library.packs import reading
from cardwright.library.shelf import game_in, shelf_folder, taken_names
from cardwright.support.files import reason, remove_whole
from cardwright.support.names import numbered


def shelve_pack(file: Path, data: Path | None = None, *, trust: bool = False) -> ShelvedGame:
    """Add a pack that opens, under a name that no other game has. An upload must never be given `trust`."""
    with reading.opened(file, trust) as pack:
        _try_out(pack, data)
        name, taken = pack.manifest.name, taken_names(data)
        for free in numbered(name):
            folder = shelf_folder(data) / free
            if free not in taken and not folder.exists():
                reading.move_into_place(pack.folder, folder)
                break
            if _holds(folder, pack):
                break
    return game_in(folder, data)


def unpack_pack(file: Path, folder: Path | None = None, *, trust: bool = False) -> Path:
    """Make a folder to edit. Code needs `trust` here too: the browser runs games that it finds."""
    with reading.opened(file, trust) as pack:
        folder = folder or Path(pack.manifest.name)
        check_free(folder)
        reading.move_into_place(pack.folder, folder.resolve())
    return folder


def unshelve(name: str, data: Path | None = None) -> None:
    """Remove a pack that was added to the shelf."""
    added = {folder.name: folder for folder in sorted(shelf_folder(data).glob("[!.]*"))}
    if name not in added:
        raise unknown("pack on the shelf called", name, added)
    try:
        remove_whole(added[name])
    except OSError as error:
        raise InputError(f"Cannot remove {added[name]}: {reason(error)}.") from None


def check_free(folder: Path) -> None:
    if folder.is_symlink() or folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Choose another name, or move that out of the way.")


def _try_out(pack: reading.Pack, data: Path | None) -> None:
    game = game_in(pack.folder, data)
    read_look(fill_box(game, data=data).cards_folder)
    for rules in shipped(game):
        find_house_rules(game, rules.name, data)


def _holds(folder: Path, pack: reading.Pack) -> bool:
    """Whether this very pack was added before."""
    return all(
        (folder / file).is_file() and (folder / file).read_bytes() == (pack.folder / file).read_bytes()
        for file in pack.files
    )
