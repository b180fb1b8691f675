"""Seats, and sets of them as bit masks: who can see what."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from cardwright.errors import RulesError

Seat: TypeAlias = int
Audience: TypeAlias = str | Seat | Sequence[Seat]  # as `seen_by` takes it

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


def some(seats: Iterable[Seat]) -> int:
    mask = NOBODY
    for seat in seats:
        mask |= eyes(seat)
    return mask


def audience_mask(audience: Audience, owner: Seat | None, teams: list[list[Seat]], players: int) -> int:
    """A spectator is in no audience but everyone, or a player could look over their own shoulder."""
    if not isinstance(audience, str):
        seats = [audience] if isinstance(audience, int) else list(audience)
        for seat in seats:
            if not 0 <= seat < players:
                raise RulesError(f"There is no seat {seat}: they run from 0 to {players - 1}.")
        return some(seats)
    if audience in ("everyone", "nobody"):
        return EVERYONE if audience == "everyone" else NOBODY
    if audience not in ("owner", "team", "others"):
        raise RulesError(
            f'seen_by is "everyone", "owner", "team", "others", "nobody" or seats, not "{audience}".'
        )
    if owner is None:
        raise RulesError(
            f'seen_by="{audience}" is for something that belongs to a seat. Give a list of seats.'
        )
    if audience == "others":
        return some([seat for seat in range(players) if seat != owner])
    return some(team_of(owner, teams)) if audience == "team" else only(owner)


def team_of(seat: Seat, teams: list[list[Seat]]) -> list[Seat]:
    for team in teams:
        if seat in team:
            return team.copy()
    return [seat]
