"""Keeping a look true to a card or a column that has a new name."""

from collections.abc import Iterator
from typing import Any

from cardwright.faces.layouts.boxes import FIELD
from cardwright.faces.layouts.fields import ROLES, column_key
from cardwright.faces.layouts.reading import SHIPPED, inherited_boxes
from cardwright.faces.look_editing import LookText, Place
from cardwright.faces.markup import one_line

_CONDITIONS = ("when", "unless")


def rename_card(look: LookText, old: str, new: str) -> None:
    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        return new if isinstance(value, str) and one_line(value).casefold() == old.casefold() else value

    changes: dict[Place, Any] = {
        place: renamed(value)
        for place, value in _settings(look.written)
        if _folded(place[-2:]) in (("when", "name"), ("unless", "name")) and renamed(value) != value
    }
    if (style := look.get("cards", old)) is not None and look.get("cards", new) is None:
        changes |= {("cards", new): style, ("cards", old): None}
    _change(look, changes)


def rename_column(look: LookText, old: str, new: str) -> None:
    """A layout of ours that is in use, and read the old column, is told to read the new one."""
    if column_key(old) in ROLES:  # {text} is the rules text, whatever its header
        return
    column, only_there = _Column(old, new), _Column(old, new, is_exclusive=True)
    _change(look, dict(column.changes(look.written)))
    used = [value.casefold() for place, value in _settings(look.written) if _names_layout(place, value)]
    own = [name.casefold() for name in look.get("layouts") or {}]
    for name in dict.fromkeys([*(each for each in used if each in SHIPPED), *own]):
        changes: dict[Place, Any] = {}
        boxes = inherited_boxes(look.get("layouts") or {}, name)
        if column.within("boxes", boxes) == boxes:
            continue
        for box, settings in boxes.items():
            for key, value in settings.items():
                place = ("layouts", name, "boxes", box, key)
                if (now := only_there.within(key, value)) != value and look.get(*place) is None:
                    changes[place] = now
        _change(look, changes)


class _Column:
    def __init__(self, old: str, new: str, is_exclusive: bool = False) -> None:
        """With `is_exclusive`, a box that would also take the new name, as one of its choices, does not."""
        self._old_key, self._new = column_key(old), new
        self._barred = column_key(new) if is_exclusive else None

    def changes(self, section: dict[str, Any], place: Place = ()) -> Iterator[tuple[Place, Any]]:
        for key, value in section.items():
            if isinstance(value, dict) and key.casefold() not in _CONDITIONS:
                yield from self.changes(value, (*place, key))
            elif (now := self.within(key, value)) != value:
                yield (*place, key), now

    def within(self, key: str, value: Any) -> Any:
        """A setting's value, with the new name."""
        is_bare = key.casefold() in (*_CONDITIONS, "hide", "headline")
        if isinstance(value, list):
            return [self.within(key, each) for each in value]
        if isinstance(value, dict) and is_bare:
            return {self._among(field): test for field, test in value.items()}
        if isinstance(value, dict):
            return {inner: self.within(inner, each) for inner, each in value.items()}
        if not isinstance(value, str):
            return value
        if is_bare:
            return self._among(value)
        return FIELD.sub(lambda found: f"{{{self._among(found[1])}}}" if found[1] else found[0], value)

    def _among(self, choice: str) -> str:
        """As in "cost|mana"."""
        names = choice.strip("{}").split("|")
        kept = [name for name in names if column_key(name) != self._barred] or names
        renamed = [self._new if column_key(name) == self._old_key else name for name in kept]
        return choice if renamed == names else "|".join(renamed)


def _change(look: LookText, changes: dict[Place, Any]) -> None:
    if changes:
        look.change(changes)


def _names_layout(place: Place, value: object) -> bool:
    return isinstance(value, str) and _folded(place[-1:]) in (("layout",), ("reverse",))


def _folded(place: Place) -> tuple[str, ...]:
    return tuple(str(step).casefold() for step in place)


def _settings(within: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    is_sections = isinstance(within, list) and all(isinstance(each, dict) for each in within)
    if not (is_sections or isinstance(within, dict)):
        yield place, within
        return
    for step, value in enumerate(within) if is_sections else within.items():
        yield from _settings(value, (*place, step))
