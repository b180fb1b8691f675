"""Phrases that name cards, players and places."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.seats import EVERYONE, MOST_PLAYERS
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    NOTHING,
    PLAYERS,
    Number,
    Scope,
    Test,
    Thing,
    Things,
    cards_in,
    knowers_of,
    number_thing,
    top_of,
)
from cardwright.rulebook.interpreter.numbers import Constant
from cardwright.rulebook.interpreter.sieves import Sieve

# How `Related` gets from one thing to others.
OWNER: Final = 0
LAYER: Final = 1
LOCATION: Final = 2
NEXT: Final = 3
PREVIOUS: Final = 4
LEFT: Final = 5
RIGHT: Final = 6
TEAM: Final = 7
PARTNERS: Final = 8
RIVALS: Final = 9
UNDER: Final = 10
BESIDE: Final = 11
SPACES_BESIDE: Final = 12
AFTER: Final = 13
BEFORE: Final = 14
SPACES: Final = 15


@final
class Slot(Things):
    def __init__(self, slot: int) -> None:
        self.slot = slot

    def all(self, scope: Scope) -> list[Thing]:
        thing = scope.slots[self.slot]
        if thing.several is None:
            return [] if thing is NOTHING else [thing]
        scope.referee.knowers &= thing.knowers
        return thing.several

    def one(self, scope: Scope) -> Thing:
        thing = scope.slots[self.slot]
        if thing.several is None:
            return thing
        scope.referee.knowers &= thing.knowers
        return thing.several[0] if thing.several else NOTHING


@final
class NoThings(Things):
    def all(self, scope: Scope) -> list[Thing]:
        return []


NO_THINGS: Final = NoThings()


@final
class First(Things):
    def __init__(self, among: Things) -> None:
        self.among = among

    def all(self, scope: Scope) -> list[Thing]:
        return self.among.all(scope)[:1]


@final
class Gathered(Things):
    """What each of several gives."""

    def __init__(self, among: Things, slot: int, each: Things) -> None:
        self.among = among
        self.slot = slot
        self.each = each

    def all(self, scope: Scope) -> list[Thing]:
        found: list[Thing] = []
        for thing in self.among.all(scope):
            scope.slots[self.slot] = thing
            found += self.each.all(scope)
            scope.referee.spend(1 + len(found))
        return found


@final
class ValuesOf(Things):
    """The numbers or words that some cards have, each once."""

    def __init__(self, among: Things, slot: int, each: Number) -> None:
        self.among = among
        self.slot = slot
        self.each = each

    def all(self, scope: Scope) -> list[Thing]:
        values: set[int] = set()
        for thing in self.among.all(scope):
            scope.slots[self.slot] = thing
            scope.referee.spend(1)
            values.add(self.each.get(scope))
        return [number_thing(value) for value in sorted(values)]


@final
class StartingWith(Things):
    def __init__(self, players: Things, first: Things) -> None:
        self.players = players
        self.first = first

    def all(self, scope: Scope) -> list[Thing]:
        seats = [each.seat for each in self.players.all(scope)]
        order = scope.referee.around(max(0, self.first.one(scope).seat), True)
        return [PLAYERS[seat] for seat in order if seat in seats]


@final
class Players(Things):
    """In order of play, from `first`."""

    def __init__(self, first: Things, everyone: bool) -> None:
        self.first = first
        self.everyone = everyone

    def all(self, scope: Scope) -> list[Thing]:
        first = max(0, self.first.one(scope).seat)
        return [PLAYERS[seat] for seat in scope.referee.around(first, self.everyone)]


@final
class CurrentPlayer(Things):
    def all(self, scope: Scope) -> list[Thing]:
        return [PLAYERS[scope.referee.table.active]]


@final
class Marked(Things):
    """The players whose yes-or-no counter says yes."""

    def __init__(self, piece: int, secret: bool) -> None:
        self.piece = piece
        self.secret = secret

    def all(self, scope: Scope) -> list[Thing]:
        counters = scope.referee.counters[self.piece]
        for counter in counters if self.secret else []:
            scope.referee.knowers &= counter.viewers
        return [PLAYERS[seat] for seat, counter in enumerate(counters) if counter.value]


@final
class Zones(Things):
    """The places of one name that belong to some players, or to the table if `owners` is None."""

    def __init__(self, piece: int, owners: Things | None) -> None:
        self.piece = piece
        self.first = piece * MOST_PLAYERS
        self.owners = owners

    def all(self, scope: Scope) -> list[Thing]:
        by_seat = scope.referee.zones[self.piece]
        zones: list[Zone] = by_seat[0] if self.owners is None else []
        for owner in [] if self.owners is None else self.owners.all(scope):
            zones += [zone for zone in by_seat[owner.seat] if not any([zone is met for met in zones])]
        return [Thing(None, zone, None, EVERYONE) for zone in zones]

    def zone(self, scope: Scope) -> Zone | None:
        seat = 0 if self.owners is None else self.owners.one(scope).seat
        return None if seat == NO_SEAT else scope.referee.zone_at[self.first + seat]


@final
class CardsInZone(Things):
    """`CardsIn`, of what is known to be one whole zone."""

    def __init__(self, place: Things) -> None:
        self.place = place

    def all(self, scope: Scope) -> list[Thing]:
        zone = self.place.zone(scope)
        return [] if zone is None else cards_in(zone)

    def count(self, scope: Scope) -> int:
        zone = self.place.zone(scope)
        return 0 if zone is None else len(cards_in(zone) if zone.has_places else zone.cards)


@final
class CardsIn(Things):
    def __init__(self, places: Things) -> None:
        self.places = places

    def all(self, scope: Scope) -> list[Thing]:
        found: list[Thing] = []
        for where in self.places.all(scope):
            if where.place is not None:
                found += _stack(where)
            elif where.zone is not None:
                found += cards_in(where.zone)
        scope.referee.spend(len(found))
        return found


@final
class AllCards(Things):
    """Wherever they lie. Before the table is laid out, they are the box's."""

    def all(self, scope: Scope) -> list[Thing]:
        table = scope.referee.table
        if not table.all_zones:
            return [Thing(card, None, None, EVERYONE) for card in table.cards]
        found: list[Thing] = []
        for zone in table.all_zones:
            if zone.has_places:
                for place in zone.places:
                    found += _stack(Thing(None, zone, place, EVERYONE))[::-1]
            else:
                found += cards_in(zone)
        scope.referee.spend(len(found))
        return found


@final
class End(Things):
    """The first or last few. The last card of a place is its top one."""

    def __init__(self, among: Things, size: Number, last: bool) -> None:
        self.among = among
        self.size = size
        self.last = last

    def all(self, scope: Scope) -> list[Thing]:
        things, size = self.among.all(scope), max(0, self.size.get(scope))
        if (
            things
            and things[0].card is not None
            and things[0].zone is not None
            and not things[0].zone.face_up
        ):
            raise RulesError(
                f"The cards of {things[0].zone.name} are hidden, so none is on top until it is dealt or seen."
            )
        return things[::-1][:size] if self.last else things[:size]


@final
class TopCard(Things):
    """`End`, for the top card of one face-up zone, which rules ask for all the time."""

    def __init__(self, place: Things) -> None:
        self.place = place

    def all(self, scope: Scope) -> list[Thing]:
        thing = self.one(scope)
        return [] if thing is NOTHING else [thing]

    def one(self, scope: Scope) -> Thing:
        zone = self.place.zone(scope)
        if zone is None or not zone.cards:
            return NOTHING
        return cards_in(zone)[-1] if zone.has_places else Thing(zone.top, zone, None, knowers_of(zone))

    def face(self, scope: Scope) -> Card | None:
        zone = self.place.zone(scope)
        if zone is None or zone.has_places or zone.viewers != EVERYONE or not zone.cards:
            return super().face(scope)
        return zone.top


@final
class Filter(Things):
    """What its test reads that is the same for every one is worked out first, into `fixed` slots."""

    def __init__(self, among: Things, slot: int, test: Test, fixed: list[tuple[int, Number]]) -> None:
        self.among = among
        self.slot = slot
        self.test = test
        self.fixed = fixed
        self.sieve: Sieve | None = None

    def all(self, scope: Scope) -> list[Thing]:
        things, slots = self.among.all(scope), scope.slots
        scope.referee.spend(len(things))
        found: list[Thing] = []
        if self.sieve is not None:
            verdicts = self.sieve.verdicts(scope)
            for thing in things:
                scope.referee.knowers &= thing.knowers
                if thing.card is not None and self.sieve.passes(scope, verdicts, thing.card):
                    found.append(thing)
            return found
        for slot, number in self.fixed:
            slots[slot] = number_thing(number.get(scope))
        for thing in things:
            slots[self.slot] = thing
            if self.test.holds(scope):
                found.append(thing)
        return found


@final
class Best(Things):
    """All that tie for the highest, or else the best `size`."""

    def __init__(self, among: Things, slot: int, measure: Number, sign: int) -> None:
        self.among = among
        self.slot = slot
        self.measure = measure
        self.sign = sign
        self.size: Number | None = None

    def all(self, scope: Scope) -> list[Thing]:
        things = self.among.all(scope)
        if self.size is None:
            return self._best(scope, things)
        found: list[Thing] = []
        for _ in range(min(self.size.get(scope), len(things))):
            found.append(self._best(scope, things)[0])
            things = except_for(things, found[-1:])
        return found

    def _best(self, scope: Scope, things: list[Thing]) -> list[Thing]:
        if len(things) < 2:  # with nothing to compare, nothing hidden is read
            return things
        scope.referee.spend(len(things))
        best: list[Thing] = []
        top = 0
        for thing in things:
            scope.slots[self.slot] = thing
            measure = self.sign * self.measure.get(scope)
            if measure > top or not best:
                best, top = [], measure
            if measure == top:
                best.append(thing)
        return best


@final
class Combined(Things):
    """Those of one and then the other, or without the other."""

    def __init__(self, one: Things, other: Things, without: bool) -> None:
        self.first = one
        self.second = other
        self.without = without

    def all(self, scope: Scope) -> list[Thing]:
        first, second = self.first.all(scope), self.second.all(scope)
        scope.referee.spend(len(first) * len(second))
        return except_for(first, second) if self.without else first + except_for(second, first)


@final
class EitherThings(Things):
    """The first, if the test holds. With no test, the first if there are any."""

    def __init__(self, test: Test | None, one: Things, other: Things) -> None:
        self.test = test
        self.first = one
        self.second = other

    def all(self, scope: Scope) -> list[Thing]:
        if self.test is None:
            return self.first.all(scope) or self.second.all(scope)
        return (self.first if self.test.holds(scope) else self.second).all(scope)


@final
class Listed(Things):
    """Numbers or words, to choose between or go through."""

    def __init__(self, values: list[Number]) -> None:
        self.values = values
        self.are_distinct = len({each.value for each in values if isinstance(each, Constant)}) == len(values)

    def all(self, scope: Scope) -> list[Thing]:
        scope.referee.spend(len(self.values))
        if self.are_distinct:
            return [number_thing(value.get(scope)) for value in self.values]
        return [number_thing(each) for each in dict.fromkeys([value.get(scope) for value in self.values])]


@final
class Range(Things):
    def __init__(self, low: Number, high: Number) -> None:
        self.low = low
        self.high = high

    def all(self, scope: Scope) -> list[Thing]:
        scope.referee.spend(self.count(scope))
        return [number_thing(number) for number in range(self.low.get(scope), self.high.get(scope) + 1)]

    def count(self, scope: Scope) -> int:
        return max(0, self.high.get(scope) - self.low.get(scope) + 1)


@final
class Related(Things):
    def __init__(self, to: Things, how: int) -> None:
        self.to = to
        self.how = how

    def all(self, scope: Scope) -> list[Thing]:
        found: list[Thing] = []
        for thing in self.to.all(scope):
            related = self._of_player(scope, thing.seat) if thing.seat != NO_SEAT else self._of_card(thing)
            scope.referee.spend(1 + len(found) * len(related))
            found += except_for(related, found)
        return found

    def _of_player(self, scope: Scope, seat: int) -> list[Thing]:
        referee, how = scope.referee, self.how
        others = [each for each in referee.around(seat) if each != seat]
        if how == NEXT or how == PREVIOUS:
            seats = (others[:1] if how == NEXT else others[-1:]) or [seat]
        elif how == LEFT or how == RIGHT:
            order = [each for each in referee.table.left_of(seat)[:-1] if each in others] or [seat]
            seats = order[:1] if how == LEFT else order[-1:]
        else:
            team = referee.table.team(seat)
            among = (
                others if how == RIVALS else referee.around(seat, True)[1:]
            )  # a partner may be sitting out
            seats = [each for each in among if (each in team) != (how == RIVALS)]
            seats = [seat, *seats] if how == TEAM else seats
        return [PLAYERS[each] for each in seats]

    def _of_card(self, thing: Thing) -> list[Thing]:
        """Or of a place."""
        zone, place, how = thing.zone, thing.place, self.how
        if zone is None:
            return []
        if how == OWNER:
            return [] if zone.owner is None else [PLAYERS[zone.owner]]
        if how == LOCATION:
            return [Thing(None, zone, place if zone.columns else None, EVERYONE)]
        if how == SPACES:
            return [Thing(None, zone, each, EVERYONE) for each in (zone.places if zone.columns else [])]
        if place is None or not place.number:
            return []
        if how == LAYER:
            seat = place.seat if len(place) else None
            return [] if seat is None else [PLAYERS[seat]]
        if how == UNDER:
            return _stack(thing)[:-1]
        if how == SPACES_BESIDE:
            return [Thing(None, zone, each, EVERYONE) for each in place.neighbours()]
        if how == BESIDE:
            places = place.neighbours()
        else:
            places = zone.places[place.number :] if how == AFTER else zone.places[: place.number - 1]
        return [top_of(each) for each in places if len(each)]


def same(one: Thing, other: Thing) -> bool:
    return (
        one.card is other.card
        and one.seat == other.seat
        and one.number == other.number
        and one.zone is other.zone
        and one.place is other.place
    )


def except_for(things: list[Thing], others: list[Thing]) -> list[Thing]:
    """Each of the others takes one copy away."""
    left = things.copy()
    for other in others:
        for index, thing in enumerate(left):
            if same(thing, other):
                del left[index]
                break
    return left


def _stack(where: Thing) -> list[Thing]:
    """The cards of one place, from the bottom up."""
    zone, place = where.zone, where.place
    if zone is None or place is None:
        return []
    return [Thing(zone.cards[index], zone, place, zone.lying[index][2]) for index in place._indices()]
