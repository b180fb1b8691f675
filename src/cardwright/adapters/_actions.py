"""A number for every move."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

from cardwright.adapters._survey import Survey
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.moves import Move, Question
from cardwright.errors import InputError

FEWEST_SPARES = 32
LARGEST_FAMILY = 5000  # a verb with more combinations than this keeps only those that were seen


class Actions:
    """Named ids for the moves that a survey saw and those like them, then spare ids for any others."""

    def __init__(self, box: Box, survey: Survey, spares: int | None) -> None:
        families: dict[tuple[object, ...], list[Move]] = {}
        for move in sorted(survey.moves.values(), key=_order):
            if not _is_intricate(move):
                families.setdefault(_family(move), []).append(move)
        moves = [
            move for seen in families.values() for move in (seen if survey.complete else _like(seen, box))
        ]
        names = [move.name for move in moves] + sorted(
            name for name, move in survey.moves.items() if _is_intricate(move)
        )
        self._ids = {name: id_ for id_, name in enumerate(dict.fromkeys(names))}
        if spares is None:
            spares = 0 if survey.complete else max(FEWEST_SPARES, 2 * survey.widest)
        self.names = (*self._ids, *(f"spare {number}" for number in range(spares)))

    def legal(self, question: Question) -> dict[int, str]:
        """The name of each legal move, by rising id. Moves with no id take the spares, by name."""
        names = {move.action: move.name for move in question.moves}
        legal = dict(
            sorted((self._ids[action], name) for action, name in names.items() if action in self._ids)
        )
        unforeseen = sorted(name for action, name in names.items() if action not in self._ids)
        if len(self._ids) + len(unforeseen) > len(self.names):
            raise InputError(
                f"This question has {len(unforeseen)} moves that random play never met, such as "
                f'"{unforeseen[0]}", and there are only {len(self.names) - len(self._ids)} spare ids. '
                f"Open the game with spare_actions={len(unforeseen)} or more."
            )
        return legal | dict(enumerate(unforeseen, len(self._ids)))


def _is_intricate(move: Move) -> bool:
    """It names places or several cards, or is a step of a choice. Only those that were seen get ids."""
    return bool(move.source or move.aim or move.cards or move.action != move.name)


def _family(move: Move) -> tuple[object, ...]:
    """The verb, and which parts go with it."""
    parts = (move.card, move.target, move.other, move.amount, move.choice or None)
    return move.verb, *(part is not None for part in parts)


def _order(move: Move) -> tuple[object, ...]:
    card, other = (-1 if each is None else each.id for each in (move.card, move.other))
    return _family(move), card, move.target or 0, other, move.amount or 0, move.choice


def _like(seen: list[Move], box: Box) -> list[Move]:
    """Every combination of one family's parts: any seat, and any amount between those seen."""
    first = seen[0]
    amounts = [move.amount for move in seen if move.amount is not None]
    if amounts and max(amounts) - min(amounts) > LARGEST_FAMILY:
        return seen
    parts: list[Sequence[Any]] = [
        _cards((move.card for move in seen), box),
        [None] if first.target is None else range(box.players),
        _cards((move.other for move in seen), box),
        range(min(amounts), max(amounts) + 1) if amounts else [None],
        sorted({move.choice for move in seen}),
    ]
    if prod(map(len, parts)) > LARGEST_FAMILY:
        return seen
    return [
        Move(first.verb, card, target=target, other=other, amount=amount, choice=choice)
        for card, target, other, amount, choice in product(*parts)
    ]


def _cards(named: Iterable[Card | None], box: Box) -> Sequence[Card | None]:
    """The cards named, and the rest of any deck of which half were."""
    seen = {card for card in named if card is not None}
    for back in {card.back for card in seen}:
        deck = {card for card in box.cards if card.back == back}
        if 2 * len(deck & seen) >= len(deck):
            seen |= deck
    return [card for card in box.cards if card in seen] or [None]
