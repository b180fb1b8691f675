"""The step that picks a card, a player, a place, a number or a word, or several."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.moves import Move
from cardwright.engine.seats import EVERYONE, eyes, only
from cardwright.engine.zones import Zone
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    NOTHING,
    Answer,
    Number,
    Offers,
    Scope,
    Thing,
    Things,
    knowers_of,
    number_thing,
    several_things,
)
from cardwright.rulebook.interpreter.offers import (
    AMOUNT,
    CHOICE,
    FIRST,
    IN_SECRET,
    SECOND,
    TARGET,
    Label,
    Moves,
    Picking,
    begin_offering,
    end_offering,
    tell_of_no_choice,
)
from cardwright.rulebook.interpreter.showing import show_zone
from cardwright.rulebook.interpreter.speech import CARDS, NUMBER, PLACE, PLAYER, Sentence
from cardwright.rulebook.interpreter.things import Range, except_for, same
from cardwright.rulebook.limits import MOST_MOVES

MOST_WAYS: Final = 100  # to finish one move; past that, the rest of it is another question
_DONE: Final = Label("stop there", "", "{seat} chose no more.")


@final
class Several:
    """How many cards are picked. With a condition to meet, each way to meet it is a move."""

    def __init__(self, least: Number, most: Number) -> None:
        self.least = least
        self.most = most
        self.conditional = False
        self.alike: list[int] = []  # by card: the condition needs the same of these, which rules out most


@final
class Pick(Picking):
    def __init__(
        self, kind: int, among: Things, who: Things, slot: int, label: Label, prompt: Sentence
    ) -> None:
        super().__init__()
        self.kind = kind
        self.among = among
        self.who = who
        self.slot = slot
        self.label = label
        self.prompt = prompt
        self.number = 0  # among its rulebook's picks
        self.source: Things | None = None  # the place that the cards are in
        self.several: Several | None = None
        self.announces = False  # the move's own sentence says what becomes of the card
        self.optional = False  # with none to pick, the move can still be made

    # As part of a move.

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        before = offers.answers
        parts = 0 if before is None else before.parts
        on_table = self.kind == CARDS or self.kind == PLACE
        later = (parts and not offers.whole) or (on_table and offers.moved) or self.secret != offers.secret
        if later or self.who.one(scope).seat != offers.seat:
            offers.found()
        elif (unseen := self._unseen(scope, offers.seat)) is not None:
            if unseen.cards or parts:
                offers.found()
        elif self.kind == NUMBER and self.among.count(scope) > self._most_numbers:
            offers.found()
        elif self.several is not None:
            self._offer_several(offers, scope, self.several)
        else:
            self._offer_each(offers, scope, parts)

    @property
    def _most_numbers(self) -> int:
        """To list as moves. Of a secret one, a further question would tell how high it could go."""
        return MOST_MOVES if self.secret else MOST_WAYS

    def _offer_each(self, offers: Offers, scope: Scope, parts: int) -> None:
        things, part, ways = self._candidates(scope, offers.answers), self._part(parts), offers.ways
        if not things:
            if self.optional:
                self._try(offers, scope, NOTHING, 0)
        elif not part or (parts and ways * len(things) > MOST_WAYS) or _any_unknown(things, offers.seat):
            offers.found()
        else:
            offers.ways = ways * len(things) if parts else 1
            for index, thing in enumerate(things):
                if not _met_before(things, index, 0):
                    self._try(offers, scope, thing, part)
            offers.ways = ways

    def _offer_several(self, offers: Offers, scope: Scope, several: Several) -> None:
        things = self._candidates(scope, offers.answers)
        least, most = several.least.get(scope), several.most.get(scope)
        free = offers.answers is None or not offers.answers.parts & FIRST
        if (
            several.conditional
            and free
            and self.kind == CARDS
            and not _any_unknown(things, offers.seat, True)
        ):
            self._offer_subsets(offers, scope, things, [], 0, least, most)
        elif len(things) >= least or self.optional or offers.answers is not None:
            offers.found()

    def _offer_subsets(
        self,
        offers: Offers,
        scope: Scope,
        things: list[Thing],
        taken: list[Thing],
        start: int,
        least: int,
        most: int,
    ) -> None:
        scope.referee.spend(1 + len(things))
        if len(taken) >= least:
            self._try(offers, scope, several_things(taken), FIRST)
        alike = [] if self.several is None or not taken else self.several.alike
        if alike:
            scope.referee.knowers &= taken[0].knowers
        for index in range(start, len(things) if len(taken) < most else 0):
            if not _met_before(things, index, start) and (
                not alike or _agree(alike, taken[0], things[index])
            ):
                self._offer_subsets(offers, scope, things, [*taken, things[index]], index + 1, least, most)

    def _try(self, offers: Offers, scope: Scope, thing: Thing, part: int) -> None:
        before = offers.answers
        scope.slots[self.slot] = thing
        offers.answers = Answer(self, thing, before, part)
        offers.go_on(self.after, scope)
        offers.answers = before

    def _part(self, parts: int) -> int:
        if self.kind == CARDS or self.kind == PLACE:
            return FIRST if not parts & FIRST else 0 if parts & SECOND else SECOND
        part = TARGET if self.kind == PLAYER else AMOUNT if self.kind == NUMBER else CHOICE
        return 0 if parts & part else part

    def _candidates(self, scope: Scope, answer: Answer | None) -> list[Thing]:
        """One move never picks the same card twice."""
        things = self.among.all(scope)
        while answer is not None and self.kind == CARDS:
            if answer.part == FIRST or answer.part == SECOND:
                things = except_for(things, answer.thing.several or [answer.thing])
            answer = answer.previous
        return things

    def _unseen(self, scope: Scope, seat: int) -> Zone | None:
        """A place that the seat must be shown before it can pick from it."""
        zone = None if self.source is None else self.source.zone(scope)
        return None if zone is None or zone.has_places or knowers_of(zone) & eyes(seat) else zone

    # As a question of its own.

    def run(self, scope: Scope) -> None:
        seat, thing = self.who.one(scope).seat, scope.answer_to(self)
        if thing is None:
            thing = NOTHING if seat == NO_SEAT else self._ask(scope, seat)
        if thing is not NOTHING and (self.secret or self.kind == CARDS):
            thing = self._as_known(thing, seat)
        scope.slots[self.slot] = thing

    def _as_known(self, thing: Thing, seat: int) -> Thing:
        if self.kind == CARDS and self.names(thing, seat):
            for each in [thing] if thing.several is None else thing.several:
                each.knowers, each.announced = EVERYONE, self.announces and not self.label.says
        if not self.secret or (self.kind == CARDS and thing.knowers != EVERYONE):
            return thing
        if self.kind == CARDS or self.kind == PLACE or self.kind == PLAYER:
            return several_things([thing] if thing.several is None else thing.several, only(seat))
        return number_thing(thing.number, only(seat))

    def _ask(self, scope: Scope, seat: int) -> Thing:
        referee, among = scope.referee, self.among
        if isinstance(among, Range) and among.count(scope) > self._most_numbers:
            low, high, says = among.low.get(scope), among.high.get(scope), self._says("{amount}")
            return number_thing(referee.table.pick_number(seat, low, high, self._prompt(scope), says=says))
        unseen = self._unseen(scope, seat)
        if unseen is not None:
            show_zone(referee, unseen, [seat])
        moves = Moves(referee, seat, self.secret, self.label)
        begin_offering(referee)
        things = self.seen_by(scope, seat)
        if self.several is not None and not (self.several.conditional and self.kind == CARDS):
            end_offering(moves)
            return self._ask_several(scope, seat, things, self.several)
        self._offer_alone(moves, scope, things)
        if not moves.moves:  # nothing that follows can be picked for, but this still can
            moves.whole = False
            self._offer_alone(moves, scope, things)
        hidden = end_offering(moves)
        if not moves.moves:
            if hidden:
                tell_of_no_choice(referee, seat)
            return NOTHING
        plain = len(moves.moves) == 1 and not hidden and all([thing.knowers == EVERYONE for thing in things])
        move = referee.table.ask(
            seat, moves.moves, self._prompt(scope), unless_forced=plain and not self.secret
        )
        scope.answers = moves.chains[moves.index(move)]
        return scope.answer_to(self) or NOTHING

    def seen_by(self, scope: Scope, seat: int) -> list[Thing]:
        things = self.among.all(scope)
        for thing in things:
            if thing.place is None and thing.zone is not None and not thing.knowers & eyes(seat):
                thing.knowers |= eyes(seat)
                if self.source is None:
                    scope.referee.knowers &= thing.zone.viewers
        if self.source is not None:
            scope.referee.knowers |= eyes(seat)
        return things

    def _offer_alone(self, moves: Moves, scope: Scope, things: list[Thing]) -> None:
        several = self.several
        if several is not None:
            self._offer_subsets(
                moves, scope, things, [], 0, several.least.get(scope), several.most.get(scope)
            )
            return
        for index, thing in enumerate(things):
            if not _met_before(things, index, 0):
                self._try(moves, scope, thing, self._part(0))

    def _ask_several(self, scope: Scope, seat: int, things: list[Thing], several: Several) -> Thing:
        """With too few to pick from, all of them are picked."""
        least, most = self.bounds(scope, len(things))
        if not most:
            return several_things([])
        if self.kind == CARDS and all(
            [thing.place is None and thing.zone is things[0].zone for thing in things]
        ):
            table, says = scope.referee.table, self.says_of(things, seat)
            return picked(
                things, table.pick(seat, faces_of(things), least, most, self._prompt(scope), says=says)
            )
        taken: list[Thing] = []  # copies in places differ, as players do, so these are picked one by one
        while len(taken) < most:
            moves = Moves(scope.referee, seat, self.secret, self.label)
            left = except_for(things, taken)
            for index, thing in enumerate(left):
                if not _met_before(left, index, 0):
                    moves.answers = Answer(self, thing, None, self._part(0))
                    moves.found()
            if len(taken) >= least:
                moves.answers, moves.label = None, _DONE
                moves.found()
            move: Move = scope.referee.table.ask(seat, moves.moves, self._prompt(scope))
            answer = moves.chains[moves.index(move)]
            if answer is None:
                break
            taken.append(answer.thing)
        return several_things(taken)

    def bounds(self, scope: Scope, there_are: int) -> tuple[int, int]:
        if self.several is None:
            return 1, 1
        most = max(0, min(self.several.most.get(scope), there_are))
        return max(0, min(self.several.least.get(scope), most)), most

    def says_of(self, things: list[Thing], seat: int) -> str:
        return self._says("{cards}" if self.names(several_things(things), seat) else "some cards")

    def _says(self, blank: str) -> str:
        return self.label.says or (IN_SECRET if self.secret else f"{self.label.past} {blank}.")

    def _prompt(self, scope: Scope) -> str:
        return self.prompt.plain(scope) if scope.referee.table.listening else ""


def faces_of(things: list[Thing]) -> list[Card]:
    return [thing.card for thing in things if thing.card is not None]


def picked(things: list[Thing], cards: list[Card]) -> Thing:
    left, taken = things.copy(), list[Thing]()
    for card in cards:
        taken.append(left.pop([thing.card for thing in left].index(card)))
    return several_things(taken)


def _met_before(things: list[Thing], index: int, start: int) -> bool:
    for earlier in range(start, index):
        if same(things[earlier], things[index]):
            return True
    return False


def _any_unknown(things: list[Thing], seat: int, even_in_places: bool = False) -> bool:
    """A card in a place can be picked by where it lies, unseen."""
    for thing in things:
        if not thing.knowers & eyes(seat) and (even_in_places or thing.place is None):
            return True
    return False


def _agree(values: list[int], one: Thing, other: Thing) -> bool:
    return one.card is not None and other.card is not None and values[one.card.id] == values[other.card.id]
