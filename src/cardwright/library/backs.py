"""The back that each card is printed with, which may come from its tab and not from a column."""

from collections.abc import Sequence

from cardwright.engine.card import Card
from cardwright.free.state import Backs


def printed_backs(cards: Sequence[Card]) -> Backs:
    """The look is not asked, so that a record deals the same piles wherever it is opened."""
    from cardwright.faces.face import Designer

    designer = Designer(cards, None)
    return {card: designer.deck_of(card) for card in cards}
