"""Typesets each different face and back once. Every target is an arrangement of these pages."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.faces.art import UnusableArt
from cardwright.faces.face import Designer, Side
from cardwright.printing.order import Contents, Order
from cardwright.printing.preflight import Preflight, subject_of
from cardwright.printing.sizes import Size
from cardwright.printing.typesetter import Typesetter
from cardwright.support.names import ascii_slug
from cardwright.support.workers import Progress

# Typst keeps its last ten documents in memory, with their pictures unpacked.
_BATCH = 45
_BATCH_PIXELS = 3_000_000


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
        self._pictures: dict[tuple[str, Size], Any] = {}
        self._subjects: list[str] = []

    def make(self, cards: list[Card], progress: Progress) -> list[Deck]:
        """The decks that these cards belong to, in the order that each first appears."""
        by_deck = self._designer.by_deck(cards)
        backs = self._designer.backs()
        plates: list[Plate] = []
        for batch in _batches(self._sides(by_deck, backs)):
            plates += self._typeset(batch)
            progress(len(plates), len(cards) + len(by_deck))
        made = iter(plates)
        return [
            Deck(backs[deck]["name"], next(made), [(card, next(made)) for card in members])
            for deck, members in by_deck.items()
        ]

    def _sides(self, by_deck: dict[str, list[Card]], backs: dict[str, Side]) -> Iterator[dict[str, Any]]:
        for deck, members in by_deck.items():
            subject = f'The back of "{deck}"' if deck else "The back"
            yield self._side(subject, backs[deck], self._designer.back_art(deck))
            for card in members:
                face = self._designer.face(card)
                self._preflight.check_icons(subject_of(card), face)
                side = self._side(subject_of(card), face, card.art)
                if self._order.template:
                    cells = self._preflight.printable(subject_of(card), card.cells, self._typesetter.fonts)
                    side["cells"] = cells
                yield side

    def _side(self, subject: str, side: Side, art_wanted: str) -> dict[str, Any]:
        if art_wanted and not side["art"]:
            self._preflight.missing_art(subject, art_wanted)
        drawn = {key: value for key, value in side.items() if key not in ("art", "back", "fonts")}
        self._subjects.append(subject)
        return {
            **self._preflight.printable(subject, drawn, self._typesetter.fonts),
            "id": len(self._subjects) - 1,
            "art": side["art"],
            "picture": self._picture(subject, side) if side["art"] else None,
        }

    def _picture(self, subject: str, side: Side) -> Any:
        from cardwright.printing.pictures import prepare

        assert self._contents.folder
        art, room = key = side["art"], self._room_for_art(side)
        if key not in self._pictures:
            name = f"art-{len(self._pictures)}"
            try:
                self._pictures[key] = prepare(self._contents.folder / art, name, room, self._typesetter)
            except UnusableArt as fault:
                self._preflight.warn(subject, f'the art "{art}" {fault}.')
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
        for report in reports:
            self._preflight.check_layout(
                self._subjects[report["side"]], sides[report["side"] - first], report
            )
        file = self._typesetter.package / f"plates-{first}.pdf"
        file.write_bytes(pdf)
        return [Plate(file, page) for page in range(len(sides))]


def every_plate(decks: list[Deck]) -> list[Plate]:
    return [
        plate
        for deck in decks
        for plate in (deck.back, *(face for _, face in deck.faces), *deck.second_faces.values())
    ]


def _batches(sides: Iterator[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    pixels: dict[str, int] = {}
    for side in sides:
        batch.append(side)
        if side["picture"] and (size := side["picture"]["pixels"]):
            pixels[side["art"]] = size[0] * size[1]
        if len(batch) == _BATCH or sum(pixels.values()) > _BATCH_PIXELS:
            yield batch
            batch, pixels = [], {}
    if batch:
        yield batch


def deck_slugs(decks: list[Deck]) -> list[str]:
    """A different one for each deck."""
    slugs = [ascii_slug(deck.name, "deck") for deck in decks]
    if len(set(slugs)) == len(slugs):
        return slugs
    return [f"{place}-{name}" for place, name in enumerate(slugs, 1)]
