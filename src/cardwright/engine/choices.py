"""The choices that have too many answers to list: some cards, an order of cards, or a number."""

from __future__ import annotations

from itertools import combinations, permutations
from math import comb, factorial
from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.moves import Choice, More, Move
from cardwright.engine.rng import Luck
from cardwright.engine.zones import in_order
from cardwright.errors import RulesError

FEW: Final = 20  # with no more answers than this, bots are offered each whole
MOST_CARDS: Final = 500
LARGEST_NUMBER: Final = 10**9
_PARTS: Final = 10  # of a range of numbers, at each step
_OPEN: Final = " ..."


@final
class CardsChoice(Choice):
    def __init__(self, cards: list[Card], least: int, most: int, ordered: bool, says: str) -> None:
        if not 0 <= least <= most or least > len(cards) or len(cards) > MOST_CARDS:
            raise RulesError(
                f"Nobody can pick from {least} to {most} of {len(cards)} cards (the limit is {MOST_CARDS})."
            )
        self.cards = in_order(cards)
        self.least = least
        self.most = min(most, len(cards))
        self.ordered = ordered
        self.verb = "order" if ordered else "pick"
        self._says = says

    def moves(self, so_far: Move | None) -> list[Move]:
        if so_far is None and self._answers() <= FEW:
            if self.ordered:
                every = list(permutations(self.cards))
            else:
                every = [
                    each
                    for size in range(self.least, self.most + 1)
                    for each in combinations(self.cards, size)
                ]
            return [self._move(list(cards)) for cards in dict.fromkeys(every)]
        chosen: list[Card] = [] if so_far is None else list(so_far.cards)
        steps = [
            self._move([*chosen, card], len(chosen) + 1 < self.most, f"{self.verb} [{card.key}] next")
            for card in dict.fromkeys(_without(self.cards, chosen))
        ]
        return [*steps, self._move(chosen, False, "pick no more")] if len(chosen) >= self.least else steps

    def read(self, name: str) -> Move | None:
        is_open = name.endswith(_OPEN)
        if not name.startswith(self.verb):
            return None
        rest, left = name[len(self.verb) :].removesuffix(_OPEN), self.cards.copy()
        chosen: list[Card] = []
        while rest:
            fitting = [card for card in left if rest.startswith(f" [{card.key}]")]
            if not fitting:
                return None
            card = max(fitting, key=_key_length)  # a key may itself hold a bracket
            left.remove(card)
            chosen.append(card)
            rest = rest[len(card.key) + 3 :]
        allowed = 0 < len(chosen) < self.most if is_open else self.least <= len(chosen) <= self.most
        return self._move(chosen, is_open) if allowed else None

    def leads_to(self, step: Move, whole: Move) -> bool:
        if not step.open:
            return step.name == whole.name
        if self.ordered:
            return whole.cards[: len(step.cards)] == step.cards
        return len(_without(list(whole.cards), list(step.cards))) == len(whole.cards) - len(step.cards)

    def like(self, cards: list[Card], amount: int | None, luck: Luck) -> Move:
        left = self.cards.copy()
        chosen: list[Card] = []
        size = self.least + luck.below(self.most - self.least + 1) if amount is None else amount
        size = max(self.least, min(self.most, size))
        for card in cards:
            if card in left and len(chosen) < size:
                left.remove(card)
                chosen.append(card)
        while len(chosen) < size:
            chosen.append(left.pop(luck.below(len(left))))
        return self._move(chosen)

    def _answers(self) -> int:
        size = len(self.cards)
        if self.ordered:
            return factorial(size)
        return sum([comb(size, picked) for picked in range(self.least, self.most + 1)])

    def _move(self, cards: list[Card], is_open: bool = False, action: str = "") -> Move:
        move = Move(self.verb, says=self._says, cards=cards if self.ordered else in_order(cards))
        return _as_step(move, is_open, action)


@final
class NumberChoice(Choice):
    """A step narrows the range to a tenth. Its `amount` is the range's low end, and `choice` its high end."""

    def __init__(self, least: int, most: int, says: str) -> None:
        if not -LARGEST_NUMBER <= least <= most <= LARGEST_NUMBER:
            raise RulesError(
                f"Nobody can pick a number from {least} to {most} (the limit is {LARGEST_NUMBER:,})."
            )
        self.least = least
        self.most = most
        self.verb = "pick"
        self._says = says

    def moves(self, so_far: Move | None) -> list[Move]:
        if so_far is None and self.most - self.least < FEW:
            return [self._move(number, number) for number in range(self.least, self.most + 1)]
        low, high = (self.least, self.most) if so_far is None else _range_of(so_far)
        width = (high - low) // _PARTS + 1
        return [
            self._move(start, min(high, start + width - 1), f"pick part {part + 1}")
            for part, start in enumerate(range(low, high + 1, width))
        ]

    def read(self, name: str) -> Move | None:
        words = name.replace("(", "").replace(")", "").split(" ")
        try:
            low, high = int(words[1]), int(words[2] if len(words) > 2 else words[1])
        except (IndexError, ValueError):
            return None
        if not self.least <= low <= high <= self.most:
            return None
        move = self._move(low, high)
        return move if move.name == name else None

    def leads_to(self, step: Move, whole: Move) -> bool:
        (low, high), (wanted, widest) = _range_of(step), _range_of(whole)
        return low <= wanted and widest <= high

    def like(self, cards: list[Card], amount: int | None, luck: Luck) -> Move:
        if amount is None or not self.least <= amount <= self.most:
            amount = self.least + luck.below(self.most - self.least + 1)
        return self._move(amount, amount)

    def _move(self, low: int, high: int, action: str = "") -> Move:
        move = Move(self.verb, amount=low, choice="" if low == high else str(high), says=self._says)
        return _as_step(move, low != high, action)


def _as_step(move: Move, is_open: bool, action: str) -> Move:
    more = move._more = move._more or More(None, None, None)
    more.open, more.action = is_open, action
    return move


def _range_of(step: Move) -> tuple[int, int]:
    low = step.amount or 0
    return low, int(step.choice) if step.choice else low


def _without(cards: list[Card], taken: list[Card]) -> list[Card]:
    left = cards.copy()
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def _key_length(card: Card) -> int:
    return len(card.key)
