"""Steps: a game's answers and chance outcomes, a line each, and the drivers that write and read them.

deal: Nap           the card that a deal turned out to be
d6: 4               a die; d2 is a coin, with 1 for heads
2: bet [Fire] 3     the move that seat 2 made
"""

from typing import final

from cardwright.engine.card import Card
from cardwright.engine.driver import Driver, Relay
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.zones import Zone
from cardwright.errors import InputError, RecordError


def move_step(seat: Seat, name: str) -> str:
    return f"{seat}: {name}"


def deal_step(card: Card) -> str:
    return f"deal: {card.key}"


def first_step(seat: Seat) -> str:
    return f"first: {seat}"


def read_move(step: str) -> tuple[Seat, str] | None:
    """The seat and the move's name, or None if the step is a chance outcome."""
    who, _, name = step.partition(": ")
    return (int(who), name) if len(who) <= 2 and who.isdecimal() else None


@final
class Recording(Relay):
    """Writes down what another driver decides."""

    def __init__(self, then: Driver, steps: list[str]) -> None:
        super().__init__(then)
        self.steps = steps

    def draw(self, zone: Zone, to: Zone) -> int:
        place = self.then.draw(zone, to)
        self.steps.append(deal_step(zone.cards[place]))
        return place

    def roll(self, sides: int) -> int:
        pips = self.then.roll(sides)
        self.steps.append(f"d{sides}: {pips}")
        return pips

    def answer_all(self, questions: list[Question]) -> list[Move]:
        moves = self.then.answer_all(questions)
        for place, move in enumerate(moves):
            self.steps.append(move_step(questions[place].seat, move.name))
        return moves


@final
class Playback(Relay):
    """Follows written steps, and hands over to another driver when they run out."""

    def __init__(self, steps: list[str], then: Driver, start: int = 0) -> None:
        super().__init__(then)
        self._steps = steps
        self._end = len(steps)
        self.played = start

    def finished(self) -> bool:
        return self.played >= self._end

    def draw(self, zone: Zone, to: Zone) -> int:
        if self.finished():
            return self.then.draw(zone, to)
        key = self._read("deal: ", f"a card is dealt from {zone.name}")
        for place in range(zone.floor(), len(zone.cards)):
            if zone.cards[place].key == key:
                self.played += 1
                return place
        raise self.misfit(f"that card cannot be on top of {zone.name}")

    def roll(self, sides: int) -> int:
        if self.finished():
            return self.then.roll(sides)
        pips = self._read(f"d{sides}: ", f"a {sides}-sided die is rolled")
        if not (len(pips) < 10 and pips.isdecimal() and 1 <= int(pips) <= sides):
            raise self.misfit("the die has no such side")
        self.played += 1
        return int(pips)

    def answer(self, question: Question) -> Move:
        return self.then.answer(question) if self.finished() else self.answer_all([question])[0]

    def answer_all(self, questions: list[Question]) -> list[Move]:
        waiting = {question.seat: question for question in questions}
        answers: dict[Seat, Move] = {}
        while waiting and not self.finished():
            written = read_move(self._steps[self.played])
            if written is None or written[0] not in waiting:
                seat = next(iter(waiting))
                raise self.misfit(f'player {seat + 1}, whose steps begin "{seat}:", is to move there')
            try:
                answers[written[0]] = waiting.pop(written[0]).find(written[1])
            except InputError:
                raise self.misfit("that move is not legal there") from None
            self.played += 1
        if waiting:
            answers.update(zip(waiting, self.then.answer_all(list(waiting.values())), strict=True))
        return [answers[question.seat] for question in questions]

    def first(self, questions: list[Question]) -> Seat:
        """Whoever makes the next move, unless a step says who."""
        if self.finished():
            return self.then.first(questions)
        step = self._steps[self.played]
        for question in questions:
            if step == first_step(question.seat) or step.startswith(move_step(question.seat, "")):
                self.played += int(step == first_step(question.seat))
                return question.seat
        raise self.misfit("that seat is not asked there")

    def misfit(self, why: str) -> RecordError:
        return RecordError(
            f'Step {self.played + 1} of the record is "{self._steps[self.played][:200]}", but {why}.'
        )

    def _read(self, opening: str, what: str) -> str:
        step = self._steps[self.played]
        if not step.startswith(opening):
            raise self.misfit(f"{what} there")
        return step[len(opening) :]
