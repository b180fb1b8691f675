"""Another game that one seat cannot tell from this one."""

from cardwright.adapters._arena import Arena
from cardwright.adapters._position import Origin, Position
from cardwright.engine.events import Event
from cardwright.engine.replay.steps import deal_step, move_step
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import World, recollect
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.errors import InputError, RulesError

TRIES = 2000


def guess(arena: Arena, position: Position, seat: Seat, luck: Luck) -> tuple[Origin | None, list[str]]:
    """Where that game starts, and its steps.

    It starts at the deal where it can. Late in a game of hidden draws hardly any whole history fits
    what was seen, so there it starts at this turn, with the unseen cards reshuffled.
    """
    if not position.questions:
        raise InputError("A state can be resampled only while a player is to move.")
    whole = arena.box.rules.secrets_are_choices or position.now.turn <= 1
    world, events = _imagine(position, seat, luck, whole)
    steps = _steps_behind(events, arena.stage.table)
    sealed = position.sealed()
    for question in world.questions:
        if question.seat in sealed:
            any_move = question.moves[luck.below(len(question.moves))].name
            steps.append(move_step(question.seat, sealed[seat] if question.seat == seat else any_move))
    return None if whole else _origin(arena, position, seat, world.start), steps


def _imagine(position: Position, seat: Seat, luck: Luck, whole: bool) -> tuple[World, list[Event]]:
    view, table = position.view(seat), position.stage.table
    turns = (*position.past, position.turn) if whole else (position.turn,)
    table.events = [event for turn in turns for event in turn.events]
    table.turn_start, table.events_before_turn = table.opening if whole else position.start, 0
    recollection = recollect(view)
    for _ in range(TRIES):
        world = recollection.imagine(table, luck, 1)
        if world is not None and _alike(view.history(), recollection.seen):
            return world, table.events
    raise RulesError(
        f"None of {TRIES:,} guesses at the hidden cards fits what seat {seat} has seen. "
        "Run `cardwright check` on the game."
    )


def _alike(these: list[Event], those: list[Event]) -> bool:
    return len(these) == len(those) and all(map(Event.same_as, these, those))


def _steps_behind(events: list[Event], table: Table) -> list[str]:
    face_down = {zone.id for zone in table.all_zones if not zone.face_up}
    steps = []
    for event in events:
        if event.kind == "deal" and event.card is not None and event.source in face_down:
            steps.append(deal_step(event.card))
        elif event.kind in ("roll", "flip"):
            steps.append(f"d{event.total}: {event.amount}")
        elif event.kind == "answer" and event.seat is not None:
            steps.append(move_step(event.seat, event.text))
    return steps


def _origin(arena: Arena, position: Position, seat: Seat, start: State) -> Origin:
    """What rivals saw is secret, so they are taken to recall what was public, and their new cards."""
    public = position.recall_past(SPECTATOR)
    recalled = {SPECTATOR: public, seat: position.recall_past(seat)}
    for rival in range(arena.box.players):
        if rival != seat:
            view = arena.stage.view(start, start.up_next, rival)
            recalled[rival] = f"{public}{arena.sight.text(view, None)}\n"
    return Origin(start.to_ids(), recalled)
