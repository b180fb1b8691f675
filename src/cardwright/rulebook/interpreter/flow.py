"""Steps that decide which other steps are carried out."""

from __future__ import annotations

from typing import final

from cardwright.engine.seats import EVERYONE
from cardwright.rulebook.interpreter.core import (
    GO_ON,
    NO_SEAT,
    NOTHING,
    STOP,
    THAT_CARD,
    THIS,
    YOU,
    Answer,
    Number,
    Offers,
    Routine,
    Scope,
    Step,
    Test,
    Thing,
    Things,
    make_known,
    number_thing,
    run,
    several_things,
)
from cardwright.rulebook.limits import SENTENCE


@final
class If(Step):
    def __init__(self, test: Test, then: Step | None, otherwise: Step | None) -> None:
        super().__init__()
        self.test = test
        self.then = then
        self.otherwise = otherwise

    def run(self, scope: Scope) -> None:
        referee, hushed = scope.referee, scope.referee.hushed
        referee.knowers = EVERYONE
        step = self.then if self.test.holds(scope) else self.otherwise
        if step is not None:
            referee.hushed = hushed or referee.knowers != EVERYONE
            run(step, scope)
            referee.hushed = hushed


@final
class ForEach(Step):
    """`stoppable` tells a loop that the designer wrote from a sentence about several."""

    def __init__(self, things: Things, slot: int, body: Step | None, stoppable: bool) -> None:
        super().__init__()
        self.things = things
        self.slot = slot
        self.body = body
        self.stoppable = stoppable

    def run(self, scope: Scope) -> None:
        referee, hushed = scope.referee, scope.referee.hushed
        referee.knowers = EVERYONE
        things = self.things.all(scope)
        referee.hushed = hushed or referee.knowers != EVERYONE
        for thing in things:
            scope.slots[self.slot] = thing
            run(self.body, scope)
            if referee.signal != GO_ON:
                break
        referee.hushed = hushed
        if self.stoppable and referee.signal == STOP:
            referee.signal = GO_ON


@final
class Repeat(Step):
    def __init__(self, times: Number | None, until: Test | None, body: Step | None) -> None:
        super().__init__()
        self.times = times
        self.until = until
        self.body = body

    def run(self, scope: Scope) -> None:
        referee = scope.referee
        left = 1 if self.times is None else self.times.get(scope)
        while left > 0 and referee.signal == GO_ON:
            referee.line = self.line
            referee.spend(SENTENCE)
            if self.until is not None and self.until.holds(scope):
                break
            run(self.body, scope)
            left -= 0 if self.times is None else 1
        if referee.signal == STOP:
            referee.signal = GO_ON


@final
class Signal(Step):
    def __init__(self, signal: int, ends_round: bool = False, ends_game: bool = False) -> None:
        super().__init__()
        self.signal = signal
        self.ends_round = ends_round
        self.ends_game = ends_game

    def run(self, scope: Scope) -> None:
        scope.referee.signal = self.signal
        if self.ends_round:
            scope.referee.round_over = True
        if self.ends_game:
            scope.referee.game_over = True


@final
class OnlyIf(Step):
    """The rest of its block, unless that was never offered."""

    def __init__(self, test: Test) -> None:
        super().__init__()
        self.test = test
        self.rest: Step | None = None

    def run(self, scope: Scope) -> None:
        if scope.answer_to(self) is not None or self.test.holds(scope):
            run(self.rest, scope)

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        if self.test.holds(scope):
            before = offers.answers
            offers.answers = Answer(self, NOTHING, before, 0)
            offers.go_on(self.rest, scope)
            offers.answers = before


@final
class Argument:
    """A value to be kept in a slot, with who knows it."""

    def __init__(self, things: Things | None, number: Number | None) -> None:
        self.things = things
        self.number = number

    def thing(self, scope: Scope) -> Thing:
        referee, before = scope.referee, scope.referee.knowers
        referee.knowers = EVERYONE
        if self.number is not None:
            value = self.number.get(scope)
            thing = number_thing(value, referee.knowers)
        else:
            things = [] if self.things is None else self.things.all(scope)
            is_plain = len(things) == 1 and referee.knowers == EVERYONE and things[0].zone is not None
            thing = things[0] if is_plain else several_things(things, referee.knowers)
        referee.knowers = before
        return thing


@final
class Let(Step):
    def __init__(self, slot: int, value: Argument) -> None:
        super().__init__()
        self.slot = slot
        self.value = value

    def run(self, scope: Scope) -> None:
        scope.slots[self.slot] = self.value.thing(scope)

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        before = scope.slots[self.slot]
        self.run(scope)
        offers.go_on(self.after, scope)
        scope.slots[self.slot] = before


@final
class Perform(Step):
    """An action of the designer's own. Its arguments fill the slots from `THAT_CARD` on."""

    def __init__(self, routine: Routine, who: Things, arguments: list[Argument], event: int) -> None:
        super().__init__()
        self.routine = routine
        self.who = who
        self.arguments = arguments
        self.event = event

    def run(self, scope: Scope) -> None:
        referee, inner = scope.referee, self._scope(scope)
        seat = inner.slots[YOU].seat
        if seat == NO_SEAT:
            return
        given = inner.slots[THAT_CARD : THAT_CARD + len(self.arguments)]
        referee.go_deeper()
        run(self.routine.first, inner)
        referee.depth -= 1
        if referee.signal == STOP:
            referee.signal = GO_ON
        if referee.watching and referee.signal == GO_ON:
            cards = [each for thing in given for each in thing.several or [thing] if each.card is not None]
            referee.fire(
                self.event, cards[0] if cards else NOTHING, seat, sum([each.number for each in given])
            )

    def ends_opening(self, after_pick: bool) -> bool:
        first = self.routine.first
        return first is None or (not isinstance(first, Perform) and first.ends_opening(after_pick))

    def offer(self, offers: Offers, scope: Scope) -> None:
        scope.referee.go_deeper()
        offers.go_on(self.routine.first, self._scope(scope))
        scope.referee.depth -= 1

    def _scope(self, outer: Scope) -> Scope:
        inner = Scope(outer.referee, self.routine.slots, self.who.one(outer), outer.slots[THIS])
        for index, argument in enumerate(self.arguments):
            inner.slots[THAT_CARD + index] = argument.thing(outer)
        inner.answers = outer.answers
        return inner


@final
class DoWhatItDoes(Step):
    def __init__(self, card: Things, who: Things, effects: list[Routine]) -> None:
        super().__init__()
        self.card = card
        self.who = who
        self.effects = effects  # by card
        self.copier: Things | None = None

    def _this(self, scope: Scope, card: Thing) -> Thing:
        return card if self.copier is None else self.copier.one(scope)

    def run(self, scope: Scope) -> None:
        thing, you = self.card.one(scope), self.who.one(scope)
        if thing.card is not None and you.seat != NO_SEAT:
            routine = self.effects[thing.card.id]
            if routine.first is not None:
                make_known(scope.referee, thing)
                inner = Scope(scope.referee, routine.slots, you, self._this(scope, thing))
                inner.answers = scope.answers
                routine.perform(inner)

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        thing, referee = self.card.one(scope), scope.referee
        if thing.card is None or not offers.may_look_at(thing):
            offers.found()
            return
        routine, moved = self.effects[thing.card.id], offers.moved
        referee.go_deeper()
        offers.moved = False
        offers.go_on(
            routine.first, Scope(referee, routine.slots, self.who.one(scope), self._this(scope, thing))
        )
        offers.moved = moved
        referee.depth -= 1
