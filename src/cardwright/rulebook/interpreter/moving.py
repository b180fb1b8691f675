"""Steps that move cards."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.places import Place, Spot
from cardwright.engine.seats import EVERYONE, only
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import (
    GO_ON,
    NO_SEAT,
    NOTHING,
    Number,
    Offers,
    Referee,
    Scope,
    Step,
    Thing,
    Things,
    ends_opening,
    is_there,
    several_things,
)
from cardwright.rulebook.interpreter.numbers import ARRIVES, EVENTS, LEAVES
from cardwright.rulebook.interpreter.speech import place_words

# Where in its destination a card goes.
ONTO: Final = 0
UNDER: Final = 1
BOTTOM: Final = 2
AT_DEPTH: Final = 3

# How it is to lie there.
AS_IT_IS: Final = 0
FACE_DOWN: Final = 1
FACE_UP: Final = 2

_MOST_NAMED: Final = 3  # in the log, of cards that everyone was looking at anyway


@final
class Destination:
    def __init__(self, to: Things, where: int, depth: Number | None, face: int, who: Things) -> None:
        self.to = to
        self.where = where
        self.depth = depth
        self.face = face
        self.who = who  # alone knows a depth that they chose in secret
        self.is_one_zone = False

    def plain_zone(self, scope: Scope) -> Zone | None:
        """If a card need only be put there, with nobody to tell and nothing to set off."""
        referee = scope.referee
        if not self.is_one_zone or self.where != ONTO or self.face != AS_IT_IS:
            return None
        zone = None if referee.watching or referee.table.listening else self.to.zone(scope)
        return None if zone is None or zone.has_places else zone

    def spot(self, scope: Scope, to: Thing) -> Zone | Place | Spot | None:
        """None where there is no room."""
        zone, place = to.zone, to.place
        if zone is None or (place is not None and not place.number):
            return None
        if place is not None:
            return place.underneath if self.where == UNDER and len(place) else place
        if self.where == ONTO:
            return None if zone.columns and all([len(each) for each in zone.places]) else zone
        if zone.look != "deck":
            return zone.places[0].before if zone.has_places and zone.cards and not zone.columns else zone
        if self.depth is None:
            return zone.bottom
        scope.referee.knowers = EVERYONE
        depth = max(0, min(self.depth.get(scope), len(zone.cards)))
        secret = scope.referee.knowers != EVERYONE
        return zone.at_depth(depth, self.who.one(scope).seat if secret else "everyone")


def _arrived(referee: Referee, thing: Thing, zone: Zone, face: int) -> None:
    """The card is followed there, so that "that card" still means it."""
    source, thing.zone = thing.zone, zone
    thing.place = place = zone._last_laid if zone.has_places else None
    if place is not None and face == FACE_UP and place.card is thing.card:
        place.flip()
    if place is None or place.face_up:
        thing.knowers |= zone.viewers
    if referee.watching and source is not None and source is not zone:
        for where, event in ((source, LEAVES), (zone, ARRIVES)):
            seat = NO_SEAT if where.owner is None else where.owner
            referee.fire(referee.piece_of[where.place] * EVENTS + event, thing, seat, 1)


def _lay(thing: Thing, source: Zone, spot: Zone | Place | Spot, face_down: bool) -> None:
    place, shown = thing.place, thing.knowers == EVERYONE and source.viewers != EVERYONE
    if place is None or place.card is not thing.card:
        source.give(thing.card, spot, shown, face_down=face_down)
    elif len(place) > 1 and not source.columns:
        place.give_all(spot)  # what is tucked under a card goes with it
    else:
        place.give(spot, shown, face_down=face_down)


def _tell_of(referee: Referee, things: list[Thing], zone: Zone, drawer: int) -> None:
    seats = [] if drawer == NO_SEAT else [drawer]
    cards = [thing.card for thing in things if thing.card is not None and thing.knowers == EVERYONE]
    what = "{cards}" if len(cards) == len(things) else "{amount:card}"
    what = "a card" if what != "{cards}" and len(things) == 1 else what
    source = things[0].zone
    one_source = source is not zone and all([thing.zone is source for thing in things])
    if len(things) > _MOST_NAMED and one_source and source is not None and source.viewers == EVERYONE:
        what = "{amount:card}"
    if seats:
        text = f"{{seat}} drew {what}."
    elif zone.owner is not None and referee.hands and zone is referee.hands[zone.owner]:
        seats = [zone.owner]
        way = f" from {place_words(source, seats)}" if source is not None and one_source else ""
        text = f"{{seat}} got {what}{way}."
    else:
        way = f" from {place_words(source, seats)}" if source is not None and one_source else ""
        text = f"{what.capitalize()} went{way} to {place_words(zone, seats)}."
    seat, target = seats[0] if seats else None, seats[1] if len(seats) > 1 else None
    faces = cards if what == "{cards}" else None
    referee.table.say(text, seat, target=target, amount=len(things), cards=faces)


@final
class MoveCards(Step):
    def __init__(self, cards: Things, destination: Destination, in_opening: bool) -> None:
        super().__init__()
        self.cards = cards
        self.destination = destination
        self.in_opening = in_opening  # it moves what the move picked
        self.slot = -1  # of its cards, if they are in one

    def run(self, scope: Scope) -> None:
        zone = self.destination.plain_zone(scope) if self.slot >= 0 else None
        thing = NOTHING if zone is None else scope.slots[self.slot]
        source = thing.zone
        if zone is None or source is None or not is_there(thing):
            self._move_each(scope)
        else:
            _lay(thing, source, zone, False)
            _arrived(scope.referee, thing, zone, AS_IT_IS)

    def _move_each(self, scope: Scope) -> None:
        referee, destination = scope.referee, self.destination
        things, to = self.cards.all(scope), destination.to.one(scope)
        zone = to.zone
        if zone is None:
            return
        face_down = destination.face == FACE_DOWN and zone.has_places
        untold: list[Thing] = []
        for thing in things:
            source = thing.zone
            spot = destination.spot(scope, to) if is_there(thing) and referee.signal == GO_ON else None
            if source is not None and spot is not None:
                referee.spend(len(zone.cards))
                _lay(thing, source, spot, face_down)
                if referee.logging and not thing.announced:
                    untold.append(
                        Thing(thing.card, source, None, thing.knowers | _seen_in(zone, destination))
                    )
                thing.announced = False
                if untold and referee.watching and self._sets_off(referee, source, zone):
                    _tell_of(referee, untold, zone, NO_SEAT)
                    untold = []
                _arrived(referee, thing, zone, destination.face)
        if untold:
            _tell_of(referee, untold, zone, NO_SEAT)

    def _sets_off(self, referee: Referee, source: Zone, zone: Zone) -> bool:
        """If so, the log must say that the card moved before it says what came of that."""
        leaves, arrives = referee.piece_of[source.place], referee.piece_of[zone.place]
        return (
            leaves * EVENTS + LEAVES in referee.listeners or arrives * EVENTS + ARRIVES in referee.listeners
        )

    def ends_opening(self, after_pick: bool) -> bool:
        return not self.in_opening or ends_opening(self.after, after_pick)

    def offer(self, offers: Offers, scope: Scope) -> None:
        if not self.in_opening:
            offers.found()
            return
        moved, offers.moved = offers.moved, True
        offers.go_on(self.after, scope)
        offers.moved = moved


def _seen_in(zone: Zone, destination: Destination) -> int:
    place = zone._last_laid if zone.has_places else None
    return zone.viewers if place is None or place.face_up or destination.face == FACE_UP else 0


@final
class Deal(Step):
    """From the top, one to each place in turn. A hand has no top, so it gives any card."""

    def __init__(self, count: Number | None, source: Things, destination: Destination, slot: int) -> None:
        super().__init__()
        self.count = count  # or else as many as there are
        self.source = source
        self.destination = destination
        self.slot = slot
        self.fills = False  # `count` is how many each place is to hold
        self.from_bottom = False
        self.drawn = False
        self.announced = False  # by the move that chose it
        self.kept = False  # a later sentence speaks of the cards

    def run(self, scope: Scope) -> None:
        source = self.source.zone(scope)
        zone = None if self.kept or self.fills or self.from_bottom else self.destination.plain_zone(scope)
        if source is None or zone is None or self.count is None:
            self._deal_round(scope, source)
            return
        count = min(self.count.get(scope), source.available())
        scope.referee.spend(max(0, count))
        for _ in range(count):
            source.deal(zone)

    def _deal_round(self, scope: Scope, source: Zone | None) -> None:
        referee = scope.referee
        dealt: list[Thing] = []
        if source is not None:
            targets = self.destination.to.all(scope)
            wanted = source.available() if self.count is None else self.count.get(scope)
            left = source.available()  # or a deck that its own discards refill would be dealt for ever
            for _ in range(min(wanted, left)):
                referee.spend(len(targets))
                for to in targets:
                    zone = to.zone
                    if zone is None or (self.fills and len(zone.cards) >= wanted):
                        continue
                    if left > 0 and source.available() and referee.signal == GO_ON:
                        left -= 1
                        self._deal_one(scope, source, to, zone, dealt)
            if referee.logging and not self.announced:
                self._tell(referee, dealt, targets)
        if self.kept:
            scope.slots[self.slot] = several_things(dealt)

    def _deal_one(self, scope: Scope, source: Zone, to: Thing, zone: Zone, dealt: list[Thing]) -> None:
        referee, destination = scope.referee, self.destination
        spot = destination.spot(scope, to)
        if spot is None:
            return
        followed = self.kept or referee.watching or referee.table.listening
        knowers = _knowers_of_top(source) if followed else 0
        face_down = destination.face == FACE_DOWN and zone.has_places
        shown = destination.face == FACE_UP
        if self.from_bottom:
            card = source.deal_from_bottom(spot, shown, face_down=face_down)
        else:
            card = source.deal(spot, shown, face_down=face_down)
        if followed:
            thing = Thing(card, source, None, EVERYONE if shown else knowers)
            dealt.append(thing)
            if referee.logging and referee.watching and len(destination.to.all(scope)) == 1:
                thing.knowers |= _seen_in(zone, destination)
                if referee.piece_of[zone.place] * EVENTS + ARRIVES in referee.listeners and self._is_single(
                    scope
                ):
                    self._tell_one(referee, [Thing(card, zone, None, thing.knowers)], zone)
                    thing.announced = True
            _arrived(referee, thing, zone, destination.face)

    def _is_single(self, scope: Scope) -> bool:
        return self.count is not None and not self.fills and self.count.get(scope) == 1

    def _tell(self, referee: Referee, dealt: list[Thing], targets: list[Thing]) -> None:
        untold = [thing for thing in dealt if not thing.announced]
        for thing in dealt:
            thing.announced = False
        zones = [to.zone for to in targets if to.zone is not None]
        if len(zones) > 2 and untold and all([thing.knowers != EVERYONE for thing in untold]):
            referee.table.say("{amount:card} were dealt round.", amount=len(untold))
            return
        for zone in zones:
            here = untold if len(zones) == 1 else [thing for thing in untold if thing.zone is zone]
            if here:
                self._tell_one(referee, here, zone)

    def _tell_one(self, referee: Referee, things: list[Thing], zone: Zone) -> None:
        _tell_of(referee, things, zone, zone.owner if self.drawn and zone.owner is not None else NO_SEAT)

    def ends_opening(self, after_pick: bool) -> bool:
        return after_pick

    def offer(self, offers: Offers, scope: Scope) -> None:
        """An option to draw is not offered when there is nothing to draw. A card that draws can be played."""
        source = self.source.zone(scope)
        if offers.answers is not None or (source is not None and source.available()):
            offers.found()


def _knowers_of_top(zone: Zone) -> int:
    if zone.has_places and zone.cards:
        return zone.lying[-1][2]
    return zone.viewers | zone.pins[0][1] if len(zone.pins) and zone.pins[0][0] == 0 else zone.viewers


@final
class Shuffle(Step):
    """Whole places are shuffled into a deck."""

    def __init__(self, places: Things | None, deck: Things) -> None:
        super().__init__()
        self.places = places  # or else every place
        self.deck = deck

    def run(self, scope: Scope) -> None:
        referee, deck = scope.referee, self.deck.zone(scope)
        if deck is None:
            return
        if deck.look != "deck":
            raise RulesError(f"Only a face-down place can be shuffled, and {deck.name} is not one.")
        zones = referee.table.all_zones if self.places is None else _zones(self.places.all(scope))
        for zone in zones:
            referee.spend(len(zone.cards))
            if zone.cards and zone is not deck:
                zone.shuffle_into(deck)
        referee.spend(len(deck.cards))
        deck.shuffle()
        if referee.logging:
            seats: list[int] = []
            where = place_words(deck, seats)
            referee.table.say(f"{where[0].upper()}{where[1:]} was shuffled.", seats[0] if seats else None)


def _zones(things: list[Thing]) -> list[Zone]:
    return [thing.zone for thing in things if thing.zone is not None]


@final
class Stack(Step):
    """A whole hidden place goes on top of a deck, in no known order."""

    def __init__(self, places: Things, deck: Things) -> None:
        super().__init__()
        self.places = places
        self.deck = deck

    def run(self, scope: Scope) -> None:
        deck = self.deck.zone(scope)
        for zone in _zones(self.places.all(scope)):
            if deck is not None and zone is not deck:
                scope.referee.spend(len(zone.cards))
                zone.put_on_top_of(deck)


@final
class PassRound(Step):
    """Each player's cards go to the same place of their neighbour, all at once."""

    def __init__(self, piece: int, to_left: bool) -> None:
        super().__init__()
        self.piece = piece
        self.to_left = to_left

    def run(self, scope: Scope) -> None:
        referee, spare = scope.referee, scope.referee.passing
        seats = [seat for seat in referee.table.left_of(0) if referee.is_in(seat)]
        zones = [referee.zones[self.piece][seat][0] for seat in (seats[::-1] if self.to_left else seats)]
        if spare is None or len(zones) < 2:
            return
        for source, to in zip([*zones, spare], [spare, *zones], strict=True):
            referee.spend(len(source.cards))
            source.give_all(to)
        if referee.logging:
            side = "left" if self.to_left else "right"
            referee.table.say(f"Each {zones[0].name} was passed to the {side}.")


@final
class Reorder(Step):
    """Those of the cards that still lie on top of their deck."""

    def __init__(self, cards: Things, who: Things) -> None:
        super().__init__()
        self.cards = cards
        self.who = who

    def run(self, scope: Scope) -> None:
        table, seat = scope.referee.table, self.who.one(scope).seat
        things = [each for each in self.cards.all(scope) if each.zone is not None and len(each.zone.pins)]
        deck = things[0].zone if things else None
        if deck is None or seat == NO_SEAT:
            return
        top: list[Card] = []
        for index in range(min(len(things), len(deck.pins))):
            if deck.pins[index][0] == index == len(top) and deck.pins[index][1] & only(seat) == only(seat):
                top.append(deck.cards[index])
        if len(top) > 1:
            says = "{seat} put them back in some order."
            deck.reorder(table.pick_order(seat, top, "Put them back: first the top one.", says=says), seat)
