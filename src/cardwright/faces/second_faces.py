"""Cards with two faces: by columns such as "Back text", a Back column of prose, or one that names a card."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from cardwright.engine.card import Card
from cardwright.faces.markup import clean, one_line

_BACK = "(?:back|reverse|verso|dos|rückseite|reverso|dorso|retro|side b|side 2)"
_FRONT = "(?:front|recto|vorderseite|anverso|fronte|side a|side 1)"
_COLOURS = ("colour", "color")
_ROLES = {
    "name": "name title nom titre titel nombre nome",
    "type": "type typ tipo",
    "text": "text rules rulestext effect ability description answer texte effet effekt texto efecto testo",
    "flavour": "flavour flavor flavourtext flavortext",
    "art": "art image picture artwork illustration bild imagen",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}


class SecondFaces:
    """A second face that is no card of its own comes as a card with no copies."""

    def __init__(self, cards: Sequence[Card], hidden: Collection[str]) -> None:
        headers = {header for card in cards for header in (*card.cells, *card.figures)}
        self._headers = {header for header in headers if _folded(header) not in hidden}
        labels = {label for card in cards for label in card.figures}
        roles = {header: _ROLE_OF.get(_part(header, _BACK)) for header in self._headers}
        # A name or a picture that the sheet gave to the deck's back makes no face. Nor does "Back row".
        self._has_columns = any(
            role in ("text", "flavour") or (role in ("name", "art") and header in labels)
            for header, role in roles.items()
        )
        self._plain_backs = {header for header in self._headers if _is_just(header, _BACK)}
        self._has_front = any(_is_just(header, _FRONT) for header in headers)
        self._by_name = _named_as_backs(cards)

    def of(self, card: Card) -> tuple[Card, Card | None]:
        """The card's front alone, and its second face if it has one."""
        if self._has_columns and (both := self._from_columns(card)):
            return both
        if self._by_name and (other := self._by_name.get(_folded(card.back))):
            return card.but(back=""), other
        if self._plain_backs and not card.back and (answer := self._answer(card)):
            figures = {
                label: value for label, value in card.figures.items() if label not in self._plain_backs
            }
            front = card.but(text=_without(card.text, answer), figures=figures)
            return front, _reverse(card, text=answer)
        return card, None

    def _from_columns(self, card: Card) -> tuple[Card, Card] | None:
        cells, figures = (
            {
                part: cell
                for header, cell in columns.items()
                if header in self._headers and cell.strip() and (part := _part(header, _BACK))
            }
            for columns in (card.cells, card.figures)
        )
        roles = {_ROLE_OF[part]: cell for part, cell in (cells | figures).items() if part in _ROLE_OF}
        apart = {_ROLE_OF.get(part) for part in figures}
        joined = {role: cell for role, cell in roles.items() if role not in apart}
        figures = {part: cell for part, cell in figures.items() if part not in (*_ROLE_OF, *_COLOURS)}
        if not (roles or figures):
            return None
        front = card.but(
            text=_without(card.text, joined.get("text", "")),
            flavour=_without(card.flavour, joined.get("flavour", "")),
            figures={
                _label(label, _FRONT): value
                for label, value in card.figures.items()
                if not _part(label, _BACK)
            },
            back="" if card.back in cells.values() else card.back,
        )
        headers = {_part(header, _BACK): header for header in card.figures}
        second = _reverse(card, **roles)
        return front, second.but(
            figures={_label(headers[part], _BACK): cell for part, cell in figures.items()},
            cells=second.cells | cells,
        )

    def _answer(self, card: Card) -> str:
        """What a column headed just "Back" says, if it was read as words to print."""
        for header, value in card.figures.items():
            if header in self._plain_backs and (self._has_front or any(map(str.isalpha, value))):
                return value
        cells = (cell for header, cell in card.cells.items() if header in self._plain_backs)
        return next((cell for cell in cells if _without(card.text, cell) != card.text), "")


def _reverse(card: Card, **roles: str) -> Card:
    colour = {header: cell for header, cell in card.cells.items() if header in _COLOURS}
    return Card("", 0, type=card.type, cells=colour, row=card.row, tab=card.tab).but(**roles)


def _named_as_backs(cards: Sequence[Card]) -> dict[str, Card]:
    """A deck may share its name with one of its own cards, or by chance with one other."""
    backs = set(map(_folded, {card.back for card in cards if card.back}))
    named = {_folded(card.name): card for card in reversed(cards) if card.name} if backs else {}
    others = {back: named[back] for back in backs if back in named and _folded(named[back].back) != back}
    if 2 * len(others) > len(backs):
        return others
    return {back: card for back, card in others.items() if _folded(card.back) in others}


def _is_just(header: str, side: str) -> bool:
    return bool(re.fullmatch(rf"(?:card )?{side}(?: ?side)?", _spaced(header)))


@lru_cache(maxsize=1024)
def _part(header: str, side: str) -> str:
    """What a header such as "Back Text", "backtext" or "Text (back)" says of that side, or ""."""
    words = _spaced(header)
    if _is_just(header, side):
        return ""
    if found := re.fullmatch(rf"(?:card )?{side}(?: side)? (.+)|(.+) {side}(?: side)?", words):
        part = found[1] or found[2]
        return part.replace(" ", "") if part.replace(" ", "") in _ROLE_OF else part
    found = re.fullmatch(rf"{side}(\w+)", words)
    return found[1] if found and found[1] in _ROLE_OF else ""


def _label(header: str, side: str) -> str:
    """A header less its word for the side, in the designer's own capitals."""
    part = _part(header, side)
    found = re.search(re.escape(part), header, re.IGNORECASE)
    return header if not part else found[0] if found else part


def _spaced(header: str) -> str:
    return " ".join(re.sub(r"[\W_]+", " ", header).casefold().split())


def _without(text: str, part: str) -> str:
    """A stored card may have had both sides' columns joined into its text. This takes one out again."""
    before, found, after = f"\n{clean(text)}\n".rpartition(f"\n{clean(part)}\n")
    return f"{before}\n{after}".strip() if part.strip() and found else text


def _folded(name: str) -> str:
    return one_line(name).casefold()
