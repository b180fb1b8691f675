"""What is on a card, as plain data. The browser and the press both draw from it, so they match."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypedDict

from cardwright.engine.card import Card
from cardwright.faces import marks
from cardwright.faces.art import SUFFIXES, ArtFolder
from cardwright.faces.colours import NAMED, Inks, inks, parse_colour
from cardwright.faces.look import BackStyle, Look, Style, read_look
from cardwright.faces.markup import Span, one_line, parse

HEADLINE_COLUMNS = ("value", "rank", "points", "vp", "number")
MAX_HEADLINE = 7  # characters
FEW_NAMES = 12  # with no more untyped cards than this, each is coloured as a type of its own
BACK_COLOURS = ("navy", "red", "green", "purple", "teal", "brown", "grey", "orange", "pink", "olive")


class Figure(TypedDict):
    label: str
    value: list[Span]


class Side(TypedDict):
    """What a face and a back have in common. A back has no more."""

    name: str
    colours: Inks
    emblem: str  # the icon in the seal
    seal: str
    pattern: str
    art: str  # a path from the list's folder, or ""
    fonts: dict[str, str]


class Face(Side):
    type: str
    mark: str  # the icon on the band
    headline: str  # takes the emblem's place
    headline_label: str
    figures: list[Figure]
    text: list[list[Span]]
    flavour: list[list[Span]]
    cutout: bool
    back: str


class Faces(TypedDict):
    faces: dict[str, Face]
    backs: dict[str, Side]


class _Livery(NamedTuple):
    colour: str
    mark: str
    seal: str
    pattern: str


def faces(cards: Sequence[Card], folder: Path | None, title: str = "") -> Faces:
    """The faces by `Card.key`, and the backs by name. `title` goes on a back that has no name."""
    designer = Designer(cards, folder, title)
    return {"faces": {card.key: designer.face(card) for card in cards}, "backs": designer.backs()}


class Designer:
    """Dresses the cards of one list. It needs them all, to keep their types and decks apart."""

    def __init__(self, cards: Sequence[Card], folder: Path | None, title: str = "") -> None:
        self.look = read_look(folder)
        self.art = ArtFolder(folder)
        self.title = title
        self._tabs_are_decks = len({card.tab for card in cards}) > 1
        self._decks = list(dict.fromkeys(map(self.deck_of, cards)))
        self._names_are_kinds = len({card.name for card in cards if not card.type}) <= FEW_NAMES
        self._liveries = _liveries(map(self._kind, cards), self.look)

    def deck_of(self, card: Card) -> str:
        return card.back or (card.tab if self._tabs_are_decks else "")

    def by_deck(self, cards: Iterable[Card]) -> dict[str, list[Card]]:
        decks: dict[str, list[Card]] = {}
        for card in cards:
            decks.setdefault(self.deck_of(card), []).append(card)
        return decks

    def face(self, card: Card) -> Face:
        name = one_line(card.name)
        own = self.look.cards.get(name.casefold(), Style())
        livery = self._liveries[self._kind(card)]
        emblem = own.mark or (livery.mark if self._kind(card) else marks.mark_in(name) or livery.mark)
        in_sheet = parse_colour(card.cells.get("colour") or card.cells.get("color") or "")
        figures = {
            one_line(label): value
            for label, value in card.figures.items()
            if value.strip() and one_line(label).casefold() not in self.look.hide
        }
        headline_label, headline = self._take_headline(figures)
        art = self.art.find(card.art)
        return {
            "name": name,
            "type": one_line(card.type),
            "colours": inks(own.colour or in_sheet or livery.colour),
            "mark": livery.mark if card.type else emblem,
            "emblem": emblem,
            "seal": livery.seal,
            "pattern": own.pattern or livery.pattern or _pick(marks.FIELDS, name),
            "headline": headline,
            "headline_label": headline_label,
            "figures": [{"label": label, "value": self._line(value)} for label, value in figures.items()],
            "text": parse(card.text, self.look.icon_for),
            "flavour": parse(card.flavour, self.look.icon_for),
            "art": art,
            "cutout": self.art.is_cutout(art),
            "back": self.deck_of(card),
            "fonts": self.look.fonts,
        }

    def backs(self) -> dict[str, Side]:
        return {deck: self._back(deck, place) for place, deck in enumerate(self._decks)}

    def back_art(self, deck: str) -> str:
        """The picture asked for on a deck's back, found or not."""
        named = deck if deck.lower().endswith(SUFFIXES) else ""
        return self.look.backs.get(deck.casefold(), BackStyle()).art or named or self.look.back.art

    def _back(self, deck: str, place: int) -> Side:
        own, every = self.look.backs.get(deck.casefold(), BackStyle()), self.look.back
        name = PurePosixPath(deck).stem if deck.lower().endswith(SUFFIXES) else deck
        name = one_line(own.title or every.title or name or self.title)
        return {
            "name": name,
            "colours": inks(own.colour or every.colour or NAMED[_nth(BACK_COLOURS, place)]),
            "emblem": own.mark or every.mark or marks.mark_in(name) or _nth(marks.PLAIN_MARKS, place),
            "seal": "rosette",
            "pattern": own.pattern or every.pattern or _nth(("lattice", "diamonds", "rays", "stars"), place),
            "art": self.art.find(self.back_art(deck)),
            "fonts": self.look.fonts,
        }

    def _kind(self, card: Card) -> str:
        """What cards of one colour share. "Creature - Elf" is a creature, unless the look says more."""
        kind = one_line(card.type or (card.name if self._names_are_kinds else "")).casefold()
        return kind if kind in self.look.types else re.split(r" [-–—] |[:(,]", kind)[0].strip()

    def _take_headline(self, figures: dict[str, str]) -> tuple[str, str]:
        """Removes the figure that deserves the seal, if any, and gives its label and value."""
        for wanted in ("", self.look.headline) if self.look.headline else ("", *HEADLINE_COLUMNS):
            for label, value in figures.items():
                if label.casefold() == wanted and len(one_line(value)) <= MAX_HEADLINE:
                    return label, one_line(figures.pop(label))
        return "", ""

    def _line(self, text: str) -> list[Span]:
        return [run for runs in parse(one_line(text), self.look.icon_for) for run in runs]


def _liveries(kinds: Iterable[str], look: Look) -> dict[str, _Livery]:
    """A colour and a mark for each type: the designer's, else what its name suggests, else an unused one."""
    styles = {kind: look.types.get(kind, Style()) for kind in kinds}
    mark = _share_out(
        {kind: style.mark or look.face.mark for kind, style in styles.items()},
        {kind: marks.mark_in(kind) for kind in styles},
        (*marks.PLAIN_MARKS, *marks.MARKS),
    )
    suggested = {kind: parse_colour(marks.colour_for(marks.mark_in(kind))) for kind in styles}
    fixed = {
        kind: style.colour
        or look.face.colour
        or parse_colour(kind)
        or (suggested[kind] if _is_suit(kind) else "")
        for kind, style in styles.items()
    }
    colour = _share_out(fixed, suggested, list(NAMED.values()))
    return {
        kind: _Livery(colour[kind], mark[kind], _nth(marks.SEALS, place), style.pattern or look.face.pattern)
        for place, (kind, style) in enumerate(styles.items())
    }


def _is_suit(kind: str) -> bool:
    return kind.removesuffix("s") in (*marks.SUITS, "♠", "♥", "♦", "♣")


def _share_out(fixed: dict[str, str], wished: dict[str, str], stock: Sequence[str]) -> dict[str, str]:
    """One thing for each name, all different while the stock lasts."""
    given = {name: thing for name, thing in fixed.items() if thing}
    for name, thing in wished.items():
        if thing and name not in given and thing not in given.values():
            given[name] = thing
    spare = cycle([thing for thing in dict.fromkeys(stock) if thing not in given.values()] or stock)
    return {name: given.get(name) or next(spare) for name in fixed}


def _nth(choices: Sequence[str], place: int) -> str:
    return choices[place % len(choices)]


def _pick(choices: Sequence[str], name: str) -> str:
    return _nth(choices, zlib.crc32(name.encode()))
