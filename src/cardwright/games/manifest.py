"""`pack.toml`, which says what a pack is, and the reading and writing that our TOML files share."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from cardwright.errors import InputError

MANIFEST = "pack.toml"
FORMAT = 1
MOST_BYTES = 200_000
LONGEST_NAME, LONGEST_TITLE = 60, 200


@dataclass(frozen=True)
class Manifest:
    name: str
    title: str = ""
    based_on: str = ""  # the shelved game whose rules it uses, if it has none of its own
    house_rules: str = ""  # those that it is played by, unless others are chosen

    @classmethod
    def read(cls, folder: Path) -> Manifest | None:
        if not (folder / MANIFEST).is_file():
            return None
        data = read_toml(folder / MANIFEST, FORMAT)
        fields = {key: data.get(key, "") for key in ("name", "title", "based_on", "house_rules")}
        for key, value in fields.items():
            if not isinstance(value, str) or len(value) > LONGEST_TITLE or not value.isprintable():
                raise InputError(f"{MANIFEST}: {key} must be one short line of text, in quotes.")
        if not slug(fields["name"]):
            raise InputError(f'{MANIFEST} needs a line such as name = "my-game".')
        return cls(**{**fields, "name": slug(fields["name"])})

    def to_text(self) -> str:
        lines = [f"{key} = {toml_value(value)}" for key, value in asdict(self).items() if value]
        return "\n".join([f"format = {FORMAT}", *lines]) + "\n"


def slug(words: str) -> str:
    """A name that is safe as a folder, and easy to type: "Run! Fire!" gives "run-fire"."""
    letters = unicodedata.normalize("NFC", words).lower().replace("'", "").replace("’", "")
    name = "-".join(re.findall(r"[^\W_]+", letters))[:LONGEST_NAME].rstrip("-")
    return f"{name}-game" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name  # Windows devices


def read_toml(path: Path, newest: int) -> dict[str, Any]:
    """A small file as any editor saves it. With no `format` line it is in the first format."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path.name} is over the limit of {MOST_BYTES // 1000} kB.")
        content = path.read_bytes()
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        data = tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not in UTF-8. Save it again with that encoding.") from None
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        hint = 'Write each setting as name = "value", with straight quotes.'
        raise InputError(f"{path.name} cannot be read: {error}. {hint}") from None
    if (version := data.pop("format", 1)) not in range(1, newest + 1):
        raise InputError(
            f"{path.name} is in format {version!r}, and this Cardwright reads up to {newest}. "
            "Update Cardwright."
        )
    return data


def toml_value(value: object) -> str:
    """JSON writes numbers, flags and text as TOML does, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
