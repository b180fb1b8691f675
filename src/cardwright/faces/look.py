"""`look.toml`, the optional file beside a card list that sets its colours, marks, backs and fonts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.faces.colours import NAMED, parse_colour
from cardwright.faces.marks import FIELDS, MARKS, mark_for
from cardwright.faces.markup import one_line
from cardwright.support.toml_files import read_toml

LOOK_FILE = "look.toml"
FORMAT = 1


@dataclass(frozen=True)
class Style:
    """What a designer chose for a type, a card or a back. We choose whatever is empty."""

    colour: str = ""
    mark: str = ""
    pattern: str = ""
    art: str = ""
    title: str = ""


@dataclass(frozen=True)
class Look:
    """The tables are keyed by case-folded names."""

    types: dict[str, Style] = field(default_factory=dict)
    cards: dict[str, Style] = field(default_factory=dict)
    backs: dict[str, Style] = field(default_factory=dict)
    face: Style = Style()  # for every card
    back: Style = Style()  # for every deck
    icons: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)
    headline: str = ""
    hide: frozenset[str] = frozenset()

    def icon_for(self, word: str) -> str:
        return self.icons.get(word.casefold()) or mark_for(word)


def read_look(folder: Path | None) -> Look:
    if folder is None or not (path := folder / LOOK_FILE).is_file():
        return Look()
    settings = read_toml(path, FORMAT)
    try:
        return _look(settings)
    except InputError as error:
        raise InputError(f"{LOOK_FILE}: {error}") from None


def _look(data: dict[str, Any]) -> Look:
    known = ("format", "headline", "hide", "types", "cards", "face", "back", "backs", "icons", "fonts")
    data = _table(data, "the file", known)
    hide = data.get("hide", [])
    on_face, on_back = ("colour", "mark", "pattern"), ("colour", "mark", "pattern", "art", "title")

    def styles(section: str, settings: tuple[str, ...]) -> dict[str, Style]:
        table = _table(data.get(section, {}), section)
        return {name: _style(each, f"{section}.{name}", settings) for name, each in table.items()}

    icons = _table(data.get("icons", {}), "icons")
    fonts = _table(data.get("fonts", {}), "fonts", ("title", "text"))
    return Look(
        types=styles("types", on_face),
        cards=styles("cards", on_face),
        backs=styles("backs", on_back),
        face=_style(data.get("face", {}), "face", on_face),
        back=_style(data.get("back", {}), "back", on_back),
        icons={word: _mark(_text(mark, f"icons.{word}")) for word, mark in icons.items()},
        fonts={role: _text(name, f"fonts.{role}") for role, name in fonts.items() if name != ""},
        headline=_text(data.get("headline", ""), "headline").casefold(),
        hide=frozenset(
            _text(each, "hide").casefold() for each in (hide if isinstance(hide, list) else [hide])
        ),
    )


def _style(data: object, where: str, settings: tuple[str, ...]) -> Style:
    if isinstance(data, str):
        data = {"colour": data}
    spelt = {"colour" if key == "color" else key: value for key, value in _table(data, where).items()}
    chosen = {key: _text(value, f"{where}.{key}") for key, value in _table(spelt, where, settings).items()}
    if "colour" in chosen:
        if not (colour := parse_colour(chosen["colour"])):
            raise InputError(
                f'{unknown("colour", chosen["colour"], NAMED)} Or give a code such as "#1f5fa8".'
            )
        chosen["colour"] = colour
    if "mark" in chosen:
        chosen["mark"] = _mark(chosen["mark"])
    if chosen.get("pattern", FIELDS[0]) not in FIELDS:
        raise unknown("pattern", chosen["pattern"], FIELDS)
    return Style(**chosen)


def _mark(word: str) -> str:
    if mark := mark_for(word):
        return mark
    raise InputError(f"{unknown('mark', word, MARKS)} The marks are: {', '.join(MARKS)}.")


def _table(data: object, where: str, known: Iterable[str] = ()) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InputError(f"{where} must be a section. Start it with a line [{where}].")
    table = {one_line(key).casefold(): value for key, value in data.items()}
    for key in table:
        if known and key not in known:
            raise unknown(f"setting, in {where}, called", key, known)
    return table


def _text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{where} must be text in quotes.")
    return one_line(value)
