"""The layouts that we ship and those in a look, which are written and checked alike."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.faces.layouts.boxes import FIELD, LENGTHS, SHAPES, Box, Layout, check, restyled
from cardwright.faces.markup import one_line
from cardwright.support.validation import from_data

SHIPPED_FOLDER = Path(__file__).parent / "shipped"
SHIPPED = sorted(file.stem for file in SHIPPED_FOLDER.glob("*.toml"))
CLASSIC = "classic"
MAX_LAYOUTS, MAX_BOXES, MAX_STYLES, MAX_CHARACTERS = 100, 200, 100, 2_000

_AS_TYPED = ("text", "picture", "icon", "font")  # the case of all other settings is ignored
_Written = dict[str, Any]
CheckFile = Callable[[str, str], None]  # refuses a picture, icon or font that does not exist


@cache
def shipped(name: str) -> Layout:
    """Our own are checked by the tests, which spares every job the loading of pydantic."""
    written = _shipped(name)
    return Layout(**{**written, "boxes": {key: Box(**box) for key, box in written["boxes"].items()}})


def read_layouts(section: object, check_file: CheckFile) -> dict[str, Layout]:
    """A look's `[layouts]`, each with the boxes of the one that it is based on."""
    written = {name: _tidied(each, f"layouts.{name}") for name, each in _section(section, "layouts").items()}
    if len(written) > MAX_LAYOUTS:
        raise InputError(f"layouts: there are more than {MAX_LAYOUTS}.")
    for name, each in written.items():
        _check(each, f"layouts.{name}", check_file, [*written, *SHIPPED])
    return {name: from_data(Layout, _whole(name, written, ())) for name in written}


def inherited_boxes(section: Any, name: str) -> dict[str, _Written]:
    """The boxes that a layout of a checked `[layouts]` would have if it changed none."""
    written = {key: _tidied(each, "") for key, each in _section(section, "layouts").items()}
    base = written.get(name, {}).get("based_on", name if name in SHIPPED else "")
    if not base:
        return {}
    whole = _whole(base, written, ()) if base in written and base != name else _shipped(base)
    return dict(whole["boxes"])


def written_boxes(section: Any) -> list[_Written]:
    """The boxes of a checked `[layouts]` as the designer wrote them, without what they inherit."""
    layouts = (_tidied(each, "") for each in section.values())
    return [box for layout in layouts for box in layout["boxes"].values()]


@cache
def _shipped(name: str) -> _Written:
    written = _tidied(tomllib.loads((SHIPPED_FOLDER / f"{name}.toml").read_text(encoding="utf-8")), name)
    return _merged(_shipped(base), written, name) if (base := written.get("based_on")) else written


def _whole(name: str, written: Mapping[str, _Written], trail: tuple[str, ...]) -> _Written:
    own = written[name]
    base = own.get("based_on", name if name in SHIPPED else "")  # one with a shipped name changes that one
    if base in trail:
        raise InputError(f'layouts.{name}.based_on: "{base}" is in turn based on this layout.')
    if base in written and base != name:
        return _merged(_whole(base, written, (*trail, name)), own, name)
    if base and base not in SHIPPED:
        raise InputError(f"layouts.{name}.based_on: a layout cannot be based on itself.")
    return _merged(_shipped(base) if base else {"boxes": {}}, own, name)


def _merged(base: _Written, own: _Written, name: str) -> _Written:
    boxes = base["boxes"] | {
        key: restyled(base["boxes"].get(key, {}), box) for key, box in own["boxes"].items()
    }
    if not 0 < len(boxes) <= MAX_BOXES:
        raise InputError(f"layouts.{name}.boxes: a layout needs from 1 to {MAX_BOXES} boxes, or a based_on.")
    order = list(boxes)
    for key, box in own["boxes"].items():
        if above := box.get("under"):
            order.remove(key)
            if above not in order:
                raise InputError(f"layouts.{name}.boxes.{key}.under: {unknown('box', above, order)}")
            order.insert(order.index(above), key)
    return {**base, **own, "boxes": {key: boxes[key] for key in order}}


def _check(written: _Written, place: str, check_file: CheckFile, names: list[str]) -> None:
    layout = from_data(Layout, written, place)
    for key, value, valid in (
        ("shape", layout.shape, SHAPES),
        ("based_on", layout.based_on, names),
        ("reverse", layout.reverse, names),
    ):
        if value and value not in valid:
            raise InputError(
                f"{place}.{key}: {unknown('shape' if key == 'shape' else 'layout', value, valid)}"
            )
    for name, box in written["boxes"].items():
        styles = {f"{name}.styles #{at}": style for at, style in enumerate(box.get("styles", ()), 1)}
        for where, settings in {name: box, **styles}.items():
            where = f"{place}.boxes.{where}"
            parsed = from_data(Box, settings, where)
            if settings is not box and (parsed.styles or parsed.under or not (parsed.when or parsed.unless)):
                raise InputError(f"{where}: a style needs a when or an unless, and takes no styles or under.")
            try:
                check(settings, check_file)
            except InputError as error:
                raise InputError(f"{where}.{error}") from None


def _tidied(written: object, place: str) -> _Written:
    layout = _section(written, place)
    for key in ("based_on", "shape", "reverse"):
        if isinstance(layout.get(key), str):
            layout[key] = _folded(layout[key])
    boxes = _section(layout.get("boxes", {}), f"{place}.boxes")
    return {
        **layout,
        "boxes": {name: _tidied_box(box, f"{place}.boxes.{name}") for name, box in boxes.items()},
    }


def _tidied_box(written: object, place: str, *, is_style: bool = False) -> _Written:
    box = {
        "colour" if key == "color" else key.replace("-", "_"): value
        for key, value in _section(written, place).items()
    }
    for key, value in box.items():
        if key in ("when", "unless"):
            tests = {value: True} if isinstance(value, str) else _section(value, f"{place}.{key}")
            box[key] = {column.strip("{}"): _wanted(test) for column, test in tests.items()}
        elif key == "styles" and isinstance(value, list) and not is_style:
            if len(value) > MAX_STYLES:
                raise InputError(f"{place}.styles: there are more than {MAX_STYLES}.")
            box[key] = [_tidied_box(style, f"{place}.styles", is_style=True) for style in value]
        elif key in (*LENGTHS, "repeat", "text") and type(value) in (int, float):
            box[key] = str(value)
        elif isinstance(value, str) and len(value) > MAX_CHARACTERS:
            raise InputError(f"{place}.{key}: it is longer than {MAX_CHARACTERS:,} characters.")
        elif isinstance(value, str) and key != "text":
            box[key] = one_line(value) if key in _AS_TYPED or FIELD.search(value) else _folded(value)
    return box


def _wanted(test: object) -> list[object]:
    values = test if isinstance(test, list) else [test]
    return [_folded(str(value)) if isinstance(value, str | int | float) else value for value in values]


def _section(value: object, place: str) -> _Written:
    if not isinstance(value, dict):
        raise InputError(f"{place} must be a section, of names with their values.")
    return {_folded(key): each for key, each in value.items()}


def _folded(text: str) -> str:
    return one_line(text).casefold()
