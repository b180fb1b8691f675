"""Who knows that which card lies in a zone they cannot see.

Knowledge is of kinds of card, never of one copy: a rival who plays the Nap that you saw, or a second
Nap drawn since, must look the same to you. So it changes only by what the knower saw happen.
"""

from typing import TypeAlias

from cardwright.engine.card import Card
from cardwright.engine.seats import Seat, eyes

Glimpse: TypeAlias = tuple[int, Seat, Card]  # in this layer, this seat knows of this card
Glimpses: TypeAlias = tuple[Glimpse, ...]


def of_all(known: Glimpses, seat: Seat, layers: list[list[Card]]) -> Glimpses:
    """After a seat has been shown the whole zone."""
    kept = [glimpse for glimpse in known if glimpse[1] != seat]
    for layer, cards in enumerate(layers):
        for card in cards:
            kept.append((layer, seat, card))
    return tuple(kept)


def after_leaving(known: Glimpses, layer: int, card: Card, witnesses: int) -> Glimpses:
    """A witness strikes off one of that card. Anyone else is no longer sure of one of each."""
    kept: list[Glimpse] = []
    struck: list[Glimpse] = []
    for glimpse in known:
        doubted = glimpse[0] == layer and (glimpse[2] is card or not witnesses & eyes(glimpse[1]))
        if doubted and glimpse not in struck:
            struck.append(glimpse)
        else:
            kept.append(glimpse)
    return tuple(kept)


def without_layer(known: Glimpses, gone: int) -> Glimpses:
    return tuple([(layer - 1 if layer > gone else layer, seat, card) for layer, seat, card in known])
