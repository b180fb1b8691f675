"""Putting questions to a table's driver, and telling the table of the answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardwright.engine.card import Card
from cardwright.engine.events import Event, announcement
from cardwright.engine.moves import Choice, Move, Question
from cardwright.engine.places import Place
from cardwright.engine.seats import EVERYONE, Seat, only
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError

if TYPE_CHECKING:
    from cardwright.engine.table import Table

PASS: Final = Move("pass")


def open_question(
    table: Table, seat: Seat, moves: list[Move], prompt: str, at: Zone | None, kind: str = ""
) -> Question:
    table._count_step()
    table._questions += 1
    if not moves:
        raise RulesError(f'Player {seat + 1} was asked to choose from no moves. Offer a Move("pass").')
    question = Question(table._checked(seat), moves, prompt, at)
    if table.listening:
        table.tell(Event("ask", seat=seat, choice=kind))
    return question


def open_choice(table: Table, seat: Seat, choice: Choice, prompt: str, at: Zone | None) -> Question:
    question = open_question(table, seat, choice.moves(None), prompt, at)
    question.choice = choice
    return question


def answers_to(table: Table, questions: list[Question]) -> dict[Seat, Move]:
    """Whoever has taken only a step towards a choice is asked again, and nobody else is told."""
    answers = {question.seat: PASS for question in questions}
    table.asking = True
    while questions:
        going_on: list[Question] = []
        for question, move in zip(questions, table.driver.answer_all(questions), strict=True):
            answers[question.seat] = move
            if question.choice is not None and move.open:
                table._count_step()
                further = Question(question.seat, question.choice.moves(move), question.prompt, question.at)
                further.choice, further.so_far = question.choice, move
                going_on.append(further)
        questions = going_on
    table.asking = False
    return answers


def hear_all(table: Table, answers: dict[Seat, Move]) -> dict[Seat, Move]:
    if table.listening:
        for seat, move in answers.items():
            hear(table, seat, move)
    return answers


def hear(table: Table, seat: Seat, move: Move, aloud: bool = True) -> None:
    table.tell(
        Event("answer", seat=seat, text=move.name, move=move.detached(), witnesses=only(seat), private=True)
    )
    if move.says and aloud:
        heard = announcement(seat, move)
        if move._more is not None:
            heard._showing = _showing(move._more.at) | _showing(move._more.to)
        table.tell(heard)


def _showing(where: Place | Zone | None) -> dict[str, Card]:
    if not isinstance(where, Place) or not len(where):
        return {}
    return {where.id: where.card} if where.face_up and where.zone.viewers == EVERYONE else {}
