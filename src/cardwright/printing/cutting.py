"""A card as it will be once it is cut out, and held the way that it reads."""

from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.printing.plates import Deck, Plate
from cardwright.printing.sizes import INCH, Size

CORNER = INCH / 8


class Cut(NamedTuple):
    size: Size
    radius: float  # of its corners
    turns: int = 0  # quarter turns clockwise, from its plate

    @property
    def is_round(self) -> bool:
        return 2 * self.radius == max(self.size)


def cut_of(deck: Deck, card: Card, side: Plate, trim: Size) -> Cut:
    """For its face or its back. A deck's own back is upright, whatever the card is."""
    turns = -1 if deck.is_sideways(card) and side != deck.back else 0
    if deck.is_round(card):
        return Cut(Size(min(trim), min(trim)), min(trim) / 2, turns)
    return Cut(trim.turned() if turns else trim, CORNER, turns)


def back_is_inverted(deck: Deck, card: Card) -> bool:
    """Both faces of a sideways card have their heads at the right of the plate. In print they must meet."""
    return deck.is_sideways(card) and deck.back_of(card) != deck.back


def every_cut(decks: list[Deck], trim: Size) -> list[tuple[Plate, Cut]]:
    """Each side that will be printed, once for each shape that it is cut to."""
    return list(
        dict.fromkeys(
            (side, cut_of(deck, card, side, trim))
            for deck in decks
            for card, face in deck.faces
            for side in (deck.back_of(card), face)
        )
    )
