"""What the table is told: the designer's sentences, and what the referee must disclose.

Every read of a hidden face or counter narrows `Referee.knowers`. Where such a value decides something
that all can see, the checker wraps it in one of the `Disclosed` nodes, which tells just that value.
"""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.seats import EVERYONE
from cardwright.engine.zones import Zone
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    Number,
    Offers,
    Scope,
    Step,
    Test,
    Thing,
    Things,
    number_thing,
    several_things,
)

# What a blank holds.
PLAYER: Final = 0
CARDS: Final = 1
PLACE: Final = 2
NUMBER: Final = 3
WORD: Final = 4


@final
class Blank:
    def __init__(self, kind: int, things: Things | None, number: Number | None, unknown: str = "") -> None:
        self.kind = kind
        self.things = things
        self.number = number
        self.unknown = unknown  # said in place of a hidden card, which is otherwise disclosed


@final
class Sentence:
    """Words with blanks between them. The engine fills in two players, a number and a list of cards."""

    def __init__(self, words: list[str], blanks: list[Blank]) -> None:
        self.words = words
        self.blanks = blanks

    def tell(self, scope: Scope, disclosing: bool, seen_by: list[int] | None = None) -> None:
        referee = scope.referee
        referee.knowers = EVERYONE
        seats: list[int] = []
        cards: list[Card] = []
        amounts: list[int] = []
        text = self._filled(scope, seats, cards, amounts)
        tell = referee.table.disclose if disclosing or referee.knowers != EVERYONE else referee.table.say
        seat, target = seats[0] if seats else None, seats[1] if len(seats) > 1 else None
        tell(text, seat, target=target, cards=cards, amount=amounts[0] if amounts else None, seen_by=seen_by)

    def plain(self, scope: Scope) -> str:
        """For a prompt, which has no blanks."""
        return self._filled(scope, None, None, None)

    def _filled(
        self, scope: Scope, seats: list[int] | None, cards: list[Card] | None, amounts: list[int] | None
    ) -> str:
        text = self.words[0]
        for index, blank in enumerate(self.blanks):
            if blank.number is not None:
                value = blank.number.get(scope)
                if blank.kind != NUMBER:
                    text += spoken(scope.referee.words[value])
                elif amounts is None or amounts:
                    text += str(value).replace("-", "−")
                else:
                    amounts.append(value)
                    text += "{amount}"
            elif blank.things is not None:
                text += _named(scope, blank, blank.things.all(scope), seats, cards)
            text += self.words[index + 1]
        return text


def _named(
    scope: Scope, blank: Blank, things: list[Thing], seats: list[int] | None, cards: list[Card] | None
) -> str:
    if not things:
        return "nobody" if blank.kind == PLAYER else "nothing"
    if blank.kind == PLAYER:
        return " and ".join([_seat_blank(thing.seat, seats) for thing in things])
    if blank.kind == PLACE:
        return " and ".join([place_words(thing.zone, seats) for thing in things if thing.zone is not None])
    if blank.unknown and any([thing.knowers != EVERYONE for thing in things]):
        return blank.unknown
    faces = [thing.card for thing in things if thing.card is not None]
    for thing in things:
        scope.referee.knowers &= thing.knowers
    if cards is None or cards:
        return spoken(", ".join([card.name for card in faces]))
    cards.extend(faces)
    return "{cards}"


def _seat_blank(seat: int, seats: list[int] | None) -> str:
    if seats is None or (seat not in seats and len(seats) == 2):
        return f"player {seat + 1}"
    if seat not in seats:
        seats.append(seat)
    return "{seat}" if seats[0] == seat else "{target}"


def place_words(zone: Zone, seats: list[int] | None) -> str:
    """ "the Deck", or "{target}'s Hand" with its owner added to the sentence's `seats`."""
    if zone.owner is None:
        return zone.name if zone.name[-1].isdigit() else f"the {zone.name}"
    return f"{_seat_blank(zone.owner, seats)}'s {zone.name}"


def spoken(text: str) -> str:
    """Users' text must not be taken for a blank."""
    return text.replace("{", "(").replace("}", ")") or "none"


def _must_tell(scope: Scope) -> bool:
    referee = scope.referee
    return referee.knowers != EVERYONE and referee.logging and not referee.offering


def _resume(scope: Scope, before: int) -> None:
    referee = scope.referee
    referee.knowers = before & referee.knowers if referee.offering else before


@final
class DisclosedTest(Test):
    """Only a yes is told. Everyone can infer the no."""

    def __init__(self, test: Test, sentence: Sentence) -> None:
        self.test = test
        self.sentence = sentence

    def holds(self, scope: Scope) -> bool:
        before, scope.referee.knowers = scope.referee.knowers, EVERYONE
        holds = self.test.holds(scope)
        if holds and _must_tell(scope):
            self.sentence.tell(scope, True)
        _resume(scope, before)
        return holds


@final
class DisclosedNumber(Number):
    """The sentence's last blank is this value, in `slot`."""

    def __init__(self, number: Number, slot: int, sentence: Sentence) -> None:
        self.number = number
        self.slot = slot
        self.sentence = sentence

    def get(self, scope: Scope) -> int:
        before, scope.referee.knowers = scope.referee.knowers, EVERYONE
        value = self.number.get(scope)
        if _must_tell(scope):
            scope.slots[self.slot] = number_thing(value)
            self.sentence.tell(scope, True)
        _resume(scope, before)
        return value


@final
class DisclosedThings(Things):
    """Which players or places, or how many cards. They are put in `slot` for the sentence."""

    def __init__(self, things: Things, slot: int, sentence: Sentence) -> None:
        self.things = things
        self.slot = slot
        self.sentence = sentence

    def all(self, scope: Scope) -> list[Thing]:
        before, scope.referee.knowers = scope.referee.knowers, EVERYONE
        things = self.things.all(scope)
        if things and _must_tell(scope):
            apart = len(things) > 2 and things[0].seat != NO_SEAT  # a sentence can name two players
            for thing in things if apart else [several_things(things)]:
                scope.slots[self.slot] = thing
                self.sentence.tell(scope, True)
        _resume(scope, before)
        return things


@final
class Say(Step):
    def __init__(self, sentence: Sentence, to: Things | None) -> None:
        super().__init__()
        self.sentence = sentence
        self.to = to
        self.quiet = to is not None

    def run(self, scope: Scope) -> None:
        if scope.referee.table.listening:
            seats = (
                None
                if self.to is None
                else [each.seat for each in self.to.all(scope) if each.seat != NO_SEAT]
            )
            self.sentence.tell(scope, seats is not None, seats)

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        offers.go_on(self.after, scope)


@final
class Ruling(Step):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.quiet = True

    def run(self, scope: Scope) -> None:
        scope.referee.table.ruling(self.text)

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        offers.go_on(self.after, scope)
