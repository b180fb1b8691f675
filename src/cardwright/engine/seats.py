"""Seats, and sets of them as bit masks: who can see what."""

from typing import Final, TypeAlias

Seat: TypeAlias = int

MOST_PLAYERS: Final = 12

# Two onlookers who hold no cards. The referee sees everything, and is for finished games alone.
SPECTATOR: Final = -1
REFEREE: Final = -2

NOBODY: Final = 1  # but the referee
EVERYONE: Final = 0x3FFF


def eyes(seat: Seat) -> int:
    return 1 << (seat + 2)


def only(seat: Seat) -> int:
    return NOBODY | eyes(seat)
