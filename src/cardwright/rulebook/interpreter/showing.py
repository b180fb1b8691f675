"""Steps that show cards, or change how they lie."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.seats import EVERYONE, eyes, some
from cardwright.engine.zones import Zone
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    Number,
    Referee,
    Scope,
    Step,
    Thing,
    Things,
    is_there,
    several_things,
)
from cardwright.rulebook.interpreter.speech import place_words

# What `TurnCards` does.
FACE_UP: Final = 0
FACE_DOWN: Final = 1
SIDEWAYS: Final = 2
UPRIGHT: Final = 3
OVER: Final = 4


def _audience(scope: Scope, to: Things | None) -> list[int] | None:
    return None if to is None else [each.seat for each in to.all(scope) if each.seat != NO_SEAT]


def _tell(referee: Referee, things: list[Thing], zone: Zone, viewers: list[int] | None) -> None:
    """The faces to those who saw them, and to the rest only that they did."""
    for thing in things:
        thing.knowers |= EVERYONE if viewers is None else some(viewers)
    table, cards = referee.table, [thing.card for thing in things if thing.card is not None]
    if not table.listening or not cards:
        return
    seats: list[int] = []
    where = place_words(zone, seats)
    owner = seats[0] if seats else None
    if viewers is None:
        text = f"{{cards}} came to light in {where}." if owner is None else "{seat} showed {cards}."
        table.disclose(text, owner, cards=cards)
        return
    for viewer in viewers if referee.logging else []:
        seats = [viewer]
        text = f"{{seat}} looked at {{amount:card}} in {place_words(zone, seats)}."
        table.say(text, viewer, target=seats[-1], amount=len(cards))
    table.disclose(f"You saw {{cards}} in {where}.", owner, cards=cards, seen_by=viewers)


def show_zone(referee: Referee, zone: Zone, viewers: list[int] | None) -> None:
    if zone.cards:
        zone.show(viewers, secretly=referee.hushed and viewers is not None)
        _tell(referee, [Thing(card, zone, None, 0) for card in zone.cards], zone, viewers)


@final
class ShowPlaces(Step):
    def __init__(self, places: Things, to: Things | None) -> None:
        super().__init__()
        self.places = places
        self.to = to  # or else everyone
        self.quiet = to is not None

    def run(self, scope: Scope) -> None:
        referee, hushed = scope.referee, scope.referee.hushed
        referee.knowers = EVERYONE
        viewers = _audience(scope, self.to)
        referee.hushed = hushed or referee.knowers != EVERYONE
        for zone in [where.zone for where in self.places.all(scope) if where.zone is not None]:
            referee.spend(len(zone.cards))
            new = None if viewers is None else [seat for seat in viewers if not zone.viewers & eyes(seat)]
            if new != []:
                show_zone(referee, zone, new)
        referee.hushed = hushed


@final
class ShowCards(Step):
    def __init__(self, cards: Things, to: Things | None) -> None:
        super().__init__()
        self.cards = cards
        self.to = to

    def run(self, scope: Scope) -> None:
        viewers = _audience(scope, self.to)
        things = [thing for thing in self.cards.all(scope) if is_there(thing)]
        while things and viewers != []:
            zone = things[0].zone
            here, things = (
                [each for each in things if each.zone is zone],
                [each for each in things if each.zone is not zone],
            )
            for thing in here:
                if thing.place is not None and thing.place.card is thing.card:
                    thing.place.show("everyone" if viewers is None else viewers)
                elif viewers is None and zone is not None and zone.look == "hand":
                    zone.give(thing.card, zone, True)  # so that the table remembers who has seen it
            if zone is not None and not (viewers is None and all([thing.announced for thing in here])):
                _tell(scope.referee, here, zone, viewers)
            for thing in here:
                thing.announced = False


@final
class Peek(Step):
    """The top cards of a deck are seen, and stay there."""

    def __init__(self, deck: Things, count: Number, to: Things | None, slot: int) -> None:
        super().__init__()
        self.deck = deck
        self.count = count
        self.to = to
        self.slot = slot

    def run(self, scope: Scope) -> None:
        deck, viewers = self.deck.zone(scope), _audience(scope, self.to)
        things: list[Thing] = []
        if deck is not None and deck.available() and viewers != []:
            if not deck.cards:
                deck._make_again()
            cards = deck.peek(self.count.get(scope), "everyone" if viewers is None else viewers)
            scope.referee.spend(len(cards) * len(cards))
            things = [Thing(card, deck, None, deck.pins[depth][1]) for depth, card in enumerate(cards)]
            _tell(scope.referee, things, deck, viewers)
        scope.slots[self.slot] = several_things(things)


@final
class TurnCards(Step):
    def __init__(self, cards: Things, how: int) -> None:
        super().__init__()
        self.cards = cards
        self.how = how

    def run(self, scope: Scope) -> None:
        for thing in self.cards.all(scope):
            place = thing.place
            if place is None or not is_there(thing):
                continue
            if self.how == SIDEWAYS or self.how == UPRIGHT:
                place.turn(self.how == SIDEWAYS)
            elif self.how == OVER or place.face_up != (self.how == FACE_UP):
                place.flip(not place.face_up)
                thing.knowers |= place.zone.viewers if place.face_up else 0
                if scope.referee.logging and thing.knowers == EVERYONE:
                    side = "up" if place.face_up else "down"
                    scope.referee.table.say(f"{{card}} was turned face {side}.", card=thing.card)
