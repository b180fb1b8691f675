"""Another game that one seat cannot tell from this one."""

from collections import defaultdict, deque

from cardwright.adapters._arena import Arena
from cardwright.adapters._position import Origin, Position
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import first_step, move_step, read_move
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import Recollection
from cardwright.engine.seats import Seat
from cardwright.errors import InputError, RulesError


def guess(arena: Arena, position: Position, seat: Seat, luck: Luck) -> tuple[Origin | None, list[str]]:
    """Where that game starts, and its steps. It starts at the deal unless this one did not."""
    if not position.questions:
        raise InputError("A state can be resampled only while a player is to move.")
    table, origin = arena.stage.table, position.origin
    events = [event for turn in (*position.past, position.turn) for event in turn.events]
    table.load(position.now)
    start = origin and origin.start(arena.box.cards)
    worlds = Recollection(table, seat, events, start).imagine(table, luck, 2)
    if not worlds:
        raise RulesError(
            f"No guess at the hidden cards fits what seat {seat} saw. Run `cardwright check` on the game."
        )
    origin = origin and Origin(worlds[-1].first.to_ids(), origin.recalled)
    steps = [step for turn in worlds[-1].turns for step in turn]
    return origin, _one_at_a_time(Position.first(arena.stage, origin), steps, position, seat, luck)


def _one_at_a_time(at: Position, steps: list[str], real: Position, seat: Seat, luck: Luck) -> list[str]:
    """The same steps as an agent takes them, then answers for those who have sealed theirs by now."""
    waiting = deque(steps)
    answers: defaultdict[Seat, list[str]] = defaultdict(list)
    while waiting or any(answers.values()):
        if at.questions:
            question = at.questions[0]
            while not answers[question.seat] and (written := read_move(waiting.popleft())):
                answers[written[0]].append(written[1])
            move = _step_towards(question, answers[question.seat][0])
            if not move.open:
                answers[question.seat].pop(0)
            at = at.after(move_step(question.seat, move.name))
        else:
            written = read_move(waiting[0])
            at = at.after(first_step(written[0]) if written else waiting.popleft())
    if not at.questions:
        at = at.after(first_step(real.questions[0].seat))
    own, mover = real.sealed().get(seat), real.questions[0].seat
    asked = len(at.past), len(at.turn.events)
    while not (at.questions[0].seat == mover and at.sealed().get(seat) == own):
        question = at.questions[0]
        if question.seat == seat and own:
            move = _step_towards(question, own)
        else:  # a rival who is still choosing must not finish
            moves = [
                each for each in question.moves if each.open and question.seat == mover
            ] or question.moves
            move = moves[luck.below(len(moves))]
        further = at.after(move_step(question.seat, move.name))
        if (len(further.past), len(further.turn.events)) != asked:
            break
        at = further
    return at.steps


def _step_towards(question: Question, name: str) -> Move:
    whole = question.find(name)
    choice = question.choice
    return next(
        move for move in question.moves if move.name == name or (choice and choice.leads_to(move, whole))
    )
