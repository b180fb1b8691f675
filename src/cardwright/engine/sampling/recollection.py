"""Determinization: from a seat's information set to whole games that it cannot tell from the real one.

A world is a whole history. The rules are run from the deal with guessed cards and secret moves, and must
show the seat exactly what it saw. Where they do not, local search changes a few guesses, and runs them again
from the first turn that this touches. So the rules can always reach a world, whatever earlier turns implied.
"""

from __future__ import annotations

import gc
from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.events import Event, seen_from
from cardwright.engine.moves import Question
from cardwright.engine.replay.steps import Recording
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.retracing import FORGOTTEN, Retracing, asked_at
from cardwright.engine.sampling.threads import NEVER, Slot
from cardwright.engine.sampling.tracking import Tracking
from cardwright.engine.seats import Seat
from cardwright.engine.signals import Impossible, Paused
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.view import View

EFFORT: Final = 600_000  # events run again, before the search for a first world gives up
_RUN_COST: Final = 20  # in events
_STUCK: Final = 250  # changes that gain nothing, before it starts afresh
_MENDS: Final = 3  # for each further world
_TRIES: Final = 8  # at each further world, and at a change that changes something


@final
class World:
    """One way that things could stand: load `start`, play `steps`, and the `questions` are open.

    The secrets are in the steps as well as the start, since a local variable can hold one.
    """

    def __init__(self, starts: list[State], turns: list[list[str]], questions: list[Question]) -> None:
        self.first = starts[0]
        self.start = starts[-1]
        self.steps = turns[-1]
        self.questions = questions
        self.turns = turns  # the steps of each, from the first


@final
class Attempt:
    """A set of guesses, and how far the rules agreed with them."""

    def __init__(self, start: State) -> None:
        self.links: list[Slot | None] = []
        self.guesses: dict[int, str] = {}
        self.starts = [start]  # of each turn
        self.offsets = [0]  # the event that each turn starts at
        self.turns: list[list[str]] = []
        self.reached = 0
        self.culprit: Seat | None = None
        self.instead: list[Card] = []
        self.world: World | None = None

    def merit(self) -> int:
        return NEVER if self.world is not None else self.reached * 1000 - len(self.instead)


@final
class Recollection:
    """Keeps only what the seat observed, so what it imagines cannot depend on anything else."""

    def __init__(self, table: Table, seat: Seat, events: list[Event], start: State | None = None) -> None:
        """`events` are those since `start`, or since the table was laid out."""
        self.seat = seat
        self.seen = seen_from(seat, events)
        self._start = start
        self._turn = table.turn

    def imagine(self, scratch: Table, luck: Luck, count: int) -> list[World]:
        """This many worlds, worked out on a `scratch` table of the same box, or none if none was found."""
        collecting = gc.isenabled()
        gc.disable()  # it would spend a third of the time on saved turns, which hold no cycles
        try:
            return self._imagine(scratch, luck, count)
        finally:
            if collecting:
                gc.enable()

    def _imagine(self, scratch: Table, luck: Luck, count: int) -> list[World]:
        effort = EFFORT + 50 * len(self.seen)
        while effort > 0:
            try:
                search = Search(self, scratch, luck)
            except (Impossible, RecursionError):
                effort -= EFFORT // 10
                continue
            attempt = search.mended(search.first(), _STUCK, effort)
            if attempt.world is not None:
                return search.varied(attempt, count)
            effort -= search.effort
        return []


@final
class Search:
    def __init__(self, recollection: Recollection, scratch: Table, luck: Luck) -> None:
        self._seen = recollection.seen
        self._turn = recollection._turn
        self._scratch = scratch
        self._luck = luck
        self._tracking = Tracking(
            scratch, recollection._start or scratch.opening, recollection.seat, self._seen
        )
        self._threads = self._tracking.threads
        self._hidden = [(when, slot) for when, slots in self._tracking.moves.items() for slot in slots]
        self._guide = Retracing(recollection.seat, luck, self._seen, self._tracking.moves, False)
        self._fixed_start = recollection._start is None
        self.effort = 0
        if not self._threads.solve(luck):
            raise Impossible

    def first(self) -> Attempt:
        return self._run(Attempt(self._tracking.start(self._luck)), {}, 0)

    def mended(self, attempt: Attempt, patience: int, effort: int = NEVER) -> Attempt:
        """Hill climbing: a change is kept unless the rules now disagree sooner."""
        idle = 0
        while attempt.world is None and idle < patience and self.effort < effort:
            changed = self._change(attempt)
            idle = 0 if changed.merit() > attempt.merit() else idle + 1
            attempt = changed if changed.merit() >= attempt.merit() else self._back_to(attempt)
        return attempt

    def varied(self, attempt: Attempt, count: int) -> list[World]:
        """A walk from one world to others. It takes big strides for as long as they land on worlds."""
        worlds: list[World] = []
        stride = len(self._hidden) + 2
        while attempt.world is not None:
            worlds.append(attempt.world)
            if len(worlds) >= count:
                break
            for _ in range(_TRIES):
                faces, loose = self._faces(), self._loose(stride)
                if not loose:
                    break
                further = self.mended(self._redrawn(attempt, loose, faces) or attempt, _MENDS)
                if further.world is not None and further is not attempt:
                    attempt, stride = further, min(len(loose) * 2, len(self._hidden) + 2)
                    break
                attempt, stride = self._back_to(attempt), max(2, min(stride, len(loose)) // 3)
            keys = list(attempt.guesses)
            recent = [key for key in keys if asked_at(key) >= attempt.offsets[-1]]
            for forgotten in ([keys[self._luck.below(len(keys))]] if len(keys) > len(recent) else [], recent):
                if forgotten:
                    further = self._reguessed(attempt, forgotten)
                    attempt = further if further.world is not None else attempt
        return worlds

    def _change(self, attempt: Attempt) -> Attempt:
        luck = self._luck
        keys = sorted([key for key in attempt.guesses if asked_at(key) <= attempt.reached])
        recent = [key for key in keys if asked_at(key) >= attempt.offsets[-1]]
        suspects = self._suspects(attempt)
        if recent and attempt.culprit is None and luck.below(3):
            return self._reguessed(attempt, [recent[-1 - luck.below(luck.below(len(recent)) + 1)]])
        if suspects and (not keys or luck.below(5 if attempt.instead else 2)):
            faces = self._faces()
            for _ in range(_TRIES):
                slot = suspects[-1 - luck.below(len(suspects) if luck.below(2) else min(3, len(suspects)))]
                changed = self._redrawn(attempt, [slot, self._threads.partner(slot, luck)], faces, slot)
                if changed is not None:
                    return changed
        if keys:
            return self._reguessed(attempt, [keys[-1 - luck.below(luck.below(len(keys)) + 1)]])
        return self._run(attempt, attempt.guesses.copy(), attempt.reached)

    def _suspects(self, attempt: Attempt) -> list[Slot]:
        """The cards that had been moved unseen and were still hidden, the last to move last."""
        latest: dict[Slot, tuple[int, Slot]] = {}
        for when, slot in self._hidden:
            if when <= attempt.reached and not slot.known and slot.start.until >= attempt.reached:
                latest.pop(slot.start, None)
                latest[slot.start] = when, slot
        held = f":{attempt.culprit}"
        theirs = [slot for when, slot in latest.values() if self._seen[when].to.endswith(held)]
        return (
            [slot for slot in theirs if slot.face in attempt.instead]
            or theirs
            or [slot for _, slot in latest.values()]
        )

    def _loose(self, most: int) -> list[Slot]:
        """Some of the cards that were moved unseen, and have not been seen since."""
        loose = list(
            {
                slot.start: slot for _, slot in self._hidden if not slot.known and slot.start.until == NEVER
            }.values()
        )
        return [loose.pop(self._luck.below(len(loose))) for _ in range(min(most, len(loose)))]

    def _redrawn(
        self, attempt: Attempt, slots: list[Slot], faces: list[Card], tabu: Slot | None = None
    ) -> Attempt | None:
        """With these threads drawn again, and any that never left their deck. None if no face changed."""
        touched = {slot.start for _, slot in self._hidden}
        resting = [
            slot
            for slot in self._threads.outputs
            if slot.taken is None and not slot.known and slot.start not in touched
        ]
        for slot in [*slots, *resting]:
            self._threads.release(slot)
        self.effort += _RUN_COST
        if self._threads.solve(self._luck, tabu):
            for place, (when, slot) in enumerate(self._hidden):
                if slot.face is not faces[place]:
                    return self._run(attempt, attempt.guesses.copy(), when)
        self._back_to(attempt)
        return None

    def _reguessed(self, attempt: Attempt, keys: list[int]) -> Attempt:
        guesses = attempt.guesses.copy()
        for key in keys:
            guesses[key] = FORGOTTEN
        return self._run(attempt, guesses, asked_at(min(keys)))

    def _faces(self) -> list[Card]:
        return [slot.face for _, slot in self._hidden]

    def _back_to(self, attempt: Attempt) -> Attempt:
        self._threads.load(attempt.links)
        return attempt

    def _run(self, before: Attempt, guesses: dict[int, str], changed: int) -> Attempt:
        """Run the rules from the start of the turn in which event number `changed` falls."""
        guide, table = self._guide, self._scratch
        turn = len([offset for offset in before.offsets if offset <= changed]) - 1 if self._fixed_start else 0
        attempt = Attempt(before.starts[0] if self._fixed_start else self._tracking.start(self._luck))
        attempt.links, attempt.guesses = self._threads.save(), guesses
        attempt.starts += before.starts[1 : turn + 1]
        attempt.offsets, attempt.turns = before.offsets[: turn + 1], before.turns[:turn]
        guide.resume(attempt.offsets[-1], guesses)
        recording = table.driver = Recording(guide, [])
        table.listening = True
        table.load(attempt.starts[-1])
        questions: list[Question] = []
        try:
            try:
                while True:
                    recording.steps = []
                    attempt.turns.append(recording.steps)
                    try:
                        table.advance()
                    finally:
                        if len(attempt.starts) < len(attempt.offsets):
                            attempt.starts.append(table.turn_start)
                    if table.turn >= self._turn or table.result is not None:
                        break
                    attempt.offsets.append(guide.passed)
                    table.events = []
            except Paused as pause:
                questions = pause.args[0]
            guide.arrive()
            attempt.world = World(attempt.starts, attempt.turns, questions)
        except (Impossible, Exception):  # the rules may well trip over cards that cannot lie so
            attempt.culprit, attempt.instead = guide.culprit, guide.instead
        attempt.reached = guide.passed
        self.effort += _RUN_COST + guide.passed - before.offsets[turn]
        return attempt


def recollect(view: View) -> Recollection:
    """What a seat knows, in a form that can guess at the rest; for a bot that `listens`."""
    table = view._heard()
    return Recollection(table, view.seat, table.events)
