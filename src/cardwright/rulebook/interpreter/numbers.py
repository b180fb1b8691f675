"""Phrases that give a number or a word, and those of them that can be changed."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.counters import Counter
from cardwright.engine.seats import EVERYONE, MOST_PLAYERS
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    Number,
    Scope,
    Test,
    Things,
    bounded,
    number_thing,
)

PLUS: Final = 0
MINUS: Final = 1
TIMES: Final = 2
DIVIDED: Final = 3
REMAINDER: Final = 4
HIGHER: Final = 5
LOWER: Final = 6
DIFFERENT: Final = 7

# The events of one piece, action or number are numbered from `EVENTS` times its own number.
ARRIVES: Final = 0
LEAVES: Final = 1
GAINS: Final = 2
LOSES: Final = 3
HAPPENS: Final = 4
MODIFIES: Final = 5
EVENTS: Final = 6


@final
class Constant(Number):
    def __init__(self, value: int) -> None:
        self.value = value

    def get(self, scope: Scope) -> int:
        return self.value


@final
class OptionValue(Number):
    def __init__(self, option: int) -> None:
        self.option = option

    def get(self, scope: Scope) -> int:
        return scope.referee.options[self.option]


@final
class Seats(Number):
    def get(self, scope: Scope) -> int:
        return len(scope.referee.table.seats)


@final
class Turn(Number):
    def get(self, scope: Scope) -> int:
        return scope.referee.table.turn


@final
class Column(Number):
    """A card's cell. Of several cards it is the first one's."""

    def __init__(self, cards: Things, values: list[int]) -> None:
        self.cards = cards
        self.values = values  # by card

    def get(self, scope: Scope) -> int:
        card = self.cards.face(scope)
        return 0 if card is None else self.values[card.id]


@final
class Lookup(Number):
    """A word's rank."""

    def __init__(self, word: Number, ranks: dict[int, int]) -> None:
        self.word = word
        self.ranks = ranks

    def get(self, scope: Scope) -> int:
        return self.ranks.get(self.word.get(scope), 0)


@final
class Position(Number):
    """Of a card in its row, or of a space: its `part` is its number, its row or its column."""

    def __init__(self, of: Things, part: int) -> None:
        self.of = of
        self.part = part

    def get(self, scope: Scope) -> int:
        thing = self.of.one(scope)
        if thing.seat != NO_SEAT:
            return thing.seat + 1
        place, zone = thing.place, thing.zone
        if zone is None:
            return 0
        if place is None:
            alike = scope.referee.zones[scope.referee.piece_of[zone.place]][zone.owner or 0]
            return 1 + [each.place for each in alike].index(zone.place)
        across = zone.columns or len(zone.cards) + 1
        return [place.number, (place.number - 1) // across + 1, (place.number - 1) % across + 1][self.part]


@final
class Count(Number):
    def __init__(self, things: Things) -> None:
        self.things = things

    def get(self, scope: Scope) -> int:
        return self.things.count(scope)


@final
class Summed(Number):
    """The total, highest or lowest of something about each, or how many different ones there are."""

    def __init__(self, things: Things, slot: int, each: Number, how: int) -> None:
        self.things = things
        self.slot = slot
        self.each = each
        self.how = how

    def get(self, scope: Scope) -> int:
        values: list[int] = []
        for thing in self.things.all(scope):
            scope.slots[self.slot] = thing
            values.append(self.each.get(scope))
        scope.referee.spend(len(values))
        if self.how == DIFFERENT:
            return len(set(values))
        total = values[0] if values else 0
        for index in range(1, len(values)):
            total = _worked(self.how, total, values[index])
        return total


@final
class Sum(Number):
    def __init__(self, left: Number, how: int, right: Number) -> None:
        self.left = left
        self.how = how
        self.right = right

    def get(self, scope: Scope) -> int:
        return _worked(self.how, self.left.get(scope), self.right.get(scope))


def _worked(how: int, left: int, right: int) -> int:
    """Division rounds down, and by nothing it gives nothing."""
    if how == PLUS or how == MINUS:
        return bounded(left + right if how == PLUS else left - right)
    if how == TIMES:
        return bounded(left * right)
    if how == HIGHER or how == LOWER:
        return max(left, right) if how == HIGHER else min(left, right)
    return 0 if not right else left // right if how == DIVIDED else left % right


@final
class EitherNumber(Number):
    """The first, if the test holds. With no test, the first unless it is 0 or none."""

    def __init__(self, test: Test | None, one: Number, other: Number) -> None:
        self.test = test
        self.first = one
        self.second = other

    def get(self, scope: Scope) -> int:
        if self.test is None:
            return self.first.get(scope) or self.second.get(scope)
        return (self.first if self.test.holds(scope) else self.second).get(scope)


@final
class Modified(Number):
    """A number, with whatever the cards in play add to it for this card or player."""

    def __init__(self, base: Number, of: Things, event: int) -> None:
        self.base = base
        self.of = of
        self.event = event

    def get(self, scope: Scope) -> int:
        referee, thing, total = scope.referee, self.of.one(scope), self.base.get(scope)
        if self.event not in referee.listeners:
            return total
        referee.go_deeper()
        for trigger, this in referee.listeners[self.event].listening(referee, thing):
            inner = trigger.scope(referee, this, thing, thing.seat, 0)
            if trigger.amount is not None and trigger.test.holds(inner):
                referee.knowers &= this.knowers
                total = bounded(total + trigger.amount.get(inner))
        referee.depth -= 1
        return total


class Store(Number):
    """A number or word that rules can change."""

    def put(self, scope: Scope, value: int) -> None:
        raise NotImplementedError

    def counter(self, scope: Scope) -> Counter | None:
        return None


@final
class Remembered(Store):
    def __init__(self, slot: int) -> None:
        self.slot = slot

    def get(self, scope: Scope) -> int:
        thing = scope.slots[self.slot]
        scope.referee.knowers &= thing.knowers
        return thing.number

    def put(self, scope: Scope, value: int) -> None:
        scope.slots[self.slot] = number_thing(value, scope.slots[self.slot].knowers)


@final
class Counted(Store):
    """A counter. One that holds a word keeps its place among `words`, from 1."""

    def __init__(
        self, piece: int, owner: Things | None, words: list[int], secret: bool, low: int, high: int
    ) -> None:
        self.low = low
        self.high = high
        self.first = piece * MOST_PLAYERS
        self.owner = owner
        self.words = words
        self.places = {word: place for place, word in enumerate(words, 1)}
        self.secret = secret  # as opposed to merely not drawn

    def counter(self, scope: Scope) -> Counter | None:
        seat = 0 if self.owner is None else self.owner.one(scope).seat
        return None if seat == NO_SEAT else scope.referee.counter_at[self.first + seat]

    def get(self, scope: Scope) -> int:
        counter = self.counter(scope)
        if counter is None:
            return 0
        scope.referee.knowers &= counter.viewers if self.secret else EVERYONE
        return self.words[counter.value - 1] if self.words and counter.value else counter.value

    def put(self, scope: Scope, value: int) -> None:
        counter = self.counter(scope)
        if counter is not None and self.words:
            counter.set(self.places.get(value, 0) if value else 0)
        elif counter is not None:
            counter.set(max(self.low, min(self.high, value)))


@final
class Mark(Store):
    """A counter on a card, which it carries only while it lies in a place."""

    def __init__(self, card: Things, name: str, low: int, high: int) -> None:
        self.low = low
        self.high = high
        self.card = card
        self.name = name

    def get(self, scope: Scope) -> int:
        place = self.card.one(scope).place
        return place.count(self.name) if place is not None and len(place) else 0

    def put(self, scope: Scope, value: int) -> None:
        place, value = self.card.one(scope).place, max(self.low, min(self.high, value))
        if place is not None and len(place) and value != place.count(self.name):
            place.add(self.name, value - place.count(self.name))
