"""Making a pack."""

import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.engine.box import Box, options_of
from cardwright.errors import InputError
from cardwright.library import house_rules
from cardwright.library.boxes import errata_sheets, how_to_read
from cardwright.library.folders import BUILT_IN, SHEET_SUFFIXES, ShelvedGame, plug_ins
from cardwright.library.game_files import Files, look_files, missing_art, rules_files
from cardwright.library.house_rules import HouseRules
from cardwright.library.manifest import (
    LONGEST_TITLE,
    MANIFEST,
    SKIN_FIELDS,
    Manifest,
    Reading,
    Skin,
    is_one_line,
)
from cardwright.library.packs import reading
from cardwright.remedies import Remedy
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.names import slug
from cardwright.support.outputs import output

_DATE = (2000, 1, 1, 0, 0, 0)  # the same game always makes the same file


@dataclass(frozen=True)
class Sources:
    """Where a box's cards came from, if not from the game's own sheet alone."""

    cards: Path | None = None
    errata: Path | None = None
    reading: Mapping[str, Any] = field(default_factory=dict)
    skinned: bool = False


@dataclass(frozen=True)
class Packed:
    file: Path
    manifest: Manifest
    files: list[str]
    code: list[str]
    warnings: list[str]


def make_pack(
    game: ShelvedGame, box: Box, out: Path, sources: Sources, title: str = "", with_code: bool = True
) -> Packed:
    """Pack this box. A rulebook always goes in, and Python only if a friend could not have it already."""
    is_installed = game.folder.parent == BUILT_IN or game.rules_name in plug_ins()
    borrows = not box.rulebook and (not with_code or is_installed or bool(game.base))
    is_variant = (borrows or is_installed) and not game.base
    renamed = " ".join(title.split()) or (f"{game.title}, house edition" if is_variant else "")
    if len(renamed) > LONGEST_TITLE or not (is_one_line(renamed) and slug(renamed or game.name)):
        raise InputError(
            f"A pack's name is some words, of up to {LONGEST_TITLE} letters in all.",
            Remedy("To give one", "name"),
        )
    sheet = sources.cards or game.sheet()
    errata = errata_sheets(game, sources.cards is None, sources.errata)
    corrections = {f"errata{f'-{n}' * (n > 1)}{_suffix(file)}": file for n, file in enumerate(errata, 1)}
    files: Files = {} if borrows else rules_files(game.folder)
    files = {
        name: file for name, file in files.items() if not name.startswith("cards.") or name == "cards.py"
    }
    if is_installed or not with_code:
        files = {name: file for name, file in files.items() if not reading.is_code(name)}
    files |= {**look_files(box.cards, box.cards_folder), f"cards{_suffix(sheet)}": sheet, **corrections}
    offered, usual = _house_rules(game, box, renamed or game.title)
    manifest = Manifest(
        name=slug(renamed or game.name),
        title=renamed or game.manifest.title,
        based_on=game.rules_name if borrows else "",
        house_rules=usual,
        errata=list(corrections),
        reading=Reading(**how_to_read(game, sources.cards is None, sources.reading)),
        skin=_skin(game, box, sources),
    )
    written = {MANIFEST: manifest.to_text(with_rulebook=bool(box.rulebook))}
    if offered:
        written[house_rules.FILE] = house_rules.to_text(offered)
    if box.rulebook:
        written[RULEBOOK] = box.rulebook  # in UTF-8, so that nobody has to guess again
    file = out / f"{manifest.name}{reading.SUFFIX}"
    pack = _write(file, {**files, **written})
    lost = missing_art(box.cards, box.cards_folder)
    warnings = [f"These pictures were not found, so are not in the pack: {', '.join(lost)}."] if lost else []
    return Packed(file, manifest, pack.files, pack.code, warnings)


def _suffix(sheet: Path) -> str:
    """The reader goes by what is in a file, so a rarer ending can become one that a folder looks for."""
    suffix = sheet.suffix.lower()
    return suffix if suffix in SHEET_SUFFIXES else ".xlsx" if suffix.startswith(".xls") else ".csv"


def _house_rules(game: ShelvedGame, box: Box, title: str) -> tuple[list[HouseRules], str]:
    """All that the maker has for the game, and the name of those that give this box its options."""
    offered = house_rules.house_rules(game)
    usual = {option.name: option.default for option in options_of(box.rules)}
    changed = {name: value for name, value in box.options.items() if value != usual[name]}
    for rules in offered:
        if {**usual, **house_rules.find_house_rules(game, rules.name).options} == box.options and changed:
            return offered, rules.name
    if not changed:
        return offered, ""
    own = HouseRules(title[: house_rules.LONGEST_NAME].strip(), "As the pack's maker plays it.", changed)
    return [*offered, own], own.name


def _skin(game: ShelvedGame, box: Box, sources: Sources) -> Skin:
    if not sources.skinned:
        return game.manifest.skin if sources.cards is None else {}
    return {card.key: {part: getattr(card, part) for part in SKIN_FIELDS} for card in box.cards}


def _write(file: Path, contents: Mapping[str, Path | str]) -> reading.Pack:
    """The file appears only once it is known to open, within the limits."""
    with output(file, "pack") as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, content in sorted(contents.items()):
                data = content.encode() if isinstance(content, str) else content.read_bytes()
                member = zipfile.ZipInfo(name, _DATE)
                member.external_attr = 0o644 << 16
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
        with reading.look_inside(draft) as pack:
            return pack
