"""What a layout can read from a card: its parts by their roles, and any column by its header."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import count, pairwise
from pathlib import PurePosixPath
from typing import Any

from cardwright.faces.layouts.boxes import FIELD, Condition
from cardwright.faces.markup import Span, clean, parse
from cardwright.faces.sides import Figure, Paragraphs, plain

_WORDS = ("name", "type", "headline", "art", "mark", "emblem", "seal", "pattern")
ROLES = (
    *_WORDS,
    "text",
    "flavour",
    "flavor",
    "figures",
    "cutout",
    "badge",
    "label",
    "index",
    "length",
    "tab",
)
_RANKS = ("rank", "value", "number", "headline")
_COURTS = ("ace", "jack", "queen", "king")
_NO = ("", "false", "no", "0", "-", "–", "—", "✗", "☐")
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "": operator.eq}
_NUMBER = r"[+-]?\d{1,9}(?:[.,]\d{1,9})?"
# Private characters keep the fields' places while the words around them are parsed.
_FIRST_HOLE, _HOLE = 0x10F000, re.compile("([\U0010f000-\U0010ffff])")


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """The same for "Buy cost", "buyCost" and "buy_cost"."""
    return re.sub(r"[\s_-]+", "", clean(header)).casefold() or header


def number_in(text: str) -> float | None:
    text = text.strip().replace("−", "-")
    return float(text.replace(",", ".")) if re.fullmatch(_NUMBER, text) else None


class Fields:
    def __init__(
        self,
        side: Mapping[str, Any],
        cells: Mapping[str, str],
        icon_for: Callable[[str], str],
        hidden: Collection[str] = (),
    ) -> None:
        self.icon_for = icon_for
        self.shown: set[str] = set()  # the keys of all that a box has drawn
        self._cells = {column_key(header): cell for header, cell in cells.items()}
        for header in hidden:
            self._cells.pop(column_key(header), None)
        self._figures: list[Figure] = list(side.get("figures", ()))
        self._headline = column_key(side.get("headline_label", ""))
        if side.get("headline"):
            self._figures.insert(0, {"label": side["headline_label"], "value": [{"text": side["headline"]}]})
        self._known: dict[str, Paragraphs] = {
            **{column_key(figure["label"]): [figure["value"]] for figure in self._figures},
            **{role: [[{"text": side[role]}]] if side.get(role) else [] for role in _WORDS},
            "label": [[{"text": side["headline_label"]}]] if side.get("headline_label") else [],
            "text": side.get("text", []),
            "flavour": side.get("flavour", []),
            "cutout": [[{"text": "yes"}]] if side.get("cutout") else [],
            "figures": [figure["value"] for figure in self._figures],
        }
        mark = side.get("mark") or side["emblem"]
        length = len(plain([*self._known["text"], *self._known["flavour"]]))
        length += sum(len(each["label"] + plain([each["value"]])) + 4 for each in side.get("figures", ()))
        self._known |= {
            "badge": [[{"text": PurePosixPath(mark).stem, "icon": mark}]],
            "length": [[{"text": str(length)}]],
        }
        for role in ("name", "type"):  # a prompt that stands in the name's column may have markup
            self._known[role] = parse(side.get(role, ""), icon_for)
        if not self._known["mark"]:
            self._known["mark"] = self._known["emblem"]

    def value(self, field: str, *, shown: bool = False) -> Paragraphs:
        """The first of a field's columns that is not empty."""
        for name in field.split("|"):
            key = "flavour" if column_key(name) == "flavor" else column_key(name)
            if key == "index" and (rank := plain(self.value("|".join(_RANKS), shown=shown))):
                return [[{"text": rank[0].upper() if rank.casefold() in _COURTS else rank}]]
            if key not in self._known:
                self._known[key] = parse(self._cells.get(key, ""), self.icon_for)
            if found := self._known[key]:
                if shown:
                    self.shown |= {key, self._headline} if key == "headline" else {key}
                return found
        return []

    def filled(self, template: str, *, shown: bool = False) -> str:
        """A setting with its fields filled in, or "" if any of them is empty."""
        values = {field: plain(self.value(field, shown=shown)) for field in FIELD.findall(template) if field}
        return (
            FIELD.sub(lambda found: values.get(found[1], found[0]), template) if all(values.values()) else ""
        )

    def paragraphs(self, line: str) -> Paragraphs:
        """A line of a box's text. One whose fields are all empty is left out, with the words around them."""
        values = [self.value(field, shown=True) for field in FIELD.findall(line) if field]
        if values and not any(values):
            return []
        holes = map(chr, count(_FIRST_HOLE))
        holed = FIELD.sub(lambda found: next(holes) if found[1] else found[0], _HOLE.sub("", line))
        made: Paragraphs = []
        for runs in parse(holed, self.icon_for):
            made.append([])
            for run in runs:
                for part in _HOLE.split(run["text"]):
                    if not (_HOLE.match(part) and ord(part) - _FIRST_HOLE < len(values)):
                        made[-1].append({**run, "text": part})
                        continue
                    for place, inner in enumerate(values[ord(part) - _FIRST_HOLE]):
                        made += [[]] if place else []
                        made[-1] += [{**run, **span} for span in inner]
        return [_bound([run for run in runs if run["text"]]) for runs in made]

    def holds(self, condition: Condition) -> bool:
        return all(
            any(_matches(plain(self.value(field)).casefold(), wanted) for wanted in choices)
            for field, choices in condition.items()
        )

    def meets(self, when: Condition, unless: Condition) -> bool:
        return self.holds(when) and not (unless and self.holds(unless))

    def other_figures(self) -> list[Figure]:
        """Those that no box has drawn so far."""
        return [figure for figure in self._figures if column_key(figure["label"]) not in self.shown]

    def left_off(self) -> list[str]:
        parts = [role for role in ("text", "flavour", "art") if self._known[role] and role not in self.shown]
        figures = [] if "figures" in self.shown else self.other_figures()
        return parts + [figure.get("header", figure["label"]) or "headline" for figure in figures]


def _bound(runs: list[Span]) -> list[Span]:
    """Keeps a number on one line with the icon that it counts."""
    for run, following in pairwise(runs):
        if "icon" in following and re.search(r"\d $", run["text"]):
            run["text"] = run["text"][:-1] + "\xa0"
    return runs


def _matches(cell: str, wanted: str) -> bool:
    if wanted in ("true", "false"):
        return (cell not in _NO) == (wanted == "true")
    if wanted == "*":
        return bool(cell)
    if wanted.startswith("contains "):
        return wanted.removeprefix("contains ") in cell
    if (test := re.fullmatch(rf"([<>]=?|)\s*({_NUMBER})", wanted)) and (
        number := number_in(cell)
    ) is not None:
        return bool(_COMPARISONS[test[1]](number, float(test[2].replace(",", "."))))
    return cell == wanted
