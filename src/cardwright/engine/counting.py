"""Counting cards by a column of their sheet: totals, sets, runs, and the winner of a trick."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, product

from cardwright.engine.card import Card
from cardwright.engine.seats import Seat
from cardwright.engine.zones import Zone, in_order
from cardwright.errors import RulesError


def total(cards: Iterable[Card], column: str) -> int:
    """An empty cell counts as 0."""
    return sum([card.number(column) for card in cards if card[column]])


def group_by(cards: Iterable[Card], column: str) -> dict[str, list[Card]]:
    """The cards with each value. One whose cell is empty is in no group."""
    groups: dict[str, list[Card]] = {}
    for card in in_order(list(cards)):
        if card[column]:
            groups.setdefault(card[column], []).append(card)
    return groups


def sets(cards: Iterable[Card], column: str, size: int) -> list[list[Card]]:
    """Each different way to take this many cards with the same value."""
    every = [each for group in group_by(cards, column).values() for each in combinations(group, size)]
    return [list(each) for each in dict.fromkeys(every)]


def runs(cards: Iterable[Card], column: str, size: int, same: str = "") -> list[list[Card]]:
    """Each different way to take this many cards whose numbers follow on, and whose `same` column agrees."""
    found: list[list[Card]] = []
    for group in group_by(cards, same).values() if same else [list(cards)]:
        numbered: dict[int, list[Card]] = {}
        for card in dict.fromkeys(in_order(group)):
            if card[column]:
                numbered.setdefault(card.number(column), []).append(card)
        for low in sorted(numbered):
            found += [list(run) for run in product(*[numbered.get(low + step, []) for step in range(size)])]
    return found


def trick_winner(trick: Zone, rank: str, suit: str, trumps: str = "") -> Seat:
    """Who laid the highest trump, or else the highest card of the suit led. A tie goes to the first."""
    places = trick.places
    if not places:
        raise RulesError(f"{trick.name} holds no cards, so nobody has won it.")
    suits = [place.card[suit] for place in places]
    winning = trumps if trumps and trumps in suits else suits[0]
    ranks = [(place.card.number(rank), -at) for at, place in enumerate(places) if suits[at] == winning]
    seat = places[-max(ranks)[1]].seat
    if seat is None:
        raise RulesError(f"The winning card in {trick.name} did not come from a seat's own zone.")
    return seat
