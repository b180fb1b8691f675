"""The cards of a deck whose position is settled, because someone has looked or has put them there.

The rest of the deck has no order, and fills the depths in between.
"""

from typing import TypeAlias

from cardwright.engine.seats import NOBODY

Pin: TypeAlias = tuple[int, int]  # its depth from the top, and who knows which card lies there
Pins: TypeAlias = tuple[Pin, ...]  # the shallowest first


def index_at(pins: Pins, depth: int) -> int:
    """Which pin is at this depth, or -1."""
    for index, pin in enumerate(pins):
        if pin[0] == depth:
            return index
    return -1


def deepest_loose(pins: Pins, size: int) -> int:
    depth = size - 1
    while index_at(pins, depth) >= 0:
        depth -= 1
    return depth


def without_depth(pins: Pins, gone: int) -> Pins:
    return tuple(
        [(depth - 1 if depth > gone else depth, knowers) for depth, knowers in pins if depth != gone]
    )


def with_room(pins: Pins, at: int, cards: int) -> Pins:
    return tuple([(depth + cards if depth >= at else depth, knowers) for depth, knowers in pins])


def known_only_to(pins: Pins, witnesses: int) -> Pins:
    """Whoever did not see where a card came or went no longer knows where the others lie."""
    return tuple([(depth, knowers & witnesses | NOBODY) for depth, knowers in pins])
