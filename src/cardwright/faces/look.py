"""`look.toml`, the optional file beside a card list that sets its layouts, colours, marks and fonts."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from cardwright.errors import InputError, unknown
from cardwright.faces.art import SUFFIXES, ArtFolder, UnusableArt, open_picture
from cardwright.faces.colours import NAMED, no_colour, parse_colour
from cardwright.faces.layouts.boxes import FIELD, Layout, fields_in
from cardwright.faces.layouts.choosing import FITTING
from cardwright.faces.layouts.reading import SHIPPED, read_layouts, written_boxes
from cardwright.faces.marks import FIELDS, MARKS, mark_for
from cardwright.faces.markup import one_line
from cardwright.faces.typefaces import FONT_SUFFIXES as FONT_SUFFIXES
from cardwright.faces.typefaces import font_file as font_file
from cardwright.faces.typefaces import is_font
from cardwright.support.toml_files import read_toml
from cardwright.support.validation import Exact, from_data, setting

LOOK_FILE = "look.toml"
FORMAT = 2
_ROLES = ("title", "text")


@dataclass(frozen=True)
class Style(Exact):
    """What a designer chose for a type or a card. We choose whatever is empty."""

    colour: str = ""
    mark: str = ""
    pattern: str = ""
    layout: str = ""


@dataclass(frozen=True)
class BackStyle(Style):
    art: str = ""
    title: str = ""


AnyStyle = TypeVar("AnyStyle", bound=Style)


@dataclass(frozen=True)
class _Settings(Exact):
    """The tables are keyed by case-folded names."""

    tabs: dict[str, Style] = field(default_factory=dict)
    types: dict[str, Style] = field(default_factory=dict)
    cards: dict[str, Style] = field(default_factory=dict)
    backs: dict[str, BackStyle] = field(default_factory=dict)
    face: Style = Style()  # for every card
    back: BackStyle = BackStyle()  # for every deck
    icons: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)
    headline: str = ""
    hide: list[str] = field(default_factory=list)
    layout: str = ""
    layouts: dict[str, Layout] = field(default_factory=dict)
    language: str = ""
    hyphenate: bool = False
    run_on: bool = False


@dataclass(frozen=True)
class Look(_Settings):
    """Its `fonts` include each that a box names, under that name."""

    fields: list[str] = field(default_factory=list)  # those that the designer's own boxes read
    pictures: list[str] = field(default_factory=list)  # the files without which it would be refused
    art: ArtFolder = field(default_factory=lambda: ArtFolder(None), compare=False)

    def icon_for(self, word: str) -> str:
        """A picture is found only by a word in lower case: "[Goblin]" names a card, whatever its art is."""
        named = self.icons.get(word.casefold()) or mark_for(word)
        return named or (self.art.find(word) if word == word.lower() else "")


def read_look(folder: Path | None) -> Look:
    if folder is None or not (path := folder / LOOK_FILE).is_file():
        return Look(art=ArtFolder(folder))
    return look_from(read_toml(path, FORMAT), folder)


def look_from(written: dict[str, Any], folder: Path) -> Look:
    with setting(LOOK_FILE):
        return _Reader(folder).look(written)


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._art = ArtFolder(folder)
        self._icons: dict[str, str] = {}
        self._pictures: list[str] = []
        self._box_fonts: dict[str, str] = {}
        self._layouts: dict[str, Layout] = {}

    def look(self, written: dict[str, Any]) -> Look:
        section: object = next((value for key, value in written.items() if key.casefold() == "layouts"), {})
        look = from_data(_Settings, _in_shape({**_tidied(written), "layouts": {}}))
        for role in look.fonts.keys() - set(_ROLES):
            raise unknown("setting, in fonts, called", role, _ROLES)
        language = re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*|", look.language.lower())
        if not language:
            raise InputError(f'language: "{look.language}" must be a code, such as "en" or "de".')
        self._icons = {word: self._mark(mark, f"icons.{word}") for word, mark in look.icons.items()}
        self._layouts = read_layouts(section, self._check_file)
        return Look(
            tabs={name: self._style(style, f"tabs.{name}") for name, style in look.tabs.items()},
            types={name: self._style(style, f"types.{name}") for name, style in look.types.items()},
            cards={name: self._style(style, f"cards.{name}") for name, style in look.cards.items()},
            backs={name: self._style(style, f"backs.{name}") for name, style in look.backs.items()},
            face=self._style(look.face, "face"),
            back=self._style(look.back, "back"),
            icons=self._icons,
            fonts={role: name for role, name in look.fonts.items() if name} | self._box_fonts,
            headline=look.headline.casefold(),
            hide=[column.casefold() for column in look.hide],
            layout=self._layout(look.layout, "layout"),
            layouts=self._layouts,
            language=language[1] or "",
            hyphenate=look.hyphenate,
            run_on=look.run_on,
            pictures=self._pictures,
            art=self._art,
            fields=list(dict.fromkeys(each for box in written_boxes(section) for each in fields_in(box))),
        )

    def _style(self, style: AnyStyle, place: str) -> AnyStyle:
        with setting(f"{place}.colour"):
            if style.colour and not parse_colour(style.colour):
                raise no_colour(style.colour, NAMED)
        with setting(f"{place}.pattern"):
            if style.pattern and style.pattern not in FIELDS:
                raise unknown("pattern", style.pattern, FIELDS)
        return replace(
            style,
            colour=parse_colour(style.colour),
            mark=style.mark and self._mark(style.mark, f"{place}.mark"),
            layout=self._layout(style.layout, f"{place}.layout"),
        )

    def _layout(self, name: str, place: str) -> str:
        known = list(dict.fromkeys([*self._layouts, *SHIPPED, FITTING]))
        if name and not FIELD.search(name) and name.casefold() not in known:
            raise InputError(f"{place}: {unknown('layout', name, known)}")
        return name.casefold()

    def _mark(self, word: str, place: str) -> str:
        with setting(place):
            if mark := self._own_icon(word) or mark_for(word) or self._picture(word):
                return mark
            if word.lower().endswith(SUFFIXES):
                raise InputError(_no_picture(word))
            raise InputError(f"{unknown('mark', word, MARKS)} The marks are: {', '.join(MARKS)}.")

    def _picture(self, name: str) -> str:
        found = self._art.find(name)
        if found and found not in self._pictures:
            if not found.lower().endswith(".svg"):
                try:
                    with open_picture(self._folder / found):
                        pass
                except UnusableArt as fault:
                    raise InputError(f'"{name}" {fault}.') from None
            self._pictures.append(found)
        return found

    def _own_icon(self, word: str) -> str:
        icon = self._icons.get(word.casefold(), "")
        return icon if "." in icon or not mark_for(word) else ""

    def _check_file(self, key: str, name: str) -> None:
        if key == "font":
            if name.lower().endswith(FONT_SUFFIXES):
                if not (path := font_file(name, self._folder)):
                    raise InputError(f'There is no font file "{name}" inside the list\'s folder.')
                if not is_font(path):
                    raise InputError(f'"{name}" is damaged, or is not a TrueType or OpenType font.')
            self._box_fonts |= {} if name in _ROLES else {name: name}
        elif key == "icon" and not name.lower().endswith(SUFFIXES):
            word = name.strip("{}: ")
            if not (self._icons.get(word.casefold()) or mark_for(word) or self._picture(word)):
                raise unknown("icon", word, [*self._icons, *MARKS])
        elif not self._picture(name):
            raise InputError(_no_picture(name))


def _no_picture(name: str) -> str:
    return f'There is no picture "{name}". Name one PNG, JPEG, WebP or SVG file inside the list\'s folder.'


def _in_shape(settings: dict[str, Any]) -> dict[str, Any]:
    for name, value in settings.items():
        if name in ("tabs", "types", "cards", "backs") and isinstance(value, dict):
            settings[name] = {key: _in_full(style) for key, style in value.items()}
        elif name in ("face", "back"):
            settings[name] = _in_full(value)
        elif name == "hide" and not isinstance(value, list):
            settings[name] = [value]
    return settings


def _tidied(value: Any, depth: int = 4) -> Any:
    if isinstance(value, dict):
        return {one_line(key).casefold(): _tidied(each, depth - 1) for key, each in value.items() if depth}
    if isinstance(value, list):
        return [_tidied(each, depth - 1) for each in value if depth]
    return one_line(value) if isinstance(value, str) else value


def _in_full(style: object) -> object:
    """A style may be given as its colour alone, and colour spelt either way."""
    if isinstance(style, dict):
        return {"colour" if key == "color" else key: value for key, value in style.items()}
    return {"colour": style} if isinstance(style, str) else style
