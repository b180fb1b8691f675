"""The driver that runs the rules again along what one seat saw, and guesses at the rest."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from cardwright.engine.card import Card
from cardwright.engine.choices import LARGEST_NUMBER, NumberChoice
from cardwright.engine.driver import Driver
from cardwright.engine.events import SECRET_DEPTH, Event, announcement
from cardwright.engine.moves import Choice, Move, Question
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.threads import Slot
from cardwright.engine.seats import MOST_PLAYERS, Seat
from cardwright.engine.signals import Diverged, Impossible, Paused
from cardwright.engine.zones import Zone
from cardwright.errors import InputError

FORGOTTEN: Final = ""


def is_landmark(event: Event) -> bool:
    """Counts and commentary should follow from the rest. If they differ, the rules leak."""
    return event.kind != "count" and event.kind != "say"


def asked_at(guess: int) -> int:
    """The event that a key of `Retracing.guesses` is for."""
    return guess // MOST_PLAYERS


@mypyc_attr(allow_interpreted_subclasses=True)
class Retracing(Driver):
    """Raises `Impossible` as soon as the seat would have seen something else, and pauses where it is now.

    Hidden cards take the faces of the slots in `planned`, as far as they can.
    """

    def __init__(
        self, seat: Seat, luck: Luck, seen: list[Event], planned: dict[int, list[Slot]], landmarks_only: bool
    ) -> None:
        self.seat = seat
        self.luck = luck
        self.passed = 0  # of the events that were seen
        self.ends_waiting = True  # or else the last answers were made in silence, and ended the turn
        self.guesses: dict[int, str] = {}  # at secret moves that no planned card settles
        self.culprit: Seat | None = None  # could not make the move that it was heard to make
        self.instead: list[Card] = []  # the cards that it could have played
        self._seen = seen
        self._planned = planned
        self._landmarks_only = landmarks_only

    def resume(self, passed: int, guesses: dict[int, str]) -> None:
        # Not left to the caller: compiled code would hold `culprit` to be None for the rest of its run.
        self.passed, self.guesses, self.culprit, self.instead = passed, guesses, None, []

    def arrive(self) -> None:
        """The run is over, and so must be what the seat saw."""
        if self.passed < len(self._seen):
            raise self._mismatch(None)

    def hear(self, event: Event) -> None:
        seen = event.seen_from(self.seat)
        if seen is None or (self._landmarks_only and not is_landmark(seen)):
            return
        if self.passed == len(self._seen) or not seen.same_as(self._seen[self.passed]):
            raise self._mismatch(seen)
        self.passed += 1

    def draw(self, zone: Zone, to: Zone) -> int:
        at = self.passed
        while at < len(self._seen) - 1 and self._seen[at].kind == "depth":
            at += 1
        if (
            at == len(self._seen)
            or self._seen[at].kind not in ("deal", "peek")
            or self._seen[at].source != zone.id
        ):
            raise self._mismatch(None)
        expected, cards = self._seen[at], zone.cards
        wanted = self._face(at)
        alike: list[int] = []
        for index in range(zone.floor(), len(cards)):
            if cards[index] is wanted:
                return index
            if expected.card is None and cards[index].back == expected.back:
                alike.append(index)
        if not alike:
            raise Impossible
        return alike[self.luck.below(len(alike))]

    def roll(self, sides: int) -> int:
        expected = self._expected("roll", "flip")
        if not 1 <= (expected.amount or 0) <= sides:
            raise Impossible
        return expected.amount or 0

    def first(self, questions: list[Question]) -> Seat:
        if self.passed == len(self._seen):
            raise Paused(questions)
        return self._expected("first", "first").seat or 0

    def answer_all(self, questions: list[Question]) -> list[Move]:
        if self.passed == len(self._seen) and self.ends_waiting:
            raise Paused(questions)
        after = self.passed
        while after < len(self._seen) and self._seen[after].kind in ("answer", "announce"):
            after += 1
        heard = self._seen[self.passed : after]
        return [
            self._answer(question, [each for each in heard if each.seat == question.seat], after)
            for question in questions
        ]

    def guess(self, question: Question, fitting: list[Move], cards: list[Card]) -> Move:
        """One of the `fitting` moves, or an answer to a choice. The seat moves these `cards` next."""
        key = self.passed * MOST_PLAYERS + question.seat
        earlier, choice = self.guesses.get(key), question.choice
        led = earlier != FORGOTTEN or bool(self.luck.below(2))
        if choice is not None:
            move = choice.read(earlier) if earlier and not cards else None
            move = move or choice.like(cards, len(cards) if cards and led else None, self.luck)
        else:
            naming = [move for move in fitting if _names(move, cards)]
            kept = [move for move in fitting if move.name == earlier] if earlier else []
            if kept and (kept[0] in naming or not naming or not (kept[0].card or kept[0].cards)):
                return kept[0]
            fitting = naming if naming and led else fitting
            move = fitting[self.luck.below(len(fitting))]
        self.guesses[key] = move.name
        return move

    def _answer(self, question: Question, heard: list[Event], after: int) -> Move:
        if heard and heard[0].kind == "answer":
            try:
                return question.find(heard[0].text)
            except InputError:
                raise Diverged from None
        if question.choice is not None:
            if heard and (heard[0].amount is not None or "{cards" in heard[0].text):
                size = len(heard[0].cards) if heard[0].amount is None else heard[0].amount
                return question.choice.like(list(heard[0].cards), size, self.luck)
            depths = self._depths(after) if isinstance(question.choice, NumberChoice) else range(0)
            if depths and self.guesses.get(self.passed * MOST_PLAYERS + question.seat) != FORGOTTEN:
                return self._depth_among(question, question.choice, depths)
            return self.guess(question, [], self._moved_next(question, after))
        fitting = [move for move in question.moves if _fits(move, question, heard)]
        if not fitting:
            self.culprit = question.seat
            self.instead = [move.card for move in question.moves if move.card is not None]
            raise Impossible
        return (
            fitting[0]
            if len(fitting) == 1
            else self.guess(question, fitting, self._moved_next(question, after))
        )

    def _moved_next(self, question: Question, after: int) -> list[Card]:
        """The cards that leave the seat's zones, or are put in order, before anyone is asked again."""
        cards: list[Card] = []
        own, named = f":{question.seat}", "" if question.at is None else question.at.id
        for at in range(after, len(self._seen)):
            event = self._seen[at]
            if event.kind == "ask" or event.kind == "turn":
                break
            theirs = (
                event.source == named or event.source.endswith(own) or (not cards and ":" not in event.source)
            )
            if event.kind == "reorder" or (event.kind == "give" and theirs):
                cards += (
                    [event.card]
                    if event.card
                    else list(event.cards) or [slot.face for slot in self._planned.get(at, [])]
                )
        return cards

    def _depths(self, after: int) -> range:
        """If a card goes into a deck in secret next, the depths at which it would come up as planned."""
        for start in range(after, len(self._seen)):
            put = self._seen[start]
            if put.kind == "ask":
                break
            if put.into == SECRET_DEPTH:
                card, taken, deepest = self._face(start), 0, -1
                for at in range(start + 1, len(self._seen)):
                    event = self._seen[at]
                    if event.kind == "shuffle" and event.to == put.to:
                        break
                    if event.source == put.to and (
                        event.kind == "peek" or (event.kind == "deal" and event.at < 0)
                    ):
                        depth = taken + max(0, event.at)
                        if self._face(at) is card:
                            return range(depth, depth + 1)
                        taken, deepest = taken + int(event.kind == "deal"), max(deepest, depth)
                return range(deepest + 1, LARGEST_NUMBER)
        return range(0)

    def _depth_among(self, question: Question, choice: Choice, depths: range) -> Move:
        key = self.passed * MOST_PLAYERS + question.seat
        move = choice.read(self.guesses.get(key, ""))
        # One that is a little out may have been found right, where other cards went in above it.
        if (
            move is None
            or not depths.start - 2 <= (move.amount or 0) < depths.stop + 1
            or self.luck.below(4) == 0
        ):
            move = choice.like([], None, self.luck)
            if (move.amount or 0) not in depths:
                move = choice.like([], depths.start, self.luck)
        self.guesses[key] = move.name
        return move

    def _face(self, at: int) -> Card:
        return self._seen[at].card or self._planned[at][0].face

    def _expected(self, kind: str, or_kind: str) -> Event:
        if self.passed == len(self._seen) or self._seen[self.passed].kind not in (kind, or_kind):
            raise self._mismatch(None)
        return self._seen[self.passed]

    def _mismatch(self, instead: Event | None) -> Impossible:
        """Only `Diverged` if neither a card's face nor anything disclosed on purpose accounts for it."""
        expected = self._seen[self.passed] if self.passed < len(self._seen) else None
        if _is_disclosure(expected) or _is_disclosure(instead):
            return Impossible()
        if expected is not None and instead is not None and expected.outline() == instead.outline():
            return Diverged() if expected.kind in ("mark", "ask") else Impossible()
        return Diverged()


def _is_disclosure(event: Event | None) -> bool:
    return event is not None and (event.kind == "disclose" or (event.kind == "show" and event.private))


def _fits(move: Move, question: Question, heard: list[Event]) -> bool:
    if not heard:
        return not move.says
    said = heard[0]
    if said.card is not None and said.card is not move.card:
        return False
    if said.target is not None and said.target != move.target:
        return False
    return move.says == said.text and announcement(question.seat, move).same_as(said)


def _names(move: Move, cards: list[Card]) -> bool:
    if move.cards:
        return all(card in cards for card in move.cards)
    return bool(cards) and move.card is cards[0]
