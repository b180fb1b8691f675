"""Changing the boxes of one layout in a look's text. Only what differs from its base is written."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from cardwright.errors import InputError, unknown
from cardwright.faces.layouts.boxes import Box, Condition
from cardwright.faces.layouts.moving import Measures, Shift
from cardwright.faces.layouts.reading import inherited_boxes, shipped
from cardwright.faces.layouts.writing import as_written, free_name, settings_of
from cardwright.faces.look_editing import Changes, LookText, Place
from cardwright.faces.markup import one_line

_PLAIN = vars(Box())


class LayoutEditor:
    """Good for one change: it knows the boxes as they were when it was made."""

    def __init__(self, text: LookText, name: str, boxes: Mapping[str, Box]) -> None:
        self._text, self._boxes = text, boxes
        self._place: Place = ("layouts", name, "boxes")
        self.inherited = inherited_boxes(text.get("layouts") or {}, name)

    @classmethod
    def of(cls, text: LookText, name: str, folder: Path) -> "LayoutEditor":
        return cls(text, name, (text.look(folder).layouts.get(name) or shipped(name)).boxes)

    def box(self, name: str) -> Box:
        if name not in self._boxes:
            raise unknown("box", name, self._boxes)
        return self._boxes[name]

    def set(self, name: str, settings: Mapping[str, Any], styles: Mapping[str, int] = {}) -> None:
        """`styles` says which settings go in which of the box's styles. None takes a setting away."""
        for key in settings.keys() - (_PLAIN.keys() - {"styles", "under"}):
            raise unknown("setting", key, _PLAIN)
        self.box(name)
        base = _PLAIN | self.inherited.get(name, {})
        changes: dict[Place, Any] = {}
        in_styles: dict[int, dict[str, Any]] = {}
        for key, value in settings.items():
            wanted = _PLAIN[key] if value is None else value
            if key in styles:
                in_styles.setdefault(styles[key], {})[key] = value
            else:
                changes[(*self._place, name, key)] = None if wanted == base[key] else as_written(key, wanted)
        self._text.change(changes | self._in_styles(name, in_styles))

    def move(self, name: str, shifts: Sequence[Shift]) -> None:
        """On every card, each by as much."""
        box = self.box(name)
        changes: dict[Place, Any] = {}
        styles: dict[int, dict[str, Any]] = {}
        for shift in shifts:
            placing = {place: style for place, style in enumerate(box.styles) if shift.measures(style)}
            moved = shift.of_box(vars(box))
            changes |= self._measured(name, shift, moved if placing else shift.anchored(moved))
            for place, style in placing.items():
                styles.setdefault(place, {}).update(shift.of_style(style, vars(box)))
        self._text.change(changes | self._in_styles(name, styles))

    def move_style(self, name: str, style: int, shifts: Sequence[Shift], now: Box) -> None:
        """Only on the cards that have this style. `now` is the box on one of them."""
        settings: dict[str, Any] = {}
        for shift in shifts:
            near, far, size = shift.axis
            moved = shift.of_box(vars(now))
            unsaid = {size: None} | {near: "0", far: "0"} if size not in moved else {near: None, far: None}
            settings |= unsaid | ({near: "", far: ""} if moved.keys() == {size} else {}) | moved
        self.set(name, settings, dict.fromkeys(settings, style))

    def add_style(self, name: str, when: Condition) -> None:
        self._text.change(self._in_styles(name, {len(self.box(name).styles): {"when": when}}, adding=True))

    def remove_style(self, name: str, style: int) -> None:
        styles, place = self._styles(name, [style]), (*self._place, name, "styles")
        if self._text.get(*place) and len(styles) > 1:
            return self._text.change({(*place, style): None})
        left = as_written("styles", styles[:style] + styles[style + 1 :])
        return self._text.change({place: left if self.inherited.get(name, {}).get("styles") else None})

    def add(self, wanted: str, settings: Mapping[str, Any]) -> str:
        """On top of the others. Gives the name that it got."""
        name = free_name(wanted, self._boxes)
        self._text.change(
            {(*self._place, name, key): as_written(key, each) for key, each in settings.items()}
        )
        self._stack([*self._boxes, name])
        return name

    def duplicate(self, name: str) -> str:
        settings = {key: value for key, value in settings_of(self.box(name)).items() if key != "under"}
        return self.add(name, settings or {"left": "0"})

    def delete(self, name: str) -> None:
        """One that the base has can only be hidden."""
        self.box(name)
        if name in self.inherited:
            return self.set(name, {"hidden": True})
        if len(self._boxes) == 1:
            raise InputError("A layout needs a box. Add another before you delete this one.")
        self._text.change({(*self._place, name): None})
        return self._stack([each for each in self._boxes if each != name])

    def restack(self, name: str, place: int) -> None:
        """Counting from the bottom."""
        self.box(name)
        order = [each for each in self._boxes if each != name]
        order.insert(place, name)
        self._stack(order)

    def _stack(self, order: list[str]) -> None:
        """Leaves the most boxes where they fall as written, and gives each of the others an `under`.

        Those are placed in the order written, so each names the nearest box above that is in place by then.
        """
        natural = list(dict.fromkeys([*self.inherited, *self._own()]))
        beneath = natural[: natural.index(order[-1])]
        runs = SequenceMatcher(None, beneath, order[:-1], autojunk=False).get_matching_blocks()
        placed = {order[-1], *(name for run in runs for name in beneath[run.a : run.a + run.size])}
        unders = {name: None if name in placed else order[-1] for name in order}
        self._put_under(unders)  # which settles the order that they are written in
        for name in self._own():
            if name not in placed:
                unders[name] = next(each for each in order[order.index(name) + 1 :] if each in placed)
                placed.add(name)
        self._put_under(unders)

    def _put_under(self, unders: Mapping[str, str | None]) -> None:
        changes: Changes = {(*self._place, name, "under"): above for name, above in unders.items()}
        if changes := {place: above for place, above in changes.items() if self._text.get(*place) != above}:
            self._text.change(changes)

    def _own(self) -> list[str]:
        return [one_line(name).casefold() for name in self._text.get(*self._place) or ()]

    def _measured(self, name: str, shift: Shift, moved: Measures) -> dict[Place, Any]:
        was = shift.measures(vars(self.box(name)))
        settings: dict[str, Any] = {key: length for key, length in moved.items() if length != was.get(key)}
        if moved.keys() != was.keys():
            # With two measures given, the base's third gives way. With fewer, it must be told to.
            inherited = shift.measures(self.inherited.get(name, {})) if len(moved) < 2 else {}
            settings = moved | {
                key: "" if key in inherited else None for key in shift.axis if key not in moved
            }
        return {(*self._place, name, key): as_written(key, length) for key, length in settings.items()}

    def _styles(self, name: str, places: Iterable[int]) -> list[dict[str, Any]]:
        styles = self.box(name).styles
        if any(not 0 <= place < len(styles) for place in places):
            raise InputError(f'The box "{name}" no longer has that style.')
        return styles

    def _in_styles(
        self, name: str, changes: Mapping[int, Mapping[str, Any]], adding: bool = False
    ) -> dict[Place, Any]:
        """Styles are inherited all together, so the first change to one copies them."""
        styles, place = self._styles(name, () if adding else changes), (*self._place, name, "styles")
        if not changes:
            return {}
        if not self._text.get(*place):
            merged = [{**style, **changes.get(at, {})} for at, style in enumerate([*styles, *[{}] * adding])]
            kept = [{key: value for key, value in style.items() if value is not None} for style in merged]
            return {place: as_written("styles", kept)}
        if adding:
            return {(*place, at): as_written("styles", [style])[0] for at, style in changes.items()}
        return {
            (*place, at, key): as_written(key, value)
            for at, settings in changes.items()
            for key, value in settings.items()
        }
