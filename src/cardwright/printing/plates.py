"""Typesets each different face and back once. Every target is an arrangement of these pages."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.faces.art import UnusableArt
from cardwright.faces.face import Designer
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.served import with_files
from cardwright.faces.sides import Face, Piece, Side
from cardwright.printing.order import Contents, Order
from cardwright.printing.preflight import Preflight, subject_of
from cardwright.printing.sizes import INCH, Size
from cardwright.printing.typesetter import Typesetter
from cardwright.support.workers import Progress

# Typst keeps its last ten documents in memory, with their pictures unpacked.
_BATCH = 45
_BATCH_PIXELS = 3_000_000
_NOT_DRAWN = ("art", "back", "fonts", "font_files", "reverse")
_LARGEST_ICON = Size(INCH, INCH)


class Plate(NamedTuple):
    """A page of a scratch PDF, showing one side with its bleed."""

    file: Path
    page: int


class Deck(NamedTuple):
    name: str
    back: Plate
    faces: list[tuple[Card, Plate]]
    second_faces: Mapping[Card, Plate] = {}
    sideways: Collection[Card] = ()
    round: Collection[Card] = ()

    def back_of(self, card: Card) -> Plate:
        return self.second_faces.get(card, self.back)

    def is_sideways(self, card: Card) -> bool:
        """Whether the design is turned a quarter clockwise on its plate, with its top at the right."""
        return card in self.sideways

    def is_round(self, card: Card) -> bool:
        """Whether it is to be cut as the largest circle in the middle of its plate."""
        return card in self.round

    @property
    def size(self) -> int:
        return sum(card.count for card, _ in self.faces)

    def copies(self) -> list[tuple[Card, Plate]]:
        return [(card, face) for card, face in self.faces for _ in range(card.count)]


class Platemaker:
    def __init__(
        self,
        contents: Contents,
        order: Order,
        designer: Designer,
        typesetter: Typesetter,
        preflight: Preflight,
    ) -> None:
        self._contents = contents
        self._order = order
        self._designer = designer
        self._typesetter = typesetter
        self._preflight = preflight
        self._cut = Cut(*order.trim, order.safe, order.bleed, order.low_ink)
        self._pictures: dict[tuple[str, Size], Any] = {}
        self._typed: dict[str, str] = {}  # what the sheet calls each picture
        self._subjects: list[str] = []
        self._shapes: dict[int, str] = {}  # of the sides that are turned or round, by their places
        self._places: dict[tuple[Card | str, bool], int] = {}  # by card or deck, and whether it is a back

    def make(self, cards: list[Card], progress: Progress) -> list[Deck]:
        """The decks that these cards belong to, in the order that each first appears."""
        by_deck = self._designer.by_deck(cards)
        backs = self._designer.backs(self._cut)
        plates: list[Plate] = []
        expected = len(cards) + len(by_deck)
        for batch in _batches(self._sides(by_deck, backs)):
            plates += self._typeset(batch)
            progress(min(len(plates), expected), expected)
        return [self._deck(backs[deck]["name"], deck, members, plates) for deck, members in by_deck.items()]

    def _deck(self, name: str, deck: str, cards: list[Card], plates: list[Plate]) -> Deck:
        fronts = {card: self._places[card, False] for card in cards}
        return Deck(
            name,
            plates[self._places[deck, True]],
            [(card, plates[fronts[card]]) for card in cards],
            {card: plates[self._places[card, True]] for card in cards if (card, True) in self._places},
            {card for card, place in fronts.items() if self._shapes.get(place) == "sideways"},
            {card for card, place in fronts.items() if self._shapes.get(place) == "round"},
        )

    def _sides(self, by_deck: dict[str, list[Card]], backs: dict[str, Side]) -> Iterator[dict[str, Any]]:
        for deck, members in by_deck.items():
            subject = f'The back of "{deck}"' if deck else "The back"
            self._places[deck, True] = len(self._subjects)
            yield self._side(subject, backs[deck], self._designer.back_art(deck))
            for card in members:
                face = self._designer.face(card, self._cut)
                front, second = self._designer.sides_of(card)
                self._places[card, False] = len(self._subjects)
                yield self._face(subject_of(card), face, front)
                if "reverse" in face:
                    self._places[card, True] = len(self._subjects)
                    yield self._face(
                        f"The back of {subject_of(card)}", face["reverse"], second or card.but(art="")
                    )

    def _face(self, subject: str, face: Face, card: Card) -> dict[str, Any]:
        self._preflight.check_icons(subject, face)
        side = self._side(subject, face, card.art)
        if self._order.template:
            side["cells"] = self._preflight.printable(subject, card.cells, self._typesetter.fonts)
        return side

    def _side(self, subject: str, side: Side, art_wanted: str) -> dict[str, Any]:
        if side["art"]:
            self._typed[side["art"]] = art_wanted
        elif art_wanted:
            self._preflight.missing_art(subject, art_wanted)
        drawn = {key: value for key, value in side.items() if key not in _NOT_DRAWN}
        drawn = with_files(drawn, lambda key, path: path if key == "picture" else self._icon(subject, path))
        drawn = self._preflight.printable(subject, drawn, self._typesetter.fonts)
        place, turned = len(self._subjects), False
        self._subjects.append(subject)
        if drawing := side.get("drawing"):
            turned = drawing["shape"] == "sideways" and self._cut.width < self._cut.height
            if turned or drawing["shape"] == "round":
                self._shapes[place] = drawing["shape"]
            drawn["drawing"]["pieces"] = [
                self._piece(subject, piece, printable)
                for piece, printable in zip(drawing["pieces"], drawn["drawing"]["pieces"], strict=True)
            ]
        has_window = side["art"] and ("drawing" not in side or self._order.template)
        picture = self._picture(subject, side["art"], self._room_for_art(side)) if has_window else None
        return {**drawn, "id": place, "turned": turned, "picture": picture}

    def _piece(self, subject: str, piece: Piece, printable: Piece) -> Piece:
        if piece["kind"] == "picture":
            room = Size(piece["width"], piece["height"])
            return {**printable, "picture": self._picture(subject, piece["picture"], room)}
        return printable

    def _icon(self, subject: str, path: str) -> str:
        picture = self._picture(subject, path, _LARGEST_ICON)
        return picture["file"] if picture else "warning"

    def _picture(self, subject: str, art: str, room: Size) -> Any:
        from cardwright.printing.pictures import prepare

        assert self._contents.folder
        if (key := (art, room)) not in self._pictures:
            name, source = f"art-{len(self._pictures)}", self._typed.get(art) or art
            try:
                prepared = prepare(self._contents.folder / art, name, room, self._typesetter)
                self._pictures[key] = {**prepared, "source": source}
            except UnusableArt as fault:
                self._preflight.warn(subject, f'the art "{source}" {fault}.')
        return self._pictures.get(key)

    def _room_for_art(self, side: Side) -> Size:
        """The most that a picture can cover: half of an upright standard card with rules on it, else all."""
        width, height = self._order.trim
        if side.get("text") and width <= height and not self._order.template:
            return Size(width, height / 2)
        return self._order.trim.grown(self._order.bleed)

    def _typeset(self, sides: list[dict[str, Any]]) -> list[Plate]:
        order = self._order
        data = {
            "cut": {**order.trim._asdict(), "bleed": order.bleed, "safe": order.safe},
            "style": {"low-ink": order.low_ink, "plain-black": order.target == "printer"},
            "sides": sides,
        }
        pdf, reports = self._typesetter.cards(data, order.template)
        first = sides[0]["id"]
        templated = {report["side"] for report in reports if "templated" in report}
        for report in reports:
            self._preflight.check_layout(self._subjects[report["side"]], report)
        for side in sides:
            if side["id"] in templated:
                self._shapes.pop(side["id"], None)
            elif "drawing" in side:
                self._preflight.check_drawing(self._subjects[side["id"]], side["drawing"])
        file = self._typesetter.package / f"plates-{first}.pdf"
        file.write_bytes(pdf)
        return [Plate(file, page) for page in range(len(sides))]


def _batches(sides: Iterator[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    pixels: dict[str, int] = {}
    for side in sides:
        batch.append(side)
        for holder in (side, *side.get("drawing", {}).get("pieces", ())):
            if holder.get("picture") and (size := holder["picture"]["pixels"]):
                pixels[holder["picture"]["file"]] = size[0] * size[1]
        if len(batch) == _BATCH or sum(pixels.values()) > _BATCH_PIXELS:
            yield batch
            batch, pixels = [], {}
    if batch:
        yield batch
