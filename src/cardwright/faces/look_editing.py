"""Changing `look.toml` from a program, so that all else in it stays as its designer typed it."""

import json
import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable

from cardwright.errors import InputError
from cardwright.faces.look import FORMAT, LOOK_FILE, Look, look_from
from cardwright.faces.markup import one_line
from cardwright.support.files import whole
from cardwright.support.toml_files import parse_toml, read_toml

# The way to a setting, such as ("layouts", "mine", "boxes", "name", "styles", 0, "size").
Place = tuple[str | int, ...]
Changes = Mapping[Place, Any]  # None removes a setting

_STYLED = ("tabs", "types", "cards", "backs")  # each of their entries takes one line
_SPELLINGS = {"color": "colour", "border-width": "border_width"}
_INTRODUCED = re.compile(r"(?m)^((?:[ \t]*#.*\n)+)([ \t]*\[[^\n=]*\][ \t]*(?:#.*)?)$")
_PLACE = re.compile(
    r'look\.toml: (?:There is no setting(?:, in (.+?),)? called "(.+?)"|([^:,]+?)(?:[:,]| must))'
)
_PIN = re.compile("(?m)^(.*) #\U0010fffd(\\d+)$")


def edit_look(folder: Path, changes: Changes) -> None:
    """Changes the folder's file, in its own encoding. A look that would not work is not written."""
    path, content = folder / LOOK_FILE, b""
    if path.is_file():
        read_toml(path, FORMAT)
        content = path.read_bytes()
    encoding = json.detect_encoding(content)
    edited = LookText(content.decode(encoding))
    edited.change(changes)
    edited.look(folder)
    with whole(path) as draft:
        draft.write_bytes(edited.text.encode(encoding))


class LookText:
    """A look's text. Changes keep its comments, order, spelling and line ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.written = parse_toml(text, LOOK_FILE, FORMAT)

    def look(self, folder: Path) -> Look:
        return look_from(self.written, folder)

    def get(self, *place: str | int) -> Any:
        """What is written there, or None."""
        found: Any = self.written
        for step in place:
            if isinstance(found, dict):
                found = found.get(_key(found, step))
            else:
                is_listed = isinstance(found, list) and isinstance(step, int) and step < len(found)
                found = found[step] if is_listed else None
        return found

    def add_section(self, place: Place, settings: Mapping[str, Any]) -> None:
        """With a heading for it, and for each section inside it."""
        self.change(dict(_flattened(place, settings)))

    def change(self, changes: Changes) -> None:
        ending = "\r\n" if "\r\n" in self.text else "\r" if "\r" in self.text else "\n"
        text, comments = _pinned(re.sub(r"\r\n?", "\n", self.text) or f"format = {FORMAT}\n")
        # Among dotted keys, tomlkit may put a new heading where it takes in other settings. So read it back.
        for may_add_headings in (True, False):
            document = _changed(text, changes, may_add_headings)
            edited = _PIN.sub(lambda found: comments[int(found[2])] + found[1], tomlkit.dumps(document))
            with suppress(InputError):
                written, meant = parse_toml(edited, LOOK_FILE, FORMAT), document.unwrap()
                meant.pop("format", None)
                if dict(_flattened((), written)) == dict(_flattened((), meant)):
                    self.text, self.written = edited.replace("\n", ending), written
                    return
        raise InputError(
            f"That cannot be fitted into {LOOK_FILE} as it is written. Make the change in its text."
        )


def line_of(mistake: str, text: str) -> int | None:
    """The line that a mistake in a look is on: the one it names, or the last step found of its setting."""
    if named := re.search(r"\(at line (\d+)", mistake):
        return int(named[1])
    if "(at end of document)" in mistake:
        return len(text.splitlines())
    if not (place := _PLACE.match(mistake)):
        return None
    code, at = re.sub(r"(?m)^[ \t]*#.*", "", text.replace("\r\n", "\n")), None
    for step in ".".join(filter(None, place.groups())).split("."):
        key = re.compile(rf"(?i)(?<![\w-]){re.escape(step.partition(' #')[0])}[\"']?\s*[.=\]]")
        at = found.start() if (found := key.search(code, at or 0)) else at
    return None if at is None else code.count("\n", 0, at) + 1


def _changed(text: str, changes: Changes, may_add_headings: bool) -> tomlkit.TOMLDocument:
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.ParseError:  # word processors put these between a name and its value
        document = tomlkit.parse(text.replace("\xa0", " "))
    for place, value in changes.items():
        headings = 1 if place[0] in _STYLED else len(place)
        _set(document, place, value, headings if may_add_headings else 0)
    if "format" in document and any(key.casefold() in ("layout", "layouts", "tabs") for key in document):
        document["format"] = FORMAT
    return document


def _flattened(place: Place, settings: Mapping[str, Any]) -> Iterator[tuple[Place, Any]]:
    for key, value in settings.items():
        yield from _flattened((*place, key), value) if isinstance(value, dict) else [((*place, key), value)]


def _pinned(text: str) -> tuple[str, list[str]]:
    """Swaps each comment above a heading for a mark on that heading.

    tomlkit counts such a comment as the end of the section before, and would part it from its subject.
    """
    comments: list[str] = []

    def pin(found: re.Match[str]) -> str:
        if not found.start():
            return found[0]  # it is about the whole file
        comments.append(found[1])
        return f"{found[2]} #\U0010fffd{len(comments) - 1}"

    return _INTRODUCED.sub(pin, text), comments


def _set(section: Any, place: Place, value: Any, headings: int) -> None:
    """`headings` is how many of the steps may be given a heading. Any further in are written in line."""
    key = _key(section, place[0])
    is_there = key < len(section) if isinstance(key, int) else key in section
    if len(place) == 1:
        _put(section, key, value, is_there)
    elif is_there and isinstance(section[key], MutableMapping | list):
        _set(section[key], place[1:], value, headings - 1)
        if value is None and not section[key] and "#" not in _as_typed(section[key]):
            del section[key]
    elif value is not None:
        if is_there and not isinstance(section[key], str):
            raise InputError(f"{LOOK_FILE}: {key} is not a section, so it cannot have {place[1]} in it.")
        if is_there and place[1:] == ("colour",):  # a style may be given as its colour alone
            section[key] = value
        elif is_there:
            section[key] = _inline({"colour": str(section[key]), **_nested(place[1:], value)})
        elif isinstance(section, InlineTable) or headings <= 0:
            section[key] = _inline(_nested(place[1:], value))
        elif headings == 1:
            section[key] = {place[1]: _inline(_nested(place[2:], value))}
        else:
            section[key] = _nested(place[1:], _inline(value))
    elif is_there and place[1:] == ("colour",):
        del section[key]


def _put(section: Any, key: str | int, value: Any, is_there: bool) -> None:
    if value is None:
        if is_there:
            del section[key]
    elif not is_there and isinstance(key, int):
        entry = _inline(value)
        section.append(dict(entry.items()) if isinstance(section, AoT) else entry)
    elif not is_there or section[key] != value:
        section[key] = _inline(value)


def _as_typed(item: Any) -> str:
    """A section in several parts has no text of its own."""
    return f"{item.trivia.comment}{item.as_string()}" if hasattr(item, "trivia") else ""


def _nested(place: Place, value: Any) -> Any:
    return {place[0]: _nested(place[1:], value)} if place else value


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items.multiline(len(value) > 1 and isinstance(value[0], dict))
    return value


def _key(section: Any, step: str | int) -> str | int:
    """The step as the designer spelt it."""
    if isinstance(step, int):
        return step
    return next((key for key in section if _folded(key) == _folded(step)), step)


def _folded(key: str) -> str:
    folded = one_line(key).casefold()
    return _SPELLINGS.get(folded, folded)
