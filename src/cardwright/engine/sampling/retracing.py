"""The driver that runs the rules again along what one seat saw, and guesses at the rest."""

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event, announcement
from cardwright.engine.moves import Move, Question
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Diverged, Impossible, Paused
from cardwright.engine.zones import Zone


def is_landmark(event: Event) -> bool:
    """Counts and commentary follow from the rest. If they differ, the rules leak."""
    return event.kind != "count" and event.kind != "say"


@mypyc_attr(allow_interpreted_subclasses=True)
class Retracing(Driver):
    """Raises `Impossible` as soon as the seat would have seen something else, and pauses where it is now."""

    def __init__(self, seat: Seat, luck: Luck) -> None:
        self.seat = seat
        self.luck = luck
        self.weight = 1.0  # how likely the guesses make what was seen, if rivals choose at random
        self._landmarks: list[Event] = []
        self._passed = 0
        self._dealt: list[Card] = []

    def follow(self, landmarks: list[Event], dealt: list[Card]) -> None:
        """Start on a run. `dealt` settles its deals in advance, or is empty."""
        self.weight = 1.0
        self._landmarks = landmarks
        self._passed = 0
        self._dealt = dealt[::-1]

    def arrive(self) -> None:
        """The run is over, and so must be what the seat saw."""
        if self._passed < len(self._landmarks):
            raise Diverged

    def guess(self, question: Question, fitting: list[Move]) -> Move:
        return fitting[self.luck.below(len(fitting))]

    def hear(self, event: Event) -> None:
        seen = event.seen_from(self.seat)
        if seen is None or not is_landmark(seen):
            return
        expected = self._next()
        if seen.outline() != expected.outline():
            raise Diverged
        if seen.details() != expected.details():
            raise Impossible
        self._passed += 1

    def draw(self, zone: Zone, to: Zone) -> int:
        expected = self._next()
        if expected.kind != "deal" or expected.source != zone.id:
            raise Diverged
        settled = bool(self._dealt)
        card = self._dealt.pop() if settled else expected.card
        layer = range(zone.floor(), len(zone.cards))
        if card is None:
            places = [place for place in layer if zone.cards[place].back == expected.back]
        else:
            places = [place for place in layer if zone.cards[place] is card]
        if not places:
            raise Impossible
        if not settled:
            self.weight *= len(places) / len(layer)
        return places[self.luck.below(len(places))]

    def roll(self, sides: int) -> int:
        expected = self._next()
        if expected.kind not in ("roll", "flip") or expected.amount is None:
            raise Diverged
        return expected.amount

    def answer_all(self, questions: list[Question]) -> list[Move]:
        if self._passed == len(self._landmarks):
            raise Paused(questions)
        after = self._passed
        while after < len(self._landmarks) and self._landmarks[after].kind in ("answer", "announce"):
            after += 1
        moves: list[Move] = []
        for question in questions:
            heard = [event for event in self._landmarks[self._passed : after] if event.seat == question.seat]
            fitting = [move for move in question.moves if _fits(move, question.seat, heard)]
            if len(questions) == 1 and not heard and after < len(self._landmarks):
                fitting = _led_to(self._landmarks[after], question.seat, fitting)
            if not fitting:
                raise Diverged if question.seat == self.seat else Impossible
            self.weight *= len(fitting) / len(question.moves)
            moves.append(self.guess(question, fitting))
        return moves

    def _next(self) -> Event:
        if self._passed == len(self._landmarks):
            raise Diverged
        return self._landmarks[self._passed]


def _fits(move: Move, seat: Seat, heard: list[Event]) -> bool:
    if not heard:
        return not move.says
    if heard[0].kind == "answer":
        return move.name == heard[0].text
    return announcement(seat, move).same_as(heard[0])


def _led_to(event: Event, seat: Seat, moves: list[Move]) -> list[Move]:
    """A silent move, and then a card from that seat in plain sight: the move most likely named it."""
    if event.kind != "give" or event.card is None or not event.source.endswith(f":{seat}"):
        return moves
    return [move for move in moves if move.card is event.card] or moves
