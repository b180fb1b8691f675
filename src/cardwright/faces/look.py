"""`look.toml`, the optional file beside a card list that sets its colours, marks, backs and fonts."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from cardwright.errors import InputError, unknown
from cardwright.faces.colours import NAMED, parse_colour
from cardwright.faces.marks import FIELDS, MARKS, mark_for
from cardwright.faces.markup import one_line
from cardwright.support.toml_files import read_toml
from cardwright.support.validation import Exact, from_data

LOOK_FILE = "look.toml"
FORMAT = 1
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


@dataclass(frozen=True)
class Style(Exact):
    """What a designer chose for a type or a card. We choose whatever is empty."""

    colour: str = ""
    mark: str = ""
    pattern: str = ""


@dataclass(frozen=True)
class BackStyle(Style):
    art: str = ""
    title: str = ""


AnyStyle = TypeVar("AnyStyle", bound=Style)


@dataclass(frozen=True)
class Look(Exact):
    """The tables are keyed by case-folded names."""

    types: dict[str, Style] = field(default_factory=dict)
    cards: dict[str, Style] = field(default_factory=dict)
    backs: dict[str, BackStyle] = field(default_factory=dict)
    face: Style = Style()  # for every card
    back: BackStyle = BackStyle()  # for every deck
    icons: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)
    headline: str = ""
    hide: list[str] = field(default_factory=list)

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


def _look(written: dict[str, Any]) -> Look:
    settings = _tidied(written)
    for name, value in settings.items():
        if name in ("types", "cards", "backs") and isinstance(value, dict):
            settings[name] = {key: _in_full(style) for key, style in value.items()}
        elif name in ("face", "back"):
            settings[name] = _in_full(value)
        elif name == "hide" and not isinstance(value, list):
            settings[name] = [value]
    look = from_data(Look, settings)
    for role in look.fonts.keys() - {"title", "text"}:
        raise unknown("setting, in fonts, called", role, ("title", "text"))
    return Look(
        types={name: _style(style) for name, style in look.types.items()},
        cards={name: _style(style) for name, style in look.cards.items()},
        backs={name: _style(style) for name, style in look.backs.items()},
        face=_style(look.face),
        back=_style(look.back),
        icons={word: _mark(mark) for word, mark in look.icons.items()},
        fonts={role: name for role, name in look.fonts.items() if name},
        headline=look.headline.casefold(),
        hide=[column.casefold() for column in look.hide],
    )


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


def _style(style: AnyStyle) -> AnyStyle:
    if style.colour and not parse_colour(style.colour):
        raise InputError(f'{unknown("colour", style.colour, NAMED)} Or give a code such as "#1f5fa8".')
    if style.pattern and style.pattern not in FIELDS:
        raise unknown("pattern", style.pattern, FIELDS)
    return replace(style, colour=parse_colour(style.colour), mark=style.mark and _mark(style.mark))


def _mark(word: str) -> str:
    if mark := mark_for(word):
        return mark
    raise InputError(f"{unknown('mark', word, MARKS)} The marks are: {', '.join(MARKS)}.")


def font_file(name: str, folder: Path | None) -> Path | None:
    """The font that a look names, if that is a file inside its folder."""
    if folder is None or not name.lower().endswith(FONT_SUFFIXES):
        return None
    path = (folder / name.replace("\\", "/")).resolve()
    return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
