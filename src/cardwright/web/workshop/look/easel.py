"""A draft of the look, on the project's cards at one size."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from cardwright.engine.card import Card
from cardwright.faces.face import Designer
from cardwright.faces.layouts.boxes import Layout
from cardwright.faces.layouts.fields import Fields
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.layouts.placing import Surface
from cardwright.faces.layouts.reading import CLASSIC
from cardwright.faces.look_editing import LookText
from cardwright.faces.served import with_files
from cardwright.faces.sides import Drawing, Side
from cardwright.printing.order import TARGETS
from cardwright.printing.sizes import parse_size
from cardwright.web.workshop.look.card_list import cards_of

_PAPER = TARGETS["printer"]


class Home(NamedTuple):
    """A project, as a worker needs it."""

    folder: Path
    title: str
    url: str
    data: Path  # where the shelf is, if it borrows its rules


class Subject(NamedTuple):
    """One side of one card, as the table and the press are given it."""

    side: Side
    card: Card  # what its boxes read
    role: str  # "front", "reverse" for a second face, or "back" for a deck's

    @property
    def layout(self) -> str:
        """The classic back has none."""
        if "drawing" in self.side:
            return self.side["drawing"]["layout"]
        return "" if self.role == "back" else CLASSIC


class Easel:
    def __init__(self, home: Home, text: str, size: str) -> None:
        self.home, self.folder, self.size = home, home.folder, size
        self.text = LookText(text)
        self.look = self.text.look(home.folder)
        self.cards, self.columns, *_ = cards_of(home.folder, home.data)
        self.cut = Cut(*parse_size(size), _PAPER.safe, _PAPER.bleed)

    @cached_property
    def designer(self) -> Designer:
        return Designer(self.cards, self.folder, self.home.title, self.look)

    @cached_property
    def backs(self) -> Mapping[str, Side]:
        return self.designer.backs(self.cut)

    def with_text(self, text: str) -> "Easel":
        return Easel(self.home, text, self.size)

    def card(self, place: int) -> Card:
        """The list may have shrunk since the page last saw it."""
        return self.cards[min(place, len(self.cards) - 1)]

    def subject(self, card: Card, back: bool = False) -> Subject:
        face = self.designer.face(card, self.cut)
        front, second = self.designer.sides_of(card)
        if not back:
            return Subject(face, front, "front")
        if "reverse" in face:
            return Subject(face["reverse"], second or Card(""), "reverse")
        return Subject(self.backs[face["back"]], Card(""), "back")

    def layout(self, name: str) -> Layout:
        return self.designer.outfitter.layout(name)

    def fields(self, subject: Subject) -> Fields:
        return self.designer.outfitter.fields(subject.side, subject.card)

    def drawing(self, subject: Subject) -> Drawing:
        """Its boxes. The classic card has these only once one of them is changed."""
        drawn = subject.side.get("drawing")
        return drawn or self.designer.outfitter.drawing(subject.side, subject.card, CLASSIC, self.cut)

    def surface(self, subject: Subject) -> Surface:
        return Surface(self.drawing(subject)["shape"], self.cut)

    def served(self, side: Mapping[str, Any]) -> Any:
        """With an address for each file, which changes when the file does."""

        def address(key: str, path: str) -> str:
            if Path(path).is_absolute():  # it was copied out of a workbook
                return f"{self.home.url}look/embedded/{Path(path).name}"
            return f"{self.home.url}files/{quote(path)}?v={(self.folder / path).stat().st_mtime_ns}"

        return with_files(side, address)
