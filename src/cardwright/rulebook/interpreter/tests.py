"""Phrases that are true or false."""

from __future__ import annotations

from typing import Final, final

from cardwright.rulebook.interpreter.core import NO_SEAT, Number, Scope, Test, Things, several_things
from cardwright.rulebook.interpreter.things import same

EQUAL: Final = 0
AT_LEAST: Final = 1
AT_MOST: Final = 2
MORE: Final = 3
LESS: Final = 4

# What `State` asks of a card or a player.
STILL_IN: Final = 0
FACE_UP: Final = 1
SIDEWAYS: Final = 2


@final
class Compare(Test):
    def __init__(self, left: Number, how: int, right: Number) -> None:
        self.left = left
        self.how = how
        self.right = right

    def holds(self, scope: Scope) -> bool:
        left, right, how = self.left.get(scope), self.right.get(scope), self.how
        if how == EQUAL:
            return left == right
        if how == AT_LEAST or how == LESS:
            return (left >= right) == (how == AT_LEAST)
        return (left > right) == (how == MORE)


@final
class Empty(Test):
    def __init__(self, things: Things) -> None:
        self.things = things

    def holds(self, scope: Scope) -> bool:
        return self.things.count(scope) == 0


@final
class Not(Test):
    def __init__(self, test: Test) -> None:
        self.test = test

    def holds(self, scope: Scope) -> bool:
        return not self.test.holds(scope)


@final
class Both(Test):
    def __init__(self, one: Test, other: Test) -> None:
        self.first = one
        self.second = other

    def holds(self, scope: Scope) -> bool:
        return self.first.holds(scope) and self.second.holds(scope)


@final
class Either(Test):
    def __init__(self, one: Test, other: Test) -> None:
        self.first = one
        self.second = other

    def holds(self, scope: Scope) -> bool:
        return self.first.holds(scope) or self.second.holds(scope)


@final
class Truth(Number):
    """1 for yes, so that a test can be kept as a number is."""

    def __init__(self, test: Test) -> None:
        self.test = test

    def get(self, scope: Scope) -> int:
        return 1 if self.test.holds(scope) else 0


@final
class Found(Test):
    """There are enough and not too many. The first, or `all` of them, go in the slot for later words."""

    def __init__(self, things: Things, least: Number, most: Number | None, slot: int, all: bool) -> None:
        self.things = things
        self.least = least
        self.most = most
        self.slot = slot
        self.all = all

    def holds(self, scope: Scope) -> bool:
        things = self.things.all(scope)
        scope.slots[self.slot] = several_things(things) if self.all or not things else things[0]
        return self.least.get(scope) <= len(things) and (
            self.most is None or len(things) <= self.most.get(scope)
        )


@final
class Among(Test):
    """There are some, and each is one of those. Copies of a card count as the same unless `exactly`."""

    def __init__(self, things: Things, those: Things, exactly: bool) -> None:
        self.things = things
        self.those = those
        self.exactly = exactly

    def holds(self, scope: Scope) -> bool:
        things, those = self.things.all(scope), self.those.all(scope)
        scope.referee.spend(len(things) * len(those))
        for thing in things:
            if self.exactly or thing.card is None:
                if not any([same(thing, other) for other in those]):
                    return False
                continue
            for other in [thing, *those]:
                scope.referee.knowers &= other.knowers
            if not any([thing.card is other.card for other in those]):
                return False
        return bool(things)


@final
class Described(Test):
    """A card's name, or one of its cells, is this word."""

    def __init__(self, card: Things, word: Number, words: list[list[int]]) -> None:
        self.card = card
        self.word = word
        self.words = words  # by card

    def holds(self, scope: Scope) -> bool:
        thing, word = self.card.one(scope), self.word.get(scope)
        if thing.card is None or not word:
            return False
        scope.referee.knowers &= thing.knowers
        for each in self.words[thing.card.id]:
            if each == word:
                return True
        return False


@final
class State(Test):
    def __init__(self, of: Things, what: int) -> None:
        self.of = of
        self.what = what

    def holds(self, scope: Scope) -> bool:
        thing = self.of.one(scope)
        if self.what == STILL_IN:
            return thing.seat != NO_SEAT and scope.referee.is_in(thing.seat)
        if thing.place is None or not len(thing.place):
            return (
                self.what == FACE_UP
                and thing.card is not None
                and thing.zone is not None
                and thing.zone.face_up
            )
        return thing.place.face_up if self.what == FACE_UP else thing.place.turned


@final
class Pattern(Test):
    """Cards that all have the same value, or values that follow on."""

    def __init__(self, cards: Things, slot: int, value: Number, in_sequence: bool) -> None:
        self.cards = cards
        self.slot = slot
        self.value = value
        self.in_sequence = in_sequence

    def holds(self, scope: Scope) -> bool:
        values: list[int] = []
        for thing in self.cards.all(scope):
            scope.slots[self.slot] = thing
            values.append(self.value.get(scope))
        scope.referee.spend(len(values))
        if not values or not self.in_sequence:
            return len(set(values)) == 1
        return len(set(values)) == len(values) == max(values) - min(values) + 1
