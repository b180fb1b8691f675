"""`pack.toml`, which says what a pack is, and the writing that our TOML files share."""

from __future__ import annotations

import json
import re
import unicodedata
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.support.toml_files import read_toml

MANIFEST = "pack.toml"
FORMAT = 1
MOST_ERRATA = 20
LONGEST_NAME, LONGEST_TITLE = 60, 200

_LINES = ("name", "title", "based_on", "house_rules")
_READING = {"columns": dict, "tabs": list, "header": list, "encoding": str}
SKIN_FIELDS = ("name", "art", "flavour")


@dataclass(frozen=True)
class Manifest:
    name: str = ""
    title: str = ""
    based_on: str = ""  # the shelved game whose rules it uses, if it has none of its own
    house_rules: str = ""  # those that it is played by, unless others are chosen
    errata: list[str] = field(default_factory=list)  # sheets beside it, applied in order
    reading: dict[str, Any] = field(default_factory=dict)  # how to read its card sheet
    skin: dict[str, dict[str, str]] = field(default_factory=dict)  # new names and art, by card

    @classmethod
    def read(cls, folder: Path) -> Manifest | None:
        if not (folder / MANIFEST).is_file():
            return None
        data = read_toml(folder / MANIFEST, FORMAT)
        blank = asdict(cls())
        for key, value in data.items():
            if key not in blank:
                raise unknown(f"setting, in {MANIFEST}, called", key, blank)
            if not isinstance(value, type(blank[key])) or not _is_sound(key, value):
                raise InputError(f'{MANIFEST} is damaged: its "{key}" cannot be read.')
        if not (name := slug(data.get("name", ""))):
            raise InputError(f'{MANIFEST} needs a line such as name = "my-game".')
        return cls(**{**data, "name": name})

    def to_text(self) -> str:
        settings = {"format": FORMAT, **asdict(self)}
        skin = settings.pop("skin")
        lines = [f"{key} = {toml_value(value)}" for key, value in settings.items() if value]
        if skin:
            lines += ["", "[skin]", *(f"{toml_value(key)} = {toml_value(new)}" for key, new in skin.items())]
        return "\n".join(lines) + "\n"


def _is_sound(key: str, value: Any) -> bool:
    if key in _LINES:
        return len(value) <= LONGEST_TITLE and is_one_line(value)
    if key == "errata":  # plain names, so that a pack cannot read outside its folder
        plain = all(isinstance(name, str) and re.fullmatch(r"[\w-]{1,60}\.\w{1,5}", name) for name in value)
        return plain and len(value) <= MOST_ERRATA
    if key == "reading":
        return all(isinstance(each, _READING.get(how, ())) and _all_text(each) for how, each in value.items())
    return all(
        isinstance(new, dict) and set(new) <= set(SKIN_FIELDS) and _all_text(new) for new in value.values()
    )


def _all_text(items: Any) -> bool:
    return all(isinstance(item, str) for item in (items.values() if isinstance(items, dict) else items))


def slug(words: str) -> str:
    """A name that is safe as a folder, and easy to type: "Run! Fire!" gives "run-fire"."""
    letters = unicodedata.normalize("NFC", words).lower().replace("'", "").replace("’", "")
    spaced = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in letters.replace("\ufe0f", "")
    )
    name = "-".join(spaced.split())[:LONGEST_NAME].rstrip("-")
    return f"{name}-game" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name  # Windows devices


def is_one_line(text: str) -> bool:
    """Free of control characters, and of whatever cannot be saved as UTF-8."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def toml_value(value: object) -> str:
    """JSON writes numbers, flags, text and lists as TOML does, but for one control character."""
    if isinstance(value, dict):
        pairs = [f"{toml_value(key)} = {toml_value(each)}" for key, each in value.items()]
        return f"{{ {', '.join(pairs)} }}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
