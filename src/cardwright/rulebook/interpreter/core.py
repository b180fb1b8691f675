"""What every node works with: things on the table, the referee, and the four sorts of node."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.counters import Counter
from cardwright.engine.moves import Move
from cardwright.engine.places import Place
from cardwright.engine.seats import EVERYONE, MOST_PLAYERS, SPECTATOR
from cardwright.engine.table import Table
from cardwright.engine.turns import Turns
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError
from cardwright.rulebook.limits import DEEPEST_CALL, LARGEST_NUMBER, MOST_STEPS, SENTENCE

# Why the sentences that follow are not to be carried out.
GO_ON: Final = 0
STOP: Final = 1  # up to the nearest loop
SKIP: Final = 2  # up to the nearest option, card or rule
CANCEL: Final = 3  # up to what was being reacted to, which is then skipped
TURN_OVER: Final = 4

# The first slots of every scope. The last three are what set off a trigger.
YOU: Final = 0
THIS: Final = 1
THAT_CARD: Final = 2
THAT_PLAYER: Final = 3
THAT_NUMBER: Final = 4

NO_SEAT: Final = -1


@final
@mypyc_attr(acyclic=True)
class Thing:
    """A card where it lies, a place, a player, a number or word, or several of those."""

    def __init__(self, card: Card | None, zone: Zone | None, place: Place | None, knowers: int) -> None:
        self.card = card
        self.zone = zone
        self.place = place
        self.knowers = knowers  # of a card's face, of a number, or of which the several are
        self.seat = NO_SEAT
        self.number = 0
        self.several: list[Thing] | None = None
        self.announced = False  # by the move that chose it, so the log need not say where it goes


def _number(number: int, knowers: int) -> Thing:
    thing = Thing(None, None, None, knowers)
    thing.number = number
    return thing


_SMALL: Final = [_number(number, EVERYONE) for number in range(256)]


def number_thing(number: int, knowers: int = EVERYONE) -> Thing:
    return _SMALL[number] if knowers == EVERYONE and 0 <= number < 256 else _number(number, knowers)


def several_things(things: list[Thing], knowers: int = EVERYONE) -> Thing:
    thing = Thing(None, None, None, knowers)
    thing.several = things
    return thing


def _player(seat: int) -> Thing:
    thing = Thing(None, None, None, EVERYONE)
    thing.seat = seat
    return thing


NOTHING: Final = Thing(None, None, None, EVERYONE)  # what is done to it, or by it, is left undone
PLAYERS: Final = [_player(seat) for seat in range(MOST_PLAYERS)]


def knowers_of(zone: Zone) -> int:
    """Who knows every card there."""
    if len(zone.glimpses) and len(zone.seen_from(SPECTATOR)) == len(zone.cards):
        return EVERYONE
    return zone.viewers


def top_of(place: Place) -> Thing:
    if not len(place):
        return NOTHING
    return Thing(place.card, place.zone, place, place.zone.lying[place._top()][2])


def cards_in(zone: Zone) -> list[Thing]:
    """Those tucked under others are left out."""
    if zone.has_places:
        lying = zone.lying
        tops = {laid[0]: index for index, laid in enumerate(lying)}  # in one pass, not one for each place
        return [
            Thing(zone.cards[tops[place._key]], zone, place, lying[tops[place._key]][2])
            for place in zone.places
            if place._key in tops
        ]
    knowers = knowers_of(zone)
    return [Thing(card, zone, None, knowers) for card in zone.cards]


def bounded(number: int) -> int:
    if not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
        raise RulesError(f"A number went past {LARGEST_NUMBER:,}, which is the limit.")
    return number


@final
class Referee:
    """One table's pieces by their numbers, and what lasts no longer than a turn."""

    def __init__(self, table: Table, words: list[str], listeners: dict[int, Listeners]) -> None:
        self.table = table
        self.words = words
        self.listeners = listeners
        self.watching = bool(listeners)
        self.options: list[int] = []
        self.zones: list[list[list[Zone]]] = []  # by piece, then by seat; the table's are every seat's
        self.piece_of: list[int] = []  # by zone
        self.counters: list[list[Counter]] = []
        self.zone_at: list[Zone | None] = []  # the same again, in one step: piece * MOST_PLAYERS + seat
        self.counter_at: list[Counter | None] = []
        self.turns: Turns | None = None
        self.for_good: list[Counter] = []  # who is out of the game, and not only of the round
        self.passing: Zone | None = None
        self.hands: list[Zone] = []  # where a move's card lies, unless the move says otherwise
        self.reached: set[Step] | None = set() if table.listening else None
        self.plays: list[list[Move]] = []  # each shortcut's moves, by card

        self.line = 0
        self.signal = GO_ON
        self.steps = 0
        self.depth = 0
        self.knowers = EVERYONE  # of all that has been read since this was last reset
        self.offering = False  # looking for moves, which tells nobody anything
        self.hushed = False  # a secret decided that this be done, and nobody else is to notice
        self.round_over = False
        self.game_over = False
        self.winners: list[int] | None = None
        self.scores: list[int] | None = None

    def begin_turn(self) -> None:
        self.signal, self.steps, self.depth = GO_ON, 0, 0
        self.offering = self.hushed = self.round_over = self.game_over = False
        self.winners = self.scores = None

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise RulesError(
                f"One turn went past {MOST_STEPS:,} steps, which is the limit. Does a repeat lack a way out?"
            )

    def go_deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST_CALL:
            raise RulesError(f"Actions and cards set each other off {DEEPEST_CALL} deep, which is the limit.")
        self.spend(SENTENCE)

    @property
    def logging(self) -> bool:
        return self.table.listening and not self.hushed

    def is_in(self, seat: int) -> bool:
        return self.turns is None or not self.turns.is_out(seat)

    def around(self, first: int, everyone: bool = False) -> list[int]:
        """The seats in order of play. Unless it is `everyone`, only those that are still in."""
        seats = [first]
        for _ in range(len(self.table.seats) - 1):
            seats.append(self.table.left(seats[-1]) if self.turns is None else self.turns.after(seats[-1]))
        return seats if everyone or self.turns is None else [seat for seat in seats if self.is_in(seat)]

    def fire(self, event: int, card: Thing, seat: int, number: int) -> None:
        """Carry out whatever waits for this event: the rulebook's triggers, then the cards'."""
        listeners = self.listeners.get(event)
        if listeners is None:
            return
        line = self.line
        for trigger, this in listeners.listening(self, card):
            if self.signal != GO_ON:
                break
            trigger.fire(self, trigger.scope(self, this, card, seat, number))
        self.line = line


@final
@mypyc_attr(acyclic=True)
class Scope:
    """What "you", "that card" and the like stand for, in one run of a rule, an action or a card."""

    def __init__(self, referee: Referee, size: int, you: Thing, this: Thing) -> None:
        self.referee = referee
        self.slots = [NOTHING] * size
        self.slots[YOU] = you
        self.slots[THIS] = this
        self.answers: Answer | None = None  # of the move that is being carried out

    def answer_to(self, step: Step) -> Thing | None:
        """What the move settled for this step, the first time that it is asked."""
        answer, found = self.answers, None
        while answer is not None:
            if answer.step is step and not answer.used:
                found = answer
            answer = answer.previous
        if found is None:
            return None
        found.used = True
        return found.thing


@final
@mypyc_attr(acyclic=True)
class Answer:
    """One link in the chain of what a move picks."""

    def __init__(self, step: Step, thing: Thing, previous: Answer | None, part: int) -> None:
        self.step = step
        self.thing = thing
        self.previous = previous
        self.part = part  # of the move that names it, if any does
        self.parts: int = part if previous is None else part | previous.parts
        self.used = False


class Offers:
    """The moves that one seat can make, found by trying the opening steps of each option."""

    def __init__(self, seat: int, secret: bool) -> None:
        self.seat = seat
        self.secret = secret
        self.answers: Answer | None = None
        self.ways = 1  # to finish the move that is being tried, after its first pick
        self.moved = False  # a card will have moved by now, so other cards are picked afterwards
        self.whole = True  # or else the first pick is a move by itself
        self.moves: list[Move] = []

    def go_on(self, step: Step | None, scope: Scope) -> None:
        if step is None:
            self.found()
        else:
            scope.referee.line = step.line
            step.offer(self, scope)

    def found(self) -> None:
        raise NotImplementedError

    def may_look_at(self, card: Thing) -> bool:
        """Whether all will know this card once the move is made, so that the rest may depend on it."""
        raise NotImplementedError


class Number:
    """A number, or a word by its place in the referee's list, where 0 is none."""

    def get(self, scope: Scope) -> int:
        raise NotImplementedError


class Test:
    def holds(self, scope: Scope) -> bool:
        raise NotImplementedError


class Things:
    """Cards, players, places, numbers or words. Subclasses override what they can do more cheaply."""

    def all(self, scope: Scope) -> list[Thing]:
        raise NotImplementedError

    def one(self, scope: Scope) -> Thing:
        things = self.all(scope)
        return things[0] if things else NOTHING

    def count(self, scope: Scope) -> int:
        return len(self.all(scope))

    def zone(self, scope: Scope) -> Zone | None:
        return self.one(scope).zone

    def face(self, scope: Scope) -> Card | None:
        """The first card, which is now being read."""
        thing = self.one(scope)
        if thing.card is not None:
            scope.referee.knowers &= thing.knowers
        return thing.card


class Step:
    """One sentence. Those of a block are chained by `after`."""

    def __init__(self) -> None:
        self.line = 0
        self.after: Step | None = None
        self.quiet = False  # nobody else can tell that it was done

    def run(self, scope: Scope) -> None:
        raise NotImplementedError

    def offer(self, offers: Offers, scope: Scope) -> None:
        """Most steps end a move's opening: whatever is picked after them is another question."""
        offers.found()

    def ends_opening(self, after_pick: bool) -> bool:
        """Whether `offer` always finds just one move, and adds nothing to it."""
        return True


def ends_opening(step: Step | None, after_pick: bool) -> bool:
    return step is None or step.ends_opening(after_pick)


def run(step: Step | None, scope: Scope) -> None:
    referee = scope.referee
    while step is not None and referee.signal == GO_ON:
        referee.line = step.line
        referee.spend(SENTENCE)
        if referee.reached is not None:
            referee.reached.add(step)
        step.run(scope)
        step = step.after


@final
class Routine:
    """The steps of a rule, an action or a card, and how many slots they need."""

    def __init__(self) -> None:
        self.first: Step | None = None
        self.slots = THAT_NUMBER + 1

    def perform(self, scope: Scope) -> None:
        referee = scope.referee
        referee.go_deeper()
        run(self.first, scope)
        referee.depth -= 1
        if referee.signal == SKIP or referee.signal == STOP:
            referee.signal = GO_ON


@final
class Trigger:
    """Steps that wait for an event, or an `amount` that a card adds to a number while it lies in play."""

    def __init__(
        self, line: int, test: Test, routine: Routine, amount: Number | None, pieces: list[int]
    ) -> None:
        self.line = line
        self.test = test
        self.routine = routine
        self.amount = amount
        self.pieces = pieces  # where its card must lie; with none, it is about the card itself

    def scope(self, referee: Referee, this: Thing, card: Thing, seat: int, number: int) -> Scope:
        owner = None if this.zone is None else this.zone.owner
        you = owner if owner is not None else seat if seat != NO_SEAT else referee.table.active
        scope = Scope(referee, self.routine.slots, PLAYERS[you], this)
        scope.slots[THAT_CARD] = card
        scope.slots[THAT_PLAYER] = NOTHING if seat == NO_SEAT else PLAYERS[seat]
        scope.slots[THAT_NUMBER] = number_thing(number)
        return scope

    def fire(self, referee: Referee, scope: Scope) -> None:
        referee.line = self.line
        this = scope.slots[THIS]
        if (this.card is None or is_there(this)) and self.test.holds(scope):
            make_known(referee, this)
            self.routine.perform(scope)
            if referee.signal == CANCEL:
                referee.signal = SKIP


@final
class Listeners:
    """The triggers of one event."""

    def __init__(self) -> None:
        self.rules: list[Trigger] = []
        self.of_card: dict[int, list[Trigger]] = {}
        self.pieces: list[int] = []

    def listening(self, referee: Referee, card: Thing) -> list[tuple[Trigger, Thing]]:
        found = [(trigger, NOTHING) for trigger in self.rules]
        if card.card is not None and card.card.id in self.of_card:
            found += [(trigger, card) for trigger in self.of_card[card.card.id] if not trigger.pieces]
        if not self.pieces:
            return found
        for zone in referee.table.all_zones:
            piece = referee.piece_of[zone.place]
            if piece in self.pieces:
                referee.spend(len(zone.cards))
                for thing in cards_in(zone):
                    if thing.card is not None and thing.card.id in self.of_card and _is_active(thing):
                        found += [
                            (each, thing) for each in self.of_card[thing.card.id] if piece in each.pieces
                        ]
        return found


def _is_active(thing: Thing) -> bool:
    return thing.place is None or thing.place.face_up


def is_there(thing: Thing) -> bool:
    """A card may have been moved, under another name, since it was picked."""
    if thing.card is None or thing.zone is None:
        return False
    if thing.place is not None:
        return thing.card in thing.place.cards
    for card in thing.zone.cards:
        if card is thing.card:
            return True
    return False


def make_known(referee: Referee, thing: Thing) -> None:
    """A hidden card is about to do something that all can see."""
    if thing.card is not None and thing.knowers != EVERYONE:
        thing.knowers = EVERYONE
        referee.table.disclose("A hidden card took effect: {card}.", card=thing.card)
