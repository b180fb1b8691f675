"""Changing `look.toml` from a program, so that all else in it stays as its designer typed it."""

import json
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from cardwright.errors import InputError
from cardwright.faces.look import FORMAT, LOOK_FILE, look_from
from cardwright.faces.markup import one_line
from cardwright.support.files import whole
from cardwright.support.toml_files import parse_toml, read_toml


def edit_look(folder: Path, changes: Mapping[tuple[str, ...], Any]) -> None:
    """Sets each setting, such as ("layouts", "mine", "boxes", "name", "size"), or with None removes it.

    Comments, order, spelling, line ends and encoding are kept. A look that would not work is not written.
    """
    path = folder / LOOK_FILE
    content = f"format = {FORMAT}\n".encode()
    if path.is_file():
        read_toml(path, FORMAT)
        content = path.read_bytes()
    encoding = json.detect_encoding(content)
    text = content.decode(encoding)
    ending = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:  # word processors put these between a name and its value
        document = tomlkit.parse(text.replace("\xa0", " "))
    for place, value in changes.items():
        _set(document, place, value)
    if "format" in document and any(key.casefold() in ("layout", "layouts", "tabs") for key in document):
        document["format"] = FORMAT
    edited = tomlkit.dumps(document)
    look_from(parse_toml(edited, LOOK_FILE, FORMAT), folder)
    with whole(path) as draft:
        draft.write_bytes(edited.replace("\n", ending).encode(encoding))


def _set(section: MutableMapping[str, Any], place: tuple[str, ...], value: Any) -> None:
    key = next((key for key in section if _same(key) == _same(place[0])), place[0])
    if len(place) == 1:
        if value is None:
            section.pop(key, None)
        elif key not in section or section[key] != value:
            section[key] = _inline(value)
    elif isinstance(section.get(key), MutableMapping):
        _set(section[key], place[1:], value)
    elif value is not None:
        if key in section and not isinstance(section[key], str):
            raise InputError(f"{LOOK_FILE}: {key} is not a section, so it cannot have {place[1]} in it.")
        nested = value
        for step in reversed(place[1:]):
            nested = {step: nested}
        # A style may have been given as its colour alone.
        section[key] = _inline({"colour": str(section[key]), **nested}) if key in section else nested


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    return value


def _same(key: str) -> str:
    folded = one_line(key).casefold()
    return "colour" if folded == "color" else folded
