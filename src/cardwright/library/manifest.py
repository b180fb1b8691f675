"""`pack.toml`, which says what a pack is."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from cardwright.errors import InputError
from cardwright.support.names import slug
from cardwright.support.toml_files import read_toml, to_toml
from cardwright.support.validation import Exact, from_data

MANIFEST = "pack.toml"
FORMAT = 2  # in which the rules may be a rulebook. Any other pack is still written in format 1.
MOST_ERRATA = 20
_PLAIN_NAME = re.compile(r"[\w-]{1,60}\.\w{1,5}")
LONGEST_TITLE = 200

SkinField = Literal["name", "art", "flavour"]
SKIN_FIELDS: tuple[SkinField, ...] = get_args(SkinField)
Skin = dict[str, dict[SkinField, str]]  # by card


@dataclass(frozen=True)
class Reading(Exact):
    """Keyword arguments for `read_cards`."""

    columns: dict[str, str] = field(default_factory=dict)
    tabs: list[str] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    encoding: str = ""

    def given(self) -> dict[str, Any]:
        return {how: value for how, value in asdict(self).items() if value}


@dataclass(frozen=True)
class Manifest(Exact):
    name: str = ""
    title: str = ""
    based_on: str = ""  # the shelved game whose rules it uses, if it has none of its own
    house_rules: str = ""  # those that it is played by, unless others are chosen
    errata: list[str] = field(default_factory=list)  # sheets beside it, applied in order
    reading: Reading = field(default_factory=Reading)  # of its card sheet
    skin: Skin = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Manifest | None:
        if not (folder / MANIFEST).is_file():
            return None
        settings = read_toml(folder / MANIFEST, FORMAT)
        try:
            found = from_data(cls, settings)
        except InputError as fault:
            raise InputError(f"{MANIFEST} is damaged: {fault}") from None
        for line in (found.name, found.title, found.based_on, found.house_rules):
            if len(line) > LONGEST_TITLE or not is_one_line(line):
                raise InputError(
                    f"{MANIFEST} is damaged: a name or title is one line of up to {LONGEST_TITLE} letters."
                )
        # Plain names, so that a pack cannot read outside its folder.
        if len(found.errata) > MOST_ERRATA or not all(map(_PLAIN_NAME.fullmatch, found.errata)):
            raise InputError(
                f"{MANIFEST} is damaged: its errata must name up to {MOST_ERRATA} files beside it."
            )
        if not slug(found.name):
            raise InputError(f'{MANIFEST} needs a line such as name = "my-game".')
        return replace(found, name=slug(found.name))

    def to_text(self, with_rulebook: bool = False) -> str:
        settings = {**asdict(self), "reading": self.reading.given()}
        return to_toml(
            {key: value for key, value in settings.items() if value}, FORMAT if with_rulebook else 1
        )


def is_one_line(text: str) -> bool:
    """Free of control characters, and of whatever cannot be saved as UTF-8."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
