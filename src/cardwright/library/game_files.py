"""Which files belong to a game, so that a pack or a copy takes those and nothing else that lies nearby."""

import os
from collections.abc import Sequence
from pathlib import Path

from cardwright.engine.card import Card
from cardwright.faces.art import ArtFolder
from cardwright.faces.face import faces
from cardwright.faces.look import FONT_SUFFIXES, FORMAT, LOOK_FILE, font_file
from cardwright.faces.served import files_of
from cardwright.library.folders import may_have_rulebook
from cardwright.library.manifest import MANIFEST
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.toml_files import read_toml

Files = dict[str, Path]  # by their path in the new folder

_DEEPEST = 3
_NOTICES = ("licence", "license", "ofl", "copying", "credits", "readme")


def rules_files(folder: Path) -> Files:
    """The code or the rulebook, the rules page, licences, and any other file that the code names."""
    every = files_in(folder)
    code = {name: file for name, file in every.items() if name.endswith(".py")}
    source = b"".join(file.read_bytes() for file in code.values())
    named = {
        name: file
        for name, file in every.items()
        if name == "rules.md"
        or (name == RULEBOOK and "rules.py" not in code)
        or _is_notice(file)
        or any(f"{file.name}{mark}".encode() in source for mark in "'\"")
    }
    return {name: file for name, file in {**code, **named}.items() if name != MANIFEST}


def look_files(cards: Sequence[Card], folder: Path | None) -> Files:
    """`look.toml` and every file that it names, and the pictures and fonts that these cards use."""
    if folder is None:
        return {}
    folder = folder.resolve()
    found = [folder / LOOK_FILE, *files_of(faces(cards, folder), folder)]
    pictures = ArtFolder(folder)
    # A look is refused if a file is missing, even one that no card uses.
    for name in _words_in(read_toml(folder / LOOK_FILE, FORMAT)) if found[0].is_file() else ():
        if picture := pictures.find(name):
            found.append(folder / picture)
        elif name.lower().endswith(FONT_SUFFIXES) and (font := font_file(name, folder)):
            beside = font.parent.iterdir()  # its bold and italic, and its licence
            found += [each for each in beside if each.suffix.lower() in FONT_SUFFIXES or _is_notice(each)]
    return {
        file.relative_to(folder).as_posix(): file
        for file in found
        # A picture from inside the workbook lies elsewhere, and travels in the workbook.
        if file.is_relative_to(folder) and file.is_file() and not file.is_symlink()
    }


def _words_in(setting: object) -> list[str]:
    if isinstance(setting, dict | list):
        parts = setting.values() if isinstance(setting, dict) else setting
        return [word for part in parts for word in _words_in(part)]
    return [setting] if isinstance(setting, str) else []


def missing_art(cards: Sequence[Card], folder: Path | None) -> list[str]:
    pictures = ArtFolder(folder)
    return sorted({card.art for card in cards if card.art and not pictures.find(card.art)})


def _is_notice(file: Path) -> bool:
    return file.suffix.lower() in ("", ".txt", ".md") and any(word in file.stem.lower() for word in _NOTICES)


def files_in(folder: Path) -> Files:
    found: Files = {}
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        deep = len(here.relative_to(folder).parts) >= _DEEPEST
        folders[:] = [] if deep else [name for name in folders if not _is_foreign(here / name)]
        files = [here / name for name in sorted(names) if not name.startswith(".")]
        found |= {file.relative_to(folder).as_posix(): file for file in files if not file.is_symlink()}
    return found


def _is_foreign(folder: Path) -> bool:
    """Hidden, a cache, a virtual environment, or another game."""
    marked = any((folder / name).exists() for name in ("pyvenv.cfg", "rules.py"))
    return folder.name.startswith((".", "__")) or marked or may_have_rulebook(folder)
