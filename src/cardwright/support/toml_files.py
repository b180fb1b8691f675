"""The small TOML files that people edit: looks, house rules and packs' manifests."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from cardwright.errors import InputError, too_new

MOST_BYTES = 1_000_000


def read_toml(path: Path, newest: int) -> dict[str, Any]:
    """A small file as any editor saves it. With no `format` line it is in the first format."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path.name} is over the limit of {MOST_BYTES // 10**6} MB.")
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not in UTF-8. Save it again with that encoding.") from None
    return parse_toml(text, path.name, newest)


def parse_toml(text: str, name: str, newest: int) -> dict[str, Any]:
    try:
        data = tomllib.loads(re.sub(r"\r\n?", "\n", text).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        hint = 'Write each setting as name = "value", with straight quotes.'
        raise InputError(f"{name} cannot be read: {error}. {hint}") from None
    if str(version := data.pop("format", 1)) not in map(str, range(1, newest + 1)):
        raise InputError(too_new(name, repr(version), newest))
    return data


def to_toml(settings: dict[str, Any], version: int) -> str:
    import tomlkit

    return tomlkit.dumps({"format": version, **settings})
