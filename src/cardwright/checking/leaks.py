"""Finds leaks: redraw what a seat cannot see, run the rules again, and it must be shown just the same.

A fact about hidden cards may come out in two ways: the cards are shown or move face up, or a seat
makes a move that `says` so. Anything else that depends on them is a leak.
"""

from dataclasses import dataclass
from itertools import zip_longest

from cardwright.engine.events import Event, seen_from
from cardwright.engine.moves import Move, Question
from cardwright.engine.present.picture import Json, picture, seat_names
from cardwright.engine.present.sentences import sentence, text_of
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import Recollection
from cardwright.engine.sampling.retracing import Retracing
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.engine.signals import Diverged, Impossible
from cardwright.engine.table import Table

_TRIES = 4


@dataclass
class Leak:
    message: str
    event: Event | None = None  # the real event that gave something away


class _Understudy(Retracing):
    """Guesses at rivals' secret moves, and notes how far the guesses stray from the real ones."""

    def __init__(self, seat: Seat, luck: Luck, real: list[Move], faithful: bool) -> None:
        super().__init__(seat, luck)
        self._real = iter(real)
        self._faithful = faithful
        self.strayed = False
        self.strayed_beyond_cards = False

    def guess(self, question: Question, fitting: list[Move]) -> Move:
        real = next(self._real)
        same = [move for move in fitting if move.name == real.name]
        move = super().guess(question, same if same and self._faithful else fitting)
        same_question = any(offered.verb == real.verb for offered in question.moves)
        self.strayed |= same_question and move.name != real.name
        self.strayed_beyond_cards |= _but_for_cards(move) != _but_for_cards(real)
        return move


class LeakFinder:
    def __init__(self, table: Table, luck: Luck) -> None:
        self._table = table
        self._scratch = Table(table.box)
        self._luck = luck
        self._names = seat_names(table.box.players)
        self.compared = 0

    def probe(self, seat: Seat, questions: list[Question], moves: list[Move]) -> Leak | None:
        """Look for a leak to one seat, now. `moves` are all those made in the game so far."""
        recollection = Recollection(self._table, seat)
        earlier = len([event for event in self._table.events[: recollection.since] if event.kind == "answer"])
        for attempt in range(_TRIES):
            guide = _Understudy(seat, self._luck, moves[earlier:], faithful=attempt % 2 == 1)
            try:
                world = recollection.retrace(self._scratch, guide)
            except Diverged:
                # Another secret move may rightly send the game another way.
                if not guide.strayed:
                    return self._other_event(seat, recollection.seen) or self._other_question(seat)
            except Impossible:
                continue
            else:
                # A secret number or word has no face to turn up, so it is the rules' to reveal.
                if not guide.strayed_beyond_cards:
                    self.compared += 1
                    return self._other_event(seat, recollection.seen) or self._other_picture(
                        seat, questions, world.questions
                    )
        return None

    def _other_event(self, seat: Seat, real: list[Event]) -> Leak | None:
        for here, there in zip_longest(real, seen_from(seat, self._scratch.events)):
            if here is None or there is None or not here.same_as(there):
                return Leak(
                    f"{_who(seat)} can learn about hidden cards. The game went on with {self._told(here)}, "
                    f"but with other cards hidden it goes on with {self._told(there)}. Show the "
                    "cards first, or have the player make a move that `says` it.",
                    here,
                )
        return None

    def _other_question(self, seat: Seat) -> Leak:
        return Leak(f"What happens next depends on cards that {_who(seat).lower()} cannot see.")

    def _other_picture(self, seat: Seat, real: list[Question], imagined: list[Question]) -> Leak | None:
        here, there = self._picture(self._table, seat, real), self._picture(self._scratch, seat, imagined)
        for part, shown in here.items():
            if shown != there[part]:
                return Leak(
                    f"{_who(seat)} can learn about hidden cards from the {part} on its screen: "
                    f"{_difference(shown, there[part])}."
                )
        return None

    def _picture(self, table: Table, seat: Seat, questions: list[Question]) -> Json:
        # The result may rest on hidden cards: it comes too late to help anyone.
        return {**picture(table, seat, questions, self._names), "result": None}

    def _told(self, event: Event | None) -> str:
        if event is None:
            return "nothing"
        if event.kind in ("say", "announce"):
            return f'"{text_of(sentence(event, self._names, SPECTATOR))}"'
        if event.kind == "count":
            return f"{event.source} changing to {event.total}"
        if event.kind in ("ask", "answer"):
            return f"a question for seat {event.seat}" if event.kind == "ask" else f'the move "{event.text}"'
        return f"a {event.kind}" + (f" from {event.source}" if event.source else "")


def _who(seat: Seat) -> str:
    return "A spectator" if seat == SPECTATOR else f"Seat {seat}"


def _but_for_cards(move: Move) -> tuple[object, ...]:
    return move.verb, move.target, move.amount, move.choice


def _difference(here: object, there: object) -> str:
    if isinstance(here, dict) and isinstance(there, dict):
        name = next(name for name in {**here, **there} if here.get(name) != there.get(name))
        return f"{name}: {_difference(here.get(name), there.get(name))}"
    return f"{_briefly(here)}, but with other cards hidden {_briefly(there)}"


def _briefly(shown: object) -> str:
    if isinstance(shown, list):
        shown = [item["name"] if isinstance(item, dict) else item for item in shown]
    return repr(shown)[:300]
