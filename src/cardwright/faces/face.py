"""Dresses a list's cards: each one's colours, marks, layout and second face."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.faces import marks
from cardwright.faces.art import SUFFIXES
from cardwright.faces.colours import NAMED, inks, parse_colour
from cardwright.faces.labels import label_for, prose_columns
from cardwright.faces.languages import is_rtl, language_of
from cardwright.faces.layouts.choosing import prompt_groups
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.look import BackStyle, Look, Style, read_look
from cardwright.faces.markup import Span, one_line, parse
from cardwright.faces.outfitter import Outfitter
from cardwright.faces.second_faces import SecondFaces
from cardwright.faces.sides import Face as Face
from cardwright.faces.sides import Faces as Faces
from cardwright.faces.sides import Figure
from cardwright.faces.sides import Side as Side
from cardwright.faces.typefaces import family_files

ON_THE_TABLE = Cut()
HEADLINE_COLUMNS = ("value", "rank", "points", "vp", "number")
MAX_HEADLINE = 7  # characters
FEW_NAMES = 12  # with no more untyped cards than this, each is coloured as a type of its own
BACK_COLOURS = ("navy", "red", "green", "purple", "teal", "brown", "grey", "orange", "pink", "olive")
_LONG_WORD = re.compile(r"\w{16}")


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

    def __init__(
        self, cards: Sequence[Card], folder: Path | None, title: str = "", look: Look | None = None
    ) -> None:
        """`look` stands in for the folder's own, as when that is being edited."""
        self.look = look or read_look(folder)
        self.art = self.look.art
        self.title = title
        self._second_faces = SecondFaces(cards, self.look.hide)
        self._tabs_are_decks = len({card.tab for card in cards}) > 1
        self.decks = self.by_deck(cards)
        sides = [self.sides_of(card) for card in cards]
        seconds = [second for _, second in sides if second]
        prompts = prompt_groups(sides)
        untyped = {card.name for card in cards if not card.type}
        self._names_are_kinds = len(untyped) <= FEW_NAMES and all(kind for _, kind in prompts)
        self._prose = set(map(one_line, prose_columns([*(front for front, _ in sides), *seconds])))
        self.liveries = _liveries(map(self.kind_of, [*cards, *seconds]), self.look)
        self._language = self.look.language or language_of(" ".join(card.text for card in cards[:100]))
        self._font_files = {
            role: files for role, name in self.look.fonts.items() if (files := family_files(name, folder))
        }
        self.outfitter = Outfitter(self.look, self.art, prompts)

    def sides_of(self, card: Card) -> tuple[Card, Card | None]:
        """What the sheet gives for the card's front, and for its second face if it has one."""
        return self._second_faces.of(card)

    def deck_of(self, card: Card) -> str:
        return self.sides_of(card)[0].back or (card.tab if self._tabs_are_decks else "")

    def by_deck(self, cards: Iterable[Card]) -> dict[str, list[Card]]:
        decks: dict[str, list[Card]] = {}
        for card in cards:
            decks.setdefault(self.deck_of(card), []).append(card)
        return decks

    def face(self, card: Card, cut: Cut = ON_THE_TABLE) -> Face:
        front, second = self.sides_of(card)
        face, wanted = self._face(front), self._layout_for(front)
        if second:
            layout = self.outfitter.dress(face, front, wanted, cut)
            reverse = face["reverse"] = self._face(second)
            if not (second.type or second.count or {"colour", "color"} & second.cells.keys()):
                reverse["colours"] = face["colours"]  # with nothing to say otherwise, both sides are one card
            self.outfitter.dress_reverse(reverse, second, self._layout_for(second), layout, cut)
        else:
            self.outfitter.dress(face, front, wanted, cut, may_run_on=self.look.run_on)
        return face

    def _layout_for(self, card: Card) -> list[str]:
        """The layouts that the look asks for, the most particular first."""
        look = self.look
        styles = (
            look.cards.get(one_line(card.name).casefold()),
            look.types.get(self.kind_of(card)),
            look.tabs.get(one_line(card.tab).casefold()),
            look.face,
        )
        return [name for name in (*(style.layout for style in styles if style), look.layout) if name]

    def _face(self, card: Card) -> Face:
        name = one_line(card.name)
        own = self.look.cards.get(name.casefold(), Style())
        if tab := self.look.tabs.get(one_line(card.tab).casefold()):
            own = _with_tab(own, self.look.types.get(self.kind_of(card), Style()), tab)
        livery = self.liveries[self.kind_of(card)]
        emblem = own.mark or (livery.mark if self.kind_of(card) else marks.mark_in(name) or livery.mark)
        in_sheet = parse_colour(card.cells.get("colour") or card.cells.get("color") or "")
        figures = {
            one_line(label): value
            for label, value in card.figures.items()
            if value.strip() and one_line(label).casefold() not in self.look.hide
        }
        headline_label, headline = self._take_headline(figures)
        art = self.art.find(card.art)
        face: Face = {
            "name": name,
            "type": one_line(card.type),
            "colours": inks(own.colour or in_sheet or livery.colour),
            "mark": livery.mark if card.type else emblem,
            "emblem": emblem,
            "seal": livery.seal,
            "pattern": own.pattern or livery.pattern or _pick(marks.FIELDS, name),
            "headline": headline,
            "headline_label": headline_label,
            "figures": [self._figure(header, value) for header, value in figures.items()],
            "text": parse(card.text, self.look.icon_for),
            "flavour": parse(card.flavour, self.look.icon_for),
            "art": art,
            "cutout": self.art.is_cutout(art),
            "back": self.deck_of(card),
            "fonts": self.look.fonts,
            "rtl": is_rtl(card.text or f"{name} {card.type} {card.flavour}"),
            "language": self._language_of(card),
            "hyphenate": self.look.hyphenate,
        }
        if self._font_files:
            face["font_files"] = self._font_files
        return face

    def backs(self, cut: Cut = ON_THE_TABLE) -> dict[str, Side]:
        return {deck: self._back(deck, place, cut) for place, deck in enumerate(self.decks)}

    def back_art(self, deck: str) -> str:
        """The picture asked for on a deck's back, found or not."""
        named = deck if deck.lower().endswith(SUFFIXES) else ""
        return self.look.backs.get(deck.casefold(), BackStyle()).art or named or self.look.back.art

    def _back(self, deck: str, place: int, cut: Cut) -> Side:
        own, every = self.look.backs.get(deck.casefold(), BackStyle()), self.look.back
        name = PurePosixPath(deck).stem if deck.lower().endswith(SUFFIXES) else deck
        name = one_line(own.title or every.title or name or self.title)
        back: Side = {
            "name": name,
            "colours": inks(own.colour or every.colour or NAMED[_nth(BACK_COLOURS, place)]),
            "emblem": own.mark or every.mark or marks.mark_in(name) or _nth(marks.PLAIN_MARKS, place),
            "seal": "rosette",
            "pattern": own.pattern or every.pattern or _nth(("lattice", "diamonds", "rays", "stars"), place),
            "art": self.art.find(self.back_art(deck)),
            "fonts": self.look.fonts,
            "rtl": is_rtl(name),
            "language": self._language,
            "hyphenate": False,
        }
        if self._font_files:
            back["font_files"] = self._font_files
        shapes = (self.outfitter.shape_of(self._layout_for(card)) for card in self.decks[deck])
        self.outfitter.dress_back(back, own.layout or every.layout, shapes, cut)
        return back

    def _language_of(self, card: Card) -> str:
        """In a list of several languages, a card with a word that may need breaking is judged alone."""
        words = f"{card.name} {card.text}"
        return (
            language_of(words, self._language)
            if not self.look.language and _LONG_WORD.search(words)
            else self._language
        )

    def kind_of(self, card: Card) -> str:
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

    def _figure(self, header: str, value: str) -> Figure:
        figure: Figure = {"label": label_for(header), "value": self._line(value)}
        if figure["label"] != header:
            figure["header"] = header
        if header in self._prose:
            figure["prose"] = True
        return figure

    def _line(self, text: str) -> list[Span]:
        return [run for runs in parse(one_line(text), self.look.icon_for) for run in runs]


def _with_tab(own: Style, kind: Style, tab: Style) -> Style:
    """A tab's style speaks where neither the card's nor its type's does."""
    return Style(
        **{key: value or ("" if vars(kind)[key] else vars(tab)[key]) for key, value in vars(own).items()}
    )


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
