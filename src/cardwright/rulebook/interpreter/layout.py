"""The places and numbers that a rulebook declares, and laying them out on a table."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.counters import Counter
from cardwright.engine.seats import MOST_PLAYERS, Audience
from cardwright.engine.zones import Look, Zone
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import Number, Referee, Scope, Things

# Whose a piece is.
TABLE: Final = 0
PLAYER: Final = 1
TEAM: Final = 2


@final
class Holding:
    """Cards that a place starts with: `count` for each owner, or else an equal share of them all."""

    def __init__(self, count: Number | None, cards: Things, is_the_rest: bool) -> None:
        self.count = count
        self.cards = cards
        self.turn = 2 if is_the_rest else 1 if count is None else 0  # the more exact ones are served first


class Piece:
    def __init__(self, number: int, name: str, owner: int, line: int) -> None:
        self.number = number
        self.name = name
        self.owner = owner
        self.line = line
        self.seen_by = ""  # as the engine says it, or "" for what is usual
        self.fleeting = False


@final
class PlacePiece(Piece):
    def __init__(self, number: int, name: str, owner: int, line: int, look: Look) -> None:
        super().__init__(number, name, owner, line)
        self.look: Look = look
        self.alike = 1  # how many there are
        self.size: tuple[int, int] | None = None
        self.has_places = False
        self.refill = -1
        self.goal: Number | None = None
        self.holdings: list[Holding] = []


@final
class NumberPiece(Piece):
    def __init__(self, number: int, name: str, owner: int, line: int) -> None:
        super().__init__(number, name, owner, line)
        self.start: Number | None = None
        self.words: list[str] = []
        self.drawn = True


def lay_out(scope: Scope, pieces: list[Piece], marks: list[str]) -> None:
    referee = scope.referee
    places = [piece for piece in pieces if isinstance(piece, PlacePiece)]
    held = _starting_cards(scope, places)
    referee.zones = [[] for _ in pieces]
    referee.counters = [[] for _ in pieces]
    for piece in pieces:
        referee.line = piece.line
        if isinstance(piece, PlacePiece):
            referee.zones[piece.number] = _zones(scope, piece, held[piece.number], marks)
            referee.piece_of += [piece.number] * (len(referee.table.all_zones) - len(referee.piece_of))
        elif isinstance(piece, NumberPiece):
            referee.counters[piece.number] = _counters(scope, piece)
            for counter in referee.counters[piece.number]:
                counter.drawn = piece.drawn
    for by_seat, counters in zip(referee.zones, referee.counters, strict=True):
        referee.zone_at += [zones[0] for zones in by_seat]
        referee.zone_at += [None] * (MOST_PLAYERS - len(by_seat))
        referee.counter_at += counters
        referee.counter_at += [None] * (MOST_PLAYERS - len(counters))
    for place in places:
        for seat, zones in enumerate(referee.zones[place.number] if place.refill >= 0 else []):
            for zone in zones:
                zone.refill = referee.zones[place.refill][seat][0]


def _owners(referee: Referee, piece: Piece) -> int:
    table = referee.table
    return [1, len(table.seats), len(table.teams)][piece.owner]


def _starting_cards(scope: Scope, places: list[PlacePiece]) -> dict[int, list[Card]]:
    """What each one of each place holds. No copy is in two."""
    referee = scope.referee
    left = [card.count for card in referee.table.box.cards]
    held: dict[int, list[Card]] = {place.number: [] for place in places}
    for turn in range(3):
        for place in places:
            referee.line, shares = place.line, _owners(referee, place) * place.alike
            for holding in [each for each in place.holdings if each.turn == turn]:
                wanted = -1 if holding.count is None else max(0, holding.count.get(scope))
                for card in dict.fromkeys([each.card for each in holding.cards.all(scope) if each.card]):
                    copies = left[card.id] // shares if wanted < 0 else min(wanted, left[card.id] // shares)
                    held[place.number] += [card] * copies
                    left[card.id] -= copies * shares
                    wanted -= copies if wanted > 0 else 0
                if wanted > 0:
                    raise RulesError(
                        f"The card list has {wanted * shares} too few cards to fill {place.name} "
                        f"for {len(referee.table.seats)} players. Raise their Count."
                    )
    return held


def _team_audience(piece: Piece, team: list[int], hidden: bool) -> Audience:
    return team if piece.seen_by in ("owner", "team") or (hidden and not piece.seen_by) else piece.seen_by


def _zones(scope: Scope, piece: PlacePiece, cards: list[Card], marks: list[str]) -> list[list[Zone]]:
    table = scope.referee.table
    by_seat: list[list[Zone]] = [[] for _ in table.seats]
    counters, group = marks if piece.has_places else [], piece.name if piece.alike > 1 else ""
    for number in range(1, piece.alike + 1):
        name = piece.name if piece.alike == 1 else f"{piece.name.removesuffix('s')} {number}"
        if piece.owner == PLAYER:
            zones = table.zones(
                name,
                piece.look,
                cards,
                goal=0 if piece.goal is None else piece.goal.get(scope),
                fleeting=piece.fleeting,
                seen_by=piece.seen_by or None,
                places=piece.has_places,
                size=piece.size,
                counters=counters,
                group=group,
            )
            for seat, zone in enumerate(zones):
                by_seat[seat].append(zone)
            continue
        for index, team in enumerate(table.teams if piece.owner == TEAM else [table.seats]):
            shared = piece.owner == TEAM
            seen_by = _team_audience(piece, team, piece.look == "hand") if shared else piece.seen_by
            zone = table.zone(
                _team_name(name, index, len(table.teams)) if shared else name,
                piece.look,
                cards,
                fleeting=piece.fleeting,
                seen_by=seen_by or None,
                places=piece.has_places,
                size=piece.size,
                counters=counters,
                group=group,
            )
            for seat in team:
                by_seat[seat].append(zone)
    return by_seat


def _counters(scope: Scope, piece: NumberPiece) -> list[Counter]:
    table, start = scope.referee.table, 0 if piece.start is None else piece.start.get(scope)
    if piece.owner == PLAYER:
        seen = piece.seen_by or "everyone"
        return table.counters(piece.name, start, words=piece.words, fleeting=piece.fleeting, seen_by=seen)
    by_seat: dict[int, Counter] = {}
    for index, team in enumerate(table.teams if piece.owner == TEAM else [table.seats]):
        name = _team_name(piece.name, index, len(table.teams)) if piece.owner == TEAM else piece.name
        seen_by = _team_audience(piece, team, False) or "everyone"
        counter = table.counter(name, start, words=piece.words, fleeting=piece.fleeting, seen_by=seen_by)
        by_seat.update(dict.fromkeys(team, counter))
    return [by_seat[seat] for seat in table.seats]


def _team_name(name: str, index: int, teams: int) -> str:
    return name if teams == 1 else f"Team {chr(ord('A') + index)} {name}"
