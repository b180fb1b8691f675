"""Finds leaks: redraw what a seat cannot see, run the rules again, and it must be shown just the same.

A fact about hidden cards may come out in three ways: the cards are shown or move face up, a seat
makes a move that `says` so, or the rules `disclose` it. Anything else that depends on them is a leak.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from cardwright.engine.card import Card
from cardwright.engine.events import SPOKEN, Event, seen_from
from cardwright.engine.moves import Move, Question
from cardwright.engine.present.picture import Json, picture, seat_names
from cardwright.engine.present.sentences import sentence, text_of
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.retracing import Retracing, is_landmark
from cardwright.engine.sampling.tracking import Tracking
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.engine.signals import Diverged, Impossible, Paused
from cardwright.engine.table import Table
from cardwright.errors import InputError

_TRIES = 4


@dataclass
class Leak:
    message: str
    event: Event | None = None  # the real event that gave something away


class _Understudy(Retracing):
    """Guesses at rivals' secret moves. A faithful one makes the real move wherever it can."""

    def __init__(
        self, seat: Seat, luck: Luck, seen: list[Event], tracking: Tracking, real: dict[Seat, list[Move]]
    ) -> None:
        super().__init__(seat, luck, seen, tracking.moves, True)
        self.real = real
        self.faithful = False
        self.strays: list[tuple[Move, Move]] = []  # each real move, and the one that was made instead
        self.chosen_strays: list[tuple[Move, Move]] = []  # those where it was asked the same kind of thing
        self._answered: Counter[Seat] = Counter()
        self._verbs: dict[Seat, set[str]] = {}

    def answer_all(self, questions: list[Question]) -> list[Move]:
        self._verbs = {question.seat: {move.verb for move in question.moves} for question in questions}
        return super().answer_all(questions)

    def hear(self, event: Event) -> None:
        if event._move is not None and event.seat is not None:
            if (real := self._real_move(event.seat)) and real.name != event._move.name:
                self.strays.append((real, event._move))
                self.chosen_strays += self.strays[-1:] if real.verb in self._verbs.get(event.seat, ()) else []
            self._answered[event.seat] += 1
        super().hear(event)

    def guess(self, question: Question, fitting: list[Move], cards: list[Card]) -> Move:
        real = self._real_move(question.seat)
        if real and self.faithful:
            with suppress(InputError):
                if (same := question.find(real.name)) in fitting or question.choice:
                    return same
        return super().guess(question, fitting, cards)

    def _real_move(self, seat: Seat) -> Move | None:
        return next(iter(self.real.get(seat, [])[self._answered[seat] :]), None)


class LeakFinder:
    def __init__(self, table: Table, luck: Luck) -> None:
        self._table = table
        self._scratch = Table(table.box)
        self._luck = luck
        self._names = seat_names(table.box.players)
        self.compared = 0

    def probe(self, seat: Seat, questions: list[Question]) -> Leak | None:
        """Look for a leak to one seat, now, in the turn so far."""
        table, whole = self._table, self._table.box.rules.secrets_are_choices
        events = table.events if whole else table.events[table.events_before_turn :]
        seen = seen_from(seat, events)
        landmarks = [event for event in seen if is_landmark(event)]
        real: dict[Seat, list[Move]] = {}
        for event in events:
            if event._move is not None and event.seat is not None:
                real.setdefault(event.seat, []).append(event._move)
        for attempt in range(_TRIES):
            try:
                tracking = Tracking(table, table.opening if whole else table.turn_start, seat, landmarks)
            except Impossible:
                return None
            guide = _Understudy(seat, self._luck, landmarks, tracking, real)
            guide.faithful, guide.ends_waiting = attempt % 2 == 1, bool(questions)
            try:
                imagined = self._retrace(tracking, guide)
            except Diverged:
                if leak := self._other_course(seat, seen, guide):
                    return leak
            except (Impossible, Exception):  # the rules may well trip over cards that cannot lie so
                continue
            else:
                # A secret number or word has no face to turn up, so it is the rules' to reveal.
                if all(_but_for_cards(one) == _but_for_cards(other) for one, other in guide.strays):
                    self.compared += 1
                    return self._other_event(seat, seen) or self._other_picture(seat, questions, imagined)
        return None

    def _retrace(self, tracking: Tracking, guide: Retracing) -> list[Question]:
        if not tracking.threads.solve(self._luck):
            raise Impossible
        scratch, questions = self._scratch, []
        scratch.driver, scratch.listening = guide, True
        scratch.load(tracking.start(self._luck))
        try:
            while scratch.turn < self._table.turn and scratch.result is None:
                scratch.advance()
        except Paused as pause:
            questions = pause.args[0]
        guide.arrive()
        return questions

    def _other_course(self, seat: Seat, seen: list[Event], guide: _Understudy) -> Leak | None:
        """A move with another verb, card or aim is made in plain sight, and may send the game another way."""
        difference = self._other_event(seat, seen)
        if not guide.chosen_strays:
            return difference or self._other_question(seat)
        real, other = guide.chosen_strays[-1]
        told = difference is None or any(
            event and not is_landmark(event) for event in self._parting(seat, seen)
        )
        if told or len(guide.chosen_strays) > 1 or _but_for_words(real) != _but_for_words(other):
            return None
        return Leak(
            f'{_who(seat)} can tell the secret move "{real.name}" from "{other.name}", by the number or '
            "order of the things that then happen. If it is no secret, give the move a sentence that `says` "
            "it. If it is, make it in one step, as `deck.at_depth(n, known_to=seat)` does.",
            difference.event if difference else None,
        )

    def _parting(self, seat: Seat, real: list[Event]) -> tuple[Event | None, ...]:
        """The first real event that the imagined game does not match, and what it has instead."""
        for here, there in zip_longest(real, seen_from(seat, self._scratch.events)):
            if here is None or there is None or not here.same_as(there):
                return here, there
        return ()

    def _other_event(self, seat: Seat, real: list[Event]) -> Leak | None:
        if not (parting := self._parting(seat, real)):
            return None
        here, there = parting
        return Leak(
            f"{_who(seat)} can learn about hidden cards. The game went on with {self._told(here)}, "
            f"but with other cards hidden it goes on with {self._told(there)}. Show the cards first, "
            "have the player make a move that `says` it, or `disclose` it.",
            here,
        )

    def _other_question(self, seat: Seat) -> Leak:
        return Leak(f"What happens next depends on cards that {_who(seat).replace('A ', 'a ')} cannot see.")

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
        if event.kind in SPOKEN:
            return f'"{text_of(sentence(event, self._names, SPECTATOR))}"'
        if event.kind == "count":
            return f"{event.source} changing to {event.total}"
        if event.kind in ("ask", "answer"):
            return (
                f"a question for Player {(event.seat or 0) + 1}"
                if event.kind == "ask"
                else f'the move "{event.text}"'
            )
        return f"a {event.kind}" + (f" from {event.source}" if event.source else "")


def _who(seat: Seat) -> str:
    return "A spectator" if seat == SPECTATOR else f"Player {seat + 1}"


def _but_for_cards(move: Move) -> tuple[object, ...]:
    return move.verb, move.target, move.amount, move.choice, move.source, move.aim


def _but_for_words(move: Move) -> tuple[object, ...]:
    return move.verb, move.target, move.card, move.other, move.cards, move.source, move.aim


def _difference(here: object, there: object) -> str:
    if isinstance(here, dict) and isinstance(there, dict):
        name = next(name for name in {**here, **there} if here.get(name) != there.get(name))
        return f"{name}: {_difference(here.get(name), there.get(name))}"
    return f"{_briefly(here)}, but with other cards hidden {_briefly(there)}"


def _briefly(shown: object) -> str:
    if isinstance(shown, list):
        shown = [item["name"] if isinstance(item, dict) else item for item in shown]
    return repr(shown)[:300]
