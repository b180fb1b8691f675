"""Making a move out of what an option picks: its parts, and the sentence that announces it."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.moves import Move
from cardwright.engine.places import Place
from cardwright.engine.seats import EVERYONE, eyes
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import NOTHING, Answer, Offers, Referee, Step, Thing
from cardwright.rulebook.limits import MOST_MOVES

# The parts of a move, each of which holds one pick.
FIRST: Final = 1
SECOND: Final = 2
TARGET: Final = 4
AMOUNT: Final = 8
CHOICE: Final = 16

IN_SECRET: Final = "{seat} chose in secret."


@final
class Label:
    """What a move is called, and how the log starts to tell of it."""

    def __init__(self, verb: str, past: str, alone: str, says: str = "") -> None:
        self.verb = verb
        self.past = past  # "{seat} played", before what was picked
        self.alone = alone  # the whole sentence, if nothing was
        self.says = says  # the designer's own, in place of both


class Picking(Step):
    """What a move needs to know of a step that picks."""

    def __init__(self) -> None:
        super().__init__()
        self.secret = False
        self.shown = False  # the card is about to be seen by all, so the move may name it
        self.joint = ""  # the word before it in the log

    def names(self, thing: Thing, seat: int) -> bool:
        if thing.several is not None:
            return all([self.names(each, seat) for each in thing.several])
        return not self.secret and (thing.knowers == EVERYONE or (self.shown and _knows(seat, thing)))


@final
class Moves(Offers):
    def __init__(self, referee: Referee, seat: int, secret: bool, label: Label) -> None:
        super().__init__(seat, secret)
        self.referee = referee
        self.label = label
        self.option = 0
        self.options: list[int] = []  # beside `moves`, as is `chains`
        self.chains: list[Answer | None] = []

    def index(self, move: Move) -> int:
        for index, each in enumerate(self.moves):
            if each is move:
                return index
        return [each.name for each in self.moves].index(move.name)

    def drop_twins(self) -> None:
        """Two options with one label may offer the same card. The first has it."""
        names = [move.name for move in self.moves]
        kept = sorted({name: index for index, name in reversed(list(enumerate(names)))}.values())
        self.moves = [self.moves[index] for index in kept]
        self.options = [self.options[index] for index in kept]
        self.chains = [self.chains[index] for index in kept]

    def may_look_at(self, card: Thing) -> bool:
        answer = self.answers
        while answer is not None:
            if answer.thing is card and isinstance(answer.step, Picking):
                return answer.step.names(card, self.seat)
            answer = answer.previous
        return card.knowers == EVERYONE

    def found(self) -> None:
        if len(self.moves) == MOST_MOVES:
            raise RulesError(f"This choice has over {MOST_MOVES:,} answers, which is the limit.")
        self.moves.append(self._move())
        self.options.append(self.option)
        self.chains.append(self.answers)

    def _move(self) -> Move:
        says = self._sentence() if self.referee.table.listening else ""
        answer = self.answers
        if answer is None:
            return Move(self.label.verb, says=says)
        first = second = NOTHING
        move_target: int | None = None
        amount: int | None = None
        choice = ""
        while answer is not None:
            if answer.part == FIRST:
                first = answer.thing
            elif answer.part == SECOND:
                second = answer.thing
            elif answer.part == TARGET:
                move_target = answer.thing.seat
            elif answer.part == AMOUNT:
                amount = answer.thing.number
            elif answer.part == CHOICE:
                choice = self.referee.words[answer.thing.number]
            answer = answer.previous
        if first.card is None and first.several is None and second is NOTHING:
            first, second = NOTHING, first  # a place by itself is what the move aims at
        cards = (
            None if first.several is None else [each.card for each in first.several if each.card is not None]
        )
        return Move(
            self.label.verb,
            self._face(first),
            target=move_target,
            other=self._face(second),
            amount=amount,
            choice=choice,
            says=says,
            cards=cards,
            at=self._where(first),
            to=self._where(second),
        )

    def _face(self, thing: Thing) -> Card | None:
        return thing.card if _knows(self.seat, thing) else None

    def _where(self, thing: Thing) -> Place | Zone | None:
        if thing.place is not None:
            return thing.place
        hands = self.referee.hands
        return None if thing.card is not None and hands and thing.zone is hands[self.seat] else thing.zone

    def _sentence(self) -> str:
        if self.label.says or self.secret:
            return self.label.says or IN_SECRET
        answer, text = self.answers, ""
        parts = 0 if answer is None else answer.parts
        while answer is not None:
            step = answer.step
            if answer.part and isinstance(step, Picking):
                leads = answer.previous is None or not answer.previous.parts
                joint = step.joint or ("" if leads else "on")
                lead = (
                    ", choosing"
                    if not (step.joint or leads or answer.part in (SECOND, TARGET))
                    else f" {joint}"
                )
                text = f"{lead} {self._blank(answer, step, parts)}".replace("  ", " ") + text
            answer = answer.previous
        return f"{self.label.past}{text}." if text else self.label.alone

    def _blank(self, answer: Answer, step: Picking, parts: int) -> str:
        thing, part = answer.thing, answer.part
        if part != FIRST and part != SECOND:
            return "{target}" if part == TARGET else "{amount}" if part == AMOUNT else "{choice}"
        if thing.several is not None:
            size = len(thing.several)
            return "{cards}" if step.names(thing, self.seat) else f"{size} card{'' if size == 1 else 's'}"
        if thing.card is not None and step.names(thing, self.seat):
            return "{card}" if part == FIRST else "{other}"
        if thing.card is not None and thing.place is None:
            return "a card"
        return "{at}" if part == FIRST and (thing.card is not None or parts & SECOND) else "{to}"


def _knows(seat: int, thing: Thing) -> bool:
    return bool(thing.knowers & eyes(seat))


def begin_offering(referee: Referee) -> None:
    referee.offering, referee.knowers = True, EVERYONE


def end_offering(moves: Moves) -> bool:
    """Whether anything hidden went into the moves. If the seat could not see it, the seat is told."""
    referee, seat = moves.referee, moves.seat
    referee.offering = False
    if referee.table.listening and not referee.knowers & eyes(seat):
        names = ", ".join([move.name for move in moves.moves])
        referee.table.disclose("Hidden cards settled what you could choose.", choice=names, seen_by=seat)
    hidden, referee.knowers = referee.knowers != EVERYONE, EVERYONE
    return hidden


def tell_of_no_choice(referee: Referee, seat: int) -> None:
    referee.table.disclose("{seat} had nothing to choose from.", seat)
