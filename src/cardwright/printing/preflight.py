"""Everything about a job that would disappoint in print, each named by its card."""

import json
import unicodedata
from typing import Any

from cardwright.engine.card import Card
from cardwright.errors import nearest
from cardwright.faces.face import Designer, Face
from cardwright.faces.look import LOOK_FILE
from cardwright.faces.markup import one_line, unknown_icons
from cardwright.printing.fonts import STAND_IN, FontCase
from cardwright.printing.order import TARGETS, Order

_OVERFLOWS = {
    "name": "the name does not fit even at 6 pt, and is cut off. Shorten it",
    "type": "the type does not fit even at 6 pt, and is cut off. Shorten it",
    "text": "the text does not fit even at 6 pt, and is cut off. Shorten it",
    "headline": "the headline figure does not fit its seal. Shorten it or its column's header",
    "picture": "there is no room for the art or headline, which is left out. Shorten the text",
}
_MOST_LISTED = 8


class Preflight:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._found: dict[str, None] = {}

    @property
    def warnings(self) -> list[str]:
        return list(self._found)

    def warn(self, subject: str, fault: str) -> None:
        self._found[f"{subject}: {fault}"] = None

    def check_look(self, designer: Designer, cards: list[Card]) -> None:
        """A setting that names nothing in the list is most likely misspelt."""
        look = designer.look
        columns = {label for card in cards for label in (*card.figures, *card.cells)}
        for what, named, present in (
            ("type", look.types, {card.type for card in cards}),
            ("card", look.cards, {card.name for card in cards}),
            ("deck", look.backs, set(map(designer.deck_of, cards))),
            ("column", filter(None, [look.headline, *sorted(look.hide)]), columns),
        ):
            known = {one_line(name).casefold() for name in present}
            for name in named:
                if name not in known and (guess := nearest(name, known, cutoff=0.75)):
                    self.warn(LOOK_FILE, f'there is no {what} "{name}". Did you mean "{guess}"?')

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

    def check_layout(self, subject: str, side: dict[str, Any], report: dict[str, Any]) -> None:
        if part := report.get("overflow"):
            self.warn(subject, f"{_OVERFLOWS[part]}, or choose a larger size.")
        elif pixels := side["picture"]["pixels"]:
            across, down = (dots / inches for dots, inches in zip(pixels, report["window"], strict=True))
            dpi = max(across, down) if report["whole"] else min(across, down)
            wanted = TARGETS[self._order.target].art_dpi
            if round(dpi) < wanted:
                enough = " x ".join(str(int(dots * wanted / dpi) + 1) for dots in pixels)
                fault = f"is too coarse: {dpi:.0f} dpi, where {wanted} is needed. Use one of {enough} pixels."
                self.warn(subject, f'the art "{side["art"]}" {fault}')


def subject_of(card: Card) -> str:
    place = ", ".join(filter(None, [card.tab, f"row {card.row}" if card.row else ""]))
    return f'"{one_line(card.name)}"' + (f" ({place})" if place else "")


def _described(char: str) -> str:
    shown = "" if unicodedata.category(char).startswith("C") else f"{char} "
    return f"{shown}(U+{ord(char):04X})"


def _translated(data: Any, table: dict[int, str]) -> Any:
    if isinstance(data, dict):
        return {key: _translated(part, table) for key, part in data.items()}
    if isinstance(data, list):
        return [_translated(part, table) for part in data]
    return data.translate(table) if isinstance(data, str) else data
