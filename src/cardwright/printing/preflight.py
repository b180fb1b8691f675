"""Everything about a job that would disappoint in print, each named by its card."""

import json
import textwrap
import unicodedata
from typing import Any

from cardwright.engine.card import Card
from cardwright.errors import nearest
from cardwright.faces.face import Designer
from cardwright.faces.layouts.fields import ROLES, column_key
from cardwright.faces.look import LOOK_FILE
from cardwright.faces.markup import one_line, unknown_icons
from cardwright.faces.sides import Drawing, Face
from cardwright.printing.fonts import STAND_IN, FontCase
from cardwright.printing.order import TARGETS, Order

_OVERFLOWS = {
    "name": "the name does not fit even at 6 pt, and is cut off. Shorten it",
    "type": "the type does not fit even at 6 pt, and is cut off. Shorten it",
    "text": "the text does not fit even at 6 pt, and is cut off. Shorten it",
    "box": 'what is in the box "{box}" does not fit even at 6 pt, and is cut off. Shorten it',
    "headline": "the headline figure does not fit its seal. Shorten it or its column's header",
    "picture": "there is no room for the art or headline, which is left out. Shorten the text",
}
_MOST_LISTED = 8


class Preflight:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._found: dict[str, None] = {}
        self._left_off: dict[tuple[str, str], list[str]] = {}  # the cards, by layout and part
        self._hidden: list[str] = []

    @property
    def warnings(self) -> list[str]:
        left_off = [
            f"{subjects[0]}{f' and {len(subjects) - 1} more' if subjects[1:] else ''}: "
            f'the layout "{layout}" has no place for "{part}", which is left off. '
            f"In {LOOK_FILE}, give it a box or list it under hide."
            for (layout, part), subjects in self._left_off.items()
        ]
        return [*self._found, *left_off]

    def warn(self, subject: str, fault: str) -> None:
        self._found[f"{subject}: {fault}"] = None

    def check_look(self, designer: Designer, cards: list[Card]) -> None:
        """A setting that names nothing in the list is most likely misspelt."""
        look = designer.look
        columns = {label for card in cards for label in (*card.figures, *card.cells)}
        for what, named, present in (
            ("type", look.types, {card.type for card in cards}),
            ("tab", look.tabs, {card.tab for card in cards}),
            ("card", look.cards, {card.name for card in cards}),
            ("deck", look.backs, set(map(designer.deck_of, cards))),
            ("column", filter(None, [look.headline, *sorted(look.hide)]), columns),
        ):
            known = {one_line(name).casefold() for name in present}
            for name in named:
                if name not in known and (guess := nearest(name, known, cutoff=0.75)):
                    self.warn(LOOK_FILE, f'there is no {what} "{name}". Did you mean "{guess}"?')
        self._hidden = look.hide
        keys = {column_key(column): column for column in (*ROLES, *columns)}
        for field in look.fields:
            if not any(column_key(name) in keys for name in field.split("|")):
                guess = nearest(field, keys.values(), cutoff=0.7)
                hint = f' Did you mean "{guess}"?' if guess else ""
                self.warn(LOOK_FILE, f'a box asks for the column "{field}", and there is none.{hint}')

    def check_drawing(self, subject: str, drawing: Drawing) -> None:
        for name in drawing["missing"]:
            self.warn(subject, f'there is no picture or icon "{name}", so its box is left out.')
        for part in drawing["left_off"]:
            if part.casefold() not in self._hidden:
                self._left_off.setdefault((drawing["layout"], part), []).append(subject)

    def check_icons(self, subject: str, face: Face) -> None:
        for typed in unknown_icons([*face["text"], *face["flavour"], *(f["value"] for f in face["figures"])]):
            self.warn(
                subject, f"there is no icon {typed}, so it prints as typed. {LOOK_FILE} can give it one."
            )

    def missing_art(self, subject: str, cell: str) -> None:
        if "://" in cell:
            fault = "is a web address, which is never fetched. Save the picture in the list's folder."
        else:
            fault = "is missing. It must name one PNG, JPEG, WebP or SVG file inside the list's folder."
        self.warn(subject, f'the art "{cell}" {fault}')

    def printable(self, subject: str, data: Any, fonts: FontCase) -> Any:
        """The same data, with a stand-in for each character that no font has."""
        lacking = sorted(fonts.lacking(json.dumps(data, ensure_ascii=False)))
        if not lacking:
            return data
        listed = ", ".join(map(_described, lacking[:_MOST_LISTED]))
        more = f" and {len(lacking) - _MOST_LISTED} more" if len(lacking) > _MOST_LISTED else ""
        self.warn(subject, f"no font has {listed}{more}, so {STAND_IN} is printed. Install a font that does.")
        return _translated(data, dict.fromkeys(map(ord, lacking), STAND_IN))

    def check_layout(self, subject: str, report: dict[str, Any]) -> None:
        if part := report.get("overflow"):
            self.warn(subject, f"{_OVERFLOWS[part].format_map(report)}, or choose a larger size.")
        elif pixels := report.get("picture", {}).get("pixels"):
            across, down = (dots / inches for dots, inches in zip(pixels, report["window"], strict=True))
            dpi = max(across, down) if report["whole"] else min(across, down)
            wanted = TARGETS[self._order.target].art_dpi
            if round(dpi) < wanted:
                enough = " x ".join(str(int(dots * wanted / dpi) + 1) for dots in pixels)
                fault = f"is too coarse: {dpi:.0f} dpi, where {wanted} is needed. Use one of {enough} pixels."
                self.warn(subject, f'the art "{report["picture"]["source"]}" {fault}')


def subject_of(card: Card) -> str:
    place = ", ".join(filter(None, [card.tab, f"row {card.row}" if card.row else ""]))
    name = one_line(card.name) or textwrap.shorten(one_line(card.text or card.art), 40, placeholder="…")
    return f'"{name}"' + (f" ({place})" if place else "")


def _described(char: str) -> str:
    shown = "" if unicodedata.category(char).startswith("C") else f"{char} "
    return f"{shown}(U+{ord(char):04X})"


def _translated(data: Any, table: dict[int, str]) -> Any:
    if isinstance(data, dict):
        return {key: _translated(part, table) for key, part in data.items()}
    if isinstance(data, list):
        return [_translated(part, table) for part in data]
    return data.translate(table) if isinstance(data, str) else data
